// The second back end: ODE's exact stepper, fed with the same bodies, rows and contacts as the
// library's own solver. It keeps nothing from one solve to the next.
#ifndef HEXA_PHYSICS_ODE_STEPPER_H
#define HEXA_PHYSICS_ODE_STEPPER_H

#include "dynamics/joints.h"

typedef struct hx_ode_stepper hx_ode_stepper;

// As hx_solve(), for a problem with no tree, within hx_ode_guard(). It makes the stepper if that is
// null. `compliance` is the least that a contact's friction has. False if memory ran out.
bool hx_ode_solve(hx_ode_stepper **stepper, const hx_problem *problem, double compliance);

void hx_ode_stepper_destroy(hx_ode_stepper *stepper); // takes null

#endif
