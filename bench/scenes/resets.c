// Resets of 4,096 copies, to random places on a field of 1301 by 2101 samples.
#include <hexa/batch.h>
#include <hexa/terrain.h>
#include <stdlib.h>

#include "../bench.h"

#define KINDS 13
#define LEVELS 21
#define TILE 5.0 // m

typedef struct field_batch {
    hexa_batch *batch;
    hexa_terrain *terrain;
} field_batch;

static int copy_count(void) {
    return bench_size(64, 4096);
}

static hexa_terrain *make_terrain(void) {
    hexa_terrain_def kinds[KINDS];
    for (int i = 0; i < KINDS; i++) {
        kinds[i] = hexa_terrain_def_default();
        kinds[i].kind = (hexa_terrain_kind)(HEXA_TERRAIN_SLOPE + i % 4);
        kinds[i].amount = kinds[i].kind == HEXA_TERRAIN_SLOPE ? 0.3 : 0.05;
        kinds[i].width = 0.2;
    }
    hexa_terrain_grid_def grid = hexa_terrain_grid_def_default();
    grid.kinds = kinds;
    grid.kind_count = KINDS;
    grid.level_count = LEVELS;
    grid.tile_size = TILE;
    grid.pitch = 0.05;
    grid.border = 0;
    hexa_terrain *terrain;
    bench_check(hexa_terrain_create(&grid, &terrain));
    return terrain;
}

static void *create(const void *setup) {
    field_batch *own = bench_allocate(1, sizeof *own);
    own->terrain = make_terrain();
    hexa_shape_def ground;
    bench_check(hexa_terrain_get_shape(own->terrain, &ground));
    hexa_batch_def def = hexa_batch_def_default();
    def.model = setup;
    def.copy_count = copy_count();
    def.whole_body = true;
    def.ground = &ground;
    def.ground_count = 1;
    bench_check(hexa_batch_create(&def, &own->batch));
    return own;
}

static void run(void *state, int steps) {
    const field_batch *own = state;
    hexa_copy_def def = hexa_copy_def_default();
    def.placing = HEXA_PLACE_ON_GROUND;
    for (int i = 0; i < steps; i++) {
        def.pose = hexa_pose_at(remainder(37.71 * i, TILE * (LEVELS - 1)),
                                remainder(23.13 * i, TILE * (KINDS - 1)), 0);
        bench_check(hexa_batch_reset(own->batch, 37 * i % copy_count(), &def));
    }
}

static void destroy(void *state) {
    hexa_batch_destroy(((field_batch *)state)->batch);
    hexa_terrain_destroy(((field_batch *)state)->terrain);
    free(state);
}

static void run_resets(void) {
    static const bench_driver driver = {create, run, NULL, destroy};
    hexa_model_def def = hexa_model_def_default();
    hexa_model *model;
    bench_check(hexa_model_create(&def, &model));
    bench_compare(
        &(bench_case){"hexa", NULL, &driver, model, .steps = 4 * copy_count(), .weighed = true}, 1);
    hexa_model_destroy(model);
}

const bench_scene resets_scene = {"4,096 copies are reset on a large terrain; for each",
                                  run_resets};
