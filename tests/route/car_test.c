#include <hexa/car.h>
#include <string.h>

#include "route/routes.h"

static hexa_car_def def_for(const hexa_route *route) {
    hexa_car_def def = hexa_car_def_default();
    def.route = route;
    return def;
}

// Each call starts the one car afresh.
static hexa_car *start(hexa_car_def def) {
    static double memory[HEXA_CAR_SIZE(8) / sizeof(double)];
    hexa_car *car = NULL;
    assert_ok(hexa_car_init(memory, sizeof memory, &def, &car));
    return car;
}

static hexa_car_state drive(hexa_car *car, double throttle, double seconds) {
    hexa_car_state state;
    assert_ok(hexa_car_step(car, throttle, seconds));
    assert_ok(hexa_car_get_state(car, &state));
    state.sample = sample_in_scene(state.sample);
    return state;
}

// One character for each event: a point's index, or Lap, Up, Down, Ready or End.
static void take_events(hexa_car *car, char *story) {
    story += strlen(story);
    for (hexa_car_event event; hexa_car_poll_event(car, &event);) {
        *story++ =
            (char)(event.kind == HEXA_CAR_EVENT_POINT ? '0' + event.point : " LUDRE"[event.kind]);
    }
    *story = '\0';
}

static double distance_from_two_bend_trip(hexa_vec3 p) {
    if (p.x <= 20 || p.x >= 27) {
        return fabs(p.x <= 20 ? p.y : p.y - 27);
    }
    if (p.y < 4 || p.y > 24) {
        return fabs(p.y < 4 ? hypot(p.x - 20, p.y - 4) - 4 : hypot(p.x - 27, p.y - 24) - 3);
    }
    return fabs(p.x - 24);
}

EitherUp(car, a_straight_trip_takes_the_time_of_its_closed_form) {
    hexa_car *car = start(def_for(straight_route(200)));
    assert_near(drive(car, 1, 2).sample.distance, 8, 1e-12);
    hexa_car_state end = drive(car, 1, 100);
    assert_near(end.time, 200.0 / 15 + 15.0 / 8 + 15.0 / 10, 1e-9);
    assert_equal(end.phase, HEXA_CAR_FINISHED);
}

EitherUp(car, the_trip_is_the_same_at_any_rate_and_stays_on_the_lines_and_arcs) {
    static const int rates[] = {1, 30, 60, 144, 1000};
    const hexa_route *route = two_bend_trip();
    double at_six = drive(start(def_for(route)), 1, 6).sample.distance;
    double whole = drive(start(def_for(route)), 1, 100).time;
    for (int i = 0; i < HX_COUNT_OF(rates); i++) {
        hexa_car *car = start(def_for(route));
        hexa_car_state state = {0};
        for (int step = 1; state.phase != HEXA_CAR_FINISHED; step++) {
            state = drive(car, 1, 1.0 / rates[i]);
            assert_below(distance_from_two_bend_trip(state.sample.position), 1e-12);
            assert_true(step != 6 * rates[i] || fabs(state.sample.distance - at_six) < 1e-8);
        }
        assert_near(state.time, whole, 1e-6);
    }
}

EitherUp(car, speed_obeys_every_limit_and_uses_it) {
    hexa_car_def def = def_for(two_bend_trip());
    def.top_speed = 8;
    hexa_car *car = start(def);
    double fastest = 0;
    double sideways = 0;
    for (hexa_car_state last = {0}, now; last.phase != HEXA_CAR_FINISHED; last = now) {
        now = drive(car, 1, 0.01);
        assert_below((now.speed - last.speed) / 0.01, def.acceleration + 1e-4);
        assert_below((last.speed - now.speed) / 0.01, def.braking + 1e-4);
        fastest = fmax(fastest, now.speed);
        sideways = fmax(sideways, now.speed * now.speed * fabs(now.sample.curvature));
    }
    assert_near(fastest, 8, 1e-9);
    assert_near(sideways, def.lateral_acceleration, 1e-9);
}

EitherUp(car, it_brakes_for_a_bend_beyond_a_loops_seam) {
    hexa_road_point points[] = {LEFT(0, 0), LINE(0, 2), LEFT(-100, 2), LINE(-100, 0)};
    hexa_car *car = start(def_for(LOOP_ROUTE(points)));
    for (hexa_car_state last = {0}, now; last.laps < 2; last = now) {
        now = drive(car, 1, 0.01);
        assert_below(last.speed - now.speed, 0.05 + 1e-6);
        assert_true(now.sample.curvature == 0 || now.speed < 2 + 1e-9);
    }
}

