// The stages of a policy's step, which trust their input.
#ifndef HEXA_POLICY_POLICY_H
#define HEXA_POLICY_POLICY_H

#include <hexa/policy.h>

#include "gait/single.h"

#define HX_CLOCK_INPUTS 5
#define HX_FEEDBACKS 6 // inputs that are multiplied by the clock, beside the commands
#define HX_PRODUCT_INPUTS (3 * 4 + HX_FEEDBACKS * 2)
#define HX_INPUT_KINDS 9
#define HX_MOST_MEASURES (1 + 3 * HEXA_MAX_LEGS + 6 * HEXA_MAX_GAIT_JOINTS)

// ---- check.c

hexa_status
hx_check_policy_interface(const hexa_policy *policy); // all but its layers and its arrays' values
hexa_status hx_check_policy_shape(const hexa_policy *policy); // the layers' sizes too

// ---- inputs.c

// How many of its inputs are of the kinds in `kinds`.
int hx_policy_input_count(const hexa_policy *policy, unsigned kinds);

// Moves the clock, the command and the heading on by a period.
void hx_policy_advance(const hexa_policy *policy, hexa_policy_state *state,
                       hexa_gait_velocity command, const hexa_policy_senses *senses);
void hx_policy_observe(const hexa_policy *policy, const hexa_policy_state *state,
                       const hexa_policy_senses *senses, float *inputs);

// ---- network.c

void hx_policy_evaluate(const hexa_policy *policy, const float *inputs, float *actions);
void hx_policy_act(const hexa_policy *policy, hexa_policy_state *state, const float *actions,
                   double *angles);

static inline int hx_layer_input_count(const hexa_policy *policy, int layer) {
    return layer > 0 ? policy->layers[layer - 1].output_count : hx_policy_input_count(policy, ~0U);
}

#endif
