#include <stdlib.h>

#include "motion.h"

typedef struct hexa_arm {
    const arm_motion *motion;
    hexa_world *world;
    hexa_multibody_id multibody;
} hexa_arm;

static void *create(const void *setup) {
    hexa_arm *arm = bench_allocate(1, sizeof *arm);
    arm->motion = setup;
    hexa_world_def world = hexa_world_def_default();
    bench_check(hexa_world_create(&world, &arm->world));
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_plane();
    bench_check(hexa_shape_create(arm->world, HEXA_BODY_WORLD, &ground, NULL));
    bench_check(hexa_multibody_create(arm->world, &arm->motion->def, &arm->multibody));
    return arm;
}

static void run(void *state, int steps) {
    const hexa_arm *arm = state;
    for (int step = 0; step < steps; step++) {
        bench_check(hexa_multibody_set_commands(arm->world, arm->multibody, HEXA_SERVO_POSITION,
                                                arm_targets(arm->motion, step),
                                                arm->motion->joint_count));
        bench_check(hexa_world_step(arm->world, ARM_STEP));
    }
}

static void report(void *state, bench_row *row) {
    const hexa_arm *arm = state;
    double angles[HEXA_MAX_LINKS] = {0};
    for (int j = 0; j < arm->motion->joint_count; j++) {
        hexa_servo_state servo;
        bench_check(hexa_multibody_get_servo_state(arm->world, arm->multibody, j, &servo));
        angles[j] = servo.angle;
    }
    arm_report(arm->motion, angles, row);
}

static void destroy(void *state) {
    hexa_world_destroy(((hexa_arm *)state)->world);
    free(state);
}

const bench_driver arm_on_hexa = {create, run, report, destroy};
