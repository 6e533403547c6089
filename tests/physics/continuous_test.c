// Fast bodies: nothing is passed through, and nothing is reported before it is touched.

#include <hexa/joint.h>
#include <hexa/model.h>
#include <hexa/robot.h>

#include "collision/terrain.h"

#define WALL 0.001 // m
#define WALLS 3

// A box, a mesh or a heightfield, in the plane z = 0 of `pose`.
static void add_wall(hexa_world *world, int kind, hexa_pose pose, uint64_t *seed) {
    if (kind == 0) {
        scene_add(world, HEXA_BODY_STATIC, hexa_geometry_box(80, 80, WALL), pose);
        return;
    }
    terrain sheet = terrain_make(80, hx_random_uniform(seed, 2, 40), NULL, NULL);
    terrain_add(world, &sheet, kind == 1 ? TERRAIN_MESH : TERRAIN_FIELD, pose);
    terrain_free(&sheet);
}

static hexa_geometry draw_shot(int number, uint64_t *seed, hexa_vec3 points[6]) {
    double size = number % 2 ? 0.01 : exp(hx_random_uniform(seed, log(0.01), 0));
    const hexa_geometry slender[] = {hexa_geometry_box(size, size, size / 20),
                                     hexa_geometry_capsule(size / 30, size),
                                     hexa_geometry_cylinder(size / 2, size / 10)};
    int kind = number / 2 % (CONVEX_KINDS + HX_COUNT_OF(slender));
    return kind < CONVEX_KINDS ? convex_of(kind, size, points) : slender[kind - CONVEX_KINDS];
}

static void check_shot(int number) {
    uint64_t seed = (uint64_t)number;
    hexa_pose wall = {random_vec3(&seed, 5), hexa_quat_identity()};
    wall.rotation = random_quat(&seed);
    hexa_world *world = scene_create(hexa_world_def_default());
    add_wall(world, number % WALLS, wall, &seed);
    hexa_vec3 points[6];
    hexa_geometry solid = draw_shot(number / WALLS, &seed, points);
    hexa_pose start = {hexa_pose_apply(wall, VEC(0, 0, hx_random_uniform(&seed, 1, 3))),
                       hexa_quat_identity()};
    start.rotation = random_quat(&seed);
    scene_item shot = scene_add(world, HEXA_BODY_DYNAMIC, solid, start);
    scene_set_surface(world, shot.shape, hx_random_below(&seed, 2),
                      0.8 * hx_random_below(&seed, 2));
    hexa_vec3 way = hexa_vec3_normalize(hexa_vec3_add(random_vec3(&seed, 0.9), VEC(0, 0, -1.2)));
    double speed = number % 5 < 2 ? 300 : exp(hx_random_uniform(&seed, log(10), log(300)));
    assert_ok(hexa_body_set_velocity(world, shot.body,
                                     hexa_quat_rotate(wall.rotation, hexa_vec3_scale(way, speed)),
                                     random_vec3(&seed, 50)));
    int touches = 0;
    for (int i = 0; i < 40; i++) {
        scene_run(world, i % 3 ? 1.0 / 60 : 0.003);
        touches += scene_count_events(world, HEXA_EVENT_CONTACT_BEGIN);
        hexa_vec3 place =
            hexa_pose_apply(hexa_pose_invert(wall), scene_state(world, shot.body).center);
        if (fmax(fabs(place.x), fabs(place.y)) > 35) {
            break;
        }
        if (place.z < 0) {
            fail_at(HERE, "shot %d is %g m through at step %d", number, -place.z, i);
        }
    }
    assert_true(touches > 0 || speed < 100);
    hexa_world_destroy(world);
}

Test(continuous, no_convex_shape_passes_a_thin_wall_a_mesh_or_a_heightfield) {
    for (int number = 0; number < sweep_size(480, 9600); number++) {
        check_shot(number);
    }
}

// Six thin walls, as boxes or as one mesh.
static void add_room(hexa_world *world, bool as_mesh) {
    hexa_geometry cube = scene_solid(5);
    hexa_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = hexa_vec3_scale(cube.vertices[i], 1 / SCENE_SOLID_SIZE);
    }
    cube.vertices = corners;
    for (int i = 0; i < (as_mesh ? 1 : 6); i++) {
        hexa_vec3 out =
            hexa_vec3_scale(VEC(i / 2 == 0, i / 2 == 1, i / 2 == 2), i % 2 ? -0.5 : 0.5);
        hexa_pose pose = {out, hexa_quat_between(VEC(0, 0, 1), out)};
        scene_add(world, HEXA_BODY_STATIC, as_mesh ? cube : hexa_geometry_box(1.2, 1.2, WALL),
                  as_mesh ? hexa_pose_identity() : pose);
    }
}

