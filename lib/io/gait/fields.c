#include "io/gait/fields.h"

#include <hexa/gait.h>
#include <string.h>

#include "base/check.h"

#define FIELD(key, member, kind)                                                                   \
    { key, #member, offsetof(hexa_gait_def, member), HX_FIELD_##kind }

const hx_gait_field hx_gait_fields[HX_GAIT_FIELD_COUNT] = {
    FIELD("center_of_mass", center_of_mass, VECTOR),
    FIELD("pattern", pattern, PATTERN),
    FIELD("duty", table.duty, NUMBER),
    FIELD("lift_off", table.lift_off, BY_LEG),
    FIELD("swing", step.swing, SWING),
    FIELD("swing_time", step.swing_time, NUMBER),
    FIELD("lift", step.lift, LENGTH),
    FIELD("max_stride", step.max_stride, LENGTH),
    FIELD("dwell", step.dwell, NUMBER),
    FIELD("acceleration", acceleration, NUMBER),
    FIELD("pose_speed", pose_limits.speed, NUMBER),
    FIELD("pose_acceleration", pose_limits.acceleration, NUMBER),
    FIELD("pose_angular_speed", pose_limits.angular_speed, NUMBER),
    FIELD("pose_angular_acceleration", pose_limits.angular_acceleration, NUMBER),
    FIELD("sit_depth", sit_depth, LENGTH),
    FIELD("start_seated", start_seated, FLAG),
    FIELD("reflexes", reflexes.enabled, FLAG),
    FIELD("probe_depth", reflexes.probe_depth, LENGTH),
    FIELD("probe_speed", reflexes.probe_speed, NUMBER),
    FIELD("stub_lift", reflexes.stub_lift, LENGTH),
    FIELD("max_lift", reflexes.max_lift, LENGTH),
    FIELD("max_leveling", reflexes.max_leveling, NUMBER),
    FIELD("uphill_shift", reflexes.uphill_shift, NUMBER),
    FIELD("response_time", reflexes.response_time, NUMBER),
    FIELD("give_ahead", reflexes.give_ahead, NUMBER),
    FIELD("give_aside", reflexes.give_aside, NUMBER),
};

static const void *place_of(const hexa_gait_def *def, const hx_gait_field *field) {
    return (const char *)def + field->offset;
}

int hx_gait_field_numbers(const hexa_gait_def *def, const hx_gait_field *field,
                          double numbers[HEXA_MAX_LEGS]) {
    int count = field->kind == HX_FIELD_NUMBER || field->kind == HX_FIELD_LENGTH ? 1
                : field->kind == HX_FIELD_VECTOR                                 ? 3
                : field->kind == HX_FIELD_BY_LEG                                 ? def->leg_count
                                                                                 : 0;
    memcpy(numbers, place_of(def, field), (size_t)count * sizeof *numbers);
    return count;
}

const char *hx_swing_name(hexa_swing swing) {
    return swing == HEXA_SWING_SMOOTH ? "smooth" : "triangle";
}

const char *hx_gait_field_word(const hexa_gait_def *def, const hx_gait_field *field) {
    if (field->kind == HX_FIELD_FLAG) {
        return *(const bool *)place_of(def, field) ? "true" : "false";
    }
    return field->kind == HX_FIELD_PATTERN ? hexa_pattern_name(def->pattern)
                                           : hx_swing_name(def->step.swing);
}

void hx_joint_numbers(const hexa_leg_joint *joint, double numbers[HX_JOINT_NUMBERS]) {
    const double all[] = {joint->anchor.x,  joint->anchor.y, joint->anchor.z, joint->axis.x,
                          joint->axis.y,    joint->axis.z,   joint->lower,    joint->upper,
                          joint->max_speed, joint->stand};
    memcpy(numbers, all, sizeof all);
}

void hx_foot_numbers(const hexa_leg_def *leg, double numbers[HX_FOOT_NUMBERS]) {
    const double all[] = {leg->foot.x, leg->foot.y, leg->foot.z, leg->foot_radius};
    memcpy(numbers, all, sizeof all);
}

void hx_servo_numbers(const hexa_servo_output *servo, double numbers[HX_SERVO_NUMBERS]) {
    const double all[] = {servo->channel, servo->sign, servo->offset, servo->center,
                          servo->scale,   servo->min,  servo->max};
    memcpy(numbers, all, sizeof all);
}

hexa_status hx_check_gait_and_map(const hexa_gait_def *def, const hexa_servo_map *map) {
    size_t size = 0;
    HX_TRY(hexa_gait_size(def, &size));
    if (!map) {
        return HEXA_OK;
    }
    HX_TRY(hexa_servo_map_check(map));
    int joints = 0;
    for (int i = 0; i < def->leg_count; i++) {
        joints += def->legs[i].joint_count;
    }
    return hx_check(map->count == joints, "servos", "must be as many as the joints", map->count);
}
