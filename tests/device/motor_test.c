#include "device/rig.h"

// A motor whose torque never limits it.
static hexa_motor_def strong_def(const test_axle *axle) {
    hexa_motor_def def = axle_motor_def(axle);
    def.max_force = 1e4;
    return def;
}

static hexa_device_id add_strong_motor(const test_axle *axle) {
    hexa_motor_def def = strong_def(axle);
    return axle_add_motor(axle, &def);
}

Test(motor, has_webots_defaults_and_holds_where_its_joint_stands) {
    hexa_motor_def def = hexa_motor_def_default();
    assert_true(def.pid.p == 10 && def.pid.i == 0 && def.pid.d == 0);
    assert_true(def.max_velocity == 10 && def.max_force == 10);
    assert_true(def.acceleration == HEXA_UNLIMITED);
    assert_true(def.min_position == -HEXA_UNLIMITED && def.max_position == HEXA_UNLIMITED);
    FOR_EACH_AXLE(axle) {
        axle_load(&axle, 1, 0.1);
        hexa_device_id motor = axle_add_motor(&axle, NULL);
        hexa_motor_state start = motor_state(&axle, motor);
        assert_above(start.position, 0.01);
        assert_equal(start.mode, HEXA_MOTOR_POSITION);
        assert_true(start.target_velocity == 10 && start.available_force == 10);
        advance(axle.world, 1);
        assert_close(motor_state(&axle, motor).position, start.position);
    }
}

Test(motor, answers_a_step_as_one_less_exp_of_minus_p_t) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = add_strong_motor(&axle);
        assert_ok(hexa_motor_set_position(axle.world, motor, -0.5));
        for (int i = 1; i <= 10; i++) {
            advance(axle.world, 0.05);
            assert_close(motor_state(&axle, motor).position, -0.5 * (1 - exp(-10 * 0.05 * i)));
        }
    }
}

// e'' + 10 e' + 16 e = 0, from e = 0.5 and e' = -5.
Test(motor, an_integral_gain_overshoots_as_its_equation_says) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = add_strong_motor(&axle);
        assert_ok(hexa_motor_set_pid(axle.world, motor, (hexa_pid){10, 16, 0}));
        assert_ok(hexa_motor_set_position(axle.world, motor, 0.5));
        for (int i = 1; i <= 10; i++) {
            advance(axle.world, 0.1);
            double error = 0.5 * (4 * exp(-0.8 * i) - exp(-0.2 * i)) / 3;
            assert_close(motor_state(&axle, motor).position, 0.5 - error);
        }
    }
}

// (1 + d) e' = -p e.
Test(motor, a_derivative_gain_slows_the_decay) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = add_strong_motor(&axle);
        assert_ok(hexa_motor_set_pid(axle.world, motor, (hexa_pid){3, 0, 0.5}));
        assert_ok(hexa_motor_set_position(axle.world, motor, 0.5));
        advance(axle.world, 0.1);
        double error = 0.5 - motor_state(&axle, motor).position;
        advance(axle.world, 0.5);
        assert_close(0.5 - motor_state(&axle, motor).position, error * exp(-1));
    }
}

Test(motor, travels_many_turns_at_the_set_speed) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = add_strong_motor(&axle);
        assert_ok(hexa_motor_set_position(axle.world, motor, 20));
        advance(axle.world, 1);
        assert_close(motor_state(&axle, motor).position, 10);
        assert_ok(hexa_motor_set_velocity(axle.world, motor, 8));
        advance(axle.world, 0.5);
        assert_close(axle_speed(&axle), 8);
        advance(axle.world, 2);
        assert_near(motor_state(&axle, motor).position, 20, 1e-3);
    }
}

Test(motor, acceleration_limits_both_position_and_velocity_mode) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = axle_add_motor(&axle, NULL);
        assert_ok(hexa_motor_set_acceleration(axle.world, motor, 4));
        assert_ok(hexa_motor_set_position(axle.world, motor, 100));
        advance(axle.world, 0.5);
        assert_close(axle_speed(&axle), 2);
        assert_close(motor_state(&axle, motor).position, 0.5);
        assert_close(motor_state(&axle, motor).force, 4 * DEVICE_INERTIA);
        assert_ok(hexa_motor_run(axle.world, motor, -5));
        advance(axle.world, 1);
        assert_close(axle_speed(&axle), -2);
    }
}

