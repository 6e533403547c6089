// The tuner's whole search, beside MuJoCo replaying far fewer walks on the same threads.
// Each row's time is for one physics step of one walk; `seconds` is for all of them.
#include <hexa/tune.h>
#include <pthread.h>
#include <stdlib.h>

#include "../walk/course.h"

#define THREADS 2
#define WALK_SECONDS 5
#define STEPS 1000 // in one walk

typedef struct search_run {
    const walk_course *course;
    hexa_tune_result result;
} search_run;

static void *create_search(const void *setup) {
    search_run *search = bench_allocate(1, sizeof *search);
    search->course = setup;
    return search;
}

static void run_search(void *state, int walks) {
    search_run *search = state;
    hexa_robot_def robot = hexa_robot_def_default();
    robot.model = search->course->model;
    hexa_tune_def def = hexa_tune_def_default();
    def.robot = &robot;
    def.evaluations = walks;
    def.seconds = WALK_SECONDS;
    def.thread_count = THREADS;
    def.variants = 1; // one walk for each gait, as the peer has
    bench_check(hexa_tune(&def, &search->result));
}

static void report_search(void *state, bench_row *row) {
    const hexa_tune_result *result = &((const search_run *)state)->result;
    bench_add(row, "walks", result->evaluations);
    bench_add(row, "seconds", bench_seconds(row));
    bench_add(row, "default_speed", result->original.speed);
    bench_add(row, "best_speed", result->best.speed);
}

typedef struct peer_thread {
    const bench_driver *driver;
    void *state;
    int walks;
    pthread_t thread;
} peer_thread;

static void *create_peers(const void *setup) {
    peer_thread *threads = bench_allocate(THREADS, sizeof *threads);
    const bench_driver *mujoco = WALK_ON_MUJOCO;
    for (int i = 0; mujoco && i < THREADS; i++) {
        threads[i].driver = mujoco;
        threads[i].state = mujoco->create(setup);
    }
    return threads;
}

static void *walk_on_thread(void *context) {
    const peer_thread *self = context;
    for (int i = 0; i < self->walks; i++) {
        self->driver->run(self->state, STEPS);
    }
    return NULL;
}

static void run_peers(void *state, int walks) {
    peer_thread *threads = state;
    for (int i = 0; i < THREADS; i++) {
        threads[i].walks = walks / THREADS;
        if (pthread_create(&threads[i].thread, NULL, walk_on_thread, &threads[i]) != 0) {
            bench_fail("cannot start a thread");
        }
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i].thread, NULL);
    }
}

static void report_peers(void *state, bench_row *row) {
    const peer_thread *threads = state;
    bench_add(row, "walks", threads->walks * THREADS);
    bench_add(row, "seconds", bench_seconds(row));
    threads->driver->report(threads->state, row);
}

static void destroy_peers(void *state) {
    peer_thread *threads = state;
    for (int i = 0; i < THREADS; i++) {
        threads[i].driver->destroy(threads[i].state);
    }
    free(threads);
}

static void run_tune(void) {
    static const bench_driver search = {create_search, run_search, report_search, free};
    static const bench_driver peers = {create_peers, run_peers, report_peers, destroy_peers};
    const bench_driver *mujoco = WALK_ON_MUJOCO;
    walk_course *course = walk_course_create();
    const bench_case cases[] = {
        {"hexa", "2 threads", &search, course, bench_size(100, 10000), STEPS, .wall_clock = true},
        {"mujoco", "2 threads", mujoco ? &peers : NULL, course, bench_size(6, 700), STEPS,
         .wall_clock = true},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    walk_course_destroy(course);
}

const bench_scene tune_scene = {"a search of 10,000 gaits, beside 700 walks on MuJoCo", run_tune};
