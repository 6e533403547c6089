// What the queries share, and what a character asks of them. No result depends on the layout of the
// broad phase: of equals, the shape in the lowest slot wins.
#ifndef HEXA_PHYSICS_QUERY_SEARCH_H
#define HEXA_PHYSICS_QUERY_SEARCH_H

#include <hexa/query.h>

#include "collision/ray.h"
#include "collision/sweep.h"
#include "physics/shape.h"

typedef struct hx_shape_filter {
    uint32_t mask;
    bool sensors;
    const hx_body *ignored_roots[2]; // or null
    const hx_shape *as;              // only what this one would collide with, unless it is null
} hx_shape_filter;

static inline bool hx_filter_sees(const hx_shape_filter *filter, const hx_shape *shape) {
    const hx_body *root = shape->body->root;
    return (filter->mask & shape->state.filter.category) && (filter->sensors || !shape->sensor) &&
           root != filter->ignored_roots[0] && root != filter->ignored_roots[1] &&
           !root->state.disabled && !hx_shape_is_band(shape) &&
           (!filter->as || (shape->state.filter.mask & filter->as->state.filter.category));
}

// Whether a shape at `distance` beats the best so far, which may be null.
static inline bool hx_is_better_hit(const hx_shape *shape, double distance, const hx_shape *best,
                                    double best_distance) {
    return distance < best_distance || (distance == best_distance && distance < HUGE_VAL &&
                                        (!best || shape->object.id.slot < best->object.id.slot));
}

// ---- search.c

hexa_status hx_make_filter(const hexa_world *world, const hexa_query_def *query,
                           hx_shape_filter *filter);

// A host's convex solid, where it asks about it. Free its geometry when done.
typedef struct hx_query_solid {
    hx_geometry geometry;
    hx_frame frame;
} hx_query_solid;

hexa_status hx_make_query_solid(const hexa_geometry *geometry, hexa_pose pose,
                                hx_query_solid *solid);

static inline hx_placed_geometry hx_query_placed(const hx_query_solid *solid) {
    return (hx_placed_geometry){&solid->geometry, &solid->frame};
}

// ---- cast.c

typedef struct hx_cast_hit {
    hx_shape *shape; // or null
    double distance;
    hexa_vec3 point, normal;
} hx_cast_hit;

hx_cast_hit hx_cast_ray(const hexa_world *world, const hx_shape_filter *filter, hx_ray ray);

// A convex solid is moved along `direction`, of unit length, until it comes as near as `skin` to a
// shape. With a `creep`, it may go that much nearer to what it is nearer to already.
typedef struct hx_solid_cast {
    hx_placed_geometry solid;
    hexa_vec3 direction;
    double length;
    double skin, creep;
} hx_solid_cast;

hx_cast_hit hx_cast_solid(const hexa_world *world, const hx_shape_filter *filter,
                          const hx_solid_cast *cast);

#endif
