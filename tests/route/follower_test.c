#include <hexa/follower.h>

#include "route/routes.h"

// A body that does as it is told at once.
typedef struct body {
    hexa_follower *follower;
    hexa_vec3 position;
    double heading;
    hexa_follower_command command;
    hexa_car_state state;
} body;

static hexa_follower_def def_for(const hexa_route *route) {
    hexa_follower_def def = hexa_follower_def_default();
    def.car.route = route;
    return def;
}

static body start(hexa_follower_def def, double x, double y, double heading) {
    static double memory[HEXA_FOLLOWER_SIZE(8) / sizeof(double)];
    body made = {.position = {x, y, 0}, .heading = heading};
    assert_ok(hexa_follower_init(memory, sizeof memory, &def, &made.follower));
    return made;
}

static void ask(body *it, double seconds) {
    hexa_pose pose = {it->position, hexa_quat_from_rpy(0, 0, it->heading)};
    assert_ok(hexa_follower_step(it->follower, placed_pose(pose), it->command.speed, 1, seconds,
                                 &it->command));
    assert_ok(hexa_follower_get_state(it->follower, &it->state));
}

static void obey(body *it, double seconds) {
    ask(it, seconds);
    hexa_quat midway = hexa_quat_from_rpy(0, 0, it->heading + it->command.yaw_rate * seconds / 2);
    it->position =
        hexa_vec3_add_scaled(it->position, hexa_quat_rotate(midway, it->command.velocity), seconds);
    it->heading += it->command.yaw_rate * seconds;
}

EitherUp(follower, on_a_circle_the_steering_angle_is_the_bicycle_models) {
    body car = start(def_for(figure_of_eight(20)), 0, 0, 0);
    while (car.state.sample.distance < 80) {
        obey(&car, 0.01);
    }
    assert_near(car.command.steering_angle, atan(2.7 / 20), 1e-3);
    assert_near(car.command.speed, sqrt(4 * 20), 1e-6);
}

EitherUp(follower, an_offset_closes_without_overshoot) {
    body car = start(def_for(straight_route(200)), 0, 1, 0);
    while (car.state.sample.distance < 100) {
        obey(&car, 0.01);
        assert_above(car.command.offset, -1e-3);
    }
    assert_near(car.command.offset, 0, 1e-5);
}

EitherUp(follower, a_body_that_faces_away_turns_round_and_finishes) {
    for (int sidesteps = 0; sidesteps < 2; sidesteps++) {
        hexa_follower_def def = def_for(straight_route(100));
        def.sidesteps = sidesteps;
        body it = start(def, -3, 8, 3);
        for (int i = 0; i < 3000; i++) {
            obey(&it, 0.01);
        }
        assert_equal(it.state.phase, HEXA_CAR_FINISHED);
        assert_vec3_near(it.position, hexa_vec3_make(100, 0, 0), 0.06);
    }
}

EitherUp(follower, progress_never_jumps_at_the_crossing_of_a_figure_of_eight) {
    hexa_follower_def def = def_for(figure_of_eight(0.5));
    def.sidesteps = true;
    def.car.top_speed = 0.05;
    def.lookahead = 0.05;
    body walker = start(def, 0, 0, 0);
    uint64_t seed = 6;
    while (walker.state.laps < 2) {
        double before = walker.state.sample.distance;
        walker.position = hexa_vec3_add(walker.position, random_vec3(&seed, 0.0005));
        obey(&walker, 0.02);
        assert_near(walker.state.sample.distance - before, 0.002, 0.002 + 1e-12);
        assert_near(walker.command.offset, 0, 0.01);
    }
    assert_near(walker.state.time, 2 * 2 * HEXA_PI / 0.05, 5);
}

EitherUp(follower, a_route_that_ends_where_it_starts_is_driven_whole) {
    hexa_road_point points[] = {LEFT(0, 0), LEFT(9, 9), LEFT(0, 18), LEFT(-9, 9), LINE(0, 0)};
    body car = start(def_for(OPEN_ROUTE(points)), -0.1, 0, 0);
    double travelled = 0;
    while (car.state.phase != HEXA_CAR_FINISHED) {
        obey(&car, 0.01);
        travelled += car.command.speed * 0.01;
    }
    assert_near(travelled, 18 * HEXA_PI, 0.2);
}

