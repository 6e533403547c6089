// The mass and the free motion of a rigid body that is no link of a tree.
#ifndef HEXA_DYNAMICS_LOOSE_BODY_H
#define HEXA_DYNAMICS_LOOSE_BODY_H

#include "dynamics/solver.h"

// The columns of F, where F F' is the inverse of a positive definite inertia.
hx_frame hx_spin_factor(const hexa_inertia *inertia);

// Its inertia, in the world.
hexa_inertia hx_loose_inertia(const hx_loose_body *body);

// The spin after a step with no torque. It and the inertia are in the body's own frame.
void hx_precess(const hexa_inertia *inertia, hexa_vec3 *spin, double step);

// The same by ODE's rule, which loses energy.
void hx_precess_as_ode(const hexa_inertia *inertia, hexa_vec3 *spin, double step);

#endif
