// The points at which two geometries touch.
#ifndef HEXA_COLLISION_MANIFOLD_H
#define HEXA_COLLISION_MANIFOLD_H

#include "collision/geometry.h"

#define HX_MANIFOLD_SIZE 64

typedef struct hx_touch_point {
    hexa_vec3 point;
    hexa_vec3 normal; // from the second geometry into the first
    double depth;
} hx_touch_point;

typedef struct hx_manifold {
    int count;
    hx_touch_point points[HX_MANIFOLD_SIZE];
} hx_manifold;

// Keeps up to `limit` distinct points between `a` and `b`: the deepest, then those that spread
// widest.
void hx_manifold_reduce(hx_manifold *manifold, int limit, const hx_geometry *a,
                        const hx_geometry *b);

#endif
