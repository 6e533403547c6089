// A mesh against a mesh or a heightfield, facet by facet. A corner of either that stands out
// touches the other's face, and ridges touch where they cross.
#include "collision/colliders.h"
#include "collision/distance.h"
#include "collision/facet.h"
#include "collision/ray.h"

// Of the thinner one's thickness. Deeper points count only between triangles that cross as deeply.
#define SHALLOW 0.02

#define PARALLEL 1e-3 // rad: such ridges are left to their corners

// One of the two, and where the other's frame and centre lie in its own.
typedef struct mesh_side {
    const hx_geometry *surface;
    hx_frame other;
    hx_facing facing;
    hx_facet facet; // the one in hand
} mesh_side;

// The outer search takes the first's triangles, and the inner one the second's near each. Points
// are gathered in the second's frame.
typedef struct mesh_touch mesh_touch;

typedef struct side_search {
    hx_surface_search search;
    mesh_touch *touch;
} side_search;

struct mesh_touch {
    mesh_side sides[2];
    hx_triangle first; // the first's triangle in hand, in the second's frame
    bool first_has_edges;
    double thickness;
    double allowed; // depth, for the pair of facets in hand
    hx_manifold *manifold;
    hx_manifold seconds; // see HX_COVER_SECOND
    hx_touch_point last_hope;
};

static void open_facet(mesh_side *side, int index, const hx_triangle *triangle) {
    hx_facet_open(side->surface, index, triangle, &side->facing, &side->facet);
}

// `normal` is that of the other side's face, in that side's frame.
static bool corner_stands_out(const mesh_side *side, int corner, hexa_vec3 normal) {
    hx_pressure pressure = {.normal = vec_scale(hx_frame_rotate(&side->other, normal), -1),
                            .by_face = true};
    return hx_corner_stands_out(&side->facet, corner, &pressure);
}

// A corner of one side's facet, behind the other's.
static void add_corner(mesh_touch *touch, int own, int index) {
    const mesh_side *side = &touch->sides[own];
    const hx_facet *wall = &touch->sides[1 - own].facet;
    hexa_vec3 corner =
        hx_frame_apply(&touch->sides[1 - own].other, side->facet.triangle.corners[index]);
    hexa_vec3 push = hx_frame_rotate(&side->other, wall->normal);
    double depth = hx_facet_depth(wall, corner);
    if (depth < 0 || depth > touch->allowed || vec_dot(side->facet.normal, push) > HX_LYING) {
        return;
    }
    hx_cover cover = hx_facet_cover(wall, corner, depth, SHALLOW * touch->thickness);
    if (cover.kind == HX_COVER_NONE || !corner_stands_out(side, index, wall->normal) ||
        (cover.kind == HX_COVER_RIVAL &&
         corner_stands_out(side, index, hx_neighbour_normal(wall, cover.edge)))) {
        return;
    }
    hx_touch_point found = {corner, wall->normal, depth};
    if (own == 1) {
        found = (hx_touch_point){vec_add_scaled(side->facet.triangle.corners[index], push, depth),
                                 vec_scale(push, -1), depth};
    }
    hx_manifold_add(cover.kind == HX_COVER_SECOND ? &touch->seconds : touch->manifold, found);
}

static hx_gap triangles_gap(const mesh_touch *touch) {
    hx_convex first;
    hx_convex second;
    hx_convex_of_points(touch->first.corners, 3, &first);
    hx_convex_of_points(touch->sides[1].facet.triangle.corners, 3, &second);
    return hx_convex_gap(&first, &second, 0);
}

static void add_crossing(mesh_touch *touch, int first_edge, int second_edge) {
    const hx_facet *second = &touch->sides[1].facet;
    hexa_vec3 from = touch->first.corners[first_edge];
    hexa_vec3 u = vec_sub(touch->first.corners[hx_next_corner(first_edge)], from);
    hexa_vec3 start = second->triangle.corners[second_edge];
    hexa_vec3 v = vec_sub(second->triangle.corners[hx_next_corner(second_edge)], start);
    hexa_vec3 across = vec_cross(u, v);
    hexa_vec3 offset = vec_sub(start, from);
    double squared = vec_dot(across, across);
    double on_first = vec_dot(vec_cross(offset, v), across);
    double on_second = vec_dot(vec_cross(offset, u), across);
    if (squared <= PARALLEL * PARALLEL * vec_dot(u, u) * vec_dot(v, v) ||
        hx_min(on_first, on_second) < 0 || hx_max(on_first, on_second) > squared) {
        return;
    }
    hexa_vec3 normal = vec_scale(across, copysign(1 / sqrt(squared), vec_dot(across, offset)));
    hexa_vec3 into_second = hx_frame_rotate(&touch->sides[0].other, vec_scale(normal, -1));
    double depth = vec_dot(normal, offset);
    if (depth <= touch->allowed && vec_dot(normal, second->normal) > 0 &&
        hx_ridge_stands_out(second, second_edge,
                            &(hx_pressure){.normal = normal, .by_face = true}) &&
        hx_ridge_stands_out(&touch->sides[0].facet, first_edge,
                            &(hx_pressure){.normal = into_second, .by_face = true}) &&
        depth <= -2 * triangles_gap(touch).distance) {
        hx_manifold_add(
            touch->manifold,
            (hx_touch_point){vec_add_scaled(from, u, on_first / squared), normal, depth});
    }
}

