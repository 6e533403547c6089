// The Cholesky factor of the mass matrix, limb by limb and then the base, and its two solves.
#include "dynamics/tree.h"

// Rounding must not take a pivot to zero, as it can beside a link with almost no mass.
#define SMALLEST_PIVOT 1e-20

HX_INLINE hx_real inverse_root(hx_real pivot) {
    return 1 / real_sqrt(real_max(pivot, real_of(SMALLEST_PIVOT)));
}

// Also whitens the limb's impulses and its coupling with the base.
HX_INLINE void factor_limb(hx_tree_work *work, const hx_limb *limb, int count) {
    const hx_real *restrict block = work->blocks + limb->block;
    hx_real *restrict factor = work->factors + limb->block;
    hx_real *restrict impulses = work->limb_impulses + limb->first;
    hx_joint_row *restrict rows = work->rows + limb->first;
    HX_UNROLL
    for (int i = 0; i < count; i++) {
        int row = triangle_row(i);
        hx_real pivot = block[row + i] + rows[i].extra_inertia;
        hx_real impulse = rows[i].impulse;
        hx_six coupling = rows[i].coupling;
        for (int j = 0; j < i; j++) {
            hx_real entry = block[row + j];
            for (int k = 0; k < j; k++) {
                entry -= factor[row + k] * factor[triangle_row(j) + k];
            }
            entry *= factor[triangle_row(j) + j];
            factor[row + j] = entry;
            pivot -= entry * entry;
            impulse -= entry * impulses[j];
            six_add_scaled(&coupling, &rows[j].whitened_coupling, -entry);
        }
        hx_real scale = inverse_root(pivot);
        six_scale(&coupling, scale);
        factor[row + i] = scale;
        impulses[i] = impulse * scale;
        rows[i].whitened_coupling = coupling;
    }
}

// The lower triangle of the whole tree's spatial inertia.
HX_INLINE void set_rigid_inertia(hx_six matrix[6], const hx_composite *whole) {
    const hx_tensor *i = &whole->inertia;
    hx_vec3 h = whole->moment;
    hx_real zero = real_of(0);
    matrix[0] = (hx_six){{i->xx}};
    matrix[1] = (hx_six){{i->xy, i->yy}};
    matrix[2] = (hx_six){{i->xz, i->yz, i->zz}};
    matrix[3] = (hx_six){{zero, h.z, -h.y, whole->mass}};
    matrix[4] = (hx_six){{-h.z, zero, h.x, zero, whole->mass}};
    matrix[5] = (hx_six){{h.y, -h.x, zero, zero, zero, whole->mass}};
}

HX_INLINE void subtract_square(hx_six matrix[6], const hx_six *row) {
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        HX_UNROLL
        for (int j = 0; j <= i; j++) {
            matrix[i].at[j] -= row->at[i] * row->at[j];
        }
    }
}

HX_INLINE void factor_in_place(hx_six matrix[6]) {
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        HX_UNROLL
        for (int j = 0; j < i; j++) {
            HX_UNROLL
            for (int k = 0; k < j; k++) {
                matrix[i].at[j] -= matrix[i].at[k] * matrix[j].at[k];
            }
            matrix[i].at[j] *= matrix[j].at[j];
            matrix[i].at[i] -= matrix[i].at[j] * matrix[i].at[j];
        }
        matrix[i].at[i] = inverse_root(matrix[i].at[i]);
    }
}

static void factor_base(hx_tree_work *work, double step) {
    hx_six schur[6];
    set_rigid_inertia(schur, &work->subtrees[0].composite);
    hx_six impulse = six_of(work->subtrees[0].force.angular, work->subtrees[0].force.linear);
    six_scale(&impulse, real_of(-step));
    for (int slot = 0; slot < work->tree->link_count - 1; slot++) {
        const hx_six *coupling = &work->rows[slot].whitened_coupling;
        subtract_square(schur, coupling);
        six_add_scaled(&impulse, coupling, -work->limb_impulses[slot]);
    }
    factor_in_place(schur);
    whiten_at_base(schur, &impulse);
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        work->base_factor[i] = schur[i];
    }
    work->base_impulse = impulse;
}

void hx_factor(hx_tree_work *work, double step) {
    for (int i = 0; i < work->tree->limb_count; i++) {
        const hx_limb *limb = &work->tree->limbs[i];
        if (limb->count == HX_USUAL_LIMB) {
            factor_limb(work, limb, HX_USUAL_LIMB);
        } else {
            factor_limb(work, limb, limb->count);
        }
    }
    factor_base(work, step);
}

HX_INLINE void back_substitute_limb(hx_tree_work *work, const hx_limb *limb, int count,
                                    const hx_six *base) {
    const hx_real *restrict factor = work->factors + limb->block;
    const hx_joint_row *restrict rows = work->rows + limb->first;
    hx_real *restrict values = work->limb_impulses + limb->first;
    for (int i = count - 1; i >= 0; i--) {
        hx_real value = values[i] - six_dot(&rows[i].whitened_coupling, base);
        for (int j = i + 1; j < count; j++) {
            value -= factor[triangle_row(j) + i] * values[j];
        }
        values[i] = value * factor[triangle_row(i) + i];
    }
}

void hx_back_substitute(hx_tree_work *work) {
    hx_six base = work->base_impulse;
    HX_UNROLL
    for (int i = 5; i >= 0; i--) {
        HX_UNROLL
        for (int j = 5; j > i; j--) {
            base.at[i] -= work->base_factor[j].at[i] * base.at[j];
        }
        base.at[i] *= work->base_factor[i].at[i];
    }
    work->base_impulse = base;
    for (int i = 0; i < work->tree->limb_count; i++) {
        const hx_limb *limb = &work->tree->limbs[i];
        if (limb->count == HX_USUAL_LIMB) {
            back_substitute_limb(work, limb, HX_USUAL_LIMB, &base);
        } else {
            back_substitute_limb(work, limb, limb->count, &base);
        }
    }
}
