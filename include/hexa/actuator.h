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
    uint32_t cookie;      ///< Set by hexa_actuator_default().
    double voltage;       ///< The supply's voltage, V. Default 6.
    double rated_voltage; ///< The voltage at which the next three are given, V. Default 6.
    double stall_torque;  ///< N m. Default 1.
    double no_load_speed; ///< rad/s. Default 6.
    double stall_current; ///< A. Default 2.
    double idle_current;  ///< A. Default 0.
    double band;          ///< The error in angle at which it gives full power, rad. Default 0.1.
    double latency;       ///< The delay before it acts on a command, up to 1 s. Default 0.
    double command_rate;  ///< How often it reads its command, Hz, or HEXA_UNLIMITED, the default.
    double resolution;    ///< Angles are rounded to multiples of this, rad. Default 0.
    double deadband;      ///< The whole width of the errors that it ignores, rad. Default 0.
    double backlash; ///< The whole play in its gears, which adds to `deadband`, rad. Default 0.
    /** How far off its horn is fitted: the joint goes this far past every command, rad. Default
     * 0. */
    double horn_error;
    /** The motor's inertia times the square of the gear ratio, kg m^2. Default 0. */
    double rotor_inertia;
    double friction;    ///< The dry friction of its gears, N m. Default 0.
    bool reports_angle; ///< Its angle can be read back, as on a bus. Default false.
    /** How far one servo's horn error may be from `horn_error`, rad. Default 0. */
    double horn_tolerance;
    /** How much one servo's torque, speed, band and latency may differ from these, as a fraction
     * under 1. Default 0. */
    double spread;
} hexa_actuator;

/** A motor with no latency, play or other fault. */
HEXA_API hexa_actuator hexa_actuator_default(void);

/** "sg90", "mg996r", "ds3218", "lx16a", "sts3215", "ax12a" or "mx28", in any letter case. See
 * docs/servos.md for which figures are estimates. */
HEXA_API hexa_status hexa_actuator_from_name(const char *name, hexa_actuator *actuator);

/** The name of a preset, counting from 0; "" past the last. */
HEXA_API const char *hexa_actuator_name(int index);

/** Picks one servo, `unit`, at random within the tolerances of its `kind`. The same `seed` and
 * `joint` always give the same servo, and seed 0 gives the kind itself. */
HEXA_API hexa_status hexa_actuator_sample_unit(const hexa_actuator *kind, uint64_t seed, int joint,
                                               hexa_actuator *unit);

/** Holds a gait's joints to the speed that such servos reach with no load. */
HEXA_API hexa_status hexa_actuator_limit_gait(const hexa_actuator *actuator, hexa_gait_def *def);

#endif
