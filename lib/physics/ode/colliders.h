// The colliders of ODE's that the table of pairs names: those among spheres, boxes and capsules.
#ifndef HEXA_PHYSICS_ODE_COLLIDERS_H
#define HEXA_PHYSICS_ODE_COLLIDERS_H

#include "collision/pairs.h"

// One thread uses them at a time, within hx_ode_guard(). Null if memory ran out.
hx_ode_colliders *hx_ode_colliders_create(void);
void hx_ode_colliders_destroy(hx_ode_colliders *colliders); // takes null

#endif
