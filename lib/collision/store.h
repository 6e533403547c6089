// The arrays behind a hull, a mesh or a heightfield, and the indices that are built over them.
//
// Corner c of triangle t has the number 3 t + c, and so has the edge from it to the next corner.
#ifndef HEXA_COLLISION_STORE_H
#define HEXA_COLLISION_STORE_H

#include <stdatomic.h>

#include "base/arena.h"
#include "collision/geometry.h"

#define HX_NO_TWIN (-1)
#define HX_LEAF_TRIANGLES 4
#define HX_MOST_LEVELS 23 // of a heightfield, which has under 2^22 cells along a side

// How triangles join. Vertices at the same place count as one.
typedef struct hx_topology {
    int *welded;     // for each vertex, the first one at its place
    int *fan_starts; // for each welded vertex, where its corners start in `fans`; and their end
    int *fans;
    int *twins; // for each edge, the same edge in the next triangle, or HX_NO_TWIN
    double
        outward; // 1 if it is closed and wound anticlockwise from outside, -1 if clockwise, else 0
} hx_topology;

// A flat face of a hull, whose corners run anticlockwise about its normal.
typedef struct hx_hull_face {
    hexa_vec3 normal;
    int first, count; // among hx_hull_faces::vertices
} hx_hull_face;

typedef struct hx_hull_faces {
    hx_hull_face *items;
    int *vertices;
    int *of_triangle;
} hx_hull_faces;

// Node 1 holds all of `order`, and node i gives the two halves of its range to 2 i and 2 i + 1.
typedef struct hx_triangle_tree {
    hx_bounds *nodes;
    int *order;
} hx_triangle_tree;

typedef struct hx_height_range {
    double lowest, highest;
} hx_height_range;

// Level k holds the range of each block of 2^k by 2^k cells, row by row. Level 0 is not kept.
typedef struct hx_height_levels {
    hx_height_range *ranges[HX_MOST_LEVELS];
    double pitch_x, pitch_y;         // the sides of a cell
    double per_pitch_x, per_pitch_y; // their reciprocals
} hx_height_levels;

struct hx_store {
    atomic_int users;
    hx_arena arena;               // which owns every array
    const hexa_vec3 *hull_points; // that a hull was made from, to save it by
    int hull_point_count;
    hx_topology topology;
    hx_hull_faces faces;
    hx_triangle_tree tree;
    hx_height_levels levels;
};

// Each of these fills in its part of a geometry, from the arrays that its form has by then.

// hull.c: the form's vertices and triangles.
hexa_status hx_hull_build(const hexa_vec3 *points, int count, hx_geometry *hull);

// topology.c
hexa_status hx_topology_build(hx_geometry *mesh);

// hull_faces.c: also its centre and its thickness. It needs the topology.
hexa_status hx_hull_faces_build(hx_geometry *hull);

// triangle_tree.c
hexa_status hx_triangle_tree_build(hx_geometry *mesh);

// heightfield.c
hexa_status hx_height_levels_build(hx_geometry *field);

static inline int hx_next_in_triangle(int corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline int hx_previous_in_triangle(int corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

static inline hexa_vec3 hx_corner_point(const hx_geometry *mesh, int corner) {
    return mesh->form.vertices[mesh->form.triangles[corner]];
}

static inline int hx_corner_vertex(const hx_geometry *mesh, int corner) {
    return mesh->store->topology.welded[mesh->form.triangles[corner]];
}

// The corners that meet at a welded vertex.
typedef struct hx_fan {
    const int *corners;
    int count;
} hx_fan;

static inline hx_fan hx_fan_of(const hx_geometry *mesh, int vertex) {
    const hx_topology *topology = &mesh->store->topology;
    int start = topology->fan_starts[vertex];
    return (hx_fan){topology->fans + start, topology->fan_starts[vertex + 1] - start};
}

#endif
