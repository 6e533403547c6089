// The torques at the joints. A servo, dry friction and the stops are each piecewise linear in the
// joint's new speed. The active set says which piece holds: a sloped piece is implicit, and adds to
// the mass matrix's diagonal; a flat piece is a constant torque.
#include "dynamics/tree.h"

#define STOP_STIFFNESS 100 // times that of a rigid servo, so that a stop wins
#define STOP_RECOVERY 0.2  // the part of an overshoot that one step takes back
#define FASTEST_RECOVERY 2 // rad/s
#define LONGEST_SWING 0.5  // rad in one step, toward a stop
#define SPEED_SLACK 1e-4   // rad/s; keeps the contacts' residue from flipping a piece to and fro
#define FREE_PASSES 4      // after which one joint changes at a time, which cannot cycle

// Past its speed limit the law pivots about the stall torque, as a motor's torque-speed line does.
HX_INLINE hx_torque_law position_law(const hx_drive *drive, hx_real angle, double step) {
    const hx_servo *servo = &drive->servo;
    hx_real stall = servo->kp * (drive->command - angle);
    hx_real gain = servo->kd + real_of(step) * servo->kp;
    gain = real_max(gain, real_abs(stall) / real_max(servo->max_speed, real_of(1e-9)));
    return (hx_torque_law){stall / real_max(gain, real_of(1e-30)), gain, -servo->max_torque,
                           servo->max_torque};
}

HX_INLINE hx_torque_law velocity_law(const hx_drive *drive, hx_real rigid_gain) {
    const hx_servo *servo = &drive->servo;
    return (hx_torque_law){real_clamp(drive->command, -servo->max_speed, servo->max_speed),
                           rigid_gain, -servo->max_torque, servo->max_torque};
}

// The torque gives way at the speed limit, but never brakes.
HX_INLINE hx_torque_law torque_law(const hx_drive *drive, hx_real rigid_gain) {
    const hx_servo *servo = &drive->servo;
    hx_real torque = real_clamp(drive->command, -servo->max_torque, servo->max_torque);
    hx_mask limited = servo->max_speed < real_of(HEXA_UNLIMITED);
    hx_real speed = real_select(torque < 0, -servo->max_speed, servo->max_speed);
    hx_real least = real_or_zero(mask_not(limited), torque);
    return (hx_torque_law){real_or_zero(limited, speed), rigid_gain, real_min(least, torque),
                           real_max(least, torque)};
}

HX_INLINE hx_torque_law servo_law(const hx_drive *drive, hx_real angle, double step,
                                  hx_real rigid_gain) {
    if (drive->mode == HEXA_SERVO_POSITION) {
        return position_law(drive, angle, step);
    }
    return drive->mode == HEXA_SERVO_VELOCITY ? velocity_law(drive, rigid_gain)
                                              : torque_law(drive, rigid_gain);
}

HX_INLINE hx_real rigid_gain_of(const hx_tree *tree, double step) {
    return real_of(tree->rigid_inertia / step);
}

hx_torque_law hx_tree_servo_law(const hx_tree *tree, const hx_drive *drive, hx_real angle,
                                double step) {
    return servo_law(drive, angle, step, rigid_gain_of(tree, step));
}

HX_INLINE hx_torque_law friction_law(const hx_drive *drive, hx_real rigid_gain) {
    return (hx_torque_law){real_of(0), rigid_gain, -drive->servo.friction, drive->servo.friction};
}

// The fastest that a joint may close on a stop that is `gap` away. A blow along a straight leg asks
// for speeds that are right for an instant only; held for a whole step, they would make energy.
HX_INLINE hx_real closing_speed(hx_real gap, hx_real rate) {
    hx_mask has_stop = gap < real_of(HEXA_UNLIMITED);
    hx_real speed = real_select(has_stop, real_min(gap, real_of(LONGEST_SWING)), gap) * rate;
    return real_max(real_max(speed, real_of(STOP_RECOVERY) * speed), real_of(-FASTEST_RECOVERY));
}

// The last step's piece, unless the law has since lost it.
HX_INLINE hx_real first_side(const hx_torque_law *law, hx_real side) {
    side = real_or_zero(law->upper < real_of(HEXA_UNLIMITED), side);
    return real_select(law->lower == law->upper, real_of(1), side);
}

// A torque command is on its flat piece, whatever the last one was, unless it is at its speed
// limit.
HX_INLINE hx_real first_torque_side(const hx_torque_law *law, const hx_joint_state *now) {
    hx_real sign = real_select(law->lower < 0, real_of(-1), real_of(1));
    hx_mask slower = sign * now->speed < real_of(0.99) * sign * law->speed;
    return real_select(slower, sign, now->servo_side);
}

// A stop stays in the active set only while the joint is close enough to feel it.
HX_INLINE hx_real first_stop_side(const hx_joint_work *joint, hx_real side) {
    hx_real closing = real_select(side > 0, -joint->slowest, joint->fastest);
    return real_or_zero(closing < real_of(FASTEST_RECOVERY), side);
}

