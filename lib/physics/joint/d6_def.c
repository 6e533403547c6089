// A 6-DoF joint's defaults, presets and checks.
#include "base/check.h"
#include "physics/joint/d6.h"

#define ROPE_WIDTH 0.01 // m

hexa_d6_def hexa_d6_def_default(void) {
    hexa_d6_drive off = {.max_force = HEXA_UNLIMITED, .max_rate = HEXA_UNLIMITED};
    hexa_d6_def def = {.cookie = HX_COOKIE(hexa_d6_def),
                       .base = hx_joint_base_default(),
                       .distance.winch_upper = HEXA_UNLIMITED,
                       .slerp = off,
                       .winch_max_force = HEXA_UNLIMITED};
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        def.axes[axis].drive = off;
    }
    return def;
}

static hexa_d6_def locked_at(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor, hexa_vec3 axis) {
    hexa_d6_def def = hexa_d6_def_default();
    def.base = hx_joint_base_at(a, b, anchor, axis);
    return def;
}

hexa_d6_def hexa_d6_def_fixed(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor) {
    return locked_at(a, b, anchor, hx_unit_vector(0));
}

hexa_d6_def hexa_d6_def_hinge(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor, hexa_vec3 axis) {
    hexa_d6_def def = locked_at(a, b, anchor, axis);
    def.axes[HEXA_D6_TWIST].motion = HEXA_D6_FREE;
    return def;
}

hexa_d6_def hexa_d6_def_character(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor, hexa_vec3 axis,
                                  double twist, double swing) {
    hexa_d6_def def = locked_at(a, b, anchor, axis);
    for (int i = HEXA_D6_TWIST; i < HEXA_D6_AXES; i++) {
        def.axes[i].motion = HEXA_D6_LIMITED;
        def.axes[i].upper = i == HEXA_D6_TWIST ? twist : swing;
        def.axes[i].lower = -def.axes[i].upper;
    }
    return def;
}

// Two points within a sphere of each other, which turn freely.
static hexa_d6_def tether(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor_a, hexa_vec3 anchor_b,
                          double length) {
    hexa_d6_def def = locked_at(a, b, anchor_a, hx_unit_vector(0));
    def.base.frame_b.anchor = anchor_b;
    def.base.auto_frame_b = false;
    def.base.collide = true;
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        def.axes[axis].motion = axis < HEXA_D6_TWIST ? HEXA_D6_LIMITED : HEXA_D6_FREE;
    }
    def.distance.enabled = true;
    def.distance.upper = length;
    return def;
}

// A spring of no length has no direction at rest, and is the same as one on each axis.
hexa_d6_def hexa_d6_def_spring(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor_a,
                               hexa_vec3 anchor_b, double length, double spring, double damper) {
    hexa_d6_def def = tether(a, b, anchor_a, anchor_b, length);
    def.distance.lower = length;
    def.linear_stop = (hexa_joint_stop){.spring = spring, .damper = damper};
    if (length == 0 || !hx_stop_is_soft(&def.linear_stop)) {
        for (int axis = HEXA_D6_X; axis <= HEXA_D6_Z; axis++) {
            def.axes[axis].motion = HEXA_D6_FREE;
            def.axes[axis].drive.spring = spring;
            def.axes[axis].drive.damper = damper;
        }
    }
    return def;
}

hexa_d6_def hexa_d6_def_rope(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor_a, hexa_vec3 anchor_b,
                             double length) {
    hexa_d6_def def = tether(a, b, anchor_a, anchor_b, length);
    def.distance.rope_width = ROPE_WIDTH;
    return def;
}

static hexa_status check_drive(const char *const fields[4], const hexa_d6_drive *drive) {
    HX_TRY(hx_check_joint_gain(fields[0], drive->spring));
    HX_TRY(hx_check_joint_gain(fields[1], drive->damper));
    HX_TRY(hx_check_cap(fields[2], drive->max_force));
    return hx_check_cap(fields[3], drive->max_rate);
}

hexa_status hx_check_d6_drive(const hexa_d6_drive *drive) {
    static const char *const fields[] = {"drive.spring", "drive.damper", "drive.max_force",
                                         "drive.max_rate"};
    return check_drive(fields, drive);
}

