// Friction, bounce and softness against closed forms, on both steppers, with z up and with y up.
#include "support/scene.h"

#define SETTINGS 4
#define SLAB 0.05 // its height, m

typedef struct ground {
    hexa_world *world;
    hexa_quat up; // turns z up into this world's up
    hexa_shape_id floor;
} ground;

static ground make_ground(int setting, hexa_quat tilt) {
    hexa_quat up = hexa_quat_from_rpy(setting % 2 ? -HEXA_PI / 2 : 0, 0, 0);
    hexa_world_def def = hexa_world_def_default();
    def.gravity = hexa_quat_rotate(up, def.gravity);
    def.stepper = setting / 2 ? HEXA_STEPPER_EXACT : HEXA_STEPPER_AUTO;
    ground made = {.world = scene_create(def), .up = hexa_quat_mul(up, tilt)};
    made.floor =
        scene_shape(made.world, HEXA_BODY_WORLD,
                    scene_shape_def(hexa_geometry_plane(), hexa_pose_make(VEC_ZERO, made.up)));
    return made;
}

static scene_item put(const ground *on, hexa_geometry geometry, double height) {
    return scene_add(on->world, HEXA_BODY_DYNAMIC, geometry,
                     hexa_pose_make(hexa_quat_rotate(on->up, VEC(0, 0, height)), on->up));
}

static scene_item put_slab(const ground *on, double friction) {
    scene_item slab = put(on, hexa_geometry_box(0.3, 0.3, SLAB), SLAB / 2 - 1e-4);
    scene_set_surface(on->world, slab.shape, friction, 0);
    scene_set_surface(on->world, on->floor, friction, 0);
    return slab;
}

// In the floor's frame.
static hexa_vec3 place_of(const ground *on, scene_item item) {
    return hexa_quat_unrotate(on->up, scene_state(on->world, item.body).center);
}

Test(surface, a_slab_slides_as_far_as_coulomb_says_in_any_direction) {
    int directions = sweep_size(12, 360);
    for (int i = 0; i < SETTINGS * directions; i++) {
        ground on = make_ground(i % SETTINGS, hexa_quat_identity());
        scene_item slab = put_slab(&on, 0.4);
        int direction = i / SETTINGS;
        hexa_vec3 way = VEC(cos(2 * HEXA_PI * direction / directions),
                            sin(2 * HEXA_PI * direction / directions), 0);
        assert_ok(hexa_body_set_velocity(
            on.world, slab.body, hexa_quat_rotate(on.up, hexa_vec3_scale(way, 3)), VEC_ZERO));
        scene_run(on.world, 1);
        double distance = 3 * 3 / (2 * 0.4 * SCENE_GRAVITY);
        assert_vec3_near(place_of(&on, slab),
                         hexa_vec3_add_scaled(VEC(0, 0, SLAB / 2), way, distance), 0.02 * distance);
        hexa_world_destroy(on.world);
    }
}

static double slide_on_slope(int setting, double slope, double heading) {
    ground on =
        make_ground(setting, hexa_quat_from_axis_angle(VEC(cos(heading), sin(heading), 0), slope));
    scene_item slab = put_slab(&on, 0.5);
    scene_run(on.world, 1);
    double distance = hypot(place_of(&on, slab).x, place_of(&on, slab).y);
    hexa_world_destroy(on.world);
    return distance;
}

Test(surface, a_slab_slips_just_past_the_angle_of_friction) {
    const double margin = 0.5 * HEXA_PI / 180;
    for (int i = 0; i < SETTINGS * 5; i++) {
        double slope = atan(0.5) + margin;
        double expected = SCENE_GRAVITY * (sin(slope) - 0.5 * cos(slope)) / 2;
        assert_below(slide_on_slope(i % SETTINGS, atan(0.5) - margin, 0.3 * i), 1e-3);
        assert_near(slide_on_slope(i % SETTINGS, slope, 0.3 * i), expected, 0.05 * expected);
    }
}

Test(surface, friction_is_the_geometric_mean_of_the_pair) {
    ground on = make_ground(0, hexa_quat_identity());
    scene_item slab = put_slab(&on, 0.1);
    scene_set_surface(on.world, on.floor, 0.9, 0);
    assert_ok(hexa_body_set_velocity(on.world, slab.body, VEC(3, 0, 0), VEC_ZERO));
    scene_run(on.world, 0.5);
    assert_near(scene_state(on.world, slab.body).linear_velocity.x, 3 - 0.3 * SCENE_GRAVITY * 0.5,
                0.005);
    hexa_world_destroy(on.world);
}

Test(surface, a_ball_rolls_down_a_slope_at_five_sevenths) {
    for (int setting = 0; setting < SETTINGS; setting++) {
        ground on = make_ground(setting, hexa_quat_from_rpy(0, 0.3, 0));
        scene_item ball = put(&on, hexa_geometry_sphere(0.1), 0.1 - 1e-4);
        scene_run(on.world, 1);
        double expected = 5.0 / 7 * SCENE_GRAVITY * sin(0.3) / 2;
        assert_near(place_of(&on, ball).x, expected, 0.01 * expected);
        hexa_world_destroy(on.world);
    }
}

