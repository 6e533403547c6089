#include "robots.h"

static hexa_pose turn_about(const hexa_leg_joint *joint, double angle) {
    hexa_quat rotation = hexa_quat_from_axis_angle(joint->axis, angle);
    return (hexa_pose){hexa_vec3_sub(joint->anchor, hexa_quat_rotate(rotation, joint->anchor)),
                       rotation};
}

hexa_pose last_link_pose(const hexa_leg_def *leg, const double *angles) {
    hexa_pose pose = hexa_pose_identity();
    for (int j = 0; j < leg->joint_count; j++) {
        pose = hexa_pose_mul(pose, turn_about(&leg->joints[j], angles[j]));
    }
    return pose;
}

void standing_angles(const hexa_leg_def *leg, double *angles) {
    for (int j = 0; j < leg->joint_count; j++) {
        angles[j] = leg->joints[j].stand;
    }
}

static void move_zero(hexa_leg_def *leg, int index, double zero) {
    hexa_leg_joint *joint = &leg->joints[index];
    hexa_pose turn = turn_about(joint, zero);
    for (int j = index + 1; j < leg->joint_count; j++) {
        leg->joints[j].anchor = hexa_pose_apply(turn, leg->joints[j].anchor);
        leg->joints[j].axis = hexa_quat_rotate(turn.rotation, leg->joints[j].axis);
    }
    leg->foot = hexa_pose_apply(turn, leg->foot);
    joint->lower -= zero;
    joint->upper -= zero;
    joint->stand -= zero;
}

static void reverse(hexa_leg_joint *joint) {
    *joint = (hexa_leg_joint){joint->anchor,    hexa_vec3_scale(joint->axis, -2),
                              -joint->upper,    -joint->lower,
                              joint->max_speed, .stand = -joint->stand};
}

void disguise_leg(hexa_leg_def *leg, uint64_t *seed) {
    for (int j = 0; j < leg->joint_count; j++) {
        hexa_leg_joint *joint = &leg->joints[j];
        move_zero(leg, j, hx_random_uniform(seed, -3, 3));
        joint->anchor =
            hexa_vec3_add_scaled(joint->anchor, joint->axis, hx_random_uniform(seed, -0.1, 0.1));
        if (hx_random_below(seed, 2)) {
            reverse(joint);
        }
    }
}

// Further joints share the tibia. Every second one rolls it sideways.
static void add_ankles(hexa_leg_def *leg, int joint_count) {
    hexa_leg_joint knee = leg->joints[2];
    hexa_vec3 tibia = hexa_vec3_sub(leg->foot, knee.anchor);
    leg->joint_count = joint_count;
    for (int j = 3; j < joint_count; j++) {
        double along = (j - 2.0) / (joint_count - 2);
        leg->joints[j] = (hexa_leg_joint){hexa_vec3_add_scaled(knee.anchor, tibia, along),
                                          j == 4 ? (hexa_vec3){0, 0, 1} : knee.axis,
                                          -1,
                                          1,
                                          knee.max_speed,
                                          .stand = 0};
    }
}

hexa_leg_def random_leg(uint64_t *seed, hexa_vec3 hip, double heading, int joint_count,
                        double size) {
    hexa_leg_def leg = hexa_leg_def_from_lengths(
        hip, heading, size * hx_random_uniform(seed, 0.03, 0.06),
        size * hx_random_uniform(seed, 0.07, 0.09), size * hx_random_uniform(seed, 0.12, 0.14));
    leg.foot = hexa_vec3_add(leg.foot, random_vec3(seed, 0.012 * size));
    leg.foot_radius *= size;
    leg.joints[0].axis = hexa_vec3_add(leg.joints[0].axis, random_vec3(seed, 0.1));
    for (int j = 0; j < 3; j++) {
        leg.joints[j].max_speed = hx_random_uniform(seed, 3, 8) / sqrt(size);
    }
    add_ankles(&leg, joint_count);
    return leg;
}

static void stand_at_depth(hexa_leg_def *leg, double depth) {
    double angles[HEXA_MAX_LEG_JOINTS];
    standing_angles(leg, angles);
    hexa_vec3 foot;
    assert_ok(hexa_leg_forward(leg, angles, &foot));
    assert_ok(hexa_leg_inverse(leg, (hexa_vec3){foot.x, foot.y, -depth}, angles, NULL));
    for (int j = 0; j < leg->joint_count; j++) {
        leg->joints[j].stand = angles[j];
    }
}

hexa_gait_def random_robot(uint64_t *seed, int leg_count, int joint_count, double size) {
    hexa_gait_def def = hexa_gait_def_default();
    assert_ok(hexa_gait_def_scale(&def, 0.205 * size));
    def.leg_count = leg_count;
    double width = size * hx_random_uniform(seed, 0.06, 0.1);
    double length = width * hx_random_uniform(seed, 1, 2.2);
    for (int i = 0; i < leg_count; i++) {
        double heading = 2 * HEXA_PI * (i + 0.5) / leg_count;
        hexa_vec3 hip = {length * cos(heading), width * sin(heading), 0};
        def.legs[i] = random_leg(seed, hip, heading, joint_count, size);
        stand_at_depth(&def.legs[i], 0.09 * size);
        disguise_leg(&def.legs[i], seed);
    }
    def.center_of_mass = random_vec3(seed, 0.01 * size);
    return def;
}

size_t gait_size(const hexa_gait_def *def) {
    size_t size = 0;
    assert_ok(hexa_gait_size(def, &size));
    return size;
}
