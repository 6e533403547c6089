// A robot's gait and servo map, written by libhexa. Metres, seconds and radians.
#include <hexa/servo_map.h>

void robot_configure(hexa_gait_def *gait, hexa_servo_map *map);

void robot_configure(hexa_gait_def *gait, hexa_servo_map *map) {
    static const int joint_counts[] = {3, 3, 3, 3};
    // anchor x y z, axis x y z, lower, upper, max_speed, stand
    static const double joints[][10] = {
        {0.19, 0.06, 0, 1, 0, 0, -0.8726646259971648, 0.8726646259971648, HEXA_UNLIMITED, 0},
        {0.19, 0.14, 0, 0, 1, 0, -1.5707963267948966, 2.6179938779914944, HEXA_UNLIMITED, 0.7669940078618667},
        {0.19, 0.14, -0.2, 0, 1, 0, -2.705260340591211, -0.6108652381980153, HEXA_UNLIMITED, -1.5339880157237333},
        {-0.19, 0.06, 0, 1, 0, 0, -0.8726646259971648, 0.8726646259971648, HEXA_UNLIMITED, 0},
        {-0.19, 0.14, 0, 0, 1, 0, -1.5707963267948966, 2.6179938779914944, HEXA_UNLIMITED, 0.7669940078618667},
        {-0.19, 0.14, -0.2, 0, 1, 0, -2.705260340591211, -0.6108652381980153, HEXA_UNLIMITED, -1.5339880157237336},
        {-0.19, -0.06, 0, 1, 0, 0, -0.8726646259971648, 0.8726646259971648, HEXA_UNLIMITED, 0},
        {-0.19, -0.14, 0, 0, 1, 0, -1.5707963267948966, 2.6179938779914944, HEXA_UNLIMITED, 0.7669940078618667},
        {-0.19, -0.14, -0.2, 0, 1, 0, -2.705260340591211, -0.6108652381980153, HEXA_UNLIMITED, -1.5339880157237336},
        {0.19, -0.06, 0, 1, 0, 0, -0.8726646259971648, 0.8726646259971648, HEXA_UNLIMITED, 0},
        {0.19, -0.14, 0, 0, 1, 0, -1.5707963267948966, 2.6179938779914944, HEXA_UNLIMITED, 0.7669940078618667},
        {0.19, -0.14, -0.2, 0, 1, 0, -2.705260340591211, -0.6108652381980153, HEXA_UNLIMITED, -1.5339880157237333},
    };
    // x y z, radius
    static const double feet[][4] = {
        {0.19, 0.14, -0.4, 0.02},
        {-0.19, 0.14, -0.4, 0.02},
        {-0.19, -0.14, -0.4, 0.02},
        {0.19, -0.14, -0.4, 0.02},
    };
    // channel, sign, offset, center, scale, min, max
    static const double servos[][7] = {
        {0, 1, 0, 1500, 636.6197723675814, 500, 2500},
        {1, 1, 0.7669940078618667, 1500, 636.6197723675814, 500, 2500},
        {2, 1, -1.5339880157237333, 1500, 636.6197723675814, 500, 2500},
        {3, 1, 0, 1500, 636.6197723675814, 500, 2500},
        {4, 1, 0.7669940078618667, 1500, 636.6197723675814, 500, 2500},
        {5, 1, -1.5339880157237336, 1500, 636.6197723675814, 500, 2500},
        {6, 1, 0, 1500, 636.6197723675814, 500, 2500},
        {7, 1, 0.7669940078618667, 1500, 636.6197723675814, 500, 2500},
        {8, 1, -1.5339880157237336, 1500, 636.6197723675814, 500, 2500},
        {9, 1, 0, 1500, 636.6197723675814, 500, 2500},
        {10, 1, 0.7669940078618667, 1500, 636.6197723675814, 500, 2500},
        {11, 1, -1.5339880157237333, 1500, 636.6197723675814, 500, 2500},
    };

    *gait = hexa_gait_def_default();
    gait->leg_count = 4;
    for (int i = 0, k = 0; i < gait->leg_count; i++) {
        hexa_leg_def *leg = &gait->legs[i];
        leg->joint_count = joint_counts[i];
        leg->foot = hexa_vec3_make(feet[i][0], feet[i][1], feet[i][2]);
        leg->foot_radius = feet[i][3];
        for (int j = 0; j < leg->joint_count; j++, k++) {
            hexa_leg_joint *joint = &leg->joints[j];
            joint->anchor = hexa_vec3_make(joints[k][0], joints[k][1], joints[k][2]);
            joint->axis = hexa_vec3_make(joints[k][3], joints[k][4], joints[k][5]);
            joint->lower = joints[k][6];
            joint->upper = joints[k][7];
            joint->max_speed = joints[k][8];
            joint->stand = joints[k][9];
        }
    }
    gait->center_of_mass = hexa_vec3_make(-0.020009585480741762, -3.0357660829594124e-18, -0.03204000000000001);
    gait->pattern = HEXA_PATTERN_WAVE;
    gait->table.duty = 0.84;
    gait->table.lift_off[0] = 0.625;
    gait->table.lift_off[1] = 0.375;
    gait->table.lift_off[2] = 0.875;
    gait->table.lift_off[3] = 0.125;
    gait->step.swing = HEXA_SWING_SMOOTH;
    gait->step.swing_time = 0.4190581774617469;
    gait->step.lift = 0.04878048780487805;
    gait->step.max_stride = 0.16;
    gait->step.dwell = 0.1;
    gait->acceleration = 0.25;
    gait->pose_limits.speed = 0.06984302957695782;
    gait->pose_limits.acceleration = 0.05;
    gait->pose_limits.angular_speed = 0.2147673159491453;
    gait->pose_limits.angular_acceleration = 0.15375;
    gait->sit_depth = 0.13658536585365855;
    gait->start_seated = false;
    gait->reflexes.enabled = true;
    gait->reflexes.probe_depth = 0.13658536585365855;
    gait->reflexes.probe_speed = 0.20952908873087345;
    gait->reflexes.stub_lift = 0.06829268292682927;
    gait->reflexes.max_lift = 0.17560975609756097;
    gait->reflexes.max_leveling = 0.185;
    gait->reflexes.uphill_shift = 0.6;
    gait->reflexes.response_time = 0.27937211830783126;
    gait->reflexes.give_ahead = 0.008181490733572527;
    gait->reflexes.give_aside = 0.005793930314445787;

    *map = hexa_servo_map_default();
    map->count = 12;
    for (int k = 0; k < map->count; k++) {
        hexa_servo_output *servo = &map->servos[k];
        servo->channel = (int)servos[k][0];
        servo->sign = (int)servos[k][1];
        servo->offset = servos[k][2];
        servo->center = servos[k][3];
        servo->scale = servos[k][4];
        servo->min = (int)servos[k][5];
        servo->max = (int)servos[k][6];
    }
}

