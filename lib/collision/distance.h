// The signed distance between two convexes, on which contacts, casts and sweeps all stand.
#ifndef HEXA_COLLISION_DISTANCE_H
#define HEXA_COLLISION_DISTANCE_H

#include "collision/convex.h"

// gjk.c. An overlap's depth is that of the shortest move that ends it. Once the distance is known
// to be over `reach`, any distance over `reach` may be given.
hx_gap hx_convex_gap(const hx_convex *a, const hx_convex *b, double reach);

// Against everything under z = 0.
static inline hx_gap hx_gap_to_ground_plane(const hx_convex *convex) {
    hexa_vec3 lowest = hx_core_support(convex, (hexa_vec3){0, 0, -1});
    return ball_to_plane(lowest, convex->radius, vec_zero(), (hexa_vec3){0, 0, 1});
}

// The last plane that was found to have a solid wholly in front of it. A surface's triangles come
// in clusters, so it often rules out the next ones too. All zeros rules out nothing.
typedef struct hx_clear_plane {
    hexa_vec3 normal;
    double level;
} hx_clear_plane;

static inline bool hx_is_behind(const hx_clear_plane *plane, const hexa_vec3 *points, int count,
                                double margin) {
    for (int i = 0; i < count; i++) {
        if (vec_dot(plane->normal, points[i]) + margin >= plane->level) {
            return false;
        }
    }
    return true;
}

// From a frame to that frame's parent.
static inline hx_gap hx_gap_applied(const hx_frame *frame, hx_gap gap) {
    return (hx_gap){gap.distance, hx_frame_rotate(frame, gap.normal),
                    hx_frame_apply(frame, gap.point)};
}

// The same gap, with the two the other way round.
static inline hx_gap hx_gap_reversed(hx_gap gap) {
    double distance = gap.distance < HUGE_VAL ? gap.distance : 0;
    return (hx_gap){gap.distance, vec_scale(gap.normal, -1),
                    vec_add_scaled(gap.point, gap.normal, -distance)};
}

// ---- Between gjk.c and epa.c, which work on the cores' Minkowski difference.

#define HX_GAP_PRECISION 1e-10 // of the smaller convex's size

typedef struct hx_difference {
    const hx_convex *a, *b;
    double tolerance; // m
    double noise;     // m: what rounding may add to any length
} hx_difference;

typedef struct hx_support {
    hexa_vec3 point; // a's less b's
    hexa_vec3 on_a;
} hx_support;

typedef struct hx_simplex {
    hx_support corners[4];
    int count;
} hx_simplex;

static inline hx_support hx_support_of(const hx_difference *difference, hexa_vec3 direction) {
    hexa_vec3 on_a = hx_core_support(difference->a, direction);
    return (hx_support){vec_sub(on_a, hx_core_support(difference->b, vec_scale(direction, -1))),
                        on_a};
}

// The weights of three corners at the foot of the origin on their plane, times twice the area
// squared.
static inline hexa_vec3 hx_foot_weights(hexa_vec3 a, hexa_vec3 b, hexa_vec3 c, hexa_vec3 area) {
    return (hexa_vec3){vec_dot(area, vec_cross(b, vec_sub(c, b))),
                       vec_dot(area, vec_cross(c, vec_sub(a, c))),
                       vec_dot(area, vec_cross(a, vec_sub(b, a)))};
}

static inline hexa_vec3 hx_blend(hexa_vec3 a, hexa_vec3 b, hexa_vec3 c, hexa_vec3 weights) {
    double scale = 1 / (weights.x + weights.y + weights.z);
    return vec_add_scaled(vec_add_scaled(a, vec_sub(b, a), weights.y * scale), vec_sub(c, a),
                          weights.z * scale);
}

// epa.c. The cores' gap, from a simplex that holds the origin. `on_a` is a point of the overlap.
hx_gap hx_overlap_gap(const hx_difference *difference, hx_simplex simplex, hexa_vec3 on_a);

#endif
