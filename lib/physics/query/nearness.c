// Overlaps, distances and depths.
#include "base/check.h"
#include "collision/pairs.h"
#include "physics/query/search.h"
#include "physics/world.h"

typedef struct overlap_search {
    hx_shape_filter filter;
    hx_query_solid solid;
    hexa_shape_id *shapes;
    int capacity;
    int count;
} overlap_search;

// Keeps those in the lowest slots, in order.
static void keep(overlap_search *search, hexa_shape_id shape) {
    int at = search->count < search->capacity ? search->count : search->capacity;
    for (; at > 0 && search->shapes[at - 1].id.slot > shape.id.slot; at--) {
        if (at < search->capacity) {
            search->shapes[at] = search->shapes[at - 1];
        }
    }
    if (at < search->capacity) {
        search->shapes[at] = shape;
    }
    search->count++;
}

static void test_overlap(void *context, hx_shape *shape) {
    overlap_search *search = context;
    if (hx_filter_sees(&search->filter, shape) &&
        hx_overlaps(hx_query_placed(&search->solid), hx_shape_placed(shape))) {
        keep(search, hx_shape_id(shape));
    }
}

hexa_status hexa_world_find_overlaps(hexa_world *world, const hexa_geometry *geometry,
                                     hexa_pose pose, const hexa_query_def *query,
                                     hexa_shape_id *shapes, int capacity, int *count) {
    overlap_search search = {.shapes = shapes, .capacity = capacity};
    HX_TRY(hx_make_filter(world, query, &search.filter));
    HX_TRY(hx_check_output("shapes", shapes, capacity, count));
    HX_TRY(hx_make_query_solid(geometry, pose, &search.solid));
    hx_bounds bounds = hx_geometry_bounds(&search.solid.geometry, &search.solid.frame);
    hx_shapes_in_bounds(world, &bounds, test_overlap, &search);
    hx_geometry_free(&search.solid.geometry);
    *count = search.count;
    return HEXA_OK;
}

static hexa_separation report(hx_gap gap) {
    return (hexa_separation){gap.distance, gap.normal, gap.point,
                             vec_add_scaled(gap.point, gap.normal, -gap.distance)};
}

typedef struct shape_search {
    hx_shape_filter filter;
    hx_query_solid solid;
    hx_bounds bounds;
    hx_shape *shape;
    hx_gap gap; // its distance starts as the greatest of interest
} shape_search;

static void keep_nearer(void *context, hx_shape *shape) {
    shape_search *search = context;
    double reach = hx_max(search->gap.distance, 0);
    if (!hx_filter_sees(&search->filter, shape) ||
        hx_bounds_distance(&shape->bounds, &search->bounds) > reach) {
        return;
    }
    hx_gap gap = hx_separation(hx_query_placed(&search->solid), hx_shape_placed(shape), reach);
    if (hx_is_better_hit(shape, gap.distance, search->shape, search->gap.distance)) {
        search->shape = shape;
        search->gap = gap;
    }
}

// It looks ever farther, so that a long reach costs nothing when something is near.
static void find_nearest(const hexa_world *world, shape_search *search) {
    for (double reach = search->solid.geometry.size;; reach *= 8) {
        hx_bounds near =
            hx_bounds_grow(&search->bounds, hx_min(reach, hx_max(search->gap.distance, 0)));
        hx_shapes_in_bounds(world, &near, keep_nearer, search);
        if (search->gap.distance <= reach || reach > 4 * HEXA_MAX_POSITION) {
            return;
        }
    }
}

hexa_status hexa_world_find_nearest(const hexa_world *world, const hexa_geometry *geometry,
                                    hexa_pose pose, double max_distance,
                                    const hexa_query_def *query, hexa_nearest *nearest) {
    shape_search search = {.gap.distance = max_distance};
    HX_TRY(hx_make_filter(world, query, &search.filter));
    HX_TRY(hx_check_cap("max_distance", max_distance));
    HX_REQUIRE(nearest);
    HX_TRY(hx_make_query_solid(geometry, pose, &search.solid));
    search.bounds = hx_geometry_bounds(&search.solid.geometry, &search.solid.frame);
    find_nearest(world, &search);
    hx_geometry_free(&search.solid.geometry);
    *nearest = search.shape ? (hexa_nearest){true, hx_shape_id(search.shape),
                                             hx_body_id(search.shape->body), report(search.gap)}
                            : (hexa_nearest){0};
    return HEXA_OK;
}

hexa_status hexa_shape_get_separation(const hexa_world *world, hexa_shape_id shape_a,
                                      hexa_shape_id shape_b, hexa_separation *separation) {
    hx_shape *a;
    hx_shape *b;
    HX_TRY(hx_shape_find(world, shape_a, "shape_a", &a));
    HX_TRY(hx_shape_find(world, shape_b, "shape_b", &b));
    HX_REQUIRE(separation);
    if (hx_is_ground(hx_shape_kind(a)) && hx_is_ground(hx_shape_kind(b))) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "shape_b",
                       "and shape_a cannot both be planes or heightfields");
    }
    *separation = report(hx_separation(hx_shape_placed(a), hx_shape_placed(b), HUGE_VAL));
    return HEXA_OK;
}
