#include "tune/evaluator.h"

#include <string.h>

#include "base/check.h"
#include "base/memory.h"
#include "batch/thread_pool.h"
#include "legged/model.h"
#include "tune/gait_player.h"

#define MOST_LANES 16

// The factor on the score of a gait that does not repeat, because its joints are at their limits.
#define DOUBTFUL_SHARE 0.8

// What one thread works with.
typedef struct worker_state {
    hexa_batch *batch;
    double commands[MOST_LANES * HEXA_MAX_LINKS];
    hx_gait_player players[MOST_LANES];
    hx_walk walks[MOST_LANES];
} worker_state;

struct hx_evaluator {
    const hx_tuning *tuning;
    hexa_batch_info info;
    hx_thread_pool *pool;

    // The present call. Its points are walked in groups, one to each lane.
    int variant;
    const hx_tune_point *points;
    double *scores;
    int count;

    int worker_count;
    worker_state workers[];
};

static hexa_status make_batch(hx_evaluator *evaluator, int copy_count, hexa_batch **batch) {
    hexa_batch_def def = hexa_batch_def_default();
    def.model = evaluator->tuning->def->robot->model;
    def.actuator = evaluator->tuning->def->robot->actuator;
    def.copy_count = copy_count;
    HX_TRY(hexa_batch_create(&def, batch));
    return hexa_batch_get_info(*batch, &evaluator->info);
}

static hexa_status allocate_workers(hx_evaluator *evaluator) {
    hexa_batch *widest = NULL;
    hexa_status status = make_batch(evaluator, MOST_LANES, &widest);
    hexa_batch_destroy(widest);
    HX_TRY(status);
    for (int i = 0; i < evaluator->worker_count; i++) {
        HX_TRY(make_batch(evaluator, evaluator->info.lanes, &evaluator->workers[i].batch));
    }
    return hx_thread_pool_create(evaluator->worker_count, &evaluator->pool);
}

hexa_status hx_evaluator_create(const hx_tuning *tuning, int threads, hx_evaluator **evaluator) {
    *evaluator = hx_allocate(1, sizeof **evaluator + (size_t)threads * sizeof(worker_state));
    if (!*evaluator) {
        return hx_fail_memory();
    }
    (*evaluator)->tuning = tuning;
    (*evaluator)->worker_count = threads;
    return allocate_workers(*evaluator);
}

void hx_evaluator_destroy(hx_evaluator *evaluator) {
    if (!evaluator) {
        return;
    }
    hx_thread_pool_destroy(evaluator->pool);
    for (int i = 0; i < evaluator->worker_count; i++) {
        hexa_batch_destroy(evaluator->workers[i].batch);
    }
    hx_free(evaluator);
}

int hx_evaluator_lanes(const hx_evaluator *evaluator) {
    return evaluator->info.lanes;
}

static double *commands_of(const hx_evaluator *evaluator, worker_state *self, int lane) {
    return self->commands + (ptrdiff_t)lane * evaluator->info.joint_count;
}

// A gait that is refused, as one that would tip over, is a failed trial: its copy stands.
static hexa_status start_lane(const hx_evaluator *evaluator, worker_state *self, int lane,
                              const hx_tune_point *point) {
    const hx_tuning *tuning = evaluator->tuning;
    const hexa_model *model = tuning->def->robot->model;
    double *commands = commands_of(evaluator, self, lane);
    for (int j = 0; j < evaluator->info.joint_count; j++) {
        commands[j] = model->mechanism.links[j + 1].angle;
    }
    hexa_gait_def gait;
    hexa_status status = HEXA_ERROR_ARGUMENT;
    if (hx_gait_at(model, &tuning->start, point, &gait)) {
        status =
            hx_gait_player_start(&self->players[lane], &gait,
                                 evaluator->variant == 0 ? &tuning->clearance : NULL, commands);
    }
    self->walks[lane] = hx_walk_begin(self->players[lane].command, tuning->def->seconds);
    self->walks[lane].trial.failed = status != HEXA_OK;
    hexa_copy_def copy = hx_tuning_variant(tuning, evaluator->variant);
    copy.angles = commands;
    return status == HEXA_ERROR_MEMORY ? status : hexa_batch_reset(self->batch, lane, &copy);
}

static hexa_status tick(const hx_evaluator *evaluator, worker_state *self, int count) {
    for (int lane = 0; lane < count; lane++) {
        if (!self->walks[lane].trial.failed) {
            HX_TRY(hx_gait_player_tick(&self->players[lane], commands_of(evaluator, self, lane)));
            self->walks[lane].trial.failed = self->players[lane].legs_met;
        }
    }
    hexa_batch_input input = {.commands = self->commands,
                              .command_count =
                                  evaluator->info.copy_count * evaluator->info.joint_count};
    HX_TRY(hexa_batch_step(self->batch, 1.0 / HX_TUNE_TICK_RATE, &input));
    hexa_copy_state states[MOST_LANES];
    HX_TRY(hexa_batch_get_states(self->batch, states, evaluator->info.copy_count));
    for (int lane = 0; lane < count; lane++) {
        hx_walk_sample(&self->walks[lane], evaluator->tuning, &states[lane]);
    }
    return HEXA_OK;
}

static hexa_status walk(const hx_evaluator *evaluator, worker_state *self, int first, int count) {
    for (int lane = 0; lane < count; lane++) {
        HX_TRY(start_lane(evaluator, self, lane, &evaluator->points[first + lane]));
    }
    while (self->walks[0].samples_taken < self->walks[0].sample_count) {
        HX_TRY(tick(evaluator, self, count));
    }
    return HEXA_OK;
}

static hexa_status run_group(void *context, int worker, int group) {
    hx_evaluator *evaluator = context;
    worker_state *self = &evaluator->workers[worker];
    int first = group * evaluator->info.lanes;
    int count = evaluator->count - first < evaluator->info.lanes ? evaluator->count - first
                                                                 : evaluator->info.lanes;
    hexa_status status = walk(evaluator, self, first, count);
    for (int lane = 0; lane < count; lane++) {
        evaluator->scores[first + lane] =
            self->walks[lane].trial.score * (self->players[lane].doubtful ? DOUBTFUL_SHARE : 1);
        hx_gait_player_stop(&self->players[lane]);
    }
    return status;
}

hexa_status hx_evaluator_score(hx_evaluator *evaluator, int variant, const hx_tune_point *points,
                               int count, double *scores) {
    evaluator->variant = variant;
    evaluator->points = points;
    evaluator->scores = scores;
    evaluator->count = count;
    int groups = (count + evaluator->info.lanes - 1) / evaluator->info.lanes;
    return hx_thread_pool_run(evaluator->pool, groups, run_group, evaluator);
}
