// A mesh or a heightfield as one thing: numbered triangles that can be searched, and that know
// their neighbours. Everything here is in the surface's own frame.
#ifndef HEXA_COLLISION_SURFACE_H
#define HEXA_COLLISION_SURFACE_H

#include "collision/store.h"

// Visits the triangles in `region`, skipping each box of them that ranks above `cutoff`. Boxes of
// lower rank come first, and a visit may lower the cutoff. It is the first member of its caller's
// own struct.
typedef struct hx_surface_search hx_surface_search;
struct hx_surface_search {
    hx_bounds region;
    double cutoff;
    double (*rank)(const hx_surface_search *search, const hx_bounds *bounds); // or null, for 0
    void (*visit)(hx_surface_search *search, int index, const hx_triangle *triangle);
};

// What lies across an edge: a triangle or HX_NO_TWIN, and that triangle's far corner.
typedef struct hx_neighbour {
    int index;
    hexa_vec3 far_corner;
} hx_neighbour;

typedef bool hx_ring_test(const void *context, hexa_vec3 offset);

// ---- triangle_tree.c and heightfield.c: see the functions below

void hx_search_mesh(const hx_geometry *mesh, hx_surface_search *search);
hx_neighbour hx_mesh_neighbour(const hx_geometry *mesh, int index, int edge);
bool hx_mesh_ring_passes(const hx_geometry *mesh, int index, int corner, hx_ring_test *test,
                         const void *context);

void hx_search_heightfield(const hx_geometry *field, hx_surface_search *search);
hx_neighbour hx_heightfield_neighbour(const hx_geometry *field, int index, int edge);
bool hx_heightfield_ring_passes(const hx_geometry *field, int index, int corner, hx_ring_test *test,
                                const void *context);

// Whether a point lies in the ground under a heightfield. If so, gives the triangle over it.
bool hx_is_buried(const hx_geometry *field, hexa_vec3 point, hx_triangle *over);

// A quick test that rules out most boxes that are clear above a heightfield.
bool hx_bounds_reach_heightfield(const hx_geometry *field, const hx_bounds *bounds);

static inline bool hx_is_mesh(const hx_geometry *surface) {
    return surface->form.kind == HEXA_GEOMETRY_MESH;
}

static inline double hx_search_rank(const hx_surface_search *search, const hx_bounds *bounds) {
    if (!hx_bounds_overlap(bounds, &search->region)) {
        return HUGE_VAL;
    }
    return search->rank ? search->rank(search, bounds) : 0;
}

static inline bool hx_search_takes(const hx_surface_search *search, double rank) {
    return rank <= search->cutoff && rank < HUGE_VAL;
}

static inline void hx_search_surface(const hx_geometry *surface, hx_surface_search *search) {
    (hx_is_mesh(surface) ? hx_search_mesh : hx_search_heightfield)(surface, search);
}

static inline hx_neighbour hx_surface_neighbour(const hx_geometry *surface, int index, int edge) {
    return (hx_is_mesh(surface) ? hx_mesh_neighbour : hx_heightfield_neighbour)(surface, index,
                                                                                edge);
}

// Whether the offset from a corner to each vertex that shares an edge with it passes a test.
static inline bool hx_surface_ring_passes(const hx_geometry *surface, int index, int corner,
                                          hx_ring_test *test, const void *context) {
    return (hx_is_mesh(surface) ? hx_mesh_ring_passes : hx_heightfield_ring_passes)(
        surface, index, corner, test, context);
}

#endif
