// Real servos against the closed forms of their law, on a bolted arm, and in lanes beside worlds.
#include <hexa/hexa.h>

#include "batch/fleet.h"
#include "dynamics/rig.h"
#include "support/scene.h"

#define ARM 0.1 // m
#define BOB 0.2 // kg
#define MOMENT (BOB * ARM * ARM + 1e-5)
#define LOAD (BOB * ARM * SCENE_GRAVITY)

// A bob on a hinge about y, level at angle 0, so that gravity turns it the positive way.
typedef struct bench {
    hexa_world *world;
    hexa_multibody_id id;
} bench;

static bench mount(hexa_actuator servo, double gravity, hexa_solver solver) {
    hexa_link_def links[] = {hexa_link_def_default(), hexa_link_def_default()};
    links[1].axis = VEC(0, 1, 0);
    links[1].mass = hexa_mass_transform(round_mass(BOB, 1e-5), hexa_pose_at(ARM, 0, 0));
    links[1].actuator = &servo;
    hexa_multibody_def def = hexa_multibody_def_default();
    def.links = links;
    def.link_count = 2;
    def.fixed_base = true;
    def.solver = solver;
    bench made = {.world = scene_wakeful(VEC(0, 0, -gravity))};
    assert_ok(hexa_multibody_create(made.world, &def, &made.id));
    return made;
}

static hexa_servo_state run(bench b, hexa_servo_mode mode, double command, double seconds) {
    assert_ok(hexa_multibody_set_command(b.world, b.id, 0, mode, command));
    scene_run(b.world, seconds);
    hexa_servo_state state;
    assert_ok(hexa_multibody_get_servo_state(b.world, b.id, 0, &state));
    return state;
}

static hexa_servo_state after(hexa_actuator servo, double gravity, double angle, double seconds) {
    bench b = mount(servo, gravity, HEXA_SOLVER_AUTO);
    hexa_servo_state state = run(b, HEXA_SERVO_POSITION, angle, seconds);
    hexa_world_destroy(b.world);
    return state;
}

Test(actuator, its_top_speed_goes_with_its_voltage_less_its_friction) {
    hexa_actuator servo = hexa_actuator_default();
    assert_near(after(servo, 0, 100, 1).speed, 6, 1e-6);
    servo.voltage = 4.5;
    servo.friction = 0.1;
    assert_near(after(servo, 0, 100, 1).speed, 6 * (0.75 - 0.1), 1e-6);
}

Test(actuator, its_rotor_slows_its_start) {
    hexa_actuator servo = hexa_actuator_default();
    servo.rotor_inertia = 0.1;
    double time_constant = (MOMENT + 0.1) * servo.no_load_speed / servo.stall_torque;
    assert_near(after(servo, 0, 100, 0.6).speed, 6 * (1 - exp(-0.6 / time_constant)), 0.02);
}

Test(actuator, it_sags_by_its_band_and_draws_current_for_the_load_on_both_solvers) {
    hexa_actuator servo = hexa_actuator_default();
    servo.idle_current = 0.01;
    for (int solver = HEXA_SOLVER_AUTO; solver <= HEXA_SOLVER_ODE; solver++) {
        bench b = mount(servo, SCENE_GRAVITY, (hexa_solver)solver);
        hexa_servo_state first = run(b, HEXA_SERVO_POSITION, 0, 1);
        double torque = LOAD * cos(first.angle);
        assert_near(first.angle, servo.band * torque / servo.stall_torque, 1e-5);
        assert_near(first.current, 0.01 + 2 * torque, 1e-4);
        assert_near(run(b, HEXA_SERVO_POSITION, 0, 2).charge - first.charge, 2 * first.current,
                    1e-4);
        hexa_world_destroy(b.world);
    }
}

Test(actuator, deadband_and_backlash_add_half_their_width_to_the_sag) {
    hexa_actuator servo = hexa_actuator_default();
    servo.deadband = 0.02;
    servo.backlash = 0.04;
    double angle = after(servo, SCENE_GRAVITY, 0, 2).angle;
    assert_near(angle, 0.03 + servo.band * LOAD * cos(angle), 1e-5);
    assert_near(after(servo, 0, 0.029, 1).angle, 0, 1e-12);
}

