// Walking a model in a world, and measuring its torso as a tracking camera would.
#ifndef HEXA_TESTS_LEGGED_STROLL_H
#define HEXA_TESTS_LEGGED_STROLL_H

#include <hexa/hexa.h>

#include "support/scene.h"

#define STROLL_DEGREE (HEXA_PI / 180)

typedef struct stroll_result {
    hexa_gait_velocity steady; // the mean over the second half, in the torso's heading
    double distance;           // from start to end, m
    double mean_height;        // of the base, m
    double max_tilt;           // rad
    bool fell;
    bool reduced; // every step was in reduced coordinates
} stroll_result;

hexa_model *stroll_reference_model(void);
hexa_model_info stroll_info(const hexa_model *model);

hexa_robot_def stroll_def(const hexa_model *model);
hexa_robot_id stroll_spawn(hexa_world *world, const hexa_model *model, hexa_pose pose);
hexa_robot_state stroll_state(const hexa_world *world, hexa_robot_id robot);

// Commands a robot and steps its world.
stroll_result stroll_on(hexa_world *world, hexa_robot_id robot, hexa_gait_velocity command,
                        double seconds);

// The same on level ground, in a world of its own.
stroll_result stroll(hexa_robot_def def, hexa_gait_velocity command, double seconds);

// It stays within 2 degrees of level, and its steady velocity within `share` of the command.
void assert_holds_command(const hexa_model *model, hexa_gait_velocity command, double seconds,
                          double share);

// Forward and sideways at 0.15 leg lengths a second and turning at 0.15 rad/s, each within 5%.
void assert_walks_every_way(const hexa_model *model, double seconds);

#endif
