// A character among walls, steps, slopes, platforms and crates, with z up and with y up.
#include <hexa/character.h>
#include <stdlib.h>

#include "collision/terrain.h"

#define DEGREE (HEXA_PI / 180)
#define RADIUS 0.3

// Everything is given and read with z up, and turned by `frame` into the world.
typedef struct yard {
    hexa_world *world;
    hexa_pose frame;
    hexa_character_id character;
} yard;

static scene_item add(const yard *in, hexa_body_kind kind, hexa_geometry geometry, hexa_pose pose) {
    return scene_add(in->world, kind, geometry, hexa_pose_mul(in->frame, pose));
}

static hexa_vec3 turned(const yard *in, hexa_vec3 v) {
    return hexa_quat_rotate(in->frame.rotation, v);
}

static yard make_yard(bool y_up, hexa_vec3 feet) {
    yard made = {.frame = {VEC_ZERO, hexa_quat_from_rpy(y_up ? -HEXA_PI / 2 : 0, 0, 0)}};
    hexa_world_def def = hexa_world_def_default();
    def.gravity = turned(&made, def.gravity);
    made.world = scene_create(def);
    add(&made, HEXA_BODY_STATIC, hexa_geometry_plane(), hexa_pose_identity());
    hexa_character_def character = hexa_character_def_default();
    character.position = turned(&made, feet);
    assert_ok(hexa_character_create(made.world, &character, &made.character));
    return made;
}

static hexa_character_state state_of(const yard *in) {
    hexa_character_state state;
    assert_ok(hexa_character_get_state(in->world, in->character, &state));
    state.position = hexa_quat_unrotate(in->frame.rotation, state.position);
    return state;
}

static hexa_vec3 walk(const yard *in, hexa_vec3 velocity, double seconds) {
    assert_ok(hexa_character_set_velocity(in->world, in->character, turned(in, velocity)));
    scene_run(in->world, seconds);
    return state_of(in).position;
}

Test(character, it_falls_lands_walks_and_jumps_as_high_as_it_should) {
    for (int y_up = 0; y_up < 2; y_up++) {
        yard in = make_yard(y_up, VEC(0, 0, 2));
        assert_near(walk(&in, VEC_ZERO, 0.5).z, 2 - SCENE_GRAVITY / 8, 1e-6);
        assert_true(!state_of(&in).on_ground);
        assert_vec3_near(walk(&in, VEC(1, 2, 9), 2), VEC(2, 4, 0), 1e-3);
        assert_vec3_near(state_of(&in).ground_normal, turned(&in, VEC(0, 0, 1)), 1e-9);
        assert_ok(hexa_character_jump(in.world, in.character, 0.4 * SCENE_GRAVITY));
        assert_near(walk(&in, VEC_ZERO, 0.4).z, 0.08 * SCENE_GRAVITY, 1e-3);
        assert_near(walk(&in, VEC_ZERO, 0.5).z, 0, 1e-3);
        assert_true(state_of(&in).on_ground);
        assert_equal(scene_stats(in.world).awake_bodies, 0);
        hexa_world_destroy(in.world);
    }
}

Test(character, it_slides_along_a_thin_wall_at_any_speed_and_stops_in_a_corner) {
    for (int i = 0; i < 6; i++) {
        double speed = pow(3, i);
        yard in = make_yard(i % 2, VEC_ZERO);
        add(&in, HEXA_BODY_STATIC, hexa_geometry_box(0.001, 40, 6), hexa_pose_at(1, 0, 0));
        add(&in, HEXA_BODY_STATIC, hexa_geometry_box(40, 0.001, 6),
            hexa_pose_make(VEC(1, 5, 0), hexa_quat_from_rpy(0, 0, 0.5)));
        assert_vec3_near(walk(&in, VEC(speed, speed, 0), 3 / speed), VEC(1 - RADIUS, 3, 0), 2e-3);
        hexa_vec3 corner = VEC(1 - RADIUS, 5 - RADIUS * tan(0.5) - RADIUS / cos(0.5), 0);
        assert_vec3_near(walk(&in, VEC(speed, speed, 0), 3 / speed), corner, 3e-3);
        assert_vec3_near(walk(&in, VEC(speed, speed, 0), 0.2), corner, 3e-3);
        hexa_world_destroy(in.world);
    }
}

