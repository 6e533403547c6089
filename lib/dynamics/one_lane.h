// The primitives of arithmetic.h for one double.
#ifndef HEXA_DYNAMICS_ONE_LANE_H
#define HEXA_DYNAMICS_ONE_LANE_H

#include "dynamics/real.h"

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
