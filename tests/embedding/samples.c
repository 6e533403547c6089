#include "embedding/samples.h"

#include "embedding/strict_heap.h"
#include "support/scene.h"

sample_set samples;

static void create_robot(void) {
    hexa_model_def def = hexa_model_def_default();
    assert_ok(hexa_model_create(&def, &samples.model));
    assert_ok(hexa_model_get_mechanism(samples.model, &samples.mechanism));
    assert_ok(hexa_model_get_multibody_def(samples.model, &samples.multibody));
    assert_ok(hexa_model_get_gait_def(samples.model, &samples.gait));
    assert_ok(hexa_model_get_servo_map(samples.model, &samples.servo_map));
    assert_ok(hexa_task_def_from_model(samples.model, NULL, &samples.task));
    samples.task.episode_seconds = 0.1;
    hexa_train_def train = hexa_train_def_default();
    train.task = &samples.task;
    train.rounds = 1;
    train.directions = 2;
    assert_ok(hexa_train(&train, &samples.policy, NULL));
}

void samples_create(void) {
    static const hexa_vec3 waypoints[] = {{0, 0, 0}, {20, 0, 1}, {30, 20, 2}, {0, 30, 0}};
    strict_heap_use();
    create_robot();
    samples.route_def = hexa_route_def_default();
    samples.route_def.waypoints = waypoints;
    samples.route_def.point_count = HX_COUNT_OF(waypoints);
    samples.route_def.smoothing = HEXA_SMOOTH_THROUGH;
    assert_ok(hexa_route_create(&samples.route_def, &samples.route));
    samples.world = scene_floored();
    scene_ball(samples.world, 0.1, VEC(0, 0, 1));
    hexa_recorder_def recorder = hexa_recorder_def_default();
    assert_ok(hexa_recorder_create(&recorder, &samples.recorder));
    assert_ok(hexa_recorder_add_world(samples.recorder, samples.world));
}

void samples_destroy(void) {
    hexa_recorder_destroy(samples.recorder);
    hexa_world_destroy(samples.world);
    hexa_route_destroy(samples.route);
    hexa_policy_destroy(samples.policy);
    hexa_model_destroy(samples.model);
    assert_equal(strict_heap_blocks(), 0);
    assert_equal(hexa_allocator_block_count(), 0);
}
