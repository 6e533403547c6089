// All that is read of a group's copies for an observation or a reward.
#ifndef HEXA_BATCH_VIEW_H
#define HEXA_BATCH_VIEW_H

#include <hexa/observation.h>

#include "batch/batch.h"

typedef struct hx_copy_view {
    int copy;
    hexa_copy_state state;
    hx_frame base;
    hexa_vec3 down, velocity, spin; // along the base's axes
    double angles[HEXA_MAX_LINKS], speeds[HEXA_MAX_LINKS], torques[HEXA_MAX_LINKS];
    const hx_foot_motion *feet; // set by the caller, if they are wanted
} hx_copy_view;

void hx_view_copy(const hexa_batch *batch, int copy, hx_copy_view *view);

// Of a link's contacts, in the world.
static inline hexa_vec3 hx_view_force(const hexa_batch *batch, int copy, int link) {
    return batch->engine->read_force(hx_batch_group(batch, copy), copy % batch->info.lanes, link);
}

#endif
