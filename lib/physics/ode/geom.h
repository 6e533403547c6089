// A geometry as ODE collides it. The geom is in no space and on no body.
#ifndef HEXA_PHYSICS_ODE_GEOM_H
#define HEXA_PHYSICS_ODE_GEOM_H

#include "collision/manifold.h"
#include "collision/ray.h"

typedef struct hx_ode_geom hx_ode_geom;

// It borrows the geometry's vertices and triangles.
hexa_status hx_ode_geom_create(const hx_geometry *geometry, hx_ode_geom **geom);
void hx_ode_geom_destroy(hx_ode_geom *geom);

// Call the rest within hx_ode_guard().

void hx_ode_geom_place(hx_ode_geom *geom, const hx_frame *frame);

// Gives every sound point that ODE finds between two placed geoms.
void hx_ode_collide(hx_ode_geom *a, hx_ode_geom *b, hx_manifold *manifold);

// The first triangle of a placed mesh that a ray in the world meets, or -1.
int hx_ode_find_triangle(hx_ode_geom *mesh, const hx_ray *ray);

#endif