// The same as constants, which stay in flash.
#ifndef __cplusplus
const hexa_gait_def robot_configure_gait = {
    .cookie = HEXA_COOKIE(hexa_gait_def),
    .leg_count = 4,
    .legs[0] = {.cookie = HEXA_COOKIE(hexa_leg_def), .joint_count = 3, .foot = {0.19, 0.14, -0.4}, .foot_radius = 0.02, .joints = {
        {{0.19, 0.06, 0}, {1, 0, 0}, -0.8726646259971648, 0.8726646259971648, HEXA_UNLIMITED, 0, .leader = 0, 0, 0},
        {{0.19, 0.14, 0}, {0, 1, 0}, -1.5707963267948966, 2.6179938779914944, HEXA_UNLIMITED, 0.7669940078618667, .leader = 0, 0, 0},
        {{0.19, 0.14, -0.2}, {0, 1, 0}, -2.705260340591211, -0.6108652381980153, HEXA_UNLIMITED, -1.5339880157237333, .leader = 0, 0, 0},
    }},
    .legs[1] = {.cookie = HEXA_COOKIE(hexa_leg_def), .joint_count = 3, .foot = {-0.19, 0.14, -0.4}, .foot_radius = 0.02, .joints = {
        {{-0.19, 0.06, 0}, {1, 0, 0}, -0.8726646259971648, 0.8726646259971648, HEXA_UNLIMITED, 0, .leader = 0, 0, 0},
        {{-0.19, 0.14, 0}, {0, 1, 0}, -1.5707963267948966, 2.6179938779914944, HEXA_UNLIMITED, 0.7669940078618667, .leader = 0, 0, 0},
        {{-0.19, 0.14, -0.2}, {0, 1, 0}, -2.705260340591211, -0.6108652381980153, HEXA_UNLIMITED, -1.5339880157237336, .leader = 0, 0, 0},
    }},
    .legs[2] = {.cookie = HEXA_COOKIE(hexa_leg_def), .joint_count = 3, .foot = {-0.19, -0.14, -0.4}, .foot_radius = 0.02, .joints = {
        {{-0.19, -0.06, 0}, {1, 0, 0}, -0.8726646259971648, 0.8726646259971648, HEXA_UNLIMITED, 0, .leader = 0, 0, 0},
        {{-0.19, -0.14, 0}, {0, 1, 0}, -1.5707963267948966, 2.6179938779914944, HEXA_UNLIMITED, 0.7669940078618667, .leader = 0, 0, 0},
        {{-0.19, -0.14, -0.2}, {0, 1, 0}, -2.705260340591211, -0.6108652381980153, HEXA_UNLIMITED, -1.5339880157237336, .leader = 0, 0, 0},
    }},
    .legs[3] = {.cookie = HEXA_COOKIE(hexa_leg_def), .joint_count = 3, .foot = {0.19, -0.14, -0.4}, .foot_radius = 0.02, .joints = {
        {{0.19, -0.06, 0}, {1, 0, 0}, -0.8726646259971648, 0.8726646259971648, HEXA_UNLIMITED, 0, .leader = 0, 0, 0},
        {{0.19, -0.14, 0}, {0, 1, 0}, -1.5707963267948966, 2.6179938779914944, HEXA_UNLIMITED, 0.7669940078618667, .leader = 0, 0, 0},
        {{0.19, -0.14, -0.2}, {0, 1, 0}, -2.705260340591211, -0.6108652381980153, HEXA_UNLIMITED, -1.5339880157237333, .leader = 0, 0, 0},
    }},
    .center_of_mass = {-0.020009585480741762, -3.0357660829594124e-18, -0.03204000000000001},
    .pattern = HEXA_PATTERN_WAVE,
    .table.duty = 0.84,
    .table.lift_off = {0.625, 0.375, 0.875, 0.125},
    .step.swing = HEXA_SWING_SMOOTH,
    .step.swing_time = 0.4190581774617469,
    .step.lift = 0.04878048780487805,
    .step.max_stride = 0.16,
    .step.dwell = 0.1,
    .acceleration = 0.25,
    .pose_limits.speed = 0.06984302957695782,
    .pose_limits.acceleration = 0.05,
    .pose_limits.angular_speed = 0.2147673159491453,
    .pose_limits.angular_acceleration = 0.15375,
    .sit_depth = 0.13658536585365855,
    .start_seated = false,
    .reflexes.enabled = true,
    .reflexes.probe_depth = 0.13658536585365855,
    .reflexes.probe_speed = 0.20952908873087345,
    .reflexes.stub_lift = 0.06829268292682927,
    .reflexes.max_lift = 0.17560975609756097,
    .reflexes.max_leveling = 0.185,
    .reflexes.uphill_shift = 0.6,
    .reflexes.response_time = 0.27937211830783126,
    .reflexes.give_ahead = 0.008181490733572527,
    .reflexes.give_aside = 0.005793930314445787,
};

