// Every kind of shape rests on every other, and stacks stand.
#include "support/scene.h"

static const char *const SOLID_NAMES[SCENE_SOLIDS] = {"sphere",   "box",  "capsule",
                                                      "cylinder", "hull", "mesh"};

#define GROUNDS 6

// Each has a flat top at z = 0.
static hexa_shape_def ground_def(int index) {
    static const double heights[25] = {0};
    static const hexa_vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {0, 0, -1}};
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    const hexa_geometry grounds[GROUNDS] = {
        hexa_geometry_plane(),          hexa_geometry_heightfield(heights, 5, 5, 2, 2),
        hexa_geometry_hull(corners, 5), hexa_geometry_mesh(corners, 4, triangles, 2),
        hexa_geometry_box(2, 2, 1),     hexa_geometry_cylinder(1, 1)};
    return scene_shape_def(grounds[index], hexa_pose_at(0, 0, index >= 4 ? -0.5 : 0));
}

static void check_rest(int solid, int ground, hexa_quat rotation, double height) {
    hexa_world *world = scene_create(hexa_world_def_default());
    scene_shape(world, HEXA_BODY_WORLD, ground_def(ground));
    hexa_vec3 start = {0.03, 0.07, height + 0.02};
    scene_item item =
        scene_add(world, HEXA_BODY_DYNAMIC, scene_solid(solid), hexa_pose_make(start, rotation));
    scene_run(world, 2);
    hexa_body_state state = scene_state(world, item.body);
    double drift = hypot(state.center.x - start.x, state.center.y - start.y);
    cr_expect(state.asleep && drift < 0.01 && fabs(state.center.z - height) < 1e-3,
              "a %s on ground %d: asleep %d, drift %g, height %g", SOLID_NAMES[solid], ground,
              state.asleep, drift, state.center.z);
    hexa_world_destroy(world);
}

Test(resting, each_solid_comes_to_rest_on_each_ground) {
    for (int i = 0; i < SCENE_SOLIDS * GROUNDS; i++) {
        int solid = i % SCENE_SOLIDS;
        hexa_geometry_kind kind = scene_solid(solid).kind;
        if (kind != HEXA_GEOMETRY_CAPSULE) {
            check_rest(solid, i / SCENE_SOLIDS, hexa_quat_from_rpy(0, 0, 0.4), 0.1);
        }
        if (kind == HEXA_GEOMETRY_CAPSULE || kind == HEXA_GEOMETRY_CYLINDER) {
            check_rest(solid, i / SCENE_SOLIDS, hexa_quat_from_rpy(HEXA_PI / 2, 0, 0.4),
                       scene_solid(solid).radius);
        }
    }
}

Test(resting, no_tumbling_solid_falls_through_any_ground) {
    uint64_t seed = 9;
    for (int i = 0; i < SCENE_SOLIDS * GROUNDS * sweep_size(1, 20); i++) {
        int ground = i / SCENE_SOLIDS % GROUNDS;
        hexa_world *world = scene_create(hexa_world_def_default());
        scene_shape(world, HEXA_BODY_WORLD, ground_def(ground));
        scene_item item = scene_add(world, HEXA_BODY_DYNAMIC, scene_solid(i % SCENE_SOLIDS),
                                    hexa_pose_make(VEC(0, 0, 0.4), random_quat(&seed)));
        assert_ok(hexa_body_set_velocity(world, item.body, VEC_ZERO, random_vec3(&seed, 2)));
        scene_run(world, 1);
        double height = scene_state(world, item.body).center.z;
        cr_expect(height > 0.045 && height < 0.18, "a %s on ground %d is at %g",
                  SOLID_NAMES[i % SCENE_SOLIDS], ground, height);
        hexa_world_destroy(world);
    }
}

Test(resting, a_heightfield_holds_a_ball_where_its_samples_say) {
    double heights[3 * 4];
    for (int i = 0; i < HX_COUNT_OF(heights); i++) {
        int row = i / 3;
        heights[i] = row >= 2 && i % 3 >= 1 ? 0.5 : 0;
    }
    hexa_world *world = scene_create(hexa_world_def_default());
    scene_shape(
        world, HEXA_BODY_WORLD,
        scene_shape_def(hexa_geometry_heightfield(heights, 3, 4, 2, 3), hexa_pose_at(10, 0, 1)));
    scene_item high = scene_ball(world, 0.1, VEC(10.5, 1.1, 2));
    scene_item low = scene_ball(world, 0.1, VEC(10.5, -1.1, 2));
    scene_item outside = scene_ball(world, 0.1, VEC(11.5, 0, 2));
    scene_run(world, 2);
    assert_vec3_near(scene_state(world, high.body).center, VEC(10.5, 1.1, 1.6), 1e-3);
    assert_vec3_near(scene_state(world, low.body).center, VEC(10.5, -1.1, 1.1), 1e-3);
    assert_below(scene_state(world, outside.body).center.z, -10);
    hexa_world_destroy(world);
}

static void check_tower(hexa_world_def def, int solid, double seconds) {
    hexa_vec3 up = hexa_vec3_normalize(hexa_vec3_scale(def.gravity, -1));
    hexa_quat level = hexa_quat_between(VEC(0, 0, 1), up);
    hexa_world *world = scene_create(def);
    scene_shape(world, HEXA_BODY_WORLD,
                scene_shape_def(hexa_geometry_plane(), hexa_pose_make(VEC_ZERO, level)));
    scene_item top;
    uint64_t seed = 2;
    for (int i = 0; i < 10; i++) {
        hexa_pose pose = {hexa_vec3_add(VEC(hx_random_uniform(&seed, -0.005, 0.005), 0, 0),
                                        hexa_vec3_scale(up, 0.1 + 0.2 * i)),
                          level};
        top = scene_add(world, HEXA_BODY_DYNAMIC, scene_solid(solid), pose);
    }
    scene_run(world, seconds);
    assert_vec3_near(scene_state(world, top.body).center, hexa_vec3_scale(up, 1.9), 0.02);
    assert_equal(scene_stats(world).awake_bodies, def.sleep_time < HEXA_UNLIMITED ? 0 : 10);
    hexa_world_destroy(world);
}

Test(resting, a_tower_of_ten_boxes_stands_for_a_minute_and_sleeps) {
    hexa_world_def def = hexa_world_def_default();
    check_tower(def, 1, 60);
    def.gravity = VEC(0, -SCENE_GRAVITY, 0);
    check_tower(def, 1, 60);
    def.stepper = HEXA_STEPPER_EXACT;
    check_tower(def, 1, 60);
}

Test(resting, a_tower_stands_without_the_help_of_sleep) {
    hexa_world_def def = hexa_world_def_default();
    def.sleep_time = HEXA_UNLIMITED;
    check_tower(def, 1, sweep_size(10, 60));
}

Test(resting, towers_of_cylinders_and_of_hulls_stand) {
    check_tower(hexa_world_def_default(), 3, 10);
    check_tower(hexa_world_def_default(), 4, 10);
}
