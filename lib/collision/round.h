// Spheres and capsules against planes, boxes and triangles. It is written in the solver's numbers,
// with masks for branches, so that worlds and lanes share it. A capsule is a ball at each end, and
// a rod between them that only edges can touch first.
#ifndef HEXA_COLLISION_ROUND_H
#define HEXA_COLLISION_ROUND_H

#include "dynamics/arithmetic.h"

#define HX_NO_EDGE (-1)
#define HX_TINY 1e-30

// How far one thing stands from another.
typedef struct hx_gap {
    hx_real distance; // negative for an overlap
    hx_vec3 normal;   // from the second into the first, of unit length
    hx_vec3 point;    // on the first; the second's lies `distance` back along the normal
} hx_gap;

typedef struct hx_ball_gap {
    hx_gap gap;
    hx_real edge;  // on which the nearest point lies, or HX_NO_EDGE for the face
    hx_real share; // of the way along that edge
} hx_ball_gap;

HX_INLINE hx_gap ball_to_plane(hx_vec3 center, hx_real radius, hx_vec3 origin, hx_vec3 normal) {
    return (hx_gap){vec_dot(normal, vec_sub(center, origin)) - radius, normal,
                    vec_add_scaled(center, normal, -radius)};
}

// The normal is `fallback` if the point is the centre itself.
HX_INLINE hx_gap ball_to_point(hx_vec3 center, hx_real radius, hx_vec3 point, hx_vec3 fallback) {
    hx_vec3 apart = vec_sub(center, point);
    hx_real length = real_sqrt(vec_dot(apart, apart));
    hx_vec3 normal = vec_select(length > real_of(HX_TINY),
                                vec_scale(apart, 1 / real_max(length, real_of(HX_TINY))), fallback);
    return (hx_gap){length - radius, normal, vec_add_scaled(center, normal, -radius)};
}

// A ball against a box about the origin, whose half sizes are given.
HX_INLINE hx_gap ball_to_box(hx_vec3 center, hx_real radius, hx_vec3 half, hx_vec3 *nearest) {
    hx_vec3 out = {real_abs(center.x) - half.x, real_abs(center.y) - half.y,
                   real_abs(center.z) - half.z};
    hx_real most = real_max(real_max(out.x, out.y), out.z);
    hx_mask on_x = out.x == most;
    hx_mask on_y = mask_and(mask_not(on_x), out.y == most);
    hx_real along = real_select(on_x, center.x, real_select(on_y, center.y, center.z));
    hx_real sign = real_select(along < 0, real_of(-1), real_of(1));
    hx_vec3 face = {real_or_zero(on_x, sign), real_or_zero(on_y, sign),
                    real_or_zero(mask_not(mask_or(on_x, on_y)), sign)};
    *nearest =
        (hx_vec3){real_clamp(center.x, -half.x, half.x), real_clamp(center.y, -half.y, half.y),
                  real_clamp(center.z, -half.z, half.z)};
    hx_gap gap = ball_to_point(center, radius, *nearest, face);
    gap.distance += real_min(most, real_of(0));
    return gap;
}

// How far along a segment the point lies that is nearest to an offset from its start, 0 to 1.
HX_INLINE hx_real segment_share(hx_vec3 along, hx_vec3 offset) {
    hx_real share = vec_dot(offset, along) / real_max(vec_dot(along, along), real_of(HX_TINY));
    return real_clamp(share, real_of(0), real_of(1));
}

// Against the nearest point of a triangle, from either side. `normal` is the triangle's own.
HX_INLINE hx_ball_gap ball_to_triangle(hx_vec3 center, hx_real radius, const hx_vec3 corners[3],
                                       hx_vec3 normal) {
    hx_vec3 nearest = vec_add_scaled(center, normal, vec_dot(normal, vec_sub(corners[0], center)));
    hx_ball_gap found = {.edge = real_of(HX_NO_EDGE)};
    hx_real least = real_of(HUGE_VAL);
    HX_UNROLL
    for (int i = 0; i < 3; i++) {
        hx_vec3 along = vec_sub(corners[(i + 1) % 3], corners[i]);
        hx_vec3 offset = vec_sub(center, corners[i]);
        hx_mask outside = vec_dot(vec_cross(along, offset), normal) < 0;
        if (mask_any(outside)) {
            hx_real share = segment_share(along, offset);
            hx_vec3 apart = vec_add_scaled(offset, along, -share);
            hx_mask nearer = mask_and(outside, vec_dot(apart, apart) < least);
            least = real_select(nearer, vec_dot(apart, apart), least);
            nearest = vec_select(nearer, vec_sub(center, apart), nearest);
            found.edge = real_select(nearer, real_of(i), found.edge);
            found.share = real_select(nearer, share, found.share);
        }
    }
    found.gap = ball_to_point(center, radius, nearest, normal);
    return found;
}

// A capsule whose axis runs between `ends`, against the edge between `from` and `to`.
HX_INLINE hx_gap rod_to_edge(const hx_vec3 ends[2], hx_real radius, hx_vec3 from, hx_vec3 to,
                             hx_vec3 fallback) {
    hx_vec3 rod = vec_sub(ends[1], ends[0]);
    hx_vec3 edge = vec_sub(to, from);
    hx_vec3 offset = vec_sub(from, ends[0]);
    hx_vec3 across = vec_cross(rod, edge);
    hx_real crossing = vec_dot(vec_cross(offset, edge), across) /
                       real_max(vec_dot(across, across), real_of(HX_TINY));
    hx_vec3 on_rod = vec_scale(rod, real_clamp(crossing, real_of(0), real_of(1)));
    hx_vec3 on_edge = vec_add_scaled(offset, edge, segment_share(edge, vec_sub(on_rod, offset)));
    return ball_to_point(vec_add_scaled(ends[0], rod, segment_share(rod, on_edge)), radius,
                         vec_add(ends[0], on_edge), fallback);
}

#endif