Test(motor, available_torque_limits_both_position_and_velocity_mode) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = axle_add_motor(&axle, NULL);
        assert_ok(hexa_motor_set_available_force(axle.world, motor, 0.3));
        assert_ok(hexa_motor_set_position(axle.world, motor, 100));
        advance(axle.world, 0.5);
        assert_close(axle_speed(&axle), 0.5 * 0.3 / DEVICE_INERTIA);
        assert_ok(hexa_motor_run(axle.world, motor, -10));
        advance(axle.world, 1.5);
        assert_close(axle_speed(&axle), -1.0 * 0.3 / DEVICE_INERTIA);
        assert_ok(hexa_motor_set_available_force(axle.world, motor, 99));
        assert_near(motor_state(&axle, motor).available_force, 10, 0);
    }
}

Test(motor, soft_limits_clip_the_target_but_not_velocity_mode) {
    FOR_EACH_AXLE(axle) {
        hexa_motor_def def = axle_motor_def(&axle);
        def.min_position = -0.2;
        def.max_position = 0.3;
        hexa_device_id motor = axle_add_motor(&axle, &def);
        for (int side = -1; side <= 1; side += 2) {
            assert_ok(hexa_motor_set_position(axle.world, motor, 5 * side));
            advance(axle.world, 1);
            assert_close(motor_state(&axle, motor).position, side < 0 ? -0.2 : 0.3);
        }
        assert_ok(hexa_motor_run(axle.world, motor, 1));
        advance(axle.world, 1);
        assert_close(motor_state(&axle, motor).position, 1.3);
    }
}

Test(motor, an_infinite_position_enters_velocity_mode_within_the_top_speed) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = axle_add_motor(&axle, NULL);
        assert_ok(hexa_motor_set_position(axle.world, motor, INFINITY));
        assert_equal(motor_state(&axle, motor).mode, HEXA_MOTOR_VELOCITY);
        static const double cases[][2] = {{3, 3}, {-2, -2}, {50, 10}, {-50, -10}};
        for (int i = 0; i < HX_COUNT_OF(cases); i++) {
            assert_ok(hexa_motor_set_velocity(axle.world, motor, cases[i][0]));
            advance(axle.world, 0.3);
            assert_close(axle_speed(&axle), cases[i][1]);
            assert_close(motor_state(&axle, motor).velocity, cases[i][1]);
        }
    }
}

Test(motor, a_torque_acts_every_step_until_a_position_is_set) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = axle_add_motor(&axle, NULL);
        assert_ok(hexa_motor_set_force(axle.world, motor, 0.4));
        advance(axle.world, 0.25);
        advance(axle.world, 0.25);
        assert_close(axle_speed(&axle), 0.5 * 0.4 / DEVICE_INERTIA);
        assert_close(motor_state(&axle, motor).force, 0.4);
        assert_ok(hexa_motor_set_available_force(axle.world, motor, 1));
        assert_ok(hexa_motor_set_force(axle.world, motor, -7));
        advance(axle.world, 0.5);
        assert_close(axle_speed(&axle), 0.5 * (0.4 - 1) / DEVICE_INERTIA);
        assert_ok(hexa_motor_set_available_force(axle.world, motor, 10));
        assert_ok(hexa_motor_set_position(axle.world, motor, 0.2));
        advance(axle.world, 1);
        assert_close(motor_state(&axle, motor).position, 0.2);
    }
}

Test(motor, with_no_torque_available_only_friction_holds_its_joint) {
    FOR_EACH_AXLE(axle) {
        axle_set_losses(&axle, 0, 0.2);
        hexa_device_id motor = axle_add_motor(&axle, NULL);
        assert_ok(hexa_motor_set_available_force(axle.world, motor, 0));
        axle_load(&axle, 0.15, 0.2);
        assert_near(axle_speed(&axle), 0, 1e-3);
        axle_load(&axle, 0.5, 0.5);
        assert_close(axle_speed(&axle), 0.5 * (0.5 - 0.2) / DEVICE_INERTIA);
        assert_near(motor_state(&axle, motor).force, 0, 1e-9);
    }
}

Test(motor, feedback_is_the_load_that_it_holds_or_all_that_it_has_when_stalled) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = axle_add_motor(&axle, NULL);
        axle_load(&axle, 3, 0.2);
        assert_close(motor_state(&axle, motor).force, -3);
        axle_set_losses(&axle, 0, 50);
        assert_ok(hexa_motor_run(axle.world, motor, 5));
        advance(axle.world, 1);
        assert_near(axle_speed(&axle), 0, 1e-2);
        assert_close(motor_state(&axle, motor).force, 10);
    }
}

