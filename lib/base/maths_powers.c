// Powers, logarithms to other bases and hyperbolic functions, all from one logarithm and one
// exponential that work in pairs of doubles.
#include <stdbool.h>

#include "base/maths.h"
#include "base/maths_parts.h"

// Each series then errs by less than 2^-75.
#define LOG_TERMS 15
#define EXP_TERMS 18

#define BEYOND_RANGE 750.0 // e to this overflows, and to minus this is 0
#define TINY 0x1p-28       // its square is lost beside 1
#define VAST 0x1p28        // 1 is lost beside its square

static const hx_wide LN2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const hx_wide LN10 = {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};

static hx_wide wide(double x) {
    return (hx_wide){x, 0};
}

static hx_wide wide_add(hx_wide a, hx_wide b) {
    hx_wide sum = hx_exact_sum(a.high, b.high);
    return hx_exact_sum(sum.high, sum.low + (a.low + b.low));
}

// The first 26 bits, so that products of such halves are exact (Dekker).
static double upper_half(double x) {
    return hx_from_bits(hx_bits_of(x) >> 27U << 27U);
}

static hx_wide wide_multiply(hx_wide a, hx_wide b) {
    double product = a.high * b.high;
    double a1 = upper_half(a.high);
    double b1 = upper_half(b.high);
    double a2 = a.high - a1;
    double b2 = b.high - b1;
    double lost = (a1 * b1 - product) + a1 * b2 + a2 * b1 + a2 * b2;
    return hx_exact_sum(product, lost + (a.high * b.low + a.low * b.high));
}

static hx_wide wide_divide(hx_wide a, hx_wide b) {
    double guess = a.high / b.high;
    hx_wide left = wide_add(a, wide_multiply(b, wide(-guess)));
    return hx_exact_sum(guess, left.high / b.high);
}

// Of a positive, finite x. With s = (m - 1) / (m + 1), ln m = 2 (s + s^3 / 3 + s^5 / 5 + ...).
static hx_wide wide_log(double x) {
    int twos;
    double m = hx_split_exponent(x, &twos);
    hx_wide s = wide_divide(wide(m - 1), hx_exact_sum(m, 1));
    hx_wide square = wide_multiply(s, s);
    hx_wide sum = wide(0);
    for (int n = 2 * LOG_TERMS - 1; n > 0; n -= 2) {
        sum = wide_add(wide_multiply(sum, square), wide_divide(wide(2), wide(n)));
    }
    return wide_add(wide_multiply(LN2, wide(twos)), wide_multiply(s, sum));
}

// Returns the m for which e^x = m 2^twos, by Taylor's series. x is within BEYOND_RANGE of zero.
static hx_wide wide_exp(hx_wide x, int *twos) {
    *twos = hx_nearest_int(x.high / LN2.high);
    hx_wide rest = wide_add(x, wide_multiply(LN2, wide(-*twos)));
    hx_wide sum = wide(1);
    for (int n = EXP_TERMS; n > 0; n--) {
        sum = wide_add(wide(1), wide_multiply(sum, wide_divide(rest, wide(n))));
    }
    return sum;
}

static double rounded_exp(hx_wide x) {
    int twos;
    hx_wide m = wide_exp(x, &twos);
    return hx_scale_by_two(m.high, twos);
}

static bool is_ordinary(double x) {
    return x > 0 && x < HUGE_VAL;
}

// For a base that is not negative.
static double positive_power(double base, double exponent) {
    double roughly = base == 1 ? 0 : hx_log(base) * exponent;
    if (roughly == 0 || !(fabs(roughly) < BEYOND_RANGE)) {
        return hx_exp(roughly);
    }
    return rounded_exp(wide_multiply(wide_log(base), wide(exponent)));
}

double hx_pow(double base, double exponent) {
    if (exponent == 0) {
        return 1;
    }
    if (base < 0 && isfinite(base) && floor(exponent) != exponent) {
        return (double)NAN;
    }
    double size = positive_power(fabs(base), exponent);
    return fabs(fmod(exponent, 2)) == 1 ? copysign(size, base) : size;
}

double hx_cbrt(double x) {
    return is_ordinary(fabs(x)) ? copysign(rounded_exp(wide_divide(wide_log(fabs(x)), wide(3))), x)
                                : x;
}

double hx_log2(double x) {
    return is_ordinary(x) ? wide_divide(wide_log(x), LN2).high : hx_log(x);
}

double hx_log10(double x) {
    return is_ordinary(x) ? wide_divide(wide_log(x), LN10).high : hx_log(x);
}

// (e^x + sign e^-x) / 2, for an x that is not negative.
static double half_sum(double x, double sign) {
    if (!(x < BEYOND_RANGE)) {
        return hx_exp(x);
    }
    int twos;
    hx_wide m = wide_exp(wide(x), &twos);
    double lesser = hx_scale_by_two(sign, twos < 100 ? -2 * twos : -200);
    return hx_scale_by_two(wide_add(m, wide_divide(wide(lesser), m)).high, twos - 1);
}

double hx_sinh(double x) {
    return fabs(x) < TINY ? x : copysign(half_sum(fabs(x), -1), x);
}

double hx_cosh(double x) {
    return half_sum(fabs(x), 1);
}

double hx_tanh(double x) {
    return fabs(x) > 20 ? copysign(1, x) : hx_sinh(x) / hx_cosh(x);
}

// ln(1 + x)
static double log_of_one_plus(double x) {
    hx_wide sum = hx_exact_sum(1, x);
    return is_ordinary(sum.high) ? wide_add(wide_log(sum.high), wide(sum.low / sum.high)).high
                                 : hx_log(sum.high);
}

double hx_asinh(double x) {
    double size = fabs(x);
    return copysign(size > VAST ? hx_log(size) + LN2.high
                                : log_of_one_plus(size + x * x / (1 + sqrt(1 + x * x))),
                    x);
}

double hx_acosh(double x) {
    if (x < 1) {
        return (double)NAN;
    }
    return x > VAST ? hx_log(x) + LN2.high : log_of_one_plus((x - 1) + sqrt((x - 1) * (x + 1)));
}

double hx_atanh(double x) {
    return copysign(log_of_one_plus(2 * fabs(x) / (1 - fabs(x))) / 2, x);
}
