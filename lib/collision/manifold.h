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
    double size; // of the smaller geometry, by which points count as distinct
    double
        clearance; // with no points: the two are at least this far apart, or 0 if that is not known
    hx_touch_point points[HX_MANIFOLD_SIZE];
} hx_manifold;

// Keeps up to `limit` distinct points: the deepest, then those that spread widest.
void hx_manifold_reduce(hx_manifold *manifold, int limit);

// Any number may be added: a full manifold is thinned.
static inline void hx_manifold_add(hx_manifold *manifold, hx_touch_point point) {
    if (manifold->count == HX_MANIFOLD_SIZE) {
        hx_manifold_reduce(manifold, HX_MANIFOLD_SIZE / 4);
    }
    manifold->points[manifold->count++] = point;
}

// Adds each of `seconds` that lies where the manifold has a deeper point already.
void hx_manifold_second(hx_manifold *manifold, const hx_manifold *seconds);

// Takes its points from a frame to that frame's parent.
void hx_manifold_apply(hx_manifold *manifold, const hx_frame *frame);

#endif
