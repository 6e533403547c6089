// Where a ridge or a rim of a surface lies in a solid.
#include "collision/surface_touch.h"

static double depth_behind(const hx_convex *solid, hexa_vec3 origin, hexa_vec3 normal) {
    return vec_dot(normal, origin) + hx_convex_extent(solid, vec_scale(normal, -1));
}

static hx_pressure pressure_of(const hx_feature *feature, hexa_vec3 normal) {
    hx_pressure pressure = {.normal = normal};
    if (feature->count == 2) {
        pressure.axis = hexa_vec3_normalize(vec_sub(feature->corners[1], feature->corners[0]));
    }
    pressure.by_face = feature->count > 2 && vec_dot(feature->normal, normal) < -cos(HX_LYING);
    return pressure;
}

typedef struct edge_touch {
    hx_convex edge;
    bool touches, stands_out;
    hx_gap gap;
    hx_feature of_solid;
} edge_touch;

static void meet_edge(hx_surface_touch *touch, const hx_facet *facet, int index, edge_touch *met) {
    const hx_convex *solid = &touch->solid;
    const hexa_vec3 ends[] = {facet->triangle.corners[index],
                              facet->triangle.corners[hx_next_corner(index)]};
    met->touches = met->stands_out = false;
    if (!hx_may_reach(touch, ends, 2)) {
        return;
    }
    hx_convex_of_points(ends, 2, &met->edge);
    met->gap = solid->point_count == 2
                   ? rod_to_edge(solid->points, solid->radius, ends[0], ends[1], facet->normal)
                   : hx_convex_gap(solid, &met->edge, 0);
    met->touches = !hx_is_clear(touch, met->gap);
    if (met->touches) {
        hx_convex_feature(solid, vec_scale(met->gap.normal, -1), &met->of_solid);
        hx_pressure pressure = pressure_of(&met->of_solid, met->gap.normal);
        met->stands_out = hx_ridge_stands_out(facet, index, &pressure);
    }
}

bool hx_yields_to_rival(hx_surface_touch *touch, const hx_facet *facet, int index, double depth) {
    edge_touch met;
    meet_edge(touch, facet, index, &met);
    return met.stands_out || depth_behind(&touch->solid, facet->triangle.corners[index],
                                          hx_neighbour_normal(facet, index)) <= depth;
}

// The shortest way out of an edge that has only just come under a face is sideways, into the
// surface. If that face lies on one of the edge's facets, it is held all the same.
static void add_under_face(hx_surface_touch *touch, const hx_facet *facet, int index,
                           const hx_convex *edge) {
    for (int side = 0; side < 1 + (facet->edges[index].bend == HX_BEND_RIDGE); side++) {
        hexa_vec3 normal = side ? hx_neighbour_normal(facet, index) : facet->normal;
        if (depth_behind(&touch->solid, edge->points[0], normal) > touch->shallow) {
            continue;
        }
        hx_feature of_solid;
        hx_feature of_edge;
        hx_convex_feature(&touch->solid, vec_scale(normal, -1), &of_solid);
        hx_convex_feature(edge, normal, &of_edge);
        if (pressure_of(&of_solid, normal).by_face) {
            hx_add_overlap(&of_solid, &of_edge, (hx_gap){.distance = HUGE_VAL, .normal = normal},
                           touch->manifold);
        }
    }
}

static void add_edge(hx_surface_touch *touch, const hx_facet *facet, int index) {
    edge_touch met;
    meet_edge(touch, facet, index, &met);
    if (met.stands_out) {
        hx_feature of_edge;
        hx_convex_feature(&met.edge, met.gap.normal, &of_edge);
        hx_add_overlap(&met.of_solid, &of_edge, met.gap,
                       facet->edges[index].bend == HX_BEND_RIM ? &touch->rims : touch->manifold);
    } else if (met.touches && touch->solid.geometry) {
        add_under_face(touch, facet, index, &met.edge);
    }
}

// A ridge belongs to the first of its facets, unless only one of them sees it as a ridge.
static bool owns_edge(const hx_surface_touch *touch, const hx_facet *facet, int index) {
    const hx_facet_edge *edge = &facet->edges[index];
    return edge->bend == HX_BEND_RIM ||
           (edge->bend == HX_BEND_RIDGE &&
            (facet->index < edge->neighbour.index ||
             (touch->viewer && hx_is_behind_neighbour(facet, index, *touch->viewer))));
}

void hx_add_ridges(hx_surface_touch *touch, const hx_facet *facet) {
    for (int edge = 0; edge < 3; edge++) {
        if (owns_edge(touch, facet, edge)) {
            add_edge(touch, facet, edge);
        }
    }
}
