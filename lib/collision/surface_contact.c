// A convex solid against a mesh or a heightfield, in the surface's frame.
//
// They can touch in two ways: a corner of the solid lies behind a facet, or a ridge of the surface
// lies in the solid. Neither depends on how a flat part is cut into triangles, so inner edges are
// never felt.
#include "collision/surface_touch.h"

// Of the solid's thickness. A corner that is deeper behind a facet may have gone round it.
#define SHALLOW 0.04

#define ROOMY 1.000001 // so that rounding never decides

static double rank_by_box(const hx_surface_search *search, const hx_bounds *bounds) {
    const hx_surface_touch *touch = (const hx_surface_touch *)search;
    hx_bounds in_solid = hx_bounds_unapply(&touch->solid.frame, bounds);
    return hx_is_near_solid(touch, &in_solid, touch->shallow) ? 0 : HUGE_VAL;
}

static double rank_by_ball(const hx_surface_search *search, const hx_bounds *bounds) {
    const hx_convex *ball = &((const hx_surface_touch *)search)->solid;
    hexa_vec3 gap = hx_bounds_gap(bounds, &(hx_bounds){ball->center, ball->center});
    return vec_dot(gap, gap) <= ball->radius * ball->radius ? 0 : HUGE_VAL;
}

// The facet's normal holds for a deep overlap if it is the shortest way out of the triangle.
// Returns whether the two touch.
static bool add_deep(hx_surface_touch *touch, const hx_facet *facet, double depth) {
    if (!hx_may_reach(touch, facet->triangle.corners, 3)) {
        return false;
    }
    hx_convex triangle;
    hx_convex_of_points(facet->triangle.corners, 3, &triangle);
    hx_gap gap = hx_convex_gap(&touch->solid, &triangle, 0);
    if (hx_is_clear(touch, gap)) {
        return false;
    }
    double hope = hx_min(depth, -2 * gap.distance);
    if (-gap.distance >= (1 - HX_FLAT) * depth) {
        hx_feature of_solid = touch->lowest;
        hx_feature of_facet;
        hx_convex_feature(&triangle, facet->normal, &of_facet);
        hx_add_overlap(&of_solid, &of_facet, (hx_gap){-depth, facet->normal, gap.point},
                       touch->manifold);
    } else if (hope > touch->last_hope.depth) {
        touch->last_hope = (hx_touch_point){gap.point, facet->normal, hope};
    }
    return true;
}

// How far the solid reaches behind a facet's plane.
static double find_lowest(hx_surface_touch *touch, const hx_facet *facet) {
    if (vec_largest(vec_sub(facet->normal, touch->lowest_for)) > HX_GAP_PRECISION) {
        touch->lowest_for = facet->normal;
        hx_convex_feature(&touch->solid, vec_scale(facet->normal, -1), &touch->lowest);
    }
    double depth = -HUGE_VAL;
    for (int i = 0; i < touch->lowest.count; i++) {
        depth = hx_max(depth, hx_facet_depth(facet, touch->lowest.corners[i]));
    }
    return depth;
}

static bool is_near_a_corner(const hx_surface_touch *touch, const hx_facet *facet) {
    hx_bounds bounds = hx_bounds_of_points(facet->triangle.corners, 3);
    bounds = hx_bounds_grow(&bounds, touch->shallow);
    for (int i = 0; i < touch->lowest.count; i++) {
        if (hx_bounds_contain(&bounds,
                              &(hx_bounds){touch->lowest.corners[i], touch->lowest.corners[i]})) {
            return true;
        }
    }
    return false;
}

// Rules out most triangles near a ball, and takes no root. Their plane misses it, or cuts it in a
// circle that lies wholly past an edge.
static inline bool is_out_of_reach(const hx_convex *ball, const hx_triangle *triangle) {
    const hexa_vec3 *corners = triangle->corners;
    hexa_vec3 area = hx_triangle_area_vector(*triangle);
    double height = vec_dot(area, vec_sub(ball->center, corners[0]));
    double circle = ROOMY * ball->radius * ball->radius * vec_dot(area, area) - height * height;
    if (circle < 0) {
        return true;
    }
    HX_UNROLL
    for (int i = 0; i < 3; i++) {
        hexa_vec3 along = vec_sub(corners[(i + 1) % 3], corners[i]);
        double past = vec_dot(vec_cross(vec_sub(ball->center, corners[i]), along), area);
        if (past * fabs(past) > circle * vec_dot(along, along)) {
            return true;
        }
    }
    return false;
}

static void visit_with_ball(hx_surface_search *search, int index, const hx_triangle *triangle) {
    hx_surface_touch *touch = (hx_surface_touch *)search;
    if (is_out_of_reach(&touch->solid, triangle)) {
        return;
    }
    hx_facet facet;
    hx_facet_open(touch->surface, index, triangle, &touch->facing, &facet);
    hx_add_ball(touch, &facet, touch->solid.center);
}

