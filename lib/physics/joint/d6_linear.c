// The rows that limit, drive, damp and rub a 6-DoF joint's three linear axes.
#include "base/maths.h"
#include "base/scalar.h"
#include "physics/joint/d6_rows.h"

#define LEAST_OFFSET 1e-9 // m: a shorter one has no direction
#define FENCE_SWEEP 0.03  // rad a substep: slower travel round a rim needs no fence
#define FENCE_SLACK 0.003 // of the radius, so that a fence is idle while the forecast is right
#define FENCE_SPACING 1.2 // substeps of travel between its planes

static hexa_vec3 limited_part(const hx_d6_step *step, hexa_vec3 v) {
    return (hexa_vec3){step->motion[HEXA_D6_X] == HEXA_D6_LIMITED ? v.x : 0,
                       step->motion[HEXA_D6_Y] == HEXA_D6_LIMITED ? v.y : 0,
                       step->motion[HEXA_D6_Z] == HEXA_D6_LIMITED ? v.z : 0};
}

static hx_coordinate offset_along(const hx_d6_step *step, hexa_vec3 axis) {
    return hx_d6_offset(step, axis, HX_DRIFT_SHARE);
}

// The distance from A's anchor over the limited axes. Close to the anchor its direction changes too
// fast to go by, and the forecast's takes its place. Its drift is taken whole, or a rope would
// stretch as it whirls.
static hx_coordinate radius(const hx_d6_step *step) {
    hexa_vec3 now = limited_part(step, step->span->pose.position);
    hexa_vec3 next = limited_part(step, step->next.pose.position);
    double length = hexa_vec3_length(now);
    double next_length = hexa_vec3_length(next);
    if (hexa_vec3_distance(now, next) > length / 2 && next_length > LEAST_OFFSET) {
        return offset_along(step, hexa_vec3_scale(next, 1 / next_length));
    }
    hexa_vec3 outward = length > LEAST_OFFSET ? now : limited_part(step, (hexa_vec3){1, 1, 1});
    return hx_d6_coordinate(step, false, hexa_vec3_normalize(outward), length, next_length, 1);
}

// On a long lever the limit's own push can whip the anchor round the rim, far from the forecast and
// off the end of the one row. So a fast anchor is fenced in by two more tangents on either side.
static void fence_rim(const hx_d6_step *step, hexa_vec3 outward, double winch) {
    double rim = step->def->distance.upper * (1 + FENCE_SLACK);
    hexa_vec3 now = limited_part(step, step->span->pose.position);
    hexa_vec3 next = limited_part(step, step->next.pose.position);
    hexa_vec3 travel = hexa_vec3_sub(next, now);
    hexa_vec3 along = hexa_vec3_add_scaled(travel, outward, -hexa_vec3_dot(travel, outward));
    double sideways = hexa_vec3_length(along);
    if (sideways <= FENCE_SWEEP * rim || hexa_vec3_length(next) + sideways < rim) {
        return;
    }
    static const int PLACES[] = {-2, -1, 1, 2};
    double spacing = hx_min(FENCE_SPACING * sideways / rim, HEXA_PI / 4);
    for (int i = 0; i < HX_COUNT_OF(PLACES); i++) {
        double angle = PLACES[i] * spacing;
        hexa_vec3 inward = hexa_vec3_add_scaled(hexa_vec3_scale(outward, -hx_cos(angle)), along,
                                                -hx_sin(angle) / sideways);
        hx_coordinate c = hx_d6_coordinate(step, false, inward, hexa_vec3_dot(inward, now),
                                           hexa_vec3_dot(inward, next), 1);
        hx_rows_floor(step->rows, &c, -rim, -winch, &(hexa_joint_stop){0}, NULL);
    }
}

// Keeps c at or above minus the rope's length. Where a winch can slip, the rope's end cannot.
static void hold_rope(const hx_d6_step *step, hx_coordinate c, double winch, double *impact) {
    hx_rows *rows = step->rows;
    int first = rows->count;
    hx_rows_floor(rows, &c, -step->def->distance.upper, -winch, &step->def->linear_stop, impact);
    if (rows->count > first && hx_d6_winch_can_slip(step->def)) {
        rows->items[first].law.upper = step->def->winch_max_force;
        double whole = hx_max(step->def->distance.winch_upper, step->def->distance.upper);
        if (whole < HEXA_UNLIMITED) {
            hx_rows_floor(rows, &c, -whole, 0, &(hexa_joint_stop){0}, NULL);
        }
    }
}

