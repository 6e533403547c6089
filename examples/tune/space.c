#include "space.h"

typedef struct range {
    double least, most;
} range;

// Factors on the model's own gait, so that they suit a robot of any size. The least lift keeps the
// search from a shuffle that only a perfect floor allows.
static const range ranges[TUNE_AXES] = {
    [TUNE_SWING_TIME] = {0.3, 1.2}, [TUNE_STRIDE] = {0.5, 3},    [TUNE_LIFT] = {0.5, 1.2},
    [TUNE_DUTY] = {1, 1.4},         [TUNE_DWELL] = {0.05, 1.5},  [TUNE_ACCELERATION] = {2, 5},
    [TUNE_HEIGHT] = {0.75, 1.3},    [TUNE_WIDTH] = {0.75, 1.25}, [TUNE_LENGTH] = {0.75, 1.25}};

static double factor(const tune_point *point, int axis) {
    return ranges[axis].least * pow(ranges[axis].most / ranges[axis].least, point->at[axis]);
}

static bool move_foot(hexa_leg_def *leg, hexa_vec3 center, const tune_point *point, double height) {
    double angles[HEXA_MAX_LEG_JOINTS];
    for (int j = 0; j < leg->joint_count; j++) {
        angles[j] = leg->joints[j].stand;
    }
    hexa_vec3 foot;
    if (hexa_leg_forward(leg, angles, &foot) != HEXA_OK) {
        return false;
    }
    foot.x = center.x + (foot.x - center.x) * factor(point, TUNE_LENGTH);
    foot.y = center.y + (foot.y - center.y) * factor(point, TUNE_WIDTH);
    foot.z -= height * (factor(point, TUNE_HEIGHT) - 1);
    bool reached = false;
    hexa_leg_inverse(leg, foot, angles, &reached);
    for (int j = 0; j < leg->joint_count; j++) {
        leg->joints[j].stand = angles[j];
    }
    return reached;
}

bool tune_gait_at(const hexa_model *model, const tune_point *point, hexa_gait_def *gait) {
    hexa_model_info info;
    if (hexa_model_get_info(model, &info) != HEXA_OK ||
        hexa_model_get_gait_def(model, gait) != HEXA_OK ||
        hexa_pattern_get_table(HEXA_PATTERN_TRIPOD, gait->leg_count, &gait->table) != HEXA_OK) {
        return false;
    }
    gait->pattern = HEXA_PATTERN_CUSTOM;
    gait->reflexes.enabled = false;
    gait->table.duty *= factor(point, TUNE_DUTY);
    gait->step.swing_time *= factor(point, TUNE_SWING_TIME);
    gait->step.max_stride *= factor(point, TUNE_STRIDE);
    gait->step.lift *= factor(point, TUNE_LIFT);
    gait->step.dwell *= factor(point, TUNE_DWELL);
    gait->acceleration *= factor(point, TUNE_ACCELERATION);
    for (int leg = 0; leg < gait->leg_count; leg++) {
        if (!move_foot(&gait->legs[leg], gait->center_of_mass, point, info.stance_height)) {
            return false;
        }
    }
    return true;
}