void hx_prepare_joints(hx_tree_work *work, const hx_tree_input *input, hx_tree_state *state) {
    hx_real rigid_gain = rigid_gain_of(work->tree, input->step);
    hx_real rate = real_of(1 / input->step);
    for (int j = 0; j < work->tree->link_count - 1; j++) {
        const hx_drive *drive = &input->drives[j];
        hx_joint_state *now = &state->joints[j];
        hx_joint_work *joint = &work->joints[j];
        joint->servo = servo_law(drive, now->angle, input->step, rigid_gain);
        joint->slowest = -closing_speed(now->angle - drive->servo.lower, rate);
        joint->fastest = closing_speed(drive->servo.upper - now->angle, rate);
        if (drive->mode == HEXA_SERVO_TORQUE) {
            now->servo_side = first_torque_side(&joint->servo, now);
        }
        now->servo_side = first_side(&joint->servo, now->servo_side);
        if (mask_any(now->stop_side != 0)) {
            now->stop_side = first_stop_side(joint, now->stop_side);
        }
    }
}

// The torque of a law's piece at a speed.
HX_INLINE hx_real piece_torque(const hx_torque_law *law, hx_real side, hx_real speed) {
    return real_select(side == 0, law->gain * (law->speed - speed),
                       real_select(side > 0, law->upper, law->lower));
}

// A joint's whole torque is torque - gain * its change of speed.
typedef struct linear_torque {
    hx_real torque, gain;
} linear_torque;

HX_INLINE void add_piece(linear_torque *sum, hx_mask where, hx_real torque, hx_real gain) {
    sum->torque += real_or_zero(where, torque);
    sum->gain += real_or_zero(where, gain);
}

HX_INLINE linear_torque linearize(const hx_drive *drive, const hx_joint_work *joint,
                                  const hx_joint_state *now, hx_real rigid_gain) {
    linear_torque sum = {piece_torque(&joint->servo, now->servo_side, now->speed) -
                             drive->servo.damping * now->speed,
                         real_or_zero(now->servo_side == 0, joint->servo.gain) +
                             drive->servo.damping};
    hx_mask rubs = drive->servo.friction > 0;
    if (mask_any(rubs)) {
        hx_torque_law friction = friction_law(drive, rigid_gain);
        add_piece(&sum, rubs, piece_torque(&friction, now->friction_side, now->speed),
                  real_or_zero(now->friction_side == 0, rigid_gain));
    }
    hx_mask stopped = now->stop_side != 0;
    if (mask_any(stopped)) {
        hx_real gain = STOP_STIFFNESS * rigid_gain;
        hx_real speed = real_select(now->stop_side > 0, joint->slowest, joint->fastest);
        add_piece(&sum, stopped, gain * (speed - now->speed), gain);
    }
    return sum;
}

void hx_linearize_joints(hx_tree_work *work, const hx_tree_input *input,
                         const hx_tree_state *state) {
    hx_real rigid_gain = rigid_gain_of(work->tree, input->step);
    hx_real step = real_of(input->step);
    for (int j = 0; j < work->tree->link_count - 1; j++) {
        linear_torque sum =
            linearize(&input->drives[j], &work->joints[j], &state->joints[j], rigid_gain);
        hx_joint_row *row = &work->rows[work->tree->links[j + 1].slot];
        row->extra_inertia = step * sum.gain;
        row->impulse = step * (sum.torque - row->bias);
    }
}

// A piece that a speed has left: by how much, in rad/s, and the next piece on that side.
typedef struct departure {
    hx_real distance, side;
} departure;

HX_INLINE departure leave_law(const hx_torque_law *law, hx_real side, hx_real speed) {
    hx_real wanted = law->gain * (law->speed - speed);
    hx_real above = wanted - law->upper;
    hx_real below = law->lower - wanted;
    hx_real inside = -real_select(side > 0, above, below) - law->gain * real_of(SPEED_SLACK);
    hx_real excess = real_select(side == 0, real_max(above, below), inside);
    hx_mask leaves = mask_and(excess > 0, law->lower < law->upper);
    if (!mask_any(leaves)) {
        return (departure){real_of(0), side};
    }
    return (departure){real_or_zero(leaves, excess / law->gain),
                       real_or_zero(side == 0, real_select(above > 0, real_of(1), real_of(-1)))};
}

HX_INLINE departure leave_stops(const hx_joint_work *joint, hx_real side, hx_real speed) {
    hx_real below = joint->slowest - speed;
    hx_real above = speed - joint->fastest;
    hx_real distance = real_select(side == 0, real_max(below, above) - real_of(SPEED_SLACK),
                                   -real_select(side > 0, below, above));
    return (departure){distance,
                       real_or_zero(side == 0, real_select(below > 0, real_of(1), real_of(-1)))};
}

// Where a joint's new speed lies against each of its pieces.
typedef struct departures {
    departure servo, stop, rub;
    hx_real farthest; // that of the piece that it left first; not positive if it left none
} departures;