const hexa_servo_map robot_configure_map = {
    .cookie = HEXA_COOKIE(hexa_servo_map), .count = 12, .servos = {
        {.channel = 0, 1, 0, 1500, 636.6197723675814, 500, 2500},
        {.channel = 1, 1, 0.7669940078618667, 1500, 636.6197723675814, 500, 2500},
        {.channel = 2, 1, -1.5339880157237333, 1500, 636.6197723675814, 500, 2500},
        {.channel = 3, 1, 0, 1500, 636.6197723675814, 500, 2500},
        {.channel = 4, 1, 0.7669940078618667, 1500, 636.6197723675814, 500, 2500},
        {.channel = 5, 1, -1.5339880157237336, 1500, 636.6197723675814, 500, 2500},
        {.channel = 6, 1, 0, 1500, 636.6197723675814, 500, 2500},
        {.channel = 7, 1, 0.7669940078618667, 1500, 636.6197723675814, 500, 2500},
        {.channel = 8, 1, -1.5339880157237336, 1500, 636.6197723675814, 500, 2500},
        {.channel = 9, 1, 0, 1500, 636.6197723675814, 500, 2500},
        {.channel = 10, 1, 0.7669940078618667, 1500, 636.6197723675814, 500, 2500},
        {.channel = 11, 1, -1.5339880157237333, 1500, 636.6197723675814, 500, 2500},
}};
#endif