static double stair_height(const void *rise, double x, double y) {
    (void)y;
    return *(const double *)rise * hx_clamp(floor(x / 0.4), 0, 4);
}

// Four steps up from x = 0.4, as a heightfield, as a mesh or as boxes.
static void add_stairs(const yard *in, int form, double rise) {
    terrain stairs = terrain_make(6, form ? 0.03 : 0.11, stair_height, &rise);
    for (int i = 1; i <= 4 && form == 2; i++) {
        add(in, HEXA_BODY_STATIC, hexa_geometry_box(4, 6, rise),
            hexa_pose_at(2 + 0.4 * i, 0, rise * (i - 0.5)));
    }
    if (form < 2) {
        terrain_add(in->world, &stairs, (terrain_form)form, in->frame);
    }
    terrain_free(&stairs);
}

Test(character, it_climbs_stairs_up_to_its_step_height_and_keeps_its_footing_down_them) {
    const double rises[] = {0.1, 0.22, 0.34, 0.4};
    for (int i = 0; i < 3 * HX_COUNT_OF(rises); i++) {
        double rise = rises[i / 3];
        double speed = i % 2 ? 0.8 : 3;
        yard in = make_yard(i % 2, VEC(-0.5, 0, 0));
        add_stairs(&in, i % 3, rise);
        hexa_vec3 top = walk(&in, VEC(speed, 0.1 * speed, 0), 3 / speed);
        if (rise > 0.35) {
            assert_below(top.x, 0.4 - 0.5 * RADIUS);
            assert_near(top.z, 0, 1e-3);
        } else {
            assert_vec3_near(top, VEC(2.5, 0.3, 4 * rise), 0.05);
            for (int step = 0; step < 100; step++) {
                walk(&in, VEC(-speed, 0, 0), 0.03 / speed);
                assert_true(state_of(&in).on_ground);
            }
            assert_near(state_of(&in).position.z, 0, 1e-3);
        }
        hexa_world_destroy(in.world);
    }
}

Test(character, one_that_is_put_under_a_heightfield_comes_up) {
    const double heights[] = {4, 4, 4, 4};
    yard in = make_yard(true, VEC(0, 0, 2.5));
    add(&in, HEXA_BODY_STATIC, hexa_geometry_heightfield(heights, 2, 2, 9, 9),
        hexa_pose_identity());
    assert_vec3_near(walk(&in, VEC_ZERO, 0.1), VEC(0, 0, 4), 1e-3);
    hexa_world_destroy(in.world);
}

static void add_ramp(const yard *in, double slope) {
    add(in, HEXA_BODY_STATIC, hexa_geometry_plane(),
        hexa_pose_make(VEC(1, 0, 0), hexa_quat_from_rpy(0, -slope, 0)));
}

Test(character, it_walks_up_and_stands_on_a_slope_within_its_limit_and_slides_off_a_steeper_one) {
    for (int y_up = 0; y_up < 2; y_up++) {
        yard gentle = make_yard(y_up, VEC_ZERO);
        add_ramp(&gentle, 48 * DEGREE);
        hexa_vec3 high = walk(&gentle, VEC(1, 0, 0), 3);
        assert_vec3_near(high, VEC(3, 0, 2 * tan(48 * DEGREE) + RADIUS / cos(48 * DEGREE) - RADIUS),
                         2e-3);
        assert_vec3_near(walk(&gentle, VEC_ZERO, 2), high, 1e-4);
        hexa_world_destroy(gentle.world);

        yard steep = make_yard(y_up, VEC(3, 0, 4));
        add_ramp(&steep, 53 * DEGREE);
        assert_near(walk(&steep, VEC_ZERO, 3).z, 0, 1e-3);
        assert_near(walk(&steep, VEC(1, 0.5, 0), 3).z, 0, 1e-3);
        assert_near(state_of(&steep).position.y, 1.5, 1e-2);
        hexa_world_destroy(steep.world);
    }
}

