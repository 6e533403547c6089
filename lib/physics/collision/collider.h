// A geometry with the ODE geom that collides it. The geom is in no space and on no body: it is
// placed only when a pair needs it.
#ifndef HEXA_PHYSICS_COLLISION_COLLIDER_H
#define HEXA_PHYSICS_COLLISION_COLLIDER_H

#include <ode/ode.h>

#include "physics/geometry.h"

typedef struct hx_collider {
    hx_geometry geometry;
    hx_frame frame; // in the world, as last placed
    bool geom_placed;
    dGeomID geom;
    dGeomID skin; // a hull's triangles, for meeting a mesh: ODE's hull lets one through

    // What the geoms borrow.
    dHeightfieldDataID heightfield;
    dTriMeshDataID triangles;
    hexa_vec3 hull_center; // ODE wants a hull about a point inside it
    dReal *hull_numbers;   // its points, then its planes
    unsigned *hull_polygons;
} hx_collider;

// `geometry` must have passed its check.
hexa_status hx_collider_create(const hexa_geometry *geometry, hx_collider *collider);
void hx_collider_destroy(hx_collider *collider);

static inline void hx_collider_place(hx_collider *collider, const hx_frame *frame) {
    collider->frame = *frame;
    collider->geom_placed = false;
}

static inline bool hx_is_mesh(const hx_collider *collider) {
    return collider->geometry.form.kind == HEXA_GEOMETRY_MESH;
}

// Its geom, where its frame is.
dGeomID hx_collider_geom(hx_collider *collider);

// The same, or its skin if that suits `other`.
dGeomID hx_collider_geom_against(hx_collider *collider, const hx_collider *other);

#endif
