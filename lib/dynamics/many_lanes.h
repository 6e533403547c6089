// The primitives of arithmetic.h for HX_LANES numbers. Each rounds as IEEE 754 says, with or
// without intrinsics, so every width gives the same bits.
#ifndef HEXA_DYNAMICS_MANY_LANES_H
#define HEXA_DYNAMICS_MANY_LANES_H

#include "dynamics/real.h"

#if defined(HX_LIMB_LANES) && HX_LANES == 8
#include <immintrin.h>
#define HX_INTRINSIC(name) _mm512_##name##_pd
#define HX_SIGN_BITS(mask) _mm512_movepi64_mask((__m512i)(mask))
#elif defined(HX_LIMB_LANES)
#include <immintrin.h>
#define HX_INTRINSIC(name) _mm256_##name##_pd
#define HX_SIGN_BITS(mask) _mm256_movemask_pd((__m256d)(mask))
#elif HX_LANES == 16 && defined(__AVX512DQ__)
#include <immintrin.h>
#define HX_INTRINSIC(name) _mm512_##name##_ps
#define HX_SIGN_BITS(mask) _mm512_movepi32_mask((__m512i)(mask))
#elif HX_LANES == 8 && defined(__AVX2__)
#include <immintrin.h>
#define HX_INTRINSIC(name) _mm256_##name##_ps
#define HX_SIGN_BITS(mask) _mm256_movemask_ps((__m256)(mask))
#elif HX_LANES == 4 && defined(__SSE2__)
#include <emmintrin.h>
#define HX_INTRINSIC(name) _mm_##name##_ps
#define HX_SIGN_BITS(mask) _mm_movemask_ps((__m128)(mask))
#endif

static inline hx_real real_of(double value) {
    return (hx_lane)value - (hx_real){0};
}

// For a value that is the same in every lane.
static inline double real_first(hx_real value) {
    return (double)value[0];
}

static inline hx_real real_select(hx_mask first, hx_real a, hx_real b) {
    return (hx_real)((first & (hx_mask)a) | (~first & (hx_mask)b));
}

static inline hx_real real_abs(hx_real value) {
    return (hx_real)((hx_mask)value & ~(hx_mask)real_of(-0.0));
}

static inline hx_mask mask_of(bool value) {
    return (hx_mask){0} - (hx_lane_bits)value;
}

static inline hx_mask mask_and(hx_mask a, hx_mask b) {
    return a & b;
}

static inline hx_mask mask_or(hx_mask a, hx_mask b) {
    return a | b;
}

static inline hx_mask mask_not(hx_mask mask) {
    return ~mask;
}

#ifndef HX_LIMB_LANES
// Each lane's two floats from its own index on.
static inline void real_gather_pairs(const float *array, hx_mask indices, hx_real *first,
                                     hx_real *second) {
#if HX_LANES == 16 && defined(HX_INTRINSIC)
    __m256i upper = _mm512_extracti32x8_epi32((__m512i)indices, 1);
// Without optimisation, gcc's gather is a macro that passes its own mask with the wrong sign.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
    __m512 low = (__m512)_mm512_i32gather_pd(_mm512_castsi512_si256((__m512i)indices), array, 4);
    __m512 high = (__m512)_mm512_i32gather_pd(upper, array, 4);
#pragma GCC diagnostic pop
    hx_mask even = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    *first = _mm512_permutex2var_ps(low, (__m512i)even, high);
    *second = _mm512_permutex2var_ps(low, (__m512i)(even + 1), high);
#else
    float firsts[HX_LANES];
    float seconds[HX_LANES];
    for (int lane = 0; lane < HX_LANES; lane++) {
        firsts[lane] = array[indices[lane]];
        seconds[lane] = array[indices[lane] + 1];
    }
    __builtin_memcpy(first, firsts, sizeof firsts);
    __builtin_memcpy(second, seconds, sizeof seconds);
#endif
}
#endif

#ifdef HX_INTRINSIC

static inline hx_real real_min(hx_real a, hx_real b) {
    return HX_INTRINSIC(min)(a, b);
}

static inline hx_real real_max(hx_real a, hx_real b) {
    return HX_INTRINSIC(max)(a, b);
}

static inline hx_real real_sqrt(hx_real value) {
    return HX_INTRINSIC(sqrt)(value);
}

static inline bool mask_any(hx_mask mask) {
    return HX_SIGN_BITS(mask) != 0;
}

#else

static inline hx_real real_min(hx_real a, hx_real b) {
    return real_select(a < b, a, b);
}

static inline hx_real real_max(hx_real a, hx_real b) {
    return real_select(a > b, a, b);
}

static inline hx_real real_sqrt(hx_real value) {
    for (int lane = 0; lane < HX_LANES; lane++) {
        value[lane] = sqrtf(value[lane]);
    }
    return value;
}

static inline bool mask_any(hx_mask mask) {
    int32_t bits = 0;
    for (int lane = 0; lane < HX_LANES; lane++) {
        bits |= mask[lane];
    }
    return bits != 0;
}

#endif

#endif
