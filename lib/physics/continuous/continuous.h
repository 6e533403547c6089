// Continuous collision. It has two parts, which share one sweep.
//
// Before the solve, a pair that is about to sink too deep is collided where it is going. Those
// points become contacts ahead, which let it close no faster than will land it. This costs no time
// and keeps joints whole. It is linear, so it is for what moves little, slides already or is
// jointed.
//
// After the solve, a body or a multibody that would still sink too deep is stopped there for the
// rest of the substep. It keeps its velocity, and the next substep finds an ordinary contact.
#ifndef HEXA_PHYSICS_CONTINUOUS_CONTINUOUS_H
#define HEXA_PHYSICS_CONTINUOUS_CONTINUOUS_H

#include "collision/sweep.h"
#include "physics/contact.h"

// Stretches the bounds of what moves fast over its path, so that the search for pairs finds what
// lies ahead. Moving its shapes takes them back.
void hx_stretch_fast_bounds(hexa_world *world);

static inline bool hx_body_is_fast(const hx_body *body, int64_t pass) {
    return body->fast_in == pass;
}

typedef struct hx_contacts_ahead {
    hx_contact items[HEXA_MAX_PAIR_CONTACTS];
    int count;
} hx_contacts_ahead;

// For two shapes that may collide, of which one is fast. It may instead plan to stop a body.
void hx_look_ahead(hexa_world *world, hx_shape *a, hx_shape *b, bool touching,
                   hx_contacts_ahead *ahead);

// Where a solved loose body goes in this substep.
void hx_find_safe_motion(hexa_world *world, hx_body *body, hx_motion *motion);

// Places the links of a solved multibody in reduced coordinates, or short of there.
void hx_place_links_safely(hexa_world *world, hx_multibody *multibody);

#endif