// Whether a capsule is clear above a triangle's plane. It takes no root.
static inline bool is_above(const hx_convex *capsule, const hx_triangle *triangle) {
    hexa_vec3 area = hx_triangle_area_vector(*triangle);
    double height = hx_min(vec_dot(area, vec_sub(capsule->points[0], triangle->corners[0])),
                           vec_dot(area, vec_sub(capsule->points[1], triangle->corners[0])));
    return height * fabs(height) > ROOMY * capsule->radius * capsule->radius * vec_dot(area, area);
}

static void visit_with_solid(hx_surface_search *search, int index, const hx_triangle *triangle) {
    hx_surface_touch *touch = (hx_surface_touch *)search;
    if (hx_is_behind(&touch->clear, triangle->corners, 3, touch->shallow) ||
        (touch->solid.point_count == 2 && !hx_is_mesh(touch->surface) &&
         is_above(&touch->solid, triangle))) {
        return;
    }
    hx_facet facet;
    hx_facet_open(touch->surface, index, triangle, &touch->facing, &facet);
    double depth = find_lowest(touch, &facet);
    if (depth < 0) {
        return;
    }
    // What the solid cannot reach can hold only the tip of a corner that has come in at a slant.
    if (depth > touch->shallow && !add_deep(touch, &facet, depth) &&
        !is_near_a_corner(touch, &facet)) {
        return;
    }
    hx_facet_find_edges(&facet);
    for (int end = 0; end < touch->solid.point_count; end++) {
        hx_add_ball(touch, &facet, touch->solid.points[end]);
    }
    for (int i = 0; touch->solid.geometry && i < touch->lowest.count; i++) {
        hx_add_corner(touch, &facet, touch->lowest.corners[i]);
    }
    hx_add_ridges(touch, &facet);
}

// Where triangles meet without sharing vertices, an edge seems to be a rim. It is not felt if it
// lies no higher than a plane that holds the solid up already.
static bool is_hidden(const hx_manifold *manifold, const hx_touch_point *rim) {
    for (int i = 0; i < manifold->count; i++) {
        const hx_touch_point *held = &manifold->points[i];
        hexa_vec3 offset = vec_sub(vec_add_scaled(rim->point, rim->normal, rim->depth),
                                   vec_add_scaled(held->point, held->normal, held->depth));
        double apart = hexa_vec3_distance(rim->normal, held->normal);
        if (vec_dot(held->normal, offset) <= HX_FLAT * hexa_vec3_length(offset) &&
            rim->depth <= held->depth && apart > HX_FLAT &&
            (apart > HX_LYING || hexa_vec3_length(offset) < HX_LYING * manifold->size)) {
            return true;
        }
    }
    return false;
}

static void finish(hx_surface_touch *touch) {
    hx_manifold *manifold = touch->manifold;
    int kept = 0;
    hx_manifold_second(manifold, &touch->seconds);
    for (int i = 0; i < touch->rims.count; i++) {
        touch->rims.points[kept] = touch->rims.points[i];
        kept += !is_hidden(manifold, &touch->rims.points[i]);
    }
    for (int i = 0; i < kept; i++) {
        hx_manifold_add(manifold, touch->rims.points[i]);
    }
    hx_touch_point fallback =
        touch->beside_ridge.depth >= 0 ? touch->beside_ridge : touch->last_hope;
    if (manifold->count == 0 && fallback.depth >= 0) {
        hx_manifold_add(manifold, fallback);
    }
}

static void search(hx_surface_touch *touch) {
    bool ball = touch->solid.point_count == 1;
    hx_bounds bounds = hx_geometry_bounds(touch->geometry, &touch->solid.frame);
    touch->shallow = SHALLOW * touch->geometry->thickness;
    touch->search = (hx_surface_search){hx_bounds_grow(&bounds, ball ? 0 : touch->shallow), 0,
                                        ball ? rank_by_ball : rank_by_box,
                                        ball ? visit_with_ball : visit_with_solid};
    touch->facing = hx_facing_of(touch->surface, touch->geometry, touch->solid.center);
    touch->rims.count = touch->seconds.count = 0;
    touch->rims.size = touch->seconds.size = touch->manifold->size;
    touch->beside_ridge = touch->last_hope = (hx_touch_point){.depth = -1};
    touch->lowest_for = vec_zero();
    touch->lowest.count = 0;
    touch->clear = (hx_clear_plane){0};
    hx_search_surface(touch->surface, &touch->search);
    finish(touch);
}

void hx_collide_solid_and_surface(hx_placed_geometry a, hx_placed_geometry b,
                                  hx_manifold *manifold) {
    hx_frame relative = hx_frame_seen_from(b.frame, a.frame);
    hx_surface_touch touch;
    touch.surface = b.geometry;
    touch.geometry = a.geometry;
    touch.manifold = manifold;
    hx_convex_of_solid(a.geometry, &relative, &touch.solid);
    hx_triangle over;
    if (!hx_is_mesh(b.geometry) && hx_is_buried(b.geometry, touch.solid.center, &over)) {
        hx_add_corners_under(&touch.solid, over.corners[0],
                             hexa_vec3_normalize(hx_triangle_area_vector(over)), manifold);
    } else {
        search(&touch);
    }
    hx_manifold_apply(manifold, b.frame);
}
