#include "tune/space.h"

#include "base/maths.h"
#include "gait/def.h"
#include "legged/model.h"

typedef struct range {
    double least, most;
} range;

// Factors on the first gait, so that they suit a robot of any size. The least lift keeps the
// search from a shuffle that only a perfect floor allows.
static const range ranges[HX_TUNE_AXES] = {
    [HX_TUNE_SWING_TIME] = {0.3, 1.2}, [HX_TUNE_STRIDE] = {0.5, 3},
    [HX_TUNE_LIFT] = {0.5, 1.2},       [HX_TUNE_AIR_SHARE] = {0.6, 1},
    [HX_TUNE_DWELL] = {0.05, 1.5},     [HX_TUNE_ACCELERATION] = {2, 5},
    [HX_TUNE_HEIGHT] = {0.75, 1.3},    [HX_TUNE_WIDTH] = {0.75, 1.25},
    [HX_TUNE_LENGTH] = {0.75, 1.25}};

static double factor(const hx_tune_point *point, int axis) {
    return ranges[axis].least * hx_pow(ranges[axis].most / ranges[axis].least, point->at[axis]);
}

static bool move_foot(hexa_leg_def *leg, hexa_vec3 center, const hx_tune_point *point,
                      double height) {
    double angles[HEXA_MAX_LEG_JOINTS];
    for (int j = 0; j < leg->joint_count; j++) {
        angles[j] = leg->joints[j].stand;
    }
    hexa_vec3 foot;
    if (hexa_leg_forward(leg, angles, &foot) != HEXA_OK) {
        return false;
    }
    foot.x = center.x + (foot.x - center.x) * factor(point, HX_TUNE_LENGTH);
    foot.y = center.y + (foot.y - center.y) * factor(point, HX_TUNE_WIDTH);
    foot.z -= height * (factor(point, HX_TUNE_HEIGHT) - 1);
    bool reached = false;
    hexa_leg_inverse(leg, foot, angles, &reached);
    for (int j = 0; j < leg->joint_count; j++) {
        leg->joints[j].stand = angles[j];
    }
    return reached;
}

bool hx_gait_at(const hexa_model *model, const hexa_gait_def *start, const hx_tune_point *point,
                hexa_gait_def *gait) {
    *gait = *start;
    if (gait->pattern != HEXA_PATTERN_CUSTOM &&
        hexa_pattern_get_table(gait->pattern, gait->leg_count, &gait->table) != HEXA_OK) {
        return false;
    }
    gait->pattern = HEXA_PATTERN_CUSTOM;
    gait->reflexes.enabled = false;
    gait->table.duty = 1 - (1 - gait->table.duty) * factor(point, HX_TUNE_AIR_SHARE);
    gait->step.swing_time *= factor(point, HX_TUNE_SWING_TIME);
    gait->step.max_stride *= factor(point, HX_TUNE_STRIDE);
    gait->step.lift *= factor(point, HX_TUNE_LIFT);
    gait->step.dwell *= factor(point, HX_TUNE_DWELL);
    gait->acceleration *= factor(point, HX_TUNE_ACCELERATION);
    for (int leg = 0; leg < gait->leg_count; leg++) {
        if (hx_leg_freedoms(&gait->legs[leg]) >= 3 &&
            !move_foot(&gait->legs[leg], gait->center_of_mass, point, model->info.stance_height)) {
            return false;
        }
    }
    return true;
}
