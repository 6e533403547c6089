// The work of colliding a convex solid with a surface, in the surface's frame.
#ifndef HEXA_COLLISION_SURFACE_TOUCH_H
#define HEXA_COLLISION_SURFACE_TOUCH_H

#include "collision/colliders.h"
#include "collision/distance.h"
#include "collision/facet.h"

typedef struct hx_surface_touch {
    hx_surface_search search;
    const hx_geometry *surface;
    const hx_geometry *geometry;
    hx_convex solid;
    hx_facing facing;
    double shallow; // m
    hx_manifold *manifold;
    hx_manifold rims;    // the points on edges that have no neighbour
    hx_manifold seconds; // see HX_COVER_SECOND

    // For an overlap that gives no other point: the shallowest facet beside a ridge in the solid,
    // or else the facet that it is deepest in. Their depths start negative.
    hx_touch_point beside_ridge, last_hope;

    hx_clear_plane clear;

    // The solid's feature toward the last facet, which the next one often shares.
    hexa_vec3 lowest_for;
    hx_feature lowest;
} hx_surface_touch;

static inline bool hx_is_near_solid(const hx_surface_touch *touch, const hx_bounds *in_solid,
                                    double margin) {
    hx_bounds roomy = hx_bounds_grow(&touch->geometry->bounds, margin);
    return hx_bounds_overlap(in_solid, &roomy);
}

// A quick test that rules out most edges and triangles that the solid does not touch.
static inline bool hx_may_reach(const hx_surface_touch *touch, const hexa_vec3 *points, int count) {
    if (hx_is_behind(&touch->clear, points, count, HX_FLAT * touch->shallow)) {
        return false;
    }
    hx_bounds in_solid = hx_bounds_empty();
    for (int i = 0; i < count; i++) {
        hx_bounds_add(&in_solid, hx_frame_unapply(&touch->solid.frame, points[i]));
    }
    return hx_is_near_solid(touch, &in_solid, HX_FLAT * touch->shallow);
}

// Whether a gap is open. If so, it may rule out more.
static inline bool hx_is_clear(hx_surface_touch *touch, hx_gap gap) {
    if (gap.distance > 0) {
        touch->clear = (hx_clear_plane){
            gap.normal, -hx_convex_extent(&touch->solid, vec_scale(gap.normal, -1))};
    }
    return gap.distance > 0;
}

// ---- surface_corners.c: the solid behind a facet. A corner needs the facet's edges found.

void hx_add_ball(hx_surface_touch *touch, const hx_facet *facet, hexa_vec3 center);
void hx_add_corner(hx_surface_touch *touch, const hx_facet *facet, hexa_vec3 corner);

// ---- surface_ridges.c: the facet's edges in the solid

void hx_add_ridges(hx_surface_touch *touch, const hx_facet *facet);

// Whether a corner `depth` behind a facet would sooner leave by the facet across a ridge, or by the
// ridge itself.
bool hx_yields_to_rival(hx_surface_touch *touch, const hx_facet *facet, int index, double depth);

#endif
