// Joints, as the solver and the ODE back end take them: each is a list of rows between two sides.
#ifndef HEXA_DYNAMICS_JOINTS_H
#define HEXA_DYNAMICS_JOINTS_H

#include "dynamics/solver.h"

typedef enum hx_row_role {
    HX_ROW_LOCK,
    HX_ROW_LOSS, // damping or friction
    HX_ROW_HARD_STOP,
    HX_ROW_SPRING, // a soft limit
    HX_ROW_DRIVE
} hx_row_role;

// A force along an axis or a torque about it, on B and against A, by a law of B's speed less A's.
typedef struct hx_row {
    hexa_vec3 axis; // of unit length
    hx_force_law law;
    double force; // as solved
    hx_row_role role;
    signed char side; // the law's piece; in: a first guess; out: as solved
    bool angular;
    bool yields; // it presses on a hard stop, which must be the stiffer
} hx_row;

#define HX_SPARE_ROWS 4

// A limit whose rim is curved has a row along one tangent, which a fast joint can slip past. `aim`
// gives the tangent that suits the spins that the solver has found, or a row with no axis. The
// solver may add HX_SPARE_ROWS of those after the joint's own.
typedef struct hx_curved_stop {
    hx_row (*aim)(const void *owner, const hexa_vec3 spins[2], const hx_pace *pace); // or null
    const void *owner;
} hx_curved_stop;

typedef struct hx_joint_input {
    hx_side sides[2];     // A and B, not both HX_SIDE_NONE
    hexa_vec3 anchor;     // where the forces act, on both
    hx_spatial carried;   // what a moving side of HX_SIDE_NONE adds to B's motion less A's, there
    hexa_vec3 last_force; // on B, from which any locks that are swept start
    int first_row, row_count;
    hx_curved_stop curved;

    // The linear locks make up in full for the curve on which `spin` and `slide` take the anchors.
    // The solver then corrects them for the velocities that it finds.
    bool follows_curve;
    hexa_vec3 spin[2]; // of the sides, before the step
    hexa_vec3 slide;   // the velocity of B's anchor, less A's at that point

    // For geometric stiffness: see stiffness.c.
    double load;            // N, that it has borne of late
    hexa_vec3 calm_spin[2]; // the sides' spins, low-passed
    hexa_vec3 calm_slide;   // the velocity of `anchor` on B less `tether` on A, low-passed
    hexa_vec3 tether;       // where A really bears the load: a rope's far end, or else `anchor`
    bool pinned;            // all three linear axes are locked
} hx_joint_input;

// The part of a motion that a row measures.
static inline double hx_row_speed(const hx_row *row, const hx_spatial *motion) {
    const hexa_vec3 *part = row->angular ? &motion->angular : &motion->linear;
    return row->axis.x * part->x + row->axis.y * part->y + row->axis.z * part->z;
}

static inline void hx_add_row_load(hx_spatial *wrench, const hx_row *row, double force) {
    if (row->angular) {
        wrench->angular = hexa_vec3_add_scaled(wrench->angular, row->axis, force);
    } else {
        wrench->linear = hexa_vec3_add_scaled(wrench->linear, row->axis, force);
    }
}

struct hx_joint_set {
    hx_joint_input *items;
    int count;
    hx_row *rows;
    int row_count;  // the spare ones too
    int exact_rows; // loops are factored while that costs no more than this many dense rows would
    int plan;       // which of the solver's cached orderings to try; any small number is right
};

#endif