static void assert_laps_thrice(const hexa_route *route, bool sidesteps, double min_radius) {
    hexa_follower_def def = def_for(route);
    def.sidesteps = sidesteps;
    def.min_radius = min_radius;
    hexa_route_sample first = sample_at(route, 0);
    body it = start(def, first.position.x, first.position.y, first.heading);
    double length = hexa_route_get_length(route);
    double travelled = 0;
    while (it.state.laps < 3) {
        obey(&it, 0.02);
        travelled += it.command.speed * 0.02;
        assert_below(travelled, 3 * (length + 40));
    }
    assert_above(travelled, 3 * (length - 20 - 9 * min_radius));
}

EitherUp(follower, sharp_corners_and_roads_that_double_back_are_taken) {
    uint64_t seed = 11;
    for (int i = 0; i < sweep_size(30, 1000); i++) {
        hexa_vec3 far = hexa_vec3_add(random_vec3(&seed, 20), hexa_vec3_make(60, 0, 0));
        hexa_vec3 aside = random_vec3(&seed, i % 3 * i % 30);
        hexa_vec3 waypoints[] = {{0, 0, 0}, far, hexa_vec3_add_scaled(aside, far, 0.3)};
        hexa_route_def def = hexa_route_def_default();
        def.waypoints = waypoints;
        def.point_count = 3;
        def.loop = true;
        assert_laps_thrice(route_from(&def), i % 2 == 0, 0);
        assert_laps_thrice(route_from(&def), false, 4);
    }
}

EitherUp(follower, standing_still_on_a_sparse_route_leaves_the_target_put) {
    body car = start(def_for(straight_route(1000)), 3, 0.5, 0);
    for (int i = 0; i < 100; i++) {
        ask(&car, 0.1);
        assert_near(car.state.sample.distance, 3, 1e-12);
        assert_near(car.command.offset, 0.5, 1e-12);
    }
}

EitherUp(follower, steps_longer_than_the_tolerance_stop_at_the_end_and_stay_stopped) {
    body car = start(def_for(straight_route(100)), 0, 0, 0);
    for (int i = 0; i < 30; i++) {
        obey(&car, 1);
        assert_below(car.position.x, 100 + 1e-9);
    }
    assert_near(car.position.x, 100, 0.05);
    car.position.x = 90;
    ask(&car, 1);
    assert_equal(car.state.phase, HEXA_CAR_FINISHED);
    assert_near(car.command.speed, 0, 0);
}

EitherUp(follower, a_body_that_is_flung_past_every_halt_gets_each_event_once) {
    body car = start(def_for(two_bend_trip()), 70, 27, 0);
    int counts[HEXA_CAR_EVENT_END + 1] = {0};
    for (int i = 0; i < 100; i++) {
        ask(&car, 0.1);
        for (hexa_car_event event; hexa_follower_poll_event(car.follower, &event);) {
            counts[event.kind]++;
        }
    }
    assert_equal(counts[HEXA_CAR_EVENT_POINT], 8);
    assert_equal(counts[HEXA_CAR_EVENT_PICK_UP], 1);
    assert_equal(counts[HEXA_CAR_EVENT_READY], 2);
    assert_equal(counts[HEXA_CAR_EVENT_END], 1);
}

EitherUp(follower, a_loop_that_backs_along_itself_is_shuttled) {
    hexa_road_point points[] = {LEFT(0, 0), reversed(RIGHT(8, 8)), LINE(0, 0),
                                reversed(LINE(5, 0))};
    for (int sidesteps = 0; sidesteps < 2; sidesteps++) {
        hexa_follower_def def = def_for(LOOP_ROUTE(points));
        def.sidesteps = sidesteps;
        body it = start(def, 0, 0, 0);
        int changes = 0;
        while (it.state.laps < 3) {
            bool before = it.command.reverse;
            obey(&it, 0.01);
            changes += it.command.reverse != before;
            assert_near(it.command.offset, 0, 0.02);
            assert_near(it.heading, HEXA_PI / 4, HEXA_PI / 4 + 0.03);
            assert_below(it.state.time, 100);
        }
        assert_equal(changes, 12);
    }
}

EitherUp(follower, bad_input_is_refused) {
    hexa_follower_def def = def_for(straight_route(10));
    hexa_follower *follower = NULL;
    assert_ok(hexa_follower_create(&def, &follower));
    hexa_follower_command command;
    assert_fails(hexa_follower_step(follower, hexa_pose_at(NAN, 0, 0), 0, 1, 1, &command),
                 HEXA_ERROR_ARGUMENT, "pose");
    assert_fails(hexa_follower_step(follower, hexa_pose_identity(), 0, 1, 0, &command),
                 HEXA_ERROR_ARGUMENT, "seconds");
    hexa_follower_destroy(follower);
    def.lookahead = 0;
    assert_fails(hexa_follower_create(&def, &follower), HEXA_ERROR_ARGUMENT, "lookahead");
}
