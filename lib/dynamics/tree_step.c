// A tree's start and end of a step, by semi-implicit Euler.
//
// The velocities before and after a step straddle the pose at which its forces are found. Taking
// the centrifugal and Coriolis forces at their mean makes the step symmetric in time, so that a
// tumbling tree keeps its energy and momentum. The last acceleration predicts that mean, and only
// fast motion has to correct it.
#include "dynamics/tree_work.h"

#define MOST_CORRECTIONS 4  // of the mean velocities
#define FAST_TURN 0.1       // rad a step, from which they are corrected
#define MEAN_TOLERANCE 2e-3 // of the fastest speed
#define MOST_TURN 0.7 // rad a step; the forces of anything faster cannot be resolved, and are cut

HX_INLINE hx_real middle(hx_real speed, hx_real change, hx_real limit) {
    return real_clamp(speed + real_of(0.5) * change, -limit, limit);
}

HX_INLINE hx_vec3 middle_spin(hx_vec3 spin, hx_vec3 change, hx_real limit) {
    hx_vec3 mean = vec_add_scaled(spin, change, real_of(0.5));
    hx_real square = vec_dot(mean, mean);
    hx_mask too_fast = square > limit * limit;
    return mask_any(too_fast)
               ? vec_select(too_fast,
                            vec_scale(mean, limit / real_sqrt(real_max(square, limit * limit))),
                            mean)
               : mean;
}

static void predict_middle_spin(hx_tree_work *work) {
    const hx_tree_state *state = work->input->state;
    double step = work->problem->pace.step;
    hx_vec3 change = vec_scale(state->angular_acceleration, real_of(step));
    work->middle_spin =
        middle_spin(state->angular, change, real_of(MOST_TURN * work->problem->pace.rate));
}

hx_real hx_predict_joint_speeds(hx_tree_work *work) {
    double step = work->problem->pace.step;
    hx_real limit = real_of(MOST_TURN * work->problem->pace.rate);
    hx_real fastest = real_of(0);
    for (int j = 0; j < count_joints(work->tree); j++) {
        const hx_tree_joint *now = &work->input->state->joints[j];
        work->joints[j].middle_speed = middle(now->speed, now->acceleration * real_of(step), limit);
        fastest = real_max(fastest, real_abs(work->joints[j].middle_speed));
    }
    return fastest;
}

// Returns how far the last pass's means lie from those assumed, and takes them in the `taken`
// lanes.
static hx_real correct_middle_speeds(hx_tree_work *work, hx_mask taken) {
    const hx_tree_state *state = work->input->state;
    hx_real limit = real_of(MOST_TURN * work->problem->pace.rate);
    hx_vec3 spin = middle_spin(state->angular, work->base_change.angular, limit);
    hx_real largest = vec_largest(vec_sub(spin, work->middle_spin));
    work->middle_spin = vec_select(taken, spin, work->middle_spin);
    for (int j = 0; j < count_joints(work->tree); j++) {
        hx_joint_work *joint = &work->joints[j];
        hx_real speed = middle(state->joints[j].speed, joint->change, limit);
        largest = real_max(largest, real_abs(speed - joint->middle_speed));
        joint->middle_speed = real_select(taken, speed, joint->middle_speed);
    }
    return largest;
}

HX_INLINE hx_vec3 limb_momentum(const hx_tree_work *work, int first, int count) {
    const hx_tree_joint *joints = work->input->state->joints;
    const hx_equation *rows = work->rows + first;
    hx_vec3 sum = vec_scale(six_to_spatial(&rows[0].coupling).linear,
                            joints[link_in_slot(work->tree, first) - 1].speed);
    for (int i = 1; i < count; i++) {
        sum = vec_add_scaled(sum, six_to_spatial(&rows[i].coupling).linear,
                             joints[link_in_slot(work->tree, first + i) - 1].speed);
    }
    return sum;
}

hx_vec3 hx_joint_momentum(const hx_tree_work *work) {
    hx_vec3 sum = vec_zero();
    for (int i = 0; i < count_limbs(work->tree); i++) {
        const hx_limb *limb = limb_at(work->tree, i);
        sum = vec_add(sum, limb->count == HX_USUAL_LIMB
                               ? limb_momentum(work, limb->first, HX_USUAL_LIMB)
                               : limb_momentum(work, limb->first, limb->count));
    }
    return sum;
}

// The links' linear momentum beside what the base's own velocity gives them, at the placed pose.
static hx_vec3 relative_momentum(const hx_tree_work *work) {
    return vec_add(vec_cross(work->input->state->angular, work->subtrees[0].composite.moment),
                   work->joint_momentum);
}

// The sum of the centripetal forces that the equations assumed.
static hx_vec3 centripetal_force(const hx_tree_work *work) {
    const hx_subtree *whole = &work->subtrees[0];
    hx_vec3 sum =
        vec_add_scaled(whole->force.linear, work->problem->gravity, whole->composite.mass);
    for (int i = 0; work->input->loads && i < work->tree->link_count; i++) {
        sum = vec_add(sum, work->input->loads[i].force);
    }
    return sum;
}

