// A convex solid, or a piece of a surface, as the general routines see it: a core that gives its
// farthest point in any direction, rounded by a radius.
#ifndef HEXA_COLLISION_CONVEX_H
#define HEXA_COLLISION_CONVEX_H

#include "collision/geometry.h"
#include "collision/round.h"

#define HX_FEATURE_CORNERS 16 // clipping one feature by another can double that

typedef struct hx_convex {
    const hx_geometry *geometry; // of a box, a cylinder or a hull; else the core is `points`
    hx_frame frame;
    hexa_vec3 points[4];
    int point_count;
    double radius;
    hexa_vec3 center; // inside it
    double size;      // about half of its diagonal
} hx_convex;

// The face, edge or point that a convex turns toward a direction. It holds the farthest point.
typedef struct hx_feature {
    int count;        // 1 for a point and 2 for an edge; a face runs anticlockwise about `normal`
    hexa_vec3 normal; // of a face; else the direction
    hexa_vec3 corners[2 * HX_FEATURE_CORNERS + 1];
} hx_feature;

// `geometry` must be a convex solid.
void hx_convex_of_solid(const hx_geometry *geometry, const hx_frame *frame, hx_convex *convex);

// A point, a segment, a triangle, or a tetrahedron, which has no features.
void hx_convex_of_points(const hexa_vec3 *points, int count, hx_convex *convex);

// The farthest point of its core along a direction of any length.
hexa_vec3 hx_core_support(const hx_convex *convex, hexa_vec3 direction);

// How far the whole of it reaches along a unit direction.
static inline double hx_convex_extent(const hx_convex *convex, hexa_vec3 direction) {
    return vec_dot(hx_core_support(convex, direction), direction) + convex->radius;
}

// `direction` is of unit length.
void hx_convex_feature(const hx_convex *convex, hexa_vec3 direction, hx_feature *feature);

#endif
