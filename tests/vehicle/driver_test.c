#include "route/routes.h"
#include "support/files.h"
#include "vehicle/garage.h"

typedef struct journey {
    garage car;
    hexa_follower *follower;
    const hexa_route *route;
    double step;
    hexa_car_state trip;
    hexa_route_projection place; // found apart from the follower
    double squared_offsets;      // summed over the steps
    double worst_offset;
    int steps;
} journey;

static hexa_tyre tyres; // of the vehicles that set out

static journey set_out(const hexa_route *route, double start, double step) {
    journey it = {.route = route, .step = step, .place.sample = sample_at(route, start)};
    hexa_vehicle_def def = hexa_vehicle_def_default();
    def.pose = hexa_route_sample_to_pose(it.place.sample);
    def.tyre = tyres;
    it.car = garage_open(def);
    hexa_follower_def follower = hexa_vehicle_def_to_follower(def);
    follower.car.route = route;
    follower.car.start = start;
    assert_ok(hexa_follower_create(&follower, &it.follower));
    return it;
}

// The follower's progress must be the vehicle's own, so a change of branch fails.
static hexa_vehicle_state advance(journey *it, double throttle) {
    assert_ok(hexa_vehicle_follow(it->car.world, it->car.vehicle, it->follower, throttle, it->step,
                                  NULL));
    assert_ok(hexa_follower_get_state(it->follower, &it->trip));
    assert_near(it->trip.sample.distance, it->place.sample.distance, 0.1);
    assert_ok(hexa_world_step(it->car.world, it->step));
    hexa_vehicle_state state = garage_state(&it->car);
    assert_ok(hexa_route_project(it->route, placed(state.pose.position), it->place.sample.distance,
                                 3, &it->place));
    it->squared_offsets += it->place.offset * it->place.offset;
    it->worst_offset = fmax(it->worst_offset, fabs(it->place.offset));
    assert_below(++it->steps * it->step, 1000);
    return state;
}

static double planned_time(const hexa_route *route, double start, double end) {
    hexa_car_def def = hexa_car_def_default();
    def.route = route;
    def.start = start;
    hexa_car *car = NULL;
    assert_ok(hexa_car_create(&def, &car));
    hexa_car_state state = {0};
    while (state.sample.distance < end) {
        assert_ok(hexa_car_step(car, 1, 0.01));
        assert_ok(hexa_car_get_state(car, &state));
    }
    hexa_car_destroy(car);
    return state.time;
}

static void assert_driven_tightly(const hexa_route *route, double start, double end, double step) {
    journey it = set_out(route, start, step);
    while (it.trip.sample.distance < end) {
        advance(&it, 1);
    }
    hexa_follower_destroy(it.follower);
    double planned = planned_time(route, start, end);
    assert_near(it.trip.time, planned, 0.02 * planned);
    assert_below(sqrt(it.squared_offsets / it.steps), 0.03);
    assert_below(it.worst_offset, 0.15);
}

static const hexa_route *track(const char *path) {
    hexa_route *route = NULL;
    hexa_route_file_def def = hexa_route_file_def_default();
    def.frame = scene_frame();
    assert_ok(hexa_route_load(shared_path(path), &def, &route, 1, NULL));
    return keep_route(route);
}

EitherUp(driver, a_vehicle_laps_a_figure_of_eight_at_30_and_at_200_hz) {
    const hexa_route *route = figure_of_eight(15);
    assert_driven_tightly(route, 0, hexa_route_get_length(route), 1.0 / 30);
    assert_driven_tightly(route, 0, hexa_route_get_length(route), 0.005);
}

EitherUp(driver, a_vehicle_laps_norisring) {
    const hexa_route *route = track("corpus/tracks/racetrack-database/Norisring.csv");
    assert_driven_tightly(route, 0, hexa_route_get_length(route), 0.01);
}

EitherUp(driver, a_vehicle_laps_suzuka_and_keeps_its_branch_at_the_crossing) {
    const hexa_route *route = track("corpus/tracks/racetrack-database/Suzuka.csv");
    // The quick run takes only the stretch round the crossing, which is at 2545 m.
    int end = sweep_size(2800, (int)ceil(hexa_route_get_length(route)));
    assert_driven_tightly(route, sweep_size(2300, 0), end, 0.01);
}

