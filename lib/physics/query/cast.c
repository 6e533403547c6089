// Casts of rays and of convex solids.
#include "base/check.h"
#include "physics/query/search.h"
#include "physics/world.h"

#define CAST_PRECISION 1e-10             // m, and of the solid's size
#define FARTHEST (4 * HEXA_MAX_POSITION) // m: across the whole world

typedef struct cast_search {
    const hx_shape_filter *filter;
    hx_ray ray; // as long as the nearest hit so far; for a solid, from the centre of its box
    const hx_solid_cast *solid;
    hexa_vec3 half; // of that box
    hx_cast_hit hit;
} cast_search;

static void keep_hit(cast_search *search, hx_cast_hit hit) {
    if (hx_is_better_hit(hit.shape, hit.distance, search->hit.shape, search->ray.length)) {
        search->hit = hit;
        search->ray.length = hit.distance;
    }
}

static void meet_ray(void *context, hx_shape *shape) {
    cast_search *search = context;
    if (hx_filter_sees(search->filter, shape)) {
        hx_ray_hit hit = hx_ray_meet(&search->ray, hx_shape_placed(shape));
        keep_hit(search,
                 (hx_cast_hit){.shape = shape, .distance = hit.distance, .normal = hit.normal});
    }
}

hx_cast_hit hx_cast_ray(const hexa_world *world, const hx_shape_filter *filter, hx_ray ray) {
    cast_search search = {.filter = filter, .ray = ray};
    hx_shapes_along(world, &search.ray, vec_zero(), meet_ray, &search);
    if (search.hit.shape) {
        search.hit.point = vec_add_scaled(ray.origin, ray.direction, search.hit.distance);
        search.hit.normal = hexa_vec3_normalize(search.hit.normal);
    }
    return search.hit;
}

// The stretch of the cast in which the solid's box can meet a shape. Sweeping no more than that
// keeps a long cast as exact as a short one.
static hx_ray_interval stretch_near(const cast_search *search, hx_shape *shape) {
    const hx_ray *ray = &search->ray;
    if (hx_shape_kind(shape) != HEXA_GEOMETRY_PLANE) {
        hx_bounds grown = hx_bounds_widen(&shape->bounds, search->half);
        return hx_bounds_clip_ray(&grown, ray->origin, ray->direction, search->solid->length);
    }
    const hx_frame *plane = hx_shape_placed(shape).frame;
    double height = vec_dot(plane->z, vec_sub(ray->origin, plane->origin));
    double rate = vec_dot(plane->z, ray->direction);
    double reach = hexa_vec3_length(search->half);
    hx_ray_interval interval = {0, hx_min(search->solid->length, FARTHEST)};
    hx_ray_interval_clip(&interval, height, rate, hx_min(height, 0) - reach, reach);
    return interval;
}

static void meet_solid(void *context, hx_shape *shape) {
    cast_search *search = context;
    const hx_solid_cast *cast = search->solid;
    hx_ray_interval near = stretch_near(search, shape);
    if (!hx_filter_sees(search->filter, shape) ||
        near.enter > hx_min(near.leave, search->ray.length)) {
        return;
    }
    hx_frame start = *cast->solid.frame;
    start.origin = vec_add_scaled(start.origin, cast->direction, near.enter);
    hx_moving_geometry own = {{cast->solid.geometry, &start},
                              {.shift = vec_scale(cast->direction, near.leave - near.enter)}};
    hx_moving_geometry other = {.start = hx_shape_placed(shape)};
    hx_sweep_goal goal = {cast->skin,
                          cast->creep / 4 + CAST_PRECISION * (1 + cast->solid.geometry->size), 1};
    hx_impact impact = cast->creep > 0 ? hx_sweep_onward(&own, &other, goal, cast->creep)
                                       : hx_sweep_pair(&own, &other, goal);
    if (impact.time < HUGE_VAL) {
        hx_gap gap = impact.gap;
        double distance = near.enter + impact.time * (near.leave - near.enter);
        // Creeping lets it slide past, and must gain it nothing against what stops it.
        double closing = hx_max(-vec_dot(gap.normal, cast->direction), HX_TINY);
        distance -=
            cast->creep > 0 ? hx_clamp((cast->skin - gap.distance) / closing, 0, distance) : 0;
        keep_hit(search,
                 (hx_cast_hit){shape, distance,
                               vec_add_scaled(gap.point, gap.normal, -gap.distance), gap.normal});
    }
}

