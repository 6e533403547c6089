// Batches in which every link collides, on terrain, under random controllers.
#ifndef HEXA_TESTS_BATCH_ROUGH_H
#define HEXA_TESTS_BATCH_ROUGH_H

#include "fleet.h"

// One tile of 4 m, with no level middle. It lasts until the test ends.
const hexa_shape_def *rough_ground(hexa_terrain_kind kind, double amount, double pitch);

// Of the reference robot. `ground` may be null.
hexa_batch_def rough_def(int copy_count, int max_lanes, const hexa_shape_def *ground);

// Stands each copy on the ground, at a place and with a heading of its own.
void rough_scatter(hexa_batch *batch);

// Each joint of each copy follows a sine of its own, of up to `swing` rad about where it stands.
// `first` numbers the first copy's controller.
void rough_flail(hexa_batch *batch, double swing, double seconds, int first);

// The caller frees them.
hexa_copy_state *rough_states(const hexa_batch *batch);
double *rough_observe(hexa_batch *batch, unsigned parts, int *size);

#endif
