// Judging one walk, in lanes or in a world.
#ifndef HEXA_TUNE_TRIAL_H
#define HEXA_TUNE_TRIAL_H

#include <hexa/batch.h>
#include <hexa/tune.h>

#include "tune/clearance.h"

#define HX_TUNE_TICK_RATE 50 // Hz, as on a servo bus

// What all the walks of one search share.
typedef struct hx_contest {
    const hexa_tune_def *def;
    hexa_gait_def start; // the gait to improve on
    hx_clearance clearance;
    double least_speed; // a slower gait loses, however thrifty or steady it is, m/s
} hx_contest;

// What has been seen of a walk so far.
typedef struct hx_walk {
    hexa_gait_trial trial;
    int looks; // that the whole walk takes: one for each tick
    int taken;
    double least_up; // the cosine of the tilt
    double half_way; // x at half time, m
    double spent;    // energy at half time, J
    double squares;  // the sum of the rim's squared speeds since then
    double forward;  // and of the speeds along x
} hx_walk;

hx_walk hx_walk_begin(double command, double seconds);

// Takes the next look. The last one scores the trial.
void hx_walk_look(hx_walk *walk, const hx_contest *contest, const hexa_copy_state *state);

// Tells a gait to walk forward at its top speed, which is put in `command`.
hexa_status hx_command_top_speed(hexa_gait *gait, double *command);

// How one variant differs from the description.
hexa_copy_def hx_contest_variant(const hx_contest *contest, int variant);

#endif
