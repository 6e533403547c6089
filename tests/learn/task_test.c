// The walking task.
#include <string.h>

#include "batch/fleet.h"

#define COPIES 20

static const float STILL[COPIES * FLEET_JOINTS];

static hexa_task_def task_def(void) {
    hexa_task_def def;
    assert_ok(hexa_task_def_from_model(fleet_def(1, IN_LANES).model, NULL, &def));
    def.copy_count = COPIES;
    return def;
}

static hexa_task *create(const hexa_task_def *def, hexa_task_view *view) {
    hexa_task *task;
    assert_ok(hexa_task_create(def, &task));
    assert_ok(hexa_task_get_view(task, view));
    return task;
}

static void stand(hexa_task *task, int steps) {
    for (int i = 0; i < steps; i++) {
        assert_ok(hexa_task_step(task, STILL, HX_COUNT_OF(STILL)));
    }
}

Test(task, a_standing_robot_earns_what_the_terms_say) {
    hexa_task_def def = task_def();
    def.spread = (hexa_task_spread){0};
    hexa_task_view view;
    hexa_task *task = create(&def, &view);
    assert_ok(hexa_task_set_command(task, 0, (hexa_gait_velocity){0, 0, 0}));
    assert_ok(hexa_task_set_command(task, 1, (hexa_gait_velocity){0.3 * def.top.vx, 0, 0}));
    stand(task, 300);
    assert_near(view.rewards[0],
                def.weights[HEXA_REWARD_TRACKING] + def.weights[HEXA_REWARD_TURNING], 1e-3);
    assert_near(view.terms[view.term_count + HEXA_REWARD_TRACKING], exp(-1), 1e-3);
    float actions[COPIES * FLEET_JOINTS] = {0.6f};
    assert_ok(hexa_task_step(task, actions, HX_COUNT_OF(actions)));
    assert_near(view.terms[HEXA_REWARD_JERK], 0.36 / FLEET_JOINTS, 1e-6);
    assert_near(view.terms[HEXA_REWARD_OVERSPEED], pow(0.3 / 0.02 / 6 - 0.8, 2) / FLEET_JOINTS,
                1e-5);
    double sum = 0;
    for (int i = 0; i < view.term_count; i++) {
        assert_true(*hexa_reward_name((hexa_reward_term)i));
        sum += def.weights[i] * (double)view.terms[i];
    }
    assert_near(view.rewards[0], sum, 1e-6);
    assert_true(!*hexa_reward_name((hexa_reward_term)view.term_count));
    hexa_task_destroy(task);
}

Test(task, episodes_end_by_time_or_a_fall_and_start_again) {
    hexa_task_def def = task_def();
    def.episode_seconds = 2;
    def.action_scale = 1;
    hexa_task_view view;
    hexa_task *task = create(&def, &view);
    hexa_batch *batch;
    assert_ok(hexa_task_get_batch(task, &batch));
    float actions[COPIES * FLEET_JOINTS] = {0};
    for (int leg = 0; leg < FLEET_LEGS; leg++) {
        actions[3 * leg + 1] = -2;
    }
    int falls = 0;
    for (int step = 1; step <= 100; step++) {
        assert_ok(hexa_task_step(task, actions, HX_COUNT_OF(actions)));
        falls += view.fell[0];
        assert_equal(view.fell[0], fleet_state(batch, 0).time == 0);
        assert_equal(view.terms[HEXA_REWARD_FALL], view.fell[0]);
        assert_true(!view.fell[1]);
        assert_equal(view.timed_out[1], step == 100);
    }
    assert_above(falls, 2);
    assert_near(view.last_observations[view.observation_count], 1, 0); // the clock's gain
    assert_below(view.observations[view.observation_count], 0.2);
    hexa_task_destroy(task);
}