// Moving to a new pose at the same joint speeds changes the links' momentum. Centripetal forces are
// meant to cancel half of that change before the move and half after, but they are only estimates.
// What they missed is taken from the whole tree's velocity, or a robot could swim through space.
static void settle_momentum(hx_tree_work *work) {
    hx_tree_state *state = work->input->state;
    hx_momentum_account *account = &state->momentum;
    hx_vec3 half_change =
        vec_scale(vec_sub(relative_momentum(work), account->leaving), real_of(0.5) * account->open);
    state->linear = vec_add_scaled(state->linear, vec_add(account->excess, half_change),
                                   -1 / work->subtrees[0].composite.mass);
    work->placed.center_velocity = state->linear;
    account->excess = half_change;
}

static void record_momentum(const hx_tree_work *work) {
    hx_momentum_account *account = &work->input->state->momentum;
    account->open = real_of(1);
    account->leaving = relative_momentum(work);
    account->excess = vec_add_scaled(account->excess, centripetal_force(work),
                                     real_of(-work->problem->pace.step));
}

// False if the limbs must be taken one at a time.
static bool begin_lanes(hx_tree_work *work, hx_real *fastest) {
    const hx_tree_input *input = work->input;
    work->records = (hx_limb_records){.lanes = work->tree->lanes,
                                      .pace = &work->problem->pace,
                                      .placed = work->placed.lanes,
                                      .loads = input->loads,
                                      .mass_scales = input->mass_scales,
                                      .drives = input->drives,
                                      .drive_size = sizeof(hx_drive),
                                      .states = input->state->joints,
                                      .base = work->subtrees,
                                      .momentum = &work->joint_momentum,
                                      .rows = work->rows,
                                      .joints = work->joints,
                                      .blocks = work->blocks,
                                      .factors = work->factors,
                                      .impulses = work->limb_impulses};
    double found;
    if (!lane_stages(work->tree)->begin(work->lanes, &work->records, &found)) {
        return false;
    }
    *fastest = real_of(found);
    return true;
}

// Lanes take only the usual course of a solve.
static void leave_lanes(hx_tree_work *work) {
    if (HX_IN_LANES(work)) {
        lane_stages(work->tree)->leave(work->lanes, &work->records);
        unpack_links(&work->placed);
        work->lanes = NULL;
    }
}

void hx_begin_tree(hx_tree_work *work) {
    predict_middle_spin(work);
    hx_start_equations(work);
    hx_real fastest;
    if (!HX_IN_LANES(work) || !begin_lanes(work, &fastest)) {
        unpack_links(&work->placed);
        work->lanes = NULL;
        fastest = hx_predict_joint_speeds(work);
        hx_build_limbs(work);
        hx_prepare_joints(work);
        work->joint_momentum = hx_joint_momentum(work);
    }
    work->fastest = real_max(fastest, vec_largest(work->middle_spin));
    work->fast = work->fastest > real_of(FAST_TURN * work->problem->pace.rate);
    if (!work->tree->fixed_base) {
        settle_momentum(work);
    }
}

hx_mask hx_revise_tree(hx_tree_work *work, int pass, hx_mask open) {
    if (pass >= HX_FREE_PASSES || mask_any(work->fast)) {
        leave_lanes(work);
    }
    if (HX_IN_LANES(work)) {
        return mask_of(lane_stages(work->tree)->revise(work->lanes, &work->records, pass));
    }
    hx_mask again = hx_revise_joints(work, pass, open);
    work->fast = mask_and(work->fast, open);
    if (pass < MOST_CORRECTIONS && mask_any(work->fast)) {
        hx_real miss = correct_middle_speeds(work, mask_of(false));
        hx_mask far = miss > real_of(MEAN_TOLERANCE) * work->fastest;
        hx_mask corrected = mask_and(work->fast, mask_or(again, far));
        if (mask_any(corrected)) {
            correct_middle_speeds(work, corrected);
            hx_build_equations(work);
        }
        again = mask_or(again, corrected);
    }
    return again;
}

// It is the centre of mass that moves in a straight line, and the origin that swings about it.
static void advance_base(const hx_tree_work *work) {
    hx_tree_state *state = work->input->state;
    const hx_pace *pace = &work->problem->pace;
    hx_real step = real_of(pace->step);
    state->linear = vec_add(state->linear, work->base_change.linear);
    state->angular = vec_add(state->angular, work->base_change.angular);
    state->angular_acceleration =
        vec_reported(state->angular_acceleration, work->base_change.angular, pace);
    state->pose.rotation = quat_turned(state->pose.rotation, vec_scale(state->angular, step), true);
    hx_axes axes = axes_of(&state->pose);
    hx_vec3 swing =
        vec_add(work->placed.links[0].hinge, axes_rotate(&axes, work->placed.own_center));
    state->pose.position =
        vec_add(state->pose.position, vec_sub(vec_scale(state->linear, step), swing));
}

void hx_advance_tree(hx_tree_work *work) {
    if (HX_IN_LANES(work)) {
        lane_stages(work->tree)->advance(work->lanes, &work->records);
    } else {
        hx_advance_joints(work);
        hx_couple_state(work->tree, work->input->state);
        work->joint_momentum = hx_joint_momentum(work);
    }
    if (!work->tree->fixed_base) {
        advance_base(work);
        record_momentum(work);
    }
}

void hx_tree_forget_motion(const hx_tree *tree, hx_tree_state *state) {
    state->angular_acceleration = vec_zero();
    state->momentum = (hx_momentum_account){real_of(0), vec_zero(), vec_zero()};
    for (int j = 0; j < tree->link_count - 1; j++) {
        state->joints[j].acceleration = real_of(0);
    }
    hx_couple_state(tree, state);
}
