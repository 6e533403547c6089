// Lanes in which every link collides: against worlds, against closed forms, and bit for bit.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rough.h"

#define CONTROLLERS 128
#define EVERYTHING (HEXA_OBSERVE_HEIGHTS - 1)

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare);
    return (values[count / 2] + values[(count - 1) / 2]) / 2;
}

static void find_distances(hexa_batch_def def, double seconds, double *distances) {
    def.thread_count = 2;
    hexa_batch *batch = fleet_create(&def);
    hexa_batch_info info;
    assert_ok(hexa_batch_get_info(batch, &info));
    assert_equal(info.lanes > 1, def.max_lanes > 1);
    rough_scatter(batch);
    hexa_copy_state *before = rough_states(batch);
    rough_flail(batch, 0.4, seconds, 0);
    hexa_copy_state *after = rough_states(batch);
    for (int i = 0; i < def.copy_count; i++) {
        assert_true(!after[i].stopped);
        hexa_vec3 way = hexa_vec3_sub(after[i].pose.position, before[i].pose.position);
        distances[i] = hypot(way.x, way.y);
    }
    free(before);
    free(after);
    hexa_batch_destroy(batch);
}

// The median, over random controllers, of the share by which lanes and worlds differ in distance.
static double median_difference(hexa_batch_def def, double seconds) {
    double lanes[CONTROLLERS];
    double worlds[CONTROLLERS];
    double shares[CONTROLLERS];
    find_distances(def, seconds, lanes);
    def.max_lanes = IN_WORLDS;
    find_distances(def, seconds, worlds);
    for (int i = 0; i < def.copy_count; i++) {
        shares[i] = fabs(lanes[i] / worlds[i] - 1);
    }
    double difference = median(shares, def.copy_count);
    cr_log_info("median distances %.5f and %.5f m, median difference %.4f%%",
                median(lanes, def.copy_count), median(worlds, def.copy_count), 100 * difference);
    return difference;
}

Test(batch_whole_body, random_controllers_get_as_far_as_in_worlds) {
    const hexa_shape_def *grounds[] = {NULL, rough_ground(HEXA_TERRAIN_NOISE, 0.02, 0.05),
                                       rough_ground(HEXA_TERRAIN_SLOPE, 0.2, 0.05)};
    for (int i = 0; i < HX_COUNT_OF(grounds); i++) {
        hexa_batch_def def = rough_def(sweep_size(12, CONTROLLERS), IN_LANES, grounds[i]);
        assert_below(median_difference(def, sweep_size(1, 5)), 0.01);
    }
}

static double mean_gait_distance(const hexa_shape_def *ground, int lanes) {
    hexa_batch_def def = rough_def(sweep_size(4, 32), lanes, ground);
    def.control = HEXA_BATCH_GAITS;
    hexa_batch *batch = fleet_create(&def);
    hexa_copy_def copy = hexa_copy_def_default();
    copy.velocity.vx = 0.08;
    copy.placing = HEXA_PLACE_ON_GROUND;
    for (int i = 0; i < def.copy_count; i++) {
        copy.pose.position = hexa_vec3_make(1, 0.013 * i, 0);
        assert_ok(hexa_batch_reset(batch, i, &copy));
    }
    assert_ok(hexa_batch_step(batch, 5, NULL));
    double sum = 0;
    for (int i = 0; i < def.copy_count; i++) {
        sum += fleet_state(batch, i).pose.position.x - 1;
    }
    hexa_batch_destroy(batch);
    return sum / def.copy_count;
}

Test(batch_whole_body, gaits_cross_blocks_and_stairs_as_in_worlds) {
    const hexa_shape_def *grounds[] = {rough_ground(HEXA_TERRAIN_BLOCKS, 0.02, 0.02),
                                       rough_ground(HEXA_TERRAIN_STAIRS, 0.015, 0.02)};
    for (int i = 0; i < HX_COUNT_OF(grounds); i++) {
        double distance = mean_gait_distance(grounds[i], IN_WORLDS);
        assert_above(distance, 0.25);
        assert_near(mean_gait_distance(grounds[i], IN_LANES), distance, 0.02 * distance);
    }
}

