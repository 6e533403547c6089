// The mechanism's links: the file's own, with those that cannot move against each other merged.
#include "model/mend.h"

void hx_mend_start_link(hx_mending *mending, int node) {
    mending->nodes[node].body = mending->mechanism->link_count++;
    mending->heads[mending->nodes[node].body] = node;
}

void hx_mend_weld(hx_mending *mending, int index) {
    hx_draft_node *node = &mending->nodes[index];
    node->moves = false;
    node->body = mending->nodes[node->parent].body;
    bool frees_the_base = node->joint->kind == HX_DRAFT_FREE && node->parent == 0;
    if (node->joint->kind != HX_DRAFT_FIXED && !frees_the_base) {
        hx_note(mending->mechanism, HEXA_NOTE_STRUCTURE, hx_joint_label(node->joint),
                "joint welded still");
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

static hexa_status copy_label(hx_mechanism *mechanism, hx_label label, hx_label *copy) {
    copy->line = label.line;
    return hx_arena_copy_text(&mechanism->arena, label.name, &copy->name);
}

// A root is often an empty frame, or the world.
static hexa_status add_base(hx_mending *mending) {
    const hx_draft_node *named = mending->nodes;
    for (int i = mending->node_count - 1; i >= 0; i--) {
        const hx_draft_node *node = &mending->nodes[i];
        named = node->body == 0 && node->link->mass.mass > 0 ? node : named;
    }
    mending->mechanism->links[0] = hexa_link_def_default();
    return copy_label(mending->mechanism, hx_link_label(named->link),
                      &mending->mechanism->link_labels[0]);
}

static hexa_status add_link(hx_mending *mending, int index) {
    hx_mechanism *mechanism = mending->mechanism;
    const hx_draft_node *node = &mending->nodes[mending->heads[index]];
    const hx_draft_node *parent = &mending->nodes[node->parent];
    hexa_link_def *link = &mechanism->links[index];
    *link = hexa_link_def_default();
    link->parent = parent->body;
    link->pose = hexa_pose_mul(parent->in_body, node->joint->pose);
    link->axis = node->joint->axis;
    HX_TRY(copy_label(mechanism, hx_link_label(node->link), &mechanism->link_labels[index]));
    return copy_label(mechanism, hx_joint_label(node->joint), &mechanism->joint_labels[index - 1]);
}

hexa_status hx_mend_links(hx_mending *mending, hexa_pose file_frame) {
    place_in_bodies(mending, file_frame);
    HX_TRY(add_base(mending));
    for (int i = 1; i < mending->mechanism->link_count; i++) {
        HX_TRY(add_link(mending, i));
    }
    return HEXA_OK;
}
