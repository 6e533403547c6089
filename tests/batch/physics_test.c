// Batches against closed forms, and against a robot on plain ODE.
#include <string.h>

#include "fleet.h"

static const int engines[] = {IN_LANES, IN_WORLDS};

#define FOR_EACH_ENGINE(lanes)                                                                     \
    for (const int *(lanes) = engines; (lanes) < engines + HX_COUNT_OF(engines); (lanes)++)

Test(batch, the_feet_carry_each_copys_own_weight_and_push) {
    FOR_EACH_ENGINE(lanes) {
        hexa_batch_def def = fleet_def(3, *lanes);
        hexa_batch *batch = fleet_create(&def);
        hexa_copy_def copy = hexa_copy_def_default();
        copy.mass_scale = 1.5;
        assert_ok(hexa_batch_reset(batch, 1, &copy));
        copy.mass_scale = 1;
        copy.torso_mass_scale = 2; // of 1 kg
        assert_ok(hexa_batch_reset(batch, 2, &copy));
        const hexa_vec3 forces[] = {{3, -2, 1}, {0, 0, 0}, {0, 0, -4}};
        const double masses[] = {FLEET_MASS, 1.5 * FLEET_MASS, FLEET_MASS + 1};
        assert_ok(
            hexa_batch_step(batch, 1, &(hexa_batch_input){.forces = forces, .push_count = 3}));
        for (int i = 0; i < 3; i++) {
            assert_vec3_near(hexa_vec3_add(fleet_support(batch, i), forces[i]),
                             hexa_vec3_make(0, 0, masses[i] * FLEET_GRAVITY), 0.05);
            assert_near(fleet_state(batch, i).time, 1, 1e-9);
        }
        hexa_batch_destroy(batch);
    }
}

Test(batch, a_copy_slides_down_a_slope_as_its_own_friction_says) {
    const double slope = 0.3;
    const double frictions[] = {0, 0.1, 0.2, 1};
    FOR_EACH_ENGINE(lanes) {
        hexa_batch_def def = fleet_def(4, *lanes);
        def.gravity = hexa_vec3_make(FLEET_GRAVITY * sin(slope), 0, -FLEET_GRAVITY * cos(slope));
        hexa_batch *batch = fleet_create(&def);
        hexa_copy_def copy = hexa_copy_def_default();
        for (int i = 0; i < 4; i++) {
            copy.friction_scale = frictions[i];
            assert_ok(hexa_batch_reset(batch, i, &copy));
        }
        assert_ok(hexa_batch_step(batch, 1, NULL));
        hexa_copy_state settled[4];
        assert_ok(hexa_batch_get_states(batch, settled, 4));
        assert_ok(hexa_batch_step(batch, 1, NULL));
        for (int i = 0; i < 4; i++) {
            double gain = fleet_state(batch, i).linear_velocity.x - settled[i].linear_velocity.x;
            assert_near(gain, hx_max(def.gravity.x + frictions[i] * def.gravity.z, 0), 0.005);
        }
        hexa_batch_destroy(batch);
    }
}

Test(batch, softer_servos_sag_in_proportion) {
    FOR_EACH_ENGINE(lanes) {
        hexa_batch_def def = fleet_def(2, *lanes);
        hexa_batch *batch = fleet_create(&def);
        hexa_copy_def copy = hexa_copy_def_default();
        copy.kp_scale = 0.5;
        assert_ok(hexa_batch_reset(batch, 1, &copy));
        double first[2 * FLEET_JOINTS];
        double angles[2 * FLEET_JOINTS];
        double torques[2 * FLEET_JOINTS];
        assert_ok(hexa_batch_get_joints(batch, first, NULL, NULL, 2 * FLEET_JOINTS));
        assert_ok(hexa_batch_step(batch, 1, NULL));
        assert_ok(hexa_batch_get_joints(batch, angles, NULL, torques, 2 * FLEET_JOINTS));
        for (int j = 0; j < 2 * FLEET_JOINTS; j++) {
            assert_near(torques[j], (j < FLEET_JOINTS ? 20 : 10) * (first[j] - angles[j]), 1e-3);
        }
        assert_above(fabs(torques[1]), 0.05);
        hexa_batch_destroy(batch);
    }
}

// Lifted clear of the ground, with no gravity.
static hexa_batch *float_one(int lanes, hexa_batch_control control) {
    hexa_batch_def def = fleet_def(1, lanes);
    def.gravity = hexa_vec3_make(0, 0, 0);
    def.control = control;
    hexa_batch *batch = fleet_create(&def);
    hexa_copy_def copy = hexa_copy_def_default();
    copy.pose.position.z = 1;
    assert_ok(hexa_batch_reset(batch, 0, &copy));
    return batch;
}