static hexa_terrain *stairs_by_level(void) {
    hexa_terrain_def kind = hexa_terrain_def_default();
    kind.kind = HEXA_TERRAIN_STAIRS;
    kind.amount = 0.01;
    hexa_terrain_grid_def grid = hexa_terrain_grid_def_default();
    grid.kinds = &kind;
    grid.kind_count = 1;
    grid.level_count = 4;
    grid.pitch = 0.05;
    hexa_terrain *terrain;
    assert_ok(hexa_terrain_create(&grid, &terrain));
    return terrain;
}

Test(task, the_curriculum_moves_those_that_track_well_up_and_the_rest_down) {
    hexa_task_def def = task_def();
    hexa_terrain *terrain = stairs_by_level();
    def.terrain = terrain;
    def.episode_seconds = 3;
    hexa_task_view view;
    hexa_task *task = create(&def, &view);
    hexa_terrain_destroy(terrain);
    hexa_batch *batch;
    assert_ok(hexa_task_get_batch(task, &batch));
    const int levels[] = {1, 2, 1};
    for (int i = 0; i < HX_COUNT_OF(levels); i++) {
        assert_ok(
            hexa_task_set_command(task, 0, (hexa_gait_velocity){i < 2 ? 0 : def.top.vx, 0, 0}));
        stand(task, 150);
        assert_equal(view.levels[0], levels[i]);
        assert_near(fleet_state(batch, 0).pose.position.x, 4 * levels[i] - 6, 1);
    }
    hexa_task_destroy(task);
}

Test(task, equal_seeds_give_equal_episodes_on_any_threads_and_pushes_move_them) {
    hexa_task_def def = task_def();
    def.push_seconds = 0.1;
    def.spread.push = 10;
    hexa_task_view views[2];
    hexa_task *tasks[2];
    for (int i = 0; i < 2; i++) {
        def.thread_count = 1 + 2 * i;
        def.seed = (uint64_t)i;
        tasks[i] = create(&def, &views[i]);
        stand(tasks[i], 3 * i);
        uint64_t seeds[COPIES] = {7, 8};
        seeds[COPIES - 1] = 7;
        assert_ok(hexa_task_reset(tasks[i], NULL, seeds, COPIES));
        stand(tasks[i], 30);
    }
    ptrdiff_t length = views[0].observation_count;
    size_t size = (size_t)length * sizeof(float);
    const float *rows = views[0].observations;
    assert_equal(memcmp(rows, views[1].observations, COPIES * size), 0);
    assert_equal(memcmp(rows, rows + (COPIES - 1) * length, size), 0);
    assert_true(memcmp(rows, rows + length, size) != 0);
    hexa_batch *batch;
    assert_ok(hexa_task_get_batch(tasks[0], &batch));
    assert_above(fabs(fleet_state(batch, 0).pose.position.y), 1e-3);
    hexa_task_destroy(tasks[0]);
    hexa_task_destroy(tasks[1]);
}

Test(task, bad_input_is_refused_by_name) {
    hexa_task_def def = task_def();
    hexa_task_view view;
    hexa_task *task = create(&def, &view);
    float actions[COPIES * FLEET_JOINTS] = {[5] = NAN};
    assert_fails(hexa_task_step(task, actions, HX_COUNT_OF(actions)), HEXA_ERROR_ARGUMENT,
                 "actions");
    assert_fails(hexa_task_step(task, STILL, 3), HEXA_ERROR_ARGUMENT, "count");
    hexa_task_destroy(task);
    def.spread.mass = 1;
    assert_fails(hexa_task_create(&def, &task), HEXA_ERROR_ARGUMENT, "spread.mass");
    def = task_def();
    def.clock_rate = 100;
    assert_fails(hexa_task_create(&def, &task), HEXA_ERROR_ARGUMENT, "clock_rate");
    def = task_def();
    def.copy_count = 0;
    assert_fails(hexa_task_create(&def, &task), HEXA_ERROR_ARGUMENT, "copy_count");
}
