// Checking a traffic def, and laying traffic out in the caller's memory.
#include <string.h>

#include "base/check.h"
#include "base/random.h"
#include "base/scalar.h"
#include "route/traffic.h"

#define SPARE_EVENTS 64
#define EVENTS_PER_SLOT 4
#define BUCKETS_PER_SLOT 4 // at least; rounding up to a power of two can double it

_Static_assert(sizeof(hexa_traffic) + SPARE_EVENTS * sizeof(hexa_traffic_event) <=
                   HEXA_TRAFFIC_SIZE(0, 0),
               "fixed part");
_Static_assert(sizeof(hx_driver) + sizeof(hx_car_box) +
                       EVENTS_PER_SLOT * sizeof(hexa_traffic_event) +
                       sizeof(int) * 2 * BUCKETS_PER_SLOT <=
                   HEXA_TRAFFIC_SIZE(1, 0) - HEXA_TRAFFIC_SIZE(0, 0),
               "part for each car");
_Static_assert(sizeof(hx_traffic_lane) / 2 + sizeof(hx_spawn_point) +
                       HX_MAX_EDGE_SEGMENTS * sizeof(double) <=
                   HEXA_TRAFFIC_SIZE(0, 1) - HEXA_TRAFFIC_SIZE(0, 0),
               "part for each point, of which a route has at least two");

static const hexa_car_kind default_kinds[] = {
    {{3.6, 1.6, 1.5}, {0.85, 0.25, 0.22, 1}},
    {{4.5, 1.8, 1.4}, {0.20, 0.45, 0.80, 1}},
    {{5.4, 2.0, 2.3}, {0.90, 0.90, 0.88, 1}},
    {{10, 2.5, 3.1}, {0.22, 0.60, 0.40, 1}},
};

hexa_traffic_def hexa_traffic_def_default(void) {
    return (hexa_traffic_def){
        .cookie = HX_COOKIE(hexa_traffic_def),
        .kinds = default_kinds,
        .kind_count = HX_COUNT_OF(default_kinds),
        .max_cars = 64,
        .max_guests = 1,
        .seed = 1,
        .acceleration = 2,
        .braking = 3,
        .lateral_acceleration = 4,
        .min_gap = 2,
        .headway = 1.2,
    };
}

uint32_t hx_allowed_kinds(const hexa_traffic_def *def, const hexa_road_point *point) {
    return point->cars & (UINT32_MAX >> (unsigned)(HEXA_MAX_CAR_KINDS - def->kind_count));
}

int hx_traffic_pick_kind(hexa_traffic *traffic, const hexa_road_point *point) {
    uint32_t allowed = hx_allowed_kinds(&traffic->def, point);
    int kind = 0;
    do {
        kind = hx_random_below(&traffic->random, traffic->def.kind_count);
    } while ((allowed >> (unsigned)kind & 1U) == 0);
    return kind;
}

hexa_status hx_traffic_check_size(hexa_vec3 size) {
    HX_TRY(hx_check_magnitude("size", size.x));
    HX_TRY(hx_check_magnitude("size", size.y));
    return hx_check_magnitude("size", size.z);
}

static hexa_status check_count(const char *field, int count, int least, int most) {
    if (count > most) {
        return hx_fail_value(HEXA_ERROR_LIMIT, field, "is over its limit", count);
    }
    return hx_check(count >= least, field, "is too small", count);
}