static bool is_in_room(const hexa_world *world, hexa_body_id body) {
    hexa_vec3 place = scene_state(world, body).center;
    return fmax(fabs(place.x), fmax(fabs(place.y), fabs(place.z))) <= 0.5;
}

Test(continuous, what_rattles_about_in_a_room_stays_in_it) {
    uint64_t seed = 6;
    for (int number = 0; number < sweep_size(32, 960); number++) {
        hexa_world *world = scene_create(hexa_world_def_default());
        add_room(world, number % 2);
        hexa_vec3 points[6];
        hexa_geometry solid =
            number % 32 < 30 ? convex_of(number / 2 % CONVEX_KINDS, number % 3 ? 0.01 : 0.2, points)
                             : scene_solid(5);
        scene_item shot = scene_add(world, HEXA_BODY_DYNAMIC, solid, hexa_pose_identity());
        scene_set_surface(world, shot.shape, 0.1 * hx_random_below(&seed, 2),
                          0.9 * hx_random_below(&seed, 2));
        assert_ok(hexa_body_set_velocity(world, shot.body, random_vec3(&seed, 170), VEC_ZERO));
        for (int i = 0; i < 200; i++) {
            scene_run(world, SCENE_STEP);
            if (!is_in_room(world, shot.body)) {
                fail_at(HERE, "shot %d is out at step %d", number, i);
            }
        }
        hexa_world_destroy(world);
    }
}

// It slides along one wall and then two, with its corners sunk into them, and meets the third.
Test(continuous, a_mesh_that_slides_into_a_corner_stays_in_the_room) {
    hexa_world *world = scene_create(hexa_world_def_default());
    add_room(world, true);
    scene_item shot = scene_add(world, HEXA_BODY_DYNAMIC, scene_solid(5), hexa_pose_identity());
    scene_set_surface(world, shot.shape, 0, 0);
    assert_ok(hexa_body_set_velocity(world, shot.body, VEC(96, 147.9, -29.3), VEC_ZERO));
    for (int i = 0; i < 40; i++) {
        scene_run(world, SCENE_STEP);
        assert_true(is_in_room(world, shot.body));
    }
    hexa_world_destroy(world);
}

static hexa_world *weightless(hexa_continuous continuous) {
    hexa_world_def def = hexa_world_def_default();
    def.gravity = VEC_ZERO;
    def.continuous = continuous;
    return scene_create(def);
}

static scene_item shoot(hexa_world *world, hexa_vec3 from, hexa_vec3 velocity) {
    scene_item ball = scene_ball(world, 0.01, from);
    assert_ok(hexa_body_set_velocity(world, ball.body, velocity, VEC_ZERO));
    return ball;
}

static scene_item add_plate(hexa_world *world, hexa_body_kind kind) {
    return scene_add(world, kind, hexa_geometry_box(0.002, 0.1, 0.1), hexa_pose_at(2, 0, 0));
}

Test(continuous, a_setting_chooses_what_is_swept) {
    for (int i = 0; i < 12; i++) {
        hexa_continuous setting = (hexa_continuous)(i % 3);
        bool loose = i / 3 % 2;
        bool bullet = i / 6;
        hexa_world *world = weightless(setting);
        scene_item plate = add_plate(world, loose ? HEXA_BODY_DYNAMIC : HEXA_BODY_STATIC);
        scene_item ball = shoot(world, VEC_ZERO, VEC(300, 0, 0));
        assert_ok(hexa_body_set_bullet(world, ball.body, bullet));
        scene_run(world, 0.05);
        bool swept = setting == HEXA_CONTINUOUS_ALL ||
                     (setting == HEXA_CONTINUOUS_STATIC && (bullet || !loose));
        double own = scene_mass(world, ball.body).mass;
        double shared = loose ? 300 * own / (own + scene_mass(world, plate.body).mass) : 0;
        assert_near(scene_state(world, ball.body).linear_velocity.x, swept ? shared : 300, 0.3);
        hexa_world_destroy(world);
    }
}

