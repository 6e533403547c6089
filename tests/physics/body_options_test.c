// Gravity scales, locked axes, disabled bodies, sleep on demand, and bodies of many shapes.
#include <hexa/joint.h>
#include <hexa/query.h>
#include <stdlib.h>

#include "support/scene.h"

#define PLANAR (HEXA_LOCK_Y | HEXA_LOCK_TURN_X | HEXA_LOCK_TURN_Z)

static void tie(hexa_world *world, hexa_body_id a, hexa_body_id b, hexa_vec3 anchor) {
    hexa_joint_def def = hexa_joint_def_make(HEXA_JOINT_BALL, a, b, anchor, VEC(0, 0, 1));
    assert_ok(hexa_joint_create(world, &def, NULL));
}

Test(body_options, gravity_is_scaled_for_each_body) {
    hexa_world *world = scene_create(hexa_world_def_default());
    const double scales[] = {0, 0.5, -2};
    scene_item balls[3];
    for (int i = 0; i < 3; i++) {
        balls[i] = scene_ball(world, 0.1, VEC(i, 0, 0));
        assert_ok(hexa_body_set_gravity_scale(world, balls[i].body, scales[i]));
    }
    scene_run(world, 0.4);
    for (int i = 0; i < 3; i++) {
        double scale;
        assert_ok(hexa_body_get_gravity_scale(world, balls[i].body, &scale));
        assert_near(scale, scales[i], 0);
        assert_near(scene_state(world, balls[i].body).linear_velocity.z,
                    -0.4 * SCENE_GRAVITY * scale, 1e-12);
    }
    assert_fails(hexa_body_set_gravity_scale(world, balls[0].body, NAN), HEXA_ERROR_ARGUMENT,
                 "gravity_scale");
    hexa_world_destroy(world);
}

Test(body_options, a_balloon_swings_over_its_tether_and_is_no_divergence) {
    hexa_world *world = scene_create(hexa_world_def_default());
    scene_item balloon = scene_ball(world, 0.1, VEC(5, 0, 0));
    assert_ok(hexa_body_set_gravity_scale(world, balloon.body, -3));
    tie(world, HEXA_BODY_WORLD, balloon.body, VEC_ZERO);
    double fastest = 0;
    for (int i = 0; i < 400; i++) {
        scene_run(world, SCENE_STEP);
        fastest = fmax(fastest, hexa_vec3_length(scene_state(world, balloon.body).linear_velocity));
    }
    assert_near(fastest, sqrt(2 * 3 * SCENE_GRAVITY * 5), 0.2);
    hexa_world_destroy(world);
}

Test(body_options, locked_boxes_pile_up_in_their_plane_on_either_stepper) {
    for (int exact = 0; exact < 2; exact++) {
        uint64_t seed = 2;
        hexa_world_def def = hexa_world_def_default();
        def.stepper = exact ? HEXA_STEPPER_EXACT : HEXA_STEPPER_AUTO;
        hexa_world *world = scene_create(def);
        scene_floor(world);
        scene_item boxes[6];
        for (int i = 0; i < HX_COUNT_OF(boxes); i++) {
            boxes[i] =
                scene_cube(world, 0.2,
                           VEC(hx_random_uniform(&seed, -0.1, 0.1), 0.15 * (i % 2), 0.2 + 0.3 * i));
            assert_ok(hexa_body_set_locks(world, boxes[i].body, PLANAR));
            assert_ok(
                hexa_body_set_velocity(world, boxes[i].body, VEC(0, 1, 0), random_vec3(&seed, 1)));
        }
        scene_run(world, 6);
        for (int i = 0; i < HX_COUNT_OF(boxes); i++) {
            hexa_body_state state = scene_state(world, boxes[i].body);
            assert_near(state.center.y, 0.15 * (i % 2), 0);
            assert_vec3_near(hexa_quat_rotate(state.pose.rotation, VEC(0, 1, 0)), VEC(0, 1, 0),
                             1e-12);
            assert_above(state.center.z, 0.099);
            assert_true(state.asleep);
        }
        hexa_world_destroy(world);
    }
}

