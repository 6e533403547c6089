// The rows that drive, damp and rub a 6-DoF joint's three turning axes.
#include "base/maths.h"
#include "base/scalar.h"
#include "physics/joint/d6_rows.h"

#define SLERP_HEADROOM 1.1  // over the torque that a capped slerp is expected to need
#define COUNTABLE_SWING 2.6 // rad: at a wider one, the twist's whole turns mean nothing

static hx_coordinate about(hexa_vec3 gradient) {
    return (hx_coordinate){.angular = true, .gradient = gradient};
}

static bool is_unlocked(const hx_d6_step *step, int i) {
    return step->motion[HEXA_D6_TWIST + i] != HEXA_D6_LOCKED;
}

static const hexa_d6_axis_def *axis_def(const hx_d6_step *step, int i) {
    return &step->def->axes[HEXA_D6_TWIST + i];
}

// A stiff drive that aims far outside a cone would chatter along its rim.
static void keep_near_cone(const hx_d6_step *step, double goal[3]) {
    double eagerness = 0;
    for (int i = 0; i < 3; i++) {
        const hexa_d6_drive *drive = hx_d6_drive_of(step->def, HEXA_D6_TWIST + i);
        if (drive->spring > 0) {
            eagerness = hx_max(eagerness, hx_d6_eagerness(step, drive, true, i));
        }
    }
    if (eagerness == 0) {
        return;
    }
    hx_swing_cone cone = hx_d6_cone(step->def);
    double narrow = hx_min(cone.y, cone.z);
    double margin = HX_OVERREACH * narrow * narrow / (hx_max(cone.y, cone.z) * eagerness);
    hexa_vec3 swing = {0, goal[1], goal[2]};
    hexa_vec3 normal = hx_swing_cone_normal(cone, swing);
    double excess =
        hx_max(hexa_vec3_dot(normal, swing) - hx_swing_cone_reach(cone, normal) - margin, 0);
    goal[1] -= excess * normal.y;
    goal[2] -= excess * normal.z;
    if (step->motion[HEXA_D6_TWIST] == HEXA_D6_LIMITED &&
        !hx_stop_is_soft(&step->def->twist_stop)) {
        const hexa_d6_axis_def *twist = axis_def(step, 0);
        goal[0] = hx_clamp(goal[0], twist->lower - margin, twist->upper + margin);
    }
}

static hexa_vec3 target_spin(const hx_d6_step *step) {
    return (hexa_vec3){axis_def(step, 0)->target_velocity, axis_def(step, 1)->target_velocity,
                       axis_def(step, 2)->target_velocity};
}

// The torque that the slerp would give with no cap, if the other loads stay as they were.
static hexa_vec3 slerp_demand(const hx_d6_step *step, hexa_vec3 error) {
    double h = step->rows->h;
    hexa_vec3 lag = hexa_vec3_sub(target_spin(step), step->span->angular);
    double demand[3];
    for (int i = 0; i < 3; i++) {
        hexa_vec3 axis = hx_unit_vector(i);
        hx_spring s = hx_d6_spring(step, &step->def->slerp, about(axis), 0, 0);
        double pull = s.spring * hx_vec3_part(error, i) + s.damper * hx_vec3_part(lag, i) -
                      h * s.spring * hx_vec3_part(step->span->angular, i);
        double stiffness = h * (h * s.spring + s.damper) * hx_span_mobility(step->span, true, axis);
        demand[i] = (pull + stiffness * hx_vec3_part(step->last_drive_torque, i)) / (1 + stiffness);
    }
    return (hexa_vec3){demand[0], demand[1], demand[2]};
}

// Each row is capped alone. So the first row lies along the expected torque and gets what that
// needs, and the other two share what is left of the cap.
static void share_slerp_cap(const hx_d6_step *step, hexa_vec3 error, hexa_vec3 axes[3],
                            double caps[3]) {
    double cap = step->def->slerp.max_force;
    hexa_vec3 demand = slerp_demand(step, error);
    double size = hexa_vec3_length(demand);
    if (size > 1e-100) {
        axes[0] = hexa_vec3_scale(demand, 1 / size);
        axes[1] = hexa_vec3_perpendicular(axes[0]);
        axes[2] = hexa_vec3_cross(axes[0], axes[1]);
    }
    caps[0] = hx_clamp(hx_min(SLERP_HEADROOM * size, (size + cap) / 2), cap / sqrt(3), cap);
    caps[1] = caps[2] = sqrt((cap - caps[0]) * (cap + caps[0]) / 2);
}

static void slerp(const hx_d6_step *step, const double goal[3]) {
    const hexa_d6_drive *drive = &step->def->slerp;
    hexa_quat target = hx_angles_to_rotation(step->chart, goal);
    hexa_vec3 error =
        hexa_quat_to_vector(hexa_quat_mul(target, hexa_quat_invert(step->span->pose.rotation)));
    hexa_vec3 axes[3] = {hx_unit_vector(0), hx_unit_vector(1), hx_unit_vector(2)};
    double caps[3] = {HEXA_UNLIMITED, HEXA_UNLIMITED, HEXA_UNLIMITED};
    if (drive->max_force < HEXA_UNLIMITED) {
        share_slerp_cap(step, error, axes, caps);
    }
    for (int i = 0; i < 3; i++) {
        hx_spring spring = hx_d6_spring(step, drive, about(axes[i]), hexa_vec3_dot(error, axes[i]),
                                        hexa_vec3_dot(target_spin(step), axes[i]));
        spring.max_force = caps[i];
        hx_rows_spring(step->rows, about(axes[i]), spring);
    }
}

