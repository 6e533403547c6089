#include "vehicle/garage.h"

static garage saloon(void) {
    return garage_open(hexa_vehicle_def_default());
}

static hexa_joint_state wheel_state(const garage *car, int wheel) {
    hexa_joint_state state;
    assert_ok(hexa_joint_get_state(car->world, car->parts.joints[wheel], &state));
    return state;
}

static hexa_world_stats stats_of(const garage *car) {
    hexa_world_stats stats;
    assert_ok(hexa_world_get_stats(car->world, &stats));
    return stats;
}

EitherUp(vehicle, it_stands_level_wherever_its_weight_lies_and_then_sleeps) {
    hexa_vehicle_def def = hexa_vehicle_def_default();
    def.chassis_center = hexa_vec3_make(1.8, 0.2, 0.55);
    garage car = garage_open(def);
    assert_vec3_near(garage_drive(&car, CONTROLS(0, 0, 100), 3).pose.position,
                     hexa_vec3_make(0, 0, 0), 1e-3);
    double front = 0;
    for (int wheel = 0; wheel < HEXA_VEHICLE_WHEELS; wheel++) {
        hexa_vec3 force;
        assert_ok(hexa_body_get_contact_force(car.world, car.parts.wheels[wheel], &force));
        front += wheel < 2 ? in_scene(force).z : 0;
        assert_near(wheel_state(&car, wheel).pose.position.z, 0, 2e-4);
    }
    assert_near(front, (1200 * 1.8 / 2.7 + 40) * GRAVITY, 20);
    garage_drive(&car, CONTROLS(0, 0, 100), 0.01);
    assert_equal(stats_of(&car).awake_bodies, 0);
    assert_above(garage_drive(&car, CONTROLS(0, 1000, 0), 1).speed, 2);
}

EitherUp(vehicle, a_load_sinks_it_by_its_springs_as_far_as_their_stops) {
    static const double loads[] = {8000, 60000};
    static const double sags[] = {8000 / (4 * 40000.0), 0.12};
    for (int i = 0; i < 2; i++) {
        garage car = saloon();
        for (int step = 0; step < 30; step++) {
            assert_ok(hexa_body_apply_force(car.world, car.parts.chassis,
                                            placed(hexa_vec3_make(0, 0, -loads[i]))));
            assert_ok(hexa_world_step(car.world, 0.1));
        }
        assert_near(wheel_state(&car, 2).pose.position.z, sags[i], 5e-4);
    }
}

EitherUp(vehicle, drive_and_brake_torques_give_newtons_accelerations) {
    garage car = saloon();
    double fast = garage_drive(&car, CONTROLS(0, 1500, 0), 4).speed;
    assert_near(fast, 4 * 1500 / RADIUS / ROLLING_MASS, 0.02);
    assert_near(wheel_state(&car, 3).velocity, fast / RADIUS, 0.01);
    assert_near(garage_drive(&car, CONTROLS(0, 0, 0), 4).speed, fast, 0.02);
    assert_near(garage_drive(&car, CONTROLS(0, 0, 2000), 2).speed,
                fast - 2 * 2000 / RADIUS / ROLLING_MASS, 0.04);
    assert_near(garage_drive(&car, CONTROLS(0, 0, 2000), 4).speed, 0, 1e-3);
    assert_near(garage_drive(&car, CONTROLS(0, -1000, 0), 2).speed,
                -2 * 1000 / RADIUS / ROLLING_MASS, 0.03);
}

EitherUp(vehicle, on_ice_friction_alone_sets_the_acceleration) {
    hexa_vehicle_def def = hexa_vehicle_def_default();
    def.friction = 0.01; // 0.1 against the ground's 1
    garage car = garage_open(def);
    assert_near(garage_drive(&car, CONTROLS(0, 3000, 0), 3).speed, 3 * 0.1 * GRAVITY, 0.05);
    assert_near(wheel_state(&car, 2).velocity * RADIUS, def.top_speed, 0.01 * def.top_speed);
}

EitherUp(vehicle, the_brakes_hold_it_on_a_slope_that_it_rolls_down_without_them) {
    hexa_vehicle_def def = hexa_vehicle_def_default();
    def.pose.rotation = hexa_quat_from_rpy(0, 0.2, 0);
    garage car = garage_open(def);
    hexa_vehicle_state held = garage_drive(&car, CONTROLS(0, 0, HEXA_UNLIMITED), 5);
    assert_below(hexa_vec3_length(held.pose.position), 0.01);
    assert_near(garage_drive(&car, CONTROLS(0, 0, 0), 2).speed,
                2 * GRAVITY * sin(0.2) * MASS / ROLLING_MASS, 0.03);
}

EitherUp(vehicle, its_wheels_steer_about_one_point_and_it_circles_that) {
    for (int side = -1; side <= 1; side += 2) {
        garage car = saloon();
        assert_near(garage_drive(&car, CONTROLS(side * 0.5, 0, 0), 0.1).steering_angle, side * 0.25,
                    1e-9);
        double radius = side * 2.7 / tan(0.5);
        hexa_pose start = garage_drive(&car, CONTROLS(side * 0.5, 500, 0), 2).pose;
        assert_near(2.7 / tan(wheel_state(&car, 0).angles.z), radius - 0.8, 0.01);
        assert_near(2.7 / tan(wheel_state(&car, 1).angles.z), radius + 0.8, 0.01);
        hexa_vec3 center = hexa_pose_apply(start, hexa_vec3_make(0, radius, 0));
        for (int i = 0; i < 8; i++) {
            hexa_vehicle_state state = garage_drive(&car, CONTROLS(side * 0.5, 0, 0), 1);
            assert_near(hexa_vec3_distance(state.pose.position, center), fabs(radius), 0.05);
            assert_above(state.speed, 1.5);
        }
        assert_equal(stats_of(&car).solver_warnings, 0);
    }
}

