// Trying many gaits at once. Each thread has a batch of its own, one group of lanes wide, so that
// making and ticking the gaits is shared out as well as the physics.
#ifndef EXAMPLES_TUNE_TRACK_H
#define EXAMPLES_TUNE_TRACK_H

#include "space.h"
#include "trial.h"

typedef struct tune_track tune_track;

// Each walk lasts `seconds`. The caller destroys `*track`, even after a failure.
hexa_status tune_track_create(const hexa_model *model, int threads, double seconds,
                              tune_track **track);
void tune_track_destroy(tune_track *track);

// How many copies walk as one.
int tune_track_lanes(const tune_track *track);

// Walks the gait at each point.
hexa_status tune_track_try(tune_track *track, const tune_point *points, int count,
                           tune_trial *trials);

#endif
