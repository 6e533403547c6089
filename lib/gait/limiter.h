// Limits the body's motion in one tick to what its planted legs can follow without tipping it over.
// The legs go on stepping meanwhile, which makes new room.
#ifndef HEXA_GAIT_LIMITER_H
#define HEXA_GAIT_LIMITER_H

#include "gait/state.h"

typedef struct hx_limiter {
    hx_vec3f weight;                  // from the body's origin
    hx_support_polygon support;       // each margin is what this tick may still spend
    hx_vec3f contacts[HEXA_MAX_LEGS]; // from the body's origin
    float room[HEXA_MAX_LEGS][HEXA_MAX_LEG_JOINTS][2]; // to turn down and up, rad
} hx_limiter;

void hx_limiter_begin(hx_limiter *limiter, const hexa_gait *gait, float dt);

// The share of `motion`, up to `most`, that is safe after those allowed before it.
float hx_limiter_allow(hx_limiter *limiter, const hexa_gait *gait, hx_displacement motion,
                       float most);

#endif
