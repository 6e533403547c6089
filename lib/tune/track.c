#include "tune/track.h"

#include <string.h>

#include "base/check.h"
#include "base/memory.h"
#include "batch/thread_pool.h"
#include "legged/model.h"
#include "tune/player.h"

#define MOST_LANES 16

// Of its score, for a gait that does not repeat itself because its joints are at their limits.
#define DOUBTFUL_SHARE 0.8

// One thread's part of the track.
typedef struct runner {
    hexa_batch *batch;
    double commands[MOST_LANES * HEXA_MAX_LINKS];
    hx_player players[MOST_LANES];
    hx_walk walks[MOST_LANES];
} runner;

struct hx_track {
    const hx_contest *contest;
    hexa_batch_info info;
    hx_thread_pool *pool;

    // The present call. A heat is as many of its points as there are lanes.
    int variant;
    const hx_tune_point *points;
    double *scores;
    int count;

    int runner_count;
    runner runners[];
};

static hexa_status make_batch(hx_track *track, int copy_count, hexa_batch **batch) {
    hexa_batch_def def = hexa_batch_def_default();
    def.model = track->contest->def->robot->model;
    def.actuator = track->contest->def->robot->actuator;
    def.copy_count = copy_count;
    HX_TRY(hexa_batch_create(&def, batch));
    return hexa_batch_get_info(*batch, &track->info);
}

static hexa_status equip(hx_track *track) {
    hexa_batch *widest = NULL;
    hexa_status status = make_batch(track, MOST_LANES, &widest);
    hexa_batch_destroy(widest);
    HX_TRY(status);
    for (int i = 0; i < track->runner_count; i++) {
        HX_TRY(make_batch(track, track->info.lanes, &track->runners[i].batch));
    }
    return hx_thread_pool_create(track->runner_count, &track->pool);
}

hexa_status hx_track_create(const hx_contest *contest, int threads, hx_track **track) {
    *track = hx_allocate(1, sizeof **track + (size_t)threads * sizeof(runner));
    if (!*track) {
        return hx_fail_memory();
    }
    (*track)->contest = contest;
    (*track)->runner_count = threads;
    return equip(*track);
}

void hx_track_destroy(hx_track *track) {
    if (!track) {
        return;
    }
    hx_thread_pool_destroy(track->pool);
    for (int i = 0; i < track->runner_count; i++) {
        hexa_batch_destroy(track->runners[i].batch);
    }
    hx_free(track);
}

int hx_track_lanes(const hx_track *track) {
    return track->info.lanes;
}

static double *commands_of(const hx_track *track, runner *self, int lane) {
    return self->commands + (ptrdiff_t)lane * track->info.joint_count;
}

// A gait that is refused, as one that would tip over, is a failed trial: its copy stands.
static hexa_status start_lane(const hx_track *track, runner *self, int lane,
                              const hx_tune_point *point) {
    const hx_contest *contest = track->contest;
    const hexa_model *model = contest->def->robot->model;
    double *commands = commands_of(track, self, lane);
    for (int j = 0; j < track->info.joint_count; j++) {
        commands[j] = model->mechanism.links[j + 1].angle;
    }
    hexa_gait_def gait;
    hexa_status status = HEXA_ERROR_ARGUMENT;
    if (hx_gait_at(model, &contest->start, point, &gait)) {
        status = hx_player_start(&self->players[lane], &gait,
                                 track->variant == 0 ? &contest->clearance : NULL, commands);
    }
    self->walks[lane] = hx_walk_begin(self->players[lane].command, contest->def->seconds);
    self->walks[lane].trial.failed = status != HEXA_OK;
    hexa_copy_def copy = hx_contest_variant(contest, track->variant);
    copy.angles = commands;
    return status == HEXA_ERROR_MEMORY ? status : hexa_batch_reset(self->batch, lane, &copy);
}

static hexa_status tick(const hx_track *track, runner *self, int count) {
    for (int lane = 0; lane < count; lane++) {
        if (!self->walks[lane].trial.failed) {
            HX_TRY(hx_player_tick(&self->players[lane], commands_of(track, self, lane)));
            self->walks[lane].trial.failed = self->players[lane].legs_met;
        }
    }
    hexa_batch_input input = {.commands = self->commands,
                              .command_count = track->info.copy_count * track->info.joint_count};
    HX_TRY(hexa_batch_step(self->batch, 1.0 / HX_TUNE_TICK_RATE, &input));
    hexa_copy_state states[MOST_LANES];
    HX_TRY(hexa_batch_get_states(self->batch, states, track->info.copy_count));
    for (int lane = 0; lane < count; lane++) {
        hx_walk_look(&self->walks[lane], track->contest, &states[lane]);
    }
    return HEXA_OK;
}

static hexa_status walk(const hx_track *track, runner *self, int first, int count) {
    for (int lane = 0; lane < count; lane++) {
        HX_TRY(start_lane(track, self, lane, &track->points[first + lane]));
    }
    while (self->walks[0].taken < self->walks[0].looks) {
        HX_TRY(tick(track, self, count));
    }
    return HEXA_OK;
}

static hexa_status run_heat(void *context, int worker, int heat) {
    hx_track *track = context;
    runner *self = &track->runners[worker];
    int first = heat * track->info.lanes;
    int count = track->count - first < track->info.lanes ? track->count - first : track->info.lanes;
    hexa_status status = walk(track, self, first, count);
    for (int lane = 0; lane < count; lane++) {
        track->scores[first + lane] =
            self->walks[lane].trial.score * (self->players[lane].doubtful ? DOUBTFUL_SHARE : 1);
        hx_player_stop(&self->players[lane]);
    }
    return status;
}

hexa_status hx_track_try(hx_track *track, int variant, const hx_tune_point *points, int count,
                         double *scores) {
    track->variant = variant;
    track->points = points;
    track->scores = scores;
    track->count = count;
    int heats = (count + track->info.lanes - 1) / track->info.lanes;
    return hx_thread_pool_run(track->pool, heats, run_heat, track);
}
