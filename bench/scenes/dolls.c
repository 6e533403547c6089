// One ragdoll, and twenty, fall into a heap.
#include <stdlib.h>

#include "../dolls/engine.h"

#define SECONDS 4

typedef struct doll_drop {
    const doll_engine *engine;
    int doll_count;
    int steps;
} doll_drop;

typedef struct doll_heap {
    const doll_drop *drop;
    void *state; // the engine's
} doll_heap;

static void *create(const void *setup) {
    doll_heap *heap = bench_allocate(1, sizeof *heap);
    heap->drop = setup;
    heap->state = heap->drop->engine->create(heap->drop->doll_count);
    return heap;
}

static void run(void *state, int steps) {
    const doll_heap *heap = state;
    for (int step = 0; step < steps; step++) {
        heap->drop->engine->step(heap->state);
    }
}

static void destroy(void *state) {
    doll_heap *heap = state;
    heap->drop->engine->destroy(heap->state);
    free(heap);
}

static void measure(const doll_heap *heap, doll_errors *worst) {
    for (int i = 0; i < heap->drop->doll_count; i++) {
        hexa_pose poses[DOLL_PARTS];
        for (int part = 0; part < DOLL_PARTS; part++) {
            poses[part] = heap->drop->engine->pose(heap->state, i, part);
        }
        doll_layout doll = doll_lay_out(i);
        doll_measure(&doll, poses, worst);
    }
}

static double mean_height(const doll_heap *heap) {
    int count = heap->drop->doll_count * DOLL_PARTS;
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += heap->drop->engine->pose(heap->state, i / DOLL_PARTS, i % DOLL_PARTS).position.y;
    }
    return sum / count;
}

// The errors are the worst after any step of a replay, so that measuring them is not timed.
static void report(void *state, bench_row *row) {
    const doll_heap *timed = state;
    doll_heap *replay = create(timed->drop);
    doll_errors worst = {0};
    for (int step = 0; step < timed->drop->steps; step++) {
        run(replay, 1);
        measure(replay, &worst);
    }
    destroy(replay);
    bench_add(row, "gap_mm", 1000 * worst.gap);
    bench_add(row, "overshoot_deg", worst.overshoot * 180 / HEXA_PI);
    bench_add(row, "height_m", mean_height(timed));
}

// A brief run is as long, since the worst gaps open as the last doll lands.
static void compare_engines(int doll_count) {
    static const bench_driver driver = {create, run, report, destroy};
    int steps = (int)lround(SECONDS / DOLL_STEP);
    const doll_drop drops[] = {{&dolls_on_hexa, doll_count, steps},
                               {DOLLS_ON_BULLET, doll_count, steps},
                               {DOLLS_ON_JOLT, doll_count, steps}};
    const bench_case cases[] = {
        {"hexa", NULL, &driver, &drops[0], .steps = steps},
        {"bullet", NULL, drops[1].engine ? &driver : NULL, &drops[1], .steps = steps},
        {"jolt", NULL, drops[2].engine ? &driver : NULL, &drops[2], .steps = steps},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
}

static void run_ragdoll(void) {
    compare_engines(1);
}

static void run_ragdolls(void) {
    compare_engines(20);
}

const bench_scene ragdoll_scene = {"a ragdoll of 15 capsules falls", run_ragdoll};
const bench_scene ragdolls_scene = {"20 ragdolls fall into a heap", run_ragdolls};
