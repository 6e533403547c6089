// Reading a batch.
#include "base/check.h"
#include "batch/batch.h"

hexa_status hx_batch_check_count(const hexa_batch *batch, const char *field, int count,
                                 int per_copy) {
    return hx_check(count == (int64_t)batch->info.copy_count * per_copy, field,
                    "must be the length of the array for all the copies", count);
}

hexa_status hexa_batch_get_info(const hexa_batch *batch, hexa_batch_info *info) {
    HX_REQUIRE(batch);
    HX_REQUIRE(info);
    *info = batch->info;
    return HEXA_OK;
}

hexa_status hexa_batch_get_gait(hexa_batch *batch, int copy, hexa_gait **gait) {
    HX_REQUIRE(batch);
    HX_TRY(hx_check_index("copy", copy, batch->info.copy_count));
    HX_REQUIRE(gait);
    if (!batch->gaits) {
        return hx_fail(HEXA_ERROR_STATE, "gait", "needs HEXA_BATCH_GAITS");
    }
    *gait = hx_batch_gait(batch, copy);
    return HEXA_OK;
}

hexa_status hexa_batch_get_states(const hexa_batch *batch, hexa_copy_state *states, int count) {
    HX_REQUIRE(batch);
    HX_REQUIRE(states);
    HX_TRY(hx_batch_check_count(batch, "count", count, 1));
    for (int copy = 0; copy < count; copy++) {
        batch->engine->read_state(hx_batch_group(batch, copy), copy % batch->info.lanes,
                                  &states[copy]);
    }
    return HEXA_OK;
}

static double *row_of(double *array, int copy, int length) {
    return array ? array + (size_t)copy * (size_t)length : NULL;
}

hexa_status hexa_batch_get_joints(const hexa_batch *batch, double *angles, double *speeds,
                                  double *torques, int count) {
    HX_REQUIRE(batch);
    int joints = batch->info.joint_count;
    HX_TRY(hx_batch_check_count(batch, "count", count, joints));
    for (int copy = 0; copy < batch->info.copy_count; copy++) {
        batch->engine->read_joints(hx_batch_group(batch, copy), copy % batch->info.lanes,
                                   row_of(angles, copy, joints), row_of(speeds, copy, joints),
                                   row_of(torques, copy, joints));
    }
    return HEXA_OK;
}

hexa_status hexa_batch_get_foot_forces(const hexa_batch *batch, hexa_vec3 *forces, int count) {
    HX_REQUIRE(batch);
    HX_REQUIRE(forces);
    int legs = batch->info.leg_count;
    HX_TRY(hx_batch_check_count(batch, "count", count, legs));
    for (int i = 0; i < count; i++) {
        forces[i] =
            batch->engine->read_force(hx_batch_group(batch, i / legs), i / legs % batch->info.lanes,
                                      batch->scene.plan.feet[i % legs].link);
    }
    return HEXA_OK;
}
