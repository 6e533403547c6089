// The library's own elementary functions, against the C library's in a higher precision.
#include <float.h>

#include "base/maths.h"
#include "support/support.h"

static const struct {
    const char *name;
    double (*own)(double);
    long double (*exact)(long double);
    double reach; // the largest argument that is tried
    double units; // in the last place, by which it may err
} OF_ONE[] = {
    {"sin", hx_sin, sinl, 1e6, 2},           {"cos", hx_cos, cosl, 1e6, 2},
    {"tan", hx_tan, tanl, 1e6, 3},           {"asin", hx_asin, asinl, 2, 3},
    {"acos", hx_acos, acosl, 2, 3},          {"atan", hx_atan, atanl, DBL_MAX, 2},
    {"exp", hx_exp, expl, 800, 2},           {"expm1", hx_expm1, expm1l, 800, 2},
    {"log", hx_log, logl, DBL_MAX, 2},       {"cbrt", hx_cbrt, cbrtl, DBL_MAX, 1},
    {"log2", hx_log2, log2l, DBL_MAX, 1},    {"log10", hx_log10, log10l, DBL_MAX, 1},
    {"sinh", hx_sinh, sinhl, 800, 1},        {"cosh", hx_cosh, coshl, 800, 1},
    {"tanh", hx_tanh, tanhl, 800, 3},        {"asinh", hx_asinh, asinhl, DBL_MAX, 2},
    {"acosh", hx_acosh, acoshl, DBL_MAX, 2}, {"atanh", hx_atanh, atanhl, 2, 2},
};

static const struct {
    const char *name;
    double (*own)(double, double);
    long double (*exact)(long double, long double);
} OF_TWO[] = {{"atan2", hx_atan2, atan2l}, {"hypot", hx_hypot, hypotl}, {"pow", hx_pow, powl}};

static const double SPECIAL[] = {0, DBL_TRUE_MIN, DBL_MIN, 0.5, 1, 2, 3, DBL_MAX, INFINITY, NAN};

// Each of SPECIAL, and then each negated.
static double special(int i) {
    return i < HX_COUNT_OF(SPECIAL) ? SPECIAL[i] : -SPECIAL[i - HX_COUNT_OF(SPECIAL)];
}

// In units in the last place of a double. The sign of a zero counts.
static double error_of(double value, long double exact) {
    double rounded = (double)exact;
    if (!isfinite(rounded) || !isfinite(value) || exact == 0) {
        bool same = value == rounded && !signbit(value) == !signbit(rounded);
        return same || (isnan(value) && isnan(rounded)) ? 0 : HUGE_VAL;
    }
    return (double)(fabsl(value - exact) / fmaxl(ldexpl(DBL_EPSILON, ilogbl(exact)), DBL_TRUE_MIN));
}

// Small, middling, of any magnitude up to `reach`, or beside a multiple of a quarter turn.
static double random_argument(uint64_t *seed, double reach) {
    double share = hx_random_uniform(seed, -1, 1);
    switch (hx_random_below(seed, 5)) {
    case 0:
        return share;
    case 1:
        return share * hx_min(reach, 10);
    case 2:
        return share * reach;
    case 3:
        return round(share * 1000) * (HEXA_PI / 2);
    default:
        return copysign(exp2(hx_random_uniform(seed, -1074, log2(reach) - 1)), share);
    }
}

static void check_of_one(int f, double x) {
    double error = error_of(OF_ONE[f].own(x), OF_ONE[f].exact(x));
    if (!(error <= OF_ONE[f].units)) {
        fail_at(HERE, "%s(%a) errs by %g units", OF_ONE[f].name, x, error);
    }
}

static void check_of_two(int f, double x, double y) {
    double error = error_of(OF_TWO[f].own(x, y), OF_TWO[f].exact(x, y));
    if (!(error <= 2)) {
        fail_at(HERE, "%s(%a, %a) errs by %g units", OF_TWO[f].name, x, y, error);
    }
}

Test(maths, each_function_is_as_accurate_as_it_says) {
    uint64_t seed = 1;
    for (int i = 0; i < sweep_size(20000, 300000); i++) {
        for (int f = 0; f < HX_COUNT_OF(OF_ONE); f++) {
            check_of_one(f, random_argument(&seed, OF_ONE[f].reach));
        }
        for (int f = 0; f < HX_COUNT_OF(OF_TWO); f++) {
            double x = random_argument(&seed, DBL_MAX);
            check_of_two(f, x, random_argument(&seed, DBL_MAX));
        }
    }
}

Test(maths, zeros_infinities_and_nan_give_what_c_says) {
    for (int i = 0; i < 2 * HX_COUNT_OF(SPECIAL); i++) {
        for (int f = 0; f < HX_COUNT_OF(OF_ONE); f++) {
            bool wrapped = OF_ONE[f].reach == 1e6 && fabs(special(i)) == DBL_MAX;
            check_of_one(f, wrapped ? 0 : special(i));
        }
        for (int k = 0; k < 2 * HX_COUNT_OF(SPECIAL); k++) {
            for (int f = 0; f < HX_COUNT_OF(OF_TWO); f++) {
                check_of_two(f, special(i), special(k));
            }
        }
    }
}

Test(maths, a_huge_angle_errs_by_less_than_its_own_rounding) {
    for (int twos = 20; twos < 1024; twos++) {
        double angle = ldexp(1.2345, twos);
        assert_near(hx_sin(angle), sin(angle), angle * DBL_EPSILON / 4);
        assert_near(hx_hypot(hx_sin(angle), hx_cos(angle)), 1, 2 * DBL_EPSILON);
    }
}

Test(maths, results_that_a_double_can_hold_are_exact) {
    for (int n = 1; n <= 1000; n++) {
        assert_near(hx_pow(n, 2), n * n, 0);
        assert_near(hx_pow(-n, 3), -n * n * n, 0);
        assert_near(hx_pow(n * n, 0.5), n, 0);
        assert_near(hx_cbrt(n * n * n), n, 0);
        assert_near(hx_log2(ldexp(1, -n)), -n, 0);
        assert_near(hx_hypot(3 * n, 4 * n), 5 * n, 0);
    }
    double power = 1;
    for (int n = 0; n <= 22; n++) {
        assert_near(hx_log10(power), n, 0);
        assert_near(hx_pow(10, n), power, 0);
        assert_near(hx_pow(10, -n), 1 / power, 0);
        power *= 10;
    }
}

static void check_single(float value, double exact, double units) {
    if (isfinite((float)exact) && exact != 0) {
        assert_near((double)value, exact, units * ldexp((double)FLT_EPSILON, ilogb(exact)));
    } else {
        assert_near(error_of((double)value, (float)exact), 0, 0);
    }
}

Test(maths, the_single_precision_functions_are_as_accurate) {
    uint64_t seed = 2;
    for (int i = 0; i < 200000; i++) {
        float x = (float)(i < 2 * HX_COUNT_OF(SPECIAL) ? special(i) : random_argument(&seed, 100));
        check_single(hx_expm1f(x), expm1((double)x), 2);
        check_single(hx_tanhf(x), tanh((double)x), 3);
    }
}