EitherUp(driver, a_vehicle_halts_at_a_passenger_brakes_when_let_go_and_stays_at_the_end) {
    hexa_road_point points[] = {LINE(0, 0), typed(LINE(40, 0), HEXA_ROAD_GREETING), LINE(140, 0)};
    journey it = set_out(OPEN_ROUTE(points), 0, 0.01);
    hexa_vehicle_state state = {0};
    while (it.trip.phase != HEXA_CAR_DWELLING || it.trip.dwell_left > 0.5) {
        state = advance(&it, 1);
    }
    assert_near(state.pose.position.x, 40, 0.05);
    assert_near(state.speed, 0, 0.01);
    while (state.speed < 10) {
        state = advance(&it, 1);
    }
    double let_go = state.pose.position.x;
    for (int i = 0; i < 400; i++) {
        state = advance(&it, 0);
    }
    assert_near(state.pose.position.x - let_go, 10 * 10 / (2 * 5.0), 0.3);
    for (int i = 0; i < 1500; i++) {
        state = advance(&it, 1);
    }
    assert_equal(it.trip.phase, HEXA_CAR_FINISHED);
    assert_near(state.pose.position.x, 140, 0.05);
    hexa_follower_destroy(it.follower);
}

EitherUp(driver, a_vehicle_holds_its_speed_up_and_down_a_hill) {
    for (int rise = -30; rise <= 30; rise += 60) {
        hexa_road_point points[] = {LINE(0, 0), LINE(200, 0)};
        points[1].position.z = rise;
        journey it = set_out(OPEN_ROUTE(points), 0, 0.01);
        while (it.trip.time < 5) {
            advance(&it, 0.5);
        }
        assert_near(advance(&it, 0.5).speed, 7.5, 0.02);
        hexa_follower_destroy(it.follower);
    }
}

// Drives to the end and comes to rest. Returns the greatest distance from the route.
static double drive_to_the_end(journey *it) {
    double worst = 0;
    for (int rest = 0; rest < 100; rest += it->trip.phase == HEXA_CAR_FINISHED) {
        assert_ok(
            hexa_vehicle_follow(it->car.world, it->car.vehicle, it->follower, 1, it->step, NULL));
        assert_ok(hexa_world_step(it->car.world, it->step));
        assert_ok(hexa_follower_get_state(it->follower, &it->trip));
        hexa_vec3 position = garage_state(&it->car).pose.position;
        assert_ok(hexa_route_project(it->route, placed(position), 0, HEXA_UNLIMITED, &it->place));
        hexa_vec3 miss = hexa_vec3_sub(position, in_scene(it->place.sample.position));
        worst = fmax(worst, hypot(miss.x, miss.y));
        assert_below(it->trip.time, 200);
    }
    hexa_follower_destroy(it->follower);
    return worst;
}

EitherUp(driver, a_vehicle_backs_into_a_parking_bay_within_5_cm) {
    for (int slips = 0; slips < 2; slips++) {
        tyres = slips ? hexa_tyre_road() : tyres;
        journey it = set_out(parking_route(), 0, slips ? 1.0 / 60 : 0.01);
        assert_below(drive_to_the_end(&it), 0.15);
        hexa_pose parked = garage_state(&it.car).pose;
        assert_below(hexa_vec3_distance(parked.position, hexa_vec3_make(14, -11, 0)), 0.05);
        assert_near(hexa_quat_to_rpy(parked.rotation).z, HEXA_PI / 2, 0.015);
    }
}

// An arc of radius R that is tangent to both roads is R (1 - cos(turn / 2)) from them at most.
EitherUp(driver, a_corner_that_is_too_sharp_is_cut_on_an_arc_that_the_vehicle_can_hold) {
    static const double turns[] = {0.6, -HEXA_PI / 2, HEXA_PI / 2, 2.1};
    for (int i = 0; i < 2 * HX_COUNT_OF(turns); i++) {
        double turn = turns[i / 2];
        hexa_vec3 waypoints[] = {{0, 0, 0}, {50, 0, 0}, {50 + 30 * cos(turn), 30 * sin(turn), 0}};
        hexa_route_def def = hexa_route_def_default();
        def.waypoints = waypoints;
        def.point_count = 3;
        def.smoothing = i % 2 ? HEXA_SMOOTH_CORNERS : HEXA_SMOOTH_NONE;
        def.corner_radius = 1;
        journey it = set_out(route_from(&def), 0, 0.01);
        assert_below(drive_to_the_end(&it), 4.2 * (1 - cos(turn / 2)) + 0.1);
        assert_vec3_near(garage_state(&it.car).pose.position, waypoints[2], 0.05);
    }
}

EitherUp(driver, on_road_tyres_it_allows_for_their_drift) {
    tyres = hexa_tyre_road();
    journey it = set_out(figure_of_eight(40), 0, 0.01);
    while (it.trip.sample.distance < 120 * HEXA_PI) {
        advance(&it, 1);
    }
    assert_near(it.place.offset, 0, 0.02);
    assert_below(it.worst_offset, 0.3); // where the bend changes sides
    hexa_follower_destroy(it.follower);
}

