#include "gait/trig.h"

// A quarter turn in two parts, the first short enough that its multiples are exact (Cody, Waite).
#define QUARTER_HIGH 0x1.921fb544p0
#define QUARTER_LOW 0x1.0b4611a626331p-34
#define QUARTER_HIGHF 0x1.922p0F
#define QUARTER_LOWF (-4.4544551e-6F)

#define LARGEST_ANGLE 1e9F
#define LARGEST_ANGLEF 1e7F
#define TERMS 7

static int nearest_quarter(float angle) {
    return (int)(angle * (2 / HX_PIF) + (angle < 0 ? -0.5F : 0.5F));
}

// Taylor's series, within an eighth of a turn of zero.
hx_vec2 hx_direction(double angle) {
    static const hx_vec2 series[TERMS] = {{1.0 / 20922789888000, -1.0 / 1307674368000},
                                          {-1.0 / 87178291200, 1.0 / 6227020800},
                                          {1.0 / 479001600, -1.0 / 39916800},
                                          {-1.0 / 3628800, 1.0 / 362880},
                                          {1.0 / 40320, -1.0 / 5040},
                                          {-1.0 / 720, 1.0 / 120},
                                          {1.0 / 24, -1.0 / 6}};
    if (!(fabs(angle) < (double)LARGEST_ANGLE)) {
        return (hx_vec2){1 + 0 * angle, 0 * angle};
    }
    int quarters = (int)(angle * (2 / HEXA_PI) + copysign(0.5, angle));
    double rest = angle - quarters * QUARTER_HIGH - quarters * QUARTER_LOW;
    double square = rest * rest;
    hx_vec2 sum = series[0];
    for (int i = 1; i < TERMS; i++) {
        sum = (hx_vec2){sum.x * square + series[i].x, sum.y * square + series[i].y};
    }
    hx_vec2 v = {1 + square * (sum.x * square - 0.5), rest + rest * square * sum.y};
    v = (unsigned)quarters & 1U ? (hx_vec2){-v.y, v.x} : v;
    return (unsigned)quarters & 2U ? (hx_vec2){-v.x, -v.y} : v;
}

hx_vec2f hx_directionf(float angle) {
    angle = fabsf(angle) < LARGEST_ANGLEF ? angle : 0;
    int quarters = nearest_quarter(angle);
    float rest = angle - (float)quarters * QUARTER_HIGHF - (float)quarters * QUARTER_LOWF;
    float s = rest * rest;
    hx_vec2f v = {1 + s * (-1.0F / 2 + s * (1.0F / 24 + s * (-1.0F / 720 + s * (1.0F / 40320)))),
                  rest +
                      rest * s * (-1.0F / 6 + s * (1.0F / 120 + s * (-1.0F / 5040 + s / 362880)))};
    v = (unsigned)quarters & 1U ? (hx_vec2f){-v.y, v.x} : v;
    return (unsigned)quarters & 2U ? (hx_vec2f){-v.x, -v.y} : v;
}

// Gregory's series, from the nearest multiple of an eighth of a turn.
float hx_bearingf(hx_vec2f v) {
    float low = hx_minf(fabsf(v.x), fabsf(v.y));
    float high = hx_maxf(fabsf(v.x), fabsf(v.y));
    if (high == 0) {
        return 0;
    }
    bool diagonal = low > 0.41421356F * high;
    float t = (diagonal ? low - high : low) / (diagonal ? low + high : high);
    float s = t * t;
    float s2 = s * s;
    float tail = (-1.0F / 3 + s * (1.0F / 5)) + s2 * (-1.0F / 7 + s * (1.0F / 9)) +
                 s2 * s2 * ((-1.0F / 11 + s * (1.0F / 13)) + s2 * (-1.0F / 15));
    float angle = (diagonal ? HX_PIF / 4 : 0) + (t + t * s * tail);
    angle = fabsf(v.y) > fabsf(v.x) ? HX_PIF / 2 - angle : angle;
    angle = v.x < 0 ? HX_PIF - angle : angle;
    return v.y < 0 ? -angle : angle;
}
