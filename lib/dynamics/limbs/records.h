// Moving records of doubles into lanes and out of them, four doubles at a time.
#ifndef HEXA_DYNAMICS_LIMBS_RECORDS_H
#define HEXA_DYNAMICS_LIMBS_RECORDS_H

#include "dynamics/arithmetic.h"

#define HX_REALS(type) ((int)(sizeof(type) / sizeof(hx_real)))

// Where each lane's record lies: `stride` doubles apart, from `first` on, by its index.
typedef struct hx_record_places {
    double *first;
    ptrdiff_t stride;
    const int *indices;
} hx_record_places;

HX_INLINE hx_record_places places_in(const void *array, ptrdiff_t stride, const int *indices) {
    return (hx_record_places){(double *)(uintptr_t)array, stride, indices}; // NOLINT: drops const
}

HX_INLINE double *record_of(hx_record_places places, int lane) {
    return places.first + places.stride * places.indices[lane];
}

#if HX_LANES == 8

HX_INLINE hx_real load_two(const double *low, const double *high) {
    return _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_loadu_pd(low)), _mm256_loadu_pd(high),
                              1);
}

HX_INLINE void gather_four(hx_real *restrict out, double *const from[HX_LANES], int at) {
    HX_UNROLL
    for (int half = 0; half < 2; half++) {
        double *const *own = from + (ptrdiff_t)4 * half;
        hx_real even = load_two(own[0] + at, own[2] + at);
        hx_real odd = load_two(own[1] + at, own[3] + at);
        out[(ptrdiff_t)2 * half] = _mm512_unpacklo_pd(even, odd);
        out[2 * half + 1] = _mm512_unpackhi_pd(even, odd);
    }
    HX_UNROLL
    for (int i = 0; i < 2; i++) {
        hx_real low = out[i];
        out[i] = _mm512_shuffle_f64x2(low, out[2 + i], 0x88);
        out[2 + i] = _mm512_shuffle_f64x2(low, out[2 + i], 0xDD);
    }
}

HX_INLINE void scatter_four(const hx_real *in, double *const to[HX_LANES], int at, int lane_count) {
    const hx_mask order = {0, 1, 8, 9, 2, 3, 10, 11};
    const hx_real firsts[] = {_mm512_unpacklo_pd(in[0], in[1]), _mm512_unpackhi_pd(in[0], in[1])};
    const hx_real lasts[] = {_mm512_unpacklo_pd(in[2], in[3]), _mm512_unpackhi_pd(in[2], in[3])};
    HX_UNROLL
    for (int i = 0; i < 4; i++) {
        int lane = i + (i & 2);
        __m512d two =
            _mm512_permutex2var_pd(firsts[i % 2], (__m512i)(order + (lane & 4)), lasts[i % 2]);
        _mm256_storeu_pd(to[lane] + at, _mm512_castpd512_pd256(two));
        if (lane + 2 < lane_count) {
            _mm256_storeu_pd(to[lane + 2] + at, _mm512_extractf64x4_pd(two, 1));
        }
    }
}

#else

HX_INLINE void gather_four(hx_real *restrict out, double *const from[HX_LANES], int at) {
    HX_UNROLL
    for (int i = 0; i < 4; i += 2) {
        hx_real even = _mm256_loadu2_m128d(from[2] + at + i, from[0] + at + i);
        hx_real odd = _mm256_loadu2_m128d(from[3] + at + i, from[1] + at + i);
        out[i] = _mm256_unpacklo_pd(even, odd);
        out[i + 1] = _mm256_unpackhi_pd(even, odd);
    }
}

HX_INLINE void scatter_four(const hx_real *in, double *const to[HX_LANES], int at, int lane_count) {
    const hx_real firsts[] = {_mm256_unpacklo_pd(in[0], in[1]), _mm256_unpackhi_pd(in[0], in[1])};
    const hx_real lasts[] = {_mm256_unpacklo_pd(in[2], in[3]), _mm256_unpackhi_pd(in[2], in[3])};
    HX_UNROLL
    for (int i = 0; i < 2; i++) {
        _mm256_storeu_pd(to[i] + at, _mm256_permute2f128_pd(firsts[i], lasts[i], 0x20));
        if (lane_count > 2) {
            _mm256_storeu_pd(to[2 + i] + at, _mm256_permute2f128_pd(firsts[i], lasts[i], 0x31));
        }
    }
}

#endif

HX_INLINE void find_records(hx_record_places places, double *records[HX_LANES]) {
    _Pragma("GCC unroll 8") for (int lane = 0; lane < HX_LANES; lane++) {
        records[lane] = record_of(places, lane);
    }
}

// Fills `count` reals from the start of each lane's record. The last four may overlap those before.
HX_INLINE void gather(void *reals, int count, hx_record_places places) {
    hx_real *out = reals;
    double *records[HX_LANES];
    find_records(places, records);
    HX_UNROLL
    for (int i = 0; i + 4 <= count; i += 4) {
        gather_four(out + i, records, i);
    }
    if (count > 4 && count % 4 > 1) {
        gather_four(out + count - 4, records, count - 4);
        return;
    }
    for (int i = count - count % 4; i < count; i++) {
        hx_real real = {0};
        _Pragma("GCC unroll 8") for (int lane = 0; lane < HX_LANES; lane++) {
            real[lane] = records[lane][i];
        }
        out[i] = real;
    }
}

// Writes `count` reals to the records of all the lanes or all but two, from their `first` double
// on.
HX_INLINE void scatter_to(const void *reals, int count, double *const records[HX_LANES], int first,
                          int lane_count) {
    const hx_real *in = reals;
    HX_UNROLL
    for (int i = 0; i + 4 <= count; i += 4) {
        scatter_four(in + i, records, first + i, lane_count);
    }
    if (count > 4 && count % 4 > 1) {
        scatter_four(in + count - 4, records, first + count - 4, lane_count);
        return;
    }
    for (int i = count - count % 4; i < count; i++) {
        _Pragma("GCC unroll 8") for (int lane = 0; lane < lane_count; lane++) {
            records[lane][first + i] = in[i][lane];
        }
    }
}

HX_INLINE void scatter(const void *reals, int count, hx_record_places places) {
    double *records[HX_LANES];
    find_records(places, records);
    scatter_to(reals, count, records, 0, HX_LANES);
}

// One record, into every lane.
HX_INLINE void spread(void *reals, int count, const void *record) {
    _Pragma("GCC unroll 9") for (int i = 0; i < count; i++) {
        ((hx_real *)reals)[i] = real_of(((const double *)record)[i]);
    }
}

HX_INLINE void clear(void *reals, int count) {
    _Pragma("GCC unroll 28") for (int i = 0; i < count; i++) {
        ((hx_real *)reals)[i] = real_of(0);
    }
}

// A whole struct, for an array of them.
#define HX_GATHER(item, array, indices)                                                            \
    gather(&(item), HX_REALS(item), places_in((array), HX_REALS(item), (indices)))
#define HX_SCATTER(item, array, indices)                                                           \
    scatter(&(item), HX_REALS(item), places_in((array), HX_REALS(item), (indices)))

#endif
