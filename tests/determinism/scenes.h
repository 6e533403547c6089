// Scenes whose results must be the same, bit for bit, in every build. Each returns a hash of them.
// They call none of the C library's maths, and draw no two random numbers in one expression, whose
// order a compiler may choose.
#ifndef HEXA_TESTS_DETERMINISM_SCENES_H
#define HEXA_TESTS_DETERMINISM_SCENES_H

#include <hexa/hexa.h>

#include "base/random.h"
#include "base/scalar.h"

#define VEC(x, y, z) ((hexa_vec3){(x), (y), (z)})

// ---- main.c

// Ends the program if a call failed.
void require(hexa_status status);

// Ends it if a scene did not do what it is there for, since its hash would then prove little.
void expect(bool happened, const char *what);

void hash_doubles(uint64_t *hash, const double *values, int count);
void hash_floats(uint64_t *hash, const float *values, int count);
void hash_vec3(uint64_t *hash, hexa_vec3 v);

// Steps a world in tenths of a second, and hashes it after each.
void hash_run(uint64_t *hash, hexa_world *world, int tenths);

// On the ground given, or on the plane z = 0 for null.
hexa_world *make_world(const hexa_shape_def *ground);

// ---- worlds.c

uint64_t boxes_scene(void);
uint64_t heap_scene(void);
uint64_t solids_scene(void);
uint64_t joints_scene(void);
uint64_t cars_scene(void);
uint64_t traffic_scene(void);

// ---- robots.c

uint64_t robots_scene(void);
uint64_t arm_scene(void);
uint64_t gait_batch_scene(void);
uint64_t rough_batch_scene(void);
uint64_t resting_batch_scene(void);
uint64_t tuning_scene(void);
uint64_t training_scene(void);

#endif
