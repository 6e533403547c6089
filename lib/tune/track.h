// Trying many gaits at once. Each thread has a batch of its own, one group of lanes wide, so that
// making and ticking the gaits is shared out as well as the physics.
#ifndef HEXA_TUNE_TRACK_H
#define HEXA_TUNE_TRACK_H

#include "tune/space.h"
#include "tune/trial.h"

typedef struct hx_track hx_track;

// The caller destroys `*track`, even after a failure.
hexa_status hx_track_create(const hx_contest *contest, int threads, hx_track **track);
void hx_track_destroy(hx_track *track);

// How many copies walk as one.
int hx_track_lanes(const hx_track *track);

// Walks the gait at each point on one variant of the robot, and scores it.
hexa_status hx_track_try(hx_track *track, int variant, const hx_tune_point *points, int count,
                         double *scores);

#endif
