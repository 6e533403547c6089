// What a gait can be told.
#include "base/check.h"
#include "base/scalar.h"
#include "gait/def.h"
#include "gait/reach.h"

#define HUGE_COMMAND 1e100 // its square must be finite

static hexa_status check_command(const char *field, double value) {
    return hx_check(fabs(value) <= HUGE_COMMAND, field, "must be finite, and within 1e100", value);
}

static hexa_status check_velocity(hexa_gait_velocity velocity) {
    HX_TRY(check_command("vx", velocity.vx));
    HX_TRY(check_command("vy", velocity.vy));
    return check_command("wz", velocity.wz);
}

hexa_status hexa_gait_set_velocity(hexa_gait *gait, hexa_gait_velocity velocity) {
    HX_REQUIRE(gait);
    HX_TRY(check_velocity(velocity));
    hexa_gait_velocity old = gait->command;
    if (gait->classic || velocity.vx != old.vx || velocity.vy != old.vy || velocity.wz != old.wz) {
        gait->classic = false;
        gait->strength = gait->wanted_strength = 1;
        gait->style = gait->own_style;
        gait->command = velocity;
        hx_retime(gait);
    }
    return HEXA_OK;
}

hexa_status hexa_gait_get_top_velocity(const hexa_gait *gait, hexa_gait_velocity direction,
                                       hexa_gait_velocity *top) {
    HX_REQUIRE(gait);
    HX_TRY(check_velocity(direction));
    HX_REQUIRE(top);
    double demand = hx_demand(gait, direction);
    *top = hx_velocity_scale(direction, demand > 1 / HUGE_COMMAND ? 1 / demand : 0);
    return HEXA_OK;
}

static hexa_status change_pattern(hexa_gait *gait, hexa_pattern pattern,
                                  const hexa_pattern_table *table) {
    if (hx_working_legs(gait) + 1 != hx_leg_bit(gait->leg_count)) {
        return hx_fail(HEXA_ERROR_STATE, "pattern", "must stay a wave once a leg is lost");
    }
    hx_vec2f homes[HEXA_MAX_LEGS];
    hx_plan_homes(gait, homes);
    float margin = hx_rest_margin(homes, gait->leg_count, table);
    HX_TRY(hx_check_balance(margin));
    hx_schedule_adopt(gait, pattern, table, margin);
    return HEXA_OK;
}

hexa_status hexa_gait_set_pattern(hexa_gait *gait, hexa_pattern pattern) {
    HX_REQUIRE(gait);
    hexa_pattern_table table;
    HX_TRY(hexa_pattern_get_table(pattern, gait->leg_count, &table));
    return pattern == gait->pattern ? HEXA_OK : change_pattern(gait, pattern, &table);
}

hexa_status hexa_gait_set_table(hexa_gait *gait, const hexa_pattern_table *table) {
    HX_REQUIRE(gait);
    HX_REQUIRE(table);
    HX_TRY(hx_check_pattern_table(table, gait->leg_count));
    return change_pattern(gait, HEXA_PATTERN_CUSTOM, table);
}

static hexa_status check_classic(const hexa_classic *classic) {
    HX_REQUIRE_DEF(classic);
    HX_TRY(hx_check_magnitude("step_velocity", classic->step_velocity));
    HX_TRY(hx_check_magnitude_or_zero("step_amplitude", classic->step_amplitude));
    HX_TRY(hx_check_magnitude_or_zero("step_height", classic->step_height));
    HX_TRY(hx_check_finite("direction", classic->direction));
    HX_TRY(hx_check(fabs(classic->rotation) <= 1, "rotation", "must be from -1 to 1",
                    classic->rotation));
    return hx_check_fraction("strength", classic->strength);
}

// A foot is down for two thirds of a cycle, in which the body covers one amplitude.
hexa_status hexa_gait_set_classic(hexa_gait *gait, const hexa_classic *classic) {
    HX_REQUIRE(gait);
    HX_TRY(check_classic(classic));
    HX_TRY(hexa_gait_set_pattern(gait, HEXA_PATTERN_CLASSIC));
    double speed = 1.5 * classic->step_amplitude * classic->step_velocity;
    double travel = speed * (1 - fabs(classic->rotation));
    hx_vec2 way = hx_direction(classic->direction);
    gait->command = (hexa_gait_velocity){travel * way.x, travel * way.y,
                                         -classic->rotation * speed / (double)gait->radius};
    gait->style = (hexa_step_style){.swing = HEXA_SWING_TRIANGLE,
                                    .swing_time = 1 / (3 * classic->step_velocity),
                                    .lift = classic->step_height,
                                    .max_stride = HEXA_UNLIMITED};
    if (!gait->classic) {
        gait->strength = gait->stepping ? classic->strength : 0;
    }
    gait->wanted_strength = classic->strength;
    gait->classic = true;
    hx_retime(gait);
    return HEXA_OK;
}

hexa_status hexa_gait_set_step_style(hexa_gait *gait, hexa_step_style style) {
    HX_REQUIRE(gait);
    HX_TRY(hx_check_step_style(&style));
    gait->own_style = style;
    gait->style = gait->classic ? gait->style : style;
    hx_retime(gait);
    return HEXA_OK;
}

hexa_status hexa_gait_set_pose(hexa_gait *gait, hexa_pose pose) {
    HX_REQUIRE(gait);
    HX_TRY(hx_check_gait_pose(&pose));
    gait->wanted_shift = hx_narrow(&pose.position);
    gait->wanted_turn = hx_quat_to_turnf(hx_narrow_quat(&pose.rotation));
    hx_pose_fit(gait);
    return HEXA_OK;
}

hexa_status hexa_gait_set_pose_limits(hexa_gait *gait, hexa_pose_limits limits) {
    HX_REQUIRE(gait);
    HX_TRY(hx_check_pose_limits(&limits));
    gait->pose_limits = limits;
    return HEXA_OK;
}

hexa_status hexa_gait_set_reflexes(hexa_gait *gait, hexa_reflexes reflexes) {
    HX_REQUIRE(gait);
    HX_TRY(hx_check_reflexes(&reflexes));
    gait->reflexes = reflexes;
    return HEXA_OK;
}

static hexa_status set_sitting(hexa_gait *gait, bool sitting) {
    HX_REQUIRE(gait);
    if (sitting != gait->sitting) {
        gait->sitting = sitting;
        gait->rising = !sitting && !gait->stepping;
        hx_pose_fit(gait);
    }
    return HEXA_OK;
}

hexa_status hexa_gait_sit(hexa_gait *gait) {
    return set_sitting(gait, true);
}

hexa_status hexa_gait_stand(hexa_gait *gait) {
    return set_sitting(gait, false);
}
