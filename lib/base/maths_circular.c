// Sines, arctangents and their kin.
#include <hexa/math.h>

#include "base/maths.h"
#include "base/maths_parts.h"

#define LARGEST_UNWRAPPED 0x1p20
#define ARCTANGENT_STEPS 8

static const hx_wide QUARTER_TURN = {0x1.921fb54442d18p0, 0x1.1a62633145c07p-54};

// Taylor's series, within an eighth of a turn of zero.
static inline double sine_near_zero(hx_wide x) {
    static const double series[] = {
        -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
    double square = x.high * x.high;
    return x.high + (x.high * square * hx_polynomial8(series, square) + x.low);
}

static inline double cosine_near_zero(hx_wide x) {
    static const double series[] = {
        1.0 / 24,        -1.0 / 720,         1.0 / 40320,          -1.0 / 3628800,
        1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000, -1.0 / 6402373705728000};
    double square = x.high * x.high;
    return 1 - (0.5 * square - (square * square * hx_polynomial8(series, square) - x.high * x.low));
}

// Splits an angle into whole quarter turns, which it returns, and the rest. The quarter turn is
// taken in three parts, the first two short enough that their multiples are exact (Cody and Waite).
static inline unsigned reduce(double angle, hx_wide *rest) {
    if (!(fabs(angle) < LARGEST_UNWRAPPED)) {
        angle = remainder(angle, 2 * HEXA_PI);
    }
    if (!(fabs(angle) > HEXA_PI / 4)) {
        *rest = (hx_wide){angle, 0};
        return 0;
    }
    int quarters = hx_nearest_int(angle * (2 / HEXA_PI));
    hx_wide most = hx_exact_sum(angle - quarters * 0x1.921fb544p0, -quarters * 0x1.0b4611a6p-34);
    double last = most.low - quarters * 0x1.3198a2e037073p-69;
    rest->high = most.high + last;
    rest->low = last - (rest->high - most.high);
    return (unsigned)quarters;
}

static inline double sine_of(unsigned quarters, hx_wide rest) {
    double value = quarters & 1U ? cosine_near_zero(rest) : sine_near_zero(rest);
    return quarters & 2U ? -value : value;
}

double hx_sin(double angle) {
    hx_wide rest;
    unsigned quarters = reduce(angle, &rest);
    return angle == 0 ? angle : sine_of(quarters, rest);
}

double hx_cos(double angle) {
    hx_wide rest;
    unsigned quarters = reduce(angle, &rest);
    return sine_of(quarters + 1, rest);
}

double hx_tan(double angle) {
    hx_wide rest;
    unsigned quarters = reduce(angle, &rest);
    return angle == 0 ? angle : sine_of(quarters, rest) / sine_of(quarters + 1, rest);
}

// For a slope from 0 to 1: the arctangent of the eighth below it, and Gregory's series from there.
static inline hx_wide arctangent_to_one(double slope) {
    static const hx_wide at_steps[ARCTANGENT_STEPS + 1] = {
        {0, 0},
        {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
        {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
        {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
        {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
        {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
        {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
        {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
        {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}};
    static const double series[] = {-1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9,
                                    -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};
    int step = (int)(slope * ARCTANGENT_STEPS);
    double below = step * (1.0 / ARCTANGENT_STEPS);
    double t = step == 0 ? slope : (slope - below) / (1 + slope * below);
    double square = t * t;
    return (hx_wide){at_steps[step].high,
                     t + (t * square * hx_polynomial8(series, square) + at_steps[step].low)};
}

double hx_atan2(double y, double x) {
    if (fabs(y) < x) { // as half a joint's angle mostly is
        hx_wide angle = arctangent_to_one(fabs(y) / x);
        return copysign(angle.high + angle.low, y);
    }
    if (isunordered(x, y)) {
        return x + y;
    }
    bool steep = fabs(y) > fabs(x);
    double less = steep ? fabs(x) : fabs(y);
    double more = steep ? fabs(y) : fabs(x);
    hx_wide part = arctangent_to_one(less < more ? less / more : (double)(less > 0));
    // The angle is so many quarter turns, plus or minus that part.
    bool behind = signbit(x);
    double quarters = steep ? 1 : behind ? 2 : 0;
    double sign = steep == behind ? 1 : -1;
    hx_wide whole = hx_exact_sum(quarters * QUARTER_TURN.high, sign * part.high);
    return copysign(whole.high + (sign * part.low + (whole.low + quarters * QUARTER_TURN.low)), y);
}

double hx_atan(double slope) {
    return hx_atan2(slope, 1);
}

double hx_asin(double sine) {
    return hx_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

double hx_acos(double cosine) {
    return hx_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double hx_hypot(double x, double y) {
    double square = x * x + y * y;
    if (square > 0x1p-900 && square < 0x1p900) {
        return sqrt(square);
    }
    if (isinf(x) || isinf(y)) {
        return HUGE_VAL;
    }
    double scale = square > 1 ? 0x1p-600 : 0x1p600;
    x *= scale;
    y *= scale;
    return sqrt(x * x + y * y) / scale;
}
