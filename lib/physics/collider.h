// A geometry in the world, and the choice between our own collision routines and ODE's.
#ifndef HEXA_PHYSICS_COLLIDER_H
#define HEXA_PHYSICS_COLLIDER_H

#include "collision/narrow_phase.h"
#include "physics/ode/geom.h"

typedef struct hx_collider {
    hx_geometry geometry;
    hx_frame frame;   // in the world, as last placed
    bool geom_placed; // the geom follows the frame only when ODE is needed
    hx_ode_geom *geom;
} hx_collider;

// `geometry` must have passed its check.
hexa_status hx_collider_create(const hexa_geometry *geometry, hx_collider *collider);
void hx_collider_destroy(hx_collider *collider);

static inline void hx_collider_place(hx_collider *collider, const hx_frame *frame) {
    collider->frame = *frame;
    collider->geom_placed = false;
}

// Gives up to `limit` distinct, sound points: the deepest, then those that spread widest. Call it
// within hx_ode_guard().
void hx_collide(hx_collider *a, hx_collider *b, int limit, hx_manifold *manifold);

// Whether a world box reaches down to a plane or a heightfield. True for any other collider.
bool hx_bounds_reach(const hx_bounds *bounds, const hx_collider *ground);

// The ray and the hit are in the collider's frame. A hit may lie beyond the ray's length.
hx_ray_hit hx_ray_meet_collider(const hx_ray *ray, hx_collider *collider);

#endif
