// How long a substep is, and how long those before it were.
//
// A long substep leaves gaps, and velocities that lie along chords. A short one that followed would
// mend the first at a great speed, and report the impulse that turns the second as a great force.
// So both go by the recent substeps too.
#ifndef HEXA_DYNAMICS_PACE_H
#define HEXA_DYNAMICS_PACE_H

#include "base/scalar.h"

#define HX_PACE_FADE 0.1        // of each substep, by which the memory of a longer one shortens
#define HX_LEAST_MEND_TIME 1e-3 // s, unless the world's substeps are all shorter

// All in seconds. While substeps are equal and no shorter than HX_LEAST_MEND_TIME, these are too.
typedef struct hx_pace {
    double step;
    double recent;    // the longest recent substep, this one included
    double mend_time; // an error reduction is the share of a gap that is mended in this time

    // A force or an acceleration is reported as this share of its mean over the substep, and the
    // rest of its last value. It is 1 unless the substep is under half of a recent one.
    double freshness;
    double rate; // 1 / step
} hx_pace;

static inline hx_pace hx_pace_steady(double step) {
    return (hx_pace){step, step, step, 1, 1 / step};
}

// `recent` is the last substep's, or 0.
static inline hx_pace hx_pace_next(double recent, double step, double max_substep) {
    recent = hx_max(step, hx_min(recent - HX_PACE_FADE * step, max_substep));
    return (hx_pace){step, recent, hx_max(recent, hx_min(max_substep, HX_LEAST_MEND_TIME)),
                     hx_min(2 * step / recent, 1), 1 / step};
}

#endif
