// Distance by the method of Gilbert, Johnson and Keerthi (1988).
#include "collision/distance.h"

#define MOST_STEPS 64
#define ROUNDING 1e-14 // of the greatest length in the problem
#define SLIVER 1e-24   // the squared sine of an angle that leaves a triangle with no normal

// The point of a simplex that is nearest to the origin, and the corners that it needs.
typedef struct nearest_point {
    hexa_vec3 point, on_a;
    double squared;
    unsigned corners; // a bit for each
} nearest_point;

static nearest_point at_corner(const hx_simplex *simplex, int i) {
    hx_support corner = simplex->corners[i];
    return (nearest_point){corner.point, corner.on_a, vec_dot(corner.point, corner.point), 1U << i};
}

static nearest_point nearer(nearest_point a, nearest_point b) {
    return b.squared < a.squared ? b : a;
}

// The point comes from cross products, which keep its direction true however near it lies.
static nearest_point on_edge(const hx_simplex *simplex, int i, int j) {
    hx_support from = simplex->corners[i];
    hx_support to = simplex->corners[j];
    hexa_vec3 along = vec_sub(to.point, from.point);
    double share = segment_share(along, vec_scale(from.point, -1));
    if (share == 0 || share == 1) {
        return at_corner(simplex, share == 0 ? i : j);
    }
    hexa_vec3 point =
        vec_scale(vec_cross(along, vec_cross(from.point, along)), 1 / vec_dot(along, along));
    return (nearest_point){point, vec_add_scaled(from.on_a, vec_sub(to.on_a, from.on_a), share),
                           vec_dot(point, point), 1U << i | 1U << j};
}

// Corner k is the newest, and so must be among those that are kept.
static nearest_point on_face(const hx_simplex *simplex, int i, int j, int k) {
    const hx_support *a = &simplex->corners[i];
    const hx_support *b = &simplex->corners[j];
    const hx_support *c = &simplex->corners[k];
    hexa_vec3 u = vec_sub(b->point, a->point);
    hexa_vec3 v = vec_sub(c->point, a->point);
    hexa_vec3 area = vec_cross(u, v);
    double squared = vec_dot(area, area);
    hexa_vec3 weights = hx_foot_weights(a->point, b->point, c->point, area);
    if (weights.x < 0 || weights.y < 0 || weights.z < 0 ||
        squared <= SLIVER * vec_dot(u, u) * vec_dot(v, v)) {
        return nearer(on_edge(simplex, i, k), on_edge(simplex, j, k));
    }
    hexa_vec3 point = vec_scale(area, vec_dot(area, a->point) / squared);
    return (nearest_point){point, hx_blend(a->on_a, b->on_a, c->on_a, weights),
                           vec_dot(point, point), 1U << i | 1U << j | 1U << k};
}

static bool holds_origin(const hx_simplex *simplex) {
    for (int i = 0; i < 3; i++) {
        hexa_vec3 apex = simplex->corners[3].point;
        hexa_vec3 area = vec_cross(vec_sub(simplex->corners[(i + 1) % 3].point, apex),
                                   vec_sub(simplex->corners[(i + 2) % 3].point, apex));
        if (vec_dot(area, vec_sub(simplex->corners[i].point, apex)) * vec_dot(area, apex) >= 0) {
            return false;
        }
    }
    return true;
}

static nearest_point on_simplex(const hx_simplex *simplex) {
    if (simplex->count == 2) {
        return on_edge(simplex, 0, 1);
    }
    if (simplex->count == 3) {
        return on_face(simplex, 0, 1, 2);
    }
    return nearer(on_face(simplex, 0, 1, 3),
                  nearer(on_face(simplex, 1, 2, 3), on_face(simplex, 2, 0, 3)));
}

static void keep_corners(hx_simplex *simplex, unsigned corners) {
    int kept = 0;
    for (int i = 0; i < simplex->count; i++) {
        if (corners >> i & 1U) {
            simplex->corners[kept++] = simplex->corners[i];
        }
    }
    simplex->count = kept;
}

static hx_gap gap_at(nearest_point nearest) {
    double distance = sqrt(nearest.squared);
    return (hx_gap){distance, vec_scale(nearest.point, 1 / distance), nearest.on_a};
}

static hx_gap core_gap(const hx_difference *difference, double reach) {
    hexa_vec3 guess = vec_sub(difference->b->center, difference->a->center);
    hx_simplex simplex = {{hx_support_of(difference, guess)}, 1};
    nearest_point nearest = at_corner(&simplex, 0);
    double touching = difference->noise * difference->noise;
    for (int step = 0; nearest.squared > touching; step++) {
        hx_gap gap = gap_at(nearest);
        hx_support next = hx_support_of(difference, vec_scale(gap.normal, -1));
        double at_least = vec_dot(gap.normal, next.point);
        if (at_least > reach || gap.distance - at_least <= difference->tolerance ||
            step == MOST_STEPS) {
            return gap;
        }
        simplex.corners[simplex.count++] = next;
        if (simplex.count == 4 && at_least <= 0 && holds_origin(&simplex)) {
            break;
        }
        nearest_point better = on_simplex(&simplex);
        if (better.squared >= nearest.squared) {
            return gap;
        }
        nearest = better;
        keep_corners(&simplex, nearest.corners);
    }
    return hx_overlap_gap(difference, simplex, nearest.on_a);
}

hx_gap hx_convex_gap(const hx_convex *a, const hx_convex *b, double reach) {
    double noise = ROUNDING * (a->size + b->size + vec_largest(a->center) + vec_largest(b->center));
    hx_difference difference = {a, b, HX_GAP_PRECISION * hx_min(a->size, b->size) + noise, noise};
    hx_gap gap = core_gap(&difference, hx_max(reach + a->radius + b->radius, 0));
    gap.distance -= a->radius + b->radius;
    gap.point = vec_add_scaled(gap.point, gap.normal, -a->radius);
    return gap;
}
