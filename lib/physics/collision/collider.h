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

    // What the geom borrows.
    dHeightfieldDataID heightfield;
    dTriMeshDataID mesh;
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

// Its geom, where its frame is.
dGeomID hx_collider_geom(hx_collider *collider);

#endif