static double *thrash(int count, int lanes, int threads, int *size) {
    hexa_batch_def def = rough_def(count, lanes, rough_ground(HEXA_TERRAIN_BLOCKS, 0.06, 0.02));
    def.thread_count = threads;
    def.self_collision = true;
    hexa_batch *batch = fleet_create(&def);
    rough_scatter(batch);
    rough_flail(batch, 1.5, sweep_size(1, 4), 0);
    double *rows = rough_observe(batch, EVERYTHING, size);
    hexa_batch_destroy(batch);
    return rows;
}

Test(batch_whole_body, a_thrashing_copy_has_the_same_bits_in_any_company) {
    int size;
    double *all = thrash(19, 16, 1, &size);
    const int others[][3] = {{19, 8, 2}, {19, 4, 3}, {1, 4, 1}, {6, 16, 1}};
    for (int i = 0; i < HX_COUNT_OF(others); i++) {
        double *rows = thrash(others[i][0], others[i][1], others[i][2], &size);
        for (int k = 0; k < others[i][0] * size; k++) {
            assert_near(rows[k], all[k], 0);
        }
        free(rows);
    }
    free(all);
}

Test(batch_whole_body, a_clone_of_a_fallen_copy_with_commands_on_their_way_goes_on_alike) {
    for (int lanes = IN_WORLDS; lanes <= IN_LANES; lanes *= IN_LANES) {
        hexa_batch_def def = rough_def(1, lanes, rough_ground(HEXA_TERRAIN_BLOCKS, 0.06, 0.02));
        def.self_collision = true;
        hexa_batch *pair[] = {fleet_create(&def), fleet_create(&def)};
        hexa_joint_variation joints[FLEET_JOINTS] = {[1] = {.max_torque = -1, .mass = 1}};
        hexa_copy_def copy = hexa_copy_def_default();
        copy.pose.rotation = hexa_quat_from_rpy(2, 0, 0);
        copy.joints = joints;
        copy.center_shift.x = 0.02;
        copy.latency = 0.05;
        assert_ok(hexa_batch_reset(pair[0], 0, &copy));
        rough_flail(pair[0], 1, 0.6, 0);
        assert_true(fleet_state(pair[0], 0).grounded);
        static char saved[200000];
        size_t length;
        assert_ok(hexa_batch_save_copy(pair[0], 0, saved, sizeof saved, &length));
        assert_ok(hexa_batch_restore_copy(pair[1], 0, saved, length));
        int size;
        double *rows[2];
        for (int i = 0; i < 2; i++) {
            rough_flail(pair[i], 1, 0.4, 1);
            rows[i] = rough_observe(pair[i], EVERYTHING, &size);
            hexa_batch_destroy(pair[i]);
        }
        assert_equal(memcmp(rows[0], rows[1], (size_t)size * sizeof(double)), 0);
        free(rows[0]);
        free(rows[1]);
    }
}

static hexa_vec3 total_force(hexa_batch *batch, hexa_vec3 *on_base) {
    int size;
    double *rows = rough_observe(batch, HEXA_OBSERVE_LINK_FORCES, &size);
    hexa_quat rotation = fleet_state(batch, 0).pose.rotation;
    hexa_vec3 sum = {0, 0, 0};
    for (int i = 0; i < size; i += 3) {
        sum = hexa_vec3_add(sum, hexa_vec3_make(rows[i], rows[i + 1], rows[i + 2]));
        *on_base = i == 0 ? hexa_quat_rotate(rotation, sum) : *on_base;
    }
    free(rows);
    return hexa_quat_rotate(rotation, sum);
}

