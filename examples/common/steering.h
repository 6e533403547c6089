// The keys that steer a walking robot.
#ifndef EXAMPLES_COMMON_STEERING_H
#define EXAMPLES_COMMON_STEERING_H

#include <hexa/gait.h>

#include "common/example.h"

// clang-format off
#define STEERING_KEYS \
    {"W S", "faster, slower"}, {"A D", "turn left, right"}, {"Q E", "step left, right"}, {"X", "stop"}
// clang-format on

// Forward, sideways and turning, each alone.
hexa_gait_velocity steering_top_speeds(const hexa_gait *gait);

// Changes a velocity by a fifth of the top speed for each press.
void steering_nudge(const example_input *input, hexa_gait_velocity top,
                    hexa_gait_velocity *command);

#endif
