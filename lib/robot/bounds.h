// A box along the axes that grows to hold points.
#ifndef HEXA_ROBOT_BOUNDS_H
#define HEXA_ROBOT_BOUNDS_H

#include <hexa/math.h>

#include "base/scalar.h"

typedef struct hx_bounds {
    hexa_vec3 lower;
    hexa_vec3 upper;
} hx_bounds;

static inline hx_bounds hx_bounds_empty(void) {
    return (hx_bounds){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
}

static inline void hx_bounds_add(hx_bounds *box, hexa_vec3 p) {
    box->lower = (hexa_vec3){hx_min(box->lower.x, p.x), hx_min(box->lower.y, p.y),
                             hx_min(box->lower.z, p.z)};
    box->upper = (hexa_vec3){hx_max(box->upper.x, p.x), hx_max(box->upper.y, p.y),
                             hx_max(box->upper.z, p.z)};
}

static inline hexa_vec3 hx_bounds_size(const hx_bounds *box) {
    return hexa_vec3_sub(box->upper, box->lower);
}

static inline hexa_vec3 hx_bounds_center(const hx_bounds *box) {
    return hexa_vec3_scale(hexa_vec3_add(box->lower, box->upper), 0.5);
}

static inline double hx_bounds_longest(const hx_bounds *box) {
    hexa_vec3 size = hx_bounds_size(box);
    return hx_max(size.x, hx_max(size.y, size.z));
}

#endif