Test(batch, joints_take_speeds_and_torques_and_meter_their_work) {
    FOR_EACH_ENGINE(lanes) {
        double commands[FLEET_JOINTS] = {0.5};
        hexa_batch_input input = {.commands = commands, .command_count = FLEET_JOINTS};
        double first[FLEET_JOINTS];
        double angles[FLEET_JOINTS];
        double values[FLEET_JOINTS];
        hexa_batch *batch = float_one(*lanes, HEXA_BATCH_SPEEDS);
        assert_ok(hexa_batch_step(batch, 0.2, &input));
        assert_ok(hexa_batch_get_joints(batch, NULL, values, NULL, FLEET_JOINTS));
        assert_near(values[0], 0.5, 1e-3);
        hexa_batch_destroy(batch);

        commands[0] = 0.002;
        batch = float_one(*lanes, HEXA_BATCH_TORQUES);
        assert_ok(hexa_batch_get_joints(batch, first, NULL, NULL, FLEET_JOINTS));
        assert_ok(hexa_batch_step(batch, 0.2, &input));
        assert_ok(hexa_batch_get_joints(batch, angles, NULL, values, FLEET_JOINTS));
        assert_near(values[0], 0.002, 1e-8);
        assert_above(angles[0] - first[0], 0.01);
        assert_near(fleet_state(batch, 0).work, 0.002 * (angles[0] - first[0]), 1e-8);
        hexa_batch_destroy(batch);
    }
}

static hexa_pose walk_on_ode(const hexa_model *model, hexa_gait_velocity velocity, double seconds) {
    hexa_world_def world_def = hexa_world_def_default();
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_plane();
    hexa_robot_def def = hexa_robot_def_default();
    def.model = model;
    def.solver = HEXA_SOLVER_ODE;
    def.tick_rate = 50;
    hexa_world *world;
    hexa_robot_id robot;
    hexa_robot_state state;
    assert_ok(hexa_world_create(&world_def, &world));
    assert_ok(hexa_shape_create(world, HEXA_BODY_WORLD, &ground, NULL));
    assert_ok(hexa_robot_create(world, &def, &robot));
    assert_ok(hexa_robot_set_velocity(world, robot, velocity));
    assert_ok(hexa_world_step(world, seconds));
    assert_ok(hexa_robot_get_state(world, robot, &state));
    hexa_world_destroy(world);
    return state.pose;
}

Test(batch, a_gait_walks_as_far_as_on_plain_ode) {
    hexa_copy_def copy = hexa_copy_def_default();
    copy.velocity = (hexa_gait_velocity){0.08, 0.02, 0.1};
    double seconds = sweep_size(3, 20);
    hexa_pose expected = walk_on_ode(fleet_def(1, 1).model, copy.velocity, seconds);
    assert_above(expected.position.x, 0.15);
    FOR_EACH_ENGINE(lanes) {
        hexa_batch_def def = fleet_def(2, *lanes);
        def.control = HEXA_BATCH_GAITS;
        hexa_batch *batch = fleet_create(&def);
        assert_ok(hexa_batch_reset(batch, 1, &copy));
        assert_ok(hexa_batch_step(batch, seconds, NULL));
        hexa_copy_state state = fleet_state(batch, 1);
        assert_vec3_near(state.pose.position, expected.position, 0.02 * 0.08 * seconds);
        assert_true(!state.grounded && !state.stopped && state.unconverged == 0);
        assert_near(fleet_state(batch, 0).pose.position.x, 0, 1e-3);
        hexa_batch_destroy(batch);
    }
}

Test(batch, a_copy_that_collapses_is_flagged_until_it_is_reset) {
    FOR_EACH_ENGINE(lanes) {
        hexa_batch_def def = fleet_def(2, *lanes);
        hexa_batch *batch = fleet_create(&def);
        hexa_copy_def copy = hexa_copy_def_default();
        copy.torque_scale = 0.01;
        assert_ok(hexa_batch_reset(batch, 1, &copy));
        assert_ok(hexa_batch_step(batch, 1, NULL));
        hexa_copy_state fallen = fleet_state(batch, 1);
        assert_true(fallen.grounded && !fleet_state(batch, 0).grounded);
        assert_equal(fallen.stopped, *lanes == IN_LANES);
        assert_equal(fallen.time < 0.5, fallen.stopped);
        assert_near(fallen.pose.position.z, 0.03, 0.02);

        copy.torque_scale = 1;
        assert_ok(hexa_batch_reset(batch, 1, &copy));
        assert_ok(hexa_batch_step(batch, 1, NULL));
        assert_true(!fleet_state(batch, 1).grounded);
        assert_near(fleet_state(batch, 1).pose.position.z, 0.1, 0.005);
        hexa_batch_destroy(batch);
    }
}

Test(batch, other_ground_takes_worlds_behind_the_same_calls) {
    double heights[] = {0.05, 0.05, 0.05, 0.05};
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_heightfield(heights, 2, 2, 4, 4);
    hexa_batch_def def = fleet_def(2, IN_LANES);
    def.ground = &ground;
    def.ground_count = 1;
    def.thread_count = 2;
    hexa_batch *batch = fleet_create(&def);
    memset(heights, 0, sizeof heights); // the batch has its own
    hexa_copy_def copy = hexa_copy_def_default();
    copy.pose.position.z = 0.05;
    assert_ok(hexa_batch_reset(batch, 1, &copy));
    assert_ok(hexa_batch_step(batch, 0.5, NULL));
    hexa_batch_info info;
    assert_ok(hexa_batch_get_info(batch, &info));
    assert_equal(info.lanes, 1);
    assert_near(fleet_state(batch, 1).pose.position.z, 0.15, 0.005);
    assert_near(fleet_support(batch, 1).z, FLEET_MASS * FLEET_GRAVITY, 0.05);
    hexa_batch_destroy(batch);
}
