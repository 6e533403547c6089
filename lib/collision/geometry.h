// Checking, owning and measuring geometries.
#ifndef HEXA_COLLISION_GEOMETRY_H
#define HEXA_COLLISION_GEOMETRY_H

#include <hexa/geometry.h>

#include "collision/bounds.h"

// How far under its lowest sample a heightfield still pushes things up, m.
#define HX_HEIGHTFIELD_DEPTH 1.0

// A geometry that owns its arrays. A hull has only its corners, and the triangles between them.
typedef struct hx_geometry {
    hexa_geometry form;
    hx_bounds bounds; // in its own frame; a plane has none
    double *heights;
    hexa_vec3 *vertices;
    int *triangles;
} hx_geometry;

typedef struct hx_triangle {
    hexa_vec3 a, b, c;
} hx_triangle;

hexa_status hx_check_geometry(const hexa_geometry *geometry);

// `geometry` must have passed its check. A flat hull is refused here.
hexa_status hx_geometry_copy(const hexa_geometry *geometry, hx_geometry *copy);
void hx_geometry_free(hx_geometry *geometry);

// A box about a geometry whose frame is `frame`: the tightest, for a convex solid.
hx_bounds hx_geometry_bounds(const hx_geometry *geometry, const hx_frame *frame);

// Fills the vertices and triangles of `hull`, and their counts.
hexa_status hx_hull_build(const hexa_vec3 *points, int count, hx_geometry *hull);

static inline hx_triangle hx_mesh_triangle(const hexa_geometry *mesh, int index) {
    const int *corner = mesh->triangles + 3 * (ptrdiff_t)index;
    return (hx_triangle){mesh->vertices[corner[0]], mesh->vertices[corner[1]],
                         mesh->vertices[corner[2]]};
}

// Outward, and twice the area long.
static inline hexa_vec3 hx_triangle_area_vector(hx_triangle t) {
    return hexa_vec3_cross(hexa_vec3_sub(t.b, t.a), hexa_vec3_sub(t.c, t.a));
}

static inline hexa_vec3 hx_heightfield_vertex(const hexa_geometry *field, int column, int row) {
    return (hexa_vec3){field->size.x * ((double)column / (field->columns - 1) - 0.5),
                       field->size.y * ((double)row / (field->rows - 1) - 0.5),
                       field->heights[row * field->columns + column]};
}

// One of a cell's two triangles, which meet on the diagonal from its own vertex, as ODE's do.
static inline hx_triangle hx_heightfield_triangle(const hexa_geometry *field, int column, int row,
                                                  int half) {
    hexa_vec3 near = hx_heightfield_vertex(field, column, row);
    hexa_vec3 far = hx_heightfield_vertex(field, column + 1, row + 1);
    return half == 0 ? (hx_triangle){near, hx_heightfield_vertex(field, column + 1, row), far}
                     : (hx_triangle){near, far, hx_heightfield_vertex(field, column, row + 1)};
}

// The cell, along an axis of this size and number of samples, that is nearest to a coordinate.
static inline int hx_heightfield_cell(double coordinate, double size, int samples) {
    return (int)hx_clamp((coordinate / size + 0.5) * (samples - 1), 0, samples - 2);
}

#endif
