// Operations on hx_real, and on the vectors and tensors made of it.
#ifndef HEXA_DYNAMICS_ARITHMETIC_H
#define HEXA_DYNAMICS_ARITHMETIC_H

#include "dynamics/real.h"

// Forced inlining lets a constant limb length unroll the loops of a general function.
#define HX_INLINE static inline __attribute__((always_inline))
#define HX_UNROLL _Pragma("GCC unroll 6")

#if !defined(HX_LANES) || defined(HX_LIMB_LANES)
#define HX_ROUNDER 0x1.8p52 // adding and subtracting it rounds to a whole number
#define HX_SERIES_TERMS 8   // of the sine and the cosine, for full precision to 45 degrees
#define HX_RIGIDITY 1e5     // how many times the tree's inertia makes a joint as good as locked
#else                       // the same for floats
#define HX_ROUNDER 0x1.8p23
#define HX_SERIES_TERMS 5
#define HX_RIGIDITY 10
#endif

#ifndef HX_LANES
#include "dynamics/one_lane.h"
#else
#include "dynamics/many_lanes.h"
#endif

HX_INLINE hx_constant constant_of(double value) {
#ifdef HX_LIMB_LANES
    return real_of(value);
#else
    return (hx_constant)value;
#endif
}

HX_INLINE hx_real real_spread(hx_constant value) {
#ifdef HX_LIMB_LANES
    return value;
#else
    return real_of((double)value);
#endif
}

HX_INLINE hx_real real_clamp(hx_real value, hx_real lower, hx_real upper) {
    return real_min(real_max(value, lower), upper);
}

HX_INLINE hx_real real_or_zero(hx_mask keep, hx_real value) {
    return real_select(keep, value, real_of(0));
}

// Taylor's coefficients, in the square of the angle. The sine's are of its ratio to the angle.
static const double HX_SINE_SERIES[] = {
    1.0,          -1.0 / 6,        1.0 / 120,        -1.0 / 5040,
    1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000};
static const double HX_COSINE_SERIES[] = {
    1.0,         -1.0 / 2,       1.0 / 24,        -1.0 / 720,
    1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200};

HX_INLINE hx_real sum_series(const double *series, int terms, hx_real square) {
    hx_real sum = real_of(series[terms - 1]);
    _Pragma("GCC unroll 8") for (int i = terms - 2; i >= 0; i--) {
        sum = sum * square + real_of(series[i]);
    }
    return sum;
}

typedef struct hx_sine_cosine {
    hx_real sine, cosine;
} hx_sine_cosine;

// Taylor's series for a quarter of the wrapped angle, doubled twice. Unlike libm this has no
// branch, so it runs in lanes, and it gives the same bits everywhere.
HX_INLINE hx_sine_cosine sine_cosine(hx_real angle) {
    hx_real shifted = angle * real_of(0.5 / HEXA_PI) + real_of(HX_ROUNDER);
    hx_real turns = shifted - real_of(HX_ROUNDER);
    hx_real quarter = (angle - turns * real_of(2 * HEXA_PI)) * real_of(0.25);
    hx_real sine = quarter * sum_series(HX_SINE_SERIES, HX_SERIES_TERMS, quarter * quarter);
    hx_real cosine = sum_series(HX_COSINE_SERIES, HX_SERIES_TERMS, quarter * quarter);
    hx_real half_sine = 2 * sine * cosine;
    hx_real half_cosine = 1 - 2 * sine * sine;
    return (hx_sine_cosine){2 * half_sine * half_cosine, 1 - 2 * half_sine * half_sine};
}

HX_INLINE hx_vec3 vec_of(hexa_vec3 v) {
    return (hx_vec3){real_of(v.x), real_of(v.y), real_of(v.z)};
}

HX_INLINE hx_vec3 vec_zero(void) {
    return vec_of((hexa_vec3){0, 0, 0});
}

