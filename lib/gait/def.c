#include "gait/def.h"

#include "base/check.h"
#include "gait/leg.h"

#define FARTHEST_POSE 1e15 // m: its square must be finite as a float

hexa_status hx_check_leg_count(int leg_count) {
    return hx_check(hx_is_leg_count(leg_count), "leg_count", "must be 4, 6 or 8", leg_count);
}

hexa_status hx_check_pattern_table(const hexa_pattern_table *table, int leg_count) {
    HX_TRY(hx_check(table->duty >= 0.25 && table->duty <= 0.95, "duty", "must be from 0.25 to 0.95",
                    table->duty));
    for (int i = 0; i < leg_count; i++) {
        double time = table->lift_off[i];
        HX_TRY(hx_at_index(
            hx_check(time >= 0 && time < 1, "lift_off", "must be from 0 to under 1", time), i));
    }
    return HEXA_OK;
}

hexa_status hx_check_step_style(const hexa_step_style *style) {
    HX_TRY(hx_check_index("swing", style->swing, HEXA_SWING_TRIANGLE + 1));
    HX_TRY(hx_check_magnitude("swing_time", style->swing_time));
    HX_TRY(hx_check_magnitude_or_zero("lift", style->lift));
    HX_TRY(hx_check(style->max_stride >= 1e-6, "max_stride", "must be at least 1e-6",
                    style->max_stride));
    return hx_check(style->dwell >= 0 && style->dwell <= 0.3, "dwell", "must be from 0 to 0.3",
                    style->dwell);
}

hexa_status hx_check_gait_pose(const hexa_pose *pose) {
    HX_TRY(hx_check_pose("pose", *pose));
    double distance = fabs(pose->position.x) + fabs(pose->position.y) + fabs(pose->position.z);
    return hx_check(distance <= FARTHEST_POSE, "pose", "must be within 1e15 m", distance);
}

hexa_status hx_check_pose_limits(const hexa_pose_limits *limits) {
    HX_TRY(hx_check_magnitude("pose_limits.speed", limits->speed));
    HX_TRY(hx_check_magnitude("pose_limits.acceleration", limits->acceleration));
    HX_TRY(hx_check_magnitude("pose_limits.angular_speed", limits->angular_speed));
    return hx_check_magnitude("pose_limits.angular_acceleration", limits->angular_acceleration);
}

hexa_status hx_check_reflexes(const hexa_reflexes *reflexes) {
    HX_TRY(hx_check_magnitude_or_zero("probe_depth", reflexes->probe_depth));
    HX_TRY(hx_check_magnitude("probe_speed", reflexes->probe_speed));
    HX_TRY(hx_check_magnitude_or_zero("stub_lift", reflexes->stub_lift));
    HX_TRY(hx_check_magnitude_or_zero("max_lift", reflexes->max_lift));
    HX_TRY(hx_check_fraction("max_leveling", reflexes->max_leveling));
    HX_TRY(hx_check_fraction("uphill_shift", reflexes->uphill_shift));
    HX_TRY(hx_check_magnitude_or_zero("give_ahead", reflexes->give_ahead));
    HX_TRY(hx_check_magnitude_or_zero("give_aside", reflexes->give_aside));
    return hx_check_magnitude("response_time", reflexes->response_time);
}

// An error has one index, which goes to the joint, so the leg is given by name.
static hexa_status check_legs(const hexa_gait_def *def) {
    HX_TRY(hx_check_leg_count(def->leg_count));
    for (int i = 0; i < def->leg_count; i++) {
        hexa_status status = hx_check_leg(&def->legs[i]);
        if (status != HEXA_OK) {
            hx_error_name_leg(i);
            return status;
        }
    }
    return HEXA_OK;
}

hexa_status hx_check_gait_def(const hexa_gait_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(check_legs(def));
    HX_TRY(hx_check_vec3("center_of_mass", def->center_of_mass));
    HX_TRY(hx_check_index("pattern", def->pattern, HEXA_PATTERN_CUSTOM + 1));
    HX_TRY(hx_check_pattern_table(&def->table, def->leg_count));
    HX_TRY(hx_check_step_style(&def->step));
    HX_TRY(hx_check_magnitude("acceleration", def->acceleration));
    HX_TRY(hx_check_pose_limits(&def->pose_limits));
    HX_TRY(hx_check_magnitude_or_zero("sit_depth", def->sit_depth));
    return hx_check_reflexes(&def->reflexes);
}