Test(continuous, two_fast_balls_meet_head_on) {
    hexa_world *world = weightless(HEXA_CONTINUOUS_ALL);
    scene_item left = shoot(world, VEC(-2.1, 0, 0), VEC(300, 0, 0));
    scene_item right = shoot(world, VEC(2, 0, 0), VEC(-200, 0, 0));
    scene_set_surface(world, left.shape, 0, 1);
    scene_run(world, 0.05);
    assert_vec3_near(scene_state(world, left.body).linear_velocity, VEC(-200, 0, 0), 0.5);
    assert_vec3_near(scene_state(world, right.body).linear_velocity, VEC(300, 0, 0), 0.5);
    hexa_world_destroy(world);
}

Test(continuous, a_fast_kinematic_bat_hits_a_sleeping_ball) {
    hexa_world *world = weightless(HEXA_CONTINUOUS_STATIC);
    scene_item ball = scene_ball(world, 0.01, VEC(4.3, 0, 0));
    scene_item bat = add_plate(world, HEXA_BODY_KINEMATIC);
    scene_set_surface(world, ball.shape, 0, 0.5);
    assert_ok(hexa_body_sleep(world, ball.body));
    assert_ok(hexa_body_set_velocity(world, bat.body, VEC(100, 0, 0), VEC_ZERO));
    scene_run(world, 0.1);
    assert_vec3_near(scene_state(world, ball.body).linear_velocity, VEC(150, 0, 0), 0.5);
    hexa_world_destroy(world);
}

Test(continuous, a_glancing_shot_leaves_as_a_mirror_would_send_it) {
    for (int i = 1; i < 10; i++) {
        hexa_world *world = weightless(HEXA_CONTINUOUS_STATIC);
        scene_add(world, HEXA_BODY_STATIC, hexa_geometry_sphere(0.09), hexa_pose_at(2, 0, 0));
        scene_item ball = shoot(world, VEC(0.1 * i, 0.01 * i, 0), VEC(100, 0, 0));
        scene_set_surface(world, ball.shape, 0, 1);
        scene_run(world, 0.05);
        double turn = 2 * asin(0.1 * i);
        assert_vec3_near(scene_state(world, ball.body).linear_velocity,
                         VEC(-100 * cos(turn), 100 * sin(turn), 0), 1.5);
        assert_equal(scene_count_events(world, HEXA_EVENT_CONTACT_BEGIN), 1);
        hexa_world_destroy(world);
    }
}

Test(continuous, a_near_miss_changes_nothing) {
    for (int i = 0; i < 40; i++) {
        double speed = 0.1 * pow(1.22, i);
        hexa_world *world = weightless(HEXA_CONTINUOUS_STATIC);
        add_plate(world, HEXA_BODY_STATIC);
        scene_item ball = shoot(world, VEC(2 - 0.1 * speed - 0.02, 0.06001, 0), VEC(speed, 0, 0));
        scene_run(world, 0.5);
        assert_vec3_near(scene_state(world, ball.body).linear_velocity, VEC(speed, 0, 0), 0);
        assert_equal(scene_count_events(world, HEXA_EVENT_CONTACT_BEGIN), 0);
        hexa_world_destroy(world);
    }
}

Test(continuous, nothing_is_reported_until_it_touches_and_then_at_its_full_speed) {
    for (int i = 0; i < 60; i++) {
        double speed = 0.5 * pow(1.11, i);
        hexa_world *world = weightless(HEXA_CONTINUOUS_STATIC);
        scene_floor(world);
        scene_item ball = scene_ball(world, 0.1, VEC(0, 0, 0.1 + 0.0123 * speed));
        assert_ok(hexa_body_set_velocity(world, ball.body, VEC(0, 0, -speed), VEC_ZERO));
        for (bool touches = false; !touches;) {
            double height = scene_state(world, ball.body).center.z;
            int count;
            touches = height <= 0.1;
            scene_run(world, SCENE_STEP);
            assert_ok(hexa_world_get_contacts(world, NULL, 0, &count));
            assert_above(height, 0.1 - 0.02 * 0.2);
            assert_equal(count + scene_stats(world).contacts +
                             scene_count_events(world, HEXA_EVENT_CONTACT_BEGIN),
                         3 * touches);
        }
        assert_near(scene_event(world, HEXA_EVENT_CONTACT_BEGIN).speed, speed, 1e-6 * speed);
        hexa_world_destroy(world);
    }
}

