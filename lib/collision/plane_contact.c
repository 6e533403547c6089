// Anything against a plane.
#include "collision/colliders.h"
#include "collision/surface.h"

static inline void add_if_under(hx_gap gap, hx_manifold *manifold) {
    if (gap.distance <= 0) {
        hx_manifold_add(manifold, hx_touch_of(gap));
    }
}

void hx_collide_round_and_plane(hx_placed_geometry a, hx_placed_geometry b, hx_manifold *manifold) {
    const hexa_geometry *form = &a.geometry->form;
    double half = form->kind == HEXA_GEOMETRY_CAPSULE ? form->length / 2 : 0;
    hexa_vec3 top = vec_add_scaled(a.frame->origin, a.frame->z, half);
    add_if_under(ball_to_plane(top, form->radius, b.frame->origin, b.frame->z), manifold);
    if (half > 0) {
        hexa_vec3 bottom = vec_add_scaled(a.frame->origin, a.frame->z, -half);
        add_if_under(ball_to_plane(bottom, form->radius, b.frame->origin, b.frame->z), manifold);
    }
}

void hx_add_corners_under(const hx_convex *convex, hexa_vec3 origin, hexa_vec3 normal,
                          hx_manifold *manifold) {
    hx_feature lowest;
    hx_convex_feature(convex, vec_scale(normal, -1), &lowest);
    for (int i = 0; i < lowest.count; i++) {
        add_if_under(ball_to_plane(lowest.corners[i], 0, origin, normal), manifold);
    }
}

void hx_collide_solid_and_plane(hx_placed_geometry a, hx_placed_geometry b, hx_manifold *manifold) {
    hx_convex solid;
    hx_convex_of_solid(a.geometry, a.frame, &solid);
    hx_add_corners_under(&solid, b.frame->origin, b.frame->z, manifold);
}

typedef struct plane_search {
    hx_surface_search search;
    hx_frame plane; // in the mesh
    hx_manifold *manifold;
} plane_search;

static double rank_by_height(const hx_surface_search *search, const hx_bounds *bounds) {
    return hx_bounds_height(bounds, hx_level_of(&((const plane_search *)search)->plane));
}

static void add_sunk_corners(hx_surface_search *search, int index, const hx_triangle *triangle) {
    (void)index;
    plane_search *own = (plane_search *)search;
    for (int i = 0; i < 3; i++) {
        add_if_under(ball_to_plane(triangle->corners[i], 0, own->plane.origin, own->plane.z),
                     own->manifold);
    }
}

void hx_collide_mesh_and_plane(hx_placed_geometry a, hx_placed_geometry b, hx_manifold *manifold) {
    plane_search under = {{HX_EVERYWHERE, 0, rank_by_height, add_sunk_corners},
                          hx_frame_seen_from(a.frame, b.frame),
                          manifold};
    hx_search_surface(a.geometry, &under.search);
    hx_manifold_apply(manifold, a.frame);
}
