// Resetting, saving and cloning copies, and stepping them in a forked child.
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fleet.h"
#include "support/scene.h"

#define COPIES 19
#define STANDING 0.1 // m, of the base

static hexa_copy_state reset_over(const hexa_shape_def *ground, int count, hexa_pose pose,
                                  double seconds) {
    hexa_batch_def def = fleet_def(1, IN_WORLDS);
    def.ground = ground;
    def.ground_count = count;
    hexa_batch *batch = fleet_create(&def);
    hexa_copy_def copy = hexa_copy_def_default();
    copy.pose = pose;
    assert_ok(hexa_batch_reset(batch, 0, &copy));
    assert_ok(hexa_batch_step(batch, seconds, NULL));
    hexa_copy_state state = fleet_state(batch, 0);
    hexa_batch_destroy(batch);
    return state;
}

Test(episode, a_copy_is_lifted_out_of_any_ground_and_left_above_it) {
    const double heights[] = {5.3, 5.3, 5.3, 5.3};
    const hexa_shape_def grounds[] = {
        scene_shape_def(hexa_geometry_plane(), hexa_pose_at(0, 0, 5.3)),
        scene_shape_def(hexa_geometry_box(1, 1, 12), hexa_pose_at(0, 0, -0.7)),
        scene_shape_def(hexa_geometry_heightfield(heights, 2, 2, 4, 4), hexa_pose_identity())};
    const double starts[] = {0, 5.27, 5.3, 5.5};
    for (int i = 0; i < HX_COUNT_OF(grounds); i++) {
        for (int k = 0; k < HX_COUNT_OF(starts); k++) {
            hexa_pose pose = hexa_pose_at(0.1, 0, starts[k]);
            assert_near(reset_over(&grounds[i], 1, pose, 0).pose.position.z,
                        fmax(starts[k], 5.3) + STANDING, 1e-4);
        }
    }
}

Test(episode, it_stands_on_a_step_under_its_belly_and_stays_under_a_roof) {
    hexa_shape_def ground[] = {
        scene_shape_def(hexa_geometry_plane(), hexa_pose_at(0, 0, 0.02)),
        scene_shape_def(hexa_geometry_box(4, 4, 0.1), hexa_pose_at(0, 0, 0.4)),
        scene_shape_def(hexa_geometry_box(0.05, 0.05, 0.3), hexa_pose_identity())};
    assert_near(reset_over(ground, 2, hexa_pose_identity(), 0).pose.position.z, 0.12, 1e-4);
    assert_near(reset_over(ground, 3, hexa_pose_identity(), 0).pose.position.z, 0.15 + 0.02, 1e-3);
}

Test(episode, many_are_reset_at_once_or_none_is) {
    hexa_batch_def def = fleet_def(COPIES, IN_LANES);
    hexa_batch *batch = fleet_create(&def);
    assert_ok(hexa_batch_step(batch, 0.1, NULL));
    const int copies[] = {17, 2};
    hexa_copy_def defs[] = {hexa_copy_def_default(), hexa_copy_def_default()};
    defs[0].pose.position.x = 3;
    defs[1].mass_scale = 0;
    assert_fails(hexa_batch_reset_many(batch, copies, defs, 2), HEXA_ERROR_ARGUMENT, "mass_scale");
    assert_equal(hexa_error_last()->index, 1);
    assert_above(fleet_state(batch, 17).time, 0);
    defs[1].mass_scale = 2;
    assert_ok(hexa_batch_reset_many(batch, copies, defs, 2));
    assert_near(fleet_state(batch, 17).pose.position.x, 3, 0);
    assert_near(fleet_state(batch, 2).time, 0, 0);
    assert_above(fleet_state(batch, 3).time, 0);
    hexa_batch_destroy(batch);
}

static void assert_same_copy(hexa_copy_state a, hexa_copy_state b) {
    assert_vec3_near(a.pose.position, b.pose.position, 0);
    assert_vec3_near(a.angular_velocity, b.angular_velocity, 0);
    assert_near(a.time, b.time, 0);
    assert_near(a.work, b.work, 0);
    assert_near(a.charge, b.charge, 0);
}

static void clone_in_mid_stride(hexa_batch_def def) {
    def.control = HEXA_BATCH_GAITS;
    hexa_batch *batch = fleet_create(&def);
    hexa_copy_def walker = hexa_copy_def_default();
    walker.velocity = (hexa_gait_velocity){0.05, 0.02, 0.1};
    walker.mass_scale = 1.2;
    walker.friction_scale = 0.7;
    walker.kp_scale = 0.9;
    walker.actuator_seed = 4;
    assert_ok(hexa_batch_reset(batch, 1, &walker));
    assert_ok(hexa_batch_step(batch, 0.7, NULL));
    size_t size = 0;
    assert_ok(hexa_batch_save_copy(batch, 1, NULL, 0, &size));
    unsigned char *saved = malloc(size);
    assert_ok(hexa_batch_save_copy(batch, 1, saved, size, NULL));
    assert_ok(hexa_batch_clone(batch, 1, 2, def.copy_count - 2));
    assert_ok(hexa_batch_step(batch, 0.6, NULL));
    assert_above(fleet_state(batch, 1).pose.position.x, 0.03);
    assert_same_copy(fleet_state(batch, def.copy_count - 1), fleet_state(batch, 1));

    def.copy_count = 1;
    hexa_batch *other = fleet_create(&def);
    assert_ok(hexa_batch_restore_copy(other, 0, saved, size));
    assert_ok(hexa_batch_step(other, 0.6, NULL));
    assert_same_copy(fleet_state(other, 0), fleet_state(batch, 1));
    free(saved);
    hexa_batch_destroy(other);
    hexa_batch_destroy(batch);
}