EitherUp(car, letting_go_brakes_to_rest_and_half_throttle_holds_half_speed) {
    hexa_car *car = start(def_for(straight_route(1000)));
    assert_near(drive(car, 0, 5).sample.distance, 0, 0);
    double before = drive(car, 1, 10).sample.distance;
    hexa_car_state rest = drive(car, 0, 10);
    assert_near(rest.sample.distance - before, 22.5, 1e-9);
    assert_near(rest.speed, 0, 0);
    drive(car, 1, 10);
    assert_near(drive(car, 0.5, 10).speed, 7.5, 1e-9);
}

EitherUp(car, it_dwells_for_a_passenger_and_then_waits_for_the_throttle) {
    const hexa_route *route = two_bend_trip();
    hexa_car *car = start(def_for(route));
    hexa_car_state state = {0};
    while (state.phase == HEXA_CAR_DRIVING) {
        state = drive(car, 1, 0.01);
    }
    assert_near(state.sample.distance, point_distance(route, 3), 0);
    assert_near(state.dwell_left, 2, 0.01);
    hexa_car_event event;
    while (hexa_car_poll_event(car, &event)) {
    }
    assert_equal(event.kind, HEXA_CAR_EVENT_PICK_UP);
    assert_equal(event.direction, HEXA_ROAD_LEFT);
    assert_near(drive(car, 1, 1.9).speed, 0, 0);
    assert_true(!hexa_car_poll_event(car, &event));
    assert_near(drive(car, 0, 30).sample.distance, state.sample.distance, 0);
    assert_true(hexa_car_poll_event(car, &event) && event.kind == HEXA_CAR_EVENT_READY);
    assert_near(drive(car, 1, 0.5).speed, 2, 1e-9);
}

EitherUp(car, each_event_fires_once_and_in_order_however_long_the_step) {
    static const double steps[] = {0.004, 0.5, 7, 100};
    for (int i = 0; i < HX_COUNT_OF(steps); i++) {
        hexa_car *car = start(def_for(two_bend_trip()));
        char story[64] = "";
        for (int step = 0; step * steps[i] < 200; step++) {
            drive(car, 1, steps[i]);
            take_events(car, story);
        }
        cr_assert_str_eq(story, "0123UR456DR7E");
    }
}

EitherUp(car, arrival_is_by_distance_so_a_small_bend_is_driven_whole) {
    hexa_road_point points[] = {LINE(-5, 0), LEFT(0, 0), LINE(0.2, 0.2), LINE(0.2, 5)};
    const hexa_route *route = OPEN_ROUTE(points);
    hexa_car *car = start(def_for(route));
    int steps_in_bend = 0;
    for (hexa_car_state last = {0}, now; last.phase != HEXA_CAR_FINISHED; last = now) {
        now = drive(car, 1, 0.001);
        assert_below(fabs(now.sample.heading - last.sample.heading), 0.005);
        steps_in_bend += now.sample.curvature > 0;
    }
    assert_near(steps_in_bend * 0.001, 0.1 * HEXA_PI / sqrt(4 * 0.2), 0.002);
}

EitherUp(car, a_route_that_ends_where_it_starts_is_driven_whole_and_the_car_stays_stopped) {
    hexa_road_point points[] = {LINE(0, 0), LINE(10, 0), LINE(10, 10), LINE(0, 10), LINE(0, 0)};
    hexa_car *car = start(def_for(OPEN_ROUTE(points)));
    assert_equal(drive(car, 1, 0.1).phase, HEXA_CAR_DRIVING);
    hexa_car_state end = drive(car, 1, 1000);
    assert_near(end.sample.distance, 40, 0);
    hexa_car_state later = drive(car, 1, 1000);
    assert_near(later.sample.distance, 40, 0);
    assert_near(later.speed, 0, 0);
    assert_near(later.time, end.time, 0);
}

