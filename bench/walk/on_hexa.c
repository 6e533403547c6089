// The benchmark walk on libhexa.
#include <hexa/body.h>
#include <hexa/d6.h>
#include <hexa/world.h>
#include <stdlib.h>

#include "course.h"

typedef struct hexa_walk {
    const walk_course *course;
    hexa_world *world;
    hexa_multibody_id robots[WALK_MAX_ROBOTS];
    hexa_body_id crate;
    int steps; // of the last run
} hexa_walk;

static void add_ground(hexa_world *world, const walk_course *course) {
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = course->ground;
    ground.pose.position = course->ground_center;
    bench_check(hexa_shape_create(world, HEXA_BODY_WORLD, &ground, NULL));
}

static hexa_body_id add_crate(hexa_world *world, const walk_course *course) {
    hexa_body_def body = hexa_body_def_default();
    body.pose.position = course->crate_center;
    hexa_body_id crate;
    bench_check(hexa_body_create(world, &body, &crate));

    hexa_vec3 size = course->crate_size;
    hexa_shape_def box = hexa_shape_def_default();
    box.geometry = hexa_geometry_box(size.x, size.y, size.z);
    box.density = course->crate_mass / (size.x * size.y * size.z);
    box.material = course->material;
    box.material.friction = WALK_CRATE_FRICTION * WALK_CRATE_FRICTION / WALK_FRICTION;
    bench_check(hexa_shape_create(world, crate, &box, NULL));
    return crate;
}

static hexa_body_id link_of(const hexa_walk *walk, int robot, int link) {
    hexa_body_id body;
    bench_check(hexa_multibody_get_link(walk->world, walk->robots[robot], link, &body));
    return body;
}

static void add_rope(const hexa_walk *walk) {
    const walk_course *course = walk->course;
    hexa_d6_def rope = hexa_d6_def_rope(
        link_of(walk, 0, 0), walk->crate, hexa_pose_apply(course->robot.pose, course->hitch),
        hexa_vec3_add(course->crate_center, course->crate_eye), course->rope_length);
    bench_check(hexa_d6_create(walk->world, &rope, NULL));
}

static void *create(const void *setup) {
    const walk_course *course = setup;
    hexa_walk *walk = bench_allocate(1, sizeof *walk);
    walk->course = course;
    hexa_world_def def = hexa_world_def_default();
    bench_check(hexa_world_create(&def, &walk->world));
    add_ground(walk->world, course);
    for (int i = 0; i < course->robot_count; i++) {
        bench_check(hexa_multibody_create(walk->world, &course->robot, &walk->robots[i]));
        bench_check(hexa_multibody_reset(walk->world, walk->robots[i], walk_course_start(course, i),
                                         walk_course_targets(course, i, 0), WALK_JOINTS));
    }
    if (course->crate_mass > 0) {
        walk->crate = add_crate(walk->world, course);
    }
    if (course->rope_length > 0) {
        add_rope(walk);
    }
    return walk;
}

static void destroy(void *state) {
    hexa_walk *walk = state;
    hexa_world_destroy(walk->world);
    free(walk);
}

static void take_step(const hexa_walk *walk, int step) {
    for (int i = 0; i < walk->course->robot_count; i++) {
        bench_check(hexa_multibody_set_commands(walk->world, walk->robots[i], HEXA_SERVO_POSITION,
                                                walk_course_targets(walk->course, i, step),
                                                WALK_JOINTS));
    }
    bench_check(hexa_world_step(walk->world, WALK_STEP));
}

static void run(void *state, int steps) {
    hexa_walk *walk = state;
    walk->steps = steps;
    for (int step = 0; step < steps; step++) {
        take_step(walk, step);
    }
}

// -1 for a body that is no link.
static int robot_of(const hexa_walk *walk, hexa_body_id body) {
    for (int i = 0; i < walk->course->robot_count * WALK_LINKS; i++) {
        if (hexa_id_equal(body.id, link_of(walk, i / WALK_LINKS, i % WALK_LINKS).id)) {
            return i / WALK_LINKS;
        }
    }
    return -1;
}

static void note_touches(const hexa_walk *walk, walk_touches *touches) {
    int count;
    bench_check(hexa_world_get_contacts(walk->world, NULL, 0, &count));
    hexa_contact *contacts = bench_allocate(count, sizeof *contacts);
    bench_check(hexa_world_get_contacts(walk->world, contacts, count, &count));
    for (int i = 0; i < count; i++) {
        int a = robot_of(walk, contacts[i].body_a);
        int b = robot_of(walk, contacts[i].body_b);
        if (a >= 0 && b >= 0 &&
            (contacts[i].depth > 0 || hexa_vec3_length(contacts[i].force) > 0)) {
            walk_note_touch(touches, a, b);
        }
    }
    free(contacts);
    walk_note_step(touches);
}

// From a replay, so that reading the contacts is not timed.
static void report_touches(const hexa_walk *timed, bench_row *row) {
    hexa_walk *replay = create(timed->course);
    walk_touches touches = {0};
    for (int step = 0; step < timed->steps; step++) {
        take_step(replay, step);
        note_touches(replay, &touches);
    }
    destroy(replay);
    walk_report_touches(&touches, row);
}

static double body_x(const hexa_world *world, hexa_body_id body) {
    hexa_pose pose;
    bench_check(hexa_body_get_pose(world, body, &pose));
    return pose.position.x;
}

static void report(void *state, bench_row *row) {
    const hexa_walk *walk = state;
    const walk_course *course = walk->course;
    double torso_x[WALK_MAX_ROBOTS];
    for (int i = 0; i < course->robot_count; i++) {
        torso_x[i] = body_x(walk->world, link_of(walk, i, 0));
    }
    walk_report(course, torso_x, course->crate_mass > 0 ? body_x(walk->world, walk->crate) : 0,
                row);
    if (walk_is_crowded(course)) {
        report_touches(walk, row);
    }
    hexa_world_stats stats;
    bench_check(hexa_world_get_stats(walk->world, &stats));
    bench_add(row, "unconverged", (double)stats.unconverged);
}

const bench_driver walk_on_hexa = {create, run, report, destroy};
