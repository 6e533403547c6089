// The weights that training changes. Each says how far an input moves a foot along x, y or z, in
// leg lengths, so the same search suits any legs. They start as a trot or a tripod.
#ifndef HEXA_LEARN_FIRST_GUESS_H
#define HEXA_LEARN_FIRST_GUESS_H

#include <hexa/task.h>

#include "policy/policy.h"

#define HX_LINEAR_KINDS (HEXA_INPUT_ANGLES - 1)
#define HX_LINEAR_INPUTS (HX_CLOCK_INPUTS + 3 + 3 + 3 + 1 + HX_PRODUCT_INPUTS)
#define HX_MOST_FOOT_WEIGHTS (HEXA_MAX_LEGS * 3 * HX_LINEAR_INPUTS)

// Where each kind of input starts.
enum {
    HX_AT_COMMAND = HX_CLOCK_INPUTS,
    HX_AT_GRAVITY = HX_AT_COMMAND + 3,
    HX_AT_SPIN = HX_AT_GRAVITY + 3,
    HX_AT_HEADING = HX_AT_SPIN + 3,
    HX_AT_COMMAND_WAVES = HX_AT_HEADING + 1,
    HX_AT_FEEDBACK_WAVES = HX_AT_COMMAND_WAVES + 3 * 4
};

// How the actions move the feet, where the robot stands.
typedef struct hx_foot_space {
    int leg_count, joint_count;
    int legs[HEXA_MAX_GAIT_JOINTS];          // of each joint
    hexa_vec3 actions[HEXA_MAX_GAIT_JOINTS]; // that move its foot a leg's length along each axis
} hx_foot_space;

hx_foot_space hx_foot_space_of(const hexa_model *model, double action_scale);

// Whether its feet can move sideways while they keep their height.
bool hx_steps_sideways(const hexa_model *model);

// `foot_weights[(3 * leg + axis) * HX_LINEAR_INPUTS + input]`, which start as zeros.
void hx_first_guess(const hexa_task_def *task, double *foot_weights);

// The weights of a linear layer.
void hx_joint_weights(const hx_foot_space *space, const double *foot_weights, float *weights);

#endif
