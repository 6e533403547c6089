// How copies start and differ, what is observed of them, and changing their ground.
#include <stdlib.h>

#include "rough.h"

#define FOR_BOTH_ENGINES for (int lanes = IN_WORLDS; lanes <= IN_LANES; lanes *= IN_LANES)

static hexa_batch *one_copy(int lanes, const hexa_shape_def *ground, const hexa_copy_def *copy) {
    hexa_batch_def def = rough_def(1, lanes, ground);
    hexa_batch *batch = fleet_create(&def);
    assert_ok(hexa_batch_reset(batch, 0, copy));
    return batch;
}

Test(batch_variation, copies_start_just_touching_any_ground) {
    const hexa_shape_def *grounds[] = {rough_ground(HEXA_TERRAIN_STAIRS, 0.04, 0.02),
                                       rough_ground(HEXA_TERRAIN_SLOPE, -0.4, 0.1),
                                       rough_ground(HEXA_TERRAIN_BLOCKS, 0.15, 0.02)};
    for (int i = 0; i < 2 * HX_COUNT_OF(grounds); i++) {
        hexa_batch_def def = rough_def(8, IN_WORLDS, grounds[i / 2]);
        def.whole_body = i % 2;
        hexa_batch *batch = fleet_create(&def);
        rough_scatter(batch);
        hexa_world_def world_def = hexa_world_def_default();
        world_def.gravity.z = 0;
        for (int k = 0; k < 2 * def.copy_count; k++) {
            hexa_world *world;
            hexa_multibody_def robot;
            hexa_multibody_id id;
            int contacts;
            assert_ok(hexa_world_create(&world_def, &world));
            assert_ok(hexa_shape_create(world, HEXA_BODY_WORLD, def.ground, NULL));
            assert_ok(hexa_model_get_multibody_def(def.model, &robot));
            robot.pose = fleet_state(batch, k / 2).pose;
            robot.pose.position.z -= k % 2 * 0.002;
            assert_ok(hexa_multibody_create(world, &robot, &id));
            assert_ok(hexa_world_step(world, 0.001));
            assert_ok(hexa_world_get_contacts(world, NULL, 0, &contacts));
            assert_equal(contacts > 0, k % 2);
            hexa_world_destroy(world);
        }
        hexa_batch_destroy(batch);
    }
}

Test(batch_variation, a_copy_starts_in_the_state_that_it_is_given) {
    FOR_BOTH_ENGINES {
        const double speeds[FLEET_JOINTS] = {1, -2};
        hexa_copy_def copy = hexa_copy_def_default();
        copy.placing = HEXA_PLACE_EXACTLY;
        copy.pose = (hexa_pose){{1, 2, 3}, hexa_quat_from_rpy(0, 0, HEXA_PI / 2)};
        copy.linear_velocity = hexa_vec3_make(0, 2, 0);
        copy.angular_velocity = hexa_vec3_make(0, 0, 3);
        copy.center_shift.x = 0.05;
        copy.speeds = speeds;
        hexa_batch *batch = one_copy(lanes, NULL, &copy);
        int size;
        double *row =
            rough_observe(batch,
                          HEXA_OBSERVE_POSE | HEXA_OBSERVE_GRAVITY | HEXA_OBSERVE_VELOCITY |
                              HEXA_OBSERVE_SPIN | HEXA_OBSERVE_SPEEDS,
                          &size);
        const double expected[] = {1, 2, 3, sqrt(0.5), 0, 0, sqrt(0.5), 0,  0, -1,
                                   2, 0, 0, 0,         0, 3, 1,         -2, 0};
        assert_equal(size, 16 + FLEET_JOINTS);
        for (int i = 0; i < HX_COUNT_OF(expected); i++) {
            assert_near(row[i], expected[i], 1e-6);
        }
        free(row);
        row =
            rough_observe(batch, HEXA_OBSERVE_FOOT_POSITIONS | HEXA_OBSERVE_FOOT_VELOCITIES, &size);
        const double *last = row + size / 2 - 3; // whose leg is still
        assert_near(hypot(last[0], last[1]), 0.25, 0.01);
        assert_near(row[size - 3], 2 - 3 * last[1], 1e-5);
        assert_near(row[size - 2], 3 * last[0], 1e-5);
        free(row);
        hexa_batch_destroy(batch);
    }
}

Test(batch_variation, the_feet_bear_a_shifted_centre_and_a_heavier_link) {
    FOR_BOTH_ENGINES {
        hexa_joint_variation joints[FLEET_JOINTS] = {[4] = {.mass = 2}};
        hexa_copy_def copy = hexa_copy_def_default();
        copy.center_shift.x = 0.04;
        copy.joints = joints;
        hexa_batch *batch = one_copy(lanes, NULL, &copy);
        assert_ok(hexa_batch_step(batch, 2, NULL));
        int size;
        double *feet = rough_observe(batch, HEXA_OBSERVE_FOOT_POSITIONS, &size);
        hexa_vec3 forces[FLEET_LEGS];
        assert_ok(hexa_batch_get_foot_forces(batch, forces, FLEET_LEGS));
        double moment = 0;
        for (ptrdiff_t leg = 0; leg < FLEET_LEGS; leg++) {
            moment += feet[3 * leg] * forces[leg].z;
        }
        hexa_model_def robot = hexa_model_def_default();
        assert_near(moment, 0.04 * robot.torso_mass * FLEET_GRAVITY, 0.02);
        assert_near(fleet_support(batch, 0).z,
                    (FLEET_MASS + 2 * robot.segments[1].mass) * FLEET_GRAVITY, 0.01);
        free(feet);
        hexa_batch_destroy(batch);
    }
}

