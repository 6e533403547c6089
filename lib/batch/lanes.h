// A group of copies in lanes: robots whose ball feet meet the rigid plane z = 0.
#ifndef HEXA_BATCH_LANES_H
#define HEXA_BATCH_LANES_H

#include "batch/copies.h"
#include "dynamics/actuation.h"
#include "dynamics/solver.h"

// Sums that a float would round away in a long run. The base's own x and y restart from 0 at each
// substep, so a copy walks the same way wherever it is.
typedef struct hx_lane_sums {
    double x[HX_LANES], y[HX_LANES];
    double time[HX_LANES];
    double work[HX_LANES], positive_work[HX_LANES], charge[HX_LANES];
} hx_lane_sums;

struct hx_copy_group {
    const hx_copy_plan *plan;
    hx_tree_state *state;
    hx_drive *drives;
    hx_actuation *actuations; // null for ideal servos
    hx_real *mass_scales;
    hx_real friction_scale;
    hx_vec3 foot_forces[HEXA_MAX_LEGS]; // the last substep's, which warm-start the next
    hx_mask running, grounded;
    hx_mask unconverged; // a count in each lane
    hx_lane_sums sums;
    double recent_step; // as in hx_pace
};

struct hx_copy_worker {
    hx_tree *tree;
    hx_placement *placed;
    hx_solver *solver;
    hx_tree_state *saved; // from before the substep, for the lanes that are not to move
    hx_drive *actuated;   // what the actuations make of a group's drives
    hx_wrench *loads;
    hx_contact_input contacts[HEXA_MAX_LEGS];
    int legs[HEXA_MAX_LEGS]; // of each contact
};

// A state is nothing but reals, this many.
static inline int hx_lane_state_reals(const hx_copy_plan *plan) {
    size_t joints = (size_t)(plan->robot.link_count - 1) * sizeof(hx_tree_joint);
    return (int)((sizeof(hx_tree_state) + joints) / sizeof(hx_real));
}

HX_INLINE hx_real lane_torque(const hx_copy_group *group, int joint) {
    const hx_tree_joint *now = &group->state->joints[joint];
    return group->actuations ? shaft_torque(&group->actuations[joint], &group->drives[joint], now)
                             : now->torque;
}

#define hx_lanes HX_VARIANT(hx_lanes)
#define hx_step_lanes HX_VARIANT(hx_step_lanes)

extern const hx_copy_engine hx_lanes;

hexa_status hx_step_lanes(hx_copy_worker *worker, hx_copy_group *group, const hx_copy_push *pushes,
                          double step, int substep_count);

static inline void vec_set_lane(hx_vec3 *v, int lane, hexa_vec3 value) {
    v->x[lane] = (float)value.x;
    v->y[lane] = (float)value.y;
    v->z[lane] = (float)value.z;
}

static inline hexa_vec3 vec_lane(const hx_vec3 *v, int lane) {
    return hexa_vec3_make((double)v->x[lane], (double)v->y[lane], (double)v->z[lane]);
}

#endif
