// The polygon that planted feet make on the ground.
#ifndef HEXA_GAIT_SUPPORT_H
#define HEXA_GAIT_SUPPORT_H

#include <hexa/gait_def.h>

#include "gait/single.h"

typedef struct hx_support_edge {
    int from, to;     // legs
    hx_vec2f outward; // of unit length
    float margin;     // from the weight to it; negative beyond it
} hx_support_edge;

typedef struct hx_support_polygon {
    int count; // two feet make two edges, back to back; fewer make none
    hx_support_edge edges[HEXA_MAX_LEGS];
} hx_support_polygon;

// The convex hull of those `feet` whose bits are set in `legs`. Feet run anticlockwise, and are
// given from the point under the weight.
void hx_support_find(const hx_vec2f *feet, unsigned legs, hx_support_polygon *support);

// Its edge of least margin. With no edge the margin is minus infinity.
hx_support_edge hx_support_weakest(const hx_support_polygon *support);

// The weakest edge at any time in a pattern's cycle, with the feet held still.
hx_support_edge hx_support_weakest_in_cycle(const hx_vec2f *feet, unsigned legs,
                                            const hexa_pattern_table *table);

// The margin that a pattern can count on. On four legs it is what the body's sway will give.
float hx_rest_margin(const hx_vec2f *feet, int count, const hexa_pattern_table *table);

static inline bool hx_has_leg(unsigned legs, int leg) {
    return (legs >> (unsigned)leg & 1U) != 0;
}

static inline unsigned hx_leg_bit(int leg) {
    return 1U << (unsigned)leg;
}

#endif
