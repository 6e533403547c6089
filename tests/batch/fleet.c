#include "fleet.h"

hexa_batch_def fleet_def(int copy_count, int max_lanes) {
    static hexa_model *model;
    if (!model) {
        hexa_model_def dimensions = hexa_model_def_default();
        dimensions.stance_given = true;
        assert_ok(hexa_model_create(&dimensions, &model));
    }
    hexa_batch_def def = hexa_batch_def_default();
    def.model = model;
    def.copy_count = copy_count;
    def.max_lanes = max_lanes;
    return def;
}

hexa_batch *fleet_create(const hexa_batch_def *def) {
    hexa_batch *batch;
    assert_ok(hexa_batch_create(def, &batch));
    return batch;
}

static int count_copies(const hexa_batch *batch) {
    hexa_batch_info info;
    assert_ok(hexa_batch_get_info(batch, &info));
    assert_below(info.copy_count, FLEET_MAX_COPIES);
    return info.copy_count;
}

hexa_copy_state fleet_state(const hexa_batch *batch, int copy) {
    hexa_copy_state states[FLEET_MAX_COPIES];
    assert_ok(hexa_batch_get_states(batch, states, count_copies(batch)));
    return states[copy];
}

hexa_vec3 fleet_support(const hexa_batch *batch, int copy) {
    hexa_vec3 forces[FLEET_MAX_COPIES * FLEET_LEGS];
    assert_ok(hexa_batch_get_foot_forces(batch, forces, count_copies(batch) * FLEET_LEGS));
    hexa_vec3 sum = {0, 0, 0};
    for (int leg = 0; leg < FLEET_LEGS; leg++) {
        sum = hexa_vec3_add(sum, forces[copy * FLEET_LEGS + leg]);
    }
    return sum;
}
