// Bodies that get away: bounds, and what a diverged world says and allows.
#include <hexa/hexa.h>
#include <stdio.h>

#include "physics/world.h"
#include "support/scene.h"

static hexa_world *bounded_world(double depth) {
    hexa_world_def def = hexa_world_def_default();
    def.lower_bound.z = -depth;
    return scene_create(def);
}

static bool is_enabled(const hexa_world *world, hexa_body_id body) {
    bool enabled;
    assert_ok(hexa_body_get_enabled(world, body, &enabled));
    return enabled;
}

static hexa_robot_id add_robot(hexa_world *world, hexa_pose pose) {
    hexa_model_def model_def = hexa_model_def_default();
    hexa_model *model;
    assert_ok(hexa_model_create(&model_def, &model));
    hexa_robot_def def = hexa_robot_def_default();
    def.model = model;
    def.pose = pose;
    hexa_robot_id robot;
    assert_ok(hexa_robot_create(world, &def, &robot));
    hexa_model_destroy(model);
    return robot;
}

static hexa_multibody_id multibody_of(const hexa_world *world, hexa_robot_id robot) {
    hexa_multibody_id multibody;
    assert_ok(hexa_robot_get_multibody(world, robot, &multibody));
    return multibody;
}

static hexa_body_id base_of(const hexa_world *world, hexa_robot_id robot) {
    hexa_body_id base;
    assert_ok(hexa_multibody_get_link(world, multibody_of(world, robot), 0, &base));
    return base;
}

Test(bounds, a_stray_ball_is_disabled_when_it_falls_out_and_the_world_goes_on) {
    hexa_world *world = bounded_world(20);
    scene_add(world, HEXA_BODY_STATIC, hexa_geometry_box(10, 10, 1), hexa_pose_at(0, 0, -0.5));
    scene_item cube = scene_cube(world, 1, VEC(0, 0, 0.5));
    scene_item ball = scene_ball(world, 0.1, VEC(6, 0, 0));
    scene_run(world, 10);
    assert_equal(scene_count_events(world, HEXA_EVENT_OUT_OF_BOUNDS), 1);
    hexa_event event = scene_event(world, HEXA_EVENT_OUT_OF_BOUNDS);
    assert_true(hexa_id_equal(event.body_a.id, ball.body.id));
    assert_near(event.time, sqrt(2 * 20 / SCENE_GRAVITY), SCENE_STEP);
    assert_vec3_near(event.point, VEC(6, 0, -20.05), 0.05);
    assert_true(!is_enabled(world, ball.body) && is_enabled(world, cube.body));
    for (int i = 0; i < 30; i++) { // without bounds, it would be out of range in 10,000 s
        scene_run(world, 400);
        assert_equal(scene_count_events(world, HEXA_EVENT_OUT_OF_BOUNDS), 0);
    }
    assert_vec3_near(scene_state(world, ball.body).center, event.point, 0);

    assert_ok(hexa_body_set_pose(world, ball.body, hexa_pose_at(3, 0, 1)));
    assert_ok(hexa_body_set_velocity(world, ball.body, VEC_ZERO, VEC_ZERO));
    assert_ok(hexa_body_set_enabled(world, ball.body, true));
    scene_run(world, 2);
    assert_near(scene_state(world, ball.body).center.z, 0.1, 1e-3);
    hexa_world_destroy(world);
}

Test(bounds, each_of_the_six_sides_stops_a_body_and_leaves_the_others) {
    hexa_world_def def = hexa_world_def_default();
    def.gravity = VEC_ZERO;
    def.lower_bound = VEC(-3, -4, -5);
    def.upper_bound = VEC(6, 7, 8);
    hexa_world *world = scene_create(def);
    const double reached[] = {6, 7, 8, 3, 4, 5};
    hexa_body_id bodies[6];
    for (int i = 0; i < 6; i++) {
        hexa_vec3 way = hexa_vec3_scale(VEC(i % 3 == 0, i % 3 == 1, i % 3 == 2), i < 3 ? 1 : -1);
        bodies[i] = scene_ball(world, 0.1, way).body;
        assert_ok(hexa_body_set_velocity(world, bodies[i], way, VEC_ZERO));
    }
    scene_run(world, 10);
    assert_equal(scene_count_events(world, HEXA_EVENT_OUT_OF_BOUNDS), 6);
    for (int i = 0; i < 6; i++) {
        assert_near(hexa_vec3_length(scene_state(world, bodies[i]).center), reached[i], 0.006);
    }
    hexa_world_destroy(world);
}

