// The tree and its lists of neighbours, against trying every pair.
#include <stdlib.h>
#include <string.h>

#include "collision/broad_phase.h"
#include "support/support.h"

#define BOXES 200

typedef struct test_shape {
    hx_bounds bounds;
    int leaf;
} test_shape;

typedef struct box_crowd {
    hx_broad_phase tree;
    test_shape shapes[BOXES];
    int visits[BOXES];
} box_crowd;

static void count_visit(void *context, hx_proxy proxy) {
    box_crowd *crowd = context;
    crowd->visits[(test_shape *)proxy.owner - crowd->shapes]++;
}

// Adds, removes or nudges a box. One in twenty is large enough to have too many neighbours.
static void stir(box_crowd *crowd, uint64_t *seed) {
    int index = (int)hx_random_uniform(seed, 0, BOXES);
    test_shape *shape = &crowd->shapes[index];
    double half = index % 20 == 0 ? 0.7 : 0.2;
    if (shape->leaf == HX_NO_NODE) {
        shape->bounds = hx_bounds_around(random_vec3(seed, 1), (hexa_vec3){half, half, half});
        assert_true(hx_broad_phase_reserve(&crowd->tree));
        shape->leaf = hx_broad_phase_add(&crowd->tree, (hx_proxy){.owner = shape}, &shape->bounds);
    } else if (hx_random_uniform(seed, 0, 1) < 0.15) {
        hx_broad_phase_remove(&crowd->tree, shape->leaf);
        shape->leaf = HX_NO_NODE;
    } else {
        hexa_vec3 center = hexa_vec3_add(hx_bounds_center(&shape->bounds), random_vec3(seed, 0.05));
        shape->bounds = hx_bounds_around(center, (hexa_vec3){half, half, half});
        hx_broad_phase_move(&crowd->tree, shape->leaf, &shape->bounds,
                            hexa_vec3_scale(hx_bounds_half(&shape->bounds), 0.05));
    }
}

static void check_visits(box_crowd *crowd, const test_shape *shape, int from_leaf) {
    memset(crowd->visits, 0, sizeof crowd->visits);
    hx_broad_phase_query_near(&crowd->tree, from_leaf, &shape->bounds, count_visit, crowd);
    for (int i = 0; i < BOXES; i++) {
        const test_shape *other = &crowd->shapes[i];
        bool present = other->leaf != HX_NO_NODE;
        assert_true(crowd->visits[i] <= present);
        assert_true(crowd->visits[i] || !present || other == shape ||
                    !hx_bounds_overlap(&shape->bounds, &other->bounds));
    }
}

static void free_crowd(box_crowd *crowd) {
    hx_free(crowd->tree.nodes.items);
    hx_free(crowd->tree.neighbours.items);
    hx_free(crowd->tree.logs.items);
}

Test(broad_phase, finds_each_overlap_once_as_boxes_come_move_and_go) {
    static box_crowd crowd;
    uint64_t seed = 5;
    for (int i = 0; i < sweep_size(20000, 500000); i++) {
        stir(&crowd, &seed);
        const test_shape *shape = &crowd.shapes[i % BOXES];
        if (shape->leaf != HX_NO_NODE) {
            check_visits(&crowd, shape, shape->leaf);
            check_visits(&crowd, shape, HX_NO_NODE);
        }
    }
    free_crowd(&crowd);
}

// A search's stack relies on it. Growing gaps are the worst case for a tree arranged by surface.
Test(broad_phase, stays_shallow_for_boxes_in_a_row) {
    static box_crowd crowd;
    for (int i = 0; i < 20000; i++) {
        hx_bounds bounds =
            hx_bounds_around((hexa_vec3){pow(1.001, i), 0, 0}, (hexa_vec3){1e-4, 1, 1});
        assert_true(hx_broad_phase_reserve(&crowd.tree));
        hx_broad_phase_add(&crowd.tree, (hx_proxy){0}, &bounds);
    }
    assert_below(crowd.tree.nodes.items[crowd.tree.root].height, 40);
    free_crowd(&crowd);
}
