// The playground's course, which runs along +x, and the things on it.
#ifndef EXAMPLES_PLAYGROUND_PLAYGROUND_H
#define EXAMPLES_PLAYGROUND_PLAYGROUND_H

#include <hexa/world.h>

#include "common/build.h"

#define DECK_HEIGHT 1.5 // of the towers, the bridge's ends and the conveyor, m
#define BRIDGE_START 6.0
#define BRIDGE_END 11.0
#define BELT_START 12.5
#define BELT_END 16.5
#define BELT_SPEED 1.2 // m/s
#define TARGET_X 22.0  // where the ragdolls stand before a thin wall

#define GUN_BALLS 12

// ---- course.c

// The ground, the stairs, the bridge, the conveyor, the wall and some crates.
void course_build(hexa_world *world);

// ---- ragdoll.c

// It stands asleep, facing -x, until something touches it. Returns its chest.
hexa_body_id ragdoll_add(hexa_world *world, hexa_vec3 feet, uint32_t rgb);

// ---- gun.c

// Its balls are made once, and wait disabled.
typedef struct ball_gun {
    hexa_world *world;
    hexa_body_id balls[GUN_BALLS];
    int shots;
} ball_gun;

ball_gun gun_make(hexa_world *world);

// Takes back its oldest ball if it has no other.
hexa_status gun_fire(ball_gun *gun, hexa_vec3 muzzle, hexa_vec3 direction);

#endif
