// A world with some of everything in motion, for tests of what must hold for any world.
#ifndef HEXA_TESTS_BUSY_WORLD_H
#define HEXA_TESTS_BUSY_WORLD_H

#include "support/scene.h"

// Solids fall on a floor, a mesh and a heightfield; two robots walk into each other; a paddle
// turns; a chain swings and breaks; a cube is dragged through a sensor. It asserts nothing, so it
// can run on any thread, and `*world` is the caller's to destroy even if it fails.
hexa_status busy_world_create(uint64_t seed, hexa_world **world);

// The same, failing the test if it fails.
hexa_world *busy_world(uint64_t seed);

#endif
