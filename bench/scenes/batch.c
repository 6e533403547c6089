// The benchmark walk by many copies of the robot, commanded at every step as in a learning loop.
#include <hexa/batch.h>
#include <hexa/terrain.h>
#include <stdlib.h>
#include <string.h>

#include "../walk/course.h"

#define COPIES 512
#define SAMPLE 32       // of those, whose mean distance is reported, and which also walk in worlds
#define LEAD 37         // steps, of each copy on the one before
#define ROWS_A_STEP 173 // so many copies on, the lead comes to one step
#define NOISE 0.3       // rad, the standard deviation of an exploring copy's targets
#define NOISE_STEPS 4   // for which it holds: 50 Hz

typedef struct batch_setup {
    const walk_course *course;
    const double *commands; // see plan_commands()
    int threads;
    int max_lanes;
    bool whole_body;
    int copies;
    bool by_step; // `commands` holds every copy's for each step of a cycle in turn
} batch_setup;

typedef struct batch_walk {
    batch_setup setup;
    hexa_batch *batch;
} batch_walk;

static int copy_count(void) {
    return bench_size(32, COPIES);
}

static bool is_rough(const walk_course *course) {
    return course->ground.kind == HEXA_GEOMETRY_HEIGHTFIELD;
}

// On rough ground each copy has a path of its own. The first starts where the peers do.
static hexa_pose start_of(const walk_course *course, int copy) {
    return is_rough(course) ? hexa_pose_at(-fmod(0.317 * copy, 1.5), remainder(0.731 * copy, 3), 0)
                            : hexa_pose_identity();
}

static void *create(const void *setup) {
    batch_walk *walk = bench_allocate(1, sizeof *walk);
    walk->setup = *(const batch_setup *)setup;
    const walk_course *course = walk->setup.course;
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = course->ground;
    hexa_batch_def def = hexa_batch_def_default();
    def.model = course->model;
    def.copy_count = walk->setup.copies;
    def.thread_count = walk->setup.threads;
    def.max_lanes = walk->setup.max_lanes;
    def.whole_body = walk->setup.whole_body;
    def.ground = &ground;
    def.ground_count = is_rough(course);
    bench_check(hexa_batch_create(&def, &walk->batch));
    hexa_copy_def copy = hexa_copy_def_default();
    for (int i = 0; i < def.copy_count; i++) {
        copy.angles = walk->setup.commands + (ptrdiff_t)i * course->joint_count;
        copy.pose = start_of(course, i);
        bench_check(hexa_batch_reset(walk->batch, i, &copy));
    }
    return walk;
}

static const double *commands_at(const batch_setup *setup, int step) {
    int row = setup->by_step ? step % WALK_CYCLE * setup->copies : step * ROWS_A_STEP % WALK_CYCLE;
    return setup->commands + (ptrdiff_t)row * setup->course->joint_count;
}

static void run(void *state, int steps) {
    batch_walk *walk = state;
    int joints = walk->setup.course->joint_count;
    hexa_batch_input input = {.command_count = walk->setup.copies * joints};
    for (int step = 0; step < steps; step++) {
        input.commands = commands_at(&walk->setup, step);
        bench_check(hexa_batch_step(walk->batch, WALK_STEP, &input));
    }
}

// With `whole_body`, the mean of the sample; otherwise that of the copy that got least far.
static void report(void *state, bench_row *row) {
    const batch_walk *walk = state;
    int count = walk->setup.copies;
    hexa_copy_state *states = bench_allocate(count, sizeof *states);
    hexa_batch_info info;
    bench_check(hexa_batch_get_states(walk->batch, states, count));
    bench_check(hexa_batch_get_info(walk->batch, &info));
    double least = HUGE_VAL;
    double mean = 0;
    int stopped = 0;
    for (int i = 0; i < count; i++) {
        double distance = states[i].pose.position.x - start_of(walk->setup.course, i).position.x;
        least = fmin(least, distance);
        mean += i < SAMPLE ? distance / SAMPLE : 0;
        stopped += states[i].stopped;
    }
    walk_report(walk->setup.course, walk->setup.whole_body ? &mean : &least, 0, row);
    bench_add(row, "lanes", info.lanes);
    bench_add(row, "stopped", stopped);
    free(states);
}

static void destroy(void *state) {
    batch_walk *walk = state;
    hexa_batch_destroy(walk->batch);
    free(walk);
}

static const bench_driver walk_in_batch = {create, run, report, destroy};

// Lanes that all did the same would never wait for each other, which would flatter them. So each
// copy starts at its own point of the cycle. Any run of rows is then one step's commands.
static double *plan_commands(const walk_course *course, int copies) {
    size_t size = (size_t)course->joint_count * sizeof(double);
    double *commands = bench_allocate(WALK_CYCLE + copies, size);
    for (int i = 0; i < WALK_CYCLE + copies; i++) {
        memcpy(commands + (ptrdiff_t)i * course->joint_count,
               course->targets[LEAD * i % WALK_CYCLE], size);
    }
    return commands;
}

