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
    hexa_policy *policy; // that walks it in place of the gait, or null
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
    bool needs_gait;                     // it is left out under --policy, which refuses its options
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
extern const walk_feature *walk_features[];

// Takes those that need the gait out of that list.
void walk_drop_gait_features(void);

// Forward, sideways and turning, each alone.
hexa_gait_velocity walk_top_speeds(const walk_state *walk);

// --emit-c's file, or null.
extern const char *walk_emit_path;

// Fills in the scene's callbacks.
void walk_bind_scene(walk_state *walk);

#endif
