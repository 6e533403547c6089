// The benchmark walk by many copies of the robot, commanded at every step as in a learning loop.
#include <hexa/batch.h>
#include <stdlib.h>
#include <string.h>

#include "../walk/course.h"

#define COPIES 512

typedef struct batch_setup {
    const walk_course *course;
    const double *commands; // of every copy, for each step of a cycle
    int threads;
    int max_lanes;
} batch_setup;

typedef struct batch_walk {
    batch_setup setup;
    hexa_batch *batch;
} batch_walk;

static int copy_count(void) {
    return bench_size(32, COPIES);
}

static void *create(const void *setup) {
    batch_walk *walk = bench_allocate(1, sizeof *walk);
    walk->setup = *(const batch_setup *)setup;
    hexa_batch_def def = hexa_batch_def_default();
    def.model = walk->setup.course->model;
    def.copy_count = copy_count();
    def.thread_count = walk->setup.threads;
    def.max_lanes = walk->setup.max_lanes;
    bench_check(hexa_batch_create(&def, &walk->batch));
    hexa_copy_def copy = hexa_copy_def_default();
    for (int i = 0; i < def.copy_count; i++) {
        copy.angles = walk->setup.commands + (ptrdiff_t)i * WALK_JOINTS;
        bench_check(hexa_batch_reset(walk->batch, i, &copy));
    }
    return walk;
}

static void run(void *state, int steps) {
    batch_walk *walk = state;
    hexa_batch_input input = {.command_count = copy_count() * WALK_JOINTS};
    for (int step = 0; step < steps; step++) {
        input.commands =
            walk->setup.commands + (ptrdiff_t)(step % WALK_CYCLE) * input.command_count;
        bench_check(hexa_batch_step(walk->batch, WALK_STEP, &input));
    }
}

// Of the copy that got least far.
static void report(void *state, bench_row *row) {
    const batch_walk *walk = state;
    hexa_copy_state *states = bench_allocate(copy_count(), sizeof *states);
    hexa_batch_info info;
    bench_check(hexa_batch_get_states(walk->batch, states, copy_count()));
    bench_check(hexa_batch_get_info(walk->batch, &info));
    double least = HUGE_VAL;
    for (int i = 0; i < copy_count(); i++) {
        least = fmin(least, states[i].pose.position.x);
    }
    walk_report(walk->setup.course, &least, 0, row);
    bench_add(row, "lanes", info.lanes);
    free(states);
}

static void destroy(void *state) {
    batch_walk *walk = state;
    hexa_batch_destroy(walk->batch);
    free(walk);
}

static const bench_driver walk_in_batch = {create, run, report, destroy};

// Lanes that all did the same would never wait for each other, which would flatter them. So each
// copy starts at its own point of the cycle.
static double *plan_commands(const walk_course *course) {
    size_t size = sizeof course->targets[0];
    double *commands = bench_allocate(WALK_CYCLE * copy_count(), size);
    for (int step = 0; step < WALK_CYCLE; step++) {
        for (int i = 0; i < copy_count(); i++) {
            memcpy(commands + ((ptrdiff_t)step * copy_count() + i) * WALK_JOINTS,
                   course->targets[(step + 37 * i) % WALK_CYCLE], size);
        }
    }
    return commands;
}

static void run_batch(void) {
    walk_course *course = walk_course_create();
    double *commands = plan_commands(course);
    const batch_setup setups[] = {
        {course, commands, 1, 16}, {course, commands, 2, 16}, {course, commands, 1, 8}};
    int steps = walk_steps();
    const bench_case cases[] = {
        {"hexa", NULL, &walk_in_batch, &setups[0], steps, .units = copy_count()},
        {"hexa", "2 threads", &walk_in_batch, &setups[1], steps, copy_count(), .wall_clock = true},
        {"hexa", "8 lanes", &walk_in_batch, &setups[2], steps, .units = copy_count()},
        {"mujoco", NULL, WALK_ON_MUJOCO, course, .steps = steps},
        {"ode", NULL, &walk_on_ode, course, .steps = steps},
        {"bullet", NULL, WALK_ON_BULLET, course, .steps = steps},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    free(commands);
    walk_course_destroy(course);
}

const bench_scene batch_scene = {"512 copies of it walk on a plane; for each copy", run_batch};