static hexa_status check_def(const hexa_traffic_def *def) {
    HX_REQUIRE(def->routes);
    HX_REQUIRE(def->kinds);
    HX_TRY(check_count("route_count", def->route_count, 1, HEXA_MAX_TRAFFIC_ROUTES));
    HX_TRY(check_count("kind_count", def->kind_count, 1, HEXA_MAX_CAR_KINDS));
    HX_TRY(check_count("max_cars", def->max_cars, 1, HEXA_MAX_TRAFFIC_CARS));
    HX_TRY(check_count("max_guests", def->max_guests, 0, HEXA_MAX_GUESTS));
    for (int i = 0; i < def->kind_count; i++) {
        HX_TRY(hx_at_index(hx_traffic_check_size(def->kinds[i].size), i));
    }
    HX_TRY(hx_pace_check_limits(def->acceleration, def->braking, def->lateral_acceleration));
    HX_TRY(hx_check_magnitude("min_gap", def->min_gap));
    return hx_check_magnitude_or_zero("headway", def->headway);
}

static int count_entries(const hexa_route *route) {
    int count = 0;
    for (int i = 0; i < route->def.point_count; i++) {
        count += hx_route_def_type(&route->def, i) == HEXA_ROAD_AI_START;
    }
    return count;
}

static hexa_vec3 up_of(const hexa_route *route) {
    return hexa_quat_rotate(route->def.frame.rotation, (hexa_vec3){0, 0, 1});
}

static hexa_status check_route(const hexa_traffic_def *def, const hexa_route *route) {
    HX_REQUIRE(route);
    if (hexa_vec3_distance(up_of(route), up_of(def->routes[0])) > 1e-4) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "route", "must have the same up as the first route");
    }
    if (route->reverses && count_entries(route) > 0) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "route", "has an AI start, so it must not reverse");
    }
    for (int i = 0; i < route->def.point_count; i++) {
        if (hx_route_def_type(&route->def, i) == HEXA_ROAD_AI_START &&
            hx_allowed_kinds(def, &route->def.points[i]) == 0) {
            return hx_with_name(hx_fail_value(HEXA_ERROR_ARGUMENT, "route",
                                              "allows none of the kinds of car at this point", i),
                                route->name);
        }
    }
    return HEXA_OK;
}

// Hands out the caller's memory piece by piece, or with no memory only measures.
typedef struct buffer_cursor {
    char *memory;
    uint64_t used;
} buffer_cursor;

