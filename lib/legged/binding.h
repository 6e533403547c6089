// What is the same wherever a gait drives a simulated robot: in a world, and in a batch.
#ifndef HEXA_LEGGED_BINDING_H
#define HEXA_LEGGED_BINDING_H

#include <hexa/gait.h>

#include "base/check.h"
#include "legged/model.h"

// The force that closes a foot's switch, N: a hundredth of the robot's weight on Earth.
static inline double hx_touch_force(double mass) {
    return 0.01 * mass * HX_GRAVITY;
}

// `up` is against gravity and of unit length, or zero if there is none.
static inline void hx_sense_attitude(hexa_gait_senses *senses, hexa_quat rotation, hexa_vec3 up) {
    senses->has_attitude = hexa_vec3_dot(up, up) > 0;
    senses->attitude = rotation;
    if (senses->has_attitude && up.z < 1) {
        senses->attitude = hexa_quat_mul(hexa_quat_between(up, (hexa_vec3){0, 0, 1}), rotation);
    }
}

// Refuses a gait whose legs are not laid out like those of the model's own.
static inline hexa_status hx_check_gait_fits(const hexa_gait_def *gait, const hexa_gait_def *own) {
    HX_REQUIRE_DEF(gait);
    HX_TRY(hx_check(gait->leg_count == own->leg_count, "gait.leg_count", "must be the model's",
                    gait->leg_count));
    for (int leg = 0; leg < gait->leg_count; leg++) {
        int count = gait->legs[leg].joint_count;
        HX_TRY(hx_at_index(hx_check(count == own->legs[leg].joint_count, "gait.legs",
                                    "must have the model's number of joints", count),
                           leg));
    }
    return HEXA_OK;
}

#endif
