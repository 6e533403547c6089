// The torques at the joints. A servo, dry friction and the stops are each piecewise linear in the
// joint's new speed. The active set says which piece holds: a sloped piece is implicit, and adds to
// the mass matrix's diagonal; a flat piece is a constant torque.
#include "dynamics/tree_work.h"

#define SPEED_SLACK 1e-4 // rad/s; keeps the contacts' residue from flipping a piece to and fro

double hx_tree_rigid_gain(const hx_tree *tree, int joint, double step) {
    return tree->rigid_inertia[tree->links[joint + 1].motion == HX_SLIDING] / step;
}

HX_INLINE hx_real rigid_gain(const hx_tree_work *work, int joint) {
    return real_of(hx_tree_rigid_gain(work->tree, joint, work->problem->pace.step));
}

HX_INLINE hx_force_law friction_law(const hx_tree_work *work, int joint) {
    return hold_law(real_of(0), work->input->drives[joint].servo.friction,
                    work->input->state->joints[joint].friction, rigid_gain(work, joint));
}

HX_INLINE bool has_friction(const hx_tree_work *work, int joint) {
    return mask_any(work->input->drives[joint].servo.friction > 0);
}

// A torque command is on its flat piece, whatever the last one was, unless it is at its speed
// limit.
HX_INLINE hx_real first_torque_side(const hx_force_law *law, const hx_tree_joint *now) {
    hx_real sign = real_select(law->lower < 0, real_of(-1), real_of(1));
    hx_mask slower = sign * now->speed < real_of(0.99) * sign * law->speed;
    return real_select(slower, sign, now->servo_side);
}

// A stop stays in the active set only while the joint is close enough to feel it.
HX_INLINE hx_real first_stop_side(const hx_joint_work *joint, hx_real side) {
    hx_real closing = real_select(side > 0, -joint->slowest, joint->fastest);
    return real_or_zero(closing < real_of(HX_FASTEST_RECOVERY), side);
}

HX_INLINE hx_force_law find_servo_law(const hx_tree_work *work, int joint, double step) {
    const hx_drive *drive = &work->input->drives[joint];
    const hx_tree_joint *now = &work->input->state->joints[joint];
    if (work->tree->links[joint + 1].follows) {
        return (hx_force_law){real_of(0), real_of(0), real_of(0), real_of(0)};
    }
    return drive->mode == HEXA_SERVO_POSITION
               ? position_law(drive, now->angle, step)
               : servo_law(drive, now->angle, now->torque, step, rigid_gain(work, joint));
}

void hx_prepare_joints(hx_tree_work *work) {
    const hx_pace pace = work->problem->pace;
    for (int j = 0; j < count_joints(work->tree); j++) {
        const hx_drive *drive = &work->input->drives[j];
        hx_tree_joint *now = &work->input->state->joints[j];
        hx_joint_work *joint = &work->joints[j];
        joint->servo = find_servo_law(work, j, pace.step);
        joint->slowest = -link_closing_speed(now->angle - drive->servo.lower, &pace);
        joint->fastest = link_closing_speed(drive->servo.upper - now->angle, &pace);
        if (drive->mode == HEXA_SERVO_TORQUE) {
            now->servo_side = first_torque_side(&joint->servo, now);
        }
        now->servo_side = first_side(&joint->servo, now->servo_side);
        if (mask_any(now->stop_side != 0)) {
            now->stop_side = first_stop_side(joint, now->stop_side);
        }
    }
}

// A joint's whole torque is torque - gain * its change of speed.
typedef struct linear_torque {
    hx_real torque, gain;
} linear_torque;

HX_INLINE void add_piece(linear_torque *sum, hx_mask where, hx_real torque, hx_real gain) {
    sum->torque += real_or_zero(where, torque);
    sum->gain += real_or_zero(where, gain);
}