Test(body_options, a_tall_pyramid_of_locked_boxes_stands_as_a_free_one_does) {
    enum {
        ROWS = 20
    };
    hexa_world *world = scene_floored();
    scene_item top;
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; i < ROWS - row; i++) {
            top = scene_cube(world, 0.2,
                             VEC(0.21 * (i + 0.5 * (row + 1 - ROWS)), 0, 0.1 + 0.2 * row));
            assert_ok(hexa_body_set_locks(world, top.body, PLANAR));
        }
    }
    scene_run(world, 3);
    assert_vec3_near(scene_state(world, top.body).center, VEC(0, 0, 0.2 * ROWS - 0.1), 0.01);
    assert_equal(scene_stats(world).awake_bodies, 0);
    hexa_world_destroy(world);
}

Test(body_options, a_ball_that_cannot_turn_slides_as_a_block_does_and_a_pinned_one_bears_a_load) {
    hexa_world *world = scene_floored();
    scene_item ball = scene_ball(world, 0.1, VEC(0, 0, 0.1));
    scene_item pin = scene_cube(world, 0.1, VEC(0, 5, 1));
    scene_item load = scene_cube(world, 0.3, VEC(0, 5, 1.2));
    unsigned locks;
    assert_ok(hexa_body_set_locks(world, ball.body, HEXA_LOCK_TURNS));
    assert_ok(hexa_body_set_locks(world, pin.body, HEXA_LOCK_TURNS | HEXA_LOCK_MOVES));
    assert_ok(hexa_body_set_velocity(world, ball.body, VEC(4, 0, 0), VEC_ZERO));
    scene_run(world, 2);
    assert_near(scene_state(world, ball.body).center.x, 16 / (2 * SCENE_GRAVITY), 0.016);
    assert_vec3_near(scene_state(world, load.body).center, VEC(0, 5, 1.2), 5e-4);
    assert_fails(hexa_body_set_locks(world, ball.body, 64), HEXA_ERROR_ARGUMENT, "locks");
    assert_ok(hexa_body_get_locks(world, ball.body, &locks));
    assert_equal(locks, HEXA_LOCK_TURNS);
    hexa_world_destroy(world);
}

Test(body_options, a_disabled_body_is_out_of_the_world_until_it_is_enabled) {
    hexa_world *world = scene_floored();
    scene_item lower = scene_cube(world, 0.2, VEC(0, 0, 0.1));
    scene_item upper = scene_cube(world, 0.2, VEC(0, 0, 0.3));
    scene_run(world, 1);
    assert_ok(hexa_body_set_enabled(world, lower.body, false));
    assert_ok(hexa_body_set_velocity(world, lower.body, VEC(0, 0, 1), VEC_ZERO));
    assert_ok(hexa_body_apply_force(world, lower.body, VEC(1e4, 0, 0)));
    scene_run(world, SCENE_STEP);
    assert_equal(scene_count_events(world, HEXA_EVENT_CONTACT_END), 2);
    scene_snapshot saved = scene_save(world);
    scene_run(world, 1);
    assert_near(scene_state(world, upper.body).center.z, 0.1, 5e-4);
    assert_near(scene_state(world, lower.body).center.z, 0.1, 5e-4);
    assert_ok(hexa_body_set_pose(world, lower.body, hexa_pose_at(0, 0, 2)));
    hexa_ray_hit hit;
    assert_ok(hexa_world_cast_ray(world, VEC(0, 0, 3), VEC(0, 0, -1), 9, NULL, &hit));
    assert_true(hexa_id_equal(hit.body.id, upper.body.id));
    assert_ok(hexa_body_set_enabled(world, lower.body, true));
    scene_run(world, 0.1);
    assert_vec3_near(scene_state(world, lower.body).linear_velocity,
                     VEC(0, 0, 1 - 0.1 * SCENE_GRAVITY), 1e-9);
    bool enabled;
    assert_ok(hexa_world_restore_snapshot(world, saved.bytes, saved.size));
    assert_ok(hexa_body_get_enabled(world, lower.body, &enabled));
    assert_true(!enabled);
    free(saved.bytes);
    hexa_world_destroy(world);
}

