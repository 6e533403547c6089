// The inside of a character.
#ifndef HEXA_PHYSICS_CHARACTER_CHARACTER_H
#define HEXA_PHYSICS_CHARACTER_CHARACTER_H

#include <hexa/character.h>

#include "physics/query/search.h"

// It keeps this share of its radius clear all round, so that the solver sees no contact with what
// it only stands on or leans against. Its capsule is smaller by as much.
#define HX_CHARACTER_SKIN 0.02

// All of a character that a snapshot keeps, beside its body.
typedef struct hx_character_state {
    hexa_vec3 up;
    hexa_vec3 walk;      // the velocity that the host asks for
    hexa_vec3 drift;     // across `up`: the velocity of the ground that it left
    double climb;        // its speed along `up`, in the air
    double footing;      // the height over its feet of the last place that bore it
    hexa_body_id ground; // or null
    hexa_vec3 ground_normal;
} hx_character_state;

typedef struct hx_character {
    hx_part part;
    hexa_character_def def;
    hx_body *body;
    hexa_shape_id shape;
    hx_character_state state;
} hx_character;

// One substep's move, while it is worked out.
typedef struct hx_mover {
    hexa_world *world;
    const hx_character *character;
    const hx_shape *shape;
    hx_shape_filter filter;
    hexa_vec3 up;
    double skin;
} hx_mover;

// Where a move ended, and the first thing in its way that was too steep to walk on.
typedef struct hx_slide {
    hexa_vec3 feet;
    hx_cast_hit wall;
} hx_slide;

// ---- mover.c: moving the capsule among shapes. Each takes and gives the place of its feet.

// The first thing that it meets on a straight move.
hx_cast_hit hx_mover_cast(const hx_mover *mover, hexa_vec3 feet, hexa_vec3 move);

// Moves across `up`, over walkable slopes and along all else as if that were an upright wall.
hx_slide hx_mover_walk(const hx_mover *mover, hexa_vec3 feet, hexa_vec3 move);

// Moves any way, along whatever it meets.
hexa_vec3 hx_mover_slide(const hx_mover *mover, hexa_vec3 feet, hexa_vec3 move);

// Backs out of whatever has come into its skin.
hexa_vec3 hx_mover_back_out(const hx_mover *mover, hexa_vec3 feet);

bool hx_mover_can_stand(const hx_mover *mover, hexa_vec3 normal);

// ---- walking.c

void hx_character_move(hx_character *character, double h);

// The turn that stands it along an up.
hexa_quat hx_character_upright(hexa_vec3 up);

// Against gravity, or else `last`.
hexa_vec3 hx_character_up(const hexa_world *world, hexa_vec3 last);

#endif
