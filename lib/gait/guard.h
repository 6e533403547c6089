// Holds the body back, within one tick, from any motion that its planted legs could not follow or
// that would tip it over. The legs go on stepping meanwhile, and so free it.
#ifndef HEXA_GAIT_GUARD_H
#define HEXA_GAIT_GUARD_H

#include "gait/state.h"

// A small motion of the body over the ground, in its own frame.
typedef struct hx_motion {
    hexa_vec3 shift, turn;
} hx_motion;

typedef struct hx_guard {
    hx_frame body;
    hx_support support; // each margin is what this tick may still spend
    hexa_vec3 contacts[HEXA_MAX_LEGS];
    float room[HEXA_MAX_LEGS][HEXA_MAX_LEG_JOINTS][2]; // to turn down and up, rad
} hx_guard;

void hx_guard_begin(hx_guard *guard, const hexa_gait *gait, double dt);

// The share of `motion`, up to `most`, that is safe after those allowed before it.
double hx_guard_allow(hx_guard *guard, const hexa_gait *gait, hx_motion motion, double most);

#endif