Test(batch_whole_body, a_copy_lies_on_its_torso_and_gets_up) {
    hexa_batch_def def = rough_def(1, IN_LANES, rough_ground(HEXA_TERRAIN_NOISE, 0.005, 0.05));
    hexa_batch *batch = fleet_create(&def);
    double stand[FLEET_JOINTS];
    double raised[FLEET_JOINTS] = {0};
    assert_ok(hexa_batch_get_joints(batch, stand, NULL, NULL, FLEET_JOINTS));
    double height = fleet_state(batch, 0).pose.position.z;
    for (int leg = 0; leg < FLEET_LEGS; leg++) {
        raised[3 * leg + 1] = -1;
        raised[3 * leg + 2] = 1;
    }
    assert_ok(
        hexa_batch_step(batch, 2, &(hexa_batch_input){raised, .command_count = FLEET_JOINTS}));
    hexa_vec3 on_base = {0, 0, 0};
    total_force(batch, &on_base);
    assert_vec3_near(on_base, hexa_vec3_make(0, 0, FLEET_MASS * FLEET_GRAVITY), 0.05);
    assert_near(fleet_state(batch, 0).pose.position.z, 0.024, 0.002);
    assert_true(fleet_state(batch, 0).grounded && !fleet_state(batch, 0).stopped);
    assert_ok(hexa_batch_step(batch, 2, &(hexa_batch_input){stand, .command_count = FLEET_JOINTS}));
    assert_near(fleet_state(batch, 0).pose.position.z, height, 0.01);
    hexa_batch_destroy(batch);
}

static hexa_mechanism *lone_solid(const char *geometry) {
    char text[600];
    (void)snprintf(text, sizeof text,
                   "<mujoco><worldbody><body><freejoint/><geom mass='1' %s/></body></worldbody>"
                   "</mujoco>",
                   geometry);
    hexa_mechanism *mechanism;
    assert_ok(hexa_mechanism_parse(text, strlen(text), NULL, NULL, &mechanism));
    return mechanism;
}

// Drops it from 1 cm over `height`, and checks that it rests there, bearing its weight.
static void assert_rests(const char *geometry, const hexa_shape_def *ground, double height) {
    hexa_batch_def def = rough_def(1, IN_LANES, ground);
    hexa_mechanism *mechanism = lone_solid(geometry);
    def.model = NULL;
    def.mechanism = mechanism;
    hexa_batch *batch = fleet_create(&def);
    hexa_mechanism_destroy(mechanism);
    hexa_copy_def copy = hexa_copy_def_default();
    copy.placing = HEXA_PLACE_EXACTLY;
    copy.pose.position.z = height + 0.01;
    assert_ok(hexa_batch_reset(batch, 0, &copy));
    assert_ok(hexa_batch_step(batch, 0.6, NULL));
    hexa_vec3 on_base;
    assert_near(fleet_state(batch, 0).pose.position.z, height, 0.001);
    assert_near(total_force(batch, &on_base).z, FLEET_GRAVITY, 0.1);
    hexa_batch_destroy(batch);
}

Test(batch_whole_body, each_kind_of_solid_rests_on_a_plane_and_across_two_ridges) {
    const char *const solids[] = {"type='box' size='0.3 0.1 0.05'",
                                  "type='capsule' size='0.05' fromto='-0.3 0 0 0.3 0 0'",
                                  "type='cylinder' size='0.05' fromto='-0.3 0 0 0.3 0 0'"};
    const double ridges[] = {0, 0.2, 0, 0.2, 0, 0, 0.2, 0, 0.2, 0};
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_heightfield(ridges, 5, 2, 0.8, 2);
    for (int i = 0; i < HX_COUNT_OF(solids); i++) {
        assert_rests(solids[i], NULL, 0.05);
        assert_rests(solids[i], &ground, 0.25);
    }
    assert_rests("type='cylinder' size='0.1 0.02'", NULL, 0.02);
    assert_rests("type='sphere' size='0.1'", &ground, 0.1 * sqrt(2));
}

Test(batch_whole_body, a_box_rests_on_a_peak) {
    const double peak[] = {0, 0, 0, 0, 0.2, 0, 0, 0, 0};
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_heightfield(peak, 3, 3, 0.2, 0.2);
    assert_rests("type='box' size='0.3 0.3 0.05'", &ground, 0.25);
}

