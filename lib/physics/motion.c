// Moving a body by its velocities.
#include "physics/world.h"

hexa_quat hx_body_turned(const hx_body *body, hexa_quat rotation, hexa_vec3 spin, double h) {
    hexa_vec3 half = hexa_vec3_scale(spin, h / 2);
    double squared = hexa_vec3_dot(half, half);
    // Normalising (1, half) turns by 2 atan|half|; the exact turn needs tan|half| in its place.
    bool exact = body->state.settings.finite_rotation || body->kind == HEXA_BODY_KINEMATIC;
    hexa_quat turn = {1, half.x, half.y, half.z};
    if (exact && squared < 1e-5) {
        turn.w = 1 - squared / 3 - squared * squared / 45;
    } else if (exact) {
        turn = hexa_quat_from_vector(hexa_vec3_scale(spin, h));
    }
    return hexa_quat_normalize(hexa_quat_mul(turn, rotation));
}

void hx_body_place(hx_body *body, hexa_pose pose) {
    body->state.rotation = pose.rotation;
    body->state.frame = hx_frame_from_pose(pose);
    body->state.center = hx_frame_apply(&body->state.frame, hx_body_pivot(body));
}

void hx_body_write_ode(const hx_body *body, dBodyID ode) {
    const hx_body_state *state = &body->state;
    hexa_quat q = state->rotation;
    dBodySetPosition(ode, state->center.x, state->center.y, state->center.z);
    dBodySetQuaternion(ode, (dQuaternion){q.w, q.x, q.y, q.z});
    dBodySetLinearVel(ode, state->linear.x, state->linear.y, state->linear.z);
    dBodySetAngularVel(ode, state->angular.x, state->angular.y, state->angular.z);
}

void hx_body_damp(hx_body *body, double h) {
    hx_body_state *state = &body->state;
    if (state->settings.linear_damping > 0) {
        state->linear = hexa_vec3_scale(state->linear, exp(-state->settings.linear_damping * h));
    }
    if (state->settings.angular_damping > 0) {
        state->angular = hexa_vec3_scale(state->angular, exp(-state->settings.angular_damping * h));
    }
}

bool hx_cap_speed(hexa_vec3 *velocity, double cap) {
    double squared = hexa_vec3_dot(*velocity, *velocity);
    if (squared > cap * cap) {
        *velocity = hexa_vec3_scale(*velocity, cap / sqrt(squared));
    }
    return isfinite(squared);
}

bool hx_is_in_range(hexa_vec3 position) {
    return fabs(position.x) <= HEXA_MAX_POSITION && fabs(position.y) <= HEXA_MAX_POSITION &&
           fabs(position.z) <= HEXA_MAX_POSITION;
}

void hx_body_advance(hexa_world *world, hx_body *body, double h) {
    hx_body_state *state = &body->state;
    bool sound = !hx_body_is_dynamic(body) || (hx_cap_speed(&state->linear, world->def.max_speed) &&
                                               hx_cap_speed(&state->angular, world->def.max_spin));
    hexa_vec3 center = hexa_vec3_add_scaled(state->center, state->linear, h);
    if (!sound || !hx_is_in_range(center)) {
        state->linear = state->angular = (hexa_vec3){0, 0, 0};
        world->failure = HEXA_ERROR_DIVERGED;
        return;
    }
    state->center = center;
    state->rotation = hx_body_turned(body, state->rotation, state->angular, h);
    state->frame = hx_frame_from_pose((hexa_pose){center, state->rotation});
    state->frame.origin =
        hexa_vec3_sub(center, hx_frame_rotate(&state->frame, hx_body_pivot(body)));
}
