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
    bool from_behind; // of a triangle, by its winding
} hx_ray_hit;

#define HX_RAY_MISS ((hx_ray_hit){.distance = HUGE_VAL})

// ray.c. The ray and the hit are in the world. A hit may lie beyond the ray's length.
hx_ray_hit hx_ray_meet(const hx_ray *ray, hx_placed_geometry target);

// ray_solid.c. The same in a geometry's own frame, for any kind but a heightfield and a mesh.
hx_ray_hit hx_ray_enter_solid(const hx_ray *ray, const hexa_geometry *solid);

#endif
