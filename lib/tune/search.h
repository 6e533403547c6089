// The two stages of a search: many gaits in lanes, and then the best of them in a full world.
#ifndef HEXA_TUNE_SEARCH_H
#define HEXA_TUNE_SEARCH_H

#include "tune/space.h"
#include "tune/trial.h"

#define HX_MOST_MEMBERS 256
#define HX_MILESTONES 12

typedef struct hx_member {
    hx_tune_point point;
    double score; // on the variant that suits it least
} hx_member;

typedef struct hx_population {
    hx_member members[HX_MOST_MEMBERS]; // the best first
    int size;
    uint64_t random;
    hx_member milestones[HX_MILESTONES]; // the best so far, at each share of the search
} hx_population;

// Sets the counts in `result`.
hexa_status hx_evolve(const hx_tuning *tuning, hx_population *all, hexa_tune_result *result);

// A gait's score is that of its worst walk in a world. The walks stop once one scores no more than
// `needed`.
hexa_status hx_confirm(const hx_tuning *tuning, const hexa_gait_def *gait, double needed,
                       hexa_gait_trial *trial);

// Replaces the gait in `result` with any that is confirmed to be better.
hexa_status hx_confirm_best(const hx_tuning *tuning, const hx_population *all,
                            hexa_tune_result *result);

// One of those walks. Number 0 is of the robot as it is described.
hexa_status hx_walk_in_world(const hx_tuning *tuning, const hexa_gait_def *gait, int number,
                             hexa_gait_trial *trial);

#endif
