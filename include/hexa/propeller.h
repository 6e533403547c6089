/** @file
 * A propeller with its own motor.
 *
 * At a speed w, with its centre moving at V along its shaft, it gives its body the thrust
 * T = t1 |w| w - t2 |w| V and the torque -Q, where Q = q1 |w| w - q2 |w| V. One of the other hand
 * has t1, q2 and w negated. */
#ifndef HEXA_PROPELLER_H
#define HEXA_PROPELLER_H

#include <hexa/draw.h>
#include <hexa/motor.h>

#define HEXA_PROPELLER_FAST (24 * HEXA_PI) ///< The default `fast_threshold`, rad/s.

/** Describes a propeller. */
typedef struct hexa_propeller_def {
    uint32_t cookie;            ///< Set by hexa_propeller_def_default().
    hexa_body_id body;          ///< A body or a link.
    hexa_vec3 center;           ///< Of thrust, in the body's frame, m.
    hexa_vec3 axis;             ///< Of the shaft, in the body's frame. Default x.
    double thrust_constants[2]; ///< t1, N s^2, and t2, N s^2/m. Default 1 and 0.
    double torque_constants[2]; ///< q1, N m s^2, and q2, N s^2. Default 1 and 0.
    double max_velocity;        ///< Its motor's top speed, rad/s. Default 10.
    double acceleration;        ///< Its motor's, rad/s^2. Default HEXA_UNLIMITED.
    double radius;              ///< Of its blades, for drawing alone, m. Default 0.1.
    hexa_color color;           ///< For drawing. Default dark grey.
    void *user;                 ///< The host's own.
    /** Its motor's top torque, N m. It caps Q, and caps the acceleration at max_torque / `inertia`.
     * Default HEXA_UNLIMITED; Webots' is 10. */
    double max_torque;
    double inertia;        ///< The inertia of the parts that spin, kg m^2. Default 1, as in Webots.
    double fast_threshold; ///< Above this speed its blades blur, rad/s. Default 24 pi.
} hexa_propeller_def;

/** What a propeller did in the last substep. */
typedef struct hexa_propeller_state {
    double target_velocity; ///< What its motor aims for, rad/s.
    double velocity;        ///< w, rad/s.
    double angle;           ///< Of its blades about the shaft, -pi to pi.
    double thrust;          ///< T, N.
    double torque;          ///< Q, N m.
    bool fast;              ///< |w| is above its `fast_threshold`.
    hexa_motor_mode mode;   ///< What its motor holds to. At first, a velocity.
    double position;        ///< The angle, never wrapped, rad.
} hexa_propeller_state;

/** Webots' defaults but for the top torque, with no body. */
HEXA_API hexa_propeller_def hexa_propeller_def_default(void);

/** Adds a propeller, at rest. */
HEXA_API hexa_status hexa_propeller_create(hexa_world *world, const hexa_propeller_def *def,
                                           hexa_device_id *propeller);

/** Sets what its motor aims for, rad/s, clamped to the top speed. In position mode its size is
 * the speed limit; otherwise the motor is in velocity mode from then on. */
HEXA_API hexa_status hexa_propeller_set_velocity(hexa_world *world, hexa_device_id propeller,
                                                 double velocity);

/** Has its motor turn it to an angle, rad, turns counted, and stop there. It goes at the top speed
 * until a velocity is set. An infinite angle enters velocity mode. */
HEXA_API hexa_status hexa_propeller_set_position(hexa_world *world, hexa_device_id propeller,
                                                 double position);

/** Has its motor give a torque, N m, clamped to the top torque. It speeds up until Q equals that,
 * or to the top speed. */
HEXA_API hexa_status hexa_propeller_set_torque(hexa_world *world, hexa_device_id propeller,
                                               double torque);

/** Sets its greatest acceleration, rad/s^2, or HEXA_UNLIMITED. */
HEXA_API hexa_status hexa_propeller_set_acceleration(hexa_world *world, hexa_device_id propeller,
                                                     double acceleration);

/** Its def, with a unit axis and its present acceleration. */
HEXA_API hexa_status hexa_propeller_get_def(const hexa_world *world, hexa_device_id propeller,
                                            hexa_propeller_def *def);

/** Its speed, thrust and torque. */
HEXA_API hexa_status hexa_propeller_get_state(const hexa_world *world, hexa_device_id propeller,
                                              hexa_propeller_state *state);

#endif
