// A saved world in memory, for tests.
#ifndef HEXA_TESTS_SAVE_SAVED_H
#define HEXA_TESTS_SAVE_SAVED_H

#include "save/every_kind.h"
#include "support/scene.h"

typedef struct saved {
    unsigned char *bytes; // from malloc()
    size_t size;
} saved;

saved save_world(const hexa_world *world);
hexa_world *load_world(saved file);

// Saves a world and loads it again. The copy must save to the same bytes.
hexa_world *copy_world(const hexa_world *world);

// The scene after some steps.
saved save_corners(unsigned corners, int steps);

#endif
