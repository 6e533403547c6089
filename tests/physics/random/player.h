// A seeded host that calls the API at random, with good values and bad.
#ifndef HEXA_TESTS_RANDOM_PLAYER_H
#define HEXA_TESTS_RANDOM_PLAYER_H

#include <hexa/hexa.h>

#include "support/scene.h"

#define PLAYER_IDS 10 // of each kind that it remembers

typedef enum player_kind {
    BODIES,
    SHAPES,
    JOINTS,
    MULTIBODIES,
    DEVICES,
    GRABS,
    CHARACTERS,
    PLAYER_KINDS
} player_kind;

typedef struct player {
    uint64_t seed;
    int wildness; // one value in this many is hostile
    hexa_world *world;
    hexa_id ids[PLAYER_KINDS][PLAYER_IDS]; // some null, some stale, some of an earlier world
    scene_snapshot snapshot;
    bool skips_snapshots; // which do not pass between a world and its loaded copy

    // What a geometry borrows.
    double heights[9];
    hexa_vec3 vertices[8];
} player;

// ---- values.c

int any_below(player *p, int count);
int any_index(player *p, int count); // now and then out of range
double any_number(player *p, double lower, double upper);
hexa_vec3 any_vec3(player *p, double extent);

// Most poses and sizes are on a grid, so that shapes often touch exactly or coincide.
hexa_pose any_pose(player *p);
hexa_geometry any_geometry(player *p);
hexa_material any_material(player *p);
hexa_shape_def any_shape_def(player *p);
hexa_mass any_mass(player *p);
hexa_servo any_servo(player *p);

// Now and then one of another kind.
hexa_id any_id(player *p, player_kind kind);
hexa_body_id any_body(player *p);

// ---- calls.c

// One call of the API, other than a step.
hexa_status any_call(player *p);

#endif
