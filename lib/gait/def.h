// Checks of a gait's settings.
#ifndef HEXA_GAIT_DEF_CHECKS_H
#define HEXA_GAIT_DEF_CHECKS_H

#include <hexa/gait_def.h>

hexa_status hx_check_gait_def(const hexa_gait_def *def);
hexa_status hx_check_pattern_table(const hexa_pattern_table *table, int leg_count);
hexa_status hx_check_step_style(const hexa_step_style *style);
hexa_status hx_check_gait_pose(const hexa_pose *pose);
hexa_status hx_check_pose_limits(const hexa_pose_limits *limits);
hexa_status hx_check_reflexes(const hexa_reflexes *reflexes);
// Its joints that follow no other.
static inline int hx_leg_freedoms(const hexa_leg_def *leg) {
    int count = 0;
    for (int j = 0; j < leg->joint_count; j++) {
        count += leg->joints[j].leader == 0;
    }
    return count;
}

static inline bool hx_is_leg_count(int count) {
    return count == 4 || count == 6 || count == 8;
}

hexa_status hx_check_leg_count(int leg_count);

#endif
