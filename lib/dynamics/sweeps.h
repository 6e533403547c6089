// One sweep's work on one row.
#ifndef HEXA_DYNAMICS_SWEEPS_H
#define HEXA_DYNAMICS_SWEEPS_H

#include "dynamics/terms.h"

typedef struct sweep_state {
    hx_mask open;
    bool accelerated, damped;
    hx_real share;  // of the last stride, that this sweep starts with
    hx_real square; // of its changes, weighted as an energy
    hx_real worst;  // change, less its tolerance
} sweep_state;

HX_INLINE void start_row_stride(hx_contact_row *row) {
    row->start = row->impulse;
    row->stride = vec_zero();
}

HX_INLINE void accelerate_row(hx_contact_row *row, hx_real share) {
    hx_vec3 now = vec_add_scaled(row->impulse, row->stride, share);
    row->stride = vec_sub(now, row->start);
    row->start = row->impulse = now;
}

// Gives a row the change of impulse that it asks for.
HX_INLINE void relax(const hx_solver *solver, hx_contact_row *row, hx_trio change,
                     sweep_state *sweep) {
    hx_real largest = vec_largest(trio_to_vec(change));
    if (!mask_any(largest != 0)) {
        return;
    }
    if (sweep->damped && row->articulated) {
        change = trio_scale(change, real_of(0.5));
    }
    push(solver, row, change);
    row->impulse = vec_add(row->impulse, trio_to_vec(change));
    hx_real tolerance =
        real_clamp(real_of(HX_TOLERANCE) * row->impulse.x, row->tolerance, row->widest);
    sweep->worst = real_max(sweep->worst, largest - tolerance);
    sweep->square += trio_dot(change, change) * row->cone.normal;
}

// The same for a row that asks for a new impulse. Undamped it gets just that, and so lies on its
// bound.
HX_INLINE void relax_to(const hx_solver *solver, hx_contact_row *row, hx_vec3 impulse,
                        sweep_state *sweep) {
    relax(solver, row, trio_of(vec_sub(impulse, row->impulse)), sweep);
    row->impulse = sweep->damped && row->articulated ? row->impulse : impulse;
}

HX_INLINE void sweep_contact(const hx_solver *solver, hx_contact_row *row, int slide_steps,
                             sweep_state *sweep) {
    if (sweep->accelerated) {
        accelerate_row(row, sweep->share);
    }
    relax(solver, row,
          cone_solve(&row->cone, row->impulse, speed_of(solver, row), slide_steps, sweep->open),
          sweep);
}

#endif
