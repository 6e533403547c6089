// The two ends of a joint at one instant, and the motion of B's as seen from A's.
#ifndef HEXA_PHYSICS_JOINT_SPAN_H
#define HEXA_PHYSICS_JOINT_SPAN_H

#include "physics/body.h"

typedef struct hx_joint_end {
    const hx_body *body;
    hexa_pose frame; // in the world
    hexa_vec3 spin;  // the body's; a forecast may replace it
} hx_joint_end;

typedef struct hx_joint_span {
    hx_joint_end a, b;
    hx_frame axes; // A's frame again

    // In A's frame.
    hexa_pose pose;    // B's frame
    hexa_vec3 linear;  // the rate of pose.position
    hexa_vec3 angular; // B's spin less A's
} hx_joint_span;

void hx_span_measure(hx_body *const bodies[2], const hexa_pose frames[2], hx_joint_span *span);

// Works out `linear` and `angular` again, after a change to an end's spin.
void hx_span_measure_rates(hx_joint_span *span);

// The inverse of the mass, or of the inertia, that a push along a vector of A's frame meets, times
// the square of its length.
double hx_span_mobility(const hx_joint_span *span, bool angular, hexa_vec3 axis);

// `b` as seen from `a`.
static inline hexa_quat hx_rotation_between(hexa_quat a, hexa_quat b) {
    return hexa_quat_mul(hexa_quat_invert(a), b);
}

// Axes are numbered 0, 1 and 2 for x, y and z.
static inline hexa_vec3 hx_unit_vector(int axis) {
    return (hexa_vec3){axis == 0, axis == 1, axis == 2};
}

#endif
