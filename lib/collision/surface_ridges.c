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
    pressure.by_face = feature->count > 2 && vec_dot(feature->normal, normal) < -HX_COS_LYING;
    return pressure;
}

typedef struct edge_touch {
    hx_convex edge;
    bool touches, stands_out;
    hx_gap gap;
    hx_feature of_solid;
} edge_touch;

static void judge(const hx_convex *solid, const hx_facet *facet, int index, edge_touch *met) {
    hx_convex_feature(solid, vec_scale(met->gap.normal, -1), &met->of_solid);
    hx_pressure pressure = pressure_of(&met->of_solid, met->gap.normal);
    met->stands_out = hx_ridge_stands_out(facet, index, &pressure);
}

// The shortest way out of a bare edge may lead into its facets. The wedge that they make bars it.
static void retry_as_wedge(const hx_convex *solid, const hx_facet *facet, int index,
                           edge_touch *met) {
    const hexa_vec3 points[] = {met->edge.points[0], met->edge.points[1],
                                facet->triangle.corners[(index + 2) % 3],
                                facet->edges[index].neighbour.far_corner};
    hx_convex wedge;
    hx_convex_of_points(points, 4, &wedge);
    hx_gap bare = met->gap;
    met->gap = hx_convex_gap(solid, &wedge, 0);
    hexa_vec3 on_wedge = vec_add_scaled(met->gap.point, met->gap.normal, -met->gap.distance);
    hexa_vec3 along = vec_sub(points[1], points[0]);
    hexa_vec3 on_edge =
        vec_add_scaled(points[0], along, segment_share(along, vec_sub(on_wedge, points[0])));
    if (hexa_vec3_distance(on_wedge, on_edge) < HX_LYING * -met->gap.distance) {
        judge(solid, facet, index, met);
    }
    met->gap = met->stands_out ? met->gap : bare;
}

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
    if (!met->touches) {
        return;
    }
    judge(solid, facet, index, met);
    if (!met->stands_out && facet->edges[index].bend == HX_BEND_RIDGE && solid->geometry) {
        retry_as_wedge(solid, facet, index, met);
    }
}

bool hx_yields_to_rival(hx_surface_touch *touch, const hx_facet *facet, int index, double depth) {
    edge_touch met;
    meet_edge(touch, facet, index, &met);
    double shorter = (1 - HX_FLAT) * depth;
    if (met.touches && -met.gap.distance < shorter &&
        hx_ridge_stands_out(facet, index, &(hx_pressure){.normal = met.gap.normal})) {
        return true;
    }
    return depth_behind(&touch->solid, facet->triangle.corners[index],
                        hx_neighbour_normal(facet, index)) < shorter;
}

// The shortest way out of an edge that has only just come under a face is sideways, into the
// surface. If that face lies on one of the edge's facets, it is held all the same.
static void add_beside(hx_surface_touch *touch, const edge_touch *met, hexa_vec3 normal) {
    double depth = depth_behind(&touch->solid, met->edge.points[0], normal);
    if (depth > touch->shallow) {
        return;
    }
    hx_feature of_solid;
    hx_feature of_edge;
    hx_convex_feature(&touch->solid, vec_scale(normal, -1), &of_solid);
    hx_convex_feature(&met->edge, normal, &of_edge);
    if (pressure_of(&of_solid, normal).by_face) {
        hx_add_overlap(&of_solid, &of_edge, (hx_gap){.distance = HUGE_VAL, .normal = normal},
                       touch->manifold);
    } else if (touch->beside_ridge.depth < 0 || depth < touch->beside_ridge.depth) {
        touch->beside_ridge = (hx_touch_point){met->gap.point, normal, hx_max(depth, 0)};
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
        add_beside(touch, &met, facet->normal);
        add_beside(touch, &met, hx_neighbour_normal(facet, index));
    }
}

// A ridge belongs to the first of its facets, unless only one of them sees it as a ridge.
static bool owns_edge(const hx_facet *facet, int index) {
    const hx_facet_edge *edge = &facet->edges[index];
    return edge->bend == HX_BEND_RIM ||
           (edge->bend == HX_BEND_RIDGE &&
            (facet->index < edge->neighbour.index || hx_is_behind_neighbour(facet, index)));
}

void hx_add_ridges(hx_surface_touch *touch, const hx_facet *facet) {
    for (int edge = 0; edge < 3; edge++) {
        if (owns_edge(facet, edge)) {
            add_edge(touch, facet, edge);
        }
    }
}
