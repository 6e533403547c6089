/** @file
 * A real servo: a geared motor under a proportional controller, with the faults of its kind.
 *
 * Its torque is stall_torque * (voltage / rated_voltage * duty - speed / no_load_speed). Told an
 * angle, its duty is the error over `band`, within -1 and 1. Told a speed, it takes the duty that
 * holds it. Told a torque, it takes the duty that would give that at a standstill. */
#ifndef HEXA_ACTUATOR_H
#define HEXA_ACTUATOR_H

#include <hexa/gait_def.h>

/** Describes a servo, at its output shaft. For a slider, read m for rad and N for N m. */
typedef struct hexa_actuator {
    uint32_t cookie;       ///< Set by hexa_actuator_default().
    double voltage;        ///< Of its supply, V. Default 6.
    double rated_voltage;  ///< At which the next three hold, V. Default 6.
    double stall_torque;   ///< N m. Default 1.
    double no_load_speed;  ///< rad/s. Default 6.
    double stall_current;  ///< A. Default 2.
    double idle_current;   ///< A. Default 0.
    double band;           ///< The error at which it gives all that it has, rad. Default 0.1.
    double latency;        ///< From taking a command to acting on it, up to 1 s. Default 0.
    double command_rate;   ///< At which it takes commands, Hz, or HEXA_UNLIMITED, the default.
    double resolution;     ///< Angles are rounded to multiples of this, rad. Default 0.
    double deadband;       ///< The whole width of the errors that it ignores, rad. Default 0.
    double backlash;       ///< The whole play in its gears, which widens that, rad. Default 0.
    double horn_error;     ///< It goes this much past every angle, rad. Default 0.
    double rotor_inertia;  ///< Times the square of the gear ratio, kg m^2. Default 0.
    double friction;       ///< Dry, of its gears, N m. Default 0.
    bool reports_angle;    ///< Its angle can be read back, as on a bus. Default false.
    double horn_tolerance; ///< How far one unit's horn error may be from another's mean, rad.
                           ///< Default 0.
    double spread; ///< The same for torque, speed, band and latency, as a share under 1. Default 0.
} hexa_actuator;

/** A servo with no fault but its motor's. */
HEXA_API hexa_actuator hexa_actuator_default(void);

/** "sg90", "mg996r", "ds3218", "lx16a", "sts3215", "ax12a" or "mx28", in any letter case. See
 * docs/servos.md for which figures are estimates. */
HEXA_API hexa_status hexa_actuator_from_name(const char *name, hexa_actuator *actuator);

/** The name of a preset, counting from 0; "" past the last. */
HEXA_API const char *hexa_actuator_name(int index);

/** One `unit` of a `kind`, drawn within its tolerances for a `joint` of the robot that `seed`
 * numbers. Seed 0 gives the kind itself. */
HEXA_API hexa_status hexa_actuator_draw_unit(const hexa_actuator *kind, uint64_t seed, int joint,
                                             hexa_actuator *unit);

/** Holds a gait's joints to the speed that such servos reach with no load. */
HEXA_API hexa_status hexa_actuator_limit_gait(const hexa_actuator *actuator, hexa_gait_def *def);

#endif