// The two front left legs swing into each other, in mid-air.
static double jammed_angle(int lanes, bool self_collision) {
    hexa_batch_def def = rough_def(1, lanes, NULL);
    def.gravity.z = 0;
    def.self_collision = self_collision;
    hexa_batch *batch = fleet_create(&def);
    hexa_copy_def copy = hexa_copy_def_default();
    copy.pose.position.z = 1;
    assert_ok(hexa_batch_reset(batch, 0, &copy));
    double angles[FLEET_JOINTS];
    assert_ok(hexa_batch_get_joints(batch, angles, NULL, NULL, FLEET_JOINTS));
    for (int i = 0; i < 100; i++) {
        angles[0] += 0.01;
        angles[3] -= 0.01;
        assert_ok(hexa_batch_step(batch, 0.01,
                                  &(hexa_batch_input){angles, .command_count = FLEET_JOINTS}));
    }
    hexa_vec3 on_base;
    assert_vec3_near(total_force(batch, &on_base), hexa_vec3_make(0, 0, 0), 1e-4);
    assert_true(!fleet_state(batch, 0).grounded);
    assert_ok(hexa_batch_get_joints(batch, angles, NULL, NULL, FLEET_JOINTS));
    hexa_batch_destroy(batch);
    return angles[0] - angles[3];
}

Test(batch_whole_body, legs_stop_each_other_where_they_do_in_a_world) {
    assert_near(jammed_angle(IN_LANES, true), jammed_angle(IN_WORLDS, true), 0.02);
    assert_below(jammed_angle(IN_LANES, true), jammed_angle(IN_LANES, false) - 0.1);
}

Test(batch_whole_body, a_ground_whose_up_is_y_gives_the_same_walk) {
    hexa_pose turn = {{3, -2, 1}, hexa_quat_from_rpy(-HEXA_PI / 2, 0, 0)};
    hexa_shape_def ground = *rough_ground(HEXA_TERRAIN_NOISE, 0.02, 0.05);
    hexa_vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        ground.pose = i ? turn : hexa_pose_identity();
        hexa_batch_def def = rough_def(1, IN_LANES, &ground);
        def.gravity = hexa_quat_rotate(ground.pose.rotation, def.gravity);
        hexa_batch *batch = fleet_create(&def);
        hexa_copy_def copy = hexa_copy_def_default();
        copy.pose = ground.pose;
        assert_ok(hexa_batch_reset(batch, 0, &copy));
        rough_flail(batch, 0.3, 1, 0);
        ends[i] = hexa_pose_unapply(ground.pose, fleet_state(batch, 0).pose.position);
        hexa_batch_destroy(batch);
    }
    assert_above(hypot(ends[0].x, ends[0].y), 0.005);
    assert_vec3_near(ends[1], ends[0], 1e-4);
}

Test(batch_whole_body, an_arm_with_coupled_fingers_moves_as_in_a_world) {
    hexa_mechanism *arm;
    assert_ok(hexa_mechanism_load(HEXA_SOURCE_DIR "/examples/robots/arm.urdf.xacro", NULL, &arm));
    double *rows[2];
    int size;
    for (int i = 0; i < 2; i++) {
        hexa_batch_def def = hexa_batch_def_default();
        def.mechanism = arm;
        def.max_lanes = i ? IN_WORLDS : IN_LANES;
        hexa_batch *batch = fleet_create(&def);
        rough_flail(batch, 0.3, 1, 0);
        rows[i] = rough_observe(batch, HEXA_OBSERVE_POSE | HEXA_OBSERVE_ANGLES, &size);
        hexa_batch_destroy(batch);
    }
    assert_above(fabs(rows[0][7]) + fabs(rows[0][8]), 0.01);
    for (int i = 0; i < size; i++) {
        assert_near(rows[0][i], rows[1][i], 1e-4);
    }
    free(rows[0]);
    free(rows[1]);
    hexa_mechanism_destroy(arm);
}
