// What the two forms of terrain share.
#ifndef HEXA_TERRAIN_KINDS_H
#define HEXA_TERRAIN_KINDS_H

#include <hexa/terrain.h>

hexa_status hx_check_terrain(const hexa_terrain_def *def);

// From 0 to under 1, by a block's place alone, so that the order of laying does not matter.
double hx_block_noise(uint64_t seed, int column, int row);

#endif
