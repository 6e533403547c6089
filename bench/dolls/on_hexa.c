#include <hexa/body.h>
#include <stdlib.h>

#include "engine.h"

typedef struct hexa_dolls {
    hexa_world *world;
    hexa_body_id (*bodies)[DOLL_PARTS];
} hexa_dolls;

static void *create(int doll_count) {
    hexa_dolls *dolls = bench_allocate(1, sizeof *dolls);
    dolls->bodies = bench_allocate(doll_count, sizeof *dolls->bodies);
    bench_check(doll_create_world(HEXA_UNLIMITED, &dolls->world));
    for (int i = 0; i < doll_count; i++) {
        doll_layout doll = doll_lay_out(i);
        bench_check(doll_create(dolls->world, &doll, dolls->bodies[i]));
    }
    return dolls;
}

static void step(void *state) {
    bench_check(hexa_world_step(((hexa_dolls *)state)->world, DOLL_STEP));
}

static hexa_pose pose_of(const void *state, int doll, int part) {
    const hexa_dolls *dolls = state;
    hexa_pose pose;
    bench_check(hexa_body_get_pose(dolls->world, dolls->bodies[doll][part], &pose));
    return pose;
}

static void destroy(void *state) {
    hexa_dolls *dolls = state;
    hexa_world_destroy(dolls->world);
    free(dolls->bodies);
    free(dolls);
}

const doll_engine dolls_on_hexa = {create, step, pose_of, destroy};
