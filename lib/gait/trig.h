// Sines and arctangents from arithmetic alone. They take a tenth of the flash of a C library's, and
// give the same bits on every processor.
#ifndef HEXA_GAIT_TRIG_H
#define HEXA_GAIT_TRIG_H

#include "gait/single.h"

typedef struct hx_vec2 {
    double x, y;
} hx_vec2;

// The cosine and the sine. An angle too large to have any digits left counts as zero.
hx_vec2 hx_direction(double angle);
hx_vec2f hx_directionf(float angle);

// atan2(v.y, v.x), and 0 for no direction.
float hx_bearingf(hx_vec2f v);

#endif
