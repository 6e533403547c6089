// Rolling friction, spinning friction and conveyors against closed forms, on both steppers.
#include <hexa/joint.h>

#include "collision/terrain.h"

#define RADIUS 0.1
#define ROLLING 0.004 // m

static hexa_world *make_world(int setting, hexa_shape_id *floor) {
    hexa_world_def def = hexa_world_def_default();
    def.stepper = setting % 2 ? HEXA_STEPPER_EXACT : HEXA_STEPPER_AUTO;
    hexa_world *world = scene_create(def);
    terrain sheet = terrain_make(20, 0.2, NULL, NULL);
    *floor = setting / 2 % 2 ? terrain_add(world, &sheet, TERRAIN_MESH, hexa_pose_identity())
                             : scene_floor(world);
    terrain_free(&sheet);
    return world;
}

// It slows at mu g / (r (1 + I / m r^2)).
Test(traction, a_rolling_ball_or_cylinder_stops_where_the_closed_form_says) {
    for (int i = 0; i < 24; i++) {
        hexa_shape_id floor;
        hexa_world *world = make_world(i, &floor);
        bool ball = i % 8 < 4;
        double speed = 1 + 0.04 * i;
        hexa_vec3 way = VEC(cos(i), sin(i), 0);
        hexa_vec3 axis = VEC(-way.y, way.x, 0);
        scene_item item = scene_add(
            world, HEXA_BODY_DYNAMIC,
            ball ? hexa_geometry_sphere(RADIUS) : hexa_geometry_cylinder(RADIUS, 0.3),
            hexa_pose_make(VEC(0, 0, RADIUS - 1e-5), hexa_quat_between(VEC(0, 0, 1), axis)));
        assert_ok(hexa_shape_set_traction(world, i % 3 ? item.shape : floor,
                                          (hexa_traction){.rolling_friction = ROLLING}));
        assert_ok(hexa_body_set_velocity(world, item.body, hexa_vec3_scale(way, speed),
                                         hexa_vec3_scale(axis, speed / RADIUS)));
        scene_run(world, 9);
        double distance =
            speed * speed * RADIUS * (ball ? 1.4 : 1.5) / (2 * ROLLING * SCENE_GRAVITY);
        assert_vec3_near(scene_state(world, item.body).center,
                         hexa_vec3_add_scaled(VEC(0, 0, RADIUS), way, distance), 0.02 * distance);
        assert_true(scene_state(world, item.body).asleep);
        hexa_world_destroy(world);
    }
}

Test(traction, a_ball_stays_on_a_slope_that_is_gentler_than_its_rolling_friction) {
    for (int i = 0; i < 4; i++) {
        double grade = (i / 2 ? 1.2 : 0.9) * ROLLING / RADIUS;
        hexa_shape_id floor;
        hexa_world *world = make_world(i % 2, &floor);
        hexa_world_def def;
        assert_ok(hexa_world_get_def(world, &def));
        def.gravity.x = grade * SCENE_GRAVITY;
        assert_ok(hexa_world_set_def(world, &def));
        scene_item ball = scene_ball(world, RADIUS, VEC(0, 0, RADIUS - 1e-5));
        assert_ok(
            hexa_shape_set_traction(world, floor, (hexa_traction){.rolling_friction = ROLLING}));
        scene_run(world, 3);
        double expected = fmax(grade - ROLLING / RADIUS, 0) * SCENE_GRAVITY / 1.4 * 4.5;
        assert_near(scene_state(world, ball.body).center.x, expected, 1e-4 + 0.02 * expected);
        hexa_world_destroy(world);
    }
}

Test(traction, a_spinning_ball_slows_steadily_with_or_without_a_joint) {
    for (int i = 0; i < 8; i++) {
        hexa_shape_id floor;
        hexa_world *world = make_world(i, &floor);
        scene_item ball = scene_ball(world, RADIUS, VEC(0, 0, RADIUS - 1e-5));
        if (i >= 4) {
            scene_item twin = scene_ball(world, RADIUS, VEC(0, 0, 4 * RADIUS));
            hexa_joint_def weld = hexa_joint_def_make(HEXA_JOINT_FIXED, twin.body, ball.body,
                                                      VEC(0, 0, RADIUS), VEC(0, 0, 1));
            assert_ok(hexa_joint_create(world, &weld, NULL));
            assert_ok(hexa_body_set_velocity(world, twin.body, VEC_ZERO, VEC(0, 0, 20)));
        }
        assert_ok(
            hexa_shape_set_traction(world, floor, (hexa_traction){.spinning_friction = 0.004}));
        assert_ok(hexa_body_set_velocity(world, ball.body, VEC_ZERO, VEC(0, 0, 20)));
        scene_run(world, 1);
        assert_near(scene_state(world, ball.body).angular_velocity.z,
                    20 - 0.004 * SCENE_GRAVITY / (0.4 * RADIUS * RADIUS), 0.1);
        hexa_world_destroy(world);
    }
}

Test(traction, a_conveyor_brings_a_box_up_to_its_speed_and_wakes_it_to_do_so) {
    for (int i = 0; i < 4; i++) {
        hexa_shape_id floor;
        hexa_world *world = make_world(i % 2, &floor);
        scene_item belt =
            scene_add(world, HEXA_BODY_STATIC, hexa_geometry_box(9, 1, 0.2),
                      hexa_pose_make(VEC(0, 0, 0.1), hexa_quat_from_rpy(0, 0, HEXA_PI / 2)));
        scene_item box = scene_cube(world, 0.2, VEC(0, 0, 0.3));
        scene_set_surface(world, box.shape, 0.16, 0);
        scene_run(world, 1);
        assert_true(scene_state(world, box.body).asleep);
        double speed = i / 2 ? 0.002 : 1.5;
        assert_ok(hexa_shape_set_traction(world, belt.shape,
                                          (hexa_traction){.surface_velocity = {speed, 0, 3}}));
        scene_run(world, 2);
        double distance = 2 * speed - speed * speed / (2 * 0.4 * SCENE_GRAVITY);
        assert_vec3_near(scene_state(world, box.body).center, VEC(0, distance, 0.3),
                         0.01 * distance + 2e-4);
        hexa_world_destroy(world);
    }
}

Test(traction, a_body_with_a_running_surface_drives_itself_as_a_track_does) {
    hexa_world *world = scene_floored();
    scene_item track = scene_add(world, HEXA_BODY_DYNAMIC, hexa_geometry_box(1, 0.5, 0.1),
                                 hexa_pose_at(0, 0, 0.05));
    assert_ok(hexa_shape_set_traction(world, track.shape,
                                      (hexa_traction){.surface_velocity = {-1, 0, 0}}));
    scene_run(world, 1);
    assert_vec3_near(scene_state(world, track.body).linear_velocity, VEC(1, 0, 0), 1e-3);
    assert_fails(
        hexa_shape_set_traction(world, track.shape, (hexa_traction){.rolling_friction = -1}),
        HEXA_ERROR_ARGUMENT, "rolling_friction");
    assert_fails(
        hexa_shape_set_traction(world, track.shape, (hexa_traction){.surface_velocity.y = NAN}),
        HEXA_ERROR_ARGUMENT, "surface_velocity");
    hexa_shape_def def;
    assert_ok(hexa_shape_get_def(world, track.shape, &def));
    assert_vec3_near(def.traction.surface_velocity, VEC(-1, 0, 0), 0);
    hexa_world_destroy(world);
}