static void run_batch(void) {
    walk_course *course = walk_course_create();
    double *commands = plan_commands(course, copy_count());
    const batch_setup setups[] = {{course, commands, 1, 16, false, copy_count(), false},
                                  {course, commands, 2, 16, false, copy_count(), false},
                                  {course, commands, 1, 8, false, copy_count(), false}};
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

static void run_copies(void) {
    walk_course *course = walk_course_create();
    double *commands = plan_commands(course, 10 * copy_count());
    const batch_setup setups[] = {{course, commands, 1, 16, false, copy_count(), false},
                                  {course, commands, 1, 16, false, 10 * copy_count(), false}};
    int steps = bench_size(20, WALK_CYCLE);
    const bench_case cases[] = {
        {"hexa", "the usual number", &walk_in_batch, &setups[0], steps, .weighed = true},
        {"hexa", "ten times as many", &walk_in_batch, &setups[1], steps, .weighed = true},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    free(commands);
    walk_course_destroy(course);
}

// Normally distributed, by Box and Muller.
static double draw_noise(unsigned *seed) {
    double radius = sqrt(-2 * log((rand_r(seed) + 1.0) / (RAND_MAX + 1.0)));
    return NOISE * radius * cos(2 * HEXA_PI * rand_r(seed) / RAND_MAX);
}

// Every copy's, for each step of a cycle.
static double *plan_noisy_commands(const walk_course *course) {
    int joints = course->joint_count;
    int count = copy_count() * joints;
    double *commands = bench_allocate(WALK_CYCLE * count, sizeof *commands);
    unsigned seed = 1;
    for (int first = 0; first < WALK_CYCLE; first += NOISE_STEPS) {
        for (int i = 0; i < count; i++) {
            double noise = draw_noise(&seed);
            for (int step = first; step < first + NOISE_STEPS; step++) {
                commands[(ptrdiff_t)step * count + i] =
                    course->targets[(step + LEAD * (i / joints)) % WALK_CYCLE][i % joints] + noise;
            }
        }
    }
    return commands;
}

// MuJoCo takes the first copy's targets.
static void run_explore(void) {
    walk_course *course = walk_course_create();
    double *commands = plan_noisy_commands(course);
    const batch_setup setups[] = {{course, commands, 1, 16, false, copy_count(), true},
                                  {course, commands, 1, 16, true, copy_count(), true}};
    for (int step = 0; step < WALK_CYCLE; step++) {
        memcpy(course->targets[step], commands_at(&setups[0], step), sizeof course->targets[0]);
    }
    int steps = walk_steps();
    const bench_case cases[] = {
        {"hexa", NULL, &walk_in_batch, &setups[0], steps, .units = copy_count()},
        {"hexa", "whole body", &walk_in_batch, &setups[1], steps, .units = copy_count()},
        {"mujoco", NULL, WALK_ON_MUJOCO, course, .steps = steps},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    free(commands);
    walk_course_destroy(course);
}

static void compare_whole_bodies(walk_course *course) {
    double *commands = plan_commands(course, copy_count());
    const batch_setup setups[] = {{course, commands, 1, 16, true, copy_count(), false},
                                  {course, commands, 1, 1, true, SAMPLE, false}};
    int steps = walk_steps();
    const bench_case cases[] = {
        {"hexa", NULL, &walk_in_batch, &setups[0], steps, .units = copy_count()},
        {"hexa", "worlds", &walk_in_batch, &setups[1], steps, .units = SAMPLE, .once = true},
        {"mujoco", NULL, WALK_ON_MUJOCO, course, .steps = steps},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    free(commands);
    walk_course_destroy(course);
}

static void run_rough(void) {
    hexa_terrain_def bumps = hexa_terrain_def_default();
    bumps.kind = HEXA_TERRAIN_NOISE;
    bumps.amount = 0.02;
    bumps.start = 0.25;
    hexa_terrain_grid_def grid = hexa_terrain_grid_def_default();
    grid.kinds = &bumps;
    grid.kind_count = 1;
    grid.pitch = 0.05;
    grid.border = 0;
    hexa_terrain *terrain;
    hexa_shape_def shape;
    bench_check(hexa_terrain_create(&grid, &terrain));
    bench_check(hexa_terrain_get_shape(terrain, &shape));
    walk_course *course = walk_course_create();
    course->ground = shape.geometry;
    compare_whole_bodies(course);
    hexa_terrain_destroy(terrain);
}

static void run_trot(void) {
    compare_whole_bodies(
        walk_course_create_trot(bench_model(BENCH_SOURCE_DIR "/examples/robots/quadruped.xml")));
}

const bench_scene copies_scene = {"a batch of 512 copies, and one of 5,120", run_copies};
const bench_scene explore_scene = {"they walk with noise of 0.3 rad on every target", run_explore};
const bench_scene rough_scene = {"they walk over bumps of 2 cm, and every link collides",
                                 run_rough};
const bench_scene trot_scene = {"512 quadrupeds trot on a plane, and every link collides",
                                run_trot};
const bench_scene batch_scene = {"512 copies of it walk on a plane; for each copy", run_batch};
