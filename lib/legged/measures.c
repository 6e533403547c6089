#include "legged/measures.h"

#include "base/check.h"

#define MASS_SLACK 1.25
#define PLACE_SLACK 0.03 // of a leg's length
#define AXIS_SLACK 0.05  // rad

static float *put(float *out, hexa_vec3 v) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
    return out + 3;
}

int hx_measure_robot(const hexa_model *model, const hexa_policy_joint *joints,
                     float measures[HX_MOST_MEASURES]) {
    hexa_pose poses[HEXA_MAX_LINKS] = {hexa_pose_identity()};
    float *out = measures;
    *out++ = (float)model->info.mass;
    for (int j = 0; j < model->info.leg_joint_count; j++) {
        const hexa_link_def *link = &model->mechanism.links[j + 1];
        poses[j + 1] =
            hexa_pose_mul(hexa_pose_mul(poses[link->parent], link->pose),
                          hx_joint_motion(link->joint, link->axis, (double)joints[j].stand));
        out = put(out, poses[j + 1].position);
        out = put(out, hexa_quat_rotate(poses[j + 1].rotation, hexa_vec3_normalize(link->axis)));
    }
    for (int leg = 0; leg < model->info.leg_count; leg++) {
        out = put(out, hexa_pose_apply(poses[model->legs[leg].foot_link], model->legs[leg].foot));
    }
    return (int)(out - measures);
}

static hexa_status refuse(const char *reason, double value) {
    return hx_fail_value(HEXA_ERROR_ARGUMENT, "policy", reason, value);
}

hexa_status hexa_policy_check_robot(const hexa_policy *policy, const hexa_model *model) {
    HX_TRY(hexa_policy_check(policy));
    HX_REQUIRE(model);
    int joints = model->info.leg_joint_count;
    if (policy->joint_count != joints) {
        return refuse("is for another robot, with another number of joints", policy->joint_count);
    }
    if (policy->measure_count == 0) {
        return HEXA_OK;
    }
    float own[HX_MOST_MEASURES];
    int count = hx_measure_robot(model, policy->joints, own);
    if (count != policy->measure_count) {
        return refuse("is for another robot, with another number of legs",
                      (policy->measure_count - 1 - 6 * joints) / 3.0);
    }
    double mass = (double)policy->measures[0];
    if (mass > MASS_SLACK * model->info.mass || MASS_SLACK * mass < model->info.mass) {
        return refuse("is for another robot, with another mass", mass);
    }
    for (int i = 0; i + 1 < count; i++) {
        bool axis = i < 6 * joints && i % 6 >= 3;
        double miss = fabs((double)(own[i + 1] - policy->measures[i + 1]));
        if (miss > (axis ? AXIS_SLACK : PLACE_SLACK * model->info.leg_length)) {
            return refuse("is for another robot, whose joints or feet lie elsewhere", miss);
        }
    }
    return HEXA_OK;
}
