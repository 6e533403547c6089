// A shape as the world keeps it.
#ifndef HEXA_PHYSICS_SHAPE_H
#define HEXA_PHYSICS_SHAPE_H

#include <hexa/shape.h>

#include "physics/body.h"
#include "physics/collider.h"

// All of a shape that a snapshot keeps.
typedef struct hx_shape_state {
    hexa_material material;
    hexa_filter filter;
    hexa_color color;
} hx_shape_state;

struct hx_shape {
    hx_object object;
    hx_body *body;
    hx_bounds bounds; // in the world; a plane's holds everything
    bool placed;      // the collider's frame is up to date
    bool sensor;
    hx_shape_state state;
    hx_frame offset; // in its body
    hx_collider collider;

    hexa_pose pose; // the same as `offset`
    double density;
    hexa_mass mass; // in its body; zero for one that has none
    int leaf;       // in the broad phase; a plane and a link's shape have none
    int body_index; // in body->shapes
};

static inline hexa_geometry_kind hx_shape_kind(const hx_shape *shape) {
    return shape->collider.geometry.form.kind;
}

static inline hexa_shape_id hx_shape_id(const hx_shape *shape) {
    return (hexa_shape_id){shape->object.id};
}

static inline hx_frame hx_shape_frame(const hx_shape *shape) {
    return hx_frame_mul(&shape->body->state.frame, &shape->offset);
}

// Its collider, where its body now is.
static inline hx_collider *hx_shape_collider(hx_shape *shape) {
    if (!shape->placed) {
        hx_frame frame = hx_shape_frame(shape);
        hx_collider_place(&shape->collider, &frame);
        shape->placed = true;
    }
    return &shape->collider;
}

// A plane or a heightfield, which nothing dynamic may carry.
static inline bool hx_is_ground(hexa_geometry_kind kind) {
    return kind == HEXA_GEOMETRY_PLANE || kind == HEXA_GEOMETRY_HEIGHTFIELD;
}

// ---- shape.c

hexa_status hx_check_shape_def(const hexa_shape_def *def, hexa_body_kind carrier);

// A shape that is in no world yet, from a def that has passed its check.
hexa_status hx_shape_make(const hexa_shape_def *def, hx_shape **shape);
void hx_shape_discard(hx_shape *shape);

// Makes room, so that the next `count` attaches to this body cannot fail.
hexa_status hx_shape_reserve(hexa_world *world, hx_body *body, int count);

// These two leave the body's mass, and what sleeps nearby, to the caller.
void hx_shape_attach(hexa_world *world, hx_body *body, hx_shape *shape);
void hx_shape_remove(hexa_world *world, hx_shape *shape);

// ---- shape_bounds.c

void hx_shape_update_bounds(hx_shape *shape);

// Brings the bounds of a root's shapes, its links' too, up to where it now is.
void hx_body_move_shapes(hexa_world *world, hx_body *root);

// Visits each shape whose bounds overlap a box, in no fixed order.
typedef void hx_shape_visitor(void *context, hx_shape *shape);
void hx_shapes_in_bounds(const hexa_world *world, const hx_bounds *bounds, hx_shape_visitor *visit,
                         void *context);

// Visits the shapes of a root and its links.
void hx_shapes_of(const hx_body *root, hx_shape_visitor *visit, void *context);

#endif
