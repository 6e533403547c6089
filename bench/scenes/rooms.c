// Many small worlds, stepped by one thread and by two. The threads share nothing but a counter.
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "../boxes/layout.h"

#define ROOMS 64

typedef struct building_plan {
    const box_layout *room;
    bool two_threads;
} building_plan;

typedef struct building {
    bool two_threads;
    void *rooms[ROOMS];
    atomic_int next;
    int steps;
} building;

static void *create(const void *setup) {
    const building_plan *plan = setup;
    building *house = bench_allocate(1, sizeof *house);
    house->two_threads = plan->two_threads;
    for (int i = 0; i < ROOMS; i++) {
        house->rooms[i] = boxes_on_hexa.create(plan->room);
    }
    return house;
}

static void *take_rooms(void *state) {
    building *house = state;
    for (int room = house->next++; room < ROOMS; room = house->next++) {
        boxes_on_hexa.run(house->rooms[room], house->steps);
    }
    return NULL;
}

static void run(void *state, int steps) {
    building *house = state;
    house->steps = steps;
    house->next = 0;
    if (!house->two_threads) {
        take_rooms(house);
        return;
    }
    pthread_t second;
    if (pthread_create(&second, NULL, take_rooms, house) != 0) {
        bench_fail("cannot start a thread");
    }
    take_rooms(house);
    pthread_join(second, NULL);
}

// The last room's, whose memory is then its own.
static void report(void *state, bench_row *row) {
    boxes_on_hexa.report(((building *)state)->rooms[ROOMS - 1], row);
}

static void destroy(void *state) {
    building *house = state;
    for (int i = 0; i < ROOMS; i++) {
        boxes_on_hexa.destroy(house->rooms[i]);
    }
    free(house);
}

static void run_rooms(void) {
    static const bench_driver driver = {create, run, report, destroy};
    box_layout room = layout_pyramids(1);
    const building_plan plans[] = {{&room, true}, {&room, false}};
    int steps = bench_size(5, 200);
    const bench_case cases[] = {
        {"hexa", "2 threads", &driver, &plans[0], steps, ROOMS, .wall_clock = true},
        {"hexa", "1 thread", &driver, &plans[1], steps, ROOMS, .wall_clock = true},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    free(room.boxes);
}

const bench_scene rooms_scene = {"64 worlds of ten boxes each, per world-step", run_rooms};
