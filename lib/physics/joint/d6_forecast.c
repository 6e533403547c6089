// Rows are straight lines and a joint's paths are curved. The forecast finds out by how much, so
// that each row can make up for it.
#include "physics/joint/d6_rows.h"

// A first-order turn cannot reach half a turn, and needs ever more spin as it comes near.
#define LEAST_HALF_COSINE 0.1

static bool locks_an_angle(const hx_d6_step *step) {
    const hexa_d6_motion *motion = step->motion;
    return motion[HEXA_D6_TWIST] == HEXA_D6_LOCKED || motion[HEXA_D6_SWING_Y] == HEXA_D6_LOCKED ||
           motion[HEXA_D6_SWING_Z] == HEXA_D6_LOCKED;
}

// `free` with its locked angles where the locks will leave them, and on the same side of the sphere
// of quaternions.
static hexa_quat apply_locks(const hx_d6_step *step, hexa_quat free) {
    double kept = 1 - step->rows->error_reduction;
    if (hx_d6_locks_twist_alone(step->motion)) {
        free.x = kept * step->span->pose.rotation.x;
        return hexa_quat_normalize(free);
    }
    hx_angles angles;
    hx_angles_measure(step->chart, free, &angles);
    for (int i = 0; i < 3; i++) {
        if (step->motion[HEXA_D6_TWIST + i] == HEXA_D6_LOCKED) {
            angles.value[i] = kept * step->angles->value[i];
        }
    }
    hexa_quat q = hx_angles_to_rotation(step->chart, angles.value);
    bool opposite = hexa_quat_mul(q, hexa_quat_invert(free)).w < 0;
    return opposite ? (hexa_quat){-q.w, -q.x, -q.y, -q.z} : q;
}

// The inverse of hx_body_turned(): sets the spin that takes an end's frame to `rotation`.
static void aim(hx_joint_end *end, hexa_quat rotation, double h) {
    hexa_quat turn = hexa_quat_mul(rotation, hexa_quat_invert(end->frame.rotation));
    hexa_vec3 axis = {turn.x, turn.y, turn.z};
    double sine = hexa_vec3_length(axis);
    if (end->body->state.settings.finite_rotation) {
        end->spin = sine > 0 ? hexa_vec3_scale(axis, 2 * atan2(sine, turn.w) / (sine * h)) : axis;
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

// Without the correction for locks, a forecast feeds on its own last error, and a fast wheel
// shakes itself apart.
static void forecast(hx_d6_step *step) {
    double h = step->rows->h;
    hx_joint_span span = *step->span;
    hexa_pose a = hx_joint_end_advance(&span.a, h);
    hexa_pose b = hx_joint_end_advance(&span.b, h);
    if (locks_an_angle(step)) {
        hexa_quat held = apply_locks(step, hx_pose_between(a, b).rotation);
        if (b_gives_way(&span)) {
            aim(&span.b, hexa_quat_mul(a.rotation, held), h);
            b = hx_joint_end_advance(&span.b, h);
        } else {
            aim(&span.a, hexa_quat_mul(b.rotation, hexa_quat_invert(held)), h);
            a = hx_joint_end_advance(&span.a, h);
        }
        hx_span_measure_rates(&span);
    }
    hx_forecast *next = &step->next;
    next->pose = hx_pose_between(a, b);
    next->gap = hexa_quat_unrotate(span.a.frame.rotation, hexa_vec3_sub(b.position, a.position));
    next->linear = span.linear;
    next->angular = span.angular;
    hx_angles_measure(step->chart, next->pose.rotation, &next->angles);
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
