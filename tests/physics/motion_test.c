// Free bodies against closed forms.
#include "base/frame.h"
#include "support/scene.h"

static const hexa_vec3 GRAVITIES[] = {{0, 0, -SCENE_GRAVITY}, {0, -SCENE_GRAVITY, 0}};

static hexa_body_id add_lump(hexa_world *world, hexa_inertia inertia, hexa_vec3 spin) {
    hexa_body_def def = hexa_body_def_default();
    def.mass = (hexa_mass){.mass = 2, .inertia = inertia};
    def.angular_velocity = spin;
    return scene_body(world, def);
}

static const hexa_inertia ROUND = {.xx = 0.5, .yy = 0.5, .zz = 0.5};

Test(motion, a_projectile_follows_its_parabola_whichever_way_is_up) {
    for (int i = 0; i < HX_COUNT_OF(GRAVITIES); i++) {
        hexa_world *world = scene_wakeful(GRAVITIES[i]);
        hexa_body_def def = hexa_body_def_default();
        def.linear_velocity = VEC(3, 4, 5);
        hexa_body_id body = scene_body(world, def);
        scene_run(world, 2);
        // Semi-implicit Euler falls g t h / 2 farther than g t^2 / 2.
        hexa_vec3 expected = hexa_vec3_add_scaled(VEC(6, 8, 10), GRAVITIES[i], 2 + SCENE_STEP);
        assert_vec3_near(scene_state(world, body).center, expected, 1e-9);
        assert_vec3_near(scene_state(world, body).linear_velocity,
                         hexa_vec3_add_scaled(def.linear_velocity, GRAVITIES[i], 2), 1e-9);
        hexa_world_destroy(world);
    }
}

Test(motion, a_step_splits_into_equal_substeps) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    scene_run(world, 0.015);
    assert_equal(scene_stats(world).substeps, 3);
    scene_run(world, 0.016);
    assert_equal(scene_stats(world).substeps, 7);
    scene_run(world, 0);
    assert_equal(scene_stats(world).substeps, 7);
    assert_near(scene_stats(world).time, 0.031, 1e-15);
    hexa_world_destroy(world);
}

Test(motion, a_force_acts_through_every_substep_and_is_then_cleared) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_body_id body = add_lump(world, ROUND, VEC_ZERO);
    assert_ok(hexa_body_apply_force(world, body, VEC(4, 0, 0)));
    assert_ok(hexa_body_apply_force_at(world, body, VEC(0, 2, 0), VEC(1, 0, 0)));
    assert_ok(hexa_body_apply_torque(world, body, VEC(1, 0, 0)));
    for (int step = 0; step < 2; step++) {
        scene_run(world, 0.1);
        assert_vec3_near(scene_state(world, body).linear_velocity, VEC(0.2, 0.1, 0), 1e-12);
        assert_vec3_near(scene_state(world, body).angular_velocity, VEC(0.2, 0, 0.4), 1e-12);
    }
    hexa_world_destroy(world);
}

Test(motion, an_impulse_is_whole_whatever_the_step) {
    const double steps[] = {0.001, 0.005, 0.07};
    for (int i = 0; i < HX_COUNT_OF(steps); i++) {
        hexa_world *world = scene_wakeful(VEC_ZERO);
        hexa_body_id body = add_lump(world, ROUND, VEC_ZERO);
        assert_ok(hexa_body_apply_impulse_at(world, body, VEC(0, 3, 0), VEC(0.5, 0, 0)));
        assert_ok(hexa_body_apply_angular_impulse(world, body, VEC(0, 0, 1)));
        scene_run(world, 0);
        scene_run(world, steps[i]);
        scene_run(world, steps[i]);
        assert_vec3_near(scene_state(world, body).linear_velocity, VEC(0, 1.5, 0), 1e-12);
        assert_vec3_near(scene_state(world, body).angular_velocity, VEC(0, 0, 5), 1e-12);
        hexa_world_destroy(world);
    }
}

Test(motion, damping_decays_exponentially) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_body_id body = add_lump(world, ROUND, VEC_ZERO);
    hexa_body_settings settings;
    assert_ok(hexa_body_get_settings(world, body, &settings));
    settings.linear_damping = 2;
    settings.angular_damping = 3;
    assert_ok(hexa_body_set_settings(world, body, settings));
    assert_ok(hexa_body_set_velocity(world, body, VEC(1, 0, 0), VEC(0, 1, 0)));
    scene_run(world, 1);
    assert_near(scene_state(world, body).linear_velocity.x, exp(-2), 1e-12);
    assert_near(scene_state(world, body).angular_velocity.y, exp(-3), 1e-12);
    hexa_world_destroy(world);
}

