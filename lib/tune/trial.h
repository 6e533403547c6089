// Judging one walk, in lanes or in a world.
#ifndef HEXA_TUNE_TRIAL_H
#define HEXA_TUNE_TRIAL_H

#include <hexa/batch.h>
#include <hexa/tune.h>

#include "tune/clearance.h"

#define HX_TUNE_TICK_RATE 50 // Hz, as on a servo bus

// What all the walks of one search share.
typedef struct hx_tuning {
    const hexa_tune_def *def;
    hexa_gait_def start; // the gait to improve on
    hx_clearance clearance;
    double least_speed; // a slower gait loses, however thrifty or steady it is, m/s
} hx_tuning;

// What has been seen of a walk so far.
typedef struct hx_walk {
    hexa_gait_trial trial;
    int sample_count; // that the whole walk takes: one for each tick
    int samples_taken;
    double least_up; // the cosine of the tilt
    double half_way; // x at half time, m
    double spent;    // energy at half time, J
    double squares;  // the sum of the rim's squared speeds since then
    double forward;  // and of the speeds along x
} hx_walk;

hx_walk hx_walk_begin(double command, double seconds);

// Takes the next sample. The last one scores the trial.
void hx_walk_sample(hx_walk *walk, const hx_tuning *tuning, const hexa_copy_state *state);

// Tells a gait to walk forward at its top speed, which is put in `command`.
hexa_status hx_command_top_speed(hexa_gait *gait, double *command);

// How one variant differs from the description.
hexa_copy_def hx_tuning_variant(const hx_tuning *tuning, int variant);

#endif
