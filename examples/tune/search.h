// The search for a robot's fastest steady gait.
#ifndef EXAMPLES_TUNE_SEARCH_H
#define EXAMPLES_TUNE_SEARCH_H

#include "trial.h"

typedef struct tune_request {
    const hexa_model *model;
    int evaluations;
    int threads;
    int seed;
    double seconds;                        // of each walk
    void (*progress)(int done, int total); // may be null
} tune_request;

// Both trials are from the full simulation.
typedef struct tune_result {
    hexa_gait_def gait; // the model's own, if nothing beat it
    tune_trial best;
    tune_trial original;
    int evaluations;
    int lanes;
} tune_result;

// The result depends on the seed, and not on the threads.
hexa_status tune_search(const tune_request *request, tune_result *result);

#endif
