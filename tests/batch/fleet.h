// Batches of the reference robot.
#ifndef HEXA_TESTS_ROBOT_BATCH_FLEET_H
#define HEXA_TESTS_ROBOT_BATCH_FLEET_H

#include <hexa/hexa.h>

#include "support/support.h"

#define FLEET_JOINTS 18
#define FLEET_LEGS 6
#define FLEET_MASS 2.14
#define FLEET_GRAVITY 9.81
#define FLEET_MAX_COPIES 40

// The values of hexa_batch_def::max_lanes that choose each engine.
#define IN_LANES 16
#define IN_WORLDS 1

// Its model lasts until the test ends.
hexa_batch_def fleet_def(int copy_count, int max_lanes);

hexa_batch *fleet_create(const hexa_batch_def *def);

hexa_copy_state fleet_state(const hexa_batch *batch, int copy);

// The sum of the forces on one copy's feet.
hexa_vec3 fleet_support(const hexa_batch *batch, int copy);

#endif
