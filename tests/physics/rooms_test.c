// Worlds are independent: of the run, of the thread and of each other.
#include <pthread.h>

#include "physics/busy_world.h"

#define ROOMS 4
#define FRAMES 60

typedef struct room {
    uint64_t seed;
    uint64_t hash; // 0 if a call failed
} room;

static void *run_room(void *context) {
    room *r = context;
    hexa_world *world;
    hexa_status status = busy_world_create(r->seed, &world);
    for (int frame = 0; frame < FRAMES && status == HEXA_OK; frame++) {
        status = hexa_world_step(world, 1.0 / 30);
    }
    if (status != HEXA_OK || hexa_world_get_hash(world, &r->hash) != HEXA_OK) {
        r->hash = 0;
    }
    hexa_world_destroy(world);
    return NULL;
}

// The threads go first, so that they also race to start ODE.
Test(rooms, threads_and_neighbours_change_no_hash) {
    room rooms[ROOMS];
    pthread_t threads[ROOMS];
    for (int i = 0; i < ROOMS; i++) {
        rooms[i] = (room){.seed = (uint64_t)i / 2};
        assert_equal(pthread_create(&threads[i], NULL, run_room, &rooms[i]), 0);
    }
    for (int i = 0; i < ROOMS; i++) {
        assert_equal(pthread_join(threads[i], NULL), 0);
    }
    hexa_world *first = busy_world(0);
    hexa_world *second = busy_world(1);
    for (int frame = 0; frame < FRAMES; frame++) {
        scene_run(first, 1.0 / 30);
        scene_run(second, 1.0 / 30);
    }
    assert_true(scene_hash(first) != scene_hash(second));
    for (int i = 0; i < ROOMS; i++) {
        assert_true(rooms[i].hash == scene_hash(i < 2 ? first : second));
    }
    hexa_world_destroy(first);
    hexa_world_destroy(second);
}

static void *step_world(void *world) {
    return hexa_world_step(world, 0.25) == HEXA_OK ? world : NULL;
}

Test(rooms, a_world_can_move_from_thread_to_thread) {
    hexa_world *moving = busy_world(5);
    hexa_world *staying = busy_world(5);
    for (int i = 0; i < 4; i++) {
        pthread_t thread;
        void *result;
        assert_equal(pthread_create(&thread, NULL, step_world, moving), 0);
        scene_run(staying, 0.25);
        assert_equal(pthread_join(thread, &result), 0);
        assert_true(result == moving && scene_hash(moving) == scene_hash(staying));
    }
    hexa_world_destroy(moving);
    hexa_world_destroy(staying);
}
