// Moving records of floats into lanes and out of them, four floats at a time.
#ifndef HEXA_DYNAMICS_FLOAT_RECORDS_H
#define HEXA_DYNAMICS_FLOAT_RECORDS_H

#include "dynamics/arithmetic.h"

// Where each lane's record lies: `stride` floats apart, from `first` on, by its index. Each is
// aligned to four floats.
typedef struct hx_float_records {
    float *first;
    ptrdiff_t stride;
    const int *indices;
} hx_float_records;

#define HX_FLOAT_RECORDS(array, indices)                                                           \
    ((hx_float_records){(float *)(array), sizeof *(array) / sizeof(float), (indices)})

HX_INLINE float *record_at(hx_float_records records, int lane, int at) {
    return records.first + records.stride * records.indices[lane] + at;
}

#ifdef HX_INTRINSIC

// Within each group of four lanes.
HX_INLINE void transpose(hx_real v[4]) {
    hx_real low_first = HX_INTRINSIC(unpacklo)(v[0], v[1]);
    hx_real high_first = HX_INTRINSIC(unpackhi)(v[0], v[1]);
    hx_real low_last = HX_INTRINSIC(unpacklo)(v[2], v[3]);
    hx_real high_last = HX_INTRINSIC(unpackhi)(v[2], v[3]);
    v[0] = HX_INTRINSIC(shuffle)(low_first, low_last, 0x44);
    v[1] = HX_INTRINSIC(shuffle)(low_first, low_last, 0xEE);
    v[2] = HX_INTRINSIC(shuffle)(high_first, high_last, 0x44);
    v[3] = HX_INTRINSIC(shuffle)(high_first, high_last, 0xEE);
}

// Of every fourth lane's record.
HX_INLINE hx_real load_fours(hx_float_records records, int lane, int at) {
    __m128 first = _mm_load_ps(record_at(records, lane, at));
#if HX_LANES == 16
    hx_real all = _mm512_castps128_ps512(first);
    all = _mm512_insertf32x4(all, _mm_load_ps(record_at(records, lane + 4, at)), 1);
    all = _mm512_insertf32x4(all, _mm_load_ps(record_at(records, lane + 8, at)), 2);
    return _mm512_insertf32x4(all, _mm_load_ps(record_at(records, lane + 12, at)), 3);
#elif HX_LANES == 8
    return _mm256_set_m128(_mm_load_ps(record_at(records, lane + 4, at)), first);
#else
    return first;
#endif
}

HX_INLINE void store_fours(hx_float_records records, int lane, int at, hx_real fours) {
#if HX_LANES == 16
    _mm_store_ps(record_at(records, lane, at), _mm512_castps512_ps128(fours));
    _mm_store_ps(record_at(records, lane + 4, at), _mm512_extractf32x4_ps(fours, 1));
    _mm_store_ps(record_at(records, lane + 8, at), _mm512_extractf32x4_ps(fours, 2));
    _mm_store_ps(record_at(records, lane + 12, at), _mm512_extractf32x4_ps(fours, 3));
#elif HX_LANES == 8
    _mm_store_ps(record_at(records, lane, at), _mm256_castps256_ps128(fours));
    _mm_store_ps(record_at(records, lane + 4, at), _mm256_extractf128_ps(fours, 1));
#else
    _mm_store_ps(record_at(records, lane, at), fours);
#endif
}

HX_INLINE void gather_four(hx_float_records records, int at, hx_real four[4]) {
    HX_UNROLL
    for (int i = 0; i < 4; i++) {
        four[i] = load_fours(records, i, at);
    }
    transpose(four);
}

// It uses up `four`.
HX_INLINE void scatter_four(hx_float_records records, int at, hx_real four[4]) {
    transpose(four);
    HX_UNROLL
    for (int i = 0; i < 4; i++) {
        store_fours(records, i, at, four[i]);
    }
}

#else

HX_INLINE void gather_four(hx_float_records records, int at, hx_real four[4]) {
    for (int i = 0; i < 4 * HX_LANES; i++) {
        four[i % 4][i / 4] = record_at(records, i / 4, at)[i % 4];
    }
}

HX_INLINE void scatter_four(hx_float_records records, int at, hx_real four[4]) {
    for (int i = 0; i < 4 * HX_LANES; i++) {
        record_at(records, i / 4, at)[i % 4] = four[i % 4][i / 4];
    }
}

#endif

#endif