Test(batch_variation, each_joint_has_its_own_strength_and_commands_come_late) {
    FOR_BOTH_ENGINES {
        hexa_joint_variation joints[FLEET_JOINTS] = {[0] = {.max_torque = -0.9}};
        hexa_copy_def copy = hexa_copy_def_default();
        copy.pose.position.z = 1;
        copy.joints = joints;
        copy.latency = 0.03;
        hexa_batch *batch = one_copy(lanes, NULL, &copy);
        double commands[FLEET_JOINTS];
        double torques[FLEET_JOINTS];
        assert_ok(hexa_batch_get_joints(batch, commands, NULL, NULL, FLEET_JOINTS));
        commands[0] += 1;
        assert_ok(hexa_batch_step(batch, 0.03,
                                  &(hexa_batch_input){commands, .command_count = FLEET_JOINTS}));
        assert_ok(hexa_batch_get_joints(batch, NULL, NULL, torques, FLEET_JOINTS));
        assert_near(torques[0], 0, 1e-4);
        assert_ok(hexa_batch_step(batch, 0.005, NULL));
        assert_ok(hexa_batch_get_joints(batch, NULL, NULL, torques, FLEET_JOINTS));
        assert_near(torques[0], 0.15, 1e-6);
        hexa_batch_destroy(batch);
    }
}

Test(batch_variation, a_height_scan_turns_with_the_robot_and_follows_a_new_ground) {
    const double ramp[] = {-0.1, 0.1, -0.1, 0.1};
    hexa_shape_def grounds[] = {hexa_shape_def_default(), hexa_shape_def_default()};
    grounds[0].geometry = hexa_geometry_heightfield(ramp, 2, 2, 2, 2);
    grounds[1].pose.position.y = 50;
    FOR_BOTH_ENGINES {
        hexa_copy_def copy = hexa_copy_def_default();
        hexa_batch *batch = one_copy(lanes, NULL, &copy);
        if (lanes == IN_LANES) {
            assert_fails(hexa_batch_set_ground(batch, grounds, 2), HEXA_ERROR_STATE, "worlds");
        }
        assert_ok(hexa_batch_set_ground(batch, grounds, lanes == IN_LANES ? 1 : 2));
        copy.placing = HEXA_PLACE_EXACTLY;
        copy.pose = (hexa_pose){{0, 0, 0.5}, hexa_quat_from_rpy(0.3, 0.2, HEXA_PI / 2)};
        assert_ok(hexa_batch_reset(batch, 0, &copy));
        hexa_observation_def def = hexa_observation_def_default();
        def.parts = HEXA_OBSERVE_HEIGHTS;
        def.scan_points = (const hexa_vec3[]){{0.5, 0, 0}, {0, 0.5, 0}, {5, 0, 0}};
        def.scan_count = 3;
        float heights[3];
        assert_ok(hexa_batch_observe_floats(batch, &def, heights, 3));
        assert_near(heights[0], 0.5, 1e-6);
        assert_near(heights[1], 0.55, 1e-6);
        assert_near(heights[2], def.scan_range, 0);
        assert_fails(hexa_batch_observe_floats(batch, &def, heights, 2), HEXA_ERROR_ARGUMENT,
                     "count");
        assert_ok(hexa_batch_step(batch, 1, NULL));
        assert_near(fleet_support(batch, 0).z, FLEET_MASS * FLEET_GRAVITY, 0.5);
        hexa_batch_destroy(batch);
    }
}

Test(batch_variation, bad_values_are_refused_by_name) {
    hexa_copy_def copy = hexa_copy_def_default();
    hexa_batch *batch = one_copy(IN_LANES, NULL, &copy);
    hexa_joint_variation joints[FLEET_JOINTS] = {[7] = {.mass = -1}};
    copy.joints = joints;
    assert_fails(hexa_batch_reset(batch, 0, &copy), HEXA_ERROR_ARGUMENT, "joints.mass");
    assert_equal(hexa_error_last()->index, 7);
    copy.joints = NULL;
    copy.latency = NAN;
    assert_fails(hexa_batch_reset(batch, 0, &copy), HEXA_ERROR_ARGUMENT, "latency");
    assert_fails(hexa_batch_set_ground(batch, NULL, 1), HEXA_ERROR_ARGUMENT, "ground");
    hexa_batch_destroy(batch);
    hexa_batch_def def = fleet_def(1, IN_LANES);
    assert_ok(hexa_model_get_mechanism(def.model, &def.mechanism));
    assert_fails(hexa_batch_create(&def, &batch), HEXA_ERROR_ARGUMENT, "mechanism");
    def.model = NULL;
    def.control = HEXA_BATCH_GAITS;
    assert_fails(hexa_batch_create(&def, &batch), HEXA_ERROR_ARGUMENT, "no gait");
}
