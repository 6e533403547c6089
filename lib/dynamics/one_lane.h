// The primitives of arithmetic.h for one double.
#ifndef HEXA_DYNAMICS_ONE_LANE_H
#define HEXA_DYNAMICS_ONE_LANE_H

#include "dynamics/real.h"

#define HX_ROUNDER 0x1.8p52 // adding and subtracting it rounds to a whole number
#define HX_SERIES_TERMS 8   // of the sine and the cosine, for full precision to 45 degrees
#define HX_RIGIDITY 1e5     // how many times the tree's inertia makes a joint as good as locked

static inline hx_real real_of(double value) {
    return value;
}

static inline double real_first(hx_real value) {
    return value;
}

static inline hx_real real_select(hx_mask first, hx_real a, hx_real b) {
    return first ? a : b;
}

static inline hx_real real_min(hx_real a, hx_real b) {
    return a < b ? a : b;
}

static inline hx_real real_max(hx_real a, hx_real b) {
    return a > b ? a : b;
}

static inline hx_real real_abs(hx_real value) {
    return fabs(value);
}

static inline hx_real real_sqrt(hx_real value) {
    return sqrt(value);
}

static inline hx_mask mask_of(bool value) {
    return value;
}

static inline hx_mask mask_and(hx_mask a, hx_mask b) {
    return a && b;
}

static inline hx_mask mask_or(hx_mask a, hx_mask b) {
    return a || b;
}

static inline hx_mask mask_not(hx_mask mask) {
    return !mask;
}

static inline bool mask_any(hx_mask mask) {
    return mask;
}

#endif
