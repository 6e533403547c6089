// A trio holds one number for each of the three rows of a contact, so that the three are worked on
// together. With AVX2 the scalar build keeps it in one register. Either way the bits are the same.
#ifndef HEXA_DYNAMICS_TRIO_H
#define HEXA_DYNAMICS_TRIO_H

#include "dynamics/arithmetic.h"

#if defined(__AVX2__) && !defined(HX_LANES)

#include <immintrin.h>

typedef double hx_trio __attribute__((vector_size(4 * sizeof(double)))); // the last is unused

HX_INLINE hx_trio trio_of(hx_vec3 v) {
    return (hx_trio){v.x, v.y, v.z, v.z}; // a 0 takes an instruction that Valgrind 3.19 lacks
}

HX_INLINE hx_vec3 trio_to_vec(hx_trio t) {
    return (hx_vec3){t[0], t[1], t[2]};
}

HX_INLINE hx_trio trio_add(hx_trio a, hx_trio b) {
    return a + b;
}

HX_INLINE hx_trio trio_sub(hx_trio a, hx_trio b) {
    return a - b;
}

HX_INLINE hx_trio trio_mul(hx_trio a, hx_trio b) {
    return a * b;
}

HX_INLINE hx_trio trio_scale(hx_trio t, hx_real factor) {
    return t * factor;
}

HX_INLINE hx_trio trio_select(hx_mask first, hx_trio a, hx_trio b) {
    return first ? a : b;
}

// y, z, x.
HX_INLINE hx_trio trio_rolled(hx_trio t) {
    return _mm256_permute4x64_pd(t, 0xC9);
}

// Adds the dot products of two columns with a trio to two neighbouring sums.
HX_INLINE void add_two_dots(hx_real *sums, const hx_trio *columns, hx_trio t) {
    __m256d outer = _mm256_unpacklo_pd(columns[0] * t, columns[1] * t);
    __m128d middle = _mm_unpackhi_pd(_mm256_castpd256_pd128(columns[0] * t),
                                     _mm256_castpd256_pd128(columns[1] * t));
    __m128d dots = _mm256_castpd256_pd128(outer) + middle + _mm256_extractf128_pd(outer, 1);
    _mm_storeu_pd(sums, _mm_loadu_pd(sums) + dots);
}

#else

typedef hx_vec3 hx_trio;

#define trio_of(v) (v)
#define trio_to_vec(t) (t)
#define trio_add vec_add
#define trio_sub vec_sub
#define trio_scale vec_scale
#define trio_select vec_select

HX_INLINE hx_trio trio_mul(hx_trio a, hx_trio b) {
    return (hx_trio){a.x * b.x, a.y * b.y, a.z * b.z};
}

HX_INLINE hx_trio trio_rolled(hx_trio t) {
    return (hx_trio){t.y, t.z, t.x};
}

HX_INLINE void add_two_dots(hx_real *restrict sums, const hx_trio *restrict columns, hx_trio t) {
    sums[0] += vec_dot(columns[0], t);
    sums[1] += vec_dot(columns[1], t);
}

#endif

HX_INLINE hx_trio trio_zero(void) {
    return trio_of(vec_zero());
}

HX_INLINE hx_trio trio_add_scaled(hx_trio a, hx_trio b, hx_real factor) {
    return trio_add(a, trio_scale(b, factor));
}

HX_INLINE hx_trio trio_sub_scaled(hx_trio a, hx_trio b, hx_real factor) {
    return trio_sub(a, trio_scale(b, factor));
}

HX_INLINE hx_real trio_dot(hx_trio a, hx_trio b) {
    hx_vec3 products = trio_to_vec(trio_mul(a, b));
    return products.x + products.y + products.z;
}

// The sum of three columns, each times its part of a vector.
HX_INLINE hx_trio trio_combine(const hx_trio columns[3], hx_real x, hx_real y, hx_real z) {
    return trio_add_scaled(trio_add_scaled(trio_scale(columns[0], x), columns[1], y), columns[2],
                           z);
}

// A matrix of three columns, times a trio.
HX_INLINE hx_trio trio_apply(const hx_trio columns[3], hx_trio t) {
    hx_vec3 v = trio_to_vec(t);
    return trio_combine(columns, v.x, v.y, v.z);
}

// Adds each column's dot product with a trio to its own sum.
HX_INLINE void add_dots(hx_real *restrict sums, const hx_trio *restrict columns, int count,
                        hx_trio t) {
    HX_UNROLL
    for (int i = 0; i + 1 < count; i += 2) {
        add_two_dots(sums + i, columns + i, t);
    }
    if (count % 2) {
        sums[count - 1] += trio_dot(columns[count - 1], t);
    }
}

// Three rows of six, by columns.
typedef struct hx_columns {
    hx_trio at[6];
} hx_columns;

HX_INLINE hx_trio columns_apply(const hx_columns *columns, const hx_six *six) {
    return trio_add(trio_combine(&columns->at[0], six->at[0], six->at[1], six->at[2]),
                    trio_combine(&columns->at[3], six->at[3], six->at[4], six->at[5]));
}

HX_INLINE void columns_add(hx_columns *restrict sum, const hx_columns *restrict part) {
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        sum->at[i] = trio_add(sum->at[i], part->at[i]);
    }
}

// block_forward() on each of the three rows.
HX_INLINE void columns_forward(const hx_six factor[6], hx_columns *restrict columns) {
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        HX_UNROLL
        for (int j = 0; j < i; j++) {
            columns->at[i] = trio_sub_scaled(columns->at[i], columns->at[j], factor[i].at[j]);
        }
        columns->at[i] = trio_scale(columns->at[i], factor[i].at[i]);
    }
}

HX_INLINE void columns_copy(hx_columns *restrict to, const hx_columns *restrict from) {
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        to->at[i] = from->at[i];
    }
}

#endif
