#include "vehicle/garage.h"

static garage on_tyres(hexa_tyre tyre) {
    hexa_vehicle_def def = hexa_vehicle_def_default();
    def.tyre = tyre;
    def.max_brake_torque = 20000;
    return garage_open(def);
}

static hexa_vehicle_state reach_speed(const garage *car, double speed) {
    while (garage_drive(car, CONTROLS(0, 2000, 0), 0.02).speed < speed) {
    }
    return garage_drive(car, CONTROLS(0, 0, 0), 1);
}

static void add_block(const garage *car, hexa_vec3 size, hexa_pose pose) {
    hexa_shape_def block = hexa_shape_def_default();
    block.geometry = hexa_geometry_box(size.x, size.y, size.z);
    block.pose = placed_pose(pose);
    assert_ok(hexa_shape_create(car->world, HEXA_BODY_WORLD, &block, NULL));
}

static bool passes_gate(hexa_tyre tyre, double width, double torque) {
    garage car = on_tyres(tyre);
    for (int side = -1; side <= 1; side += 2) {
        add_block(&car, hexa_vec3_make(1, 1, 0.4), hexa_pose_at(20, side * (width + 1) / 2, 0.2));
    }
    double seconds = sqrt(2 * 30 * ROLLING_MASS * RADIUS / torque);
    return fabs(garage_drive(&car, CONTROLS(0, torque, 0), seconds).pose.position.x - 30) < 0.2;
}

// It is 1.84 m across its tyres, and 2.26 m across spheres.
EitherUp(tyre, it_collides_at_its_true_width_unless_it_is_asked_to_be_a_sphere) {
    assert_true(passes_gate((hexa_tyre){0}, 1.86, 300));
    assert_true(passes_gate((hexa_tyre){0}, 1.86, 3000));
    assert_true(!passes_gate((hexa_tyre){0}, 1.8, 300));
    assert_true(!passes_gate((hexa_tyre){.spherical = true}, 2.1, 300));

    garage car = on_tyres((hexa_tyre){0});
    hexa_ray_hit hit;
    assert_ok(hexa_world_cast_ray(car.world, placed(hexa_vec3_make(0, 5, 0.2)),
                                  placed(hexa_vec3_make(0, -1, 0)), 9, NULL, &hit));
    assert_near(hit.distance, 5 - 0.92, 1e-9);
}

EitherUp(tyre, it_climbs_a_kerb_head_on_and_at_a_slant) {
    for (int slant = 0; slant < 2; slant++) {
        garage car = on_tyres(hexa_tyre_road());
        add_block(&car, hexa_vec3_make(40, 60, 0.2),
                  hexa_pose_mul(hexa_pose_make(hexa_vec3_make(8, 0, 0),
                                               hexa_quat_from_rpy(0, 0, 0.8 * slant)),
                                hexa_pose_at(20, 0, 0)));
        hexa_vehicle_state state = garage_drive(&car, CONTROLS(0, 700, 0), 6);
        assert_above(state.pose.position.x, 15);
        assert_near(state.pose.position.z, 0.1, 0.005);
    }
}

EitherUp(tyre, coasting_loses_speed_by_the_rolling_resistance) {
    garage car = on_tyres(hexa_tyre_road());
    double before = reach_speed(&car, 15).speed;
    double lost = before - garage_drive(&car, CONTROLS(0, 0, 0), 10).speed;
    assert_near(lost / (10 * 0.012 * GRAVITY * MASS / ROLLING_MASS), 1, 0.01);
}

static double braking_distance(double torque, double *speed) {
    garage car = on_tyres(hexa_tyre_road());
    hexa_vehicle_state start = reach_speed(&car, 25);
    hexa_vehicle_state end = garage_drive(&car, CONTROLS(0, 0, torque), 8);
    assert_near(end.speed, 0, 1e-3);
    *speed = start.speed;
    return end.pose.position.x - start.pose.position.x;
}

EitherUp(tyre, braking_distance_is_the_closed_forms_rolling_and_locked) {
    double v = 0;
    double rolling = braking_distance(2500, &v);
    assert_near(rolling / (v * v / 2 * ROLLING_MASS / (2500 / RADIUS + 0.012 * MASS * GRAVITY)), 1,
                0.01);
    double locked = braking_distance(20000, &v);
    assert_near(locked / (v * v / (2 * 0.8 * GRAVITY)), 1, 0.02);
}

// The brush model's slip for a share of the grip.
static double slip_for(double share) {
    return 0.15 * (1 - cbrt(1 - share));
}

EitherUp(tyre, a_driven_wheel_slips_as_the_curve_says) {
    for (int stepper = 0; stepper < 2; stepper++) {
        garage car = on_tyres(hexa_tyre_road());
        hexa_world_def def = upright_world_def();
        def.stepper = stepper ? HEXA_STEPPER_EXACT : def.stepper;
        assert_ok(hexa_world_set_def(car.world, &def));
        hexa_vehicle_state state = garage_drive(&car, CONTROLS(0, 2500, 0), 3);
        hexa_joint_state wheel;
        hexa_vec3 force;
        assert_ok(hexa_joint_get_state(car.world, car.parts.joints[2], &wheel));
        assert_ok(hexa_body_get_contact_force(car.world, car.parts.wheels[2], &force));
        double slip = 1 - state.speed / (wheel.velocity * RADIUS);
        assert_near(slip / slip_for(force.x / in_scene(force).z), 1, 0.03);
    }
}

// With its weight midway and a stiffness in proportion to the load, it steers neutrally, and its
// rear axle drifts by the slip that the bend needs.
EitherUp(tyre, steady_cornering_has_the_bicycle_models_radius_and_slip_angle) {
    garage car = on_tyres(hexa_tyre_road());
    hexa_vehicle_state state = reach_speed(&car, 15);
    for (int i = 0; i < 600; i++) {
        state = garage_drive(&car, CONTROLS(0.05, 150 + 3000 * (15 - state.speed), 0), 0.01);
    }
    hexa_body_state chassis;
    hexa_vec3 velocity;
    assert_ok(hexa_body_get_state(car.world, car.parts.chassis, &chassis));
    assert_ok(hexa_body_get_point_velocity(car.world, car.parts.chassis,
                                           placed(state.pose.position), &velocity));
    double yaw_rate = in_scene(chassis.angular_velocity).z;
    assert_near(state.speed / yaw_rate / (2.7 / tan(0.05)), 1, 0.03);
    double drift = -hexa_quat_unrotate(state.pose.rotation, in_scene(velocity)).y / state.speed;
    assert_near(drift / slip_for(state.speed * yaw_rate / GRAVITY), 1, 0.03);
}

EitherUp(tyre, parked_across_a_slope_it_does_not_creep) {
    hexa_vehicle_def def = hexa_vehicle_def_default();
    def.pose.rotation = hexa_quat_from_rpy(0.2, 0.2, 0);
    def.tyre = hexa_tyre_road();
    garage car = garage_open(def);
    hexa_vec3 settled = garage_drive(&car, CONTROLS(0, 0, HEXA_UNLIMITED), 3).pose.position;
    assert_vec3_near(garage_drive(&car, CONTROLS(0, 0, HEXA_UNLIMITED), 20).pose.position, settled,
                     1e-3);
    def.tyre.peak_slip = 1;
    assert_fails(hexa_vehicle_create(car.world, &def, &car.vehicle), HEXA_ERROR_ARGUMENT,
                 "peak_slip");
}