Test(character, it_rides_a_lift_a_turntable_and_a_conveyor) {
    for (int i = 0; i < 8; i++) {
        yard in = make_yard(i % 2, VEC(1, 0, 3.1));
        scene_item deck =
            add(&in, HEXA_BODY_KINEMATIC, hexa_geometry_box(6, 6, 0.2), hexa_pose_at(0, 0, 3));
        const hexa_vec3 velocities[] = {{2, 1, 3}, {0, 0, -2}, {0, 0, 0}, {0, 0, 0}};
        const hexa_vec3 ends[] = {{3, 1, 6.1}, {1, 0, 1.1}, {cos(2), sin(2), 3.1}, {1, 1.5, 3.1}};
        walk(&in, VEC_ZERO, 0.1);
        assert_ok(hexa_body_set_velocity(in.world, deck.body, turned(&in, velocities[i / 2]),
                                         turned(&in, VEC(0, 0, i / 2 == 2 ? 2 : 0))));
        assert_ok(hexa_shape_set_traction(
            in.world, deck.shape, (hexa_traction){.surface_velocity.y = i / 2 == 3 ? 1.5 : 0}));
        assert_vec3_near(walk(&in, VEC_ZERO, 1), ends[i / 2], 1e-3);
        assert_true(hexa_id_equal(state_of(&in).ground_body.id, deck.body.id));
        // A jump keeps the ground's velocity, and so lands where it left.
        assert_ok(hexa_character_jump(in.world, in.character, 1));
        hexa_vec3 landed = walk(&in, VEC_ZERO, 0.3);
        assert_true(state_of(&in).on_ground);
        assert_near(landed.x, i / 2 == 2 ? cos(2.6) : ends[i / 2].x + 0.3 * velocities[i / 2].x,
                    i / 2 == 2 ? 0.1 : 1e-3);
        hexa_world_destroy(in.world);
    }
}

Test(character, a_moving_wall_shoves_it_and_a_ceiling_ends_its_jump) {
    yard in = make_yard(false, VEC_ZERO);
    scene_item wall =
        add(&in, HEXA_BODY_KINEMATIC, hexa_geometry_box(0.2, 4, 4), hexa_pose_at(-1, 0, 0));
    add(&in, HEXA_BODY_STATIC, hexa_geometry_box(20, 20, 0.2), hexa_pose_at(0, 0, 2.1));
    assert_ok(hexa_body_set_velocity(in.world, wall.body, VEC(1, 0, 0), VEC_ZERO));
    assert_vec3_near(walk(&in, VEC_ZERO, 2), VEC(1.1 + RADIUS, 0, 0), 0.01);
    assert_ok(hexa_character_jump(in.world, in.character, 8));
    assert_near(walk(&in, VEC_ZERO, 0.03).z, 0.2, 2e-3);
    assert_near(walk(&in, VEC_ZERO, 0.25).z, 0, 1e-3);
    hexa_world_destroy(in.world);
}

static scene_item add_crate(const yard *in, double mass, hexa_vec3 center) {
    hexa_shape_def def = scene_shape_def(hexa_geometry_box(0.8, 0.8, 0.8), hexa_pose_identity());
    def.density = mass / 0.512;
    scene_item crate = {
        .body = scene_body(
            in->world,
            scene_body_def(
                HEXA_BODY_DYNAMIC,
                hexa_pose_mul(in->frame, hexa_pose_make(center, hexa_quat_identity()))))};
    crate.shape = scene_shape(in->world, crate.body, def);
    scene_set_surface(in->world, crate.shape, 0.25, 0);
    return crate;
}

// 400 N moves up to 82 kg against a friction of 0.5.
Test(character, it_pushes_a_crate_that_its_force_can_move_and_never_through_a_wall) {
    for (int i = 0; i < 4; i++) {
        yard in = make_yard(i % 2, VEC_ZERO);
        scene_item crate = add_crate(&in, i / 2 ? 90 : 20, VEC(1, 0, 0.4));
        add(&in, HEXA_BODY_STATIC, hexa_geometry_box(0.01, 9, 9), hexa_pose_at(4, 0, 0));
        assert_vec3_near(walk(&in, VEC(1, 0, 0), 2), VEC(i / 2 ? 0.3 : 1.9, 0, 0),
                         i / 2 ? 2e-3 : 0.1);
        assert_vec3_near(walk(&in, VEC(1, 0, 0), 3), VEC(i / 2 ? 0.3 : 2.895, 0, 0), 5e-3);
        assert_vec3_near(scene_state(in.world, crate.body).center,
                         turned(&in, VEC(i / 2 ? 1 : 3.595, 0, 0.4)), 5e-3);
        hexa_world_destroy(in.world);
    }
}

