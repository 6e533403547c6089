// The signed distance between any two geometries.
#include "collision/distance.h"
#include "collision/pairs.h"
#include "collision/surface.h"

#define FAR_APART ((hx_gap){HUGE_VAL, {0, 0, 1}, {0, 0, 0}})

// A search for the nearest triangle of a surface, whose cutoff is the least distance so far.
typedef struct nearest_search {
    hx_surface_search search;
    hx_gap gap;
    const hx_convex *convex; // what it is near to, and a box about that one's core
    hx_bounds core;
    const hx_geometry *other; // or else this, in a frame of the surface's
    hx_frame frame;
} nearest_search;

static void keep_nearer(nearest_search *nearest, hx_gap gap) {
    if (gap.distance < nearest->gap.distance) {
        nearest->gap = gap;
        nearest->search.cutoff = hx_min(nearest->search.cutoff, gap.distance);
    }
}

static double rank_from_convex(const hx_surface_search *search, const hx_bounds *bounds) {
    const nearest_search *nearest = (const nearest_search *)search;
    const hx_convex *convex = nearest->convex;
    double distance = hx_bounds_distance(bounds, &nearest->core) - convex->radius;
    if (convex->geometry) {
        hx_bounds in_solid = hx_bounds_unapply(&convex->frame, bounds);
        distance = hx_max(distance, hx_bounds_distance(&in_solid, &convex->geometry->bounds));
    }
    return distance;
}

static void measure_from_convex(hx_surface_search *search, int index, const hx_triangle *triangle) {
    (void)index;
    nearest_search *nearest = (nearest_search *)search;
    hx_convex piece;
    hx_convex_of_points(triangle->corners, 3, &piece);
    keep_nearer(nearest, hx_convex_gap(nearest->convex, &piece, search->cutoff));
}

// In the frame of `other`, which is anything.
static hx_gap gap_from_convex(const hx_convex *convex, const hx_geometry *other, double reach) {
    if (other->form.kind == HEXA_GEOMETRY_PLANE) {
        return hx_gap_to_ground_plane(convex);
    }
    if (!hx_is_surface(other->form.kind)) {
        hx_convex solid;
        hx_convex_of_solid(other, &HX_SAME_FRAME, &solid);
        return hx_convex_gap(convex, &solid, reach);
    }
    nearest_search nearest = {{HX_EVERYWHERE, reach, rank_from_convex, measure_from_convex},
                              FAR_APART,
                              convex,
                              convex->geometry
                                  ? hx_geometry_bounds(convex->geometry, &convex->frame)
                                  : hx_bounds_of_points(convex->points, convex->point_count),
                              NULL,
                              HX_SAME_FRAME};
    hx_search_surface(other, &nearest.search);
    return nearest.gap;
}

static double rank_from_other(const hx_surface_search *search, const hx_bounds *bounds) {
    const nearest_search *nearest = (const nearest_search *)search;
    if (nearest->other->form.kind == HEXA_GEOMETRY_PLANE) {
        return hx_bounds_height(bounds, hx_level_of(&nearest->frame));
    }
    hx_bounds there = hx_bounds_unapply(&nearest->frame, bounds);
    return hx_bounds_distance(&there, &nearest->other->bounds);
}

static void measure_from_other(hx_surface_search *search, int index, const hx_triangle *triangle) {
    (void)index;
    nearest_search *nearest = (nearest_search *)search;
    hx_frame own = hx_frame_seen_from(&nearest->frame, &HX_SAME_FRAME);
    hx_convex piece;
    hx_convex_of_points(hx_triangle_apply(&own, triangle).corners, 3, &piece);
    keep_nearer(nearest, gap_from_convex(&piece, nearest->other, search->cutoff));
}

// `a` is a convex solid, or a mesh if `b` is none.
static hx_gap gap_in_order(hx_placed_geometry a, hx_placed_geometry b, double reach) {
    if (hx_is_convex_solid(hx_kind_of(a))) {
        hx_frame relative = hx_frame_seen_from(b.frame, a.frame);
        hx_convex solid;
        hx_convex_of_solid(a.geometry, &relative, &solid);
        return hx_gap_applied(b.frame, gap_from_convex(&solid, b.geometry, reach));
    }
    nearest_search nearest = {.search = {HX_EVERYWHERE, reach, rank_from_other, measure_from_other},
                              .gap = FAR_APART,
                              .other = b.geometry,
                              .frame = hx_frame_seen_from(a.frame, b.frame)};
    hx_search_surface(a.geometry, &nearest.search);
    return hx_gap_applied(b.frame, nearest.gap);
}

// No one triangle tells how deep something lies in a surface, but their contacts do.
static bool find_overlap(hx_placed_geometry a, hx_placed_geometry b, hx_gap *gap) {
    hx_manifold manifold;
    hx_collide(a, b, 1, &manifold);
    if (manifold.count > 0) {
        *gap = (hx_gap){-manifold.points[0].depth, manifold.points[0].normal,
                        manifold.points[0].point};
    }
    return manifold.count > 0;
}

static int order_of(hx_placed_geometry placed) {
    return hx_is_convex_solid(hx_kind_of(placed)) ? 0 : hx_is_ground(hx_kind_of(placed)) ? 2 : 1;
}

hx_gap hx_separation(hx_placed_geometry a, hx_placed_geometry b, double reach) {
    if (order_of(a) > order_of(b)) {
        return hx_gap_reversed(hx_separation(b, a, reach));
    }
    hx_gap gap;
    return hx_is_surface(hx_kind_of(b)) && find_overlap(a, b, &gap) ? gap
                                                                    : gap_in_order(a, b, reach);
}
