// The mechanism's links: the file's own, with those that cannot move against each other merged.
#include "model/mend.h"

void hx_mend_start_link(hx_mending *mending, int node) {
    mending->nodes[node].body = mending->mechanism->link_count++;
    mending->heads[mending->nodes[node].body] = node;
}

int hx_freed_node(const hx_mending *mending) {
    const hx_draft_node *nodes = mending->nodes;
    bool bare = nodes[0].link->mass.mass == 0 && nodes[0].link->shape_count == 0;
    return bare && mending->node_count > 1 && nodes[1].end == mending->node_count &&
           (nodes[1].joint->kind == HX_DRAFT_FLOATING || nodes[1].joint->kind == HX_DRAFT_PLANAR);
}

void hx_mend_weld(hx_mending *mending, int index) {
    hx_draft_node *node = &mending->nodes[index];
    node->moves = false;
    node->body = mending->nodes[node->parent].body;
    bool frees_the_base = index == hx_freed_node(mending);
    if (node->joint->kind != (frees_the_base ? HX_DRAFT_FLOATING : HX_DRAFT_FIXED)) {
        hx_note(mending->mechanism, HEXA_NOTE_STRUCTURE, node->joint->label,
                frees_the_base ? "planar joint of the base taken as floating"
                               : "joint welded still");
    }
}

static void place_in_bodies(hx_mending *mending, hexa_pose file_frame) {
    for (int i = 0; i < mending->node_count; i++) {
        hx_draft_node *node = &mending->nodes[i];
        hexa_pose root_in_body =
            node->body == 0 ? file_frame
                            : hexa_pose_invert(mending->nodes[mending->heads[node->body]].pose);
        node->in_body =
            node->moves ? hexa_pose_identity() : hexa_pose_mul(root_in_body, node->pose);
    }
}

// A root is often an empty frame, or the world.
static hexa_status add_base(hx_mending *mending) {
    const hx_draft_node *named = mending->nodes;
    for (int i = mending->node_count - 1; i >= 0; i--) {
        const hx_draft_node *node = &mending->nodes[i];
        named = node->body == 0 && node->link->mass.mass > 0 ? node : named;
    }
    mending->mechanism->links[0] = hexa_link_def_default();
    return hx_mechanism_copy_label(mending->mechanism, named->link->label,
                                   &mending->mechanism->link_labels[0]);
}

// A link that was made up to carry a joint takes the name of the one that is fixed to it.
static hx_label name_of(const hx_mending *mending, int head) {
    const hx_draft_node *node = &mending->nodes[head];
    bool merged = node->link->made_up && node->end > head + 1 && node[1].body == node->body;
    return node[merged].link->label;
}

static hexa_status add_link(hx_mending *mending, int index) {
    hexa_mechanism *mechanism = mending->mechanism;
    const hx_draft_node *node = &mending->nodes[mending->heads[index]];
    const hx_draft_node *parent = &mending->nodes[node->parent];
    hexa_link_def *link = &mechanism->links[index];
    *link = hexa_link_def_default();
    link->parent = parent->body;
    link->pose = hexa_pose_mul(parent->in_body, node->joint->pose);
    link->axis = node->joint->axis;
    link->joint = hx_draft_is_hinge(node->joint) ? HEXA_LINK_HINGE : HEXA_LINK_SLIDER;
    link->rotor_inertia = node->joint->rotor_inertia;
    HX_TRY(hx_mechanism_copy_label(mechanism, name_of(mending, mending->heads[index]),
                                   &mechanism->link_labels[index]));
    return hx_mechanism_copy_label(mechanism, node->joint->label,
                                   &mechanism->joint_labels[index - 1]);
}

static hexa_status add_frames(hx_mending *mending) {
    hexa_mechanism *mechanism = mending->mechanism;
    HX_ALLOCATE(&mechanism->arena, mechanism->frames, mending->node_count);
    for (int i = 0; i < mending->node_count; i++) {
        const hx_draft_node *node = &mending->nodes[i];
        hx_named_frame *frame = &mechanism->frames[mechanism->frame_count++];
        *frame = (hx_named_frame){.link = node->body, .pose = node->in_body};
        HX_TRY(hx_arena_copy_text(&mechanism->arena, node->link->label.name, &frame->name));
    }
    return HEXA_OK;
}

hexa_status hx_mend_links(hx_mending *mending, hexa_pose file_frame) {
    place_in_bodies(mending, file_frame);
    HX_TRY(add_base(mending));
    for (int i = 1; i < mending->mechanism->link_count; i++) {
        HX_TRY(add_link(mending, i));
    }
    return add_frames(mending);
}