static void *take(buffer_cursor *from, int count, size_t each) {
    void *piece = from->memory ? from->memory + from->used : NULL;
    from->used += ((uint64_t)count * each + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    return piece;
}

static hexa_status lay_out_junctions(hx_junctions *junctions, const hexa_traffic_def *def,
                                     buffer_cursor *memory) {
    if (def->give_way) {
        HX_TRY(hx_junctions_measure(def, junctions));
        junctions->posts = take(memory, junctions->post_count, sizeof(hx_post));
        junctions->buckets = take(memory, junctions->bucket_count, sizeof(int));
        junctions->zones = take(memory, junctions->zone_capacity, sizeof(hx_zone));
        junctions->conflicts = take(memory, junctions->conflict_capacity, sizeof(hx_conflict));
        junctions->passages = take(memory, def->max_cars, sizeof(hx_passage));
    }
    return HEXA_OK;
}

static void lay_out(hexa_traffic *traffic, const hexa_traffic_def *def, buffer_cursor *memory) {
    int slots = hx_traffic_slots(def);
    traffic->event_capacity = SPARE_EVENTS + EVENTS_PER_SLOT * slots;
    traffic->bucket_count = 2;
    while (traffic->bucket_count < BUCKETS_PER_SLOT * slots) {
        traffic->bucket_count *= 2;
    }
    traffic->lanes = take(memory, def->route_count, sizeof(hx_traffic_lane));
    traffic->drivers = take(memory, def->max_cars, sizeof(hx_driver));
    traffic->boxes = take(memory, slots, sizeof(hx_car_box));
    traffic->events = take(memory, traffic->event_capacity, sizeof(hexa_traffic_event));
    traffic->buckets = take(memory, traffic->bucket_count, sizeof(int));
}

static hx_traffic_lane lay_out_lane(const hexa_traffic_def *def, const hexa_route *route,
                                    buffer_cursor *memory) {
    hx_traffic_lane lane = {
        .pace = {route, def->acceleration, def->braking, def->lateral_acceleration, NULL,
                 HEXA_UNLIMITED},
        .frame = hx_footprint_in(def->routes[0]->def.frame, route->def.frame),
        .entry_count = count_entries(route),
        .rear = HX_NO_CAR,
        .front = HX_NO_CAR,
    };
    lane.entries = take(memory, lane.entry_count, sizeof(hx_spawn_point));
    lane.pace.exit_limits = take(memory, route->segment_count, sizeof(double));
    return lane;
}

hexa_status hexa_traffic_size(const hexa_traffic_def *def, size_t *size) {
    HX_REQUIRE_DEF(def);
    HX_REQUIRE(size);
    HX_TRY(check_def(def));
    hexa_traffic measured;
    buffer_cursor memory = {.used = sizeof measured};
    lay_out(&measured, def, &memory);
    for (int i = 0; i < def->route_count; i++) {
        HX_TRY(hx_at_index(check_route(def, def->routes[i]), i));
        lay_out_lane(def, def->routes[i], &memory);
    }
    HX_TRY(lay_out_junctions(&measured.junctions, def, &memory));
    if (memory.used != (size_t)memory.used) {
        return hx_fail_memory();
    }
    *size = (size_t)memory.used;
    return HEXA_OK;
}

// For a car on its way from the last point.
static double end_after_last_point(const hexa_route *route) {
    if (!route->def.loop) {
        return route->length;
    }
    for (int i = 0; i < route->def.point_count; i++) {
        if (hx_route_def_type(&route->def, i) == HEXA_ROAD_END) {
            return route->length + route->distances[i];
        }
    }
    return HEXA_UNLIMITED;
}

static void open_entries(hexa_traffic *traffic, hx_traffic_lane *lane) {
    const hexa_route *route = lane->pace.route;
    double end = end_after_last_point(route);
    for (int i = route->def.point_count - 1, left = lane->entry_count; left > 0; i--) {
        const hexa_road_point *point = &route->def.points[i];
        double distance = route->distances[i];
        if (point->type == HEXA_ROAD_END) {
            end = distance;
        } else if (point->type == HEXA_ROAD_AI_START) {
            lane->entries[--left] = (hx_spawn_point){point,
                                                     distance,
                                                     end - distance,
                                                     point->delay,
                                                     hx_traffic_pick_kind(traffic, point),
                                                     HEXA_UNLIMITED};
        }
    }
}

hexa_status hexa_traffic_init(void *buffer, size_t size, const hexa_traffic_def *def,
                              hexa_traffic **traffic) {
    HX_REQUIRE(traffic);
    size_t needed = 0;
    HX_TRY(hexa_traffic_size(def, &needed));
    HX_TRY(hx_check_buffer(buffer, size, needed));
    hexa_traffic *made = memset(buffer, 0, needed);
    made->def = *def;
    made->def.routes = NULL;
    made->def.kinds = memcpy(made->kinds, def->kinds, (size_t)def->kind_count * sizeof *def->kinds);
    made->random = def->seed;
    made->frame = def->routes[0]->def.frame;
    buffer_cursor memory = {buffer, sizeof *made};
    lay_out(made, def, &memory);
    for (int i = 0; i < def->route_count; i++) {
        made->lanes[i] = lay_out_lane(def, def->routes[i], &memory);
        hx_pace_plan(&made->lanes[i].pace);
        open_entries(made, &made->lanes[i]);
    }
    for (int slot = 0; slot < def->max_cars; slot++) {
        made->drivers[slot].ahead = slot + 1 < def->max_cars ? slot + 1 : HX_NO_CAR;
    }
    HX_TRY(lay_out_junctions(&made->junctions, def, &memory));
    HX_TRY(def->give_way ? hx_junctions_survey(made) : HEXA_OK);
    *traffic = made;
    return HEXA_OK;
}
