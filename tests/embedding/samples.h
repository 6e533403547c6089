// One of each thing that other things are made from, or that can be saved.
#ifndef HEXA_TESTS_SAMPLES_H
#define HEXA_TESTS_SAMPLES_H

#include <hexa/hexa.h>

typedef struct sample_set {
    hexa_model *model;
    const hexa_mechanism *mechanism;
    hexa_multibody_def multibody;
    hexa_gait_def gait;
    hexa_servo_map servo_map;
    hexa_task_def task;
    hexa_policy *policy;
    hexa_route_def route_def;
    hexa_route *route;
    hexa_world *world; // with a ball in it
    hexa_recorder *recorder;
} sample_set;

extern sample_set samples;

// A test's .init and .fini. They set the strict heap, and check that it ends empty.
void samples_create(void);
void samples_destroy(void);

#endif
