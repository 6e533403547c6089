// Cholesky's factor of a 6 x 6 block, and its two solves. A block is six rows, of which a factor
// uses the lower triangle, with each diagonal entry inverted.
#ifndef HEXA_DYNAMICS_BLOCK_H
#define HEXA_DYNAMICS_BLOCK_H

#include "dynamics/arithmetic.h"

// Rounding must not take a pivot below `least`, which is positive. The root and the quotient do not
// wait for each other.
HX_INLINE hx_real inverse_root(hx_real pivot, double least) {
    pivot = real_max(pivot, real_of(least));
    return real_sqrt(pivot) * (1 / pivot);
}

// Each column waits only for the last pivot's reciprocal; the roots are taken on the side.
HX_INLINE void block_factor(hx_six matrix[6], double least_pivot) {
    HX_UNROLL
    for (int j = 0; j < 6; j++) {
        hx_real pivot = real_max(matrix[j].at[j], real_of(least_pivot));
        hx_real inverse = 1 / pivot;
        hx_real scale = real_sqrt(pivot) * inverse;
        HX_UNROLL
        for (int i = 5; i > j; i--) {
            hx_real share = matrix[i].at[j] * inverse;
            HX_UNROLL
            for (int k = j + 1; k <= i; k++) {
                matrix[i].at[k] -= share * matrix[k].at[j];
            }
            matrix[i].at[j] *= scale;
        }
        matrix[j].at[j] = scale;
    }
}

// Solves L x = row, in place.
HX_INLINE void block_forward(const hx_six factor[6], hx_six *row) {
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        HX_UNROLL
        for (int j = 0; j < i; j++) {
            row->at[i] -= factor[i].at[j] * row->at[j];
        }
        row->at[i] *= factor[i].at[i];
    }
}

// Solves L' x = row, in place.
HX_INLINE void block_backward(const hx_six factor[6], hx_six *row) {
    HX_UNROLL
    for (int i = 5; i >= 0; i--) {
        HX_UNROLL
        for (int j = 5; j > i; j--) {
            row->at[i] -= factor[j].at[i] * row->at[j];
        }
        row->at[i] *= factor[i].at[i];
    }
}

#endif
