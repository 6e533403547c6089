// Holds the body back, within one tick, from any motion that its planted legs could not follow or
// that would tip it over. The legs go on stepping meanwhile, and so free it.
#ifndef HEXA_GAIT_GUARD_H
#define HEXA_GAIT_GUARD_H

#include "gait/state.h"

typedef struct hx_guard {
    hx_vec3f weight;                  // from the body's origin
    hx_support support;               // each margin is what this tick may still spend
    hx_vec3f contacts[HEXA_MAX_LEGS]; // from the body's origin
    float room[HEXA_MAX_LEGS][HEXA_MAX_LEG_JOINTS][2]; // to turn down and up, rad
} hx_guard;

void hx_guard_begin(hx_guard *guard, const hexa_gait *gait, float dt);

// The share of `motion`, up to `most`, that is safe after those allowed before it.
float hx_guard_allow(hx_guard *guard, const hexa_gait *gait, hx_displacement motion, float most);

#endif
