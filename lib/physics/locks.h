// Locked axes.
#ifndef HEXA_PHYSICS_LOCKS_H
#define HEXA_PHYSICS_LOCKS_H

#include "physics/problem.h"

// Adds the rows that hold a body's locked axes. False if memory ran out.
bool hx_list_locks(const hx_body *ground, const hx_body *body, double compliance,
                   hx_island_problem *problem);

// Without the parts along the axes whose bits are the lowest three of `locks`.
static inline hexa_vec3 hx_unlocked_part(hexa_vec3 v, unsigned locks) {
    return (hexa_vec3){locks & 1U ? 0 : v.x, locks & 2U ? 0 : v.y, locks & 4U ? 0 : v.z};
}

// The rows give a little, and that must not add up.
static inline void hx_body_obey_locks(hx_body *body) {
    if (body->state.locks) {
        body->state.linear = hx_unlocked_part(body->state.linear, body->state.locks);
        body->state.angular = hx_unlocked_part(body->state.angular, body->state.locks >> 3U);
    }
}

#endif
