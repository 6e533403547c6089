// Small scalar helpers. Unlike fmin and fmax, hx_min() and hx_max() compile to single instructions,
// and choose between 0 and -0 alike everywhere. If either value is NaN they give the second.
#ifndef HEXA_BASE_SCALAR_H
#define HEXA_BASE_SCALAR_H

#include <math.h>

#define HX_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline double hx_min(double a, double b) {
    return a < b ? a : b;
}

static inline double hx_max(double a, double b) {
    return a > b ? a : b;
}

static inline double hx_square(double value) {
    return value * value;
}

static inline double hx_clamp(double value, double lower, double upper) {
    return hx_min(hx_max(value, lower), upper);
}

// `value` moved toward `target` by at most `step`.
static inline double hx_approach(double value, double target, double step) {
    return hx_clamp(target, value - step, value + step);
}

// How many equal parts of at most `longest` a span needs. Rounding alone adds no extra one.
static inline double hx_parts_of(double span, double longest) {
    return hx_max(ceil(span / longest - 1e-9), 1);
}

#endif
