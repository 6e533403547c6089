#include "on_hexa.h"

#include <hexa/body.h>
#include <hexa/world.h>
#include <stdlib.h>

#define ROBOT_SPACING 1.0 // m

typedef struct hexa_walk {
    walk_crowd crowd;
    hexa_world *world;
    hexa_multibody_id *robots;
    hexa_body_id crate;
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

static void *create_crowd(const void *setup) {
    hexa_walk *walk = bench_allocate(1, sizeof *walk);
    walk->crowd = *(const walk_crowd *)setup;
    const walk_course *course = walk->crowd.course;
    hexa_world_def def = hexa_world_def_default();
    bench_check(hexa_world_create(&def, &walk->world));
    add_ground(walk->world, course);
    walk->robots = bench_allocate(walk->crowd.robot_count, sizeof *walk->robots);
    for (int i = 0; i < walk->crowd.robot_count; i++) {
        hexa_multibody_def robot = course->robot;
        robot.pose.position.y += ROBOT_SPACING * i;
        bench_check(hexa_multibody_create(walk->world, &robot, &walk->robots[i]));
    }
    if (course->crate_mass > 0) {
        walk->crate = add_crate(walk->world, course);
    }
    return walk;
}

static void *create_one(const void *setup) {
    return create_crowd(&(walk_crowd){setup, 1});
}

static void run(void *state, int steps) {
    hexa_walk *walk = state;
    for (int step = 0; step < steps; step++) {
        const double *targets = walk->crowd.course->targets[step % WALK_CYCLE];
        for (int i = 0; i < walk->crowd.robot_count; i++) {
            bench_check(hexa_multibody_set_commands(walk->world, walk->robots[i],
                                                    HEXA_SERVO_POSITION, targets, WALK_JOINTS));
        }
        bench_check(hexa_world_step(walk->world, WALK_STEP));
    }
}

static double body_x(const hexa_world *world, hexa_body_id body) {
    hexa_pose pose;
    bench_check(hexa_body_get_pose(world, body, &pose));
    return pose.position.x;
}

static void report(void *state, bench_row *row) {
    const hexa_walk *walk = state;
    const walk_course *course = walk->crowd.course;
    double least = HUGE_VAL;
    for (int i = 0; i < walk->crowd.robot_count; i++) {
        hexa_body_id torso;
        bench_check(hexa_multibody_get_link(walk->world, walk->robots[i], 0, &torso));
        least = fmin(least, body_x(walk->world, torso));
    }
    walk_report(course, least, course->crate_mass > 0 ? body_x(walk->world, walk->crate) : 0, row);
    hexa_world_stats stats;
    bench_check(hexa_world_get_stats(walk->world, &stats));
    bench_add(row, "unconverged", (double)stats.unconverged);
}

static void destroy(void *state) {
    hexa_walk *walk = state;
    hexa_world_destroy(walk->world);
    free(walk->robots);
    free(walk);
}

const bench_driver walk_on_hexa = {create_one, run, report, destroy};
const bench_driver crowd_on_hexa = {create_crowd, run, report, destroy};
