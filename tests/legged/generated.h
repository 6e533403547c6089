// Random robots, as URDF.
#ifndef HEXA_TESTS_LEGGED_GENERATED_H
#define HEXA_TESTS_LEGGED_GENERATED_H

#include "io/buffer.h"

typedef struct generated_robot {
    hx_buffer urdf; // the caller frees it
    int leg_count;
    int leg_joints;
    double across;     // from foot to opposite foot, about, m
    double leg_length; // L, m
    double mass;       // kg
} generated_robot;

// From 0.1 to 3 m across, round or long, with six or eight legs of three to five joints. Every
// link's frame, every axis's sign and every joint's zero is random.
generated_robot generate_robot(uint64_t seed);

#endif