HX_INLINE linear_torque linearize(const hx_tree_work *work, int j) {
    const hx_servo *servo = &work->input->drives[j].servo;
    const hx_tree_joint *now = &work->input->state->joints[j];
    const hx_joint_work *joint = &work->joints[j];
    linear_torque sum = {piece_force(&joint->servo, now->servo_side, now->speed) -
                             servo->damping * now->speed,
                         real_or_zero(now->servo_side == 0, joint->servo.gain) + servo->damping};
    if (has_friction(work, j)) {
        hx_force_law friction = friction_law(work, j);
        add_piece(&sum, servo->friction > 0, piece_force(&friction, now->friction_side, now->speed),
                  real_or_zero(now->friction_side == 0, friction.gain));
    }
    hx_mask stopped = now->stop_side != 0;
    if (mask_any(stopped)) {
        hx_real gain = HX_STOP_STIFFNESS * rigid_gain(work, j);
        hx_real speed = real_select(now->stop_side > 0, joint->slowest, joint->fastest);
        add_piece(&sum, stopped, gain * (speed - now->speed), gain);
    }
    return sum;
}

void hx_linearize_joints(hx_tree_work *work) {
    hx_real step = real_of(work->problem->pace.step);
    for (int j = 0; j < count_joints(work->tree); j++) {
        linear_torque sum = linearize(work, j);
        hx_equation *row = &work->rows[slot_of(work->tree, j + 1)];
        row->extra_inertia = step * sum.gain;
        row->impulse = step * (sum.torque - row->bias);
    }
    hx_couple_torques(work);
}

HX_INLINE hx_departure leave_stops(const hx_joint_work *joint, hx_real side, hx_real speed) {
    hx_real below = joint->slowest - speed;
    hx_real above = speed - joint->fastest;
    hx_real distance = real_select(side == 0, real_max(below, above) - real_of(SPEED_SLACK),
                                   -real_select(side > 0, below, above));
    return (hx_departure){distance,
                          real_or_zero(side == 0, real_select(below > 0, real_of(1), real_of(-1)))};
}

// Where a joint's new speed lies against each of its pieces.
typedef struct departures {
    hx_departure servo, stop, rub;
    hx_real farthest; // that of the piece that it left first; not positive if it left none
} departures;

HX_INLINE departures find_departures(const hx_tree_work *work, int j) {
    const hx_joint_work *joint = &work->joints[j];
    const hx_tree_joint *now = &work->input->state->joints[j];
    hx_real speed = now->speed + joint->change;
    departures all = {leave_piece(&joint->servo, now->servo_side, speed, SPEED_SLACK),
                      leave_stops(joint, now->stop_side, speed),
                      {real_of(0), real_of(0)},
                      real_of(0)};
    if (has_friction(work, j)) {
        hx_force_law friction = friction_law(work, j);
        all.rub = leave_piece(&friction, now->friction_side, speed, SPEED_SLACK);
    }
    all.farthest = real_max(real_max(all.servo.distance, all.stop.distance), all.rub.distance);
    return all;
}

// A side rises as the speed falls, so its change tells which way the border lies.
HX_INLINE void cross(hx_departure piece, hx_real farthest, hx_mask moves, hx_real *side,
                     hx_real *to_border) {
    hx_mask crosses = mask_and(moves, piece.distance == farthest);
    *to_border = real_select(crosses, (piece.side - *side) * farthest, *to_border);
    *side = real_select(crosses, piece.side, *side);
}

// Changes the piece that was left first. Returns the way from the new speed back to its border.
HX_INLINE hx_real cross_first(const departures *all, hx_mask moves, hx_tree_joint *now) {
    hx_real to_border = real_of(0);
    if (mask_any(moves)) {
        cross(all->servo, all->farthest, moves, &now->servo_side, &to_border);
        cross(all->stop, all->farthest, moves, &now->stop_side, &to_border);
        cross(all->rub, all->farthest, moves, &now->friction_side, &to_border);
    }
    return to_border;
}

// A quick test for the usual joint, which stays on its servo's slope and clear of its stops.
HX_INLINE bool is_plainly_settled(const hx_tree_work *work, int j) {
    const hx_joint_work *joint = &work->joints[j];
    const hx_tree_joint *now = &work->input->state->joints[j];
    hx_real speed = now->speed + joint->change;
    hx_real wanted = joint->servo.gain * (joint->servo.speed - speed);
    hx_real excess = real_max(real_max(wanted - joint->servo.upper, joint->servo.lower - wanted),
                              real_max(joint->slowest - speed, speed - joint->fastest));
    hx_real off_slope = real_abs(now->servo_side) + real_abs(now->stop_side) +
                        work->input->drives[j].servo.friction;
    return !mask_any(real_max(excess, off_slope) > 0);
}