Test(episode, a_cloned_or_restored_copy_goes_on_with_the_same_bits) {
    hexa_actuator servo;
    assert_ok(hexa_actuator_from_name("lx16a", &servo));
    for (int i = 0; i < 4; i++) {
        hexa_batch_def def = i % 2 ? fleet_def(3, IN_WORLDS) : fleet_def(COPIES, IN_LANES);
        def.actuator = i / 2 ? &servo : NULL;
        clone_in_mid_stride(def);
    }
}

Test(episode, bytes_that_are_damaged_or_foreign_are_refused) {
    hexa_batch_def def = fleet_def(2, IN_LANES);
    hexa_batch *batch = fleet_create(&def);
    def.control = HEXA_BATCH_TORQUES;
    hexa_batch *other = fleet_create(&def);
    unsigned char saved[8192];
    size_t size = 0;
    assert_fails(hexa_batch_save_copy(batch, 0, saved, 100, &size), HEXA_ERROR_MEMORY, "capacity");
    assert_ok(hexa_batch_save_copy(batch, 0, saved, sizeof saved, &size));
    assert_fails(hexa_batch_restore_copy(other, 0, saved, size), HEXA_ERROR_SNAPSHOT, "another");
    assert_fails(hexa_batch_restore_copy(batch, 1, saved, size - 1), HEXA_ERROR_SNAPSHOT,
                 "damaged");
    saved[size / 2] ^= 1;
    assert_fails(hexa_batch_restore_copy(batch, 1, saved, size), HEXA_ERROR_SNAPSHOT, "damaged");
    assert_fails(hexa_batch_clone(batch, 0, 1, 2), HEXA_ERROR_ARGUMENT, "count");
    hexa_batch_destroy(other);
    hexa_batch_destroy(batch);
}

// Dropped from this height it strikes the ground with its body, and is up again in a second.
Test(episode, a_blow_in_the_middle_of_a_long_step_counts_as_grounded) {
    hexa_shape_def floor = scene_shape_def(hexa_geometry_plane(), hexa_pose_identity());
    hexa_copy_state state = reset_over(&floor, 1, hexa_pose_at(0, 0, 2.5), 3);
    assert_near(state.pose.position.z, STANDING, 0.003);
    assert_true(state.grounded);
}

Test(episode, legs_that_meet_in_the_air_are_not_grounded) {
    hexa_batch_def def = fleet_def(1, IN_WORLDS);
    def.self_collision = true;
    def.gravity = VEC_ZERO;
    hexa_batch *batch = fleet_create(&def);
    hexa_copy_def copy = hexa_copy_def_default();
    copy.pose.position.z = 5;
    assert_ok(hexa_batch_reset(batch, 0, &copy));
    double commands[FLEET_JOINTS];
    double angles[FLEET_JOINTS];
    assert_ok(hexa_batch_get_joints(batch, commands, NULL, NULL, FLEET_JOINTS));
    commands[0] = 1.3;
    commands[3] = -1.3;
    assert_ok(
        hexa_batch_step(batch, 1, &(hexa_batch_input){commands, .command_count = FLEET_JOINTS}));
    assert_ok(hexa_batch_get_joints(batch, angles, NULL, NULL, FLEET_JOINTS));
    assert_below(angles[0] - angles[3], 2.4);
    assert_true(!fleet_state(batch, 0).grounded);
    hexa_batch_destroy(batch);
}

Test(episode, a_forked_child_steps_or_frees_a_batch_of_two_threads) {
    hexa_batch_def def = fleet_def(COPIES, 4);
    def.thread_count = 2;
    hexa_batch *batch = fleet_create(&def);
    assert_ok(hexa_batch_step(batch, 0.02, NULL));
    for (int steps = 0; steps < 2; steps++) {
        pid_t child = fork();
        if (child == 0) {
            (void)alarm(30);
            bool failed = steps && hexa_batch_step(batch, 0.02, NULL) != HEXA_OK;
            hexa_batch_destroy(batch);
            _exit(failed);
        }
        int status = -1;
        assert_equal(waitpid(child, &status, 0), child);
        assert_equal(status, 0);
    }
    hexa_batch_destroy(batch);
}
