// What joints of every kind do before and after a solve.
#include "physics/joint/d6_rows.h"
#include "physics/joint/joint.h"
#include "physics/world.h"

#define CALMING 0.1   // the share of the way that a calm spin goes toward the spin in a substep
#define LOAD_FADE 0.1 // the share of its load that a joint forgets in a substep
#define NOTHING 1e-9  // what fades below this is dropped, since subnormal numbers are slow
#define SOFT_GAIN 1e6 // N s/m: a hard row with less stores energy, as a spring does

static hx_spatial motion_at(const hx_body *body, hexa_vec3 point) {
    return (hx_spatial){body->state.angular, hx_body_velocity_at(body, point)};
}

static hx_spatial carried_motion(hx_body *const bodies[2], hexa_vec3 anchor) {
    if (bodies[0]->kind == HEXA_BODY_KINEMATIC) {
        return spatial_scale(motion_at(bodies[0], anchor), -1);
    }
    return bodies[1]->kind == HEXA_BODY_KINEMATIC ? motion_at(bodies[1], anchor)
                                                  : (hx_spatial){vec_zero(), vec_zero()};
}

void hx_joint_start_rows(const hx_joint *joint, const hx_pace *pace, hx_row *items, hx_rows *rows) {
    *rows = (hx_rows){.h = pace->step,
                      .pace = pace,
                      .error_reduction = joint->state.base.error_reduction,
                      .mend_rate = joint->state.base.error_reduction / pace->mend_time,
                      .gain = 1 / joint->state.base.compliance,
                      .bounce_speed = joint->constraint.world->def.bounce_speed,
                      .axes = &joint->axes,
                      .items = items};
}

void hx_joint_begin(hx_joint *joint, const hx_island_problem *problem, hx_joint_input *input,
                    hx_joint_span *span, hx_rows *rows) {
    hx_body *const *bodies = joint->constraint.body;
    hx_joint_measure(joint, span, &joint->angles);
    joint->axes = span->axes;
    input->follows_curve = !problem->on_ode && !bodies[0]->reduced && !bodies[1]->reduced;
    hx_joint_start_rows(joint, &problem->pace, problem->rows.items + input->first_row, rows);
    rows->lock_drift = input->follows_curve ? 1 : HX_DRIFT_SHARE;
}

// The speed at which its hard rows close a gap that it has now.
static double mending_speed(const hx_rows *rows) {
    double fastest = 0;
    for (int i = 0; i < rows->count; i++) {
        const hx_row *row = &rows->items[i];
        if (row->role == HX_ROW_LOCK || row->role == HX_ROW_HARD_STOP) {
            fastest =
                hx_max(fastest, row->role == HX_ROW_LOCK ? fabs(row->law.speed) : row->law.speed);
        }
    }
    return fastest;
}

// Each row starts on the piece that it ended on, unless it is a stop that is sure to push. Returns
// how many linear axes are locked.
static int recall_rows(const hx_joint *joint, hx_rows *rows) {
    const hx_joint_history *history = &joint->state.history;
    hx_row *items = rows->items;
    int count = rows->count;
    bool same_rows = count == history->row_count;
    int linear_locks = 0;
    for (int i = 0; i < count; i++) {
        hx_row *row = &items[i];
        if (row->role == HX_ROW_LOCK) {
            linear_locks += !row->angular;
        } else if (same_rows && !(row->law.upper == HEXA_UNLIMITED && row->side == 0)) {
            row->side = history->sides[i];
        }
    }
    return linear_locks;
}

static hexa_vec3 tether_velocity(hx_body *const bodies[2], const hx_joint_input *input) {
    hexa_vec3 of_a =
        hx_body_is_movable(bodies[0]) ? hx_body_velocity_at(bodies[0], input->tether) : vec_zero();
    return hx_body_is_movable(bodies[1])
               ? hexa_vec3_sub(hx_body_velocity_at(bodies[1], input->anchor), of_a)
               : hexa_vec3_scale(of_a, -1);
}

HX_INLINE hexa_vec3 calmed(hexa_vec3 calm, hexa_vec3 now, double share) {
    hexa_vec3 lag = hexa_vec3_sub(calm, now);
    return hexa_vec3_dot(lag, lag) > NOTHING * NOTHING ? hexa_vec3_add_scaled(now, lag, 1 - share)
                                                       : now;
}

void hx_joint_submit(hx_joint *joint, const hx_joint_span *span, hx_rows *rows,
                     hx_joint_input *input, bool tethered) {
    hx_body *const *bodies = joint->constraint.body;
    hx_joint_history *history = &joint->state.history;
    hx_rows_yield_to_stops(rows);
    input->row_count = rows->count;
    input->anchor = hx_vec3_copy(&span->b.frame.position);
    input->tether = hx_vec3_copy(tethered ? &span->a.frame.position : &span->b.frame.position);
    input->carried = carried_motion(bodies, input->anchor);
    input->pinned = recall_rows(joint, rows) == 3;
    input->slide = hx_frame_rotate(rows->axes, span->linear);
    input->last_force = hx_frame_rotate(rows->axes, joint->state.constraint.force);
    double calming = CALMING * rows->h / rows->pace->recent;
    if (joint->constraint.disturbed) {
        joint->constraint.disturbed = false;
        history->given_speed = hx_max(history->given_speed, mending_speed(rows));
        calming = history->impulse > 0 ? calming : 1;
    }
    for (int end = 0; end < 2; end++) {
        hexa_vec3 *calm = &history->calm_spin[end];
        input->spin[end] = bodies[end]->state.angular;
        *calm = calmed(*calm, input->spin[end], calming);
        input->calm_spin[end] = hx_vec3_copy(calm);
    }
    if (tethered) {
        history->calm_slide = calmed(history->calm_slide, tether_velocity(bodies, input), calming);
    }
    input->calm_slide = history->calm_slide;
    input->load = history->impulse / rows->pace->recent;
}

