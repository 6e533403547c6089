// The exponential and the natural logarithm.
#include "base/maths.h"
#include "base/maths_parts.h"

// ln 2 in two parts, the first short enough that its multiples are exact.
#define LN2_HIGH 0x1.62e42fefa4p-1
#define LN2_LOW (-0x1.8432a1b0e2634p-43)
#define LN2_HIGHF 0x1.62e8p-1F
#define LN2_LOWF (-0x1.e8082ep-16F)

#define BEYOND_RANGE 750.0 // e to this overflows, and to minus this is 0

// Returns the p for which e^x = (1 + p) 2^twos, by Taylor's series.
static inline double reduced_expm1(double x, int *twos) {
    static const double series[] = {1.0 / 720,       1.0 / 5040,      1.0 / 40320,
                                    1.0 / 362880,    1.0 / 3628800,   1.0 / 39916800,
                                    1.0 / 479001600, 1.0 / 6227020800};
    x = fabs(x) < BEYOND_RANGE ? x : copysign(BEYOND_RANGE, x);
    *twos = hx_nearest_int(x * (1 / LN2_HIGH));
    hx_wide rest = hx_exact_sum(x - *twos * LN2_HIGH, -*twos * LN2_LOW);
    double r = rest.high;
    double square = r * r;
    double tail = (1.0 / 6 + r * (1.0 / 24)) + square * (1.0 / 120 + r * hx_polynomial8(series, r));
    return r + (square * (0.5 + r * tail) + rest.low);
}

double hx_exp(double x) {
    if (isnan(x)) {
        return x;
    }
    int twos;
    double part = reduced_expm1(x, &twos);
    return hx_scale_by_two(1 + part, twos);
}

double hx_expm1(double x) {
    if (x == 0 || !(fabs(x) < 40)) {
        return x == 0 ? x : hx_exp(x) - 1;
    }
    int twos;
    double part = reduced_expm1(x, &twos);
    double scale = hx_scale_by_two(1, twos);
    return scale * part + (scale - 1);
}

// With m = 1 + f and s = f / (2 + f), ln m = 2 atanh s = f - s (f - 2 s^2 / 3 - 2 s^4 / 5 - ...).
double hx_log(double x) {
    static const double series[] = {2.0 / 7,  2.0 / 9,  2.0 / 11, 2.0 / 13,
                                    2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21};
    if (!(x > 0 && x < HUGE_VAL)) {
        return x == 0 ? -HUGE_VAL : x < 0 ? (double)NAN : x;
    }
    int twos;
    double f = hx_split_exponent(x, &twos) - 1;
    double s = f / (2 + f);
    double square = s * s;
    double tail = square * (2.0 / 3 + square * (2.0 / 5 + square * hx_polynomial8(series, square)));
    return twos * LN2_HIGH + (f - (s * (f - tail) - twos * LN2_LOW));
}

float hx_expm1f(float x) {
    if (x == 0 || !(x > -18 && x < 89)) {
        return x < 0 ? -1 : x > 0 ? HUGE_VALF : x;
    }
    int twos = (int)(x * (1 / LN2_HIGHF) + copysignf(0.5F, x));
    float r = x - (float)twos * LN2_HIGHF - (float)twos * LN2_LOWF;
    float square = r * r;
    float tail =
        (1.0F / 6 + r * (1.0F / 24)) +
        square * ((1.0F / 120 + r * (1.0F / 720)) + square * (1.0F / 5040 + r * (1.0F / 40320)));
    float part = r + square * (0.5F + r * tail);
    if (twos == 0) {
        return part;
    }
    // Half of 2^twos, since the whole may overflow where the result does not.
    uint32_t bits = (uint32_t)(126 + twos) << 23U;
    float half;
    memcpy(&half, &bits, sizeof half);
    return 2 * (half * part + (half - 0.5F));
}

float hx_tanhf(float x) {
    if (fabsf(x) > 10) {
        return copysignf(1, x);
    }
    float grown = hx_expm1f(2 * fabsf(x));
    return copysignf(grown / (grown + 2), x);
}
