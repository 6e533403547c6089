#include "device/rig.h"

#define HEAVY 1e4 // kg and kg m^2: a body whose motion barely changes what acts on it

static hexa_propeller_def propeller_on(hexa_body_id body, double t1, double t2, double q1,
                                       double q2) {
    hexa_propeller_def def = hexa_propeller_def_default();
    def.body = body;
    def.thrust_constants[0] = t1;
    def.thrust_constants[1] = t2;
    def.torque_constants[0] = q1;
    def.torque_constants[1] = q2;
    def.max_velocity = 1000;
    return def;
}

static hexa_device_id start(hexa_world *world, hexa_propeller_def def, double velocity) {
    hexa_device_id propeller;
    assert_ok(hexa_propeller_create(world, &def, &propeller));
    assert_ok(hexa_propeller_set_velocity(world, propeller, velocity));
    return propeller;
}

static hexa_propeller_state propeller_state(const hexa_world *world, hexa_device_id propeller) {
    hexa_propeller_state state;
    assert_ok(hexa_propeller_get_state(world, propeller, &state));
    return state;
}

// Holds the change in a heavy body's momentum over a short time to a force and a torque.
static void assert_load(hexa_world *world, hexa_body_id body, hexa_vec3 force, hexa_vec3 torque) {
    const double seconds = 0.01;
    hexa_body_state before = scene_state(world, body);
    advance(world, seconds);
    hexa_body_state after = scene_state(world, body);
    hexa_vec3 gain = hexa_vec3_sub(after.linear_velocity, before.linear_velocity);
    hexa_vec3 spin = hexa_vec3_sub(after.angular_velocity, before.angular_velocity);
    assert_vec3_near(hexa_vec3_scale(gain, HEAVY / seconds), force,
                     0.01 * hexa_vec3_length(force) + 1e-6);
    assert_vec3_near(hexa_vec3_scale(spin, HEAVY / seconds), torque,
                     0.01 * hexa_vec3_length(torque) + 1e-6);
}

Test(propeller, by_default_pushes_along_x_with_speed_squared_and_twists_back) {
    hexa_world *world = weightless_world();
    hexa_propeller_def def = hexa_propeller_def_default();
    def.body = add_free_body(world, hexa_pose_identity(), HEAVY, HEAVY);
    hexa_device_id propeller = start(world, def, 3);
    assert_load(world, def.body, (hexa_vec3){9, 0, 0}, (hexa_vec3){-9, 0, 0});
    assert_ok(hexa_propeller_set_velocity(world, propeller, -50));
    assert_load(world, def.body, (hexa_vec3){-100, 0, 0}, (hexa_vec3){100, 0, 0});
    assert_fails(hexa_propeller_set_velocity(world, propeller, NAN), HEXA_ERROR_ARGUMENT,
                 "velocity");
    hexa_world_destroy(world);
}

Test(propeller, inflow_takes_the_same_toll_however_the_craft_is_tilted) {
    uint64_t seed = 1;
    for (int i = 0; i < 20; i++) {
        hexa_world *world = weightless_world();
        hexa_quat tilt = i == 0 ? hexa_quat_identity() : random_quat(&seed);
        hexa_body_id body = add_free_body(world, (hexa_pose){.rotation = tilt}, HEAVY, HEAVY);
        hexa_propeller_def def = propeller_on(body, 2, 0.5, 0.3, 0.1);
        def.axis = (hexa_vec3){0, 0, 7};
        hexa_device_id propeller = start(world, def, 10);
        hexa_vec3 velocity = hexa_quat_rotate(tilt, (hexa_vec3){i % 2 * 3, 0, 4});
        assert_ok(hexa_body_set_velocity(world, body, velocity, (hexa_vec3){0, 0, 0}));
        assert_load(world, body, hexa_quat_rotate(tilt, (hexa_vec3){0, 0, 200 - 20}),
                    hexa_quat_rotate(tilt, (hexa_vec3){0, 0, -(30 - 4)}));
        assert_close(propeller_state(world, propeller).thrust, 180);
        assert_close(propeller_state(world, propeller).torque, 26);
        hexa_world_destroy(world);
    }
}

// The centre of thrust is 2 m from the centre of mass, so a yaw of -0.5 rad/s moves it at 1 m/s.
Test(propeller, acts_and_feels_inflow_at_its_centre_of_thrust) {
    hexa_world *world = weightless_world();
    hexa_body_id body = add_free_body(world, hexa_pose_at(5, 6, 7), HEAVY, HEAVY);
    hexa_mass mass;
    assert_ok(hexa_body_get_mass(world, body, &mass));
    mass.center = (hexa_vec3){0, -0.5, 0};
    assert_ok(hexa_body_set_mass(world, body, &mass));
    assert_ok(hexa_body_set_velocity(world, body, (hexa_vec3){0, 0, 0}, (hexa_vec3){0, 0, -0.5}));
    hexa_propeller_def def = propeller_on(body, 1, 3, 0, 0);
    def.center = (hexa_vec3){0, 1.5, 0};
    start(world, def, 10);
    assert_load(world, body, (hexa_vec3){70, 0, 0}, (hexa_vec3){0, 0, -140});
    hexa_world_destroy(world);
}

