// A row of a 6 x 6 block while it is worked on: in registers of four and two doubles with AVX2, or
// else in three of two. Only the scalar builds have it.
#ifndef HEXA_DYNAMICS_BLOCK_ROW_H
#define HEXA_DYNAMICS_BLOCK_ROW_H

#include "dynamics/arithmetic.h"

#ifdef __AVX2__
#define HX_HEAD_WIDTH 4
#else
#define HX_HEAD_WIDTH 2
#endif
#define HX_HEADS (4 / HX_HEAD_WIDTH)

typedef double hx_row_head __attribute__((vector_size(HX_HEAD_WIDTH * sizeof(double))));
typedef double hx_row_tail __attribute__((vector_size(2 * sizeof(double))));

typedef struct hx_block_row {
    hx_row_head heads[HX_HEADS]; // the first four entries
    hx_row_tail tail;
} hx_block_row;

HX_INLINE hx_block_row row_load(const hx_six *six) {
    hx_block_row row;
    for (ptrdiff_t i = 0; i < HX_HEADS; i++) {
        __builtin_memcpy(&row.heads[i], &six->at[HX_HEAD_WIDTH * i], sizeof(hx_row_head));
    }
    __builtin_memcpy(&row.tail, &six->at[4], sizeof row.tail);
    return row;
}

HX_INLINE void row_store(hx_six *six, hx_block_row row) {
    for (ptrdiff_t i = 0; i < HX_HEADS; i++) {
        __builtin_memcpy(&six->at[HX_HEAD_WIDTH * i], &row.heads[i], sizeof(hx_row_head));
    }
    __builtin_memcpy(&six->at[4], &row.tail, sizeof row.tail);
}

// With `head_only` the last two entries stay as they are.
HX_INLINE hx_block_row row_sub_scaled(hx_block_row row, hx_block_row taken, double factor,
                                      bool head_only) {
    for (int i = 0; i < HX_HEADS; i++) {
        row.heads[i] -= taken.heads[i] * factor;
    }
    if (!head_only) {
        row.tail -= taken.tail * factor;
    }
    return row;
}

HX_INLINE hx_block_row row_scale(hx_block_row row, double factor) {
    for (int i = 0; i < HX_HEADS; i++) {
        row.heads[i] *= factor;
    }
    row.tail *= factor;
    return row;
}

#endif
