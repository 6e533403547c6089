// Running a policy's network.
#include <string.h>

#include "base/check.h"
#include "base/maths.h"
#include "policy/policy.h"

#define MOST_ACTION 100.0f // so that actions which feed back stay finite
#define PARTIAL_SUMS 4     // which a compiler can put in vector lanes

static float activate(hexa_activation activation, float x) {
    switch (activation) {
    case HEXA_ACTIVATION_RELU:
        return x > 0 ? x : 0;
    case HEXA_ACTIVATION_TANH:
        return hx_tanhf(x);
    case HEXA_ACTIVATION_ELU:
        return x > 0 ? x : hx_expm1f(x);
    case HEXA_ACTIVATION_CLIP:
        return hx_clampf(x, -1, 1);
    default:
        return x;
    }
}

static float dot(const float *a, const float *b, int count) {
    float sums[PARTIAL_SUMS] = {0};
    int i = 0;
    for (; i + PARTIAL_SUMS <= count; i += PARTIAL_SUMS) {
        for (int k = 0; k < PARTIAL_SUMS; k++) {
            sums[k] += a[i + k] * b[i + k];
        }
    }
    float sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    for (; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

// `values` holds the inputs at first. Returns the half that holds the actions.
static const float *run_layers(const hexa_policy *policy, float values[2][HEXA_MAX_POLICY_WIDTH]) {
    for (int i = 0; i < policy->layer_count; i++) {
        const hexa_policy_layer *layer = &policy->layers[i];
        int count = hx_layer_input_count(policy, i);
        for (int k = 0; k < layer->output_count; k++) {
            float sum = dot(layer->weights + (ptrdiff_t)k * count, values[i % 2], count);
            values[1 - i % 2][k] = activate(layer->activation, sum + layer->biases[k]);
        }
    }
    return values[policy->layer_count % 2];
}

void hx_policy_evaluate(const hexa_policy *policy, const float *inputs, float *actions) {
    float values[2][HEXA_MAX_POLICY_WIDTH];
    memcpy(values[0], inputs, (size_t)hx_layer_input_count(policy, 0) * sizeof *inputs);
    memcpy(actions, run_layers(policy, values), (size_t)policy->joint_count * sizeof *actions);
}

void hx_policy_act(const hexa_policy *policy, hexa_policy_state *state, const float *actions,
                   double *angles) {
    for (int j = 0; j < policy->joint_count; j++) {
        const hexa_policy_joint *joint = &policy->joints[j];
        state->actions[j] =
            isnan(actions[j]) ? 0 : hx_clampf(actions[j], -MOST_ACTION, MOST_ACTION);
        angles[j] = (double)hx_clampf(joint->stand + joint->scale * state->actions[j], joint->lower,
                                      joint->upper);
    }
}

static hexa_status check_readings(const char *field, const double *values, int count) {
    if (count > 0 && !values) {
        return hx_fail(HEXA_ERROR_ARGUMENT, field, "must be given, since the policy takes them");
    }
    for (int j = 0; j < count; j++) {
        HX_TRY(hx_at_index(hx_check_finite(field, values[j]), j));
    }
    return HEXA_OK;
}

hexa_status hexa_policy_step(const hexa_policy *policy, hexa_policy_state *state,
                             hexa_gait_velocity command, const hexa_policy_senses *senses,
                             double *angles, int count) {
    HX_TRY(hx_check_policy_shape(policy));
    HX_REQUIRE(state);
    HX_TRY(hx_check_vec3("command", hexa_vec3_make(command.vx, command.vy, command.wz)));
    HX_REQUIRE(senses);
    HX_TRY(hx_check_vec3("down", senses->down));
    HX_TRY(hx_check_vec3("spin", senses->spin));
    HX_TRY(check_readings("senses.angles", senses->angles,
                          hx_policy_input_count(policy, HEXA_INPUT_ANGLES)));
    HX_TRY(check_readings("senses.speeds", senses->speeds,
                          hx_policy_input_count(policy, HEXA_INPUT_SPEEDS)));
    HX_REQUIRE(angles);
    HX_TRY(hx_check(count == policy->joint_count, "count", "must be the policy's joints", count));
    float values[2][HEXA_MAX_POLICY_WIDTH];
    hx_policy_advance(policy, state, command, senses);
    hx_policy_observe(policy, state, senses, values[0]);
    hx_policy_act(policy, state, run_layers(policy, values), angles);
    return HEXA_OK;
}

hexa_status hexa_policy_evaluate(const hexa_policy *policy, const float *inputs, float *actions,
                                 int row_count) {
    HX_TRY(hx_check_policy_shape(policy));
    HX_REQUIRE(inputs);
    HX_REQUIRE(actions);
    HX_TRY(hx_check_non_negative("row_count", row_count));
    for (ptrdiff_t row = 0; row < row_count; row++) {
        hx_policy_evaluate(policy, inputs + row * hx_layer_input_count(policy, 0),
                           actions + row * policy->joint_count);
    }
    return HEXA_OK;
}
