// A triangle of a surface as something touches it: turned toward that thing, and knowing how the
// surface bends at each of its edges. Only a ridge or a rim can be felt as an edge.
#ifndef HEXA_COLLISION_FACET_H
#define HEXA_COLLISION_FACET_H

#include "collision/convex.h"
#include "collision/surface.h"

#define HX_FLAT 1e-4 // rad: a lesser bend is none, as in a plane that was saved in floats

// A face or an edge that is tilted by less than this, rad, lies on all that it covers.
#define HX_LYING 0.02
#define HX_COS_LYING (1 - HX_LYING * HX_LYING / 2)

typedef enum hx_bend {
    HX_BEND_FLAT,
    HX_BEND_VALLEY,
    HX_BEND_RIDGE,
    HX_BEND_RIM // the surface ends
} hx_bend;

typedef struct hx_facet_edge {
    hx_bend bend;
    hx_neighbour neighbour;
    hexa_vec3 outward; // across the edge, in the facet's plane
    double run, rise;  // the neighbour's direction from the edge, along `outward` and the normal
    double width;      // of the neighbour
} hx_facet_edge;

typedef struct hx_facet {
    const hx_geometry *surface;
    const struct hx_facing *facing;
    int index;
    hx_triangle triangle;
    hexa_vec3 normal;
    double winding; // 1 if the corners run anticlockwise about the normal, else -1
    hx_facet_edge edges[3];
} hx_facet;

// Which way something presses on a surface, and how flat it is there.
typedef struct hx_pressure {
    hexa_vec3 normal; // out of the surface
    bool by_face;     // it lies along every direction
    hexa_vec3 axis;   // or along this one; zero for a point
} hx_pressure;

// Which side of a surface something touches: the one that a winding gives, or for a winding of 0
// the side of each triangle that a viewer is on.
typedef struct hx_facing {
    double winding;
    hexa_vec3 viewer;
} hx_facing;

// A heightfield faces up. A closed mesh faces out, unless it is large enough to hold the other.
static inline hx_facing hx_facing_of(const hx_geometry *surface, const hx_geometry *other,
                                     hexa_vec3 other_center) {
    double of_mesh = surface->size <= other->size ? surface->store->topology.outward : 0;
    return (hx_facing){hx_is_mesh(surface) ? of_mesh : 1, other_center};
}

// Leaves out the edges.
static inline void hx_facet_open(const hx_geometry *surface, int index, const hx_triangle *triangle,
                                 const hx_facing *facing, hx_facet *facet) {
    hexa_vec3 area = hx_triangle_area_vector(*triangle);
    facet->surface = surface;
    facet->index = index;
    for (int i = 0; i < 3; i++) {
        facet->triangle.corners[i] = hx_vec3_copy(&triangle->corners[i]);
    }
    facet->facing = facing;
    facet->winding =
        facing->winding != 0
            ? facing->winding
            : copysign(1, vec_dot(area, vec_sub(facing->viewer, triangle->corners[0])));
    facet->normal = vec_scale(area, facet->winding / hexa_vec3_length(area));
}

void hx_facet_find_edges(hx_facet *facet);

static inline double hx_facet_depth(const hx_facet *facet, hexa_vec3 point) {
    return vec_dot(facet->normal, vec_sub(facet->triangle.corners[0], point));
}

static inline bool hx_is_sharp(const hx_facet_edge *edge) {
    return edge->bend >= HX_BEND_RIDGE;
}

// On the same side of the surface as the facet's own.
static inline hexa_vec3 hx_neighbour_normal(const hx_facet *facet, int edge) {
    const hx_facet_edge *own = &facet->edges[edge];
    return vec_add_scaled(vec_scale(facet->normal, own->run), own->outward, -own->rise);
}

// How far a point lies past an edge, in the facet's plane.
static inline double hx_past_edge(const hx_facet *facet, int edge, hexa_vec3 point) {
    return vec_dot(facet->edges[edge].outward, vec_sub(point, facet->triangle.corners[edge]));
}

// Whether the neighbour across an edge is seen from its other side.
bool hx_is_behind_neighbour(const hx_facet *facet, int edge);

typedef enum hx_cover_kind {
    HX_COVER_NONE,
    HX_COVER_SECOND, // it is another facet's, just across a valley, and both should hold it
    HX_COVER_RIVAL,  // it is nearer to the facet across a ridge, if it can leave that way
    HX_COVER_OWN
} hx_cover_kind;

typedef struct hx_cover {
    hx_cover_kind kind;
    int edge; // that makes it so
} hx_cover;

// Whether a point `depth` behind the facet leaves the surface through it. `slack` is how far across
// a valley it is still held.
hx_cover hx_facet_cover(const hx_facet *facet, hexa_vec3 point, double depth, double slack);

// Whether a corner, or an edge, stands out against a pressure: nothing next to it is touched first.
bool hx_corner_stands_out(const hx_facet *facet, int corner, const hx_pressure *pressure);
bool hx_edge_stands_out(const hx_facet *facet, int edge, hx_neighbour neighbour,
                        const hx_pressure *pressure);

// The same once its edges have been found.
static inline bool hx_ridge_stands_out(const hx_facet *facet, int edge,
                                       const hx_pressure *pressure) {
    return hx_edge_stands_out(facet, edge, facet->edges[edge].neighbour, pressure);
}

#endif
