// The rows that limit a 6-DoF joint's three turning axes.
#include "physics/joint/d6_rows.h"

static hx_coordinate elevation(const hx_d6_step *step, int i) {
    hexa_vec3 gradient;
    double next = hx_swing_elevation(step->next.pose.rotation, i, &gradient);
    double value = hx_swing_elevation(step->span->pose.rotation, i, &gradient);
    return hx_d6_coordinate(step, true, gradient, value, next, HX_DRIFT_SHARE);
}

static void limit(const hx_d6_step *step, int axis, const hx_coordinate *c,
                  const hexa_joint_stop *stop) {
    const hexa_d6_axis_def *def = &step->def->axes[axis];
    hx_rows_range(step->rows, c, def->lower, def->upper, stop, step->memory->impact[axis]);
}

static void hold_twist(const hx_d6_step *step) {
    if (step->motion[HEXA_D6_TWIST] == HEXA_D6_LIMITED) {
        double share = hx_gradient_is_steep(step->angles->gradient[0]) ? 0 : HX_DRIFT_SHARE;
        hx_coordinate c = hx_d6_angle(step, 0, share);
        limit(step, HEXA_D6_TWIST, &c, &step->def->twist_stop);
    }
}

static void hold_swing(const hx_d6_step *step, int i) {
    int axis = HEXA_D6_TWIST + i;
    if (step->motion[axis] == HEXA_D6_LIMITED) {
        hx_coordinate c = step->chart == HX_CHART_CONE ? elevation(step, i)
                                                       : hx_d6_angle(step, i, HX_DRIFT_SHARE);
        limit(step, axis, &c, &step->def->swing_stop);
    }
}

// One row, along the tangent where the rim is nearest to the forecast.
void hx_d6_cone_row(const hx_d6_step *step, double drift_share) {
    const hx_angles *angles = step->angles;
    hexa_vec3 now = {0, angles->value[1], angles->value[2]};
    hexa_vec3 next = {0, step->next.angles[1], step->next.angles[2]};
    hx_swing_cone cone = hx_d6_cone(step->def);
    hexa_vec3 normal = hx_swing_cone_normal(cone, next);
    hexa_vec3 gradient = hexa_vec3_add_scaled(hexa_vec3_scale(angles->gradient[1], normal.y),
                                              angles->gradient[2], normal.z);
    hx_coordinate outward = hx_d6_coordinate(step, true, gradient, hexa_vec3_dot(normal, now),
                                             hexa_vec3_dot(normal, next), drift_share);
    hx_coordinate inward = hx_coordinate_negate(outward);
    hx_rows_floor(step->rows, &inward, -hx_swing_cone_reach(cone, normal), 0,
                  &step->def->swing_stop, &step->memory->impact[HEXA_D6_SWING_Y][0]);
}

void hx_d6_angular_limit_rows(const hx_d6_step *step) {
    hold_twist(step);
    if (hx_d6_has_cone(step->motion)) {
        hx_d6_cone_row(step, HX_DRIFT_SHARE);
    } else {
        hold_swing(step, 1);
        hold_swing(step, 2);
    }
}
