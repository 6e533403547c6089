// A policy and its arrays in one block.
#include <hexa/policy_file.h>
#include <string.h>

#include "base/check.h"
#include "base/memory.h"
#include "policy/policy.h"

// A copy is one block, aligned for a double, that holds the policy and its arrays.
static size_t packed_size(const hexa_policy *policy) {
    int floats = policy->measure_count;
    for (int i = 0; i < policy->layer_count; i++) {
        floats += policy->layers[i].output_count * (hx_layer_input_count(policy, i) + 1);
    }
    return sizeof *policy + (size_t)policy->layer_count * sizeof *policy->layers +
           (size_t)policy->joint_count * sizeof *policy->joints + (size_t)floats * sizeof(float);
}

static void *take(char **next, const void *items, int count, size_t size) {
    void *place = *next;
    *next += (size_t)count * size;
    return count > 0 ? memcpy(place, items, (size_t)count * size) : NULL;
}

static hexa_policy *pack(const hexa_policy *policy, void *block) {
    hexa_policy *copy = block;
    char *next = (char *)(copy + 1);
    *copy = *policy;
    hexa_policy_layer *layers = take(&next, policy->layers, policy->layer_count, sizeof *layers);
    copy->layers = layers;
    copy->joints = take(&next, policy->joints, policy->joint_count, sizeof *policy->joints);
    copy->measures = take(&next, policy->measures, policy->measure_count, sizeof(float));
    for (int i = 0; i < policy->layer_count; i++) {
        int outputs = layers[i].output_count;
        layers[i].weights = take(&next, layers[i].weights,
                                 outputs * hx_layer_input_count(policy, i), sizeof(float));
        layers[i].biases = take(&next, layers[i].biases, outputs, sizeof(float));
    }
    return copy;
}

hexa_status hexa_policy_copy(const hexa_policy *policy, hexa_policy **copy) {
    HX_TRY(hexa_policy_check(policy));
    HX_REQUIRE(copy);
    void *block = hx_allocate(1, packed_size(policy));
    if (!block) {
        return hx_fail_memory();
    }
    *copy = pack(policy, block);
    return HEXA_OK;
}

void hexa_policy_destroy(hexa_policy *policy) {
    hx_free(policy);
}
