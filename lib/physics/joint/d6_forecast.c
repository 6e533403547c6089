// Rows are straight lines and a joint's paths are curved. The forecast finds out by how much, so
// that each row can make up for it.
#include "base/maths.h"
#include "dynamics/laws.h"
#include "physics/joint/d6_rows.h"

// A first-order turn cannot reach half a turn, and needs ever more spin as it comes near.
#define LEAST_HALF_COSINE 0.1

#define CLEAR_SUBSTEPS 20 // of turning, that a limit must be away to need no curved forecast
#define FAST_TURN 0.02    // rad a substep, under which a forecast need not allow for the locks

static bool has_angle(const hx_d6_step *step, hexa_d6_motion kind) {
    const hexa_d6_motion *motion = step->motion;
    return motion[HEXA_D6_TWIST] == kind || motion[HEXA_D6_SWING_Y] == kind ||
           motion[HEXA_D6_SWING_Z] == kind;
}

// Where an end's frame will be after a substep at its present velocities.
HX_INLINE hexa_pose advance(const hx_joint_end *end, double h) {
    const hx_body *body = end->body;
    hexa_vec3 velocity = body->state.linear;
    if (body->reduced) {
        velocity = hexa_vec3_add_scaled(velocity, hx_body_center_curvature(body), h / 2);
    }
    hexa_pose move = {hexa_vec3_add_scaled(body->state.center, velocity, h),
                      quat_of_turn(hexa_vec3_scale(end->spin, h), hx_body_turns_exactly(body))};
    return hexa_pose_mul(move, (hexa_pose){hexa_vec3_sub(end->frame.position, body->state.center),
                                           end->frame.rotation});
}

// `free` with its locked angles where the locks will leave them, and on the same side of the sphere
// of quaternions.
static hexa_quat apply_locks(const hx_d6_step *step, hexa_quat free) {
    double kept = 1 - step->rows->error_reduction;
    if (hx_d6_locks_twist_alone(step->motion)) {
        free.x = kept * step->span->pose.rotation.x;
        return hexa_quat_normalize(free);
    }
    double angles[3];
    hx_angles_of(step->chart, free, angles);
    for (int i = 0; i < 3; i++) {
        if (step->motion[HEXA_D6_TWIST + i] == HEXA_D6_LOCKED) {
            angles[i] = kept * step->angles->value[i];
        }
    }
    hexa_quat q = hx_angles_to_rotation(step->chart, angles);
    bool opposite = hexa_quat_mul(q, hexa_quat_invert(free)).w < 0;
    return opposite ? (hexa_quat){-q.w, -q.x, -q.y, -q.z} : q;
}

// The inverse of advance(): sets the spin that takes an end's frame to `rotation`.
static void aim(hx_joint_end *end, hexa_quat rotation, double h) {
    hexa_quat turn = hexa_quat_mul(rotation, hexa_quat_invert(end->frame.rotation));
    hexa_vec3 axis = {turn.x, turn.y, turn.z};
    double sine = hexa_vec3_length(axis);
    if (end->body->state.settings.finite_rotation) {
        end->spin =
            sine > 0 ? hexa_vec3_scale(axis, 2 * hx_atan2(sine, turn.w) / (sine * h)) : axis;
    } else if (turn.w > LEAST_HALF_COSINE) {
        end->spin = hexa_vec3_scale(axis, 2 / (h * turn.w));
    }
}

// The dynamic body that spins faster is taken to be the one that the locks will steer.
static bool b_gives_way(const hx_joint_span *span) {
    bool a_dynamic = hx_body_is_movable(span->a.body);
    if (a_dynamic != hx_body_is_movable(span->b.body)) {
        return !a_dynamic;
    }
    return hexa_vec3_dot(span->b.spin, span->b.spin) >= hexa_vec3_dot(span->a.spin, span->a.spin);
}

