// The laws of servos, stops, dry friction, contact and turning, each written once. Worlds, lanes
// and the ODE back end all take them from here. For a sliding joint, read m for rad and N for N m.
#ifndef HEXA_DYNAMICS_LAWS_H
#define HEXA_DYNAMICS_LAWS_H

#include <hexa/shape.h>
#include <hexa/world.h>

#include "dynamics/arithmetic.h"
#include "dynamics/force_law.h"
#include "dynamics/pace.h"

#define HX_STOP_STIFFNESS 100 // times that of a rigid servo, so that a stop wins
#define HX_STOP_RECOVERY 0.2  // the error reduction of a multibody's stops
#define HX_FASTEST_RECOVERY 2 // rad/s, at which they push a joint back
#define HX_LONGEST_SWING 0.5  // rad in one step, toward a stop
#define HX_MOST_CREEP 0.01    // rad/s, that a rigid law makes up for
#define HX_LEAST_GRAVITY 1.0  // m/s^2, that is assumed where a weight sets a scale

// A joint's servo, and what it is told.
typedef struct hx_drive {
    hx_servo servo;
    hx_real command;
    hexa_servo_mode mode;
} hx_drive;

// ---- Servos and dry friction

// Holds a speed with up to `most` torque. Its gain is finite, so it starts from the torque that it
// last gave, and a steady load makes no creep.
HX_INLINE hx_force_law hold_law(hx_real speed, hx_real most, hx_real last, hx_real rigid_gain) {
    hx_real creep = real_clamp(last / rigid_gain, real_of(-HX_MOST_CREEP), real_of(HX_MOST_CREEP));
    return (hx_force_law){speed + creep, rigid_gain, -most, most};
}

// Past its speed limit the law pivots about the stall torque, as a motor's torque-speed line does.
HX_INLINE hx_force_law position_law(const hx_drive *drive, hx_real angle, double step) {
    const hx_servo *servo = &drive->servo;
    hx_real stall = servo->kp * (drive->command - angle);
    hx_real gain = servo->kd + real_of(step) * servo->kp;
    hx_real fastest = real_max(servo->max_speed, real_of(1e-9));
    hx_mask pivots = real_abs(stall) > gain * fastest;
    if (mask_any(pivots)) {
        gain = real_select(pivots, real_abs(stall) / fastest, gain);
    }
    return (hx_force_law){stall / real_max(gain, real_of(1e-30)), gain, -servo->max_torque,
                          servo->max_torque};
}

// The torque gives way at the speed limit, but never brakes.
HX_INLINE hx_force_law torque_law(const hx_drive *drive, hx_real rigid_gain) {
    const hx_servo *servo = &drive->servo;
    hx_real torque = real_clamp(drive->command, -servo->max_torque, servo->max_torque);
    hx_mask limited = servo->max_speed < real_of(HEXA_UNLIMITED);
    hx_real speed = real_select(torque < 0, -servo->max_speed, servo->max_speed);
    hx_real least = real_or_zero(mask_not(limited), torque);
    return (hx_force_law){real_or_zero(limited, speed), rigid_gain, real_min(least, torque),
                          real_max(least, torque)};
}

// What a servo does over a step that starts at `angle`, after one in which it gave `last_torque`.
HX_INLINE hx_force_law servo_law(const hx_drive *drive, hx_real angle, hx_real last_torque,
                                 double step, hx_real rigid_gain) {
    const hx_servo *servo = &drive->servo;
    if (drive->mode == HEXA_SERVO_POSITION) {
        return position_law(drive, angle, step);
    }
    if (drive->mode == HEXA_SERVO_TORQUE) {
        return torque_law(drive, rigid_gain);
    }
    return hold_law(real_clamp(drive->command, -servo->max_speed, servo->max_speed),
                    servo->max_torque, last_torque, rigid_gain);
}

// ---- Stops

// The fastest that a joint may close on a stop that is `gap` away: it lands on the stop and never
// crosses it. Beyond the stop the speed is negative, and mends the overshoot.
HX_INLINE hx_real closing_speed(hx_real gap, double error_reduction, const hx_pace *pace) {
    hx_real rate =
        real_select(gap < 0, real_of(error_reduction / pace->mend_time), real_of(pace->rate));
    return gap * rate;
}

// The same for a multibody's joint. A blow along a straight leg asks for speeds that are right for
// an instant only; held for a whole step, they would make energy.
HX_INLINE hx_real link_closing_speed(hx_real gap, const hx_pace *pace) {
    hx_mask has_stop = gap < real_of(HEXA_UNLIMITED);
    gap = real_select(has_stop, real_min(gap, real_of(HX_LONGEST_SWING)), gap);
    return real_max(closing_speed(gap, HX_STOP_RECOVERY, pace), real_of(-HX_FASTEST_RECOVERY));
}

// ---- Contact. The bodies part at no less than a speed, less a compliance times the normal force.

// The share of the contact layer that a body is let sink, or a contact that just touches would come
// and go with rounding.
#define HX_SEAT 0.02

