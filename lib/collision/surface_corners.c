// Where a ball, or a corner of a solid, lies behind a facet.
#include "collision/ray.h"
#include "collision/surface_touch.h"

#define NEAR_RIDGE 20 // times its depth, within which a corner may have a shorter way out

// A ball touches only where the surface is nearest to it among what lies round about.
void hx_add_ball(hx_surface_touch *touch, const hx_facet *facet, hexa_vec3 center) {
    double radius = touch->solid.radius;
    double behind = hx_facet_depth(facet, center);
    if (behind < -radius) {
        return;
    }
    hx_ball_gap found = ball_to_triangle(center, radius, facet->triangle.corners,
                                         vec_scale(facet->normal, facet->winding));
    if (found.gap.distance > 0) {
        return;
    }
    if (found.edge == HX_NO_EDGE) {
        if (behind <= 0) {
            hx_gap gap = ball_to_plane(center, radius, facet->triangle.corners[0], facet->normal);
            hx_manifold_add(touch->manifold, hx_touch_of(gap));
        }
        return;
    }
    hx_neighbour next = hx_surface_neighbour(facet->surface, facet->index, (int)found.edge);
    if (hx_edge_stands_out(facet, (int)found.edge, next,
                           &(hx_pressure){.normal = found.gap.normal})) {
        bool rim = next.index == HX_NO_TWIN || found.share == 0 || found.share == 1;
        hx_manifold_add(rim ? &touch->rims : touch->manifold, hx_touch_of(found.gap));
    }
}

// Whether the way from a corner to the solid's centre crosses the surface, and does not go round
// it.
static bool has_pierced(const hx_surface_touch *touch, const hx_facet *facet, hexa_vec3 corner,
                        double depth) {
    hexa_vec3 way = vec_sub(touch->solid.center, corner);
    double climb = vec_dot(way, facet->normal);
    hexa_vec3 crossing = vec_add_scaled(corner, way, depth / hx_max(climb, HX_TINY));
    bool within = true;
    for (int i = 0; i < 3; i++) {
        within = within &&
                 (facet->edges[i].bend == HX_BEND_FLAT || hx_past_edge(facet, i, crossing) <= 0);
    }
    hx_ray ray = {touch->solid.center, hexa_vec3_normalize(vec_scale(way, -1)),
                  hexa_vec3_length(way)};
    return within ||
           hx_ray_meet(&ray, (hx_placed_geometry){touch->surface, &HX_SAME_FRAME}).distance <=
               ray.length;
}

static bool leaves_by_a_ridge(hx_surface_touch *touch, const hx_facet *facet, hexa_vec3 corner,
                              double depth) {
    for (int i = 0; i < 3; i++) {
        if (hx_is_sharp(&facet->edges[i]) && hx_past_edge(facet, i, corner) > -NEAR_RIDGE * depth &&
            hx_yields_to_rival(touch, facet, i, depth)) {
            return true;
        }
    }
    return false;
}

void hx_add_corner(hx_surface_touch *touch, const hx_facet *facet, hexa_vec3 corner) {
    double depth = hx_facet_depth(facet, corner);
    if (depth < 0 || depth > touch->shallow) {
        return;
    }
    hx_cover cover = hx_facet_cover(facet, corner, depth, touch->shallow);
    if (cover.kind == HX_COVER_NONE || leaves_by_a_ridge(touch, facet, corner, depth)) {
        return;
    }
    hx_touch_point point = {corner, facet->normal, depth};
    if (cover.kind == HX_COVER_SECOND) {
        hx_manifold_add(&touch->seconds, point);
    } else if (has_pierced(touch, facet, corner, depth)) {
        hx_manifold_add(touch->manifold, point);
    }
}
