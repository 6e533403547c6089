// Where two placed geometries touch.
#ifndef HEXA_COLLISION_NARROW_PHASE_H
#define HEXA_COLLISION_NARROW_PHASE_H

#include "collision/manifold.h"

typedef struct hx_placed_geometry {
    const hx_geometry *geometry;
    const hx_frame *frame; // in the world
} hx_placed_geometry;

static inline void hx_collide_sphere_and_plane(hx_placed_geometry sphere, const hx_frame *plane,
                                               hx_manifold *manifold) {
    hexa_vec3 lowest =
        hexa_vec3_add_scaled(sphere.frame->origin, plane->z, -sphere.geometry->form.radius);
    double depth = hexa_vec3_dot(plane->z, hexa_vec3_sub(plane->origin, lowest));
    manifold->points[0] = (hx_touch_point){lowest, plane->z, depth};
    manifold->count = depth >= 0;
}

static inline bool hx_bounds_reach_plane(const hx_bounds *bounds, const hx_frame *plane) {
    hexa_vec3 up = plane->z;
    hexa_vec3 lowest = {up.x > 0 ? bounds->lower.x : bounds->upper.x,
                        up.y > 0 ? bounds->lower.y : bounds->upper.y,
                        up.z > 0 ? bounds->lower.z : bounds->upper.z};
    return hexa_vec3_dot(up, hexa_vec3_sub(lowest, plane->origin)) <= 0;
}

// ---- heightfield.c

// Whether a world box reaches down to a heightfield.
bool hx_bounds_reach_heightfield(const hx_bounds *bounds, hx_placed_geometry ground);

// Whether some of a solid's extent surely lies over a heightfield, inside its edges.
bool hx_is_over_heightfield(hx_placed_geometry solid, hx_placed_geometry ground);

// ---- ball_hull.c

// False unless they are a sphere and a hull.
bool hx_collide_ball_and_hull(hx_placed_geometry a, hx_placed_geometry b, hx_manifold *manifold);

// ---- face_contact.c

// A flat face rocks on a single point. Where two faces or edges lie together, this replaces the
// manifold's one point by the corners of their overlap.
void hx_widen_contact(hx_placed_geometry a, hx_placed_geometry b, hx_manifold *manifold);

#endif
