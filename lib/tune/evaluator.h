// Trying many gaits at once. Each thread has a batch of its own, one group of lanes wide, so that
// making and ticking the gaits is shared out as well as the physics.
#ifndef HEXA_TUNE_EVALUATOR_H
#define HEXA_TUNE_EVALUATOR_H

#include "tune/space.h"
#include "tune/trial.h"

typedef struct hx_evaluator hx_evaluator;

// The caller destroys `*evaluator`, even after a failure.
hexa_status hx_evaluator_create(const hx_tuning *tuning, int threads, hx_evaluator **evaluator);
void hx_evaluator_destroy(hx_evaluator *evaluator);

// How many copies walk as one.
int hx_evaluator_lanes(const hx_evaluator *evaluator);

// Walks the gait at each point on one variant of the robot, and scores it.
hexa_status hx_evaluator_score(hx_evaluator *evaluator, int variant, const hx_tune_point *points,
                               int count, double *scores);

#endif
