// How far a standing robot deflects under a horizontal push, from its servos' stiffness.
#include "base/check.h"
#include "base/scalar.h"
#include "legged/leg_layout.h"
#include "legged/model.h"
#include "servo/actuator.h"

#define STIFFEST 1e-3 // a foot's least compliance in any direction, over the sum

// The foot's compliance is J diag(1 / kp) J'. Returns xx and yy of its inverse.
static hexa_vec3 level_stiffness(const hexa_leg_def *leg, const double *kp) {
    double angles[HEXA_MAX_LEG_JOINTS];
    for (int j = 0; j < leg->joint_count; j++) {
        angles[j] = leg->joints[j].stand;
    }
    hx_leg_layout layout = hx_leg_lay_out(leg, angles);
    hexa_vec3 rows[3] = {{0}};
    for (int j = 0; j < leg->joint_count; j++) {
        hexa_vec3 column = hexa_vec3_cross(
            layout.axes[j], hexa_vec3_sub(layout.pivots[leg->joint_count], layout.pivots[j]));
        rows[0] = hexa_vec3_add_scaled(rows[0], column, column.x / kp[j]);
        rows[1] = hexa_vec3_add_scaled(rows[1], column, column.y / kp[j]);
        rows[2] = hexa_vec3_add_scaled(rows[2], column, column.z / kp[j]);
    }
    double least = STIFFEST * (rows[0].x + rows[1].y + rows[2].z);
    rows[0].x += least;
    rows[1].y += least;
    rows[2].z += least;
    hexa_vec3 first = hexa_vec3_cross(rows[1], rows[2]);
    double volume = hexa_vec3_dot(rows[0], first);
    return (hexa_vec3){first.x / volume, hexa_vec3_cross(rows[2], rows[0]).y / volume, 0};
}

void hx_model_find_compliance(const hexa_model *model, const hexa_actuator *actuator,
                              hexa_gait_def *gait) {
    hexa_vec3 stiffness = {0, 0, 0};
    for (int i = 0; i < gait->leg_count; i++) {
        double kp[HEXA_MAX_LEG_JOINTS];
        for (int j = 0; j < gait->legs[i].joint_count; j++) {
            kp[j] =
                actuator
                    ? hx_actuator_stiffness(actuator)
                    : hx_max(model->mechanism.links[model->legs[i].first_joint + j + 1].servo.kp,
                             1e-9);
        }
        stiffness = hexa_vec3_add(stiffness, level_stiffness(&gait->legs[i], kp));
    }
    double weight = model->info.mass * HX_GRAVITY;
    double most = 0.1 * model->info.leg_length; // a robot that gives more cannot walk anyway
    gait->reflexes.give_ahead = stiffness.x > 0 ? hx_min(weight / stiffness.x, most) : 0;
    gait->reflexes.give_aside = stiffness.y > 0 ? hx_min(weight / stiffness.y, most) : 0;
}

hexa_status hexa_model_get_gait_def_for_actuator(const hexa_model *model,
                                                 const hexa_actuator *actuator,
                                                 hexa_gait_def *def) {
    HX_TRY(actuator ? hx_check_actuator(actuator) : HEXA_OK);
    HX_TRY(hexa_model_get_gait_def(model, def));
    if (!actuator) {
        return HEXA_OK;
    }
    hx_model_find_compliance(model, actuator, def);
    return hexa_actuator_limit_gait(actuator, def);
}
