// The ground that `walk` crosses: level where the robot starts, and then endless.
#ifndef EXAMPLES_WALK_TERRAIN_H
#define EXAMPLES_WALK_TERRAIN_H

#include <hexa/hexa.h>

typedef enum terrain_kind {
    TERRAIN_FLAT,
    TERRAIN_SLOPE,
    TERRAIN_STAIRS,
    TERRAIN_ROUGH,
    TERRAIN_CLIFF // a square table, whose edges are `start` from the middle
} terrain_kind;

// A square of blocks or of treads, counted from the terrain's start and from y = 0.
typedef struct terrain_patch {
    int x, y;
} terrain_patch;

typedef struct terrain {
    terrain_kind kind;
    double amount; // the slope in degrees, a stair's rise, or the range of the blocks' heights
    uint64_t seed;
    double start; // the x at which level ground ends
    double scale; // of treads and blocks: the robot's size over the reference robot's
    terrain_patch *patches;
    size_t patch_count;
} terrain;

// Lays the parts that have no end: the level ground, and a slope.
hexa_status terrain_begin(terrain *land, hexa_world *world);

// Lays the stairs or blocks that are near `point` and not yet there.
hexa_status terrain_extend(terrain *land, hexa_world *world, hexa_vec3 point);

void terrain_free(terrain *land);

#endif