Test(propeller, opposite_hands_add_their_thrust_and_cancel_their_torque) {
    for (int inflow = 0; inflow <= 2; inflow += 2) {
        hexa_world *world = weightless_world();
        hexa_body_id body = add_free_body(world, hexa_pose_identity(), HEAVY, HEAVY);
        assert_ok(
            hexa_body_set_velocity(world, body, (hexa_vec3){inflow, 0, 0}, (hexa_vec3){0, 0, 0}));
        start(world, propeller_on(body, 1, 0.5, 0.1, 0.2), 10);
        start(world, propeller_on(body, -1, 0.5, 0.1, -0.2), -10);
        assert_load(world, body, (hexa_vec3){200 - 10 * inflow, 0, 0}, (hexa_vec3){0, 0, 0});
        hexa_world_destroy(world);
    }
}

Test(propeller, hovers_when_its_thrust_is_the_weight) {
    hexa_world_def earth = hexa_world_def_default();
    hexa_world *world = NULL;
    assert_ok(hexa_world_create(&earth, &world));
    hexa_body_id body = add_free_body(world, hexa_pose_at(0, 0, 1), 2, 0.1);
    hexa_propeller_def def = propeller_on(body, 1e-3, 0, 0, 0);
    def.axis = (hexa_vec3){0, 0, 1};
    double hover = sqrt(2 * 9.81 / 1e-3);
    hexa_device_id propeller = start(world, def, hover);
    advance(world, 10);
    assert_near(scene_state(world, body).center.z, 1, 1e-6);
    assert_ok(hexa_propeller_set_velocity(world, propeller, 0));
    advance(world, 0.2);
    assert_close(scene_state(world, body).linear_velocity.z, -0.2 * 9.81);
    hexa_world_destroy(world);
}

Test(propeller, spins_up_at_its_acceleration_and_reads_fast_above_24_pi) {
    hexa_world *world = weightless_world();
    hexa_propeller_def def =
        propeller_on(add_free_body(world, hexa_pose_identity(), HEAVY, HEAVY), 1, 0, 0, 0);
    def.acceleration = 100;
    def.max_velocity = 90;
    hexa_device_id propeller = start(world, def, -200);
    advance(world, 0.75);
    assert_close(propeller_state(world, propeller).velocity, -75);
    assert_true(!propeller_state(world, propeller).fast);
    advance(world, 0.01);
    assert_true(propeller_state(world, propeller).fast);
    advance(world, 1);
    assert_close(propeller_state(world, propeller).velocity, -90);
    hexa_world_destroy(world);
}

// Its thrust, 0.5 m from the hinge, is held by the link's motor.
Test(propeller, drives_a_link_or_a_hinged_body) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = axle_add_motor(&axle, NULL);
        hexa_propeller_def def = propeller_on(axle.body, 1, 0, 0, 0);
        def.center = (hexa_vec3){0, 0.5, 0};
        start(axle.world, def, 2);
        advance(axle.world, 1);
        assert_near(motor_state(&axle, motor).force, axle_slides(&axle) ? 0 : 2, 0.02);
    }
}

Test(propeller, its_top_torque_caps_its_acceleration_and_its_drag_as_in_webots) {
    hexa_world *world = weightless_world();
    hexa_body_id body = add_free_body(world, hexa_pose_identity(), HEAVY, HEAVY);
    hexa_propeller_def def = propeller_on(body, 0, 0, 1, 0);
    def.max_torque = 10;
    def.fast_threshold = 6;
    hexa_device_id propeller = start(world, def, 100);
    advance(world, 0.5);
    assert_near(propeller_state(world, propeller).velocity, 5, 1e-9);
    assert_true(!propeller_state(world, propeller).fast);
    assert_load(world, body, VEC_ZERO, VEC(-10, 0, 0));
    assert_ok(hexa_propeller_set_acceleration(world, propeller, 2));
    advance(world, 1);
    assert_near(propeller_state(world, propeller).velocity, 7.1, 1e-9);
    assert_true(propeller_state(world, propeller).fast);
    hexa_world_destroy(world);
}

// I w' = torque - q w^2 gives w = sqrt(torque / q) tanh(t sqrt(torque q) / I).
Test(propeller, under_a_torque_it_speeds_up_until_its_drag_is_as_great) {
    static const double inertias[] = {0.2, 1e-7};
    hexa_world *world = weightless_world();
    hexa_propeller_def def =
        propeller_on(add_free_body(world, hexa_pose_identity(), HEAVY, HEAVY), 0, 0, 0.01, 0);
    for (int i = 0; i < 2; i++) {
        def.inertia = inertias[i];
        hexa_device_id propeller = start(world, def, 0);
        assert_ok(hexa_propeller_set_torque(world, propeller, 4));
        advance(world, 1);
        assert_close(propeller_state(world, propeller).velocity, 20 * tanh(0.2 / def.inertia));
        advance(world, 5);
        assert_close(propeller_state(world, propeller).torque, 4);
    }
    hexa_world_destroy(world);
}

Test(propeller, in_position_mode_it_stops_on_its_target_in_the_least_time) {
    hexa_world *world = weightless_world();
    hexa_propeller_def def =
        propeller_on(add_free_body(world, hexa_pose_identity(), HEAVY, HEAVY), 1, 0, 0, 0);
    def.max_velocity = 10;
    def.acceleration = 20;
    hexa_device_id propeller = start(world, def, 0);
    assert_ok(hexa_propeller_set_position(world, propeller, -15));
    advance(world, 1.9);
    assert_near(propeller_state(world, propeller).position, -14.9, 0.01);
    advance(world, 0.11);
    assert_near(propeller_state(world, propeller).position, -15, 1e-9);
    assert_near(propeller_state(world, propeller).thrust, 0, 1e-9);
    assert_fails(hexa_propeller_set_position(world, propeller, NAN), HEXA_ERROR_ARGUMENT,
                 "position");
    hexa_world_destroy(world);
}
