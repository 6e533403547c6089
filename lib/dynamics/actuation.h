// The law of a real servo, for worlds and lanes alike. It is an ideal one with no kd, whose command
// comes late and coarse, and whose motor brakes in proportion to its speed.
#ifndef HEXA_DYNAMICS_ACTUATION_H
#define HEXA_DYNAMICS_ACTUATION_H

#include "dynamics/laws.h"
#include "dynamics/tree.h"
#include "servo/actuator.h"

#define HX_COMMANDS_KEPT 8

// Nothing but reals. All zeros is an ideal servo.
typedef struct hx_actuation {
    hx_real period, latency, resolution, horn_error;
    hx_real slack;   // to either side of the command, in which it gives no torque
    hx_real braking; // N m s/rad
    hx_real amperes_per_torque, idle_current;
    hx_real until; // it next takes a command, s
    hx_real taken[HX_COMMANDS_KEPT];
} hx_actuation;

#define HX_ACTUATION_REALS ((int)(sizeof(hx_actuation) / sizeof(hx_real)))

// The reals of one that has long been told `command`.
static inline void hx_actuation_start(const hexa_actuator *unit, double command, double *reals) {
    const double fixed[] = {hx_max(1 / unit->command_rate, unit->latency / (HX_COMMANDS_KEPT - 1)),
                            unit->latency,
                            unit->resolution,
                            unit->horn_error,
                            (unit->deadband + unit->backlash) / 2,
                            unit->stall_torque / unit->no_load_speed,
                            unit->stall_current / unit->stall_torque,
                            unit->idle_current,
                            0};
    for (int i = 0; i < HX_ACTUATION_REALS; i++) {
        reals[i] = i < HX_COUNT_OF(fixed) ? fixed[i] : command;
    }
}

static inline hexa_servo hx_actuated_servo(hexa_servo servo, const hexa_actuator *unit) {
    servo.max_torque = unit->stall_torque * hx_actuator_supply(unit);
    servo.kp = hx_actuator_stiffness(unit);
    servo.kd = 0;
    servo.max_speed = HEXA_UNLIMITED;
    servo.friction += unit->friction;
    return servo;
}

// Takes the command if it is time to, and returns the one that is now acted on. Times are rounded
// to the nearest step.
HX_INLINE hx_real pass_command(hx_actuation *own, hx_real command, double step) {
    hx_real half = real_of(step / 2);
    hx_real period = real_max(own->period, real_of(step));
    hx_mask due = own->until <= half;
    for (int i = HX_COMMANDS_KEPT - 1; i >= 0 && mask_any(due); i--) {
        own->taken[i] = real_select(due, i > 0 ? own->taken[i - 1] : command, own->taken[i]);
    }
    own->until = real_select(due, own->until + period, own->until);
    hx_real wait = own->latency - half - (period - own->until);
    hx_real acted = own->taken[0];
    for (int i = 1; i < HX_COMMANDS_KEPT && mask_any(wait > 0); i++) {
        acted = real_select(wait > 0, own->taken[i], acted);
        wait -= period;
    }
    own->until -= real_of(step);
    return acted;
}

HX_INLINE hx_real rounded_to(hx_real value, hx_real grain) {
    hx_real count = value / real_max(grain, real_of(1e-9)) + real_of(HX_ROUNDER);
    return real_select(grain > 0, (count - real_of(HX_ROUNDER)) * grain, value);
}

HX_INLINE hx_real braking_of(const hx_actuation *own, const hx_drive *told) {
    return real_or_zero(told->servo.max_torque > 0, own->braking);
}

// The ideal drive that stands for it over one step.
HX_INLINE hx_drive actuate(hx_actuation *own, const hx_drive *told, hx_real angle, double step) {
    hx_drive drive = *told;
    drive.servo.damping += braking_of(own, told);
    drive.command = pass_command(own, told->command, step);
    if (drive.mode == HEXA_SERVO_POSITION) {
        hx_real target = rounded_to(drive.command, own->resolution) + own->horn_error;
        drive.command = target - real_clamp(target - angle, -own->slack, own->slack);
    }
    return drive;
}

// What the shaft gives, which is less than the ideal drive did.
HX_INLINE hx_real shaft_torque(const hx_actuation *own, const hx_drive *told,
                               const hx_tree_joint *now) {
    return now->torque - braking_of(own, told) * now->speed;
}

// A motor that brakes draws nothing, and gives nothing back.
HX_INLINE hx_real drawn_current(const hx_actuation *own, const hx_drive *told,
                                const hx_tree_joint *now) {
    hx_real torque = shaft_torque(own, told, now);
    return own->idle_current +
           real_or_zero(torque * now->torque > 0, real_abs(torque) * own->amperes_per_torque);
}

#endif
