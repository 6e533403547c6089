#include "route/car.h"

#include "base/check.h"
#include "base/scalar.h"

#define NEVER INT64_MAX

_Static_assert(sizeof(hexa_car) <= HEXA_CAR_SIZE(0), "fixed part");
_Static_assert(HX_MAX_EDGE_SEGMENTS * sizeof(double) <= HEXA_CAR_SIZE(1) - HEXA_CAR_SIZE(0),
               "part for each point");

hexa_car_def hexa_car_def_default(void) {
    return (hexa_car_def){
        .cookie = HX_COOKIE(hexa_car_def),
        .top_speed = 15,
        .acceleration = 4,
        .braking = 5,
        .lateral_acceleration = 4,
        .dwell = 2,
        .reverse_speed = 3,
    };
}

static int point_of(const hexa_car *car, int64_t visit) {
    return (int)(visit % car->def.route->def.point_count);
}

static hexa_road_type type_of(const hexa_car *car, int64_t visit) {
    return hx_route_def_type(&car->def.route->def, point_of(car, visit));
}

static hx_halt place_of(const hexa_car *car, int64_t visit) {
    const hexa_route *route = car->def.route;
    return (hx_halt){visit / route->def.point_count, route->distances[point_of(car, visit)]};
}

static double distance_of(const hexa_car *car, int64_t visit) {
    hx_halt place = place_of(car, visit);
    return (double)place.lap * car->def.route->length + place.distance;
}

static bool has_passenger(const hexa_car *car, int64_t visit) {
    hexa_road_type type = type_of(car, visit);
    return type == HEXA_ROAD_GREETING || type == HEXA_ROAD_GOODBYE;
}

static bool is_end(const hexa_car *car, int64_t visit) {
    const hexa_route_def *route = &car->def.route->def;
    return type_of(car, visit) == HEXA_ROAD_END ||
           (!route->loop && visit == route->point_count - 1);
}

static void find_halt(hexa_car *car) {
    car->halt_visit = NEVER;
    for (int i = 0; i < car->def.route->def.point_count; i++) {
        if (has_passenger(car, car->next_visit + i) || is_end(car, car->next_visit + i)) {
            car->halt_visit = car->next_visit + i;
            return;
        }
    }
}

hx_halt hx_car_next_halt(const hexa_car *car) {
    return car->halt_visit == NEVER ? (hx_halt){0, HEXA_UNLIMITED} : place_of(car, car->halt_visit);
}

static int find_start_point(const hexa_route *route) {
    for (int i = 0; i < route->def.point_count; i++) {
        if (hx_route_def_type(&route->def, i) == HEXA_ROAD_START) {
            return i;
        }
    }
    return 0;
}

hexa_status hexa_car_size(const hexa_car_def *def, size_t *size) {
    HX_REQUIRE_DEF(def);
    HX_REQUIRE(size);
    const hexa_route *route = def->route;
    HX_REQUIRE(route);
    HX_TRY(hx_check_magnitude("top_speed", def->top_speed));
    HX_TRY(hx_check_magnitude("reverse_speed", def->reverse_speed));
    HX_TRY(hx_pace_check_limits(def->acceleration, def->braking, def->lateral_acceleration));
    HX_TRY(hx_check_non_negative("dwell", def->dwell));
    double room = route->length - (route->def.loop ? 0 : route->distances[find_start_point(route)]);
    HX_TRY(hx_check(def->start >= 0 && def->start <= room, "start", "must be on the route",
                    def->start));
    *size = sizeof(hexa_car) + (size_t)route->segment_count * sizeof(double);
    return HEXA_OK;
}

static void stand_at_start(hexa_car *car) {
    const hexa_route *route = car->def.route;
    car->start_point = find_start_point(route);
    double distance = route->distances[car->start_point] + car->def.start;
    car->motion = hx_progress_at(route, distance, 0);
    car->next_visit = car->start_point;
    while (distance_of(car, car->next_visit) < distance &&
           (route->def.loop || car->next_visit < route->def.point_count - 1)) {
        car->next_visit++;
    }
    car->polled_visit = car->next_visit;
    find_halt(car);
}

hexa_status hexa_car_init(void *buffer, size_t size, const hexa_car_def *def, hexa_car **car) {
    HX_REQUIRE(car);
    size_t needed = 0;
    HX_TRY(hexa_car_size(def, &needed));
    HX_TRY(hx_check_buffer(buffer, size, needed));
    hexa_car *made = buffer;
    *made = (hexa_car){
        .def = *def,
        .pace = {def->route, def->acceleration, def->braking, def->lateral_acceleration,
                 (double *)(made + 1), def->reverse_speed},
    };
    hx_pace_plan(&made->pace);
    stand_at_start(made);
    *car = made;
    return HEXA_OK;
}

