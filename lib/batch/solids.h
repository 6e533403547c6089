// A robot's shapes as the lanes collide them: balls, and rods between balls.
#ifndef HEXA_BATCH_SOLIDS_H
#define HEXA_BATCH_SOLIDS_H

#include <hexa/multibody.h>

#include "base/arena.h"
#include "collision/geometry.h"

#define HX_MOST_CORNERS 26

// A capsule's axis and radius.
typedef struct hx_rod {
    hexa_vec3 ends[2];
    double radius;
} hx_rod;

// All is in its link's frame.
typedef struct hx_solid {
    int link;
    const hexa_shape_def *shape; // whose geometry is `shared`
    hexa_geometry_kind kind;
    hx_frame frame;      // of the shape
    hexa_vec3 center;    // of a box along that frame's axes that holds it
    hexa_vec3 half;      // that box's size
    double bound;        // the radius of a ball about `center` that holds it
    hx_rod core;         // a sphere or a capsule itself; for the rest, the widest that fits inside
    bool hidden_ends[2]; // of a capsule: that end lies inside a sphere of the same link
    int corner_count;    // of a box, a hull or a mesh
    hexa_vec3 corners[HX_MOST_CORNERS];
} hx_solid;

// A sphere that moves with a link.
typedef struct hx_ball {
    int link;
    hexa_vec3 center; // in the link's frame
    double radius;
} hx_ball;

static inline bool hx_is_round(const hx_solid *solid) {
    return solid->kind == HEXA_GEOMETRY_SPHERE || solid->kind == HEXA_GEOMETRY_CAPSULE;
}

static inline bool hx_filters_meet(const hexa_shape_def *a, const hexa_shape_def *b) {
    return (a->filter.mask & b->filter.category) && (b->filter.mask & a->filter.category);
}

hx_solid hx_solid_of(int link, const hexa_shape_def *shape);

// Whether a ball lies inside another of the same link.
bool hx_ball_holds(const hx_ball *outer, const hx_ball *inner);

void hx_find_hidden_ends(hx_solid *solids, int count);

// One of a box's twelve edges, rounded off from within.
hx_rod hx_box_edge(const hx_solid *box, int index);

#endif
