#include "legged/leg_layout.h"

static hexa_pose turn_about(hexa_vec3 anchor, hexa_vec3 axis, double angle) {
    hexa_quat turn = hexa_quat_from_axis_angle(axis, angle);
    return hexa_pose_make(hexa_vec3_sub(anchor, hexa_quat_rotate(turn, anchor)), turn);
}

hx_leg_layout hx_leg_lay_out(const hexa_leg_def *leg, const double *angles) {
    hx_leg_layout layout = {0};
    layout.pivots[leg->joint_count] = leg->foot;
    for (int j = leg->joint_count - 1; j >= 0; j--) {
        layout.axes[j] = leg->joints[j].axis;
        layout.pivots[j] =
            hx_nearest_on_axis(leg->joints[j].anchor, layout.axes[j], layout.pivots[j + 1]);
    }
    hexa_pose moved = hexa_pose_identity();
    for (int j = 0; angles && j < leg->joint_count; j++) {
        moved = hexa_pose_mul(moved, turn_about(leg->joints[j].anchor, layout.axes[j], angles[j]));
        layout.axes[j] = hexa_quat_rotate(moved.rotation, layout.axes[j]);
        layout.pivots[j + 1] = hexa_pose_apply(moved, layout.pivots[j + 1]);
    }
    return layout;
}

double hx_leg_length(const hexa_leg_def *leg) {
    hx_leg_layout layout = hx_leg_lay_out(leg, NULL);
    double length = 0;
    for (int j = 1; j < leg->joint_count; j++) {
        length += hexa_vec3_distance(layout.pivots[j], layout.pivots[j + 1]);
    }
    return length;
}