Test(body_options, the_joints_of_a_disabled_body_hold_nothing) {
    hexa_world *world = scene_create(hexa_world_def_default());
    scene_item hook = scene_ball(world, 0.1, VEC(0, 0, -0.5));
    scene_item load = scene_ball(world, 0.1, VEC(0, 0, -1.5));
    tie(world, HEXA_BODY_WORLD, hook.body, VEC_ZERO);
    tie(world, hook.body, load.body, VEC(0, 0, -1));
    scene_run(world, 1);
    assert_ok(hexa_body_set_enabled(world, hook.body, false));
    scene_run(world, 0.1);
    assert_near(scene_state(world, load.body).linear_velocity.z, -0.1 * SCENE_GRAVITY, 1e-6);
    assert_ok(hexa_body_set_enabled(world, hook.body, true));
    scene_run(world, 2);
    assert_near(scene_state(world, load.body).center.z, -1.5, 1e-3);
    hexa_world_destroy(world);
}

Test(body_options, a_body_sleeps_on_demand_with_what_is_jointed_to_it_and_wakes_with_it) {
    hexa_world *world = scene_floored();
    scene_item chain[4];
    for (int i = 0; i < HX_COUNT_OF(chain); i++) {
        chain[i] = scene_ball(world, 0.1, VEC(i, 0, 5));
        if (i > 0) {
            tie(world, chain[i - 1].body, chain[i].body, VEC(i - 0.5, 0, 5));
        }
    }
    scene_ball(world, 0.1, VEC(0, 5, 50));
    scene_run(world, 0.1);
    double height = scene_state(world, chain[3].body).center.z;
    assert_ok(hexa_body_sleep(world, chain[1].body));
    scene_run(world, 0.5);
    assert_equal(scene_stats(world).awake_bodies, 1);
    assert_near(scene_state(world, chain[3].body).center.z, height, 0);
    assert_ok(hexa_body_wake(world, chain[3].body));
    scene_run(world, 0.1);
    assert_equal(scene_count_events(world, HEXA_EVENT_WAKE), 4);
    assert_near(scene_state(world, chain[0].body).linear_velocity.z, -0.1 * SCENE_GRAVITY, 1e-6);
    assert_fails(hexa_body_sleep(world, scene_body(world, scene_body_def(HEXA_BODY_STATIC,
                                                                         hexa_pose_identity()))),
                 HEXA_ERROR_STATE, "dynamic");
    hexa_world_destroy(world);
}

Test(body_options, a_body_of_many_shapes_keeps_its_true_mass_as_they_come_and_go) {
    enum {
        COUNT = 2000
    };
    hexa_world *world = scene_wakeful(VEC_ZERO);
    hexa_body_id body = scene_body(world, hexa_body_def_default());
    hexa_shape_id shapes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        shapes[i] = scene_shape(
            world, body,
            scene_shape_def(hexa_geometry_box(0.1, 0.1, 0.1), hexa_pose_at(0.1 * i + 0.05, 0, 0)));
    }
    for (int left = COUNT; left > 0; left--) {
        double length = 0.1 * left;
        hexa_mass mass = scene_mass(world, body);
        assert_near(mass.mass, left, 1e-9 * left);
        assert_near(mass.center.x, length / 2, 1e-9 * length);
        assert_near(mass.inertia.yy / (left * (length * length + 0.01) / 12), 1, 1e-9);
        assert_ok(hexa_shape_destroy(world, shapes[left - 1]));
    }
    hexa_world_destroy(world);
}
