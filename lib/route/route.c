// Making a route in the caller's memory, and reading back what it was made from.
#include "route/route.h"

#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "route/builder.h"

_Static_assert(sizeof(hexa_route) + sizeof(hx_segment) <= HEXA_ROUTE_SIZE(0), "fixed part");
_Static_assert(sizeof(hexa_road_point) + sizeof(double) +
                       HX_MAX_EDGE_SEGMENTS * sizeof(hx_segment) <=
                   HEXA_ROUTE_SIZE(1) - HEXA_ROUTE_SIZE(0),
               "part for each point");

static size_t source_size(const hexa_route_def *def) {
    return (size_t)def->point_count * (def->points ? sizeof *def->points : sizeof *def->waypoints);
}

// A smoothed route has a fixed bound and cannot fail. Lines and bends need a dry run.
static hexa_status count_segments(const hexa_route_def *def, int *count) {
    if (def->smoothing != HEXA_SMOOTH_NONE) {
        *count = def->point_count * (def->smoothing == HEXA_SMOOTH_THROUGH ? 2 : 3);
        return HEXA_OK;
    }
    hx_route_builder builder = {0};
    HX_TRY(hx_lay_route(&builder, def, NULL));
    *count = builder.count;
    return HEXA_OK;
}

hexa_status hexa_route_size(const hexa_route_def *def, size_t *size) {
    HX_REQUIRE_DEF(def);
    HX_REQUIRE(size);
    HX_TRY(hx_route_check_def(def));
    int segments = 0;
    HX_TRY(count_segments(def, &segments));
    *size = sizeof(hexa_route) + source_size(def) + (size_t)def->point_count * sizeof(double) +
            ((size_t)segments + 1) * sizeof(hx_segment);
    return HEXA_OK;
}

static void copy_def(hexa_route *route, const hexa_route_def *def) {
    void *source = route + 1;
    for (int i = 0; i < def->point_count; i++) {
        if (def->points) {
            ((hexa_road_point *)source)[i] = hx_route_def_point(def, i);
        } else {
            ((hexa_vec3 *)source)[i] = hx_route_def_position(def, i);
        }
    }
    memcpy(route->name, def->name, strlen(def->name) + 1);
    route->def = *def;
    route->def.points = def->points ? source : NULL;
    route->def.waypoints = def->points ? NULL : source;
    route->def.name = route->name;
    route->def.world_points = false;
    route->distances = (double *)source + source_size(def) / sizeof(double);
    route->segments = (hx_segment *)(route->distances + def->point_count);
}

static void measure_points(hexa_route *route) {
    hexa_vec3 least = hx_route_def_position(&route->def, 0);
    hexa_vec3 most = least;
    route->reverses = false;
    for (int i = 0; i < route->def.point_count; i++) {
        hexa_vec3 p = hx_route_def_position(&route->def, i);
        least = (hexa_vec3){hx_min(least.x, p.x), hx_min(least.y, p.y), hx_min(least.z, p.z)};
        most = (hexa_vec3){hx_max(most.x, p.x), hx_max(most.y, p.y), hx_max(most.z, p.z)};
        route->reverses = route->reverses || hx_route_def_reverses(&route->def, i);
    }
    route->extent = hexa_vec3_sub(most, least);
}

hexa_status hexa_route_init(void *buffer, size_t size, const hexa_route_def *def,
                            hexa_route **route) {
    HX_REQUIRE(route);
    size_t needed = 0;
    HX_TRY(hexa_route_size(def, &needed));
    HX_TRY(hx_check_buffer(buffer, size, needed));
    hexa_route *made = buffer;
    copy_def(made, def);
    hx_route_builder builder = {.segments = made->segments};
    HX_TRY(hx_lay_route(&builder, &made->def, made->distances));
    made->segments[builder.count] = builder.tip;
    made->segment_count = builder.count;
    made->length = builder.tip.distance;
    double turn = builder.tip.heading - made->segments[0].heading;
    made->lap_turn = turn - hexa_angle_wrap(turn);
    measure_points(made);
    *route = made;
    return HEXA_OK;
}

hexa_status hexa_route_get_def(const hexa_route *route, hexa_route_def *def) {
    HX_REQUIRE(route);
    HX_REQUIRE(def);
    *def = route->def;
    return HEXA_OK;
}

double hexa_route_get_length(const hexa_route *route) {
    return route ? route->length : 0;
}

hexa_status hexa_route_get_point(const hexa_route *route, int index, hexa_road_point *point,
                                 double *distance) {
    HX_REQUIRE(route);
    HX_TRY(hx_check_index("index", index, route->def.point_count));
    if (point) {
        *point = hx_route_def_point(&route->def, index);
    }
    if (distance) {
        *distance = route->distances[index];
    }
    return HEXA_OK;
}
