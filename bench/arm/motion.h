// A bolted mechanism over a floor, each of whose servos follows a sine.
#ifndef HEXA_BENCH_ARM_MOTION_H
#define HEXA_BENCH_ARM_MOTION_H

#include <hexa/hexa.h>

#include "../bench.h"

#define ARM_STEP 0.002 // s
#define ARM_CYCLE 2000 // steps

typedef struct arm_motion {
    hexa_mechanism *mechanism;
    hexa_multibody_def def;
    int joint_count;
    double *targets; // for each step of a cycle, one for each joint
} arm_motion;

arm_motion arm_motion_make(const char *path);
void arm_motion_free(arm_motion *motion);

const double *arm_targets(const arm_motion *motion, int step);

// Adds where the last link ended, and how far any coupled joint is from where it belongs.
void arm_report(const arm_motion *motion, const double *angles, bench_row *row);

// Their setup is an arm_motion.
extern const bench_driver arm_on_hexa;
extern const bench_driver arm_on_mujoco;

#endif
