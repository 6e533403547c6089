// Making and freeing a batch.

#include "base/check.h"
#include "base/memory.h"
#include "batch/batch.h"

#define NARROWEST_LANES 4

hexa_batch_def hexa_batch_def_default(void) {
    hexa_world_def world = hexa_world_def_default();
    return (hexa_batch_def){.cookie = HX_COOKIE(hexa_batch_def),
                            .copy_count = 1,
                            .thread_count = 1,
                            .control = HEXA_BATCH_ANGLES,
                            .gravity = world.gravity,
                            .max_substep = world.max_substep,
                            .tick_rate = 50,
                            .senses = true,
                            .max_lanes = HX_MAX_LANES};
}

// A world checks the gravity, the substep and the ground.
static hexa_status check_def(const hexa_batch_def *def) {
    HX_REQUIRE_DEF(def);
    if (!def->mechanism) {
        HX_REQUIRE(def->model);
    } else if (def->model || def->control == HEXA_BATCH_GAITS) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "mechanism",
                       def->model ? "must be null if `model` is given"
                                  : "has no gait: give a model");
    }
    HX_TRY(hx_check(def->copy_count >= 1 && def->copy_count <= HEXA_MAX_COPIES, "copy_count",
                    "must be from 1 to HEXA_MAX_COPIES", def->copy_count));
    HX_TRY(hx_check(def->thread_count >= 1 && def->thread_count <= HEXA_MAX_THREADS, "thread_count",
                    "must be from 1 to HEXA_MAX_THREADS", def->thread_count));
    HX_TRY(hx_check((unsigned)def->control <= HEXA_BATCH_GAITS, "control",
                    "must be a hexa_batch_control", def->control));
    HX_TRY(hx_check(def->tick_rate >= 1, "tick_rate", "must be at least 1", def->tick_rate));
    return hx_check(def->max_lanes == 1 || def->max_lanes >= NARROWEST_LANES, "max_lanes",
                    "must be 1, or at least 4", def->max_lanes);
}

// Lanes that are wider than a thread's share of the copies would only idle.
static const hx_copy_engine *choose_engine(const hx_batch_scene *scene, const hexa_batch_def *def) {
    if (!hx_fits_lanes(scene, &scene->plan.ground) || def->max_lanes == 1) {
        return &hx_worlds;
    }
    int lanes = NARROWEST_LANES;
    while (2 * lanes <= def->max_lanes && lanes * def->thread_count < def->copy_count) {
        lanes *= 2;
    }
    return hx_lane_engine(lanes);
}

static hexa_status make_groups(hexa_batch *batch) {
    batch->groups = hx_allocate((size_t)batch->group_count, sizeof(hx_copy_group *));
    batch->workers = hx_allocate((size_t)batch->info.thread_count, sizeof(hx_copy_worker *));
    batch->latencies = hx_allocate((size_t)batch->info.copy_count, sizeof(double));
    batch->queues = hx_allocate((size_t)batch->info.copy_count, hx_queue_size(batch));
    if (!batch->groups || !batch->workers || !batch->latencies || !batch->queues) {
        return hx_fail_memory();
    }
    for (int i = 0; i < batch->group_count; i++) {
        HX_TRY(batch->engine->create_group(&batch->scene.plan, &batch->groups[i]));
    }
    for (int i = 0; i < batch->info.thread_count; i++) {
        HX_TRY(batch->engine->create_worker(&batch->scene.plan, &batch->workers[i]));
    }
    return HEXA_OK;
}

static hexa_status make_gaits(hexa_batch *batch, const hexa_batch_def *def) {
    int longest_leg = 0;
    for (int leg = 0; leg < batch->info.leg_count; leg++) {
        int joints = batch->scene.gait.legs[leg].joint_count;
        longest_leg = joints > longest_leg ? joints : longest_leg;
    }
    size_t copies = (size_t)def->copy_count;
    batch->tick_rate = def->tick_rate;
    batch->senses = def->senses;
    batch->gait_size = HEXA_GAIT_SIZE((size_t)batch->info.leg_count, (size_t)longest_leg);
    batch->gaits = hx_allocate(copies + 1, batch->gait_size);
    batch->commands = hx_allocate(copies, (size_t)batch->info.joint_count * sizeof(double));
    return batch->gaits && batch->commands ? HEXA_OK : hx_fail_memory();
}

static hexa_status build(hexa_batch *batch, const hexa_batch_def *def) {
    HX_TRY(hx_batch_scene_make(&batch->scene, def));
    batch->engine = choose_engine(&batch->scene, def);
    int lanes = batch->engine->lanes;
    batch->group_count = (def->copy_count + lanes - 1) / lanes;
    batch->info = (hexa_batch_info){.copy_count = def->copy_count,
                                    .joint_count = batch->scene.plan.robot.link_count - 1,
                                    .leg_count = batch->scene.plan.leg_count,
                                    .lanes = lanes,
                                    .thread_count = def->thread_count < batch->group_count
                                                        ? def->thread_count
                                                        : batch->group_count};
    HX_TRY(make_groups(batch));
    if (def->control == HEXA_BATCH_GAITS) {
        HX_TRY(make_gaits(batch, def));
    }
    HX_TRY(hx_batch_reset_all(batch));
    return hx_thread_pool_create(batch->info.thread_count, &batch->pool);
}

hexa_status hexa_batch_create(const hexa_batch_def *def, hexa_batch **batch) {
    HX_TRY(check_def(def));
    HX_REQUIRE(batch);
    hexa_batch *made = hx_allocate(1, sizeof *made);
    hexa_status status = made ? build(made, def) : hx_fail_memory();
    if (status != HEXA_OK) {
        hexa_batch_destroy(made);
        return status;
    }
    *batch = made;
    return HEXA_OK;
}

hexa_status hexa_batch_set_ground(hexa_batch *batch, const hexa_shape_def *ground, int count) {
    HX_REQUIRE(batch);
    hx_copy_plan *plan = &batch->scene.plan;
    hx_ground made = {0};
    hexa_status status = hx_ground_make(&made, &plan->world, ground, count);
    if (status == HEXA_OK && batch->info.lanes > 1 && !hx_fits_lanes(&batch->scene, &made)) {
        status = hx_fail(HEXA_ERROR_STATE, "ground",
                         "needs worlds: lanes take one plane or heightfield, with `whole_body`");
    }
    if (status != HEXA_OK) {
        hx_ground_free(&made);
        return status;
    }
    hx_ground_free(&plan->ground);
    plan->ground = made;
    return hx_batch_reset_all(batch);
}

void hexa_batch_destroy(hexa_batch *batch) {
    if (!batch) {
        return;
    }
    hx_thread_pool_destroy(batch->pool);
    for (int i = 0; batch->groups && i < batch->group_count; i++) {
        batch->engine->destroy_group(batch->groups[i]);
    }
    for (int i = 0; batch->workers && i < batch->info.thread_count; i++) {
        batch->engine->destroy_worker(batch->workers[i]);
    }
    hx_batch_scene_free(&batch->scene);
    hx_free(batch->groups);
    hx_free(batch->workers);
    hx_free(batch->latencies);
    hx_free(batch->queues);
    hx_free(batch->gaits);
    hx_free(batch->commands);
    hx_free(batch);
}
