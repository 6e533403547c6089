// Axis-aligned boxes.
#ifndef HEXA_COLLISION_BOUNDS_H
#define HEXA_COLLISION_BOUNDS_H

#include "base/frame.h"
#include "base/scalar.h"

typedef struct hx_bounds {
    hexa_vec3 lower;
    hexa_vec3 upper;
} hx_bounds;

#define HX_EVERYWHERE                                                                              \
    ((hx_bounds){{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL, HUGE_VAL}})

static inline hexa_vec3 hx_vec3_abs(hexa_vec3 v) {
    return (hexa_vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline hexa_vec3 hx_vec3_times(hexa_vec3 a, hexa_vec3 b) {
    return (hexa_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline hx_bounds hx_bounds_empty(void) {
    return (hx_bounds){{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
}

static inline hx_bounds hx_bounds_around(hexa_vec3 center, hexa_vec3 half) {
    return (hx_bounds){hexa_vec3_sub(center, half), hexa_vec3_add(center, half)};
}

static inline hexa_vec3 hx_bounds_center(const hx_bounds *bounds) {
    return hexa_vec3_scale(hexa_vec3_add(bounds->lower, bounds->upper), 0.5);
}

static inline hexa_vec3 hx_bounds_half(const hx_bounds *bounds) {
    return hexa_vec3_scale(hexa_vec3_sub(bounds->upper, bounds->lower), 0.5);
}

static inline hexa_vec3 hx_bounds_size(const hx_bounds *bounds) {
    return hexa_vec3_sub(bounds->upper, bounds->lower);
}

static inline double hx_bounds_longest(const hx_bounds *bounds) {
    hexa_vec3 size = hx_bounds_size(bounds);
    return hx_max(size.x, hx_max(size.y, size.z));
}

static inline hx_bounds hx_bounds_widen(const hx_bounds *bounds, hexa_vec3 by) {
    return (hx_bounds){hexa_vec3_sub(bounds->lower, by), hexa_vec3_add(bounds->upper, by)};
}

static inline hx_bounds hx_bounds_grow(const hx_bounds *bounds, double margin) {
    return hx_bounds_widen(bounds, (hexa_vec3){margin, margin, margin});
}

static inline hx_bounds hx_bounds_join(const hx_bounds *a, const hx_bounds *b) {
    return (hx_bounds){{hx_min(a->lower.x, b->lower.x), hx_min(a->lower.y, b->lower.y),
                        hx_min(a->lower.z, b->lower.z)},
                       {hx_max(a->upper.x, b->upper.x), hx_max(a->upper.y, b->upper.y),
                        hx_max(a->upper.z, b->upper.z)}};
}

static inline void hx_bounds_add(hx_bounds *bounds, hexa_vec3 point) {
    *bounds = hx_bounds_join(bounds, &(hx_bounds){point, point});
}

static inline hx_bounds hx_bounds_of_points(const hexa_vec3 *points, int count) {
    hx_bounds bounds = {points[0], points[0]};
    for (int i = 1; i < count; i++) {
        hx_bounds_add(&bounds, points[i]);
    }
    return bounds;
}

static inline bool hx_bounds_overlap(const hx_bounds *a, const hx_bounds *b) {
    return a->lower.x <= b->upper.x && b->lower.x <= a->upper.x && a->lower.y <= b->upper.y &&
           b->lower.y <= a->upper.y && a->lower.z <= b->upper.z && b->lower.z <= a->upper.z;
}

static inline bool hx_bounds_contain(const hx_bounds *outer, const hx_bounds *inner) {
    return outer->lower.x <= inner->lower.x && inner->upper.x <= outer->upper.x &&
           outer->lower.y <= inner->lower.y && inner->upper.y <= outer->upper.y &&
           outer->lower.z <= inner->lower.z && inner->upper.z <= outer->upper.z;
}

// The widest gap between them along any axis, or minus their least overlap. It has no branch.
static inline double hx_bounds_clearance(const hx_bounds *a, const hx_bounds *b) {
    double x = hx_max(a->lower.x - b->upper.x, b->lower.x - a->upper.x);
    double y = hx_max(a->lower.y - b->upper.y, b->lower.y - a->upper.y);
    double z = hx_max(a->lower.z - b->upper.z, b->lower.z - a->upper.z);
    return hx_max(x, hx_max(y, z));
}

// Along each axis; 0 where they overlap.
static inline hexa_vec3 hx_bounds_gap(const hx_bounds *a, const hx_bounds *b) {
    hexa_vec3 ahead = hexa_vec3_sub(a->lower, b->upper);
    hexa_vec3 behind = hexa_vec3_sub(b->lower, a->upper);
    return (hexa_vec3){hx_max(hx_max(ahead.x, behind.x), 0), hx_max(hx_max(ahead.y, behind.y), 0),
                       hx_max(hx_max(ahead.z, behind.z), 0)};
}

static inline double hx_bounds_distance(const hx_bounds *a, const hx_bounds *b) {
    return hexa_vec3_length(hx_bounds_gap(a, b));
}

// A plane, with its normal split by sign, so that a box's lowest corner is found with no branch.
typedef struct hx_level {
    hexa_vec3 positive, negative;
    double offset;
} hx_level;

// The plane z = 0 of a frame.
static inline hx_level hx_level_of(const hx_frame *plane) {
    hexa_vec3 up = plane->z;
    hexa_vec3 positive = {hx_max(up.x, 0), hx_max(up.y, 0), hx_max(up.z, 0)};
    return (hx_level){positive, hexa_vec3_sub(up, positive), hexa_vec3_dot(up, plane->origin)};
}

// Of the lowest corner of a finite box.
static inline double hx_bounds_height(const hx_bounds *bounds, hx_level level) {
    typedef double pair __attribute__((vector_size(2 * sizeof(double))));
    pair sum =
        (pair){bounds->lower.x, bounds->lower.y} * (pair){level.positive.x, level.positive.y} +
        (pair){bounds->lower.z, bounds->upper.x} * (pair){level.positive.z, level.negative.x} +
        (pair){bounds->upper.y, bounds->upper.z} * (pair){level.negative.y, level.negative.z};
    return sum[0] + sum[1] - level.offset;
}

// A box in a frame, bounded in the frame's parent.
static inline hx_bounds hx_bounds_apply(const hx_frame *frame, const hx_bounds *bounds) {
    hx_frame spread = {
        hx_vec3_abs(frame->x), hx_vec3_abs(frame->y), hx_vec3_abs(frame->z), {0, 0, 0}};
    return hx_bounds_around(hx_frame_apply(frame, hx_bounds_center(bounds)),
                            hx_frame_rotate(&spread, hx_bounds_half(bounds)));
}

// A box in a frame's parent, bounded in the frame.
static inline hx_bounds hx_bounds_unapply(const hx_frame *frame, const hx_bounds *bounds) {
    if (hx_frame_is_aligned(frame)) {
        return (hx_bounds){hexa_vec3_sub(bounds->lower, frame->origin),
                           hexa_vec3_sub(bounds->upper, frame->origin)};
    }
    hx_frame spread = {
        hx_vec3_abs(frame->x), hx_vec3_abs(frame->y), hx_vec3_abs(frame->z), {0, 0, 0}};
    return hx_bounds_around(hx_frame_unapply(frame, hx_bounds_center(bounds)),
                            hx_frame_unrotate(&spread, hx_bounds_half(bounds)));
}

// A stretch of a ray, as distances along it.
typedef struct hx_ray_interval {
    double enter;
    double leave;
} hx_ray_interval;

static inline void hx_ray_interval_clip(hx_ray_interval *interval, double origin, double direction,
                                        double lower, double upper) {
    if (direction != 0) {
        double first = (lower - origin) / direction;
        double second = (upper - origin) / direction;
        interval->enter = hx_max(interval->enter, hx_min(first, second));
        interval->leave = hx_min(interval->leave, hx_max(first, second));
    } else if (origin < lower || origin > upper) {
        interval->leave = -HUGE_VAL;
    }
}

// The part of a ray's first `length` that lies in a box; empty if enter > leave.
static inline hx_ray_interval hx_bounds_clip_ray(const hx_bounds *bounds, hexa_vec3 origin,
                                                 hexa_vec3 direction, double length) {
    hx_ray_interval interval = {0, length};
    hx_ray_interval_clip(&interval, origin.x, direction.x, bounds->lower.x, bounds->upper.x);
    hx_ray_interval_clip(&interval, origin.y, direction.y, bounds->lower.y, bounds->upper.y);
    hx_ray_interval_clip(&interval, origin.z, direction.z, bounds->lower.z, bounds->upper.z);
    return interval;
}

// Where that part begins, or HUGE_VAL if it is empty.
static inline double hx_bounds_ray_entry(const hx_bounds *bounds, hexa_vec3 origin,
                                         hexa_vec3 direction, double length) {
    hx_ray_interval interval = hx_bounds_clip_ray(bounds, origin, direction, length);
    return interval.enter <= interval.leave ? interval.enter : HUGE_VAL;
}

#endif