Test(character, it_weighs_on_what_it_stands_on_and_balls_bounce_off_it) {
    yard in = make_yard(false, VEC(0, 0, 0.9));
    scene_item crate = add_crate(&in, 20, VEC(0, 0, 0.4));
    scene_item ball = scene_ball(in.world, 0.02, VEC(-5, 0, 1.5));
    assert_ok(hexa_body_set_gravity_scale(in.world, ball.body, 0));
    assert_ok(hexa_body_set_velocity(in.world, ball.body, VEC(100, 0, 0), VEC_ZERO));
    scene_set_surface(in.world, ball.shape, 0, 0.5);
    assert_vec3_near(walk(&in, VEC_ZERO, 1), VEC(0, 0, 0.8), 1e-3);
    hexa_vec3 force;
    assert_ok(hexa_body_get_contact_force(in.world, crate.body, &force));
    assert_vec3_near(force, VEC(0, 0, 100 * SCENE_GRAVITY), 1);
    assert_vec3_near(scene_state(in.world, ball.body).linear_velocity, VEC(-50, 0, 0), 0.5);
    hexa_world_destroy(in.world);
}

Test(character, it_goes_on_bit_for_bit_from_a_snapshot) {
    yard in = make_yard(false, VEC(-0.5, 0, 0));
    add_stairs(&in, 2, 0.2);
    walk(&in, VEC(1, 0, 0), 0.9);
    assert_ok(hexa_character_jump(in.world, in.character, 3));
    scene_snapshot saved = scene_save(in.world);
    scene_run(in.world, 1.5);
    uint64_t hash = scene_hash(in.world);
    walk(&in, VEC(0, 1, 0), 0.1);
    assert_ok(hexa_world_restore_snapshot(in.world, saved.bytes, saved.size));
    scene_run(in.world, 1.5);
    assert_true(scene_hash(in.world) == hash);
    free(saved.bytes);
    hexa_world_destroy(in.world);
}

Test(character, bad_input_is_named_and_it_goes_with_its_body) {
    yard in = make_yard(false, VEC_ZERO);
    hexa_character_def def = hexa_character_def_default();
    hexa_character_id other;
    void *user;
    def.height = 0.5;
    assert_fails(hexa_character_create(in.world, &def, &other), HEXA_ERROR_ARGUMENT, "height");
    def = hexa_character_def_default();
    def.max_slope = 45;
    assert_fails(hexa_character_create(in.world, &def, &other), HEXA_ERROR_ARGUMENT, "max_slope");
    assert_fails(hexa_character_jump(in.world, in.character, -1), HEXA_ERROR_ARGUMENT, "speed");
    assert_fails(hexa_character_set_velocity(in.world, in.character, VEC(NAN, 0, 0)),
                 HEXA_ERROR_ARGUMENT, "velocity");
    assert_equal(scene_stats(in.world).bodies, 2);
    assert_ok(hexa_character_set_user(in.world, in.character, &def));
    assert_ok(hexa_character_get_user(in.world, in.character, &user));
    assert_true(user == &def && hexa_character_exists(in.world, in.character));
    assert_ok(hexa_body_set_pose(in.world, state_of(&in).body, hexa_pose_at(7, 0, -0.1)));
    assert_vec3_near(walk(&in, VEC_ZERO, 0.1), VEC(7, 0, 0), 1e-3);
    assert_ok(hexa_character_destroy(in.world, in.character));
    assert_equal(scene_stats(in.world).bodies, 1);
    assert_fails(hexa_character_jump(in.world, in.character, 1), HEXA_ERROR_ID, "character");
    hexa_world_destroy(in.world);
}
