#include "physics/joint/d6_rows.h"

#include <hexa/world.h>

#include "base/scalar.h"

#define LEAST_CONE 1e-3     // rad
#define LEAST_DISTANCE 1e-6 // m

static void lock_if_limited(hexa_d6_motion *motion) {
    if (*motion == HEXA_D6_LIMITED) {
        *motion = HEXA_D6_LOCKED;
    }
}

void hx_d6_resolve_motions(const hexa_d6_def *def, hexa_d6_motion motion[HEXA_D6_AXES]) {
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        motion[axis] = def->axes[axis].motion;
    }
    const hexa_d6_distance *distance = &def->distance;
    if (distance->enabled && distance->upper < LEAST_DISTANCE &&
        !hx_stop_is_soft(&def->linear_stop)) {
        for (int axis = HEXA_D6_X; axis <= HEXA_D6_Z; axis++) {
            lock_if_limited(&motion[axis]);
        }
    }
    if (hx_d6_has_cone(motion) && !hx_stop_is_soft(&def->swing_stop)) {
        for (int axis = HEXA_D6_SWING_Y; axis <= HEXA_D6_SWING_Z; axis++) {
            if (def->axes[axis].upper < LEAST_CONE) {
                motion[axis] = HEXA_D6_LOCKED;
            }
        }
    }
}

hx_chart hx_d6_chart(const hexa_d6_motion motion[HEXA_D6_AXES]) {
    bool y_locked = motion[HEXA_D6_SWING_Y] == HEXA_D6_LOCKED;
    bool z_locked = motion[HEXA_D6_SWING_Z] == HEXA_D6_LOCKED;
    if (y_locked == z_locked) {
        return HX_CHART_CONE;
    }
    return y_locked ? HX_CHART_GIMBAL_Z : HX_CHART_GIMBAL_Y;
}

hx_swing_cone hx_d6_cone(const hexa_d6_def *def) {
    return (hx_swing_cone){hx_max(def->axes[HEXA_D6_SWING_Y].upper, LEAST_CONE),
                           hx_max(def->axes[HEXA_D6_SWING_Z].upper, LEAST_CONE)};
}

double hx_d6_winch_rate(const hexa_d6_distance *distance, double h) {
    if (!distance->enabled) {
        return 0;
    }
    double slack_in = distance->upper - hx_max(distance->winch_lower, distance->lower);
    double slack_out = hx_min(distance->winch_upper, HEXA_MAX_POSITION) - distance->upper;
    return hx_clamp(distance->winch_speed, -hx_max(slack_in, 0) / h, hx_max(slack_out, 0) / h);
}

hx_coordinate hx_d6_offset(const hx_d6_step *step, hexa_vec3 axis, double drift_share) {
    return hx_d6_coordinate(step, false, axis, hexa_vec3_dot(axis, step->span->pose.position),
                            hexa_vec3_dot(axis, step->next.pose.position), drift_share);
}

hx_spring hx_d6_spring(const hx_d6_step *step, const hexa_d6_drive *drive, hx_coordinate c,
                       double error, double velocity) {
    double mass = 1;
    if (drive->per_mass) {
        double mobility = hx_span_mobility(step->span, c.angular, c.gradient);
        mass = mobility > 0 ? 1 / mobility : 0;
    }
    return (hx_spring){mass * drive->spring, mass * drive->damper, error, velocity,
                       drive->max_force};
}

double hx_d6_eagerness(const hx_d6_step *step, const hexa_d6_drive *drive, bool angular, int axis) {
    double h = step->rows->h;
    double mobility =
        drive->per_mass ? 1 : hx_span_mobility(step->span, angular, hx_unit_vector(axis));
    double gain = h * drive->spring + drive->damper;
    return h * h * drive->spring * mobility / (1 + h * gain * mobility);
}

// While an axis has no spring its goal follows it, so that a spring set later starts from there.
static void advance_goals(const hx_d6_step *step) {
    HX_UNROLL
    for (int axis = 0; axis < HEXA_D6_AXES; axis++) {
        const hexa_d6_drive *drive = hx_d6_drive_of(step->def, axis);
        double *goal = &step->memory->goal[axis];
        if (drive->spring > 0 && step->motion[axis] != HEXA_D6_LOCKED) {
            double target = step->def->axes[axis].target;
            *goal = hx_approach(*goal, target, drive->max_rate * step->rows->h);
        } else if (axis < HEXA_D6_TWIST) {
            *goal = hx_vec3_part(step->span->pose.position, axis);
        } else {
            *goal = step->angles->value[axis - HEXA_D6_TWIST];
        }
    }
}

void hx_d6_compile(const hx_d6_step *step) {
    advance_goals(step);
    hx_d6_lock_rows(step);
    hx_d6_linear_rows(step);
    hx_d6_angular_limit_rows(step);
    hx_d6_angular_drive_rows(step);
}