static double turn_error(bool finite_rotation, double spin) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_body_def def = hexa_body_def_default();
    def.angular_velocity = VEC(0, spin, 0);
    def.settings.finite_rotation = finite_rotation;
    hexa_body_id body = scene_body(world, def);
    scene_run(world, 1);
    double error = angle_between(scene_state(world, body).pose.rotation,
                                 hexa_quat_from_vector(def.angular_velocity));
    hexa_world_destroy(world);
    return error;
}

Test(motion, finite_rotation_turns_by_the_exact_angle) {
    assert_below(turn_error(true, 100), 1e-10);
    assert_below(turn_error(true, 1), 1e-12);
    assert_near(turn_error(false, 100), 100 - 200 * 2 * atan(100 * SCENE_STEP / 2), 1e-9);
}

Test(motion, a_symmetric_top_precesses_at_eulers_rate_unless_told_not_to) {
    const hexa_inertia top = {.xx = 1, .yy = 1, .zz = 1.5};
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_body_id free_top = add_lump(world, top, VEC(0.2, 0, 2));
    hexa_body_id steady = add_lump(world, top, VEC(0.2, 0, 2));
    assert_ok(hexa_body_set_settings(world, steady, (hexa_body_settings){.finite_rotation = true}));
    scene_run(world, 1);
    hexa_body_state state = scene_state(world, free_top);
    hexa_vec3 own_spin = hexa_quat_unrotate(state.pose.rotation, state.angular_velocity);
    assert_vec3_near(own_spin, VEC(0.2 * cos(1), 0.2 * sin(1), 2), 2e-3);
    assert_vec3_near(hexa_quat_rotate(state.pose.rotation, hx_inertia_apply(&top, own_spin)),
                     VEC(0.2, 0, 3), 2e-3);
    assert_vec3_near(scene_state(world, steady).angular_velocity, VEC(0.2, 0, 2), 1e-12);
    hexa_world_destroy(world);
}

Test(motion, a_body_turns_about_its_centre_of_mass) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_body_def def = hexa_body_def_default();
    def.mass.center = VEC(1, 0, 0);
    def.angular_velocity = VEC(0, 0, HEXA_PI);
    hexa_body_id body = scene_body(world, def);
    scene_run(world, 1);
    hexa_vec3 velocity;
    assert_ok(hexa_body_get_point_velocity(world, body, VEC(2, 0, 0), &velocity));
    assert_vec3_near(scene_state(world, body).center, VEC(1, 0, 0), 1e-12);
    assert_vec3_near(scene_state(world, body).pose.position, VEC(2, 0, 0), 1e-10);
    assert_vec3_near(velocity, VEC(0, HEXA_PI, 0), 1e-12);
    hexa_world_destroy(world);
}

Test(motion, a_kinematic_body_reaches_its_target_over_the_step_and_stops) {
    hexa_world *world = scene_wakeful(GRAVITIES[0]);
    hexa_body_id body =
        scene_body(world, scene_body_def(HEXA_BODY_KINEMATIC, hexa_pose_identity()));
    hexa_pose target = {{1, 2, 3}, hexa_quat_from_rpy(0.3, 0.2, 1)};
    assert_ok(hexa_body_set_target(world, body, target));
    for (int step = 0; step < 3; step++) {
        scene_run(world, 0.1);
        assert_vec3_near(scene_state(world, body).pose.position, target.position, 1e-12);
        assert_below(angle_between(scene_state(world, body).pose.rotation, target.rotation), 1e-12);
    }
    assert_true(scene_state(world, body).asleep);
    assert_ok(hexa_body_set_velocity(world, body, VEC(1, 0, 0), VEC_ZERO));
    scene_run(world, 2);
    assert_vec3_near(scene_state(world, body).pose.position, VEC(3, 2, 3), 1e-10);
    hexa_world_destroy(world);
}

Test(motion, speeds_are_capped) {
    hexa_world_def def = hexa_world_def_default();
    def.max_speed = 5;
    def.max_spin = 7;
    hexa_world *world = scene_create(def);
    hexa_body_id body = add_lump(world, ROUND, VEC(0, 100, 0));
    scene_run(world, 2);
    assert_vec3_near(scene_state(world, body).linear_velocity, VEC(0, 0, -5), 1e-12);
    assert_vec3_near(scene_state(world, body).angular_velocity, VEC(0, 7, 0), 1e-12);
    hexa_world_destroy(world);
}
