// Checking a policy.
#include "base/check.h"
#include "policy/policy.h"

#define LARGEST 1e9 // of any figure

hexa_status hx_check_policy_interface(const hexa_policy *policy) {
    HX_REQUIRE_DEF(policy);
    HX_TRY(hx_check(policy->inputs > 0 && policy->inputs < 1U << HX_INPUT_KINDS, "inputs",
                    "must be some hexa_policy_input bits", policy->inputs));
    HX_TRY(hx_check_within("period", policy->period, 1e-4, 1));
    HX_TRY(hx_check_within("clock_rate", policy->clock_rate, 1e-3, 0.5 / policy->period));
    HX_TRY(hx_check_within("top.vx", policy->top.vx, 0, LARGEST));
    HX_TRY(hx_check_within("top.vy", policy->top.vy, 0, LARGEST));
    HX_TRY(hx_check_within("top.wz", policy->top.wz, 0, LARGEST));
    HX_TRY(hx_check_within("joint_count", policy->joint_count, 1, HEXA_MAX_GAIT_JOINTS));
    HX_REQUIRE(policy->joints);
    return hx_check_within("measure_count", policy->measure_count, 0, HX_MOST_MEASURES);
}

static hexa_status check_layer_shape(const hexa_policy_layer *layer) {
    HX_TRY(hx_check_within("output_count", layer->output_count, 1, HEXA_MAX_POLICY_WIDTH));
    HX_TRY(hx_check((unsigned)layer->activation <= HEXA_ACTIVATION_CLIP, "activation",
                    "must be a hexa_activation", layer->activation));
    HX_REQUIRE(layer->weights);
    HX_REQUIRE(layer->biases);
    return HEXA_OK;
}

hexa_status hx_check_policy_shape(const hexa_policy *policy) {
    HX_TRY(hx_check_policy_interface(policy));
    HX_TRY(hx_check_within("layer_count", policy->layer_count, 1, HEXA_MAX_POLICY_LAYERS));
    HX_REQUIRE(policy->layers);
    for (int i = 0; i < policy->layer_count; i++) {
        HX_TRY(hx_at_index(check_layer_shape(&policy->layers[i]), i));
    }
    int actions = policy->layers[policy->layer_count - 1].output_count;
    return hx_check(actions == policy->joint_count, "output_count",
                    "of the last layer must be the number of joints", actions);
}

static hexa_status check_values(const char *field, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        HX_REQUIRE(values);
        HX_TRY(hx_at_index(hx_check_within(field, (double)values[i], -LARGEST, LARGEST), i));
    }
    return HEXA_OK;
}

static hexa_status check_joint(const hexa_policy_joint *joint) {
    HX_TRY(hx_check_within("joints.stand", (double)joint->stand, -LARGEST, LARGEST));
    HX_TRY(hx_check_within("joints.scale", (double)joint->scale, 1e-6, LARGEST));
    HX_TRY(hx_check_within("joints.lower", (double)joint->lower, -LARGEST, LARGEST));
    return hx_check_within("joints.upper", (double)joint->upper, (double)joint->lower, LARGEST);
}

hexa_status hexa_policy_check(const hexa_policy *policy) {
    HX_TRY(hx_check_policy_shape(policy));
    for (int j = 0; j < policy->joint_count; j++) {
        HX_TRY(hx_at_index(check_joint(&policy->joints[j]), j));
    }
    for (int i = 0; i < policy->layer_count; i++) {
        const hexa_policy_layer *layer = &policy->layers[i];
        HX_TRY(check_values("weights", layer->weights,
                            layer->output_count * hx_layer_input_count(policy, i)));
        HX_TRY(check_values("biases", layer->biases, layer->output_count));
    }
    return check_values("measures", policy->measures, policy->measure_count);
}
