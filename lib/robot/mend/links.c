// The model's links: the file's own, with those that cannot move against each other merged.
#include "robot/mend/mend.h"

static bool carries(const hx_mending *mending, int node, int other) {
    return other > node && other < mending->nodes[node].end;
}

// Joints above the legs make the torso, and those past a leg's last one its foot.
static bool is_in_torso_or_foot(const hx_mending *mending, int node) {
    for (int i = 0; i < mending->leg_count; i++) {
        const hx_limb *leg = &mending->legs[i];
        if (carries(mending, node, leg->nodes[0]) ||
            carries(mending, leg->nodes[leg->def.joint_count - 1], node)) {
            return true;
        }
    }
    return false;
}

static void number_link(hx_mending *mending, int node) {
    mending->nodes[node].body = mending->model->info.link_count++;
    mending->heads[mending->nodes[node].body] = node;
}

static void number_legs(hx_mending *mending) {
    hexa_model *model = mending->model;
    model->info.leg_count = mending->leg_count;
    for (int i = 0; i < mending->leg_count; i++) {
        const hx_limb *leg = &mending->legs[i];
        int count = leg->def.joint_count;
        int first = model->info.link_count;
        for (int j = 0; j < count; j++) {
            number_link(mending, leg->nodes[j]);
        }
        hexa_vec3 foot =
            hexa_pose_unapply(mending->nodes[leg->nodes[count - 1]].pose, leg->def.foot);
        model->legs[i] =
            (hexa_model_leg){first - 1, count, first + count - 1, foot, leg->def.foot_radius};
    }
}

static void number_or_weld(hx_mending *mending, int index) {
    hx_node *node = &mending->nodes[index];
    hexa_model *model = mending->model;
    if (node->moves && !is_in_torso_or_foot(mending, index) &&
        model->info.link_count < HEXA_MAX_LINKS) {
        number_link(mending, index);
        hx_note(model, HEXA_NOTE_STRUCTURE, hx_joint_label(node->joint),
                node->joint->mimics ? "mimic joint of no leg follows its leader"
                                    : "joint of no leg held still by its servo");
        return;
    }
    node->moves = false;
    node->body = mending->nodes[node->parent].body;
    bool frees_the_base = node->joint->kind == HX_DRAFT_FREE && node->parent == 0;
    if (node->joint->kind != HX_DRAFT_FIXED && !frees_the_base) {
        hx_note(model, HEXA_NOTE_STRUCTURE, hx_joint_label(node->joint), "joint welded still");
    }
}

static void place_in_bodies(hx_mending *mending) {
    for (int i = 0; i < mending->node_count; i++) {
        hx_node *node = &mending->nodes[i];
        hexa_pose root_in_body =
            node->body == 0 ? mending->model->info.file_frame
                            : hexa_pose_invert(mending->nodes[mending->heads[node->body]].pose);
        node->in_body =
            node->moves ? hexa_pose_identity() : hexa_pose_mul(root_in_body, node->pose);
    }
}

static hexa_status copy_label(hexa_model *model, hx_label label, hx_label *copy) {
    copy->line = label.line;
    return hx_arena_copy_text(&model->arena, label.name, &copy->name);
}

// A root is often an empty frame, or the world.
static hexa_status add_base(hx_mending *mending) {
    const hx_node *named = mending->nodes;
    for (int i = mending->node_count - 1; i >= 0; i--) {
        const hx_node *node = &mending->nodes[i];
        named = node->body == 0 && node->link->mass.mass > 0 ? node : named;
    }
    mending->model->links[0] = hexa_link_def_default();
    return copy_label(mending->model, hx_link_label(named->link), &mending->model->link_labels[0]);
}

static hexa_status add_link(hx_mending *mending, int index) {
    hexa_model *model = mending->model;
    const hx_node *node = &mending->nodes[mending->heads[index]];
    const hx_node *parent = &mending->nodes[node->parent];
    hexa_link_def *link = &model->links[index];
    *link = hexa_link_def_default();
    link->parent = parent->body;
    link->pose = hexa_pose_mul(parent->in_body, node->joint->pose);
    link->axis = node->joint->axis;
    HX_TRY(copy_label(model, hx_link_label(node->link), &model->link_labels[index]));
    return copy_label(model, hx_joint_label(node->joint), &model->joint_labels[index - 1]);
}

hexa_status hx_mend_links(hx_mending *mending) {
    number_link(mending, 0);
    number_legs(mending);
    for (int i = 1; i < mending->node_count; i++) {
        if (mending->nodes[i].body == 0) {
            number_or_weld(mending, i);
        }
    }
    place_in_bodies(mending);
    HX_TRY(add_base(mending));
    for (int i = 1; i < mending->model->info.link_count; i++) {
        HX_TRY(add_link(mending, i));
    }
    hx_model_measure(mending->model);
    return HEXA_OK;
}