HX_INLINE hx_vec3 vec_add(hx_vec3 a, hx_vec3 b) {
    return (hx_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

HX_INLINE hx_vec3 vec_sub(hx_vec3 a, hx_vec3 b) {
    return (hx_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

HX_INLINE hx_vec3 vec_scale(hx_vec3 v, hx_real factor) {
    return (hx_vec3){v.x * factor, v.y * factor, v.z * factor};
}

HX_INLINE hx_vec3 vec_add_scaled(hx_vec3 a, hx_vec3 b, hx_real factor) {
    return vec_add(a, vec_scale(b, factor));
}

HX_INLINE hx_real vec_dot(hx_vec3 a, hx_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HX_INLINE hx_vec3 vec_cross(hx_vec3 a, hx_vec3 b) {
    return (hx_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HX_INLINE hx_real vec_largest(hx_vec3 v) {
    return real_max(real_max(real_abs(v.x), real_abs(v.y)), real_abs(v.z));
}

HX_INLINE hx_vec3 vec_select(hx_mask first, hx_vec3 a, hx_vec3 b) {
    return (hx_vec3){real_select(first, a.x, b.x), real_select(first, a.y, b.y),
                     real_select(first, a.z, b.z)};
}

HX_INLINE hx_vec3 axes_rotate(const hx_axes *axes, hx_vec3 v) {
    return vec_add_scaled(vec_add_scaled(vec_scale(axes->x, v.x), axes->y, v.y), axes->z, v.z);
}

HX_INLINE hx_vec3 axes_unrotate(const hx_axes *axes, hx_vec3 v) {
    return (hx_vec3){vec_dot(axes->x, v), vec_dot(axes->y, v), vec_dot(axes->z, v)};
}

// A right-handed basis that starts with a unit vector, with no branch (Duff et al., 2017).
HX_INLINE hx_axes axes_about(hx_vec3 n, hx_vec3 origin) {
    hx_real sign = real_select(n.z < 0, real_of(-1), real_of(1));
    hx_real a = -1 / (sign + n.z);
    hx_real b = n.x * n.y * a;
    return (hx_axes){n,
                     {1 + sign * n.x * n.x * a, sign * b, -sign * n.x},
                     {b, sign + n.y * n.y * a, -n.y},
                     origin};
}

HX_INLINE hx_axes axes_of(const hx_pose *pose) {
    hx_real w = pose->rotation.w;
    hx_real x = pose->rotation.x;
    hx_real y = pose->rotation.y;
    hx_real z = pose->rotation.z;
    return (hx_axes){{1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)},
                     {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)},
                     {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)},
                     pose->position};
}

HX_INLINE hx_vec3 tensor_apply(const hx_tensor *t, hx_vec3 v) {
    return (hx_vec3){t->xx * v.x + t->xy * v.y + t->xz * v.z,
                     t->xy * v.x + t->yy * v.y + t->yz * v.z,
                     t->xz * v.x + t->yz * v.y + t->zz * v.z};
}

// v v'.
HX_INLINE hx_tensor tensor_outer(hx_vec3 v) {
    return (hx_tensor){v.x * v.x, v.y * v.y, v.z * v.z, v.x * v.y, v.x * v.z, v.y * v.z};
}

HX_INLINE hx_tensor tensor_add(hx_tensor a, hx_tensor b) {
    return (hx_tensor){a.xx + b.xx, a.yy + b.yy, a.zz + b.zz,
                       a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}

HX_INLINE hx_tensor tensor_scale(hx_tensor t, hx_real k) {
    return (hx_tensor){t.xx * k, t.yy * k, t.zz * k, t.xy * k, t.xz * k, t.yz * k};
}

// A motion or a force in world axes, about the base's centre of mass (Featherstone, chapter 2).
typedef struct hx_spatial {
    hx_vec3 angular, linear;
} hx_spatial;

HX_INLINE hx_spatial spatial_add(hx_spatial a, hx_spatial b) {
    return (hx_spatial){vec_add(a.angular, b.angular), vec_add(a.linear, b.linear)};
}

HX_INLINE hx_spatial spatial_sub(hx_spatial a, hx_spatial b) {
    return (hx_spatial){vec_sub(a.angular, b.angular), vec_sub(a.linear, b.linear)};
}

HX_INLINE hx_spatial spatial_scale(hx_spatial s, hx_real factor) {
    return (hx_spatial){vec_scale(s.angular, factor), vec_scale(s.linear, factor)};
}

HX_INLINE hx_real spatial_dot(hx_spatial motion, hx_spatial force) {
    return vec_dot(motion.angular, force.angular) + vec_dot(motion.linear, force.linear);
}

// The rate of a motion that is fixed in a frame, as that frame moves.
HX_INLINE hx_spatial spatial_cross(hx_spatial frame, hx_spatial motion) {
    return (hx_spatial){
        vec_cross(frame.angular, motion.angular),
        vec_add(vec_cross(frame.angular, motion.linear), vec_cross(frame.linear, motion.angular))};
}

// What a motion does to a point.
HX_INLINE hx_vec3 spatial_at(hx_spatial motion, hx_vec3 point) {
    return vec_add(motion.linear, vec_cross(motion.angular, point));
}

// The same six numbers as a row of a matrix.
typedef struct hx_six {
    hx_real at[6];
} hx_six;

HX_INLINE hx_six six_of(hx_vec3 angular, hx_vec3 linear) {
    return (hx_six){{angular.x, angular.y, angular.z, linear.x, linear.y, linear.z}};
}

HX_INLINE hx_spatial six_to_spatial(const hx_six *s) {
    return (hx_spatial){{s->at[0], s->at[1], s->at[2]}, {s->at[3], s->at[4], s->at[5]}};
}

HX_INLINE hx_real six_dot(const hx_six *a, const hx_six *b) {
    return (a->at[0] * b->at[0] + a->at[2] * b->at[2] + a->at[4] * b->at[4]) +
           (a->at[1] * b->at[1] + a->at[3] * b->at[3] + a->at[5] * b->at[5]);
}

HX_INLINE void six_add_scaled(hx_six *restrict sum, const hx_six *restrict s, hx_real factor) {
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        sum->at[i] += s->at[i] * factor;
    }
}

HX_INLINE void six_scale(hx_six *s, hx_real factor) {
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        s->at[i] *= factor;
    }
}

#endif
