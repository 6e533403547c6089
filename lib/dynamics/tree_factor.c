// The Cholesky factor of the mass matrix, limb by limb and then the base, and its two solves.
#include "dynamics/tree_work.h"

// Rounding must not take a pivot to zero, as it can beside a link with almost no mass.
#define SMALLEST_PIVOT 1e-20

// Also whitens the limb's impulses and its coupling with the base.
HX_INLINE void factor_limb(hx_tree_work *work, const hx_limb *limb, int count) {
    const hx_real *restrict block = work->blocks + limb->block;
    hx_real *restrict factor = work->factors + limb->block;
    hx_real *restrict impulses = work->limb_impulses + limb->first;
    hx_equation *restrict rows = work->rows + limb->first;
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
        hx_real scale = inverse_root(pivot, SMALLEST_PIVOT);
        six_scale(&coupling, scale);
        factor[row + i] = scale;
        impulses[i] = impulse * scale;
        rows[i].whitened_coupling = coupling;
    }
}

// The whole tree's spatial inertia, and the impulse of its bias force.
HX_INLINE void start_system(const hx_subtree *whole, double step, hx_base_system *base) {
    const hx_tensor *i = &whole->composite.inertia;
    hx_vec3 h = whole->composite.moment;
    hx_real m = whole->composite.mass;
    hx_real zero = real_of(0);
    hx_spatial impulse = spatial_scale(whole->force, real_of(-step));
    // clang-format off
    *base = (hx_base_system){{i->xx,
                              i->xy, i->yy,
                              i->xz, i->yz, i->zz,
                              zero,  h.z,   -h.y,  m,
                              -h.z,  zero,  h.x,   zero, m,
                              h.y,   -h.x,  zero,  zero, zero, m},
                             six_of(impulse.angular, impulse.linear), zero};
    // clang-format on
}

// Each limb's share is summed alone, as it is when limbs are in lanes.
HX_INLINE void subtract_limb(const hx_tree_work *work, const hx_limb *limb, int count,
                             hx_base_system *restrict base) {
    const hx_equation *restrict rows = work->rows + limb->first;
    const hx_real *restrict impulses = work->limb_impulses + limb->first;
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        hx_six row = rows[0].whitened_coupling;
        hx_real taken = row.at[i] * impulses[0];
        six_scale(&row, row.at[i]);
        for (int k = 1; k < count; k++) {
            const hx_six *coupling = &rows[k].whitened_coupling;
            six_add_scaled(&row, coupling, coupling->at[i]);
            taken += coupling->at[i] * impulses[k];
        }
        HX_UNROLL
        for (int j = 0; j <= i; j++) {
            base->matrix[triangle_row(i) + j] -= row.at[j];
        }
        base->impulse.at[i] -= taken;
    }
}

void hx_factor_limbs(hx_tree_work *work, hx_base_system *base) {
    hx_linearize_joints(work);
    for (int i = 0; i < count_limbs(work->tree); i++) {
        const hx_limb *limb = limb_at(work->tree, i);
        fetch_ahead(work);
        if (limb->count == HX_USUAL_LIMB) {
            factor_limb(work, limb, HX_USUAL_LIMB);
            subtract_limb(work, limb, HX_USUAL_LIMB, base);
        } else {
            factor_limb(work, limb, limb->count);
            subtract_limb(work, limb, limb->count, base);
        }
    }
}

static void factor_base(hx_tree_work *work, const hx_base_system *base) {
    hx_six schur[6];
    hx_six impulse = base->impulse;
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        HX_UNROLL
        for (int j = 0; j <= i; j++) {
            schur[i].at[j] = base->matrix[triangle_row(i) + j];
        }
    }
    block_factor(schur, SMALLEST_PIVOT);
    block_forward(schur, &impulse);
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        HX_UNROLL
        for (int j = 0; j <= i; j++) {
            work->base_factor[i].at[j] = schur[i].at[j];
        }
    }
    *work->base_impulse = impulse;
}

// An inverted diagonal of zeros is an infinite mass.
static void fix_base(hx_tree_work *work) {
    *work->base_impulse = six_of(vec_zero(), vec_zero());
    for (int i = 0; i < 6; i++) {
        work->base_factor[i] = *work->base_impulse;
    }
}

void hx_factor_tree(hx_tree_work *work) {
    hx_base_system base;
    start_system(&work->subtrees[0], work->problem->pace.step, &base);
    if (HX_IN_LANES(work)) {
        lane_stages(work->tree)->factor(work->lanes, &work->records, &base);
    } else {
        hx_factor_limbs(work, &base);
    }
    if (work->tree->fixed_base) {
        fix_base(work);
    } else {
        factor_base(work, &base);
    }
}

HX_INLINE void back_substitute_limb(hx_tree_work *work, const hx_limb *limb, int count,
                                    const hx_six *base, hx_mask open) {
    const hx_real *restrict factor = work->factors + limb->block;
    const hx_equation *restrict rows = work->rows + limb->first;
    const hx_real *restrict impulses = work->limb_impulses + limb->first;
    hx_real changes[HEXA_MAX_LINKS];
    for (int i = count - 1; i >= 0; i--) {
        hx_real value = impulses[i] - six_dot(&rows[i].whitened_coupling, base);
        for (int j = i + 1; j < count; j++) {
            value -= factor[triangle_row(j) + i] * changes[j];
        }
        changes[i] = value * factor[triangle_row(i) + i];
        hx_real *kept = &work->joints[link_in_slot(work->tree, limb->first + i) - 1].change;
        *kept = real_select(open, changes[i], *kept);
    }
}

void hx_back_substitute_limbs(hx_tree_work *work, const hx_six *base, hx_mask open) {
    for (int i = 0; i < count_limbs(work->tree); i++) {
        const hx_limb *limb = limb_at(work->tree, i);
        if (limb->count == HX_USUAL_LIMB) {
            back_substitute_limb(work, limb, HX_USUAL_LIMB, base, open);
        } else {
            back_substitute_limb(work, limb, limb->count, base, open);
        }
    }
    hx_couple_changes(work);
}

void hx_back_substitute_tree(hx_tree_work *work, hx_mask open) {
    hx_six base = *work->base_impulse;
    block_backward(work->base_factor, &base);
    hx_spatial change = six_to_spatial(&base);
    work->base_change.angular = vec_select(open, change.angular, work->base_change.angular);
    work->base_change.linear = vec_select(open, change.linear, work->base_change.linear);
    if (HX_IN_LANES(work)) {
        lane_stages(work->tree)->back_substitute(work->lanes, &work->records, &base);
    } else {
        hx_back_substitute_limbs(work, &base, open);
    }
}