// Every joint changes at once. That mostly ends within a pass or two, but it can cycle.
static hx_mask revise_all(hx_tree_work *work, hx_mask open) {
    hx_tree_state *state = work->input->state;
    hx_mask moved = mask_of(false);
    for (int j = 0; j < count_joints(work->tree); j++) {
        hx_joint_work *joint = &work->joints[j];
        if (is_plainly_settled(work, j)) {
            joint->waypoint = joint->change;
            continue;
        }
        departures all = find_departures(work, j);
        hx_mask moves = mask_and(open, all.farthest > 0);
        joint->waypoint = joint->change + cross_first(&all, moves, &state->joints[j]);
        moved = mask_or(moved, moves);
    }
    return moved;
}

// The share of the way from its waypoint to its new speed that lies beyond a border.
HX_INLINE hx_real overshoot(const hx_joint_work *joint, hx_real distance) {
    return distance / real_max(real_abs(joint->change - joint->waypoint), real_of(1e-12));
}

// The waypoints move toward the new speeds as far as the first border, and only that piece changes.
// Such a path never comes back on itself (Katzenelson, 1965).
static hx_mask revise_first(hx_tree_work *work, hx_mask open) {
    hx_tree_state *state = work->input->state;
    int joint_count = count_joints(work->tree);
    hx_real worst = real_of(0);
    for (int j = 0; j < joint_count; j++) {
        hx_joint_work *joint = &work->joints[j];
        departures all = find_departures(work, j);
        joint->overshoot = overshoot(joint, all.farthest);
        worst = real_max(worst, joint->overshoot);
    }
    hx_mask moved = mask_and(open, worst > 0);
    hx_real advance = real_max(1 - worst, real_of(0));
    for (int j = 0; j < joint_count; j++) {
        hx_joint_work *joint = &work->joints[j];
        departures all = find_departures(work, j);
        hx_mask moves = mask_and(moved, joint->overshoot == worst);
        hx_real border = joint->change + cross_first(&all, moves, &state->joints[j]);
        hx_real along = joint->waypoint + advance * (joint->change - joint->waypoint);
        joint->waypoint = real_select(moves, border, along);
    }
    return moved;
}

hx_mask hx_revise_joints(hx_tree_work *work, int pass, hx_mask open) {
    return pass < HX_FREE_PASSES ? revise_all(work, open) : revise_first(work, open);
}

// A pass on the wrong pieces can fling a light link at any speed.
void hx_restrain_joints(hx_tree_work *work, hx_mask where) {
    for (int j = 0; j < count_joints(work->tree); j++) {
        hx_joint_work *joint = &work->joints[j];
        hx_real was = work->input->state->joints[j].speed;
        hx_real allowed = real_clamp(was + joint->change, joint->slowest, joint->fastest);
        joint->change = real_select(where, allowed - was, joint->change);
    }
}

void hx_advance_joints(const hx_tree_work *work) {
    const hx_pace *pace = &work->problem->pace;
    hx_real step = real_of(pace->step);
    hx_real kept = real_of(1 - pace->freshness);
    hx_real rate = real_of(pace->freshness * pace->rate);
    for (int j = 0; j < count_joints(work->tree); j++) {
        const hx_joint_work *joint = &work->joints[j];
        hx_tree_joint *now = &work->input->state->joints[j];
        now->speed += joint->change;
        now->angle += step * now->speed;
        now->acceleration = kept * now->acceleration + rate * joint->change;
        now->torque = bounded_force(&joint->servo, now->servo_side, now->speed);
        if (has_friction(work, j)) {
            hx_force_law friction = friction_law(work, j);
            now->friction = real_select(friction.upper > 0,
                                        bounded_force(&friction, now->friction_side, now->speed),
                                        now->friction);
        }
    }
}