// Without this a forecast feeds on its own last error, and a fast wheel shakes itself apart.
static void steer_by_locks(hx_d6_step *step, hexa_pose *a, hexa_pose *b) {
    double h = step->rows->h;
    hx_joint_span span = *step->span;
    hexa_quat held = apply_locks(step, hx_rotation_between(a->rotation, b->rotation));
    if (b_gives_way(&span)) {
        aim(&span.b, hexa_quat_mul(a->rotation, held), h);
        *b = advance(&span.b, h);
    } else {
        aim(&span.a, hexa_quat_mul(b->rotation, hexa_quat_invert(held)), h);
        *a = advance(&span.a, h);
    }
    hx_span_measure_rates(&span);
    step->next.linear = span.linear;
    step->next.angular = span.angular;
}

static bool turns_fast(const hx_joint_span *span, double h) {
    double square = hx_max(hexa_vec3_dot(span->a.spin, span->a.spin),
                           hexa_vec3_dot(span->b.spin, span->b.spin));
    return square * h * h > FAST_TURN * FAST_TURN;
}

// Whether its limits are a cone and perhaps a twist, and so far off that a straight forecast will
// do.
static bool is_clear_of_limits(const hx_d6_step *step) {
    if (!hx_d6_has_cone(step->motion)) {
        return false;
    }
    const double *angles = step->angles->value;
    const hexa_d6_axis_def *axes = &step->def->axes[HEXA_D6_TWIST];
    double room =
        hx_min(axes[1].upper, axes[2].upper) - sqrt(angles[1] * angles[1] + angles[2] * angles[2]);
    if (step->motion[HEXA_D6_TWIST] == HEXA_D6_LIMITED) {
        room = hx_min(room, hx_min(angles[0] - axes[0].lower, axes[0].upper - angles[0]));
    }
    double turn = CLEAR_SUBSTEPS * step->rows->h;
    double spin = hx_max(vec_dot(step->span->a.spin, step->span->a.spin),
                         vec_dot(step->span->b.spin, step->span->b.spin));
    return room > 0 && room * room > turn * turn * spin &&
           !hx_gradient_is_steep(step->angles->gradient[0]);
}

HX_INLINE void forecast_gap(hx_d6_step *step, hexa_pose a, hexa_pose b) {
    step->next.gap = hexa_vec3_sub(b.position, a.position);
    if (hx_d6_count_linear(step->motion, HEXA_D6_LOCKED) < 3) {
        step->next.pose.position = hexa_quat_unrotate(a.rotation, step->next.gap);
    }
}

static void forecast_straight(hx_d6_step *step) {
    const hx_joint_span *span = step->span;
    double h = step->rows->h;
    forecast_gap(step, advance(&span->a, h), advance(&span->b, h));
    for (int i = 0; i < 3; i++) {
        step->next.angles[i] =
            step->angles->value[i] + h * hexa_vec3_dot(step->angles->gradient[i], span->angular);
    }
}

static void forecast_curved(hx_d6_step *step, bool locks) {
    hx_forecast *next = &step->next;
    hexa_pose a = advance(&step->span->a, step->rows->h);
    hexa_pose b = advance(&step->span->b, step->rows->h);
    if (locks && turns_fast(step->span, step->rows->h)) {
        steer_by_locks(step, &a, &b);
    }
    forecast_gap(step, a, b);
    if (locks || has_angle(step, HEXA_D6_LIMITED)) {
        next->pose.rotation = hx_rotation_between(a.rotation, b.rotation);
        hx_angles_of(step->chart, next->pose.rotation, next->angles);
    }
}

static void forecast(hx_d6_step *step) {
    bool locks = has_angle(step, HEXA_D6_LOCKED);
    step->next.linear = hx_vec3_copy(&step->span->linear);
    step->next.angular = hx_vec3_copy(&step->span->angular);
    if (!locks && is_clear_of_limits(step)) {
        forecast_straight(step);
    } else {
        forecast_curved(step, locks);
    }
}

void hx_d6_start(hx_d6_step *step, const hexa_d6_motion *motion, const hx_joint_span *span,
                 const hx_angles *angles, hx_rows *rows) {
    step->motion = motion;
    step->chart = hx_d6_chart(motion);
    step->span = span;
    step->angles = angles;
    step->rows = rows;
    forecast(step);
}