void hx_car_pass_points(hexa_car *car) {
    double distance = hx_progress_distance(&car->motion, car->def.route);
    while (car->next_visit < car->halt_visit && distance_of(car, car->next_visit) <= distance) {
        car->next_visit++;
    }
}

void hx_car_arrive(hexa_car *car) {
    hx_halt place = hx_car_next_halt(car);
    car->motion = (hx_progress){place.lap, hx_route_find_segment(car->def.route, place.distance),
                                place.distance, 0};
    car->next_visit = car->halt_visit + 1;
    bool dwells = has_passenger(car, car->halt_visit);
    car->phase = dwells ? HEXA_CAR_DWELLING : HEXA_CAR_FINISHED;
    car->dwell_left = dwells ? car->def.dwell : 0;
}

void hx_car_dwell(hexa_car *car, double *seconds) {
    double spent = hx_min(*seconds, car->dwell_left);
    *seconds -= spent;
    car->dwell_left -= spent;
    if (car->dwell_left > 0) {
        return;
    }
    if (is_end(car, car->halt_visit)) {
        car->phase = HEXA_CAR_FINISHED;
    } else {
        car->phase = HEXA_CAR_DRIVING;
        find_halt(car);
    }
}

hexa_status hx_car_check_step(const hexa_car *car, double throttle, double seconds) {
    HX_REQUIRE(car);
    HX_TRY(hx_check_fraction("throttle", throttle));
    return hx_pace_check_step(seconds);
}

hexa_status hexa_car_step(hexa_car *car, double throttle, double seconds) {
    HX_TRY(hx_car_check_step(car, throttle, seconds));
    double aim = throttle * car->def.top_speed;
    double left = seconds;
    while (left > 0 && car->phase != HEXA_CAR_FINISHED) {
        if (car->phase == HEXA_CAR_DWELLING) {
            hx_car_dwell(car, &left);
        } else if (hx_pace_drive(&car->pace, &car->motion, aim, hx_car_next_halt(car), &left)) {
            hx_car_arrive(car);
        } else {
            hx_car_pass_points(car);
        }
    }
    car->time += seconds - left;
    return HEXA_OK;
}

static int64_t laps_by(const hexa_car *car, int64_t visit) {
    return visit > car->start_point ? (visit - car->start_point) / car->def.route->def.point_count
                                    : 0;
}

hexa_status hexa_car_get_state(const hexa_car *car, hexa_car_state *state) {
    HX_REQUIRE(car);
    HX_REQUIRE(state);
    const hexa_route *route = car->def.route;
    *state = (hexa_car_state){
        .sample = hx_route_place(route,
                                 hx_route_sample(route, hx_progress_distance(&car->motion, route))),
        .speed = car->motion.speed,
        .phase = car->phase,
        .dwell_left = car->dwell_left,
        .time = car->time,
        .laps = laps_by(car, car->next_visit - 1),
    };
    return HEXA_OK;
}

static bool visit_has_event(const hexa_car *car, int64_t visit, hexa_car_event_kind kind) {
    switch (kind) {
    case HEXA_CAR_EVENT_LAP:
        return laps_by(car, visit) > laps_by(car, visit - 1);
    case HEXA_CAR_EVENT_PICK_UP:
        return type_of(car, visit) == HEXA_ROAD_GREETING;
    case HEXA_CAR_EVENT_DROP_OFF:
        return type_of(car, visit) == HEXA_ROAD_GOODBYE;
    case HEXA_CAR_EVENT_READY:
        return has_passenger(car, visit);
    case HEXA_CAR_EVENT_END:
        return is_end(car, visit);
    default:
        return true;
    }
}

static bool has_unpolled(const hexa_car *car) {
    bool waits = car->phase == HEXA_CAR_DWELLING && car->polled_visit == car->halt_visit &&
                 car->polled_kind == HEXA_CAR_EVENT_READY;
    return car->polled_visit < car->next_visit && !waits;
}

bool hexa_car_poll_event(hexa_car *car, hexa_car_event *event) {
    while (car && event && has_unpolled(car)) {
        int64_t visit = car->polled_visit;
        hexa_car_event_kind kind = (hexa_car_event_kind)car->polled_kind++;
        if (kind == HEXA_CAR_EVENT_END) {
            car->polled_visit++;
            car->polled_kind = HEXA_CAR_EVENT_POINT;
        }
        if (visit_has_event(car, visit, kind)) {
            int point = point_of(car, visit);
            *event = (hexa_car_event){kind, point, distance_of(car, visit),
                                      hx_route_def_point(&car->def.route->def, point).direction};
            return true;
        }
    }
    return false;
}
