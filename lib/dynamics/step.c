// One step: semi-implicit Euler, around an active-set iteration, around Gauss-Seidel.
//
// The velocities before and after a step straddle the pose at which its forces are found. Taking
// the centrifugal and Coriolis forces at their mean makes the step symmetric in time, so that a
// tumbling tree keeps its energy and momentum. The last acceleration predicts that mean, and only
// fast motion has to correct it.
#include "dynamics/tree.h"

#define MOST_SWEEPS 100   // in one pass
#define PLAIN_SWEEPS 2    // after which they are hastened
#define CYCLING_SWEEPS 30 // after which they are damped and unwedged
#define CYCLING_PASSES 6  // after which they are unwedged from the start
#define MOST_PASSES 48
#define MOST_CORRECTIONS 4  // of the mean velocities
#define FAST_TURN 0.1       // rad a step, from which they are corrected
#define MEAN_TOLERANCE 2e-3 // of the fastest speed
#define MOST_TURN 0.7 // rad a step; the forces of anything faster cannot be resolved, and are cut

HX_INLINE hx_real middle(hx_real speed, hx_real change, hx_real limit) {
    return real_clamp(speed + real_of(0.5) * change, -limit, limit);
}

HX_INLINE hx_vec3 middle_spin(hx_vec3 spin, hx_vec3 change, hx_real limit) {
    hx_vec3 mean = vec_add_scaled(spin, change, real_of(0.5));
    return vec_scale(mean, limit / real_max(real_sqrt(vec_dot(mean, mean)), limit));
}

// Returns the fastest of them.
static hx_real predict_middle_speeds(hx_tree_work *work, const hx_tree_state *state, double step) {
    hx_real limit = real_of(MOST_TURN / step);
    hx_vec3 change = vec_scale(state->angular_acceleration, real_of(step));
    work->middle_spin = middle_spin(state->angular, change, limit);
    hx_real fastest = vec_largest(work->middle_spin);
    for (int j = 0; j < work->tree->link_count - 1; j++) {
        const hx_joint_state *now = &state->joints[j];
        work->joints[j].middle_speed = middle(now->speed, now->acceleration * real_of(step), limit);
        fastest = real_max(fastest, real_abs(work->joints[j].middle_speed));
    }
    return fastest;
}

// Takes the means from the last pass in the `open` lanes, and returns the largest correction.
static hx_real correct_middle_speeds(hx_tree_work *work, const hx_tree_state *state, double step,
                                     hx_mask open) {
    hx_real limit = real_of(MOST_TURN / step);
    hx_vec3 spin = middle_spin(state->angular, work->base_change.angular, limit);
    hx_real largest = vec_largest(vec_sub(spin, work->middle_spin));
    work->middle_spin = vec_select(open, spin, work->middle_spin);
    for (int j = 0; j < work->tree->link_count - 1; j++) {
        hx_joint_work *joint = &work->joints[j];
        hx_real speed = middle(state->joints[j].speed, joint->change, limit);
        largest = real_max(largest, real_abs(speed - joint->middle_speed));
        joint->middle_speed = real_select(open, speed, joint->middle_speed);
    }
    return real_or_zero(open, largest);
}

// Returns the lanes that have not settled.
static hx_mask solve_contacts(hx_tree_work *work, const hx_tree_input *input, hx_mask open,
                              hx_tree_report *report) {
    hx_build_contact_rows(work, input);
    if (input->contact_count == 0) {
        return mask_of(false);
    }
    hx_real last_square = real_of(0);
    for (int sweep = 0; sweep < MOST_SWEEPS && mask_any(open); sweep++) {
        if (sweep == (report->passes < CYCLING_PASSES ? CYCLING_SWEEPS : 0)) {
            hx_unwedge_contacts(work, input->contact_count);
        }
        if (sweep >= PLAIN_SWEEPS) {
            hx_hasten_contacts(work, input->contact_count, open, &last_square);
        }
        open = hx_sweep_contacts(work, input->contact_count, open, sweep >= CYCLING_SWEEPS);
        report->sweeps++;
    }
    return open;
}