hx_cast_hit hx_cast_solid(const hexa_world *world, const hx_shape_filter *filter,
                          const hx_solid_cast *cast) {
    hx_bounds bounds = hx_geometry_bounds(cast->solid.geometry, cast->solid.frame);
    bounds = hx_bounds_grow(&bounds, cast->skin + 1e-3 * cast->solid.geometry->size);
    cast_search search = {.filter = filter,
                          .ray = {hx_bounds_center(&bounds), cast->direction, cast->length},
                          .solid = cast,
                          .half = hx_bounds_half(&bounds)};
    hx_shapes_along(world, &search.ray, search.half, meet_solid, &search);
    return search.hit;
}

static hexa_ray_hit report(hx_cast_hit hit) {
    return hit.shape ? (hexa_ray_hit){true,
                                      hx_shape_id(hit.shape),
                                      hx_body_id(hit.shape->body),
                                      hit.point,
                                      hit.normal,
                                      hit.distance}
                     : (hexa_ray_hit){0};
}

static hexa_status check_path(hexa_vec3 direction, double max_distance) {
    HX_TRY(hx_check_direction("direction", direction));
    return hx_check_cap("max_distance", max_distance);
}

static hexa_status check_ray(const hexa_ray *ray) {
    HX_TRY(hx_check_bounded("origin", ray->origin, HEXA_MAX_POSITION));
    return check_path(ray->direction, ray->max_distance);
}

static hexa_ray_hit cast_checked(const hexa_world *world, const hx_shape_filter *filter,
                                 const hexa_ray *ray) {
    return report(
        hx_cast_ray(world, filter,
                    (hx_ray){ray->origin, hexa_vec3_normalize(ray->direction), ray->max_distance}));
}

hexa_status hexa_world_cast_ray(const hexa_world *world, hexa_vec3 origin, hexa_vec3 direction,
                                double max_distance, const hexa_query_def *query,
                                hexa_ray_hit *hit) {
    hexa_ray ray = {origin, direction, max_distance};
    hx_shape_filter filter;
    HX_TRY(hx_make_filter(world, query, &filter));
    HX_TRY(check_ray(&ray));
    HX_REQUIRE(hit);
    *hit = cast_checked(world, &filter, &ray);
    return HEXA_OK;
}

hexa_status hexa_world_cast_rays(const hexa_world *world, const hexa_ray *rays, int count,
                                 const hexa_query_def *query, hexa_ray_hit *hits) {
    hx_shape_filter filter;
    HX_TRY(hx_make_filter(world, query, &filter));
    HX_TRY(hx_check_non_negative("count", count));
    if (count == 0) {
        return HEXA_OK;
    }
    HX_REQUIRE(rays);
    HX_REQUIRE(hits);
    for (int i = 0; i < count; i++) {
        HX_TRY(hx_at_index(check_ray(&rays[i]), i));
    }
    for (int i = 0; i < count; i++) {
        hits[i] = cast_checked(world, &filter, &rays[i]);
    }
    return HEXA_OK;
}

hexa_status hexa_world_cast_shape(const hexa_world *world, const hexa_geometry *geometry,
                                  hexa_pose pose, hexa_vec3 direction, double max_distance,
                                  const hexa_query_def *query, hexa_ray_hit *hit) {
    hx_shape_filter filter;
    hx_query_solid solid;
    HX_TRY(hx_make_filter(world, query, &filter));
    HX_TRY(check_path(direction, max_distance));
    HX_REQUIRE(hit);
    HX_TRY(hx_make_query_solid(geometry, pose, &solid));
    hx_solid_cast cast = {hx_query_placed(&solid), hexa_vec3_normalize(direction), max_distance, 0,
                          0};
    *hit = report(hx_cast_solid(world, &filter, &cast));
    hx_geometry_free(&solid.geometry);
    return HEXA_OK;
}