Test(bounds, robots_cars_and_characters_are_disabled_too_and_a_restore_brings_them_back) {
    hexa_world *world = bounded_world(3);
    hexa_robot_id robot = add_robot(world, hexa_pose_at(10, 0, 0));
    hexa_vehicle_def car = hexa_vehicle_def_default();
    hexa_vehicle_id vehicle;
    assert_ok(hexa_vehicle_create(world, &car, &vehicle));
    hexa_character_def walker = hexa_character_def_default();
    walker.position = VEC(20, 0, 0);
    hexa_character_id character;
    assert_ok(hexa_character_create(world, &walker, &character));
    scene_snapshot start = scene_save(world);
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        assert_true(is_enabled(world, base_of(world, robot)));
        scene_run(world, 3);
        assert_equal(scene_count_events(world, HEXA_EVENT_OUT_OF_BOUNDS), 3 + HEXA_VEHICLE_WHEELS);
        assert_true(!is_enabled(world, base_of(world, robot)));
        hashes[run] = scene_hash(world);
        scene_run(world, 1);
        assert_equal(scene_stats(world).awake_bodies, 0);
        assert_true(scene_hash(world) == hashes[run]);
        assert_ok(hexa_world_restore_snapshot(world, start.bytes, start.size));
    }
    assert_true(hashes[0] == hashes[1]);
    free(start.bytes);
    hexa_world_destroy(world);
}

Test(bounds, those_that_make_no_sense_are_refused) {
    hexa_world *world;
    hexa_world_def def = hexa_world_def_default();
    def.lower_bound.y = NAN;
    assert_fails(hexa_world_create(&def, &world), HEXA_ERROR_ARGUMENT, "lower_bound[1]");
    def.lower_bound.y = -HEXA_MAX_POSITION;
    assert_fails(hexa_world_create(&def, &world), HEXA_ERROR_ARGUMENT, "within 5e6");
    def.lower_bound.y = def.upper_bound.y = 0;
    assert_fails(hexa_world_create(&def, &world), HEXA_ERROR_ARGUMENT, "upper_bound[1] must be");
}

static hexa_divergence divergence_of(const hexa_world *world) {
    hexa_divergence divergence;
    assert_ok(hexa_world_get_divergence(world, &divergence));
    return divergence;
}

static void check_blame(hexa_world *world, hexa_body_id body, hexa_divergence_cause cause,
                        const char *words) {
    char subject[64];
    (void)snprintf(subject, sizeof subject, "body[%u] has diverged", body.id.slot);
    assert_fails(hexa_world_step(world, 1), HEXA_ERROR_DIVERGED, words);
    assert_fails(hexa_world_step(world, 1), HEXA_ERROR_DIVERGED, subject);
    assert_equal(hexa_error_last()->index, body.id.slot);
    assert_equal(divergence_of(world).cause, cause);
    assert_true(hexa_id_equal(divergence_of(world).body.id, body.id));
}

static hexa_body_id add_runaway(hexa_world *world) {
    hexa_body_id ball = scene_ball(world, 1, VEC(HEXA_MAX_POSITION - 10, 0, 5)).body;
    assert_ok(hexa_body_set_velocity(world, ball, VEC(100, 0, 0), VEC_ZERO));
    return ball;
}

Test(divergence, the_error_names_the_body_that_went_out_of_range_until_a_restore) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    scene_ball(world, 1, VEC_ZERO);
    hexa_body_id ball = add_runaway(world);
    scene_snapshot start = scene_save(world);
    check_blame(world, ball, HEXA_DIVERGENCE_POSITION, "HEXA_MAX_POSITION");
    assert_near(divergence_of(world).time, 0.1, 1.01 * SCENE_STEP);
    assert_ok(hexa_world_restore_snapshot(world, start.bytes, start.size));
    assert_equal(divergence_of(world).cause, HEXA_DIVERGENCE_NONE);
    assert_true(hexa_id_is_null(divergence_of(world).body.id));
    free(start.bytes);
    hexa_world_destroy(world);
}

Test(divergence, a_robot_goes_by_its_base) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    scene_ball(world, 1, VEC_ZERO);
    hexa_robot_id robot = add_robot(world, hexa_pose_at(HEXA_MAX_POSITION - 10, 0, 0));
    const double speeds[18] = {0};
    assert_ok(hexa_multibody_set_velocity(world, multibody_of(world, robot), VEC(100, 0, 0),
                                          VEC_ZERO, speeds, 18));
    check_blame(world, base_of(world, robot), HEXA_DIVERGENCE_POSITION, "HEXA_MAX_POSITION");
    hexa_world_destroy(world);
}

