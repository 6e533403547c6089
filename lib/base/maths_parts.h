// What the files behind maths.h share.
#ifndef HEXA_BASE_MATHS_PARTS_H
#define HEXA_BASE_MATHS_PARTS_H

#include <math.h>
#include <stdint.h>
#include <string.h>

// The number high + low, where `low` is what rounding to a double left over.
typedef struct hx_wide {
    double high, low;
} hx_wide;

// a + b exactly (Knuth).
static inline hx_wide hx_exact_sum(double a, double b) {
    double sum = a + b;
    double part_of_b = sum - a;
    return (hx_wide){sum, (a - (sum - part_of_b)) + (b - part_of_b)};
}

static inline uint64_t hx_bits_of(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline double hx_from_bits(uint64_t bits) {
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline int hx_nearest_int(double x) {
    return (int)(x + copysign(0.5, x));
}

// c[0] + c[1] x + ... + c[7] x^7, grouped so that a processor overlaps the products (Estrin).
static inline double hx_polynomial8(const double c[8], double x) {
    double x2 = x * x;
    return ((c[0] + c[1] * x) + x2 * (c[2] + c[3] * x)) +
           x2 * x2 * ((c[4] + c[5] * x) + x2 * (c[6] + c[7] * x));
}

// x 2^exponent, for an exponent within 2,000 of zero.
static inline double hx_scale_by_two(double x, int exponent) {
    int half = exponent / 2;
    return x * hx_from_bits((uint64_t)(1023 + half) << 52U) *
           hx_from_bits((uint64_t)(1023 + exponent - half) << 52U);
}

// Splits a positive, finite x into m 2^exponent, and returns m, which is within sqrt(2) times of 1.
static inline double hx_split_exponent(double x, int *exponent) {
    int lift = x < 0x1p-1000 ? 100 : 0; // so that it is not subnormal
    uint64_t bits = hx_bits_of(lift ? x * 0x1p100 : x);
    uint64_t biased = (bits + (hx_bits_of(1) - hx_bits_of(0.70710678118654752))) >> 52U;
    *exponent = (int)biased - 1023 - lift;
    return hx_from_bits(bits - ((biased - 1023) << 52U));
}

#endif
