// What the stepper's files share.
#ifndef HEXA_PHYSICS_ODE_STEPPER_PRIVATE_H
#define HEXA_PHYSICS_ODE_STEPPER_PRIVATE_H

#include "base/array.h"
#include "physics/ode/guard_private.h"
#include "physics/ode/stepper.h"

struct hx_ode_stepper {
    dWorldID world;
    dThreadingImplementationID threading; // its own: worlds that share one cannot step at once
    dThreadingFunctionsInfo jobs;
    HX_ARRAY(dBodyID) bodies; // the first `enabled` stand for the problem's
    int enabled;
    HX_ARRAY(dJointGroupID) groups;
    int joint_count;                   // in the groups
    HX_ARRAY(dJointFeedback) feedback; // for each contact, and then each row
};

// The group for the next joint, in room that was reserved.
dJointGroupID hx_ode_next_group(hx_ode_stepper *stepper);

// Null for HX_SIDE_NONE.
static inline dBodyID hx_ode_body(const hx_ode_stepper *stepper, hx_side side) {
    return side.kind == HX_SIDE_NONE ? NULL : stepper->bodies.items[side.index];
}

// ---- ode_row.c

void hx_ode_add_row(hx_ode_stepper *stepper, const hx_joint_input *joint, const hx_row *row,
                    double step, dJointFeedback *feedback);

// The force that the row gave.
double hx_ode_row_force(const hx_joint_input *joint, const hx_row *row,
                        const dJointFeedback *feedback);

#endif
