// Moving a body by its velocities.
#include "base/maths.h"
#include "dynamics/loose_body.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

void hx_body_place(hx_body *body, hexa_pose pose) {
    body->state.rotation = pose.rotation;
    body->state.frame = hx_frame_from_pose(pose);
    body->state.center = hx_frame_apply(&body->state.frame, hx_body_pivot(body));
}

// Under this much damping in a substep, five terms of the exponential's series are exact.
#define LIGHT_DAMPING 1e-3

HX_INLINE hexa_vec3 damped(hexa_vec3 velocity, double damping, double h) {
    double x = damping * h;
    if (x == 0) {
        return velocity;
    }
    return hexa_vec3_scale(velocity, x < LIGHT_DAMPING
                                         ? 1 - x + x * x * (0.5 - x * (1.0 / 6 - x * (1.0 / 24)))
                                         : hx_exp(-x));
}

static bool is_round(const hexa_inertia *i) {
    return i->xx == i->yy && i->yy == i->zz && i->xy == 0 && i->xz == 0 && i->yz == 0;
}

void hx_integrate_free_velocity(const hx_body *body, hexa_vec3 gravity, double h,
                                hx_loose_body *loose) {
    const hx_body_state *state = &body->state;
    const hx_frame *frame = &state->frame;
    hexa_vec3 spin = damped(state->angular, state->settings.angular_damping, h);
    if (state->settings.gyroscopic && !is_round(&body->mass.inertia)) {
        hexa_vec3 own = hx_frame_unrotate(frame, spin);
        bool odes_link = body->multibody != NULL; // HEXA_SOLVER_ODE promises ODE's own motion
        (odes_link ? hx_precess_as_ode : hx_precess)(&body->mass.inertia, &own, h);
        spin = hx_frame_rotate(frame, own);
    }
    gravity = hexa_vec3_scale(gravity, state->gravity_scale);
    loose->linear_factor = body->linear_factor;
    loose->spin_factor = hx_frame_mul(frame, &body->spin_factor);
    loose->spin_factor.origin = state->center;
    if (body->root->state.loaded || body->root->pushed) {
        hx_wrench load = hx_body_load(body);
        hexa_vec3 whitened = hx_frame_unrotate(&loose->spin_factor, load.torque);
        spin = hexa_vec3_add_scaled(spin, hx_frame_rotate(&loose->spin_factor, whitened), h);
        gravity = hexa_vec3_add_scaled(gravity, load.force, 1 / body->mass.mass);
    }
    loose->angular = spin;
    loose->linear =
        hexa_vec3_add_scaled(damped(state->linear, state->settings.linear_damping, h), gravity, h);
}

hexa_vec3 hx_body_center_curvature(const hx_body *body) {
    return body->reduced ? hx_tree_center_curvature(body->multibody->placed, body->link)
                         : (hexa_vec3){0, 0, 0};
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

// So that a diverged world reads as finite numbers.
static void halt(hx_body *body) {
    body->state.linear = body->state.angular = (hexa_vec3){0, 0, 0};
}

bool hx_body_cap_speeds(hexa_world *world, hx_body *body) {
    bool sound = hx_cap_speed(&body->state.linear, world->def.max_speed) &&
                 hx_cap_speed(&body->state.angular, world->def.max_spin);
    if (!sound) {
        halt(body);
        hx_world_diverge(world, HEXA_DIVERGENCE_MOTION, body);
    }
    return sound;
}

void hx_body_advance(hexa_world *world, hx_body *body, const hx_motion *motion) {
    hx_body_state *state = &body->state;
    hexa_vec3 center = hexa_vec3_add(state->center, motion->shift);
    if (!hx_is_in_range(center)) {
        halt(body);
        hx_diverge_at(world, body, center);
        return;
    }
    state->teleported = false;
    state->center = center;
    state->rotation = quat_turned(state->rotation, motion->turn, hx_body_turns_exactly(body));
    state->frame = hx_frame_from_pose((hexa_pose){center, state->rotation});
    state->frame.origin =
        hexa_vec3_sub(center, hx_frame_rotate(&state->frame, hx_body_pivot(body)));
}
