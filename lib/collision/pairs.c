// The table of pairs.
#include "collision/pairs.h"

#include "collision/colliders.h"
#include "collision/surface.h"

#define KINDS (HEXA_GEOMETRY_MESH + 1)

typedef struct pair_rule {
    hx_collider *own; // or null, if the pair stands the other way round or never touches
    bool by_ode;      // ODE's collider is right, and every build of ODE has it
} pair_rule;

#define ODE                                                                                        \
    { hx_collide_solids, true }
#define SOLIDS                                                                                     \
    { hx_collide_solids, false }
#define ROUND_PLANE                                                                                \
    { hx_collide_round_and_plane, false }
#define SOLID_PLANE                                                                                \
    { hx_collide_solid_and_plane, false }
#define MESH_PLANE                                                                                 \
    { hx_collide_mesh_and_plane, false }
#define SURFACE                                                                                    \
    { hx_collide_solid_and_surface, false }
#define MESHES                                                                                     \
    { hx_collide_mesh_and_surface, false }
#define NONE                                                                                       \
    { NULL, false }

// clang-format off
static const pair_rule RULES[KINDS][KINDS] = {
    //                            sphere  box     capsule cylinder plane        heightfield hull  mesh
    [HEXA_GEOMETRY_SPHERE]   = {ODE,    ODE,    ODE,    SOLIDS,  ROUND_PLANE, SURFACE,  SOLIDS, SURFACE},
    [HEXA_GEOMETRY_BOX]      = {ODE,    ODE,    SOLIDS, SOLIDS,  SOLID_PLANE, SURFACE,  SOLIDS, SURFACE},
    [HEXA_GEOMETRY_CAPSULE]  = {ODE,    SOLIDS, ODE,    SOLIDS,  ROUND_PLANE, SURFACE,  SOLIDS, SURFACE},
    [HEXA_GEOMETRY_CYLINDER] = {SOLIDS, SOLIDS, SOLIDS, SOLIDS,  SOLID_PLANE, SURFACE,  SOLIDS, SURFACE},
    [HEXA_GEOMETRY_HULL]     = {SOLIDS, SOLIDS, SOLIDS, SOLIDS,  SOLID_PLANE, SURFACE,  SOLIDS, SURFACE},
    [HEXA_GEOMETRY_MESH]     = {NONE,   NONE,   NONE,   NONE,    MESH_PLANE,  MESHES,   NONE,   MESHES},
};
// clang-format on

static void reverse_normals(hx_manifold *manifold) {
    for (int i = 0; i < manifold->count; i++) {
        manifold->points[i].normal = vec_scale(manifold->points[i].normal, -1);
    }
}

void hx_collide(hx_placed_geometry a, hx_placed_geometry b, hx_ode_colliders *ode, int limit,
                hx_manifold *manifold) {
    pair_rule rule = RULES[hx_kind_of(a)][hx_kind_of(b)];
    manifold->count = 0;
    manifold->size = hx_min(a.geometry->size, b.geometry->size);
    if (rule.by_ode && ode) {
        ode->collide(ode, a, b, manifold);
    } else if (rule.own) {
        rule.own(a, b, manifold);
    } else if (RULES[hx_kind_of(b)][hx_kind_of(a)].own) {
        RULES[hx_kind_of(b)][hx_kind_of(a)].own(b, a, manifold);
        reverse_normals(manifold);
    }
    hx_manifold_reduce(manifold, limit);
}

bool hx_overlaps(hx_placed_geometry a, hx_placed_geometry b) {
    hx_manifold manifold;
    hx_collide(a, b, NULL, 1, &manifold);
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