// By the spin that moved the bodies, so that even more than half a turn in a substep is counted.
static void count_turns(hx_joint *joint, const hx_frame *axes, double h) {
    hx_body *const *bodies = joint->constraint.body;
    hexa_vec3 spin = hexa_vec3_sub(bodies[1]->state.angular, bodies[0]->state.angular);
    hexa_vec3 turn = hx_frame_unrotate(axes, hexa_vec3_scale(spin, h));
    for (int i = 0; i < 3; i++) {
        hexa_vec3 gradient = joint->angles.gradient[i];
        double change = hx_gradient_is_steep(gradient) ? 0 : hexa_vec3_dot(gradient, turn);
        joint->state.expected[i] = joint->angles.value[i] + change;
    }
}

// At most the power that a row gave to the bodies on someone else's account.
static double supplied_power(const hx_joint *joint, const hx_joint_input *input,
                             const hx_row *row) {
    double moved = fabs(hx_row_speed(row, &input->carried));
    if (row->law.lower == row->law.upper) {
        hx_body *const *bodies = joint->constraint.body;
        hx_spatial motion =
            spatial_sub(motion_at(bodies[1], input->anchor), motion_at(bodies[0], input->anchor));
        return fabs(row->force) * (moved + fabs(hx_row_speed(row, &motion)));
    }
    bool stores =
        row->role == HX_ROW_DRIVE || row->role == HX_ROW_SPRING || row->law.gain < SOFT_GAIN;
    double speed = fabs(row->law.speed); // no law pushes past its own
    return fabs(row->force) *
           (moved + (stores ? speed : hx_min(speed, joint->state.history.given_speed)));
}

HX_INLINE void report_load(hexa_joint_wrench *wrench, hx_spatial load, const hx_frame *axes,
                           const hx_pace *pace) {
    load = spatial_scale(load, pace->step);
    wrench->force = vec_reported(wrench->force, hx_frame_unrotate(axes, load.linear), pace);
    wrench->torque = vec_reported(wrench->torque, hx_frame_unrotate(axes, load.angular), pace);
}

static void read_rows(hx_joint *joint, const hx_frame *axes, hx_island_problem *problem,
                      const hx_joint_input *input) {
    hx_joint_state *state = &joint->state;
    hx_spatial constraint = {vec_zero(), vec_zero()};
    hx_spatial drive = constraint;
    double power = 0;
    bool driven = vec_largest(state->drive.force) + vec_largest(state->drive.torque) > 0;
    bool works = state->history.given_speed > 0 || state->base.compliance * SOFT_GAIN > 1 ||
                 spatial_dot(input->carried, input->carried) > 0;
    const hx_row *rows = problem->rows.items + input->first_row;
    int count = input->row_count;
    state->history.row_count = count;
    for (int i = 0; i < count; i++) {
        const hx_row *row = &rows[i];
        state->history.sides[i] = row->side;
        if (row->role == HX_ROW_LOCK) {
            hx_add_row_load(&constraint, row, row->force);
            power += works ? supplied_power(joint, input, row) : 0;
        } else if (row->force != 0 && row->role == HX_ROW_DRIVE) {
            hx_add_row_load(&drive, row, row->force);
            power += supplied_power(joint, input, row);
            driven = true;
        } else if (row->force != 0) {
            hx_add_row_load(&constraint, row, row->force);
            power += supplied_power(joint, input, row);
        }
    }
    problem->supplied += power * problem->pace.step;
    report_load(&state->constraint, constraint, axes, &problem->pace);
    if (driven) {
        report_load(&state->drive, drive, axes, &problem->pace);
    }
}

static double faded(double value, double share) {
    return value > NOTHING ? (1 - share) * value : 0;
}

void hx_joint_finish(hx_joint *joint, hx_island_problem *problem, const hx_joint_input *input) {
    hx_joint_state *state = &joint->state;
    const hx_pace *pace = &problem->pace;
    count_turns(joint, &joint->axes, pace->step);
    read_rows(joint, &joint->axes, problem, input);
    double force = hexa_vec3_length(hexa_vec3_add(state->constraint.force, state->drive.force));
    hexa_vec3 torque = hexa_vec3_add(state->constraint.torque, state->drive.torque);
    double share = pace->step / pace->mend_time;
    state->history.impulse =
        hx_max(force * pace->recent, faded(state->history.impulse, LOAD_FADE * share));
    state->history.given_speed =
        faded(state->history.given_speed, state->base.error_reduction * share / 2);
    if (force > state->base.break_force ||
        hexa_vec3_dot(torque, torque) > state->base.break_torque * state->base.break_torque) {
        state->constraint = state->drive = (hexa_joint_wrench){0};
        hx_constraint_break(&joint->constraint);
    }
}
