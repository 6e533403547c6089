// A slow reference for collision, which shares no code and no method with the library. Two convex
// pieces are apart by the most that any direction separates them. That is a concave function of the
// direction, so the ellipsoid method finds its top. A surface is all of its triangles, tried in
// turn.
#ifndef HEXA_TESTS_COLLISION_REFERENCE_H
#define HEXA_TESTS_COLLISION_REFERENCE_H

#include "support/scene.h"

#define SAMPLE_POINTS 40
#define SAMPLE_KINDS (HEXA_GEOMETRY_MESH + 1)

// A geometry at a pose, with room for its arrays.
typedef struct sample {
    hexa_geometry geometry;
    hexa_pose pose;
    hexa_vec3 points[SAMPLE_POINTS];
    double heights[SAMPLE_POINTS];
    int triangles[6 * SAMPLE_POINTS];
    int triangle_count; // of a mesh or a heightfield
} sample;

// About a metre across, of random proportions and at a random turn. A mesh is closed and lumpy.
void sample_draw(hexa_geometry_kind kind, uint64_t *seed, sample *drawn);

typedef struct reference_gap {
    double distance;  // HUGE_VAL for a cast that misses
    hexa_vec3 normal; // from b into a
} reference_gap;

// The distance, or zero if they touch. Only `b` may be a plane.
reference_gap reference_distance(const sample *a, const sample *b);

// How far `a` goes along a unit direction before it meets `b`.
reference_gap reference_cast(const sample *a, const sample *b, hexa_vec3 direction);

// Minus the depth of a shallow overlap, whose normal is near to `guess`.
reference_gap reference_depth(const sample *a, const sample *b, hexa_vec3 guess);

// How far a unit direction separates two convex solids.
double reference_along(const sample *a, const sample *b, hexa_vec3 normal);

#endif