// If the two triangles cross, they allow deep points, and give one in case no other is found.
static void test_crossing(mesh_touch *touch, double depth) {
    const hx_facet *facet = &touch->sides[1].facet;
    hx_gap gap = triangles_gap(touch);
    double hope = hx_min(depth, -2 * gap.distance);
    touch->allowed = hx_max(touch->allowed, -2 * gap.distance);
    if (gap.distance <= 0 && hope > touch->last_hope.depth) {
        touch->last_hope = (hx_touch_point){gap.point, facet->normal, hope};
    }
}

static void visit_second(hx_surface_search *search, int index, const hx_triangle *triangle) {
    mesh_touch *touch = ((side_search *)search)->touch;
    hx_facet *first = &touch->sides[0].facet;
    hx_facet *second = &touch->sides[1].facet;
    open_facet(&touch->sides[1], index, triangle);
    double depth = -HUGE_VAL;
    for (int i = 0; i < 3; i++) {
        depth = hx_max(depth, hx_facet_depth(second, touch->first.corners[i]));
    }
    if (depth < 0) {
        return;
    }
    touch->allowed = SHALLOW * touch->thickness;
    if (depth > touch->allowed || touch->last_hope.depth < 0) {
        test_crossing(touch, depth);
    }
    if (!touch->first_has_edges) {
        hx_facet_find_edges(first);
        touch->first_has_edges = true;
    }
    hx_facet_find_edges(second);
    for (int i = 0; i < 6; i++) {
        add_corner(touch, i / 3, i % 3);
    }
    for (int i = 0; i < 9; i++) {
        if (hx_is_sharp(&first->edges[i / 3]) && hx_is_sharp(&second->edges[i % 3])) {
            add_crossing(touch, i / 3, i % 3);
        }
    }
}

static void visit_first(hx_surface_search *search, int index, const hx_triangle *triangle) {
    mesh_touch *touch = ((side_search *)search)->touch;
    open_facet(&touch->sides[0], index, triangle);
    touch->first = hx_triangle_apply(&touch->sides[1].other, triangle);
    touch->first_has_edges = false;
    hx_bounds bounds = hx_bounds_of_points(touch->first.corners, 3);
    side_search near = {
        {.region = hx_bounds_grow(&bounds, SHALLOW * touch->thickness), .visit = visit_second},
        touch};
    hx_search_surface(touch->sides[1].surface, &near.search);
}

static void stop_at_any(hx_surface_search *search, int index, const hx_triangle *triangle) {
    (void)index, (void)triangle;
    search->cutoff = -1;
}

// A box of the first's triangles is worth opening if any of the second's is near it.
static double rank_by_company(const hx_surface_search *search, const hx_bounds *bounds) {
    const mesh_touch *touch = ((const side_search *)search)->touch;
    hx_bounds there = hx_bounds_apply(&touch->sides[1].other, bounds);
    hx_surface_search any = {.region = hx_bounds_grow(&there, SHALLOW * touch->thickness),
                             .visit = stop_at_any};
    hx_search_surface(touch->sides[1].surface, &any);
    return any.cutoff < 0 ? 0 : HUGE_VAL;
}

// The other may be concave, and its centre behind a face that it touches. So a closed mesh turns
// one side to it throughout: the side that its centre can see.
static void meet(mesh_side *side, hx_placed_geometry own, hx_placed_geometry other) {
    side->surface = own.geometry;
    side->other = hx_frame_seen_from(own.frame, other.frame);
    side->facing = hx_facing_of(own.geometry, other.geometry,
                                hx_frame_apply(&side->other, other.geometry->center));
    double outward = own.geometry->store->topology.outward;
    if (side->facing.winding == 0 && outward != 0) {
        hx_ray ray = {side->facing.viewer, hexa_vec3_normalize((hexa_vec3){3, 5, 7}), HUGE_VAL};
        hx_ray_hit hit = hx_ray_meet(&ray, (hx_placed_geometry){own.geometry, &HX_SAME_FRAME});
        side->facing.winding = hit.distance == HUGE_VAL ? outward : hit.from_behind ? -1 : 1;
    }
}

// One that has sunk right into a heightfield crosses none of its triangles.
static void add_if_buried(const mesh_touch *touch) {
    const hx_geometry *ground = touch->sides[1].surface;
    hexa_vec3 point =
        hx_frame_apply(&touch->sides[1].other, touch->sides[0].surface->form.vertices[0]);
    hx_triangle over;
    if (!hx_is_mesh(ground) && hx_is_buried(ground, point, &over)) {
        hexa_vec3 normal = hexa_vec3_normalize(hx_triangle_area_vector(over));
        hx_manifold_add(touch->manifold,
                        hx_touch_of(ball_to_plane(point, 0, over.corners[0], normal)));
    }
}

void hx_collide_mesh_and_surface(hx_placed_geometry a, hx_placed_geometry b,
                                 hx_manifold *manifold) {
    mesh_touch touch = {.thickness = hx_min(a.geometry->thickness, b.geometry->thickness),
                        .manifold = manifold,
                        .seconds.size = manifold->size,
                        .last_hope.depth = -1};
    meet(&touch.sides[0], a, b);
    meet(&touch.sides[1], b, a);
    side_search outer = {{HX_EVERYWHERE, 0, rank_by_company, visit_first}, &touch};
    hx_search_surface(a.geometry, &outer.search);
    hx_manifold_second(manifold, &touch.seconds);
    if (manifold->count == 0 && touch.last_hope.depth >= 0) {
        hx_manifold_add(manifold, touch.last_hope);
    } else if (manifold->count == 0) {
        add_if_buried(&touch);
    }
    hx_manifold_apply(manifold, b.frame);
}
