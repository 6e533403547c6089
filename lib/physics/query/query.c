// Ray casts and overlap queries. Neither result depends on the layout of the broad phase.
#include <hexa/query.h>

#include "base/check.h"
#include "physics/collider.h"
#include "physics/multibody/multibody.h"
#include "physics/ode/guard.h"
#include "physics/world.h"

typedef struct shape_filter {
    uint32_t mask;
    bool sensors;
    const hx_body *ignored_root;
} shape_filter;

hexa_query_def hexa_query_def_default(void) {
    return (hexa_query_def){.cookie = HX_COOKIE(hexa_query_def), .mask = UINT32_MAX};
}

static hexa_status make_filter(const hexa_world *world, const hexa_query_def *query,
                               shape_filter *filter) {
    hexa_query_def every = hexa_query_def_default();
    query = query ? query : &every;
    HX_REQUIRE_DEF(query);
    hx_body *ignored = NULL;
    if (!hexa_id_is_null(query->ignore.id)) {
        HX_TRY(hx_body_find(world, query->ignore, "ignore", &ignored));
    }
    *filter = (shape_filter){query->mask, query->sensors, ignored ? ignored->root : NULL};
    return HEXA_OK;
}

static bool sees(const shape_filter *filter, const hx_shape *shape) {
    return (filter->mask & shape->state.filter.category) && (filter->sensors || !shape->sensor) &&
           shape->body->root != filter->ignored_root;
}

typedef struct ray_cast {
    shape_filter filter;
    hx_ray ray; // as long as the nearest hit so far
    const hx_shape *shape;
    hexa_vec3 normal;
} ray_cast;

static void cast_at_shape(void *context, hx_shape *shape) {
    ray_cast *cast = context;
    if (!sees(&cast->filter, shape)) {
        return;
    }
    hx_collider *collider = hx_shape_collider(shape);
    hx_ray local = {hx_frame_unapply(&collider->frame, cast->ray.origin),
                    hx_frame_unrotate(&collider->frame, cast->ray.direction), cast->ray.length};
    hx_ray_hit hit = hx_ray_meet_collider(&local, collider);
    bool wins_tie = !cast->shape || shape->object.id.slot < cast->shape->object.id.slot;
    if (hit.distance < cast->ray.length ||
        (hit.distance == cast->ray.length && hit.distance < HUGE_VAL && wins_tie)) {
        cast->ray.length = hit.distance;
        cast->shape = shape;
        cast->normal = hx_frame_rotate(&collider->frame, hit.normal);
    }
}

static void cast_at_proxy(void *context, hx_proxy proxy) {
    if (proxy.compound) {
        const hx_multibody *multibody = proxy.owner;
        hx_shapes_of(multibody->links[0], cast_at_shape, context);
    } else {
        cast_at_shape(context, proxy.owner);
    }
}

hexa_status hexa_world_cast_ray(const hexa_world *world, hexa_vec3 origin, hexa_vec3 direction,
                                double max_distance, const hexa_query_def *query,
                                hexa_ray_hit *hit) {
    HX_REQUIRE(world);
    HX_TRY(hx_check_bounded("origin", origin, HEXA_MAX_POSITION));
    HX_TRY(hx_check_direction("direction", direction));
    HX_TRY(hx_check_cap("max_distance", max_distance));
    HX_REQUIRE(hit);
    ray_cast cast = {.ray = {origin, hexa_vec3_normalize(direction), max_distance}};
    HX_TRY(make_filter(world, query, &cast.filter));
    for (int i = 0; i < world->planes.count; i++) {
        cast_at_shape(&cast, world->planes.items[i]);
    }
    hx_broad_phase_cast(&world->broad_phase, origin, cast.ray.direction, &cast.ray.length,
                        cast_at_proxy, &cast);
    *hit = (hexa_ray_hit){0};
    if (cast.shape) {
        *hit = (hexa_ray_hit){true,
                              hx_shape_id(cast.shape),
                              hx_body_id(cast.shape->body),
                              hexa_vec3_add_scaled(origin, cast.ray.direction, cast.ray.length),
                              hexa_vec3_normalize(cast.normal),
                              cast.ray.length};
    }
    return HEXA_OK;
}

typedef struct overlap_search {
    const hexa_world *world;
    shape_filter filter;
    hx_collider collider;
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
    if (sees(&search->filter, shape)) {
        hx_manifold manifold;
        hx_collide(&search->collider, hx_shape_collider(shape), 1, &manifold);
        if (manifold.count > 0) {
            keep(search, hx_shape_id(shape));
        }
    }
}

static void search_overlaps(void *context) {
    overlap_search *search = context;
    hx_bounds bounds = hx_geometry_bounds(&search->collider.geometry, &search->collider.frame);
    hx_shapes_in_bounds(search->world, &bounds, test_overlap, search);
}

hexa_status hexa_world_find_overlaps(hexa_world *world, const hexa_geometry *geometry,
                                     hexa_pose pose, const hexa_query_def *query,
                                     hexa_shape_id *shapes, int capacity, int *count) {
    HX_REQUIRE(world);
    HX_REQUIRE(geometry);
    HX_TRY(hx_check_geometry(geometry));
    HX_TRY(hx_check(!hx_is_ground(geometry->kind) && geometry->kind != HEXA_GEOMETRY_MESH,
                    "geometry.kind", "must be a convex solid", geometry->kind));
    HX_TRY(hx_check_placement("pose", pose));
    HX_TRY(hx_check_output("shapes", shapes, capacity, count));
    overlap_search search = {.world = world, .shapes = shapes, .capacity = capacity};
    HX_TRY(make_filter(world, query, &search.filter));
    HX_TRY(hx_collider_create(geometry, &search.collider));
    hx_frame frame = hx_frame_from_pose(hx_pose_normalize(pose));
    hx_collider_place(&search.collider, &frame);
    int64_t warnings = 0;
    bool finished = hx_ode_guard(search_overlaps, &search, &warnings);
    hx_collider_destroy(&search.collider);
    *count = search.count;
    return finished ? HEXA_OK
                    : hx_fail(HEXA_ERROR_ARGUMENT, "geometry", "is too degenerate for ODE");
}
