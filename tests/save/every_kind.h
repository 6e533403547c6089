// A world with every kind of object in it, a host that plays with it, and a digest of all that a
// host can read from it. These need only the library, so that other processors can run them.
#ifndef HEXA_TESTS_SAVE_EVERY_KIND_H
#define HEXA_TESTS_SAVE_EVERY_KIND_H

#include <hexa/hexa.h>
#include <stdio.h>
#include <stdlib.h>

#define EVERY_KIND_STEP 0.01 // s
#define MOST_LISTED 256

// The corners of the scene, which do not need each other.
enum {
    WITH_SHAPES = 1,
    WITH_JOINTS = 2,
    WITH_MULTIBODIES = 4,
    WITH_GAIT = 8,
    WITH_POLICY = 16,
    WITH_SENSORS = 32,
    WITH_VEHICLE = 64,
    WITH_CHARACTER = 128,
    WITH_ODE = 256, // a multibody on ODE's stepper
    WITH_EVERYTHING = 511
};

#define MUST(call) must_succeed((call), #call)

static inline void must_succeed(hexa_status status, const char *call) {
    if (status != HEXA_OK) {
        (void)fprintf(stderr, "%s failed: %s\n", call, hexa_error_message());
        abort();
    }
}

// ---- every_kind.c

hexa_world *every_kind_create(unsigned corners);

// A dynamic body with one shape.
hexa_body_id every_kind_drop(hexa_world *world, hexa_geometry geometry, hexa_vec3 position);

// ---- host.c

// Creates, destroys and commands things in any world. What it does depends on the world alone, so
// it does the same in one that was loaded. Calls that are refused change nothing, and are let be.
void every_kind_meddle(hexa_world *world);

// Steps and meddles in turn. Returns a digest of the world after each step.
uint64_t every_kind_play(hexa_world *world, int steps);

// ---- digest.c

// It goes by the public getters, so it does not share what the saving may have left out.
uint64_t world_digest(hexa_world *world);

#endif
