// What a network is given.
#include "base/check.h"
#include "gait/trig.h"
#include "policy/policy.h"

#define EASING_STRIDES 1.5f // in which a command rises from nothing to the top
#define LEAST_COMMAND 1e-3f // as a share of the top, under which the robot stands
#define MOST_HEADING 0.5f   // rad

int hx_policy_input_count(const hexa_policy *policy, unsigned kinds) {
    int joints = policy->joint_count;
    const int counts[HX_INPUT_KINDS] = {HX_CLOCK_INPUTS,   3,      3,      3,     1,
                                        HX_PRODUCT_INPUTS, joints, joints, joints};
    int total = 0;
    for (unsigned i = 0; i < HX_INPUT_KINDS; i++) {
        total += (policy->inputs & kinds) >> i & 1U ? counts[i] : 0;
    }
    return total;
}

hexa_status hexa_policy_get_input_count(const hexa_policy *policy, int *count) {
    HX_TRY(hx_check_policy_interface(policy));
    HX_REQUIRE(count);
    *count = hx_policy_input_count(policy, ~0U);
    return HEXA_OK;
}

static float approach(float value, float target, float step) {
    return hx_clampf(target, value - step, value + step);
}

void hx_policy_advance(const hexa_policy *policy, hexa_policy_state *state,
                       hexa_gait_velocity command, const hexa_policy_senses *senses) {
    float strides = (float)(policy->period * policy->clock_rate);
    const double asked[] = {command.vx, command.vy, command.wz};
    const double tops[] = {policy->top.vx, policy->top.vy, policy->top.wz};
    bool moves = false;
    for (int i = 0; i < 3; i++) {
        float share = tops[i] > 0 ? hx_clampf((float)(asked[i] / tops[i]), -1, 1) : 0;
        state->command[i] = approach(state->command[i], share, strides / EASING_STRIDES);
        moves = moves || fabsf(share) > LEAST_COMMAND || fabsf(state->command[i]) > LEAST_COMMAND;
    }
    state->gain = approach(state->gain, moves ? 1 : 0, 2 * strides);
    state->phase += strides;
    state->phase -= state->phase >= 1 ? 1.0f : 0;
    double missed = (double)state->command[2] * tops[2] + hexa_vec3_dot(senses->spin, senses->down);
    state->heading = hx_clampf(state->heading + (float)(missed * policy->period),
                               -MOST_HEADING * state->gain, MOST_HEADING * state->gain);
}

static float *put(float *out, const float *values, int count, unsigned wanted) {
    for (int i = 0; wanted && i < count; i++) {
        *out++ = values[i];
    }
    return out;
}

static float *put_products(float *out, const float *values, int count, const float *waves,
                           int wave_count) {
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < wave_count; k++) {
            *out++ = values[i] * waves[k];
        }
    }
    return out;
}

void hx_policy_observe(const hexa_policy *policy, const hexa_policy_state *state,
                       const hexa_policy_senses *senses, float *inputs) {
    unsigned kinds = policy->inputs;
    hx_vec2f turn = hx_directionf((float)(2 * HEXA_PI) * state->phase);
    float g = state->gain;
    const float clock[] = {g, g * turn.y, g * turn.x, g * 2 * turn.x * turn.y,
                           g * (1 - 2 * turn.y * turn.y)};
    const float down[] = {(float)senses->down.x, (float)senses->down.y, (float)senses->down.z};
    hexa_vec3 spin = hexa_vec3_scale(senses->spin, 1 / policy->clock_rate);
    const float feedbacks[HX_FEEDBACKS] = {down[0],       down[1],       (float)spin.x,
                                           (float)spin.y, (float)spin.z, state->heading};
    float *out = put(inputs, clock, HX_CLOCK_INPUTS, kinds & HEXA_INPUT_CLOCK);
    out = put(out, state->command, 3, kinds & HEXA_INPUT_COMMAND);
    out = put(out, down, 3, kinds & HEXA_INPUT_GRAVITY);
    out = put(out, feedbacks + 2, 3, kinds & HEXA_INPUT_SPIN);
    out = put(out, &state->heading, 1, kinds & HEXA_INPUT_HEADING);
    if (kinds & HEXA_INPUT_PRODUCTS) {
        out = put_products(out, state->command, 3, clock + 1, 4);
        out = put_products(out, feedbacks, HX_FEEDBACKS, clock + 1, 2);
    }
    for (int j = 0; kinds & HEXA_INPUT_ANGLES && j < policy->joint_count; j++) {
        *out++ = ((float)senses->angles[j] - policy->joints[j].stand) / policy->joints[j].scale;
    }
    for (int j = 0; kinds & HEXA_INPUT_SPEEDS && j < policy->joint_count; j++) {
        *out++ = (float)(senses->speeds[j] * policy->period) / policy->joints[j].scale;
    }
    put(out, state->actions, policy->joint_count, kinds & HEXA_INPUT_ACTIONS);
}
