// A seeded generator (SplitMix64) whose whole state is one word that the caller owns.
#ifndef HEXA_BASE_RANDOM_H
#define HEXA_BASE_RANDOM_H

#include <hexa/math.h>
#include <stdint.h>

#include "base/maths.h"

static inline uint64_t hx_random_next(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

static inline double hx_random_uniform(uint64_t *state, double lower, double upper) {
    return lower + (upper - lower) * (double)(hx_random_next(state) >> 11U) * 0x1p-53;
}

// Box and Muller's transform.
static inline double hx_random_normal(uint64_t *state) {
    double radius = sqrt(-2 * hx_log(1 - hx_random_uniform(state, 0, 1)));
    return radius * hx_cos(hx_random_uniform(state, 0, 2 * HEXA_PI));
}

// From 0 to count - 1.
static inline int hx_random_below(uint64_t *state, int count) {
    return (int)(hx_random_next(state) % (uint64_t)count);
}

#endif
