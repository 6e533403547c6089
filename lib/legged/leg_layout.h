// Where a leg's joints really are. A file may put a joint's origin anywhere along its axis, so each
// is slid to the point nearest the next, working back from the foot.
#ifndef HEXA_LEGGED_LEG_LAYOUT_H
#define HEXA_LEGGED_LEG_LAYOUT_H

#include <hexa/leg.h>

typedef struct hx_leg_layout {
    hexa_vec3 pivots[HEXA_MAX_LEG_JOINTS + 1]; // the hip first, and the foot after the last joint
    hexa_vec3 axes[HEXA_MAX_LEG_JOINTS];
} hx_leg_layout;

// The leg's axes are of unit length. Null `angles` are all zero.
hx_leg_layout hx_leg_lay_out(const hexa_leg_def *leg, const double *angles);

// L: from the second joint to the foot, stretched out.
double hx_leg_length(const hexa_leg_def *leg);

static inline hexa_vec3 hx_nearest_on_axis(hexa_vec3 anchor, hexa_vec3 axis, hexa_vec3 point) {
    return hexa_vec3_add_scaled(anchor, axis, hexa_vec3_dot(hexa_vec3_sub(point, anchor), axis));
}

static inline hexa_vec3 hx_level_part(hexa_vec3 v) {
    return (hexa_vec3){v.x, v.y, 0};
}

#endif