Test(actuator, it_goes_to_the_nearest_step_plus_its_horn_error) {
    hexa_actuator servo = hexa_actuator_default();
    servo.resolution = 0.1;
    servo.horn_error = -0.02;
    assert_near(after(servo, 0, 0.349, 1).angle, 0.28, 1e-6);
    assert_near(after(servo, 0, -0.351, 1).angle, -0.42, 1e-6);
}

Test(actuator, latency_delays_the_same_motion) {
    hexa_actuator late = hexa_actuator_default();
    late.latency = 0.03;
    assert_near(after(late, 0, 1, 0.03).angle, 0, 1e-12);
    assert_near(after(late, 0, 1, 0.13).angle, after(hexa_actuator_default(), 0, 1, 0.1).angle,
                1e-9);
}

Test(actuator, it_misses_a_command_that_comes_and_goes_between_two_looks) {
    hexa_actuator servo = hexa_actuator_default();
    servo.command_rate = 10;
    bench b = mount(servo, 0, HEXA_SOLVER_AUTO);
    run(b, HEXA_SERVO_POSITION, 0, 0.02);
    run(b, HEXA_SERVO_POSITION, 1, 0.05);
    assert_near(run(b, HEXA_SERVO_POSITION, 0, 0.05).angle, 0, 1e-12);
    assert_near(run(b, HEXA_SERVO_POSITION, 1, 0.08).angle, 0, 1e-12);
    assert_above(run(b, HEXA_SERVO_POSITION, 1, 0.05).angle, 0.1);
    hexa_world_destroy(b.world);
}

Test(actuator, units_differ_within_their_kinds_tolerances) {
    int kinds = 0;
    for (; *hexa_actuator_name(kinds); kinds++) {
        hexa_actuator kind;
        assert_ok(hexa_actuator_from_name(hexa_actuator_name(kinds), &kind));
        double widest = 0;
        for (int joint = 0; joint < 100; joint++) {
            hexa_actuator unit;
            assert_ok(hexa_actuator_sample_unit(&kind, 7, joint, &unit));
            assert_near(unit.stall_torque / kind.stall_torque, 1, kind.spread);
            widest = fmax(widest, fabs(unit.horn_error));
        }
        assert_near(widest, 0.95 * kind.horn_tolerance, 0.05 * kind.horn_tolerance);
    }
    assert_equal(kinds, 7);
}

Test(actuator, bad_figures_and_names_are_refused) {
    hexa_actuator servo;
    assert_ok(hexa_actuator_from_name("LX-16A", &servo));
    assert_fails(hexa_actuator_from_name("mg99", &servo), HEXA_ERROR_ARGUMENT, "mg996r");
    hexa_actuator unit;
    servo.latency = 20;
    assert_fails(hexa_actuator_sample_unit(&servo, 1, 0, &unit), HEXA_ERROR_ARGUMENT, "latency");
    servo.voltage = NAN;
    assert_fails(hexa_actuator_sample_unit(&servo, 1, 0, &unit), HEXA_ERROR_ARGUMENT, "voltage");
}

static hexa_copy_state walk_copy(const char *name, int lanes) {
    hexa_actuator servo;
    assert_ok(hexa_actuator_from_name(name, &servo));
    hexa_batch_def def = fleet_def(1, lanes);
    def.actuator = &servo;
    def.control = HEXA_BATCH_GAITS;
    def.senses = false;
    hexa_batch *batch = fleet_create(&def);
    hexa_copy_def copy = hexa_copy_def_default();
    copy.actuator_seed = 3;
    copy.velocity.vx = 0.08;
    assert_ok(hexa_batch_reset(batch, 0, &copy));
    assert_ok(hexa_batch_step(batch, 5, NULL));
    hexa_copy_state state = fleet_state(batch, 0);
    hexa_batch_destroy(batch);
    return state;
}

Test(actuator, lanes_and_worlds_agree_on_distance_and_charge) {
    const char *const names[] = {"mg996r", "sts3215"};
    for (int i = 0; i < HX_COUNT_OF(names); i++) {
        hexa_copy_state lanes = walk_copy(names[i], IN_LANES);
        hexa_copy_state world = walk_copy(names[i], IN_WORLDS);
        assert_above(world.pose.position.x, 0.3);
        assert_near(lanes.pose.position.x / world.pose.position.x, 1, 0.02);
        assert_near(lanes.charge / world.charge, 1, 0.02);
    }
}
