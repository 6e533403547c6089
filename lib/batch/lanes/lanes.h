// A group of copies in lanes. All that it holds is in the ground's frame.
#ifndef HEXA_BATCH_LANES_LANES_H
#define HEXA_BATCH_LANES_LANES_H

#include "base/array.h"
#include "batch/copies.h"
#include "dynamics/actuation.h"
#include "dynamics/solver.h"

#define HX_LINK_CONTACTS 6 // the most between one link and the ground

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
    hx_vec3 center; // of the base's mass, in its frame

    // The last substep's. Those with the ground warm-start the next; see hx_ground_force().
    hx_vec3 *ground_forces;
    hx_vec3 *self_forces; // on each link, or null without self-collision
    uint8_t
        forces_used[HEXA_MAX_LINKS]; // of a link's with the ground: the rest are zero in all lanes

    hx_mask running, grounded;
    hx_mask unconverged; // a count in each lane
    hx_lane_sums sums;
    double recent_step; // as in hx_pace
};

// Two solids that may collide.
typedef struct hx_solid_pair {
    const hx_solid *a, *b;
} hx_solid_pair;

struct hx_copy_worker {
    hx_tree *tree;
    hx_placement *placed;
    hx_solver *solver;
    hx_tree_state *saved; // from before the substep, for the lanes that are not to move
    hx_drive *actuated;   // what the actuations make of a group's drives
    hx_wrench *loads;
    HX_ARRAY(hx_contact_input) contacts; // with the ground, link by link, and then between links
    int ground_contact_count;
    HX_ARRAY(hx_solid_pair) pairs;
    hx_vec3 *centers; // of each solid
};

// A state is nothing but reals, this many.
static inline int hx_lane_state_reals(const hx_copy_plan *plan) {
    size_t joints = (size_t)(plan->robot.link_count - 1) * sizeof(hx_tree_joint);
    return (int)((sizeof(hx_tree_state) + joints) / sizeof(hx_real));
}

static inline int hx_link_contacts(const hx_copy_plan *plan) {
    return plan->whole_body ? HX_LINK_CONTACTS : 1;
}

static inline int hx_ground_force_count(const hx_copy_plan *plan) {
    return hx_link_contacts(plan) * plan->robot.link_count;
}

// That of a link's `index`th contact. The first of each, which are the usual ones, lie together.
static inline hx_vec3 *hx_ground_force(const hx_copy_group *group, int link, int index) {
    return &group->ground_forces[index * group->plan->robot.link_count + link];
}

// A vector of the world, along the ground's axes.
static inline hexa_vec3 hx_to_ground(const hx_copy_plan *plan, hexa_vec3 v) {
    return plan->ground.moved ? hx_frame_unrotate(&plan->ground.frame, v) : v;
}

HX_INLINE hx_vec3 axes_apply(const hx_axes *frame, hexa_vec3 point) {
    return vec_add(frame->origin, axes_rotate(frame, vec_of(point)));
}

HX_INLINE hx_real lane_torque(const hx_copy_group *group, int joint) {
    const hx_tree_joint *now = &group->state->joints[joint];
    return group->actuations ? shaft_torque(&group->actuations[joint], &group->drives[joint], now)
                             : now->torque;
}

#define hx_lanes HX_VARIANT(hx_lanes)
#define hx_step_lanes HX_VARIANT(hx_step_lanes)
#define hx_read_lane_state HX_VARIANT(hx_read_lane_state)
#define hx_read_lane_joints HX_VARIANT(hx_read_lane_joints)
#define hx_read_lane_force HX_VARIANT(hx_read_lane_force)
#define hx_read_lane_feet HX_VARIANT(hx_read_lane_feet)

extern const hx_copy_engine hx_lanes;

// step.c and read.c: see hx_copy_engine.
hexa_status hx_step_lanes(hx_copy_worker *worker, hx_copy_group *group, const hx_copy_push *pushes,
                          double step, int substep_count, const hx_copy_group *next);
void hx_read_lane_state(const hx_copy_group *group, int lane, hexa_copy_state *state);
void hx_read_lane_joints(const hx_copy_group *group, int lane, double *angles, double *speeds,
                         double *torques);
hexa_vec3 hx_read_lane_force(const hx_copy_group *group, int lane, int link);
void hx_read_lane_feet(hx_copy_worker *worker, const hx_copy_group *group,
                       hx_foot_motion feet[][HEXA_MAX_LEGS]);

static inline void vec_set_lane(hx_vec3 *v, int lane, hexa_vec3 value) {
    v->x[lane] = (float)value.x;
    v->y[lane] = (float)value.y;
    v->z[lane] = (float)value.z;
}

static inline hexa_vec3 vec_lane(const hx_vec3 *v, int lane) {
    return hexa_vec3_make((double)v->x[lane], (double)v->y[lane], (double)v->z[lane]);
}

#endif
