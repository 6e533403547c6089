// Where two placed colliders touch.
#ifndef HEXA_PHYSICS_COLLISION_NARROW_PHASE_H
#define HEXA_PHYSICS_COLLISION_NARROW_PHASE_H

#include "physics/collision/collider.h"

#define HX_MANIFOLD_SIZE 64

typedef struct hx_touch_point {
    hexa_vec3 point;
    hexa_vec3 normal; // from the second collider into the first
    double depth;
} hx_touch_point;

typedef struct hx_manifold {
    int count;
    hx_touch_point points[HX_MANIFOLD_SIZE];
} hx_manifold;

// Gives up to `limit` distinct, sound points: the deepest, then those that spread widest. Call it
// within hx_ode_guard().
void hx_collide(hx_collider *a, hx_collider *b, int limit, hx_manifold *manifold);

static inline bool hx_bounds_reach_plane(const hx_bounds *bounds, const hx_frame *plane) {
    hexa_vec3 up = plane->z;
    hexa_vec3 lowest = {up.x > 0 ? bounds->lower.x : bounds->upper.x,
                        up.y > 0 ? bounds->lower.y : bounds->upper.y,
                        up.z > 0 ? bounds->lower.z : bounds->upper.z};
    return hexa_vec3_dot(up, hexa_vec3_sub(lowest, plane->origin)) <= 0;
}

// Whether a world box reaches down to a plane or a heightfield. True for any other collider.
bool hx_bounds_reach(const hx_bounds *bounds, const hx_collider *ground);

// ---- ball_hull.c

// False unless they are a sphere and a hull, for which ODE's normal is rough enough to make a ball
// wander on a level face.
bool hx_collide_ball_and_hull(const hx_collider *a, const hx_collider *b, hx_manifold *manifold);

// ---- face_contact.c

// ODE gives one point for some convex pairs, on which a flat face rocks. Where two faces or edges
// lie together, this replaces that point by the corners of their overlap.
void hx_widen_contact(const hx_collider *a, const hx_collider *b, hx_manifold *manifold);

#endif
