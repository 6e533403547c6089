// Which of the file's joints move, and their order: the legs' come first.
#include "legged/mend/stages.h"

static bool carries(const hx_mending *mending, int node, int other) {
    return other > node && other < mending->nodes[node].end;
}

// Joints above the legs make the torso, and those past a leg's last one its foot.
static bool is_in_torso_or_foot(const hx_legged_mending *robot, int node) {
    for (int i = 0; i < robot->leg_count; i++) {
        const hx_leg_candidate *leg = &robot->legs[i];
        if (carries(robot->mending, node, leg->nodes[0]) ||
            carries(robot->mending, leg->nodes[leg->def.joint_count - 1], node)) {
            return true;
        }
    }
    return false;
}

static void number_legs(hx_legged_mending *robot) {
    hexa_model *model = robot->model;
    model->info.leg_count = robot->leg_count;
    for (int i = 0; i < robot->leg_count; i++) {
        const hx_leg_candidate *leg = &robot->legs[i];
        int count = leg->def.joint_count;
        int first = model->mechanism.link_count;
        for (int j = 0; j < count; j++) {
            hx_mend_start_link(robot->mending, leg->nodes[j]);
        }
        hexa_vec3 foot =
            hexa_pose_unapply(robot->mending->nodes[leg->nodes[count - 1]].pose, leg->def.foot);
        model->legs[i] =
            (hexa_model_leg){first - 1, count, first + count - 1, foot, leg->def.foot_radius};
    }
}

static void number_or_weld(hx_legged_mending *robot, int index) {
    hx_mending *mending = robot->mending;
    const hx_draft_node *node = &mending->nodes[index];
    if (!node->moves || is_in_torso_or_foot(robot, index) ||
        mending->mechanism->link_count >= HEXA_MAX_LINKS) {
        hx_mend_weld(mending, index);
        return;
    }
    hx_mend_start_link(mending, index);
    hx_note(mending->mechanism, HEXA_NOTE_STRUCTURE, node->joint->label,
            node->joint->mimics ? "mimic joint of no leg follows its leader"
                                : "joint of no leg held still by its servo");
}

hexa_status hx_mend_legged_links(hx_legged_mending *robot) {
    hx_mending *mending = robot->mending;
    hx_mend_start_link(mending, 0);
    number_legs(robot);
    for (int i = 1; i < mending->node_count; i++) {
        if (mending->nodes[i].body == 0) {
            number_or_weld(robot, i);
        }
    }
    HX_TRY(hx_mend_links(mending, robot->model->info.file_frame));
    hx_model_measure(robot->model);
    return HEXA_OK;
}
