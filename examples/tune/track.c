#include "track.h"

#include <hexa/batch.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/report.h"
#include "player.h"

#define MOST_LANES 16
#define LOOK_TICKS 5 // in TUNE_LOOK_PERIOD

// Of its score, for a gait that does not repeat itself because its joints are at their limits.
#define DOUBTFUL_SHARE 0.8

// One thread's part of the track.
typedef struct runner {
    tune_track *track;
    pthread_t thread;
    hexa_batch *batch;
    double commands[MOST_LANES * HEXA_MAX_LINKS];
    tune_player players[MOST_LANES];
} runner;

struct tune_track {
    const hexa_model *model;
    hexa_batch_info info;
    double standing[HEXA_MAX_LINKS];
    int looks;

    // The present call. A heat is as many of its points as there are lanes.
    const tune_point *points;
    tune_trial *trials;
    int count;
    atomic_int next_heat;
    atomic_bool failed;

    int runner_count;
    runner runners[];
};

static hexa_status make_batch(const hexa_model *model, int copy_count, hexa_batch **batch,
                              hexa_batch_info *info) {
    hexa_batch_def def = hexa_batch_def_default();
    def.model = model;
    def.copy_count = copy_count;
    EXAMPLE_TRY(hexa_batch_create(&def, batch));
    return hexa_batch_get_info(*batch, info);
}

static hexa_status equip(tune_track *track) {
    hexa_multibody_def robot;
    EXAMPLE_TRY(hexa_model_get_multibody_def(track->model, &robot));
    for (int i = 1; i < robot.link_count; i++) {
        track->standing[i - 1] = robot.links[i].angle;
    }
    hexa_batch *widest = NULL;
    hexa_status status = make_batch(track->model, MOST_LANES, &widest, &track->info);
    hexa_batch_destroy(widest);
    for (int i = 0; i < track->runner_count && status == HEXA_OK; i++) {
        track->runners[i].track = track;
        status =
            make_batch(track->model, track->info.lanes, &track->runners[i].batch, &track->info);
    }
    return status;
}

hexa_status tune_track_create(const hexa_model *model, int threads, double seconds,
                              tune_track **track) {
    *track = calloc(1, sizeof **track + (size_t)threads * sizeof(runner));
    if (!*track) {
        return HEXA_ERROR_MEMORY;
    }
    (*track)->model = model;
    (*track)->looks = tune_count_looks(seconds);
    (*track)->runner_count = threads;
    return equip(*track);
}

void tune_track_destroy(tune_track *track) {
    for (int i = 0; track && i < track->runner_count; i++) {
        hexa_batch_destroy(track->runners[i].batch);
    }
    free(track);
}

int tune_track_lanes(const tune_track *track) {
    return track->info.lanes;
}

static double *commands_of(runner *self, int lane) {
    return self->commands + (ptrdiff_t)lane * self->track->info.joint_count;
}

// A gait that the library refuses, as one that would tip over, is a failed trial: its copy stands.
static hexa_status start_lane(runner *self, int lane, const tune_point *point, tune_trial *trial) {
    const tune_track *track = self->track;
    hexa_copy_def copy = hexa_copy_def_default();
    copy.angles = memcpy(commands_of(self, lane), track->standing,
                         (size_t)track->info.joint_count * sizeof(double));
    hexa_gait_def gait;
    hexa_status status = HEXA_ERROR_ARGUMENT;
    if (tune_gait_at(track->model, point, &gait)) {
        status = tune_player_start(&self->players[lane], &gait, commands_of(self, lane));
    }
    *trial = (tune_trial){.command = self->players[lane].command, .failed = status != HEXA_OK};
    return status == HEXA_ERROR_MEMORY ? status : hexa_batch_reset(self->batch, lane, &copy);
}

static hexa_status advance(runner *self, const tune_trial *trials, int count) {
    const hexa_batch_info *info = &self->track->info;
    hexa_batch_input input = {.commands = self->commands,
                              .command_count = info->copy_count * info->joint_count};
    for (int tick = 0; tick < LOOK_TICKS; tick++) {
        for (int lane = 0; lane < count; lane++) {
            if (!trials[lane].failed) {
                EXAMPLE_TRY(tune_player_tick(&self->players[lane], commands_of(self, lane)));
            }
        }
        EXAMPLE_TRY(hexa_batch_step(self->batch, 1.0 / TUNE_TICK_RATE, &input));
    }
    return HEXA_OK;
}

static hexa_status walk(runner *self, const tune_point *points, tune_trial *trials, int count) {
    const tune_track *track = self->track;
    for (int lane = 0; lane < count; lane++) {
        EXAMPLE_TRY(start_lane(self, lane, &points[lane], &trials[lane]));
    }
    for (int index = 1; index <= track->looks; index++) {
        hexa_copy_state states[MOST_LANES];
        EXAMPLE_TRY(advance(self, trials, count));
        EXAMPLE_TRY(hexa_batch_get_states(self->batch, states, track->info.copy_count));
        for (int lane = 0; lane < count; lane++) {
            trials[lane].failed |= states[lane].grounded || states[lane].stopped;
            tune_look(&trials[lane], states[lane].pose, index, track->looks);
        }
    }
    return HEXA_OK;
}

static hexa_status run_heat(runner *self, int heat) {
    const tune_track *track = self->track;
    int first = heat * track->info.lanes;
    int count = track->count - first < track->info.lanes ? track->count - first : track->info.lanes;
    hexa_status status = walk(self, track->points + first, track->trials + first, count);
    for (int lane = 0; lane < count; lane++) {
        track->trials[first + lane].score *= self->players[lane].doubtful ? DOUBTFUL_SHARE : 1;
        tune_player_stop(&self->players[lane]);
    }
    return status;
}

static int count_heats(const tune_track *track) {
    return (track->count + track->info.lanes - 1) / track->info.lanes;
}

static void *run_heats(void *context) {
    runner *self = context;
    for (int heat;
         (heat = atomic_fetch_add(&self->track->next_heat, 1)) < count_heats(self->track);) {
        if (run_heat(self, heat) != HEXA_OK) {
            atomic_store(&self->track->failed, true);
            break;
        }
    }
    return NULL;
}

hexa_status tune_track_try(tune_track *track, const tune_point *points, int count,
                           tune_trial *trials) {
    track->points = points;
    track->trials = trials;
    track->count = count;
    atomic_store(&track->next_heat, 0);
    atomic_store(&track->failed, false);
    runner *runners = track->runners;
    int started = 1;
    while (started < track->runner_count && started < count_heats(track) &&
           pthread_create(&runners[started].thread, NULL, run_heats, &runners[started]) == 0) {
        started++;
    }
    run_heats(&runners[0]);
    for (int i = 1; i < started; i++) {
        pthread_join(runners[i].thread, NULL);
    }
    // An error's cause stays on its own thread, so after any failure this thread runs every heat.
    for (int heat = 0; atomic_load(&track->failed) && heat < count_heats(track); heat++) {
        EXAMPLE_TRY(run_heat(&runners[0], heat));
    }
    return HEXA_OK;
}