static hexa_status check_swing_range(const hexa_d6_axis_def *swing, hexa_d6_motion other) {
    if (other == HEXA_D6_LIMITED) {
        HX_TRY(hx_check(swing->upper <= HEXA_PI, "upper", "of a cone must not exceed pi",
                        swing->upper));
        return hx_check(swing->lower == -swing->upper, "lower", "of a cone must be minus upper",
                        swing->lower);
    }
    if (other == HEXA_D6_FREE) {
        const char *reason = "must be within pi/2 while the other swing is free";
        HX_TRY(hx_check(swing->upper <= HEXA_PI / 2, "upper", reason, swing->upper));
        return hx_check(swing->lower >= -HEXA_PI / 2, "lower", reason, swing->lower);
    }
    return HEXA_OK;
}

static hexa_status check_axis(const hexa_d6_def *def, int index) {
    const hexa_d6_axis_def *axis = &def->axes[index];
    HX_TRY(hx_check((unsigned)axis->motion <= HEXA_D6_FREE, "motion",
                    "must be locked, limited or free", axis->motion));
    HX_TRY(hx_check_joint_range(axis->lower, axis->upper));
    HX_TRY(hx_check_d6_drive(&axis->drive));
    HX_TRY(hx_check_joint_position("target", axis->target));
    HX_TRY(hx_check_joint_velocity("target_velocity", axis->target_velocity));
    HX_TRY(hx_check_joint_gain("damping", axis->damping));
    HX_TRY(hx_check_joint_gain("friction", axis->friction));
    if (index >= HEXA_D6_TWIST && axis->motion == HEXA_D6_LOCKED &&
        hx_d6_drive_is_on(&def->slerp)) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "motion", "must not be locked while slerp is on");
    }
    if (index > HEXA_D6_TWIST && axis->motion == HEXA_D6_LIMITED) {
        int other = HEXA_D6_SWING_Y + HEXA_D6_SWING_Z - index;
        return check_swing_range(axis, def->axes[other].motion);
    }
    return HEXA_OK;
}

static hexa_status check_length(const char *field, double length) {
    HX_TRY(hx_check_non_negative(field, length));
    return hx_check_joint_position(field, length);
}

static hexa_status check_distance(const hexa_d6_distance *distance) {
    HX_TRY(check_length("distance.upper", distance->upper));
    HX_TRY(check_length("distance.lower", distance->lower));
    HX_TRY(hx_check(distance->lower <= distance->upper, "distance.lower",
                    "must not be above distance.upper", distance->lower));
    HX_TRY(hx_check_joint_velocity("distance.winch_speed", distance->winch_speed));
    HX_TRY(check_length("distance.winch_lower", distance->winch_lower));
    HX_TRY(hx_check(distance->winch_upper >= distance->winch_lower, "distance.winch_upper",
                    "must not be below distance.winch_lower", distance->winch_upper));
    return check_length("distance.rope_width", distance->rope_width);
}

static hexa_status check_stops(const hexa_d6_def *def) {
    static const char *const fields[][3] = {
        {"linear_stop.spring", "linear_stop.damper", "linear_stop.bounce"},
        {"twist_stop.spring", "twist_stop.damper", "twist_stop.bounce"},
        {"swing_stop.spring", "swing_stop.damper", "swing_stop.bounce"}};
    HX_TRY(hx_check_joint_stop(fields[0], &def->linear_stop));
    HX_TRY(hx_check_joint_stop(fields[1], &def->twist_stop));
    return hx_check_joint_stop(fields[2], &def->swing_stop);
}

hexa_status hx_check_d6_def(const hexa_d6_def *def) {
    static const char *const slerp[] = {"slerp.spring", "slerp.damper", "slerp.max_force",
                                        "slerp.max_rate"};
    static const char *const names[] = {"x", "y", "z", "twist", "swing y", "swing z"};
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_joint_base(&def->base));
    HX_TRY(check_distance(&def->distance));
    HX_TRY(hx_check(def->winch_max_force > 0, "winch_max_force", "must be positive",
                    def->winch_max_force));
    HX_TRY(check_stops(def));
    HX_TRY(check_drive(slerp, &def->slerp));
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        HX_TRY(hx_with_name(hx_at_index(check_axis(def, axis), axis), names[axis]));
    }
    return HEXA_OK;
}
