#include "motion.h"

#include <stdlib.h>

#define MOST_SWING 0.6 // rad or m

// From where the joint starts, towards its farther stop and back.
static double target_of(const hexa_link_def *link, int step) {
    double up = link->servo.upper - link->angle;
    double down = link->angle - link->servo.lower;
    double swing = up >= down ? fmin(0.8 * up, MOST_SWING) : -fmin(0.8 * down, MOST_SWING);
    return link->angle + swing * (1 - cos(2 * HEXA_PI * step / ARM_CYCLE)) / 2;
}

arm_motion arm_motion_make(const char *path) {
    arm_motion motion = {0};
    hexa_load_def def = hexa_load_def_default();
    def.base = HEXA_BASE_FIXED;
    def.visuals = false;
    bench_check(hexa_mechanism_load(path, &def, &motion.mechanism));
    bench_check(hexa_mechanism_get_multibody_def(motion.mechanism, &motion.def));
    int count = motion.joint_count = motion.def.link_count - 1;
    motion.targets = bench_allocate(ARM_CYCLE * count + 1, sizeof *motion.targets);
    for (int i = 0; i < ARM_CYCLE * count; i++) {
        motion.targets[i] = target_of(&motion.def.links[1 + i % count], i / count);
    }
    return motion;
}

void arm_motion_free(arm_motion *motion) {
    hexa_mechanism_destroy(motion->mechanism);
    free(motion->targets);
}

const double *arm_targets(const arm_motion *motion, int step) {
    return motion->targets + (ptrdiff_t)(step % ARM_CYCLE) * motion->joint_count;
}

void arm_report(const arm_motion *motion, const double *angles, bench_row *row) {
    hexa_dynamics *dynamics = NULL;
    hexa_pose tip;
    bench_check(hexa_dynamics_create(&motion->def, &dynamics));
    bench_check(
        hexa_dynamics_set_position(dynamics, motion->def.pose, angles, motion->joint_count));
    bench_check(hexa_dynamics_get_link_pose(dynamics, motion->joint_count, &tip));
    hexa_dynamics_destroy(dynamics);
    double slip = 0;
    for (int j = 0; j < motion->joint_count; j++) {
        hexa_link_coupling tie = motion->def.links[j + 1].coupling;
        slip = tie.leader
                   ? fmax(slip, fabs(angles[j] - tie.ratio * angles[tie.leader - 1] - tie.offset))
                   : slip;
    }
    bench_add(row, "tip_x_m", tip.position.x);
    bench_add(row, "tip_z_m", tip.position.z);
    bench_add(row, "coupling_slip_mm", 1000 * slip);
}
