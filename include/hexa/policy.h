/** @file
 * A policy: a small neural network that turns a velocity command and a robot's senses into the
 * angles of its legs. It is pure, with no heap or I/O, and runs the same in a batch, in a world and
 * on a microcontroller. See docs/learning.md. */
#ifndef HEXA_POLICY_H
#define HEXA_POLICY_H

#include <hexa/gait.h>

#define HEXA_MAX_POLICY_LAYERS 8  ///< In one network.
#define HEXA_MAX_POLICY_WIDTH 256 ///< Outputs of one layer. A step takes 8 bytes of stack for each.

/** What a network is given, in this order. A real robot senses or knows all of it. */
typedef enum hexa_policy_input {
    /** Five: g, g sin p, g cos p, g sin 2p and g cos 2p. The phase p turns once a stride, and g
     * rises from 0 to 1 as a command begins. */
    HEXA_INPUT_CLOCK = 1,
    HEXA_INPUT_COMMAND = 2,  ///< Three: the eased command, as shares of `top`.
    HEXA_INPUT_GRAVITY = 4,  ///< Three: its direction in the body's frame.
    HEXA_INPUT_SPIN = 8,     ///< Three: the gyro's rates over `clock_rate`, rad.
    HEXA_INPUT_HEADING = 16, ///< One: the turn that was commanded and not made, within 0.5 rad.
    /** 24: the commands times the clock's last four; then gravity's x and y, the spins and the
     * heading, times its second and third. With these, one linear layer can walk. */
    HEXA_INPUT_PRODUCTS = 32,
    HEXA_INPUT_ANGLES = 64,  ///< One for each joint: its angle less `stand`, over `scale`.
    HEXA_INPUT_SPEEDS = 128, ///< One for each joint: its speed over `scale`, times `period`.
    HEXA_INPUT_ACTIONS = 256 ///< One for each joint: the last action.
} hexa_policy_input;

/** What is applied to each output of a layer. */
typedef enum hexa_activation {
    HEXA_ACTIVATION_LINEAR, ///< Nothing.
    HEXA_ACTIVATION_RELU,   ///< max(x, 0).
    HEXA_ACTIVATION_TANH,   ///< tanh x.
    HEXA_ACTIVATION_ELU,    ///< x, or exp x - 1 if it is negative.
    HEXA_ACTIVATION_CLIP    ///< x, within -1 and 1.
} hexa_activation;

/** A dense layer, laid out as PyTorch's Linear is. */
typedef struct hexa_policy_layer {
    int output_count;           ///< The last layer has one for each joint: the actions.
    hexa_activation activation; ///< What is applied to the outputs.
    const float *weights;       ///< `weights[output * input_count + input]`.
    const float *biases;        ///< One for each output.
} hexa_policy_layer;

/** A joint's angle is stand + scale * its action, within its limits. */
typedef struct hexa_policy_joint {
    float stand; ///< rad.
    float scale; ///< rad, above 0.
    float lower; ///< rad.
    float upper; ///< rad.
} hexa_policy_joint;

/** A policy. It only borrows its arrays, so they can stay in flash. */
typedef struct hexa_policy {
    uint32_t cookie;   ///< HEXA_COOKIE(hexa_policy).
    unsigned inputs;   ///< hexa_policy_input bits.
    double period;     ///< The time between its steps, 0.0001 to 1 s.
    double clock_rate; ///< Strides a second. A stride must last at least two steps.
    /** The fastest command that it was trained for. Faster ones are clamped to it. */
    hexa_gait_velocity top;
    int joint_count;                 ///< The joints of all the legs, in the gait's order.
    const hexa_policy_joint *joints; ///< One for each.
    int layer_count;                 ///< Up to HEXA_MAX_POLICY_LAYERS.
    const hexa_policy_layer *layers; ///< From the inputs on.
    int measure_count;               ///< The length of `measures`, or 0.
    /** Describes the robot that it was trained for: see hexa_policy_check_robot(). */
    const float *measures;
} hexa_policy;

/** What a robot senses. */
typedef struct hexa_policy_senses {
    hexa_vec3 down;       ///< The direction of gravity in the body's frame, of unit length.
    hexa_vec3 spin;       ///< In the body's frame, rad/s.
    const double *angles; ///< Of each joint, rad. Null unless they are inputs.
    const double *speeds; ///< Of each joint, rad/s. Null unless they are inputs.
} hexa_policy_senses;

/** What a policy remembers between steps. Start from all zeros. */
typedef struct hexa_policy_state {
    float phase;                         ///< The clock's phase, 0 to 1.
    float gain;                          ///< The clock's amplitude, 0 to 1.
    float command[3];                    ///< The smoothed command, as fractions of `top`.
    float heading;                       ///< The turn that was commanded and not yet made, rad.
    float actions[HEXA_MAX_GAIT_JOINTS]; ///< The last step's actions.
} hexa_policy_state;

/** Checks every figure and weight. */
HEXA_API hexa_status hexa_policy_check(const hexa_policy *policy);

/** How many inputs its first layer takes. It need have no layers yet. */
HEXA_API hexa_status hexa_policy_get_input_count(const hexa_policy *policy, int *count);

/** Call it once in each `period`. It gives the angles to command. `count` must be its number of
 * joints. */
HEXA_API hexa_status hexa_policy_step(const hexa_policy *policy, hexa_policy_state *state,
                                      hexa_gait_velocity command, const hexa_policy_senses *senses,
                                      double *angles, int count);

/** The network alone, on `row_count` rows of inputs such as a task's observations. */
HEXA_API hexa_status hexa_policy_evaluate(const hexa_policy *policy, const float *inputs,
                                          float *actions, int row_count);

#endif