static double rebound_height(const ground *on, scene_item ball) {
    do {
        scene_run(on->world, SCENE_STEP);
    } while (scene_count_events(on->world, HEXA_EVENT_CONTACT_BEGIN) == 0);
    double highest = 0;
    for (int i = 0; i < 200; i++) {
        scene_run(on->world, SCENE_STEP);
        highest = hx_max(highest, place_of(on, ball).z - 0.1);
    }
    return highest;
}

Test(surface, a_ball_rebounds_to_the_square_of_the_greater_bounce) {
    uint64_t seed = 4;
    for (int i = 0; i < SETTINGS * 6; i++) {
        double bounce = hx_random_uniform(&seed, 0.5, 0.95);
        double height = hx_random_uniform(&seed, 0.5, 2);
        ground on = make_ground(i % SETTINGS, hexa_quat_identity());
        scene_item ball = put(&on, hexa_geometry_sphere(0.1), height + 0.1);
        scene_set_surface(on.world, i % 3 ? ball.shape : on.floor, 1, bounce);
        double expected = bounce * bounce * height;
        assert_near(rebound_height(&on, ball), expected, 0.02 * expected);
        hexa_world_destroy(on.world);
    }
}

Test(surface, a_bouncing_ball_comes_to_rest) {
    hexa_world *world = scene_floored();
    scene_item ball = scene_ball(world, 0.1, VEC(0, 0, 1));
    scene_set_surface(world, ball.shape, 1, 0.8);
    scene_run(world, 8);
    assert_true(scene_state(world, ball.body).asleep);
    assert_near(scene_state(world, ball.body).center.z, 0.1, 3e-4);
    hexa_world_destroy(world);
}

Test(surface, an_elastic_hit_keeps_momentum_and_energy) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    scene_item light = scene_ball(world, 0.1, VEC_ZERO);
    scene_item heavy = scene_ball(world, 0.2, VEC(1, 0, 0));
    scene_set_surface(world, light.shape, 0, 1);
    assert_ok(hexa_body_set_velocity(world, light.body, VEC(1.8, 0, 0), VEC_ZERO));
    scene_run(world, 1);
    assert_vec3_near(scene_state(world, light.body).linear_velocity, VEC(-1.4, 0, 0), 1e-3);
    assert_vec3_near(scene_state(world, heavy.body).linear_velocity, VEC(0.4, 0, 0), 1e-3);
    hexa_world_destroy(world);
}

Test(surface, soft_surfaces_sink_as_springs_in_series) {
    hexa_world *world = scene_wakeful(VEC(0, 0, -SCENE_GRAVITY));
    hexa_shape_id floor = scene_floor(world);
    scene_item ball = scene_ball(world, 0.1, VEC(0, 0, 0.1));
    assert_ok(hexa_shape_set_material(world, floor, (hexa_material){1, 0, 3000, 300}));
    assert_ok(hexa_shape_set_material(world, ball.shape, (hexa_material){1, 0, 6000, 300}));
    scene_run(world, 3);
    double weight = scene_mass(world, ball.body).mass * SCENE_GRAVITY;
    hexa_vec3 force;
    assert_ok(hexa_body_get_contact_force(world, ball.body, &force));
    assert_near(scene_state(world, ball.body).center.z, 0.1 - weight / 2000, 1e-6);
    assert_vec3_near(force, VEC(0, 0, weight), 1e-3);
    hexa_world_destroy(world);
}

Test(surface, a_kinematic_platform_carries_its_load) {
    hexa_world *world = scene_create(hexa_world_def_default());
    scene_item platform = scene_add(world, HEXA_BODY_KINEMATIC, hexa_geometry_box(4, 4, 0.2),
                                    hexa_pose_at(0, 0, -0.1));
    scene_item load = scene_cube(world, 0.2, VEC(0, 0, 0.1));
    for (int i = 0; i < 10; i++) {
        assert_ok(hexa_body_set_target(world, platform.body, hexa_pose_at(0, 0, -0.1)));
        scene_run(world, 0.1);
    }
    assert_true(scene_state(world, load.body).asleep);
    assert_ok(hexa_body_set_velocity(world, platform.body, VEC(0.3, -0.2, 0.1), VEC_ZERO));
    scene_run(world, 2);
    assert_vec3_near(scene_state(world, load.body).linear_velocity, VEC(0.3, -0.2, 0.1), 2e-3);
    assert_vec3_near(scene_state(world, load.body).center, VEC(0.6, -0.4, 0.3), 0.01);
    hexa_world_destroy(world);
}

Test(surface, a_deep_overlap_is_mended_without_a_jump) {
    hexa_world *world = scene_floored();
    scene_item cube = scene_cube(world, 0.2, VEC(0, 0, 0.01));
    for (int i = 0; i < 200; i++) {
        scene_run(world, SCENE_STEP);
        assert_below(scene_state(world, cube.body).center.z, 0.1001);
    }
    assert_near(scene_state(world, cube.body).center.z, 0.1, 5e-4);
    hexa_world_destroy(world);
}
