// When two moving geometries first meet. Shape casts and continuous collision both ask this.
#ifndef HEXA_COLLISION_SWEEP_H
#define HEXA_COLLISION_SWEEP_H

#include "collision/geometry.h"
#include "collision/round.h"

// A steady motion, over a time from 0 to 1: a turn about a pivot that moves in a straight line.
typedef struct hx_motion {
    hexa_vec3 pivot; // at the start
    hexa_vec3 shift;
    hexa_vec3 turn; // its axis times its angle
} hx_motion;

typedef struct hx_moving_geometry {
    hx_placed_geometry start;
    hx_motion motion;
} hx_moving_geometry;

// What counts as a meeting: coming as near as `distance`, which is negative for an overlap. The
// sweep may stop `tolerance` short of that, but only if it would otherwise go past it.
typedef struct hx_sweep_goal {
    double distance;
    double tolerance;
    double until; // the latest time of interest
} hx_sweep_goal;

typedef struct hx_impact {
    double time; // HUGE_VAL if they never meet
    hx_gap gap;  // then, in the world
} hx_impact;

// Where a motion has taken a frame by a time.
hx_frame hx_motion_apply(const hx_motion *motion, const hx_frame *start, double time);

// From the pivot, where it is at a time, to a point.
static inline hexa_vec3 hx_motion_arm(const hx_motion *motion, hexa_vec3 point, double time) {
    return vec_sub(point, vec_add_scaled(motion->pivot, motion->shift, time));
}

static inline hexa_vec3 hx_motion_velocity(const hx_motion *motion, hexa_vec3 arm) {
    return vec_add(motion->shift, vec_cross(motion->turn, arm));
}

// A box about all that a motion sweeps, from one about where it starts.
hx_bounds hx_motion_bounds(const hx_motion *motion, const hx_bounds *start);

// `a` is a convex solid or a mesh, and `b` is anything. A mesh meets a convex solid whole, and
// anything else by its vertices.
hx_impact hx_sweep_pair(const hx_moving_geometry *a, const hx_moving_geometry *b,
                        hx_sweep_goal goal);

// The same, but if they start at the goal or past it, it moves on to `creep` past where they start.
hx_impact hx_sweep_onward(const hx_moving_geometry *a, const hx_moving_geometry *b,
                          hx_sweep_goal goal, double creep);

#endif
