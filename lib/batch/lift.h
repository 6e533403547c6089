// Lifting a robot out of one plane or one heightfield, quickly.
#ifndef HEXA_BATCH_LIFT_H
#define HEXA_BATCH_LIFT_H

#include "batch/batch.h"

// At no gap at all, rounding would decide which feet touch.
#define HX_START_GAP 1e-5 // m
#define HX_MOST_LIFTS 40  // rounds of any search

// How far along the ground's z to move a base, so that it just clears the ground. It is negative
// only if `lowers`. `frames` are the links', in the base's.
double hx_lift_off_simple(const hx_batch_scene *scene, const hexa_pose *frames, hexa_pose base,
                          bool lowers);

#endif