static void limit_distance(const hx_d6_step *step, int limited_axes) {
    const hexa_d6_distance *distance = &step->def->distance;
    const hexa_joint_stop *stop = &step->def->linear_stop;
    double *impact = step->memory->impact[HEXA_D6_X];
    double winch = hx_d6_winch_rate(distance, step->rows->h);
    bool is_line = limited_axes == 1 && distance->lower == 0;
    hx_coordinate c =
        is_line ? offset_along(step, limited_part(step, (hexa_vec3){1, 1, 1})) : radius(step);
    if (distance->lower == distance->upper && winch == 0 && !hx_d6_winch_can_slip(step->def)) {
        hx_rows_range(step->rows, &c, distance->lower, distance->upper, stop, impact);
        return;
    }
    if (is_line) {
        hold_rope(step, c, winch, &impact[0]);
    } else if (distance->lower > 0) {
        hx_rows_floor(step->rows, &c, distance->lower, 0, stop, &impact[0]);
    }
    hold_rope(step, hx_coordinate_negate(c), winch, &impact[1]);
    if (limited_axes > 1 && !hx_stop_is_soft(stop) && !hx_d6_winch_can_slip(step->def)) {
        fence_rim(step, c.gradient, winch);
    }
}

// A stiff drive that aims far outside a disc or a sphere would chatter along its rim.
static hexa_vec3 reachable_goal(const hx_d6_step *step, int limited_axes) {
    const hexa_d6_def *def = step->def;
    const double *goals = step->memory->goal;
    hexa_vec3 goal = {goals[HEXA_D6_X], goals[HEXA_D6_Y], goals[HEXA_D6_Z]};
    hexa_vec3 offset = limited_part(step, goal);
    double length = hexa_vec3_length(offset);
    double rim = def->distance.upper;
    if (!def->distance.enabled || limited_axes < 2 || hx_stop_is_soft(&def->linear_stop) ||
        length <= rim) {
        return goal;
    }
    double eagerness = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (step->motion[axis] == HEXA_D6_LIMITED) {
            eagerness =
                hx_max(eagerness, hx_d6_eagerness(step, &def->axes[axis].drive, false, axis));
        }
    }
    if ((length - rim) * eagerness <= HX_OVERREACH * rim) {
        return goal;
    }
    return hexa_vec3_add_scaled(goal, offset, (rim + HX_OVERREACH * rim / eagerness) / length - 1);
}

static void move_axis(const hx_d6_step *step, int axis, hx_coordinate c, double goal) {
    const hexa_d6_axis_def *def = &step->def->axes[axis];
    if (step->motion[axis] == HEXA_D6_LIMITED && !step->def->distance.enabled) {
        hx_rows_range(step->rows, &c, def->lower, def->upper, &step->def->linear_stop,
                      step->memory->impact[axis]);
    }
    hx_rows_spring(step->rows, c,
                   hx_d6_spring(step, &def->drive, c, goal - c.value, def->target_velocity));
    hx_rows_resist(step->rows, c, def->damping, def->friction);
}

void hx_d6_linear_rows(const hx_d6_step *step) {
    if (hx_d6_count_linear(step->motion, HEXA_D6_LOCKED) == 3) {
        return;
    }
    int limited_axes = hx_d6_count_linear(step->motion, HEXA_D6_LIMITED);
    hexa_vec3 goal = reachable_goal(step, limited_axes);
    for (int axis = 0; axis < 3; axis++) {
        if (step->motion[axis] != HEXA_D6_LOCKED) {
            move_axis(step, axis, offset_along(step, hx_unit_vector(axis)),
                      hx_vec3_part(goal, axis));
        }
    }
    if (step->def->distance.enabled && limited_axes > 0) {
        limit_distance(step, limited_axes);
    }
}
