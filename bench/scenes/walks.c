// One robot on the benchmark walk, beside every peer; and many robots in one world.
#include <stdlib.h>

#include "../walk/course.h"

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

static hexa_vec3 terrain_vertex(int index) {
    int column = index % TERRAIN_COLUMNS;
    int row = index / TERRAIN_COLUMNS;
    double x = TERRAIN_CELL * (column - (TERRAIN_COLUMNS - 1) / 2.0);
    double y = TERRAIN_CELL * (row - (TERRAIN_ROWS - 1) / 2.0);
    return hexa_vec3_make(x, y, terrain_height(TERRAIN_CENTER + x, y));
}

static walk_course *create_on(hexa_geometry ground) {
    walk_course *course = walk_course_create();
    course->ground = ground;
    course->ground_center.x = TERRAIN_CENTER;
    return course;
}

static walk_course *create_on_heightfield(void) {
    static double heights[TERRAIN_COLUMNS * TERRAIN_ROWS];
    for (int i = 0; i < BENCH_COUNT_OF(heights); i++) {
        heights[i] = terrain_vertex(i).z;
    }
    return create_on(hexa_geometry_heightfield(heights, TERRAIN_COLUMNS, TERRAIN_ROWS,
                                               TERRAIN_CELL * (TERRAIN_COLUMNS - 1),
                                               TERRAIN_CELL * (TERRAIN_ROWS - 1)));
}

static walk_course *create_on_mesh(void) {
    static hexa_vec3 vertices[TERRAIN_COLUMNS * TERRAIN_ROWS];
    static int triangles[6 * (TERRAIN_COLUMNS - 1) * (TERRAIN_ROWS - 1)];
    const int corners[] = {0, 1, TERRAIN_COLUMNS + 1, 0, TERRAIN_COLUMNS + 1, TERRAIN_COLUMNS};
    for (int i = 0; i < BENCH_COUNT_OF(vertices); i++) {
        vertices[i] = terrain_vertex(i);
    }
    for (int i = 0; i < BENCH_COUNT_OF(triangles); i++) {
        triangles[i] = i / 6 + i / 6 / (TERRAIN_COLUMNS - 1) + corners[i % 6];
    }
    return create_on(hexa_geometry_mesh(vertices, BENCH_COUNT_OF(vertices), triangles,
                                        BENCH_COUNT_OF(triangles) / 3));
}

static void run_heightfield(void) {
    compare_and_destroy(create_on_heightfield());
}

static void run_mesh(void) {
    walk_course *on_mesh = create_on_mesh();
    walk_course *on_heightfield = create_on_heightfield();
    const bench_case cases[] = {
        {"hexa", "mesh", &walk_on_hexa, on_mesh, .steps = walk_steps()},
        {"hexa", "heightfield", &walk_on_hexa, on_heightfield, .steps = walk_steps()},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    walk_course_destroy(on_mesh);
    walk_course_destroy(on_heightfield);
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

// The rope runs from the back of the torso to the front of the sledge, and starts 1 cm slack.
static void run_tow(void) {
    walk_course *course = walk_course_create();
    course->crate_mass = 0.5;
    course->crate_size = hexa_vec3_make(0.16, 0.1, 0.04);
    course->crate_center = hexa_vec3_make(-0.6, 0, 0.02);
    course->hitch.x = -course->links[0].shapes[0].geometry.size.x / 2;
    course->crate_eye.x = course->crate_size.x / 2;
    course->rope_length =
        0.01 + hexa_vec3_distance(hexa_pose_apply(course->robot.pose, course->hitch),
                                  hexa_vec3_add(course->crate_center, course->crate_eye));
    const bench_case cases[] = {
        {"hexa", NULL, &walk_on_hexa, course, .steps = walk_steps()},
        {"mujoco", NULL, WALK_ON_MUJOCO, course, .steps = walk_steps()},
        {"ode", NULL, &walk_on_ode, course, .steps = walk_steps()},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    walk_course_destroy(course);
}

static walk_course *create_abreast(int robot_count, double spacing) {
    walk_course *course = walk_course_create();
    course->robot_count = robot_count;
    course->spacing = spacing;
    return course;
}

// Neighbours' middle feet start 2 mm into each other, and their courses converge. That makes one
// island, too large for ODE to walk more than once.
static void run_crowd(void) {
    walk_course *course = create_abreast(8, 0.398);
    course->toe_in = 0.02;
    int steps = bench_size(10, 2 * WALK_CYCLE);
    const bench_case cases[] = {
        {"hexa", NULL, &walk_on_hexa, course, .steps = steps},
        {"mujoco", NULL, WALK_ON_MUJOCO, course, .steps = steps},
        {"ode", NULL, &walk_on_ode, course, .steps = steps, .once = true},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    walk_course_destroy(course);
}

// They are out of each other's reach.
static void run_robots(void) {
    walk_course *few = create_abreast(10, 1);
    walk_course *many = create_abreast(100, 1);
    int steps = WALK_CYCLE * bench_size(1, 2);
    const bench_case cases[] = {
        {"hexa", "10 robots", &walk_on_hexa, few, .steps = steps, .weighed = true},
        {"hexa", "100 robots", &walk_on_hexa, many, .steps = steps, .weighed = true},
    };
    bench_compare(cases, BENCH_COUNT_OF(cases));
    walk_course_destroy(few);
    walk_course_destroy(many);
}

const bench_scene flat_scene = {"the reference robot walks on a plane", run_flat};
const bench_scene heightfield_scene = {"it walks over rolling ground", run_heightfield};
const bench_scene mesh_scene = {"it walks over the same ground as a mesh", run_mesh};
const bench_scene push_scene = {"it pushes a crate of 0.5 kg", run_push};
const bench_scene carry_scene = {"it carries a loose crate of 0.5 kg", run_carry};
const bench_scene tow_scene = {"it tows a sledge of 0.5 kg on a rope", run_tow};
const bench_scene crowd_scene = {"eight robots walk abreast, with their legs touching", run_crowd};
const bench_scene robots_scene = {"many robots walk in one world", run_robots};
