// Boxes on a plane, described once for every engine, with the solver settings that all of them use.
#ifndef HEXA_BENCH_BOXES_LAYOUT_H
#define HEXA_BENCH_BOXES_LAYOUT_H

#include <hexa/math.h>

#include "../bench.h"

#ifdef __cplusplus
extern "C" {
#endif

#define BOXES_STEP 0.005       // s
#define BOXES_FRAME (1.0 / 60) // s
#define BOXES_ITERATIONS 8
#define BOXES_PAIR_CONTACTS 4
#define BOXES_GRAVITY 9.81
#define BOXES_FRICTION 0.5
#define BOXES_DENSITY 500.0
#define BOXES_SIDE 0.3   // m
#define BOXES_WARM_UP 10 // steps before the clock starts, in which caches and arenas fill

typedef struct layout_box {
    hexa_pose pose;
    hexa_vec3 size;
    hexa_vec3 velocity;
    bool fixed;
    bool asleep; // the others never sleep
} layout_box;

typedef enum ode_space {
    ODE_HASH,
    ODE_SWEEP_AND_PRUNE,
    ODE_QUADTREE,
    ODE_SPACE_COUNT
} ode_space;

typedef struct box_layout {
    layout_box *boxes;
    int count;
    double extent; // all of them stay this near the origin along x and y, m
    ode_space space;
    bool at_defaults; // each engine keeps its own solver settings, and a step is a frame
} box_layout;

// What an engine made of a layout.
typedef struct box_outcome {
    int awake;
    int contacts;
    double height_sum;
    double travel_sum;
} box_outcome;

// Boxes that have tumbled into a bin and come to rest.
box_layout layout_pile(int count);

// A grid of sleepers, with boxes sliding down its aisles.
box_layout layout_sleepers(int side, int moving);

// Separate pyramids of ten boxes.
box_layout layout_pyramids(int count);

// One wall, in which each box rests on two.
box_layout layout_wall(int length, int courses);

static inline double layout_step(const box_layout *layout) {
    return layout->at_defaults ? BOXES_FRAME : BOXES_STEP;
}

// The ground as a box, for an engine that does better with one than with a plane.
layout_box layout_slab(const box_layout *layout);

void boxes_count_awake(box_outcome *outcome, const layout_box *box, hexa_vec3 position);
void boxes_report(const box_outcome *outcome, bench_row *row);

// Each takes a box_layout.
extern const bench_driver boxes_on_hexa;
extern const bench_driver boxes_on_ode;
#ifdef BENCH_BULLET
extern const bench_driver boxes_on_bullet;
#define BOXES_ON_BULLET (&boxes_on_bullet)
#else
#define BOXES_ON_BULLET NULL
#endif
#ifdef BENCH_JOLT
extern const bench_driver boxes_on_jolt;
#define BOXES_ON_JOLT (&boxes_on_jolt)
#else
#define BOXES_ON_JOLT NULL
#endif

// Replaces a layout's poses with those that plain ODE reaches after this many steps.
void boxes_settle_on_ode(box_layout *layout, int steps);

// Tries ODE's spaces on a layout, gives it the fastest, and returns that one's name.
const char *boxes_choose_ode_space(box_layout *layout);

#ifdef __cplusplus
}
#endif

#endif
