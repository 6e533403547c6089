/** @file
 * What describes a gait: plain data with no pointers, to be copied, saved or written as C.
 *
 * Legs are numbered anticlockwise seen from above, from the front left. The body's frame has x
 * forward and z up, and its origin is the point that the body turns and tilts about. Defaults suit
 * the reference robot; hexa_gait_def_scale() fits them to another size. */
#ifndef HEXA_GAIT_DEF_H
#define HEXA_GAIT_DEF_H

#include <hexa/leg.h>

#define HEXA_MAX_LEGS 8                                            ///< In one gait.
#define HEXA_MAX_GAIT_JOINTS (HEXA_MAX_LEGS * HEXA_MAX_LEG_JOINTS) ///< In one gait.

/** The order in which feet lift. hexa_pattern_get_table() gives each one's timing. */
typedef enum hexa_pattern {
    HEXA_PATTERN_TRIPOD,   ///< Every other leg at once: the fastest.
    HEXA_PATTERN_TETRAPOD, ///< Three groups in turn.
    HEXA_PATTERN_RIPPLE,   ///< One leg of each side at a time, the sides half a cycle apart.
    HEXA_PATTERN_WAVE,     ///< One leg at a time: the steadiest.
    HEXA_PATTERN_CLASSIC,  ///< That of V-REP's hexapod.
    HEXA_PATTERN_CUSTOM    ///< The caller's own table.
} hexa_pattern;

/** The timing of a pattern. */
typedef struct hexa_pattern_table {
    double duty; ///< The fraction of a cycle for which a foot is down, 0.25 to 0.95.
    double lift_off[HEXA_MAX_LEGS]; ///< When in the cycle each foot lifts, from 0 to under 1.
} hexa_pattern_table;

/** The path of a foot through the air. */
typedef enum hexa_swing {
    HEXA_SWING_SMOOTH,  ///< A curve on which the foot lifts and lands at zero speed.
    HEXA_SWING_TRIANGLE ///< Two straight lines at a steady speed, as in the classic gait.
} hexa_swing;

/** How a leg steps. A cycle lasts swing_time / (1 - duty). */
typedef struct hexa_step_style {
    hexa_swing swing; ///< Default smooth.
    /** A foot's time in the air, s. It is lengthened if the joints are too slow. Default 0.5. */
    double swing_time;
    double lift; ///< How high a foot rises, m. Default 0.025.
    /** How far a planted foot may travel under the body, m, or HEXA_UNLIMITED for as far as the
     * legs reach. Default 0.082. */
    double max_stride;
    double dwell; ///< The share of a smooth swing, at each end, in which the foot only rises or
                  ///< falls, 0 to 0.3. Default 0.1.
} hexa_step_style;

/** How fast the body's pose changes. Each is positive and finite. */
typedef struct hexa_pose_limits {
    double speed;                ///< m/s. Default 0.05.
    double acceleration;         ///< m/s^2. Default 0.05.
    double angular_speed;        ///< rad/s. Default 0.3.
    double angular_acceleration; ///< rad/s^2. Default 0.3.
} hexa_pose_limits;

/** How the gait answers to foot switches and to the body's attitude, when it is given them. */
typedef struct hexa_reflexes {
    bool enabled;       ///< False ignores the senses. Default true.
    double probe_depth; ///< A foot feels this far below the expected ground, m. Default 0.07.
    double probe_speed; ///< The fastest that a foot comes down, m/s. Default 0.15.
    /** A foot that hits something in its swing tries again this much higher, m. Default 0.035. */
    double stub_lift;
    double max_lift;     ///< The highest that such a foot lifts, m. Default 0.09.
    double max_leveling; ///< The body stays level on slopes up to this, and follows the rest, rad;
                         ///< 0 follows the ground. Up to 1. Default 0.185.
    /** How far the body moves uphill on a slope, as a fraction of height * tan(slope), 0 to 1. A
     * larger shift leaves the downhill legs less reach. Default 0.6. */
    double uphill_shift;
    double response_time; ///< How quickly the body follows a change in the ground, s. Default 0.2.
    /** How far the servos would let the body move, with all feet down, under a push from the front
     * that equals its weight, m. On a slope each step loses ground to this, and the gait makes that
     * up. Default 0; a model works out its own. */
    double give_ahead;
    double give_aside; ///< The same from the side, m.
} hexa_reflexes;

/** Describes a gait. */
typedef struct hexa_gait_def {
    uint32_t cookie;                  ///< Set by hexa_gait_def_default().
    int leg_count;                    ///< 4, 6, the default, or 8.
    hexa_leg_def legs[HEXA_MAX_LEGS]; ///< At their standing angles the body is level on the ground.
    hexa_vec3 center_of_mass;         ///< In the body's frame, when standing, m. Default 0.
    hexa_pattern pattern;             ///< Default tripod.
    hexa_pattern_table table;         ///< Used by the custom pattern alone. Default tripod's.
    hexa_step_style step;             ///< How a leg steps.
    /** The body's greatest acceleration, as felt at its fastest foot, m/s^2. Default 0.25. */
    double acceleration;
    hexa_pose_limits pose_limits; ///< How fast the body's pose changes.
    double sit_depth;             ///< Sitting lowers the body by this, m. Default 0.07.
    bool start_seated;            ///< It starts sitting. Default false.
    hexa_reflexes reflexes;       ///< How it copes with rough ground.
} hexa_gait_def;

/** The reference robot. */
HEXA_API hexa_gait_def hexa_gait_def_default(void);

/** Sets every length, time, speed and acceleration of `def`, but for its legs and centre of mass,
 * to the default for legs that are `leg_length` metres from the second joint to the foot, stretched
 * out. Lengths grow in proportion and times with the square root, from the reference's 0.205 m.
 * Set `leg_count` first: four legs swing faster. */
HEXA_API hexa_status hexa_gait_def_scale(hexa_gait_def *def, double leg_length);

/** The timing of any pattern but the custom one, for 6 or 8 legs. With 4, every pattern is a crawl:
 * one leg at a time, while the body sways over the other three. */
HEXA_API hexa_status hexa_pattern_get_table(hexa_pattern pattern, int leg_count,
                                            hexa_pattern_table *table);

/** "tripod", "tetrapod", "ripple", "wave", "classic" or "custom"; "" for no pattern. */
HEXA_API const char *hexa_pattern_name(hexa_pattern pattern);

/** The pattern of that name. */
HEXA_API hexa_status hexa_pattern_from_name(const char *name, hexa_pattern *pattern);

#endif
