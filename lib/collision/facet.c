#include "collision/facet.h"

#define SEAM 1e-9     // of an edge's width; closes the cracks that rounding opens between facets
#define MOST_FLARE 20 // how much wider than deep a facet's hold may grow under a sharp valley

static hx_bend bend_of(double run, double rise) {
    if (fabs(rise) > HX_FLAT) {
        return rise > 0 ? HX_BEND_VALLEY : HX_BEND_RIDGE;
    }
    return run > 0 ? HX_BEND_FLAT : HX_BEND_RIM; // a sheet that has a triangle for each side
}

void hx_facet_find_edges(hx_facet *facet) {
    const hexa_vec3 *corners = facet->triangle.corners;
    for (int i = 0; i < 3; i++) {
        hx_facet_edge *edge = &facet->edges[i];
        hx_neighbour next = hx_surface_neighbour(facet->surface, facet->index, i);
        hexa_vec3 along = vec_sub(corners[hx_next_corner(i)], corners[i]);
        double length = hexa_vec3_length(along);
        *edge = (hx_facet_edge){
            .bend = HX_BEND_RIM,
            .neighbour = next,
            .outward = vec_scale(vec_cross(along, facet->normal), facet->winding / length),
            .run = 1,
            .width = length};
        if (next.index != HX_NO_TWIN) {
            hexa_vec3 beyond = vec_sub(next.far_corner, corners[i]);
            double run = vec_dot(beyond, edge->outward);
            double rise = vec_dot(beyond, facet->normal);
            edge->width = hx_max(sqrt(run * run + rise * rise), HX_TINY);
            edge->run = run / edge->width;
            edge->rise = rise / edge->width;
            edge->bend = bend_of(edge->run, edge->rise);
        }
    }
}

bool hx_is_behind_neighbour(const hx_facet *facet, int edge) {
    return facet->facing->winding == 0 &&
           vec_dot(hx_neighbour_normal(facet, edge),
                   vec_sub(facet->facing->viewer, facet->triangle.corners[edge])) < 0;
}

// Two facets share what lies behind their edge at the plane that halves their angle. A viewer that
// is behind the other side of a valley really looks at a ridge, and has no business near it.
static hx_cover_kind cover_at(const hx_facet *facet, int edge, double past, double depth,
                              double slack) {
    const hx_facet_edge *own = &facet->edges[edge];
    if (own->bend == HX_BEND_VALLEY && past > -slack && hx_is_behind_neighbour(facet, edge)) {
        return HX_COVER_NONE;
    }
    double flare =
        own->bend == HX_BEND_RIM ? 0 : depth * hx_min(own->rise / (1 + own->run), MOST_FLARE);
    if (past <= flare + SEAM * own->width) {
        return HX_COVER_OWN;
    }
    if (own->bend == HX_BEND_VALLEY) {
        return past <= hx_min(slack, own->width / 2) ? HX_COVER_SECOND : HX_COVER_NONE;
    }
    return own->bend == HX_BEND_RIDGE && past <= 0 ? HX_COVER_RIVAL : HX_COVER_NONE;
}

hx_cover hx_facet_cover(const hx_facet *facet, hexa_vec3 point, double depth, double slack) {
    hx_cover cover = {.kind = HX_COVER_OWN};
    for (int i = 0; i < 3 && cover.kind != HX_COVER_NONE; i++) {
        hx_cover_kind kind = cover_at(facet, i, hx_past_edge(facet, i, point), depth, slack);
        cover = kind < cover.kind ? (hx_cover){kind, i} : cover;
    }
    return cover;
}

// Of the offset to a vertex next to the one that is pressed.
static bool is_no_higher(const void *context, hexa_vec3 offset) {
    const hx_pressure *pressure = context;
    double rise = vec_dot(pressure->normal, offset);
    if (rise <= 0) {
        return true;
    }
    double length = hexa_vec3_length(offset);
    double lying = pressure->by_face ? length : fabs(vec_dot(pressure->axis, offset));
    return rise <= HX_FLAT * length + HX_LYING * lying;
}

// Nothing presses on a heightfield from below.
static bool is_outside(const hx_facet *facet, const hx_pressure *pressure) {
    return hx_is_mesh(facet->surface) || pressure->normal.z >= -HX_FLAT;
}

bool hx_corner_stands_out(const hx_facet *facet, int corner, const hx_pressure *pressure) {
    return is_outside(facet, pressure) &&
           hx_surface_ring_passes(facet->surface, facet->index, corner, is_no_higher, pressure);
}

bool hx_edge_stands_out(const hx_facet *facet, int edge, hx_neighbour neighbour,
                        const hx_pressure *pressure) {
    const hexa_vec3 *corners = facet->triangle.corners;
    hexa_vec3 along = vec_sub(corners[hx_next_corner(edge)], corners[edge]);
    if (!is_no_higher(pressure, along)) {
        return hx_corner_stands_out(facet, hx_next_corner(edge), pressure);
    }
    if (!is_no_higher(pressure, vec_scale(along, -1))) {
        return hx_corner_stands_out(facet, edge, pressure);
    }
    const hexa_vec3 wings[] = {corners[(edge + 2) % 3], neighbour.far_corner};
    for (int i = 0; i < 1 + (neighbour.index != HX_NO_TWIN); i++) {
        hexa_vec3 wing = vec_sub(wings[i], corners[edge]);
        wing = vec_add_scaled(wing, along, -vec_dot(wing, along) / vec_dot(along, along));
        if (!is_no_higher(pressure, wing)) {
            return false;
        }
    }
    return is_outside(facet, pressure);
}
