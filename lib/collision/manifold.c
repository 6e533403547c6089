#include "collision/manifold.h"

// Points nearer than this share of the smaller geometry's size would give redundant rows.
#define SAME_POINT 1e-3

static void swap_points(hx_manifold *manifold, int i, int j) {
    hx_touch_point kept = manifold->points[i];
    manifold->points[i] = manifold->points[j];
    manifold->points[j] = kept;
}

// A squared distance. Unlike normals count too, so that both walls of a corner keep a point.
static double difference_of(const hx_touch_point *a, const hx_touch_point *b, double size) {
    hexa_vec3 apart = hexa_vec3_sub(a->point, b->point);
    double turn = 1 - hexa_vec3_dot(a->normal, b->normal);
    return hexa_vec3_dot(apart, apart) + turn * turn * size * size;
}

static void put_deepest_first(hx_manifold *manifold) {
    int deepest = 0;
    for (int i = 1; i < manifold->count; i++) {
        deepest = manifold->points[i].depth > manifold->points[deepest].depth ? i : deepest;
    }
    swap_points(manifold, 0, deepest);
}

void hx_manifold_reduce(hx_manifold *manifold, int limit) {
    if (manifold->count < 2) {
        return;
    }
    double size = manifold->size;
    double novelty[HX_MANIFOLD_SIZE]; // each point's least difference from a chosen one
    put_deepest_first(manifold);
    int chosen = 1;
    for (; chosen < limit; chosen++) {
        int best = -1;
        double most = SAME_POINT * SAME_POINT * size * size;
        for (int i = chosen; i < manifold->count; i++) {
            double own = difference_of(&manifold->points[i], &manifold->points[chosen - 1], size);
            novelty[i] = chosen == 1 ? own : hx_min(novelty[i], own);
            best = novelty[i] > most ? i : best;
            most = hx_max(novelty[i], most);
        }
        if (best < 0) {
            break;
        }
        swap_points(manifold, chosen, best);
        novelty[best] = novelty[chosen];
    }
    manifold->count = chosen;
}

static bool has_deeper(const hx_manifold *manifold, const hx_touch_point *second) {
    for (int i = 0; i < manifold->count; i++) {
        if (manifold->points[i].depth >= second->depth &&
            hexa_vec3_distance(manifold->points[i].point, second->point) <=
                SAME_POINT * manifold->size) {
            return true;
        }
    }
    return false;
}

void hx_manifold_second(hx_manifold *manifold, const hx_manifold *seconds) {
    for (int i = 0; i < seconds->count; i++) {
        if (has_deeper(manifold, &seconds->points[i])) {
            hx_manifold_add(manifold, seconds->points[i]);
        }
    }
}

void hx_manifold_apply(hx_manifold *manifold, const hx_frame *frame) {
    for (int i = 0; i < manifold->count; i++) {
        manifold->points[i].point = hx_frame_apply(frame, manifold->points[i].point);
        manifold->points[i].normal = hx_frame_rotate(frame, manifold->points[i].normal);
    }
}