EitherUp(car, laps_count_from_the_start_point) {
    hexa_road_point points[] = {typed(LEFT(0, 0), HEXA_ROAD_GREETING), LEFT(5, 5),
                                typed(LEFT(0, 10), HEXA_ROAD_START), LEFT(-5, 5)};
    hexa_car *car = start(def_for(LOOP_ROUTE(points)));
    char story[64] = "";
    while (drive(car, 1, 0.1).laps < 2) {
    }
    take_events(car, story);
    cr_assert_str_eq(story, "230UR12L30UR12L");
}

EitherUp(car, a_start_further_on_skips_what_is_behind_and_a_last_goodbye_still_dwells) {
    hexa_road_point points[] = {LINE(0, 0), typed(LINE(5, 0), HEXA_ROAD_GREETING),
                                typed(LINE(20, 0), HEXA_ROAD_GREETING),
                                typed(LINE(20, 0), HEXA_ROAD_GOODBYE)};
    hexa_car_def def = def_for(OPEN_ROUTE(points));
    def.start = 6;
    hexa_car *car = start(def);
    char story[64] = "";
    assert_near(drive(car, 1, 100).time, sqrt(2 * 14 * (1.0 / 4 + 1.0 / 5)) + 4, 1e-7);
    take_events(car, story);
    cr_assert_str_eq(story, "2UR3DRE");
}

EitherUp(car, random_throttles_and_steps_never_go_back_or_stall) {
    uint64_t seed = 5;
    const hexa_route *route = two_bend_trip();
    for (int trip = 0; trip < sweep_size(100, 10000); trip++) {
        hexa_car *car = start(def_for(route));
        hexa_car_state last = {0};
        for (int step = 0; step < 400; step++) {
            double throttle = hx_clamp(hx_random_uniform(&seed, -0.5, 1.5), 0, 1);
            double seconds = hx_random_uniform(&seed, 0, 0.5);
            hexa_car_state now = drive(car, throttle, seconds);
            assert_true(now.sample.distance >= last.sample.distance);
            assert_below(now.sample.distance - last.sample.distance,
                         (last.speed + 2 * seconds) * seconds + 1e-9);
            last = now;
        }
        assert_equal(drive(car, 1, 60).phase, HEXA_CAR_FINISHED);
    }
}

EitherUp(car, it_stops_at_a_cusp_and_backs_on_without_turning_round) {
    hexa_car *car = start(def_for(parking_route()));
    hexa_pose last = hexa_pose_identity();
    hexa_car_state now = {0};
    while (now.phase != HEXA_CAR_FINISHED) {
        now = drive(car, 1, 0.01);
        hexa_pose pose = hexa_route_sample_to_pose(now.sample);
        assert_below(angle_between(pose.rotation, last.rotation), 0.03 / 6 + 1e-6);
        assert_true(now.sample.reverse == (now.sample.distance >= 20));
        assert_true(!now.sample.reverse || hexa_pose_unapply(last, pose.position).x < 1e-3);
        last = pose;
    }
    assert_vec3_near(last.position, hexa_vec3_make(14, -11, 0), 1e-9);
    assert_near(hexa_quat_to_rpy(last.rotation).z, HEXA_PI / 2, 1e-9);
    double forward = sqrt(2 * 20 * (1.0 / 4 + 1.0 / 5));
    assert_near(now.time, forward + (3 * HEXA_PI + 5) / 3 + 3.0 / 8 + 3.0 / 10, 1e-6);
    assert_near(drive(start(def_for(parking_route())), 1, 100).time, now.time, 1e-6);
}

EitherUp(car, bad_input_is_refused) {
    hexa_car *car = NULL;
    hexa_car_def def = hexa_car_def_default();
    assert_fails(hexa_car_create(&def, &car), HEXA_ERROR_ARGUMENT, "route");
    def.route = straight_route(10);
    def.start = 11;
    assert_fails(hexa_car_create(&def, &car), HEXA_ERROR_ARGUMENT, "start");
    def.start = 0;
    def.braking = 0;
    assert_fails(hexa_car_create(&def, &car), HEXA_ERROR_ARGUMENT, "braking");
    def.braking = 1;
    assert_ok(hexa_car_create(&def, &car));
    assert_fails(hexa_car_step(car, NAN, 1), HEXA_ERROR_ARGUMENT, "throttle");
    assert_fails(hexa_car_step(car, 1, -1), HEXA_ERROR_ARGUMENT, "seconds");
    hexa_car_destroy(car);
}