Test(motor, a_strong_slider_put_in_velocity_mode_at_rest_does_not_lurch) {
    test_axle axle = axle_create(AXLE_SLIDER);
    hexa_device_id motor = add_strong_motor(&axle);
    assert_ok(hexa_motor_set_position(axle.world, motor, INFINITY));
    assert_ok(hexa_motor_set_velocity(axle.world, motor, 0));
    for (int i = 0; i < 20; i++) {
        axle_load(&axle, -1, 0.033);
        assert_near(scene_state(axle.world, axle.body).center.z, 0, 1e-6);
    }
    hexa_world_destroy(axle.world);
}

Test(motor, sleeps_at_its_target_and_wakes_for_a_command) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = axle_add_motor(&axle, NULL);
        assert_ok(hexa_motor_set_position(axle.world, motor, 0.1));
        advance(axle.world, 4);
        assert_true(scene_state(axle.world, axle.body).asleep);
        assert_ok(hexa_motor_run(axle.world, motor, 0.001)); // far under the speed of sleep
        advance(axle.world, 2);
        assert_close(motor_state(&axle, motor).position - 0.1, 0.002);
    }
}

Test(motor, refuses_what_webots_does_and_changes_nothing) {
    test_axle axle = axle_create(AXLE_HINGE);
    hexa_world *world = axle.world;
    hexa_device_id motor = axle_add_motor(&axle, NULL);
    assert_fails(hexa_motor_set_position(world, motor, NAN), HEXA_ERROR_ARGUMENT, "position");
    assert_fails(hexa_motor_set_velocity(world, motor, NAN), HEXA_ERROR_ARGUMENT, "velocity");
    assert_fails(hexa_motor_run(world, motor, NAN), HEXA_ERROR_ARGUMENT, "velocity");
    assert_fails(hexa_motor_set_force(world, motor, NAN), HEXA_ERROR_ARGUMENT, "force");
    assert_fails(hexa_motor_set_available_force(world, motor, -1), HEXA_ERROR_ARGUMENT, "force");
    assert_fails(hexa_motor_set_acceleration(world, motor, -1), HEXA_ERROR_ARGUMENT,
                 "acceleration");
    assert_fails(hexa_motor_set_velocity(world, motor, -1), HEXA_ERROR_ARGUMENT, "position mode");
    assert_fails(hexa_motor_set_pid(world, motor, (hexa_pid){0, 0, 0}), HEXA_ERROR_ARGUMENT,
                 "pid.p");
    assert_fails(hexa_motor_set_pid(world, motor, (hexa_pid){1, -1, 0}), HEXA_ERROR_ARGUMENT,
                 "pid.i");
    assert_fails(hexa_motor_set_pid(world, motor, (hexa_pid){1, 0, -1}), HEXA_ERROR_ARGUMENT,
                 "pid.d");
    hexa_motor_def def;
    assert_ok(hexa_motor_get_def(world, motor, &def));
    hexa_motor_state state = motor_state(&axle, motor);
    assert_true(def.pid.p == 10 && def.acceleration == HEXA_UNLIMITED);
    assert_true(state.mode == HEXA_MOTOR_POSITION && state.target_position == 0);
    assert_true(state.target_velocity == 10 && state.available_force == 10);
    hexa_world_destroy(world);
}

Test(motor, gives_its_joint_back_when_it_goes) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = axle_add_motor(&axle, NULL);
        assert_ok(hexa_motor_run(axle.world, motor, 1));
        advance(axle.world, 0.5);
        assert_ok(hexa_device_destroy(axle.world, motor));
        if (axle.kind < AXLE_MULTIBODY) {
            axle_load(&axle, 0.2, 0.5);
            assert_close(axle_speed(&axle), 1 + 0.5 * 0.2 / DEVICE_INERTIA);
        } else {
            axle_load(&axle, 2, 5); // against the servo's 20 N m/rad
            assert_close(hexa_quat_to_rpy(scene_state(axle.world, axle.body).pose.rotation).z, 0.6);
        }
    }
}

