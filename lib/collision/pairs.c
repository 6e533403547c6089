// The table of pairs.
#include "collision/pairs.h"

#include "collision/colliders.h"
#include "collision/surface.h"

#define KINDS (HEXA_GEOMETRY_MESH + 1)

#define BOXES hx_collide_boxes
#define ROUNDS hx_collide_rounds
#define BALL_BOX hx_collide_sphere_and_box
#define SOLIDS hx_collide_solids
#define ROUND_PLANE hx_collide_round_and_plane
#define SOLID_PLANE hx_collide_solid_and_plane
#define MESH_PLANE hx_collide_mesh_and_plane
#define SURFACE hx_collide_solid_and_surface
#define MESHES hx_collide_mesh_and_surface

// Null where the pair stands the other way round, or never touches.
// clang-format off
static hx_collider *const COLLIDERS[KINDS][KINDS] = {
    //                          sphere  box       capsule cylinder plane        heightfield hull    mesh
    [HEXA_GEOMETRY_SPHERE]   = {ROUNDS, BALL_BOX, ROUNDS, SOLIDS,  ROUND_PLANE, SURFACE,    SOLIDS, SURFACE},
    [HEXA_GEOMETRY_BOX]      = {NULL,   BOXES,    SOLIDS, SOLIDS,  SOLID_PLANE, SURFACE,    SOLIDS, SURFACE},
    [HEXA_GEOMETRY_CAPSULE]  = {ROUNDS, SOLIDS,   ROUNDS, SOLIDS,  ROUND_PLANE, SURFACE,    SOLIDS, SURFACE},
    [HEXA_GEOMETRY_CYLINDER] = {SOLIDS, SOLIDS,   SOLIDS, SOLIDS,  SOLID_PLANE, SURFACE,    SOLIDS, SURFACE},
    [HEXA_GEOMETRY_HULL]     = {SOLIDS, SOLIDS,   SOLIDS, SOLIDS,  SOLID_PLANE, SURFACE,    SOLIDS, SURFACE},
    [HEXA_GEOMETRY_MESH]     = {NULL,   NULL,     NULL,   NULL,    MESH_PLANE,  MESHES,     NULL,   MESHES},
};
// clang-format on

static void reverse_normals(hx_manifold *manifold) {
    for (int i = 0; i < manifold->count; i++) {
        manifold->points[i].normal = vec_scale(manifold->points[i].normal, -1);
    }
}

void hx_collide(hx_placed_geometry a, hx_placed_geometry b, int limit, hx_manifold *manifold) {
    hx_collider *in_order = COLLIDERS[hx_kind_of(a)][hx_kind_of(b)];
    manifold->count = 0;
    manifold->clearance = 0;
    manifold->size = hx_min(a.geometry->size, b.geometry->size);
    if (in_order) {
        in_order(a, b, manifold);
    } else if (COLLIDERS[hx_kind_of(b)][hx_kind_of(a)]) {
        COLLIDERS[hx_kind_of(b)][hx_kind_of(a)](b, a, manifold);
        reverse_normals(manifold);
    }
    if (manifold->count > 1) {
        hx_manifold_reduce(manifold, limit);
    }
}

bool hx_overlaps(hx_placed_geometry a, hx_placed_geometry b) {
    hx_manifold manifold;
    hx_collide(a, b, 1, &manifold);
    return manifold.count > 0;
}

bool hx_bounds_reach(const hx_bounds *bounds, hx_placed_geometry ground) {
    if (hx_kind_of(ground) == HEXA_GEOMETRY_PLANE) {
        return hx_bounds_height(bounds, hx_level_of(ground.frame)) <= 0;
    }
    if (hx_kind_of(ground) != HEXA_GEOMETRY_HEIGHTFIELD) {
        return true;
    }
    hx_bounds local = hx_bounds_unapply(ground.frame, bounds);
    return hx_bounds_reach_heightfield(ground.geometry, &local);
}
