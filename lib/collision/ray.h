// Where a ray meets one geometry.
#ifndef HEXA_COLLISION_RAY_H
#define HEXA_COLLISION_RAY_H

#include "collision/geometry.h"

typedef struct hx_ray {
    hexa_vec3 origin;
    hexa_vec3 direction; // of unit length
    double length;
} hx_ray;

typedef struct hx_ray_hit {
    double distance;  // HUGE_VAL for a miss
    hexa_vec3 normal; // toward the ray, of any length
} hx_ray_hit;

#define HX_RAY_MISS ((hx_ray_hit){HUGE_VAL, {0, 0, 0}})

// These take the ray in the geometry's frame. A hit may lie beyond its length.

// Any kind but a heightfield and a mesh.
hx_ray_hit hx_ray_enter_solid(const hx_ray *ray, const hexa_geometry *solid);

hx_ray_hit hx_ray_meet_heightfield(const hx_ray *ray, const hx_geometry *field);

// The whole plane that a triangle lies in, from either side.
hx_ray_hit hx_ray_meet_plane_of(const hx_ray *ray, hx_triangle triangle);

// The part of a ray that is near enough to a heightfield or a mesh to hit it.
hx_ray_interval hx_ray_clip_to_surface(const hx_ray *ray, const hx_geometry *surface);

#endif
