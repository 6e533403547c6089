// The ground that all of a batch's copies share.
#ifndef HEXA_BATCH_GROUND_H
#define HEXA_BATCH_GROUND_H

#include <hexa/shape.h>
#include <hexa/world.h>

#include "base/frame.h"
#include "batch/field.h"

typedef struct hx_ground {
    hx_arena arena;
    hexa_world *store; // which has checked the shapes, and holds their arrays
    hexa_shape_def *shapes;
    int count;
    bool given;      // it is not the default plane
    bool simple;     // it is one plane or one heightfield
    hexa_pose pose;  // of that one, or else with z against gravity
    hx_frame frame;  // the same
    bool moved;      // that is not the world's own frame
    hx_field *field; // of a simple heightfield, or null
} hx_ground;

// With no shapes it is the plane z = 0. It starts as all zeros, and is freed even if this failed.
hexa_status hx_ground_make(hx_ground *ground, const hexa_world_def *world,
                           const hexa_shape_def *shapes, int count);
void hx_ground_free(hx_ground *ground);

// In the ground's frame, under a point of that frame; -HUGE_VAL if there is none. Unless the ground
// is simple, this casts a ray down from the point, and only one thread may call it at a time.
double hx_ground_height(const hx_ground *ground, hexa_vec3 point);

// Whether a surface needs nothing that the lanes leave out.
static inline bool hx_is_plain_surface(const hexa_shape_def *shape) {
    const hexa_traction *traction = &shape->traction;
    return shape->material.bounce == 0 && traction->rolling_friction == 0 &&
           traction->spinning_friction == 0 && hexa_vec3_length(traction->surface_velocity) == 0;
}

#endif