static void drive_about(const hx_d6_step *step, int i, hexa_vec3 gradient, double error,
                        double velocity) {
    hx_coordinate c = about(gradient);
    hx_rows_spring(step->rows, c,
                   hx_d6_spring(step, &axis_def(step, i)->drive, c, error, velocity));
}

static hexa_vec3 tame(hexa_vec3 gradient) {
    return hx_gradient_is_steep(gradient)
               ? hexa_vec3_scale(hexa_vec3_normalize(gradient), HX_STEEP_GRADIENT)
               : gradient;
}

static void drive_angle(const hx_d6_step *step, int i, double goal) {
    drive_about(step, i, tame(step->angles->gradient[i]), goal - step->angles->value[i],
                axis_def(step, i)->target_velocity);
}

static bool springs_to_wide_swing(const hx_d6_step *step, const double goal[3]) {
    bool sprung = axis_def(step, 1)->drive.spring > 0 || axis_def(step, 2)->drive.spring > 0;
    return sprung && hx_hypot(goal[1], goal[2]) > HEXA_PI / 2;
}

// Toward half a turn of swing, the twist's drive would fight the swings'. So it measures from a
// frame that is swung to within a quarter turn of the goal, where both measures agree.
static void drive_twist_at_wide_swing(const hx_d6_step *step, const double goal[3]) {
    hexa_vec3 swing = {0, goal[1], goal[2]};
    double width = hexa_vec3_length(swing);
    hexa_quat center =
        hexa_quat_from_vector(hexa_vec3_scale(swing, hx_min(2 - HEXA_PI / width, 1)));
    hx_angles angles;
    hx_angles_measure(HX_CHART_CONE,
                      hexa_quat_mul(hexa_quat_invert(center), step->span->pose.rotation), &angles);
    double counted = width < COUNTABLE_SWING ? goal[0] - step->angles->value[0] : 0;
    drive_about(step, 0, tame(hexa_quat_rotate(center, angles.gradient[0])),
                hx_angle_nearest(goal[0] - angles.value[0], counted),
                axis_def(step, 0)->target_velocity);
}

// Two unlocked swings turn B's x axis straight toward its goal, which works at any angle.
static void drive_swings(const hx_d6_step *step, const hexa_vec3 axes[3], const double goal[3]) {
    hexa_quat target = hexa_quat_from_vector((hexa_vec3){0, goal[1], goal[2]});
    hexa_vec3 aim = hexa_quat_rotate(target, hx_unit_vector(0));
    hexa_vec3 error = hexa_quat_to_vector(hexa_quat_between(axes[0], aim));
    hexa_vec3 spin = target_spin(step);
    spin.x = 0;
    for (int i = 1; i < 3; i++) {
        drive_about(step, i, axes[i], hexa_vec3_dot(error, axes[i]), hexa_vec3_dot(spin, axes[i]));
    }
}

// What each angle turns about. Two unlocked swings have A's axes as the swing leaves them, which
// stay at right angles where the gradients do not.
static void find_turning_axes(const hx_d6_step *step, bool swings_freely, hexa_vec3 axes[3]) {
    const hx_angles *angles = step->angles;
    if (!swings_freely) {
        for (int i = 0; i < 3; i++) {
            axes[i] = angles->gradient[i];
        }
        return;
    }
    hexa_quat swing = hexa_quat_from_vector((hexa_vec3){0, angles->value[1], angles->value[2]});
    for (int i = 0; i < 3; i++) {
        axes[i] = hexa_quat_rotate(swing, hx_unit_vector(i));
    }
}

static void drive_axes(const hx_d6_step *step, bool swings_freely, const hexa_vec3 axes[3],
                       const double goal[3]) {
    for (int i = 0; i < (swings_freely ? 1 : 3); i++) {
        if (!is_unlocked(step, i)) {
            continue;
        }
        if (swings_freely && springs_to_wide_swing(step, goal)) {
            drive_twist_at_wide_swing(step, goal);
        } else {
            drive_angle(step, i, goal[i]);
        }
    }
    if (swings_freely && (hx_d6_drive_is_on(&axis_def(step, 1)->drive) ||
                          hx_d6_drive_is_on(&axis_def(step, 2)->drive))) {
        drive_swings(step, axes, goal);
    }
}

static bool is_limp(const hx_d6_step *step) {
    bool limp = !hx_d6_drive_is_on(&step->def->slerp);
    for (int i = 0; limp && i < 3; i++) {
        const hexa_d6_axis_def *def = axis_def(step, i);
        limp = !is_unlocked(step, i) ||
               (!hx_d6_drive_is_on(&def->drive) && def->damping == 0 && def->friction == 0);
    }
    return limp;
}

void hx_d6_angular_drive_rows(const hx_d6_step *step) {
    if (is_limp(step)) {
        return;
    }
    const double *goals = &step->memory->goal[HEXA_D6_TWIST];
    double goal[3] = {goals[0], goals[1], goals[2]};
    if (step->def->short_twist) {
        goal[0] = hx_angle_nearest(goal[0], step->angles->value[0]);
    }
    if (hx_d6_has_cone(step->motion) && !hx_stop_is_soft(&step->def->swing_stop)) {
        keep_near_cone(step, goal);
    }
    bool swings_freely = is_unlocked(step, 1) && is_unlocked(step, 2);
    hexa_vec3 axes[3];
    find_turning_axes(step, swings_freely, axes);
    if (hx_d6_drive_is_on(&step->def->slerp)) {
        slerp(step, goal);
    } else {
        drive_axes(step, swings_freely, axes, goal);
    }
    for (int i = 0; i < 3; i++) {
        if (is_unlocked(step, i)) {
            const hexa_d6_axis_def *def = axis_def(step, i);
            hx_rows_resist(step->rows, about(axes[i]), def->damping, def->friction);
        }
    }
}