Test(continuous, a_ball_that_is_put_elsewhere_as_it_lands_does_not_bounce_there) {
    hexa_world *world = weightless(HEXA_CONTINUOUS_STATIC);
    scene_set_surface(world, scene_floor(world), 0, 1);
    scene_item ball = scene_ball(world, 0.1, VEC(0, 0, 0.11));
    assert_ok(hexa_body_set_velocity(world, ball.body, VEC(0, 0, -5), VEC_ZERO));
    scene_run(world, SCENE_STEP);
    assert_near(scene_state(world, ball.body).center.z, 0.1, 1e-3);
    assert_ok(hexa_body_set_pose(world, ball.body, hexa_pose_at(3, 0, 0.0999)));
    assert_ok(hexa_body_set_velocity(world, ball.body, VEC_ZERO, VEC_ZERO));
    scene_run(world, 0.1);
    assert_near(scene_state(world, ball.body).center.z, 0.1, 1e-3);
    hexa_world_destroy(world);
}

Test(continuous, a_box_slides_over_tiles_at_any_speed_without_losing_time) {
    for (int i = 0; i < 4; i++) {
        double speed = pow(4, i);
        hexa_world *world = scene_create(hexa_world_def_default());
        for (int tile = 0; tile < 40; tile++) {
            scene_add(world, HEXA_BODY_STATIC, hexa_geometry_box(1, 1, 1),
                      hexa_pose_at(tile, 0, -0.5));
        }
        scene_item box = scene_cube(world, 0.2, VEC(0.1234, 0, 0.1 - 1e-5));
        scene_set_surface(world, box.shape, 0, 0);
        assert_ok(hexa_body_set_velocity(world, box.body, VEC(speed, 0, 0), VEC_ZERO));
        scene_run(world, 0.5);
        assert_vec3_near(scene_state(world, box.body).center, VEC(0.1234 + speed / 2, 0, 0.1),
                         1e-3);
        hexa_world_destroy(world);
    }
}

Test(continuous, a_chain_is_stopped_whole) {
    hexa_world *world = weightless(HEXA_CONTINUOUS_STATIC);
    scene_add(world, HEXA_BODY_STATIC, hexa_geometry_box(WALL, 20, 20), hexa_pose_at(2, 0, 0));
    scene_item links[6];
    for (int i = 0; i < HX_COUNT_OF(links); i++) {
        links[i] = shoot(world, VEC(0.01 * i, 0.03 * i, 0), VEC(30, 0, 0));
        hexa_joint_def def =
            hexa_joint_def_make(HEXA_JOINT_BALL, links[i].body, links[i - (i > 0)].body,
                                VEC(0.01 * i - 0.005, 0.03 * i - 0.015, 0), VEC(0, 0, 1));
        assert_ok(i > 0 ? hexa_joint_create(world, &def, NULL) : HEXA_OK);
    }
    scene_run(world, 0.3);
    for (int i = 1; i < HX_COUNT_OF(links); i++) {
        hexa_vec3 place = scene_state(world, links[i].body).center;
        assert_below(place.x, 2);
        assert_below(hexa_vec3_distance(place, scene_state(world, links[i - 1].body).center),
                     0.033);
    }
    hexa_world_destroy(world);
}

Test(continuous, a_robot_that_falls_from_a_tower_stays_on_a_mesh) {
    hexa_model_def model_def = hexa_model_def_default();
    hexa_model *model;
    assert_ok(hexa_model_create(&model_def, &model));
    terrain sheet = terrain_make(40, 0.5, NULL, NULL);
    for (int i = 0; i < sweep_size(8, 100); i++) {
        hexa_world *world = scene_create(hexa_world_def_default());
        terrain_add(world, &sheet, TERRAIN_MESH, hexa_pose_identity());
        hexa_robot_def def = hexa_robot_def_default();
        def.model = model;
        def.pose = hexa_pose_make(VEC(0, 0, 5 + 9 * (i % 8)), hexa_quat_from_rpy(0.5 * i, 0.2, 0));
        hexa_robot_id robot;
        assert_ok(hexa_robot_create(world, &def, &robot));
        scene_run(world, 5);
        hexa_body_move moves[32];
        int count;
        assert_ok(hexa_world_get_moves(world, moves, HX_COUNT_OF(moves), &count));
        assert_equal(count, 19);
        for (int link = 0; link < count; link++) {
            assert_above(scene_state(world, moves[link].body).center.z, 0);
        }
        hexa_world_destroy(world);
    }
    terrain_free(&sheet);
    hexa_model_destroy(model);
}
