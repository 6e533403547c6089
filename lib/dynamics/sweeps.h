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

// Gives a row the impulse that it asks for.
HX_INLINE void relax(const hx_solver *solver, hx_contact_row *row, hx_vec3 impulse,
                     sweep_state *sweep) {
    hx_vec3 change = vec_sub(impulse, row->impulse);
    hx_real largest = vec_largest(change);
    if (!mask_any(largest != 0)) {
        return;
    }
    hx_real tolerance = real_clamp(real_of(HX_TOLERANCE) * impulse.x, row->tolerance, row->widest);
    sweep->worst = real_max(sweep->worst, largest - tolerance);
    if (sweep->damped && row->articulated) {
        change = vec_scale(change, real_of(0.5));
        impulse = vec_sub(impulse, change);
    }
    sweep->square += vec_dot(change, change) * row->cone.normal;
    row->impulse = impulse;
    push(solver, row, change);
}

HX_INLINE void sweep_contact(const hx_solver *solver, hx_contact_row *row, sweep_state *sweep) {
    if (sweep->accelerated) {
        accelerate_row(row, sweep->share);
    }
    hx_vec3 impulse = cone_solve(&row->cone, row->impulse, speed_of(solver, row), sweep->open);
    relax(solver, row, vec_select(sweep->open, impulse, row->impulse), sweep);
}

#endif
