// A robot's life in a world.
#include <stdlib.h>

#include "legged/stroll.h"

static const hexa_gait_velocity AHEAD = {0.05, 0, 0};

static hexa_model *model;
static hexa_world *world;
static hexa_robot_id robot;

static void set_up(void) {
    model = stroll_reference_model();
    world = scene_floored();
    robot = stroll_spawn(world, model, hexa_pose_identity());
}

static void tear_down(void) {
    hexa_world_destroy(world);
    hexa_model_destroy(model);
}

TestSuite(robot, .init = set_up, .fini = tear_down);

static hexa_multibody_id multibody_of(hexa_robot_id id) {
    hexa_multibody_id multibody;
    assert_ok(hexa_robot_get_multibody(world, id, &multibody));
    return multibody;
}

Test(robot, stands_on_all_feet_which_bear_its_weight) {
    assert_ok(hexa_world_step(world, 0.4));
    hexa_robot_state state = stroll_state(world, robot);
    assert_vec3_near(state.pose.position, ((hexa_vec3){0, 0, 0.1}), 0.002);
    double borne = 0;
    for (int i = 0; i < 6; i++) {
        hexa_model_leg leg;
        hexa_body_id foot;
        hexa_vec3 force;
        assert_ok(hexa_model_get_leg(model, i, &leg));
        assert_ok(hexa_multibody_get_link(world, multibody_of(robot), leg.foot_link, &foot));
        assert_ok(hexa_body_get_contact_force(world, foot, &force));
        assert_true(state.contacts[i]);
        borne += force.z;
    }
    assert_near(borne, 2.14 * 9.81, 0.05);
}

Test(robot, outlives_its_model_and_wakes_at_a_command) {
    hexa_model_destroy(model);
    model = NULL;
    assert_ok(hexa_world_step(world, 3));
    assert_near(stroll_on(world, robot, AHEAD, 4).steady.vx, 0.05, 0.002);
}

Test(robot, a_snapshot_covers_the_gait) {
    stroll_on(world, robot, AHEAD, 1.3);
    size_t size;
    assert_ok(hexa_world_get_snapshot_size(world, &size));
    void *snapshot = malloc(size);
    assert_ok(hexa_world_save_snapshot(world, snapshot, size, &size));
    assert_ok(hexa_world_step(world, 1));
    uint64_t first = scene_hash(world);
    stroll_on(world, robot, (hexa_gait_velocity){0, 0, 0.3}, 0.7);
    assert_ok(hexa_world_restore_snapshot(world, snapshot, size));
    assert_ok(hexa_world_step(world, 1));
    assert_true(scene_hash(world) == first);
    free(snapshot);
}

Test(robot, falls_when_upturned_and_walks_as_new_after_a_reset) {
    double first = stroll_on(world, robot, AHEAD, 2).distance;
    hexa_pose upturned = {{0, 0, 0.3}, hexa_quat_from_rpy(HEXA_PI, 0, 0)};
    assert_ok(hexa_robot_reset(world, robot, upturned));
    assert_true(stroll_on(world, robot, AHEAD, 0.2).fell);
    assert_ok(hexa_robot_reset(world, robot, hexa_pose_identity()));
    stroll_result again = stroll_on(world, robot, AHEAD, 2);
    assert_true(!again.fell);
    assert_near(again.distance, first, 1e-6);
}

Test(robot, goes_with_its_multibody) {
    hexa_robot_id second = stroll_spawn(world, model, hexa_pose_at(2, 0, 0));
    hexa_multibody_id multibody = multibody_of(robot);
    assert_ok(hexa_robot_destroy(world, robot));
    assert_true(!hexa_multibody_exists(world, multibody) && hexa_robot_exists(world, second));
    assert_ok(hexa_multibody_destroy(world, multibody_of(second)));
    assert_true(!hexa_robot_exists(world, second));
    assert_equal(hexa_robot_set_velocity(world, second, AHEAD), HEXA_ERROR_ID);
    assert_ok(hexa_world_step(world, 0.1));
}

static void assert_def_refused(hexa_robot_def def, const char *cause) {
    hexa_robot_id made = {0};
    assert_fails(hexa_robot_create(world, &def, &made), HEXA_ERROR_ARGUMENT, cause);
    assert_true(hexa_id_is_null(made.id));
}

Test(robot, a_refused_call_names_its_cause_and_changes_nothing) {
    stroll_on(world, robot, AHEAD, 0.5);
    uint64_t before = scene_hash(world);
    assert_def_refused((hexa_robot_def){.model = model}, "default");
    assert_def_refused(stroll_def(NULL), "model");
    hexa_robot_def def = stroll_def(model);
    def.pose.position.y = NAN;
    assert_def_refused(def, "pose");
    def = stroll_def(model);
    def.tick_rate = -50;
    assert_def_refused(def, "tick_rate");
    def = stroll_def(model);
    def.solver = (hexa_solver)7;
    assert_def_refused(def, "solver");
    hexa_gait_def gait = hexa_gait_def_default();
    gait.step.lift = -1;
    def = stroll_def(model);
    def.gait = &gait;
    assert_def_refused(def, "lift");
    assert_fails(hexa_robot_set_velocity(world, robot, (hexa_gait_velocity){NAN, 0, 0}),
                 HEXA_ERROR_ARGUMENT, "finite");
    assert_fails(hexa_robot_reset(world, robot, hexa_pose_at(NAN, 0, 0)), HEXA_ERROR_ARGUMENT,
                 "pose");
    assert_true(scene_hash(world) == before);
}

static stroll_result stroll_with_torque(double max_torque) {
    hexa_model_def def = hexa_model_def_default();
    for (int j = 0; j < 3; j++) {
        def.segments[j].servo.max_torque = max_torque;
    }
    hexa_model *capped;
    assert_ok(hexa_model_create(&def, &capped));
    stroll_result result = stroll(stroll_def(capped), AHEAD, 6);
    hexa_model_destroy(capped);
    return result;
}

Test(robot, the_measured_torque_is_enough_and_a_tenth_of_it_is_not) {
    hexa_robot_def def = stroll_def(model);
    double torques[18];
    assert_fails(hexa_robot_measure_torques(&def, AHEAD, torques, 17), HEXA_ERROR_ARGUMENT,
                 "count");
    assert_ok(hexa_robot_measure_torques(&def, AHEAD, torques, 18));
    double needed = 0;
    for (int j = 0; j < 18; j++) {
        needed = fmax(needed, torques[j]);
    }
    // A middle foot bears half the weight, 0.08 m out from its femur's joint.
    assert_below(needed, 2.14 * 9.81 / 2 * 0.08);
    assert_near(stroll_with_torque(needed).steady.vx, 0.05, 0.0025);
    assert_true(stroll_with_torque(needed / 10).fell);
}
