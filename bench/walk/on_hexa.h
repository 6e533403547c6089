// The benchmark walk on libhexa, with any number of robots in one world.
#ifndef HEXA_BENCH_WALK_ON_HEXA_H
#define HEXA_BENCH_WALK_ON_HEXA_H

#include "course.h"

typedef struct walk_crowd {
    const walk_course *course;
    int robot_count; // side by side, out of each other's reach
} walk_crowd;

// Takes a walk_crowd, and reports the robot that got least far.
extern const bench_driver crowd_on_hexa;

#endif
