// Four doubles side by side: one register with AVX2, or else two. The bits are the same.
#ifndef HEXA_COLLISION_QUAD_H
#define HEXA_COLLISION_QUAD_H

#include "dynamics/arithmetic.h"

#ifdef __AVX2__
#include <immintrin.h>
#else
#pragma GCC diagnostic ignored "-Wpsabi" // quads are passed only to functions that are inlined
#endif

typedef double hx_quad __attribute__((vector_size(4 * sizeof(double))));
typedef int64_t hx_quad_bits __attribute__((vector_size(4 * sizeof(double))));

HX_INLINE hx_quad quad_all(double value) {
    return (hx_quad){value, value, value, value};
}

// With z twice.
HX_INLINE hx_quad quad_of(hexa_vec3 v) {
    return (hx_quad){v.x, v.y, v.z, v.z};
}

// For such a vector: y, z, x.
HX_INLINE hx_quad quad_rolled(hx_quad q) {
#ifdef __AVX2__
    return _mm256_permute4x64_pd(q, 0x09);
#else
    return (hx_quad){q[1], q[2], q[0], q[0]};
#endif
}

HX_INLINE hx_quad quad_abs(hx_quad q) {
    return (hx_quad)((hx_quad_bits)q & INT64_MAX);
}

HX_INLINE hx_quad quad_min(hx_quad a, hx_quad b) {
#ifdef __AVX2__
    return _mm256_min_pd(a, b);
#else
    return (hx_quad){hx_min(a[0], b[0]), hx_min(a[1], b[1]), hx_min(a[2], b[2]),
                     hx_min(a[3], b[3])};
#endif
}

HX_INLINE hx_quad quad_max(hx_quad a, hx_quad b) {
#ifdef __AVX2__
    return _mm256_max_pd(a, b);
#else
    return (hx_quad){hx_max(a[0], b[0]), hx_max(a[1], b[1]), hx_max(a[2], b[2]),
                     hx_max(a[3], b[3])};
#endif
}

// A bit for each place in which `a` is less than `b`.
HX_INLINE unsigned quad_less(hx_quad a, hx_quad b) {
#ifdef __AVX2__
    return (unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ));
#else
    return (a[0] < b[0]) + 2U * (a[1] < b[1]) + 4U * (a[2] < b[2]) + 8U * (a[3] < b[3]);
#endif
}

// The least of a vector's three, in every place.
HX_INLINE hx_quad quad_least(hx_quad q) {
    return quad_min(quad_min(q, quad_rolled(q)), quad_rolled(quad_rolled(q)));
}

#endif