EitherUp(driver, a_road_carries_it_over_hills_and_under_its_own_bridge) {
    hexa_road_point points[] = {LINE(-20, 0), LINE(0, 0),   LEFT(50, 0),   LEFT(70, 20),
                                LEFT(50, 40), LINE(30, 20), LINE(30, -20), LINE(30, -60)};
    static const double heights[] = {1, 1, 1, 4, 7, 8, 8, 3};
    for (int i = 0; i < HX_COUNT_OF(points); i++) {
        points[i].position.z = heights[i];
    }
    journey it = set_out(OPEN_ROUTE(points), 0, 0.01);
    assert_ok(hexa_shape_destroy(it.car.world, it.car.ground));
    assert_ok(hexa_route_create_road(it.route, it.car.world, 8, NULL, NULL));
    assert_fails(hexa_route_create_road(it.route, it.car.world, 0, NULL, NULL), HEXA_ERROR_ARGUMENT,
                 "width");
    while (it.trip.phase != HEXA_CAR_FINISHED) {
        double height = advance(&it, 1).pose.position.z;
        assert_near(height, in_scene(it.place.sample.position).z, 0.2);
    }
    assert_below(it.worst_offset, 0.03);
    hexa_follower_destroy(it.follower);
}

static hexa_body_id add_box(hexa_world *world, hexa_body_kind kind, hexa_pose pose, double side) {
    hexa_body_def def = hexa_body_def_default();
    def.kind = kind;
    def.pose = placed_pose(pose);
    hexa_body_id body;
    assert_ok(hexa_body_create(world, &def, &body));
    hexa_shape_def box = hexa_shape_def_default();
    box.geometry = hexa_geometry_box(side, side, 0.2);
    assert_ok(hexa_shape_create(world, body, &box, NULL));
    return body;
}

EitherUp(driver, a_car_moves_a_kinematic_body_exactly_and_that_carries_a_crate) {
    hexa_world_def world_def = upright_world_def();
    hexa_world *world = NULL;
    assert_ok(hexa_world_create(&world_def, &world));
    hexa_body_id deck = add_box(world, HEXA_BODY_KINEMATIC, hexa_pose_identity(), 2);
    hexa_body_id crate = add_box(world, HEXA_BODY_DYNAMIC, hexa_pose_at(0, 0, 0.2), 0.5);
    hexa_car_def def = hexa_car_def_default();
    def.route = two_bend_trip();
    def.acceleration = def.braking = def.lateral_acceleration = 2;
    hexa_car *car = NULL;
    assert_ok(hexa_car_create(&def, &car));
    hexa_pose pose = hexa_pose_identity();
    for (hexa_car_state state = {0}; state.phase != HEXA_CAR_FINISHED;) {
        assert_ok(hexa_car_step(car, 1, 0.005));
        assert_ok(hexa_car_move_body(car, world, deck));
        assert_ok(hexa_world_step(world, 0.005));
        assert_ok(hexa_car_get_state(car, &state));
        assert_ok(hexa_body_get_pose(world, deck, &pose));
        assert_vec3_near(pose.position, state.sample.position, 1e-12);
        assert_below(angle_between(pose_in_scene(pose).rotation,
                                   hexa_quat_from_rpy(0, 0, state.sample.heading)),
                     1e-7);
    }
    hexa_pose carried;
    assert_ok(hexa_body_get_pose(world, crate, &carried));
    assert_vec3_near(hexa_pose_unapply(pose, carried.position), hexa_vec3_make(0, 0, 0.2), 0.05);
    assert_fails(hexa_car_move_body(car, world, crate), HEXA_ERROR_STATE, "kinematic");
    hexa_car_destroy(car);
    hexa_world_destroy(world);
}

Test(driver, a_level_route_that_gravity_makes_a_climb_is_refused_with_the_cure) {
    const hexa_route *straight = straight_route(50);
    hexa_car_def def = hexa_car_def_default();
    def.route = two_bend_trip();
    turn_y_up();
    journey it = set_out(def.route, 0, 0.01);
    assert_fails(hexa_vehicle_follow(it.car.world, it.car.vehicle, it.follower, 1, 0.01, NULL),
                 HEXA_ERROR_STATE, "hexa_level_frame");
    hexa_follower_destroy(it.follower);
    hexa_body_id deck = add_box(it.car.world, HEXA_BODY_KINEMATIC, hexa_pose_identity(), 2);
    hexa_car *car = NULL;
    assert_ok(hexa_car_create(&def, &car));
    assert_fails(hexa_car_move_body(car, it.car.world, deck), HEXA_ERROR_STATE, "hexa_level_frame");
    hexa_car_destroy(car);
    def.route = straight;
    assert_ok(hexa_car_create(&def, &car));
    assert_ok(hexa_car_move_body(car, it.car.world, deck));
    hexa_car_destroy(car);
}
