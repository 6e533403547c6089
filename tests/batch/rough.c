#include "rough.h"

#include <stdlib.h>

#define TICK 0.02
#define MOST_GROUNDS 16

const hexa_shape_def *rough_ground(hexa_terrain_kind kind, double amount, double pitch) {
    static hexa_terrain *terrains[MOST_GROUNDS];
    static hexa_shape_def shapes[MOST_GROUNDS];
    static int count;
    hexa_terrain_def own = hexa_terrain_def_default();
    own.kind = kind;
    own.amount = amount;
    hexa_terrain_grid_def grid = hexa_terrain_grid_def_default();
    grid.kinds = &own;
    grid.kind_count = 1;
    grid.pitch = pitch;
    assert_true(count < MOST_GROUNDS);
    assert_ok(hexa_terrain_create(&grid, &terrains[count]));
    assert_ok(hexa_terrain_get_shape(terrains[count], &shapes[count]));
    return &shapes[count++];
}

hexa_batch_def rough_def(int copy_count, int max_lanes, const hexa_shape_def *ground) {
    hexa_batch_def def = fleet_def(copy_count, max_lanes);
    def.whole_body = true;
    def.ground = ground;
    def.ground_count = ground != NULL;
    return def;
}

static hexa_batch_info info_of(const hexa_batch *batch) {
    hexa_batch_info info;
    assert_ok(hexa_batch_get_info(batch, &info));
    return info;
}

void rough_scatter(hexa_batch *batch) {
    uint64_t seed = 5;
    for (int copy = 0; copy < info_of(batch).copy_count; copy++) {
        hexa_copy_def def = hexa_copy_def_default();
        hexa_vec3 place = random_vec3(&seed, 1);
        def.pose = (hexa_pose){{place.x, place.y, 0}, hexa_quat_from_rpy(0, 0, 3 * place.z)};
        def.placing = HEXA_PLACE_ON_GROUND;
        assert_ok(hexa_batch_reset(batch, copy, &def));
    }
}

void rough_flail(hexa_batch *batch, double swing, double seconds, int first) {
    hexa_batch_info info = info_of(batch);
    int count = info.copy_count * info.joint_count;
    double *stand = calloc(2 * (size_t)count, sizeof *stand);
    double *commands = stand + count;
    assert_ok(hexa_batch_get_joints(batch, stand, NULL, NULL, count));
    for (int tick = 0; tick < (int)lround(seconds / TICK); tick++) {
        uint64_t seed = 0;
        for (int i = 0; i < count; i++) {
            seed = i % info.joint_count ? seed : (uint64_t)(first + i / info.joint_count);
            double size = hx_random_uniform(&seed, 0, swing);
            double phase = hx_random_uniform(&seed, 0, 2 * HEXA_PI);
            commands[i] = stand[i] + size * sin(2 * HEXA_PI * tick * TICK + phase);
        }
        assert_ok(hexa_batch_step(
            batch, TICK, &(hexa_batch_input){.commands = commands, .command_count = count}));
    }
    free(stand);
}

hexa_copy_state *rough_states(const hexa_batch *batch) {
    int count = info_of(batch).copy_count;
    hexa_copy_state *states = calloc((size_t)count, sizeof *states);
    assert_ok(hexa_batch_get_states(batch, states, count));
    return states;
}

double *rough_observe(hexa_batch *batch, unsigned parts, int *size) {
    hexa_observation_def def = hexa_observation_def_default();
    def.parts = parts;
    assert_ok(hexa_batch_get_observation_size(batch, &def, size));
    int count = *size * info_of(batch).copy_count;
    double *rows = calloc((size_t)count, sizeof *rows);
    assert_ok(hexa_batch_observe(batch, &def, rows, count));
    return rows;
}
