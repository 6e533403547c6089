/** @file
 * Rotational and linear motors. Units are given for the first; for the second, read m for rad and
 * N for N m. */
#ifndef HEXA_MOTOR_H
#define HEXA_MOTOR_H

#include <hexa/device.h>

/** What a motor drives. */
typedef enum hexa_motor_kind {
    HEXA_MOTOR_ROTATIONAL, ///< A hinge, or another joint or axis that turns.
    HEXA_MOTOR_LINEAR      ///< A slider, or another joint or axis that slides.
} hexa_motor_kind;

/** What a motor controls. */
typedef enum hexa_motor_mode {
    HEXA_MOTOR_POSITION, ///< It runs at p e + i (the integral of e) + d de/dt, for an error e.
    HEXA_MOTOR_VELOCITY, ///< It runs at the set velocity.
    HEXA_MOTOR_FORCE     ///< It gives the set torque.
} hexa_motor_mode;

/** The gains of position mode. */
typedef struct hexa_pid {
    double p; ///< 1/s, above 0. Default 10.
    double i; ///< 1/s^2, 0 or more. Default 0.
    double d; ///< 0 or more. Default 0.
} hexa_pid;

/** Describes a motor. */
typedef struct hexa_motor_def {
    uint32_t cookie;      ///< Set by hexa_motor_def_default().
    hexa_motor_kind kind; ///< It must suit the mount. Default rotational.
    hexa_mount mount;     ///< A joint with no other motor device.
    hexa_pid pid;         ///< The gains of position mode.
    double max_velocity;  ///< Its top speed, rad/s, 0 to HEXA_MAX_SPEED. Default 10.
    double acceleration;  ///< Its greatest acceleration, rad/s^2. Default HEXA_UNLIMITED.
    double max_force;     ///< Its top torque, N m, 0 to HEXA_MAX_FORCE. Default 10.
    double min_position;  ///< A soft limit, which clips the target, rad. Default -HEXA_UNLIMITED.
    double max_position;  ///< The upper soft limit. Default HEXA_UNLIMITED.
    void *user;           ///< The host's own.
    /** Each position, velocity and torque that it is given is multiplied by this, as by a gear.
     * Its limits hold for the product. Not 0. Default 1. */
    double multiplier;
    /** A motor whose group it joins, or null. A position, velocity or torque that is given to one
     * of a group goes to all, each through its own multiplier. */
    hexa_device_id coupled_to;
} hexa_motor_def;

/** What a motor has been told, and what it does. */
typedef struct hexa_motor_state {
    hexa_motor_mode mode;   ///< Its control mode.
    double target_position; ///< Within the soft limits, rad; infinite in velocity mode.
    double target_velocity; ///< The set velocity, rad/s. At first the top speed.
    double target_force;    ///< The set torque, N m.
    double available_force; ///< The most torque that it may use, N m. At first the top torque.
    double position;        ///< Of its joint, rad, never wrapped.
    double velocity;        ///< Of its joint, rad/s.
    double force;           ///< The torque that it gave in the last substep, N m.
    double feedback;        ///< The same as Webots reads it, which leaves out a set torque, N m.
} hexa_motor_state;

/** Webots' defaults, with no mount. */
HEXA_API hexa_motor_def hexa_motor_def_default(void);

/** Adds a motor, in position mode and aiming for where its joint stands. While it lasts it
 * overrides the joint's own motor and force, or its servo and any gait that commands that. */
HEXA_API hexa_status hexa_motor_create(hexa_world *world, const hexa_motor_def *def,
                                       hexa_device_id *motor);

/** Its def, with the gains and acceleration that it has now. */
HEXA_API hexa_status hexa_motor_get_def(const hexa_world *world, hexa_device_id motor,
                                        hexa_motor_def *def);

/** Its commands, its joint's motion and its feedback. */
HEXA_API hexa_status hexa_motor_get_state(const hexa_world *world, hexa_device_id motor,
                                          hexa_motor_state *state);

/** Enters position mode with this target, rad. An infinite one enters velocity mode. */
HEXA_API hexa_status hexa_motor_set_position(hexa_world *world, hexa_device_id motor,
                                             double position);

/** Sets the velocity, rad/s, clamped to the top speed, and keeps the mode. In position mode it is
 * the speed limit, and must not be negative. */
HEXA_API hexa_status hexa_motor_set_velocity(hexa_world *world, hexa_device_id motor,
                                             double velocity);

/** Enters velocity mode at this velocity, rad/s, clamped to the top speed. */
HEXA_API hexa_status hexa_motor_run(hexa_world *world, hexa_device_id motor, double velocity);

/** Enters force mode with this torque, N m, clamped to what is available. */
HEXA_API hexa_status hexa_motor_set_force(hexa_world *world, hexa_device_id motor, double force);

/** Sets the torque that it may use, N m, clamped to the top torque. 0 frees the joint. */
HEXA_API hexa_status hexa_motor_set_available_force(hexa_world *world, hexa_device_id motor,
                                                    double force);

/** Sets its greatest acceleration, rad/s^2, or HEXA_UNLIMITED. */
HEXA_API hexa_status hexa_motor_set_acceleration(hexa_world *world, hexa_device_id motor,
                                                 double acceleration);

/** Sets the gains, and clears the integral. */
HEXA_API hexa_status hexa_motor_set_pid(hexa_world *world, hexa_device_id motor, hexa_pid pid);

#endif
