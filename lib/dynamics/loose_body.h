// The mass and the free motion of a rigid body that is no link of a tree.
#ifndef HEXA_DYNAMICS_LOOSE_BODY_H
#define HEXA_DYNAMICS_LOOSE_BODY_H

#include "dynamics/solver.h"

// The columns of F, where F F' is the inverse of a positive definite inertia.
hx_frame hx_spin_factor(const hexa_inertia *inertia);

// Its inertia, in the world. The inverse of F F' is G G', where G is the inverse of F'.
static inline hexa_inertia hx_loose_inertia(const hx_loose_body *body) {
    const hx_frame *f = &body->spin_factor;
    hexa_vec3 x = hexa_vec3_cross(f->y, f->z);
    double determinant = hexa_vec3_dot(f->x, x);
    hexa_inertia sum =
        tensor_add(tensor_add(tensor_outer(x), tensor_outer(hexa_vec3_cross(f->z, f->x))),
                   tensor_outer(hexa_vec3_cross(f->x, f->y)));
    return tensor_scale(sum, 1 / (determinant * determinant));
}

// Takes a spin through a step with no torque. It and the inertia are in the body's own frame.
void hx_precess(const hexa_inertia *inertia, hexa_vec3 *spin, double step);

// The same by ODE's rule, which loses energy.
void hx_precess_as_ode(const hexa_inertia *inertia, hexa_vec3 *spin, double step);

#endif