// No public call can give a body a NaN, so this plants one, in the second of two pendulums.
static void check_planted_nan(hexa_stepper stepper, hexa_divergence_cause cause,
                              const char *words) {
    hexa_world_def def = hexa_world_def_default();
    def.stepper = stepper;
    hexa_world *world = scene_create(def);
    hexa_body_id bob;
    for (int i = 0; i < 2; i++) {
        bob = scene_ball(world, 0.1, VEC(1, i, 0)).body;
        hexa_joint_def hinge =
            hexa_joint_def_make(HEXA_JOINT_HINGE, HEXA_BODY_WORLD, bob, VEC(0, i, 0), VEC(0, 1, 0));
        assert_ok(hexa_joint_create(world, &hinge, NULL));
    }
    hx_body_at(world, bob.id.slot)->state.angular.x = NAN;
    check_blame(world, bob, cause, words);
    hexa_world_destroy(world);
}

Test(divergence, a_nan_is_traced_to_its_body_on_either_back_end) {
    check_planted_nan(HEXA_STEPPER_AUTO, HEXA_DIVERGENCE_MOTION, "not finite");
    check_planted_nan(HEXA_STEPPER_EXACT, HEXA_DIVERGENCE_ODE, "inside ODE");
}

Test(divergence, a_force_that_is_not_finite_is_traced_to_its_body) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    scene_ball(world, 1, VEC_ZERO);
    hexa_body_id ball = scene_ball(world, 1, VEC(5, 0, 0)).body;
    hx_body_push(world, ball, VEC(INFINITY, 0, 0), VEC_ZERO);
    check_blame(world, ball, HEXA_DIVERGENCE_FORCE, "under a force");
    hexa_world_destroy(world);
}

#define CHECK_USER(noun, id)                                                                       \
    do {                                                                                           \
        void *user = NULL;                                                                         \
        assert_ok(hexa_##noun##_set_user(world, id, &(id)));                                       \
        assert_ok(hexa_##noun##_get_user(world, id, &user));                                       \
        assert_true(user == &(id));                                                                \
    } while (0)

Test(divergence, every_user_pointer_can_still_be_set) {
    hexa_world *world = scene_wakeful(VEC_ZERO);
    scene_item ball = scene_ball(world, 1, VEC(0, 10, 0));
    hexa_joint_def joint_def =
        hexa_joint_def_make(HEXA_JOINT_BALL, HEXA_BODY_WORLD, ball.body, VEC_ZERO, VEC(1, 0, 0));
    hexa_joint_id joint;
    assert_ok(hexa_joint_create(world, &joint_def, &joint));
    hexa_grab_def grab_def = hexa_grab_def_default();
    grab_def.body = ball.body;
    hexa_grab_id grab;
    assert_ok(hexa_grab_create(world, &grab_def, &grab));
    hexa_gps_def gps_def = hexa_gps_def_default();
    gps_def.base.body = ball.body;
    hexa_device_id gps;
    assert_ok(hexa_gps_create(world, &gps_def, &gps));
    hexa_vehicle_def vehicle_def = hexa_vehicle_def_default();
    hexa_vehicle_id vehicle;
    assert_ok(hexa_vehicle_create(world, &vehicle_def, &vehicle));
    hexa_character_def character_def = hexa_character_def_default();
    character_def.position = VEC(0, -10, 0);
    hexa_character_id character;
    assert_ok(hexa_character_create(world, &character_def, &character));
    hexa_robot_id robot = add_robot(world, hexa_pose_at(10, 0, 0));
    hexa_multibody_id multibody = multibody_of(world, robot);
    add_runaway(world);
    assert_fails(hexa_world_step(world, 1), HEXA_ERROR_DIVERGED, "diverged");

    CHECK_USER(body, ball.body);
    CHECK_USER(shape, ball.shape);
    CHECK_USER(joint, joint);
    CHECK_USER(grab, grab);
    CHECK_USER(device, gps);
    CHECK_USER(vehicle, vehicle);
    CHECK_USER(character, character);
    CHECK_USER(robot, robot);
    CHECK_USER(multibody, multibody);
    hexa_world_destroy(world);
}
