// Two convex solids: their gap gives the normal, and the features that face each other the points.
#include "collision/colliders.h"
#include "collision/distance.h"

#define FACING 0.7       // the cosine beyond which a face bounds the other feature
#define PARALLEL 0.999   // the same for two edges
#define SAME_NORMAL 1e-5 // rad, within which a face's own normal is the more exact
#define SAME_DEPTH 1e-6  // of the smaller solid's size

// Cuts away what lies on the `outward` side of a plane through `point`.
static void clip(hx_feature *polygon, hexa_vec3 point, hexa_vec3 outward) {
    hexa_vec3 whole[2 * HX_FEATURE_CORNERS + 1];
    int count = polygon->count;
    for (int i = 0; i < count; i++) {
        whole[i] = polygon->corners[i];
    }
    polygon->count = 0;
    for (int i = 0; i < count && polygon->count < 2 * HX_FEATURE_CORNERS; i++) {
        hexa_vec3 from = whole[i];
        hexa_vec3 to = whole[i + 1 < count ? i + 1 : 0];
        double from_out = vec_dot(outward, vec_sub(from, point));
        double to_out = vec_dot(outward, vec_sub(to, point));
        if (from_out <= 0) {
            polygon->corners[polygon->count++] = from;
        }
        if ((from_out <= 0) != (to_out <= 0) && (count > 2 || i == 0)) {
            polygon->corners[polygon->count++] =
                vec_add_scaled(from, vec_sub(to, from), from_out / (from_out - to_out));
        }
    }
}

static hexa_vec3 edge_of(const hx_feature *polygon, int corner) {
    return vec_sub(polygon->corners[(corner + 1) % polygon->count], polygon->corners[corner]);
}

// A face bounds by its sides, seen along `outward`, and an edge by its ends.
static void clip_to(hx_feature *incident, const hx_feature *reference, hexa_vec3 outward) {
    for (int i = 0; i < reference->count; i++) {
        hexa_vec3 edge = edge_of(reference, i);
        clip(incident, reference->corners[i],
             reference->count > 2 ? vec_cross(edge, outward) : vec_scale(edge, -1));
    }
}

// `sign` turns the gap's normal out of the reference. Returns the greatest depth that it added.
static double add_clipped(const hx_feature *reference, hx_feature *incident, hexa_vec3 normal,
                          double sign, hx_manifold *manifold) {
    hexa_vec3 outward = vec_scale(normal, sign);
    if (hexa_vec3_distance(outward, reference->normal) < SAME_NORMAL) {
        outward = reference->normal;
    }
    clip_to(incident, reference, outward);
    double slant = 1 / vec_dot(reference->normal, outward);
    double deepest = -HUGE_VAL;
    for (int i = 0; i < incident->count; i++) {
        hexa_vec3 point = incident->corners[i];
        double depth = slant * vec_dot(reference->normal, vec_sub(reference->corners[0], point));
        if (depth >= 0) {
            point = vec_add_scaled(point, outward, sign < 0 ? depth : 0);
            hx_manifold_add(manifold, (hx_touch_point){point, vec_scale(outward, sign), depth});
            deepest = hx_max(deepest, depth);
        }
    }
    return deepest;
}

static double facing_of(const hx_feature *feature, hexa_vec3 direction) {
    return feature->count > 2 ? vec_dot(feature->normal, direction) : 0;
}

static bool are_parallel_edges(const hx_feature *a, const hx_feature *b) {
    return a->count == 2 && b->count == 2 &&
           fabs(vec_dot(hexa_vec3_normalize(edge_of(a, 0)), hexa_vec3_normalize(edge_of(b, 0)))) >
               PARALLEL;
}

void hx_add_overlap(hx_feature *of_a, hx_feature *of_b, hx_gap gap, hx_manifold *manifold) {
    double facing_a = facing_of(of_a, vec_scale(gap.normal, -1));
    double facing_b = facing_of(of_b, gap.normal);
    double deepest = -HUGE_VAL;
    if (facing_a > FACING && facing_a > facing_b) {
        deepest = add_clipped(of_a, of_b, gap.normal, -1, manifold);
    } else if (facing_b > FACING || are_parallel_edges(of_a, of_b)) {
        deepest = add_clipped(of_b, of_a, gap.normal, 1, manifold);
    }
    if (deepest < -gap.distance - SAME_DEPTH * manifold->size) {
        hx_manifold_add(manifold, hx_touch_of(gap));
    }
}

// In the second one's frame, so that nothing is lost far from the origin.
void hx_collide_solids(hx_placed_geometry a, hx_placed_geometry b, hx_manifold *manifold) {
    hx_frame relative = hx_frame_seen_from(b.frame, a.frame);
    hx_convex first;
    hx_convex second;
    hx_convex_of_solid(a.geometry, &relative, &first);
    hx_convex_of_solid(b.geometry, &HX_SAME_FRAME, &second);
    hx_gap gap = hx_convex_gap(&first, &second, 0);
    if (gap.distance > 0) {
        return;
    }
    hx_feature of_a;
    hx_feature of_b;
    hx_convex_feature(&first, vec_scale(gap.normal, -1), &of_a);
    hx_convex_feature(&second, gap.normal, &of_b);
    hx_add_overlap(&of_a, &of_b, gap, manifold);
    hx_manifold_apply(manifold, b.frame);
}
