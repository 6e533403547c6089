// Stepping traffic, and what a host reads from it.
#include "route/traffic.h"

#include "base/check.h"
#include "base/draw.h"
#include "base/scalar.h"

#define LONGEST_SUBSTEP 0.05 // s

hexa_traffic_guest hexa_traffic_guest_default(void) {
    return (hexa_traffic_guest){
        .cookie = HX_COOKIE(hexa_traffic_guest),
        .pose = hexa_pose_identity(),
        .size = {4.4, 1.8, 1.5},
    };
}

void hx_traffic_report(hexa_traffic *traffic, hexa_traffic_event_kind kind, int slot, int other) {
    if (traffic->event_count == traffic->event_capacity) {
        traffic->stats.lost_events++;
        return;
    }
    traffic->events[traffic->event_count++] =
        (hexa_traffic_event){kind, slot, other, traffic->stats.time};
}

static hexa_status check_guest(const hexa_traffic_guest *guest) {
    HX_REQUIRE_DEF(guest);
    HX_TRY(hx_check_pose("pose", guest->pose));
    double reach = hexa_vec3_length(guest->pose.position);
    HX_TRY(hx_check(reach <= 2 * HEXA_MAX_ROUTE_EXTENT, "pose", "is too far out", reach));
    HX_TRY(hx_traffic_check_size(guest->size));
    HX_TRY(hx_check_finite("distance", guest->distance));
    return hx_check(fabs(guest->speed) <= 1e6, "speed", "must be within 1e6", guest->speed);
}

hx_footprint hx_footprint_in(hexa_pose frame, hexa_pose pose) {
    pose.rotation = hexa_quat_normalize(pose.rotation);
    hexa_pose seen = hexa_pose_mul(hexa_pose_invert(frame), pose);
    return hx_footprint_make(seen.position, hexa_quat_to_rpy(seen.rotation).z);
}

hexa_status hexa_traffic_set_guest(hexa_traffic *traffic, int index,
                                   const hexa_traffic_guest *guest) {
    HX_REQUIRE(traffic);
    HX_TRY(hx_check_index("index", index, traffic->def.max_guests));
    hx_car_box *box = &traffic->boxes[traffic->def.max_cars + index];
    if (!guest) {
        box->present = false;
        traffic->guests[index].route = NULL;
        return HEXA_OK;
    }
    HX_TRY(check_guest(guest));
    box->fresh = box->fresh || !box->present;
    box->present = true;
    box->size = guest->size;
    box->now = hx_footprint_in(traffic->frame, guest->pose);
    const hexa_route *route = guest->route;
    double laps = route ? hx_route_lap(route, guest->distance) * route->length : 0;
    traffic->guests[index] = (hx_guest){route, guest->distance - laps, hx_max(guest->speed, 0)};
    return HEXA_OK;
}

static void substep(hexa_traffic *traffic, double seconds) {
    traffic->stats.time += seconds;
    hx_give_way(traffic, seconds);
    for (int i = 0; i < traffic->def.route_count; i++) {
        hx_traffic_drive_lane(traffic, &traffic->lanes[i], seconds);
        hx_traffic_spawn_cars(traffic, &traffic->lanes[i], seconds);
    }
    hx_traffic_find_collisions(traffic);
}

hexa_status hexa_traffic_step(hexa_traffic *traffic, double seconds) {
    HX_REQUIRE(traffic);
    HX_TRY(hx_pace_check_step(seconds));
    traffic->event_count = 0;
    int parts = (int)ceil(seconds / LONGEST_SUBSTEP * (1 - 1e-12));
    for (int i = 0; i < parts; i++) {
        substep(traffic, seconds / parts);
    }
    return HEXA_OK;
}

hexa_status hexa_traffic_get_events(const hexa_traffic *traffic, const hexa_traffic_event **events,
                                    int *count) {
    HX_REQUIRE(traffic);
    HX_REQUIRE(events);
    HX_REQUIRE(count);
    *events = traffic->events;
    *count = traffic->event_count;
    return HEXA_OK;
}

static hexa_traffic_car describe(const hexa_traffic *traffic, int lane, int slot) {
    const hx_driver *driver = &traffic->drivers[slot];
    const hexa_route *route = traffic->lanes[lane].pace.route;
    const hx_segment *segment = &route->segments[driver->segment];
    return (hexa_traffic_car){
        .slot = slot,
        .serial = driver->serial,
        .kind = driver->kind,
        .route = lane,
        .sample = hx_route_place(route, hx_segment_sample(segment, driver->distance)),
        .speed = driver->speed,
    };
}

hexa_status hexa_traffic_get_cars(const hexa_traffic *traffic, hexa_traffic_car *cars, int capacity,
                                  int *count) {
    HX_REQUIRE(traffic);
    HX_REQUIRE(count);
    HX_TRY(hx_check(capacity >= 0, "capacity", "must not be negative", capacity));
    if (capacity > 0) {
        HX_REQUIRE(cars);
    }
    int copied = 0;
    for (int lane = 0; lane < traffic->def.route_count; lane++) {
        for (int slot = traffic->lanes[lane].rear; slot != HX_NO_CAR && copied < capacity;
             slot = traffic->drivers[slot].ahead) {
            cars[copied++] = describe(traffic, lane, slot);
        }
    }
    *count = traffic->stats.cars;
    return HEXA_OK;
}

hexa_status hexa_traffic_get_stats(const hexa_traffic *traffic, hexa_traffic_stats *stats) {
    HX_REQUIRE(traffic);
    HX_REQUIRE(stats);
    *stats = traffic->stats;
    return HEXA_OK;
}

// A slot's address, with the kind that is in it, is a key that nothing else has.
static void draw_car(const hexa_traffic *traffic, hexa_traffic_car car, const hexa_draw *draw) {
    const hexa_car_kind *kind = &traffic->kinds[car.kind];
    hexa_draw_solid solid = {
        .key = (uint64_t)1 << 63U | ((uintptr_t)&traffic->drivers[car.slot] + (uintptr_t)car.kind),
        .geometry = hexa_geometry_box(kind->size.x, kind->size.y, kind->size.z),
        .pose = hexa_pose_mul(hexa_route_sample_to_pose(car.sample),
                              hexa_pose_at(0, 0, kind->size.z / 2)),
        .color = kind->color,
    };
    hx_draw_solid(draw, &solid);
}

hexa_status hexa_traffic_draw(const hexa_traffic *traffic, const hexa_draw *draw) {
    HX_REQUIRE(traffic);
    HX_TRY(hx_check_draw(draw));
    for (int lane = 0; hx_draws(draw, HEXA_DRAW_SHAPES) && lane < traffic->def.route_count;
         lane++) {
        for (int slot = traffic->lanes[lane].rear; slot != HX_NO_CAR;
             slot = traffic->drivers[slot].ahead) {
            draw_car(traffic, describe(traffic, lane, slot), draw);
        }
    }
    return HEXA_OK;
}