EitherUp(vehicle, a_scale_model_takes_the_same_path) {
    garage car = saloon();
    hexa_vec3 full = garage_drive(&car, CONTROLS(0.2, 1000, 0), 3).pose.position;
    car = garage_open(hexa_vehicle_def_scale(car.def, 0.25));
    hexa_vec3 model = garage_drive(&car, CONTROLS(0.2, 1000.0 / 256, 0), 1.5).pose.position;
    assert_above(full.y, 2);
    assert_vec3_near(hexa_vec3_scale(model, 4), full, 0.1);
}

EitherUp(vehicle, a_snapshot_rewinds_it_in_the_middle_of_steering) {
    static unsigned char snapshot[1 << 16];
    garage car = saloon();
    garage_drive(&car, CONTROLS(0.6, 900, 0), 0.1);
    size_t size = 0;
    uint64_t hashes[2];
    assert_ok(hexa_world_save_snapshot(car.world, snapshot, sizeof snapshot, &size));
    for (int i = 0; i < 2; i++) {
        assert_ok(hexa_world_restore_snapshot(car.world, snapshot, size));
        assert_near(garage_state(&car).controls.drive_torque, 900, 0);
        assert_ok(hexa_world_step(car.world, 1));
        assert_ok(hexa_world_get_hash(car.world, &hashes[i]));
        garage_drive(&car, CONTROLS(-0.3, 0, 700), 0.5);
    }
    assert_true(hashes[0] == hashes[1]);
}

static void count_wheel(void *context, const hexa_draw_solid *solid) {
    if (solid->geometry.kind == HEXA_GEOMETRY_CYLINDER) {
        assert_near(
            fabs(in_scene(hexa_quat_rotate(solid->pose.rotation, hexa_vec3_make(0, 0, 1))).y), 1,
            1e-9);
        ++*(int *)context;
    }
}

EitherUp(vehicle, it_draws_its_wheels_outlives_one_and_leaves_nothing_behind) {
    garage car = saloon();
    assert_ok(hexa_body_destroy(car.world, car.parts.wheels[0]));
    int wheels = 0;
    hexa_draw draw = hexa_draw_default();
    draw.context = &wheels;
    draw.solid = count_wheel;
    assert_ok(hexa_world_draw(car.world, &draw));
    assert_equal(wheels, 3);
    assert_above(garage_drive(&car, CONTROLS(0.2, 2000, 0), 1).speed, 0.5);
    assert_ok(hexa_vehicle_destroy(car.world, car.vehicle));
    assert_equal(stats_of(&car).bodies + stats_of(&car).joints, 0);
    assert_fails(hexa_vehicle_destroy(car.world, car.vehicle), HEXA_ERROR_ID, "vehicle");

    car = saloon();
    assert_true(hexa_vehicle_exists(car.world, car.vehicle));
    assert_ok(hexa_body_destroy(car.world, car.parts.chassis));
    assert_true(!hexa_vehicle_exists(car.world, car.vehicle));
}

EitherUp(vehicle, controls_are_capped_and_the_user_pointer_is_kept) {
    garage car = saloon();
    hexa_vehicle_controls kept = garage_drive(&car, CONTROLS(-9, 1e9, 1e9), 0).controls;
    assert_true(kept.steering_angle == -0.7 && kept.drive_torque == 3000 &&
                kept.brake_torque == 4000);
    void *user = NULL;
    hexa_vehicle_def def;
    assert_ok(hexa_vehicle_set_user(car.world, car.vehicle, &car));
    assert_ok(hexa_vehicle_get_user(car.world, car.vehicle, &user));
    assert_ok(hexa_vehicle_get_def(car.world, car.vehicle, &def));
    assert_true(user == &car && def.user == &car && def.wheelbase == 2.7);
}

EitherUp(vehicle, bad_input_is_refused_and_adds_nothing) {
    garage car = saloon();
    assert_fails(hexa_vehicle_set_controls(car.world, car.vehicle, CONTROLS(NAN, 0, 0)),
                 HEXA_ERROR_ARGUMENT, "steering_angle");
    assert_fails(hexa_vehicle_set_controls(car.world, car.vehicle, CONTROLS(0, 0, -1)),
                 HEXA_ERROR_ARGUMENT, "brake_torque");
    hexa_vehicle_id other;
    hexa_vehicle_def def = car.def;
    def.wheel_radius = 0.9;
    assert_fails(hexa_vehicle_create(car.world, &def, &other), HEXA_ERROR_ARGUMENT, "wheel_radius");
    def = hexa_vehicle_def_scale(car.def, 0);
    assert_fails(hexa_vehicle_create(car.world, &def, &other), HEXA_ERROR_ARGUMENT, "wheelbase");
    def = car.def;
    def.pose.position.x = HEXA_MAX_POSITION - 2; // its front wheels would be out of bounds
    assert_true(hexa_vehicle_create(car.world, &def, &other) != HEXA_OK);
    assert_equal(stats_of(&car).bodies, 5);
}