static hexa_device_id add_geared_motor(hexa_world *world, double multiplier,
                                       hexa_device_id partner) {
    hexa_body_id body = add_free_body(world, hexa_pose_identity(), 1, DEVICE_INERTIA);
    hexa_joint_def hinge =
        hexa_joint_def_make(HEXA_JOINT_HINGE, HEXA_BODY_WORLD, body, VEC_ZERO, VEC(0, 0, 1));
    hexa_motor_def def = hexa_motor_def_default();
    assert_ok(hexa_joint_create(world, &hinge, &def.mount.joint));
    def.multiplier = multiplier;
    def.coupled_to = partner;
    hexa_device_id motor;
    assert_ok(hexa_motor_create(world, &def, &motor));
    return motor;
}

Test(motor, coupled_ones_take_each_command_through_their_own_multipliers) {
    static const double multipliers[] = {2, -0.5, 1};
    test_axle rig = {.world = weightless_world()};
    hexa_device_id motors[3] = {0};
    for (int i = 0; i < 3; i++) {
        motors[i] = add_geared_motor(rig.world, multipliers[i], motors[0]);
    }
    assert_ok(hexa_motor_set_position(rig.world, motors[1], 1));
    advance(rig.world, 2);
    for (int i = 0; i < 3; i++) {
        assert_close(motor_state(&rig, motors[i]).position, multipliers[i]);
    }
    assert_ok(hexa_device_destroy(rig.world, motors[0]));
    assert_ok(hexa_motor_run(rig.world, motors[2], 4));
    advance(rig.world, 1);
    assert_close(motor_state(&rig, motors[1]).velocity, -2);
    assert_ok(hexa_motor_set_force(rig.world, motors[2], 1));
    advance(rig.world, 1);
    assert_close(motor_state(&rig, motors[1]).velocity, -2 - 0.5 / DEVICE_INERTIA);
    hexa_world_destroy(rig.world);
}

Test(motor, its_webots_feedback_leaves_out_a_torque_that_was_set) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id motor = axle_add_motor(&axle, NULL);
        axle_load(&axle, 2, 1);
        assert_close(motor_state(&axle, motor).feedback, -2);
        assert_ok(hexa_motor_set_force(axle.world, motor, 0.5));
        advance(axle.world, 0.1);
        assert_close(motor_state(&axle, motor).force, 0.5);
        assert_near(motor_state(&axle, motor).feedback, 0, 0);
    }
}

Test(motor, three_on_one_6_dof_joint_lift_steer_and_spin_a_wheel) {
    static const hexa_d6_axis axes[] = {HEXA_D6_Z, HEXA_D6_SWING_Z, HEXA_D6_TWIST};
    test_axle rig = {.world = weightless_world()};
    rig.body = add_free_body(rig.world, hexa_pose_identity(), 1, DEVICE_INERTIA);
    hexa_d6_def joint = hexa_d6_def_hinge(HEXA_BODY_WORLD, rig.body, VEC_ZERO, VEC(1, 0, 0));
    joint.axes[HEXA_D6_Z].motion = joint.axes[HEXA_D6_SWING_Z].motion = HEXA_D6_FREE;
    joint.axes[HEXA_D6_Z].drive = (hexa_d6_drive){100, 20, HEXA_UNLIMITED, HEXA_UNLIMITED, false};
    hexa_joint_id id;
    assert_ok(hexa_d6_create(rig.world, &joint, &id));
    hexa_device_id motors[3];
    hexa_motor_def def = hexa_motor_def_default();
    for (int i = 0; i < 3; i++) {
        def.mount = hexa_mount_d6(id, axes[i]);
        def.kind = i == 0 ? HEXA_MOTOR_LINEAR : HEXA_MOTOR_ROTATIONAL;
        assert_ok(hexa_motor_create(rig.world, &def, &motors[i]));
        assert_ok(hexa_motor_set_position(rig.world, motors[i], i < 2 ? 0.5 : HEXA_UNLIMITED));
    }
    advance(rig.world, 2);
    hexa_body_state wheel = scene_state(rig.world, rig.body);
    assert_vec3_near(wheel.pose.position, VEC(0, 0, 0.5), 1e-4);
    assert_vec3_near(wheel.angular_velocity, VEC(10 * cos(0.5), 10 * sin(0.5), 0), 0.01);
    assert_ok(hexa_device_destroy(rig.world, motors[0]));
    advance(rig.world, 2);
    assert_near(scene_state(rig.world, rig.body).pose.position.z, 0, 1e-3);
    def.mount = hexa_mount_d6(id, HEXA_D6_SWING_Y);
    assert_fails(hexa_motor_create(rig.world, &def, &motors[0]), HEXA_ERROR_STATE, "locked");
    hexa_world_destroy(rig.world);
}
