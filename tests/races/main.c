// Work on several threads, for ThreadSanitizer to watch. Criterion's runner cannot start under it.
#include <hexa/hexa.h>
#include <pthread.h>
#include <stdio.h>

#include "base/error.h"
#include "physics/busy_world.h"

#define THREADS 3

static hexa_status use_world(void) {
    hexa_world *world;
    hexa_ray_hit hit;
    hexa_status status = busy_world_create(1, &world);
    for (int frame = 0; frame < 30 && status == HEXA_OK; frame++) {
        status = hexa_world_cast_ray(world, VEC(0.2, 5, 9), VEC(0, 0, -1), 10, NULL, &hit);
        status = status == HEXA_OK ? hexa_world_step(world, 0.05) : status;
    }
    hexa_world_destroy(world);
    return status;
}

static hexa_status use_batch(const hexa_model *model, int max_lanes) {
    hexa_batch_def def = hexa_batch_def_default();
    hexa_batch *batch;
    def.model = model;
    def.copy_count = 3 * max_lanes;
    def.thread_count = 2;
    def.max_lanes = max_lanes;
    def.control = HEXA_BATCH_GAITS;
    HX_TRY(hexa_batch_create(&def, &batch));
    hexa_status status = HEXA_OK;
    for (int step = 0; step < 10 && status == HEXA_OK; step++) {
        status = hexa_batch_step(batch, 0.02, NULL);
    }
    hexa_batch_destroy(batch);
    return status;
}

// Returns null if anything fails, but for the one call that must.
static void *work(void *model) {
    bool sound =
        use_world() == HEXA_OK && use_batch(model, 4) == HEXA_OK && use_batch(model, 1) == HEXA_OK;
    if (!sound) {
        puts(hexa_error_message());
    }
    return sound && hexa_world_step(NULL, 1) != HEXA_OK && *hexa_error_message() ? model : NULL;
}

int main(void) {
    hexa_model_def def = hexa_model_def_default();
    hexa_model *model = NULL;
    pthread_t threads[THREADS];
    int started = 0;
    int finished = 0;
    bool ready = hexa_model_create(&def, &model) == HEXA_OK;
    while (ready && started < THREADS &&
           pthread_create(&threads[started], NULL, work, model) == 0) {
        started++;
    }
    for (int i = 0; i < started; i++) {
        void *result = NULL;
        finished += pthread_join(threads[i], &result) == 0 && result != NULL;
    }
    hexa_model_destroy(model);
    printf("%d of %d threads finished\n", finished, THREADS);
    return finished != THREADS;
}
