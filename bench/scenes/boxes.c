// Worlds of boxes: one great pile, a field of sleepers, and more and more separate piles.
#include <stdlib.h>

#include "../boxes/layout.h"

static void compare_engines(box_layout layout, int steps) {
    const char *space = boxes_choose_ode_space(&layout);
    const bench_case cases[] = {
        {"hexa", NULL, &boxes_on_hexa, &layout, .steps = steps, .weighed = true},
        {"ode", space, &boxes_on_ode, &layout, .steps = steps, .weighed = true},
        {"bullet", NULL, BOXES_ON_BULLET, &layout, .steps = steps, .weighed = true},
        {"jolt", NULL, BOXES_ON_JOLT, &layout, .steps = steps, .weighed = true},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    free(layout.boxes);
}

static void run_pile(void) {
    compare_engines(layout_pile(bench_size(216, 1000)), bench_size(10, 100));
}

static void run_heap(void) {
    box_layout layout = layout_pile(bench_size(216, 1000));
    layout.at_defaults = true;
    compare_engines(layout, bench_size(10, 120));
}

static void run_sleepers(void) {
    compare_engines(layout_sleepers(bench_size(20, 100), 20), bench_size(10, 200));
}

// Each row's ratio is to the one above it.
static void run_piles(void) {
    box_layout layouts[] = {layout_pyramids(10), layout_pyramids(100), layout_pyramids(1000)};
    int steps = bench_size(2, 60); // the same for all, since a pile is cheaper once it has settled
    const bench_case cases[] = {
        {"hexa", "10 piles", &boxes_on_hexa, &layouts[0], .steps = steps, .weighed = true},
        {"hexa", "100 piles", &boxes_on_hexa, &layouts[1], .steps = steps, .weighed = true},
        {"hexa", "1000 piles", &boxes_on_hexa, &layouts[2], .steps = steps, .weighed = true,
         .baseline = 1},
    };
    bench_compare(cases, bench_size(2, BENCH_COUNT_OF(cases)));
    for (int i = 0; i < BENCH_COUNT_OF(layouts); i++) {
        free(layouts[i].boxes);
    }
}

// One island, however large.
static void run_walls(void) {
    int courses = bench_size(3, 6);
    box_layout layouts[] = {layout_wall(100, courses), layout_wall(1000, courses)};
    int steps = bench_size(2, 40);
    const bench_case cases[] = {
        {"hexa", "100 boxes long", &boxes_on_hexa, &layouts[0], .steps = steps, .weighed = true},
        {"hexa", "1000 boxes long", &boxes_on_hexa, &layouts[1], .steps = steps, .weighed = true},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    free(layouts[0].boxes);
    free(layouts[1].boxes);
}

const bench_scene pile_scene = {"1,000 boxes lie awake in a bin", run_pile};
const bench_scene heap_scene = {"the same in frames of 1/60 s, at each engine's defaults",
                                run_heap};
const bench_scene sleepers_scene = {"20 boxes slide among 10,000 that sleep", run_sleepers};
const bench_scene piles_scene = {"separate piles of ten boxes, all awake", run_piles};
const bench_scene walls_scene = {"one wall of boxes, and one ten times as long", run_walls};