HX_INLINE departures find_departures(const hx_drive *drive, const hx_joint_work *joint,
                                     hx_real rigid_gain, const hx_joint_state *now) {
    hx_real speed = now->speed + joint->change;
    departures all = {leave_law(&joint->servo, now->servo_side, speed),
                      leave_stops(joint, now->stop_side, speed),
                      {real_of(0), real_of(0)},
                      real_of(0)};
    if (mask_any(drive->servo.friction > 0)) {
        hx_torque_law friction = friction_law(drive, rigid_gain);
        all.rub = leave_law(&friction, now->friction_side, speed);
    }
    all.farthest = real_max(real_max(all.servo.distance, all.stop.distance), all.rub.distance);
    return all;
}

// A side rises as the speed falls, so its change tells which way the border lies.
HX_INLINE void cross(departure piece, hx_real farthest, hx_mask moves, hx_real *side,
                     hx_real *to_border) {
    hx_mask crosses = mask_and(moves, piece.distance == farthest);
    *to_border = real_select(crosses, (piece.side - *side) * farthest, *to_border);
    *side = real_select(crosses, piece.side, *side);
}

// Changes the piece that was left first. Returns the way from the new speed back to its border.
HX_INLINE hx_real cross_first(const departures *all, hx_mask moves, hx_joint_state *now) {
    hx_real to_border = real_of(0);
    if (mask_any(moves)) {
        cross(all->servo, all->farthest, moves, &now->servo_side, &to_border);
        cross(all->stop, all->farthest, moves, &now->stop_side, &to_border);
        cross(all->rub, all->farthest, moves, &now->friction_side, &to_border);
    }
    return to_border;
}

// Every joint changes at once. That mostly ends within a pass or two, but it can cycle.
static hx_mask revise_all(hx_tree_work *work, const hx_tree_input *input, hx_mask open,
                          hx_tree_state *state) {
    hx_real rigid_gain = rigid_gain_of(work->tree, input->step);
    hx_mask moved = mask_of(false);
    for (int j = 0; j < work->tree->link_count - 1; j++) {
        hx_joint_work *joint = &work->joints[j];
        departures all = find_departures(&input->drives[j], joint, rigid_gain, &state->joints[j]);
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
static hx_mask revise_first(hx_tree_work *work, const hx_tree_input *input, hx_mask open,
                            hx_tree_state *state) {
    hx_real rigid_gain = rigid_gain_of(work->tree, input->step);
    int joint_count = work->tree->link_count - 1;
    hx_real worst = real_of(0);
    for (int j = 0; j < joint_count; j++) {
        hx_joint_work *joint = &work->joints[j];
        departures all = find_departures(&input->drives[j], joint, rigid_gain, &state->joints[j]);
        joint->overshoot = overshoot(joint, all.farthest);
        worst = real_max(worst, joint->overshoot);
    }
    hx_mask moved = mask_and(open, worst > 0);
    hx_real advance = real_max(1 - worst, real_of(0));
    for (int j = 0; j < joint_count; j++) {
        hx_joint_work *joint = &work->joints[j];
        departures all = find_departures(&input->drives[j], joint, rigid_gain, &state->joints[j]);
        hx_mask moves = mask_and(moved, joint->overshoot == worst);
        hx_real border = joint->change + cross_first(&all, moves, &state->joints[j]);
        hx_real along = joint->waypoint + advance * (joint->change - joint->waypoint);
        joint->waypoint = real_select(moves, border, along);
    }
    return moved;
}

hx_mask hx_revise_joints(hx_tree_work *work, const hx_tree_input *input, int pass, hx_mask open,
                         hx_tree_state *state) {
    return pass < FREE_PASSES ? revise_all(work, input, open, state)
                              : revise_first(work, input, open, state);
}

// A pass on the wrong pieces can fling a light link at any speed.
void hx_restrain_joints(hx_tree_work *work, const hx_tree_state *state, hx_mask where) {
    for (int j = 0; j < work->tree->link_count - 1; j++) {
        hx_joint_work *joint = &work->joints[j];
        hx_real was = state->joints[j].speed;
        hx_real allowed = real_clamp(was + joint->change, joint->slowest, joint->fastest);
        joint->change = real_select(where, allowed - was, joint->change);
    }
}

void hx_advance_joints(const hx_tree_work *work, const hx_tree_input *input, hx_tree_state *state) {
    hx_real step = real_of(input->step);
    hx_real rate = real_of(1 / input->step);
    for (int j = 0; j < work->tree->link_count - 1; j++) {
        const hx_joint_work *joint = &work->joints[j];
        hx_joint_state *now = &state->joints[j];
        now->speed += joint->change;
        now->angle += step * now->speed;
        now->acceleration = rate * joint->change;
        now->torque = real_clamp(piece_torque(&joint->servo, now->servo_side, now->speed),
                                 joint->servo.lower, joint->servo.upper);
    }
}
