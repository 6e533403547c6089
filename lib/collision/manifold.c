#include "collision/manifold.h"

// Points nearer than this share of the smaller geometry's size would give redundant rows.
#define SAME_POINT 1e-3

static void swap_points(hx_manifold *manifold, int i, int j) {
    hx_touch_point kept = manifold->points[i];
    manifold->points[i] = manifold->points[j];
    manifold->points[j] = kept;
}

// The squared distance to the nearest of the first `chosen` points. Unlike normals count as
// distance too, so that both walls of a corner keep a point.
static double novelty(const hx_manifold *manifold, int chosen, int candidate, double size) {
    const hx_touch_point *point = &manifold->points[candidate];
    double least = HUGE_VAL;
    for (int i = 0; i < chosen; i++) {
        hexa_vec3 apart = hexa_vec3_sub(point->point, manifold->points[i].point);
        double turn = 1 - hexa_vec3_dot(point->normal, manifold->points[i].normal);
        least = hx_min(least, hexa_vec3_dot(apart, apart) + turn * turn * size * size);
    }
    return least;
}

static void put_deepest_first(hx_manifold *manifold) {
    int deepest = 0;
    for (int i = 1; i < manifold->count; i++) {
        deepest = manifold->points[i].depth > manifold->points[deepest].depth ? i : deepest;
    }
    swap_points(manifold, 0, deepest);
}

static double size_of(const hx_geometry *geometry) {
    return geometry->form.kind == HEXA_GEOMETRY_PLANE
               ? HUGE_VAL
               : hexa_vec3_length(hx_bounds_half(&geometry->bounds));
}

void hx_manifold_reduce(hx_manifold *manifold, int limit, const hx_geometry *a,
                        const hx_geometry *b) {
    double size = hx_min(size_of(a), size_of(b));
    put_deepest_first(manifold);
    int chosen = 1;
    for (; chosen < limit; chosen++) {
        int best = -1;
        double best_novelty = SAME_POINT * SAME_POINT * size * size;
        for (int i = chosen; i < manifold->count; i++) {
            double value = novelty(manifold, chosen, i, size);
            best = value > best_novelty ? i : best;
            best_novelty = hx_max(value, best_novelty);
        }
        if (best < 0) {
            break;
        }
        swap_points(manifold, chosen, best);
    }
    manifold->count = chosen;
}
