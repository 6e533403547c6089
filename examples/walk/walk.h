// What the parts of `walk` share. Each part is a feature: a few options, and hooks into the run.
#ifndef EXAMPLES_WALK_WALK_H
#define EXAMPLES_WALK_WALK_H

#include <hexa/hexa.h>

#include "common/example.h"

typedef struct walk_state {
    // Set before `configure`, which may change the defs, the command and the scene.
    const example_options *options;
    hexa_model *model;
    hexa_model_info info;
    hexa_world *world;
    hexa_gait_def gait_def;
    hexa_robot_def robot_def;
    hexa_gait_velocity command; // given to the gait before each step, after every `step` hook
    bool command_given;         // otherwise a pace is picked
    bool steered;               // the command follows the measured pose, not the odometry
    example_scene scene;

    // Set before `build`.
    hexa_robot_id robot;
    hexa_multibody_id multibody;
    hexa_gait *gait;

    // As of the last step.
    double time;
    hexa_robot_state state;
    bool halted; // by a fault
    double yaw;  // of the torso, never wrapped
} walk_state;

// Any member may be null. Each hook runs for every feature, in the order of features.c.
// `configure` and `build` refuse bad input with example_refuse().
typedef struct walk_feature {
    const example_option *options;       // ends with {0}
    const example_key *keys;             // ends with {0}
    void (*configure)(walk_state *walk); // before the robot is spawned
    void (*build)(walk_state *walk);     // after
    hexa_status (*step)(walk_state *walk, double seconds, const example_input *input); // before it
    void (*observe)(walk_state *walk, double seconds); // after each step
    hexa_status (*draw)(walk_state *walk, const hexa_draw *draw);
    bool (*finished)(walk_state *walk);       // as in example_scene
    const char *(*failure)(walk_state *walk); // as in example_scene
    void (*summarize)(walk_state *walk, cJSON *summary);
    void (*destroy)(void);
} walk_feature;

// Ends with null.
extern const walk_feature *const walk_features[];

// Fills in the scene's callbacks.
void walk_bind_scene(walk_state *walk);

#endif
