// A tick of the gait, beside a step of the physics that it drives.
#include <hexa/gait.h>

#include "../walk/course.h"

#define SPEED 0.12 // m/s, that of the benchmark walk

static void *create(const void *setup) {
    const walk_course *course = setup;
    hexa_gait_def def;
    hexa_gait *gait;
    bench_check(hexa_model_get_gait_def(course->model, &def));
    bench_check(hexa_gait_create(&def, &gait));
    bench_check(hexa_gait_set_velocity(gait, (hexa_gait_velocity){SPEED, 0, 0}));
    return gait;
}

static void run(void *state, int steps) {
    double angles[WALK_JOINTS];
    for (int step = 0; step < steps; step++) {
        bench_check(hexa_gait_step(state, WALK_STEP, NULL));
        bench_check(hexa_gait_get_angles(state, angles, WALK_JOINTS));
    }
}

static void report(void *state, bench_row *row) {
    hexa_gait_state now;
    bench_check(hexa_gait_get_state(state, &now));
    bench_add(row, "distance_m", now.odometry.x);
}

static void destroy(void *state) {
    hexa_gait_destroy(state);
}

static void run_gait(void) {
    static const bench_driver ticks = {create, run, report, destroy};
    walk_course *course = walk_course_create();
    const bench_case cases[] = {
        {"hexa", "gait tick", &ticks, course, .steps = walk_steps(), .baseline = 1},
        {"hexa", "flat step", &walk_on_hexa, course, .steps = walk_steps(), .baseline = 1},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    walk_course_destroy(course);
}

const bench_scene gait_scene = {"a tick of the gait, beside a step of `flat`", run_gait};
