// Runs a gait and holds each tick to its promises, judging by the joint angles and the odometry.
#ifndef HEXA_TESTS_GAIT_WATCH_H
#define HEXA_TESTS_GAIT_WATCH_H

#include "robots.h"

typedef struct watched_foot {
    bool planted;
    hexa_pose link; // the last one, in the world
    hexa_vec3 centre;
    hexa_vec3 slip; // of the point that touches the ground, since it landed
    int steps;
} watched_foot;

typedef struct watch {
    hexa_gait_def def;
    hexa_gait *gait;
    double dt;
    double time;
    hexa_gait_state state;
    double angles[HEXA_MAX_GAIT_JOINTS];
    watched_foot feet[HEXA_MAX_LEGS];
    double worst_slip;
    double least_margin;
    double greatest_turn; // of any joint in one tick
} watch;

watch watch_start(const hexa_gait_def *def, double rate);
watch watch_reference(double rate);

// Fails the test if a joint passes its limits or its speed.
void watch_tick(watch *w, const hexa_gait_senses *senses);
void watch_run(watch *w, double seconds);
void watch_walk(watch *w, double vx, double vy, double wz, double seconds);

// Fails the test if a foot has slipped or the margin was lost, and frees the gait.
void watch_finish(watch *w);

hexa_gait_foot watch_foot(const watch *w, int leg);

#endif