// A lane that is no longer open keeps the answer that it settled on.
static void keep_changes(hx_tree_work *work, hx_mask open) {
    hx_spatial base = six_to_spatial(&work->base_impulse);
    work->base_change.angular = vec_select(open, base.angular, work->base_change.angular);
    work->base_change.linear = vec_select(open, base.linear, work->base_change.linear);
    for (int j = 0; j < work->tree->link_count - 1; j++) {
        hx_real change = work->limb_impulses[work->tree->links[j + 1].slot];
        work->joints[j].change = real_select(open, change, work->joints[j].change);
    }
}

// Solves for the changes of velocity under the present active set.
static void run_pass(hx_tree_work *work, const hx_tree_input *input, const hx_tree_state *state,
                     hx_mask open, hx_tree_report *report) {
    hx_linearize_joints(work, input, state);
    hx_factor(work, input->step);
    hx_mask unsettled = solve_contacts(work, input, open, report);
    hx_back_substitute(work);
    keep_changes(work, open);
    report->converged = mask_and(mask_or(report->converged, open), mask_not(unsettled));
    report->passes++;
}

static hx_tree_report solve(hx_tree_work *work, const hx_tree_input *input, hx_real fastest,
                            hx_tree_state *state) {
    hx_tree_report report = {mask_of(true), 0, 0};
    hx_mask open = mask_not(input->idle);
    hx_mask fast = fastest > real_of(FAST_TURN / input->step);
    for (int pass = 0; pass < MOST_PASSES && mask_any(open); pass++) {
        run_pass(work, input, state, open, &report);
        fast = mask_and(fast, open);
        open = hx_revise_joints(work, input, pass, open, state);
        if (pass < MOST_CORRECTIONS && mask_any(fast)) {
            hx_real correction = correct_middle_speeds(work, state, input->step, fast);
            open = mask_or(open, correction > real_of(MEAN_TOLERANCE) * fastest);
            if (mask_any(open)) {
                hx_build_equations(work, input);
            }
        }
    }
    if (mask_any(open)) {
        hx_restrain_joints(work, state, open);
    }
    report.converged = mask_and(report.converged, mask_not(open));
    return report;
}

// The tangent's series makes the turn exact to the fifth order.
HX_INLINE hx_quat turned(hx_quat q, hx_vec3 turn) {
    hx_vec3 half = vec_scale(turn, real_of(0.5) + vec_dot(turn, turn) * real_of(1.0 / 24));
    hx_vec3 axis = {q.x, q.y, q.z};
    hx_real w = q.w - vec_dot(half, axis);
    axis = vec_add(vec_add_scaled(axis, half, q.w), vec_cross(half, axis));
    hx_real scale = 1 / real_sqrt(w * w + vec_dot(axis, axis));
    return (hx_quat){w * scale, axis.x * scale, axis.y * scale, axis.z * scale};
}

// It is the centre of mass that moves in a straight line, and the origin that swings about it.
static void advance_base(const hx_tree_work *work, double step, hx_tree_state *state) {
    state->linear = vec_add(state->linear, work->base_change.linear);
    state->angular = vec_add(state->angular, work->base_change.angular);
    state->angular_acceleration = vec_scale(work->base_change.angular, real_of(1 / step));
    state->pose.rotation = turned(state->pose.rotation, vec_scale(state->angular, real_of(step)));
    hx_axes axes = axes_of(&state->pose);
    hx_vec3 swing = vec_add(work->placed.links[0].hinge,
                            axes_rotate(&axes, vec_spread(work->tree->links[0].center)));
    hx_vec3 move = vec_sub(vec_scale(state->linear, real_of(step)), swing);
    state->pose.position = vec_add(state->pose.position, move);
}

hx_tree_report hx_tree_step(hx_tree_work *work, const hx_placement *placed,
                            const hx_tree_input *input, hx_tree_state *state) {
    work->placed = *placed;
    hx_real fastest = predict_middle_speeds(work, state, input->step);
    hx_build_equations(work, input);
    hx_prepare_joints(work, input, state);
    hx_prepare_contacts(work, input);
    hx_tree_report report = solve(work, input, fastest, state);
    hx_finish_contacts(work, input);
    hx_advance_joints(work, input, state);
    advance_base(work, input->step, state);
    return report;
}
