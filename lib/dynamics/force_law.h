// A force that is piecewise linear in a speed. Every servo, stop, drive, lock and brake is one.
#ifndef HEXA_DYNAMICS_FORCE_LAW_H
#define HEXA_DYNAMICS_FORCE_LAW_H

#include "dynamics/arithmetic.h"

// Over one step it gives gain * (speed - the new speed), kept within lower to upper. So it has
// three pieces, and a "side" says which holds: -1 for the lower bound, 0 for the slope, 1 for the
// upper. The slope is solved implicitly, and a bound is a constant force.
typedef struct hx_force_law {
    hx_real speed, gain, lower, upper;
} hx_force_law;

HX_INLINE hx_real piece_force(const hx_force_law *law, hx_real side, hx_real speed) {
    return real_select(side == 0, law->gain * (law->speed - speed),
                       real_select(side > 0, law->upper, law->lower));
}

// The same, but never beyond the law's bounds.
HX_INLINE hx_real bounded_force(const hx_force_law *law, hx_real side, hx_real speed) {
    return real_clamp(piece_force(law, side, speed), law->lower, law->upper);
}

// The last step's piece, unless the law has since lost it.
HX_INLINE hx_real first_side(const hx_force_law *law, hx_real side) {
    hx_real bound = real_select(side > 0, law->upper, -law->lower);
    side = real_or_zero(bound < real_of(HEXA_UNLIMITED), side);
    return real_select(law->lower == law->upper, real_of(1), side);
}

// A piece that a speed has left: by how much, and the next piece on that side.
typedef struct hx_departure {
    hx_real distance, side;
} hx_departure;

// A bound is left only by more than `slack`, so that noise does not flip a piece to and fro.
HX_INLINE hx_departure leave_piece(const hx_force_law *law, hx_real side, hx_real speed,
                                   double slack) {
    hx_real wanted = law->gain * (law->speed - speed);
    hx_real above = wanted - law->upper;
    hx_real below = law->lower - wanted;
    hx_real inside = -real_select(side > 0, above, below) - law->gain * real_of(slack);
    hx_real excess = real_select(side == 0, real_max(above, below), inside);
    hx_mask leaves = mask_and(excess > 0, law->lower < law->upper);
    if (!mask_any(leaves)) {
        return (hx_departure){real_of(0), side};
    }
    return (hx_departure){real_or_zero(leaves, excess / law->gain),
                          real_or_zero(side == 0, real_select(above > 0, real_of(1), real_of(-1)))};
}

#endif
