// One robot on the benchmark walk, beside every peer; and many robots in one world.
#include <stdlib.h>

#include "../walk/on_hexa.h"

#define TERRAIN_COLUMNS 61
#define TERRAIN_ROWS 31
#define TERRAIN_CELL 0.05  // m
#define TERRAIN_CENTER 0.8 // m ahead
#define TERRAIN_SWELL 0.01 // m, up and down

static void compare_and_destroy(walk_course *course) {
    bench_case hexa = {
        .engine = "hexa", .driver = &walk_on_hexa, .setup = course, .steps = walk_steps()};
    walk_compare(course, hexa);
    walk_course_destroy(course);
}

static void run_flat(void) {
    compare_and_destroy(walk_course_create());
}

// Level under the robot's start, and then rolling.
static double terrain_height(double x, double y) {
    double rise = fmin(fmax((x - 0.25) / 0.15, 0), 1);
    return rise * TERRAIN_SWELL * sin(13 * x) * cos(9 * y + 0.5);
}

static void run_heightfield(void) {
    double length = TERRAIN_CELL * (TERRAIN_COLUMNS - 1);
    double width = TERRAIN_CELL * (TERRAIN_ROWS - 1);
    double *heights = bench_allocate(TERRAIN_COLUMNS * TERRAIN_ROWS, sizeof *heights);
    for (int row = 0; row < TERRAIN_ROWS; row++) {
        for (int column = 0; column < TERRAIN_COLUMNS; column++) {
            heights[row * TERRAIN_COLUMNS + column] =
                terrain_height(TERRAIN_CENTER - length / 2 + TERRAIN_CELL * column,
                               TERRAIN_CELL * row - width / 2);
        }
    }
    walk_course *course = walk_course_create();
    course->ground =
        hexa_geometry_heightfield(heights, TERRAIN_COLUMNS, TERRAIN_ROWS, length, width);
    course->ground_center.x = TERRAIN_CENTER;
    compare_and_destroy(course);
    free(heights);
}

// The crate stands just ahead of the torso, and fits between the front legs.
static void run_push(void) {
    walk_course *course = walk_course_create();
    course->crate_mass = 0.5;
    course->crate_size = hexa_vec3_make(0.16, 0.1, 0.14);
    course->crate_center = hexa_vec3_make(0.21, 0, 0.07);
    compare_and_destroy(course);
}

static void run_carry(void) {
    walk_course *course = walk_course_create();
    double torso_top =
        course->robot.pose.position.z + course->links[0].shapes[0].geometry.size.z / 2;
    course->crate_mass = 0.5;
    course->crate_size = hexa_vec3_make(0.1, 0.08, 0.04);
    course->crate_center = hexa_vec3_make(0, 0, torso_top + 0.02);
    compare_and_destroy(course);
}

static void run_robots(void) {
    walk_course *course = walk_course_create();
    const walk_crowd crowds[] = {{course, 10}, {course, 100}};
    int steps = WALK_CYCLE * bench_size(1, 2);
    const bench_case cases[] = {
        {"hexa", "10 robots", &crowd_on_hexa, &crowds[0], .steps = steps},
        {"hexa", "100 robots", &crowd_on_hexa, &crowds[1], .steps = steps},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    walk_course_destroy(course);
}

const bench_scene flat_scene = {"the reference robot walks on a plane", run_flat};
const bench_scene heightfield_scene = {"it walks over rolling ground", run_heightfield};
const bench_scene push_scene = {"it pushes a crate of 0.5 kg", run_push};
const bench_scene carry_scene = {"it carries a loose crate of 0.5 kg", run_carry};
const bench_scene robots_scene = {"many robots walk in one world", run_robots};
