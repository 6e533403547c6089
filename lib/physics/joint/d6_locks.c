// The rows of locked axes, for joints of every kind.
#include "physics/joint/d6_rows.h"

static hx_coordinate quaternion_twist(const hx_d6_step *step) {
    hexa_quat q = step->span->pose.rotation;
    hexa_vec3 gradient = {q.w, q.z, -q.y};
    return hx_d6_coordinate(step, true, gradient, 2 * q.x, 2 * step->next.pose.rotation.x, 1);
}

// With all three locked the gap is closed as the world sees it, since in the frame of a body that
// spins fast it would go round and round.
static void pin(const hx_d6_step *step) {
    const hx_joint_span *span = step->span;
    hexa_vec3 gap = hexa_vec3_sub(span->b.frame.position, span->a.frame.position);
    hexa_vec3 carried = hexa_vec3_cross(span->a.spin, gap);
    hexa_vec3 straight = hexa_vec3_add(hx_frame_rotate(&span->axes, step->next.linear), carried);
    hexa_vec3 curved = hexa_vec3_scale(hexa_vec3_sub(step->next.gap, gap), step->rows->pace->rate);
    hexa_vec3 drift =
        hexa_vec3_add_scaled(carried, hexa_vec3_sub(curved, straight), step->rows->lock_drift);
    hx_rows_pin(step->rows, &gap, &drift);
}

void hx_d6_lock_rows(const hx_d6_step *step) {
    const hexa_d6_motion *motion = step->motion;
    bool pinned = hx_d6_count_linear(motion, HEXA_D6_LOCKED) == 3;
    if (pinned) {
        pin(step);
    }
    for (int i = 0; !pinned && i < 3; i++) {
        if (motion[i] == HEXA_D6_LOCKED) {
            hx_rows_lock(step->rows, hx_d6_offset(step, hx_unit_vector(i), step->rows->lock_drift),
                         0);
        }
    }
    if (hx_d6_locks_twist_alone(motion)) {
        hx_rows_lock(step->rows, quaternion_twist(step), 0);
        return;
    }
    for (int i = 0; i < 3; i++) {
        if (motion[HEXA_D6_TWIST + i] == HEXA_D6_LOCKED) {
            hx_rows_lock(step->rows, hx_d6_angle(step, i, 1), 0);
        }
    }
}
