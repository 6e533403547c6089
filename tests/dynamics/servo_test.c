// Servos, stops and losses, on one joint whose motion has a closed form.
#include "dynamics/rig.h"

#define INERTIA 0.01

static tree_rig *rig;
static hx_drive *drive;
static hx_tree_joint *joint;

static void set_up(void) {
    rig = rig_create_rotor(INERTIA);
    drive = &rig->drives[0];
    joint = &rig->state->joints[0];
}

static void tear_down(void) {
    rig_destroy(rig);
}

static void command_angle(double angle) {
    drive->mode = HEXA_SERVO_POSITION;
    drive->servo.kp = 20;
    drive->servo.kd = 0.3;
    drive->command = angle;
}

// From the base, so that the base stays put.
static void load_joint(double torque) {
    rig->loads[1].torque.y = torque;
    rig->loads[0].torque.y = -torque;
}

TestSuite(tree_servo, .init = set_up, .fini = tear_down);

Test(tree_servo, a_load_deflects_it_by_torque_over_kp) {
    command_angle(0.3);
    load_joint(-0.5);
    rig_step(rig, 400);
    assert_near(joint->angle, 0.3 - 0.5 / 20, 1e-9);
    assert_near(joint->torque, 0.5, 1e-8);
}

Test(tree_servo, its_torque_follows_the_law_at_the_steps_end) {
    command_angle(0.3);
    for (int i = 0; i < 20; i++) {
        rig_step(rig, 1);
        assert_near(joint->torque, 20 * (0.3 - joint->angle) - 0.3 * joint->speed, 1e-10);
    }
}

Test(tree_servo, any_stiffness_is_stable) {
    command_angle(1);
    drive->servo.kp = 1e9;
    drive->servo.kd = 0;
    rig_step(rig, 10);
    assert_near(joint->angle, 1, 1e-9);
}

Test(tree_servo, the_cap_sets_the_acceleration_in_every_mode) {
    command_angle(-1000);
    drive->servo.max_torque = 0.02;
    for (int mode = HEXA_SERVO_POSITION; mode <= HEXA_SERVO_TORQUE; mode++) {
        drive->mode = (hexa_servo_mode)mode;
        rig_step(rig, 100);
        assert_near(joint->speed, -(mode + 1), 1e-4);
        assert_near(joint->torque, -0.02, 0);
    }
}

Test(tree_servo, it_drives_no_faster_than_its_limit_in_any_mode) {
    command_angle(0);
    drive->servo.max_speed = 2;
    drive->servo.max_torque = 1;
    for (int mode = HEXA_SERVO_POSITION; mode <= HEXA_SERVO_TORQUE; mode++) {
        drive->mode = (hexa_servo_mode)mode;
        double sign = mode == HEXA_SERVO_VELOCITY ? -1 : 1;
        drive->command = 50 * sign;
        for (int i = 0; i < 100; i++) {
            rig_step(rig, 1);
            assert_below(fabs(joint->speed), 2 + 2e-4);
        }
        assert_near(joint->speed, 2 * sign, 2e-4);
    }
}

Test(tree_servo, a_speed_limit_leaves_the_stall_torque) {
    command_angle(0);
    drive->servo.max_speed = 0.1;
    load_joint(1);
    rig_step(rig, 4000);
    assert_near(joint->angle, 1.0 / 20, 1e-6);
}

Test(tree_servo, a_torque_command_never_brakes) {
    drive->servo.max_speed = 2;
    drive->command = 0.1;
    joint->speed = 5;
    rig_step(rig, 10);
    assert_near(joint->speed, 5, 1e-12);
}

Test(tree_servo, a_velocity_command_holds_against_a_load) {
    drive->mode = HEXA_SERVO_VELOCITY;
    drive->command = 1.5;
    drive->servo.max_torque = 1;
    load_joint(-0.9);
    rig_step(rig, 100);
    assert_near(joint->speed, 1.5, 1e-6);
    assert_near(joint->torque, 0.9, 1e-4);
}

Test(tree_servo, damping_decays_the_speed) {
    drive->servo.damping = 0.02;
    joint->speed = 1;
    rig->input.pace.step = 1e-4;
    rig_step(rig, 5000);
    assert_near(joint->speed, exp(-0.02 / INERTIA * 0.5), 1e-4);
}

Test(tree_servo, dry_friction_stops_it_and_holds_it) {
    drive->servo.friction = 0.02;
    joint->speed = 1;
    rig_step(rig, 50);
    assert_near(joint->speed, 0.5, 1e-4);
    rig_step(rig, 100);
    double rest = joint->angle;
    assert_near(rest, 0.25, 0.003);
    drive->command = -0.019;
    rig_step(rig, 200);
    assert_near(joint->angle, rest, 1e-8);
    drive->command = -0.03;
    rig_step(rig, 200);
    assert_near(joint->speed, -1, 1e-4);
}

Test(tree_servo, stops_are_never_crossed_and_let_go) {
    drive->servo.lower = -0.2;
    drive->servo.upper = 0.3;
    for (int sign = -1; sign <= 1; sign += 2) {
        drive->command = 50 * sign;
        for (int i = 0; i < 50; i++) {
            rig_step(rig, 1);
            assert_near(joint->angle, 0.05, 0.25 + 1e-6);
        }
        assert_near(joint->angle, 0.05 + 0.25 * sign, 1e-6);
    }
}

Test(tree_servo, a_stop_beats_a_servo_with_no_cap) {
    drive->mode = HEXA_SERVO_VELOCITY;
    drive->command = 3;
    drive->servo.upper = 0.1;
    rig_step(rig, 200);
    assert_near(joint->angle, 0.1, 1e-3);
}

Test(tree_servo, equal_stops_lock_it) {
    drive->servo.lower = drive->servo.upper = 0;
    for (int i = 0; i < 20; i++) {
        drive->command = i % 2 ? 5 : -5;
        rig_step(rig, 1);
        assert_near(joint->angle, 0, 1e-6);
    }
}

Test(tree_servo, it_leaves_a_stop_that_it_starts_beyond_gently) {
    drive->servo.lower = 1;
    rig_step(rig, 150);
    assert_above(joint->angle, 1);
    assert_below(joint->speed, 2.001);
}

Test(tree_servo, lifting_the_cap_of_a_saturated_servo_is_safe) {
    command_angle(1);
    drive->servo.max_torque = 0.01;
    rig_step(rig, 5);
    drive->servo.max_torque = HEXA_UNLIMITED;
    rig_step(rig, 400);
    assert_near(joint->angle, 1, 1e-6);
}
