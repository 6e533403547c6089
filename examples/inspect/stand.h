// A mechanism on a floor, holding a pose that keys can change.
#ifndef EXAMPLES_INSPECT_STAND_H
#define EXAMPLES_INSPECT_STAND_H

#include <hexa/hexa.h>

#include "common/example.h"

typedef struct test_stand {
    const hexa_mechanism *mechanism;
    hexa_mechanism_info info;
    hexa_multibody_def def;
    hexa_world *world;
    hexa_multibody_id multibody;
    hexa_body_id base;
    hexa_pose pose; // of the base, after the last step
    double yaw;     // never wrapped
    int joint;      // that the keys move
    int keyframe;   // that R returns to
} test_stand;

// Ends with {0}.
extern const example_key stand_keys[];

// Refuses what cannot be built.
void stand_build(test_stand *stand, const hexa_mechanism *mechanism, bool fixed_base);

hexa_status stand_step(test_stand *stand, double seconds, const example_input *input);

// The chosen joint's name and state.
void stand_describe(const test_stand *stand, char *text, size_t size);

#endif
