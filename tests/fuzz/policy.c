// Any bytes are refused, or give a policy that steps, and saves to a file which loads again.
#include <hexa/policy_file.h>

#include "fuzz/fuzz.h"

static void step(const hexa_policy *policy) {
    static const double still[HEXA_MAX_GAIT_JOINTS];
    hexa_policy_senses senses = {{0, 0, -1}, {1, 2, 3}, still, still};
    hexa_policy_state state = {0};
    double angles[HEXA_MAX_GAIT_JOINTS];
    for (int i = 0; i < 3; i++) {
        fuzz_require(hexa_policy_step(policy, &state, (hexa_gait_velocity){1, 1, 1}, &senses,
                                      angles, policy->joint_count) == HEXA_OK &&
                         isfinite(angles[0]),
                     "it gives no angles");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    hexa_policy *policy = NULL;
    if (!fuzz_accepted(hexa_policy_parse(bytes, size, "fuzz", &policy))) {
        return 0;
    }
    step(policy);
    size_t length = 0;
    fuzz_require(hexa_policy_format(policy, NULL, 0, &length) == HEXA_OK, "it cannot be saved");
    char *text = malloc(length + 1);
    hexa_policy *again = NULL;
    fuzz_require(hexa_policy_format(policy, text, length + 1, NULL) == HEXA_OK &&
                     hexa_policy_parse(text, length, "saved", &again) == HEXA_OK,
                 "what was saved does not load");
    hexa_policy_destroy(again);
    hexa_policy_destroy(policy);
    free(text);
    return 0;
}