// The surface that two make together: springs in series. Their dampers count by the square of each
// one's share of the squeeze, which gives the series value for like materials and the softer one's
// beside a rigid one.
static inline hexa_material hx_mix_materials(const hexa_material *a, const hexa_material *b) {
    hexa_material mixed = {a->friction == b->friction ? a->friction
                                                      : sqrt(a->friction * b->friction),
                           hx_max(a->bounce, b->bounce), HEXA_UNLIMITED, 0};
    if (hx_min(a->stiffness, b->stiffness) < HEXA_UNLIMITED) {
        double give = 1 / a->stiffness + 1 / b->stiffness;
        double share = 1 / (a->stiffness * give);
        mixed.stiffness = 1 / give;
        mixed.damping = a->damping * share * share + b->damping * (1 - share) * (1 - share);
    }
    return mixed;
}

static inline double contact_compliance(const hexa_world_def *world, const hexa_material *surface,
                                        double step) {
    return surface->stiffness < HEXA_UNLIMITED
               ? hx_max(1 / (step * surface->stiffness + surface->damping), world->compliance)
               : world->compliance;
}

// A soft surface is a spring and a damper, as implicit Euler sees them. A rigid one pushes an
// overlap out no faster than gravity can stop, so that the body does not jump.
HX_INLINE hx_real parting_speed(const hexa_world_def *world, const hexa_material *surface,
                                hx_real depth, const hx_pace *pace) {
    hx_real fastest = real_of(world->max_push_speed);
    if (surface->stiffness < HEXA_UNLIMITED) {
        double time = pace->step + surface->damping / surface->stiffness;
        return real_min(depth * real_of(1 / time), fastest);
    }
    hx_real excess = real_max(depth - real_of(world->contact_layer), real_of(0));
    hx_real unseated = real_min(depth - real_of(HX_SEAT * world->contact_layer), real_of(0));
    hx_real mending = (excess + unseated) * real_of(world->error_reduction / pace->mend_time);
    if (!mask_any(excess > 0)) {
        return mending;
    }
    double gravity = hx_max(hexa_vec3_length(world->gravity), HX_LEAST_GRAVITY);
    hx_real lag = real_of(gravity * pace->step / 2); // gravity first slows it in the next substep
    hx_real stoppable = real_sqrt(lag * lag + real_of(2 * gravity) * excess) - lag;
    return real_min(real_min(mending, stoppable), fastest);
}

// ---- Turning

#define HX_SMALL_TURN 0.01 // the square of half an angle, below which short series are exact

// The rotation of a turn that is given as its axis times its angle. One that is not `exact` is of
// the first order, and falls short of a wide turn.
HX_INLINE hx_quat quat_of_turn(hx_vec3 turn, bool exact) {
    hx_vec3 half = vec_scale(turn, real_of(0.5));
    hx_real s = vec_dot(half, half);
    hx_real cosine = exact ? sum_series(HX_COSINE_SERIES, 5, s) : 1 / real_sqrt(1 + s);
    hx_real ratio = exact ? sum_series(HX_SINE_SERIES, 5, s) : cosine; // of the sine to the angle
    hx_mask wide = mask_and(mask_of(exact), s > real_of(HX_SMALL_TURN));
    if (mask_any(wide)) {
        hx_real angle = real_sqrt(real_max(s, real_of(HX_SMALL_TURN)));
        hx_sine_cosine of_half = sine_cosine(angle);
        cosine = real_select(wide, of_half.cosine, cosine);
        ratio = real_select(wide, of_half.sine / angle, ratio);
    }
    return (hx_quat){cosine, half.x * ratio, half.y * ratio, half.z * ratio};
}

// A unit rotation after a turn in the world. One Newton step keeps it of unit length.
HX_INLINE hx_quat quat_turned(hx_quat q, hx_vec3 turn, bool exact) {
    hx_quat t = quat_of_turn(turn, exact);
    hx_vec3 half = {t.x, t.y, t.z};
    hx_vec3 axis = {q.x, q.y, q.z};
    hx_vec3 v = vec_add(vec_add_scaled(vec_scale(axis, t.w), half, q.w), vec_cross(half, axis));
    hx_real w = t.w * q.w - vec_dot(half, axis);
    hx_real scale = real_of(1.5) - real_of(0.5) * (w * w + vec_dot(v, v));
    return (hx_quat){w * scale, v.x * scale, v.y * scale, v.z * scale};
}

// The acceleration of the end of an arm that turns at a steady spin.
HX_INLINE hx_vec3 centripetal(hx_vec3 spin, hx_vec3 arm) {
    return vec_cross(spin, vec_cross(spin, arm));
}

// ---- Reports

// A force or an acceleration to report, from its last value and its integral over this substep.
HX_INLINE hx_vec3 vec_reported(hx_vec3 last, hx_vec3 integral, const hx_pace *pace) {
    return vec_add_scaled(vec_scale(last, real_of(1 - pace->freshness)), integral,
                          real_of(pace->freshness * pace->rate));
}

#endif
