// Checking, owning, sharing and measuring geometries.
#ifndef HEXA_COLLISION_GEOMETRY_H
#define HEXA_COLLISION_GEOMETRY_H

#include <hexa/geometry.h>

#include "collision/bounds.h"

// How far under its lowest sample a heightfield still pushes things up, m.
#define HX_HEIGHTFIELD_DEPTH 1.0

// The arrays of a hull, a mesh or a heightfield: see store.h. They never change once they are made.
typedef struct hx_store hx_store;

// A geometry that is ready to collide. A hull has only its corners, and the triangles between them.
typedef struct hexa_shared_geometry {
    hexa_geometry form;
    hx_bounds bounds; // in its own frame; a plane has none
    hexa_vec3 center; // well inside a convex solid
    double size;      // half of its diagonal; HUGE_VAL for a plane
    double thickness; // about its least width; HUGE_VAL for a plane or a heightfield
    hx_store *store;  // or null
} hx_geometry;

typedef struct hx_placed_geometry {
    const hx_geometry *geometry;
    const hx_frame *frame; // in the world
} hx_placed_geometry;

typedef struct hx_triangle {
    hexa_vec3 corners[3];
} hx_triangle;

// ---- geometry_check.c

hexa_status hx_check_geometry(const hexa_geometry *geometry);

// ---- geometry.c

// `geometry` must have passed its check. A flat hull is refused here.
hexa_status hx_geometry_copy(const hexa_geometry *geometry, hx_geometry *copy);

// Another user of the same arrays, on any thread. Each is freed like a copy.
hx_geometry hx_geometry_share(const hx_geometry *geometry);
void hx_geometry_free(hx_geometry *geometry);

// A box about a geometry whose frame is `frame`: the tightest, for a convex solid.
hx_bounds hx_geometry_bounds(const hx_geometry *geometry, const hx_frame *frame);

static inline hexa_geometry_kind hx_kind_of(hx_placed_geometry placed) {
    return placed.geometry->form.kind;
}

// A plane or a heightfield, which nothing dynamic may carry.
static inline bool hx_is_ground(hexa_geometry_kind kind) {
    return kind == HEXA_GEOMETRY_PLANE || kind == HEXA_GEOMETRY_HEIGHTFIELD;
}

// A mesh or a heightfield, which collide triangle by triangle.
static inline bool hx_is_surface(hexa_geometry_kind kind) {
    return kind == HEXA_GEOMETRY_MESH || kind == HEXA_GEOMETRY_HEIGHTFIELD;
}

static inline bool hx_is_convex_solid(hexa_geometry_kind kind) {
    return kind != HEXA_GEOMETRY_PLANE && !hx_is_surface(kind);
}

static inline int hx_next_corner(int corner) {
    return corner == 2 ? 0 : corner + 1;
}

static inline hx_triangle hx_mesh_triangle(const hexa_geometry *mesh, int index) {
    const int *corner = mesh->triangles + 3 * (ptrdiff_t)index;
    return (hx_triangle){
        {mesh->vertices[corner[0]], mesh->vertices[corner[1]], mesh->vertices[corner[2]]}};
}

// Outward, and twice the area long.
static inline hexa_vec3 hx_triangle_area_vector(hx_triangle t) {
    return hexa_vec3_cross(hexa_vec3_sub(t.corners[1], t.corners[0]),
                           hexa_vec3_sub(t.corners[2], t.corners[0]));
}

static inline hx_triangle hx_triangle_apply(const hx_frame *frame, const hx_triangle *t) {
    return (hx_triangle){{hx_frame_apply(frame, t->corners[0]),
                          hx_frame_apply(frame, t->corners[1]),
                          hx_frame_apply(frame, t->corners[2])}};
}

#endif
