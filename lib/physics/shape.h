// A shape as the world keeps it.
#ifndef HEXA_PHYSICS_SHAPE_H
#define HEXA_PHYSICS_SHAPE_H

#include <hexa/shape.h>

#include "collision/ray.h"
#include "physics/body.h"
#include "physics/tread.h"

// All of a shape that a snapshot keeps.
typedef struct hx_shape_state {
    hexa_material material;
    hexa_traction traction;
    hexa_filter filter;
    hexa_color color;
    bool has_belt; // its surface has a velocity
} hx_shape_state;

struct hx_shape {
    hx_object object;
    hx_body *body;
    hx_bounds bounds; // in the world; a plane's holds everything. In a substep, see continuous.h.
    bool placed;      // `frame` is up to date
    bool aligned;     // `offset` does not turn it
    bool sensor;
    hx_tread tread;
    hx_shape_state state;
    hx_frame offset; // in its body
    hx_frame frame;  // in the world
    hx_geometry geometry;

    hexa_pose pose; // the same as `offset`
    double density;
    bool shared;    // its def gave a shared geometry
    bool covered;   // its link's visuals stand for it
    hexa_mass mass; // in its body; zero for one that has none
    int leaf;       // in the broad phase; a plane and a link's shape have none
    int body_index; // in body->shapes
};

static inline hexa_geometry_kind hx_shape_kind(const hx_shape *shape) {
    return shape->geometry.form.kind;
}

static inline hexa_shape_id hx_shape_id(const hx_shape *shape) {
    return (hexa_shape_id){shape->object.id};
}

static inline hx_frame hx_shape_frame(const hx_shape *shape) {
    return hx_frame_mul(&shape->body->state.frame, &shape->offset);
}

// Queries and continuous collision pass over it: see tread.h.
static inline bool hx_shape_is_band(const hx_shape *shape) {
    return shape->tread.band > 0;
}

// Where its body now is.
static inline hx_placed_geometry hx_shape_placed(hx_shape *shape) {
    const hx_frame *body = &shape->body->state.frame;
    if (!shape->placed && shape->aligned) {
        hexa_vec3 origin = hx_frame_apply(body, shape->offset.origin);
        hx_frame_copy(&shape->frame, body);
        shape->frame.origin = origin;
    } else if (!shape->placed) {
        shape->frame = hx_shape_frame(shape);
    }
    shape->placed = true;
    return (hx_placed_geometry){&shape->geometry, &shape->frame};
}

// The velocity of its surface along itself, in the world, where it has this normal.
static inline hexa_vec3 hx_shape_belt_velocity(hx_shape *shape, hexa_vec3 normal) {
    hexa_vec3 belt =
        hx_frame_rotate(hx_shape_placed(shape).frame, shape->state.traction.surface_velocity);
    return hexa_vec3_add_scaled(belt, normal, -hexa_vec3_dot(belt, normal));
}

// Whether a fast body could pass through it, by default. A world counts them.
static inline bool hx_shape_is_obstacle(const hx_shape *shape) {
    return !hx_body_is_movable(shape->body) && !shape->sensor &&
           hx_shape_kind(shape) != HEXA_GEOMETRY_PLANE;
}

// ---- shape.c

hexa_status hx_shape_find(const hexa_world *world, hexa_shape_id id, const char *field,
                          hx_shape **shape);

hexa_status hx_check_shape_def(const hexa_shape_def *def, hexa_body_kind carrier);

// A shape that is in no world yet, from a def that has passed its check.
hexa_status hx_shape_make(const hexa_shape_def *def, hx_shape **shape);
void hx_shape_discard(hx_shape *shape);

// Makes room, so that the next `count` attaches to this body cannot fail.
hexa_status hx_shape_reserve(hexa_world *world, hx_body *body, int count);

// These two leave the body's totals and mass, and what sleeps nearby, to the caller.
void hx_shape_attach(hexa_world *world, hx_body *body, hx_shape *shape);
void hx_shape_remove(hexa_world *world, hx_shape *shape);

// Adds a body's obstacles to the world's count, `sign` times.
void hx_count_obstacles(hexa_world *world, const hx_body *body, int sign);

// ---- shape_bounds.c

void hx_shape_update_bounds(hx_shape *shape);

// Brings the bounds of a root's shapes, its links' too, up to where it now is.
void hx_body_move_shapes(hexa_world *world, hx_body *root);

// The same for a loose body that has just made this motion.
void hx_body_glide_shapes(hexa_world *world, hx_body *body, const hx_motion *motion);

// Visits each shape whose bounds overlap a box, in no fixed order.
typedef void hx_shape_visitor(void *context, hx_shape *shape);
void hx_shapes_in_bounds(const hexa_world *world, const hx_bounds *bounds, hx_shape_visitor *visit,
                         void *context);

// The same, and quicker for a box about `shape`, but only for those that no force moves.
void hx_obstacles_near(const hexa_world *world, const hx_shape *shape, const hx_bounds *bounds,
                       hx_shape_visitor *visit, void *context);

// Visits each shape that a box of these half extents may meet along a ray, which the visitor may
// shorten.
void hx_shapes_along(const hexa_world *world, const hx_ray *ray, hexa_vec3 half,
                     hx_shape_visitor *visit, void *context);

// Visits the shapes of a root and its links.
void hx_shapes_of(const hx_body *root, hx_shape_visitor *visit, void *context);

#endif
