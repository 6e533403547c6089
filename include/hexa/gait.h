/** @file
 * The gait: turns a velocity and a body pose into joint angles, one tick at a time.
 *
 * It needs no heap, no files and no physics. Its state is plain bytes: a copy of hexa_gait_size()
 * bytes, at any aligned address, is a gait that goes on in the same way.
 *
 * The ground frame lies on the ground under the standing body, and travels with it. */
#ifndef HEXA_GAIT_H
#define HEXA_GAIT_H

#include <hexa/draw.h>
#include <hexa/gait_def.h>

/** Bytes enough for any gait of `legs` legs with up to `joints` joints each. */
#define HEXA_GAIT_SIZE(legs, joints) (736 + (legs) * (272 + 96 * (joints)))

/** A gait's state, in the caller's memory. */
typedef struct hexa_gait hexa_gait;

/** A velocity over the ground, in the ground frame. */
typedef struct hexa_gait_velocity {
    double vx; ///< Forward, m/s.
    double vy; ///< To the left, m/s.
    double wz; ///< Anticlockwise, rad/s.
} hexa_gait_velocity;

/** The six parameters of the gait of V-REP's hexapod. */
typedef struct hexa_classic {
    uint32_t cookie;       ///< Set by hexa_classic_default().
    double step_velocity;  ///< Cycles a second, positive. Default 0.5.
    double step_amplitude; ///< The stride, m. Default 0.16.
    double step_height;    ///< The lift, m. Default 0.04.
    double direction;      ///< The direction of travel, anticlockwise from forward, rad. Default 0.
    double rotation;       ///< From -1, anticlockwise on the spot, to 1, clockwise. Default 0.
    /** Scales the stride and the lift, 0 to 1. The gait moves toward it at 0.5 a second. Default
     * 0. */
    double strength;
} hexa_classic;

/** What a robot's sensors read. Start from all zeros, which means no sensor. */
typedef struct hexa_gait_senses {
    bool has_contacts;            ///< Whether `contacts` is set.
    bool contacts[HEXA_MAX_LEGS]; ///< Each foot touches something.
    bool has_attitude;            ///< Whether `attitude` is set.
    /** The body's rotation, in any frame whose z is up. Only a watch uses its yaw. */
    hexa_quat attitude;
    /** The angles that the servos report, one for each joint, or null. Only a watch uses them. */
    const double *angles;
} hexa_gait_senses;

/** What a gait is doing. */
typedef enum hexa_gait_activity {
    HEXA_GAIT_STANDING, ///< Every foot is down, at home. The body may be changing its pose.
    HEXA_GAIT_WALKING,  ///< Stepping, if only to bring the feet home.
    HEXA_GAIT_SITTING   ///< Sitting, or on its way down.
} hexa_gait_activity;

/** Where the ground frame has gone since the start, as estimated from the legs' motion. */
typedef struct hexa_odometry {
    double x;   ///< Along the first heading, m.
    double y;   ///< To the left of it, m.
    double yaw; ///< Anticlockwise, never wrapped, rad.
} hexa_odometry;

/** A gait, after its last tick. */
typedef struct hexa_gait_state {
    int leg_count;               ///< As in its def.
    int joint_count;             ///< The joints of all legs together.
    hexa_gait_activity activity; ///< What it is doing.
    hexa_pattern pattern;        ///< The pattern that it walks in, or is changing to.
    bool changing_pattern;       ///< The legs are still sliding to that pattern's timing.
    double phase;                ///< How far through the cycle it is, from 0 to under 1.
    double cycle_time;           ///< s.
    hexa_gait_velocity velocity; ///< As applied in the last tick.
    double command_scale; ///< The fraction of the commanded velocity that the legs allow, 0 to 1.
    /** How far the legs have carried it. */
    hexa_odometry odometry;
    hexa_pose pose;    ///< The body's pose relative to its standing pose, without the reflexes.
    double pose_scale; ///< The fraction of the commanded pose that the legs allow, 0 to 1.
    bool pose_arrived; ///< The body has come to rest in the commanded pose, as scaled.
    hexa_pose body;    ///< The body's frame in the ground frame, reflexes included.
    hexa_vec3 up; ///< The direction against gravity, in the ground frame, as far as it can tell.
    double stability_margin; ///< From the centre of mass to the nearest edge of the planted feet's
                             ///< polygon, along the ground, m. Negative outside it.
} hexa_gait_state;

/** One foot, after the last tick. */
typedef struct hexa_gait_foot {
    hexa_vec3 position; ///< Where its centre is meant to be, in the body's frame, m.
    hexa_vec3 home; ///< Where its centre is when the robot stands at rest, in the ground frame, m.
    /** How far it is from home, in the ground frame, not counting how far it has rolled, m. */
    hexa_vec3 offset;
    bool planted; ///< It bears weight.
    bool lost;    ///< Its leg was given up.
    bool limited; ///< A joint's limit or speed kept it from `position`.
} hexa_gait_foot;

/** The bytes that a gait of this def takes. */
HEXA_API hexa_status hexa_gait_size(const hexa_gait_def *def, size_t *size);

/** Starts a gait at rest in `buffer`, which is aligned for a double. `*gait` is that address. */
HEXA_API hexa_status hexa_gait_init(void *buffer, size_t size, const hexa_gait_def *def,
                                    hexa_gait **gait);

/** The same on the heap. */
HEXA_API hexa_status hexa_gait_create(const hexa_gait_def *def, hexa_gait **gait);

/** Frees a gait from hexa_gait_create(). Null is ignored. */
HEXA_API void hexa_gait_destroy(hexa_gait *gait);

/** Advances by `seconds`, from 0 to 1; more than 0.025 is split into several ticks. `senses` may
 * be null. No joint passes its limits or its speed: the body slows down instead. */
HEXA_API hexa_status hexa_gait_step(hexa_gait *gait, double seconds,
                                    const hexa_gait_senses *senses);

/** Commands a velocity. If it is too fast, all three parts are scaled down together, so the robot
 * follows the same curve. Zero stops it, and each foot then steps home. */
HEXA_API hexa_status hexa_gait_set_velocity(hexa_gait *gait, hexa_gait_velocity velocity);

/** The fastest velocity along `direction` that it could now walk at without scaling it down. A zero
 * direction gives zero. */
HEXA_API hexa_status hexa_gait_get_top_velocity(const hexa_gait *gait, hexa_gait_velocity direction,
                                                hexa_gait_velocity *top);

/** The classic parameters' defaults. */
HEXA_API hexa_classic hexa_classic_default(void);

/** Commands it by the classic parameters, in the classic pattern and with the triangular swing. It
 * walks at 1.5 * step_amplitude * step_velocity * strength m/s. They replace the step style until
 * the next hexa_gait_set_velocity(). */
HEXA_API hexa_status hexa_gait_set_classic(hexa_gait *gait, const hexa_classic *classic);

/** Changes to any pattern but the custom one, within two cycles and without stopping. */
HEXA_API hexa_status hexa_gait_set_pattern(hexa_gait *gait, hexa_pattern pattern);

/** Changes to the caller's own pattern. One that would tip the robot over is refused. */
HEXA_API hexa_status hexa_gait_set_table(hexa_gait *gait, const hexa_pattern_table *table);

/** Changes how the legs step. */
HEXA_API hexa_status hexa_gait_set_step_style(hexa_gait *gait, hexa_step_style style);

/** Moves the body to `pose`, given from its standing pose, whether it stands or walks. A pose that
 * the legs cannot reach or balance is scaled down. */
HEXA_API hexa_status hexa_gait_set_pose(hexa_gait *gait, hexa_pose pose);

/** Changes how fast the pose changes. */
HEXA_API hexa_status hexa_gait_set_pose_limits(hexa_gait *gait, hexa_pose_limits limits);

/** Changes the reflexes. */
HEXA_API hexa_status hexa_gait_set_reflexes(hexa_gait *gait, hexa_reflexes reflexes);

/** Stops and sits down. The commanded velocity and pose wait for hexa_gait_stand(). */
HEXA_API hexa_status hexa_gait_sit(hexa_gait *gait);

/** Stands up, and then goes on as commanded. */
HEXA_API hexa_status hexa_gait_stand(hexa_gait *gait);

/** Gives a leg up for good: it is held in the air, and the others spread out and walk on in a wave.
 * Refused if fewer than five would be left, or they could not balance. */
HEXA_API hexa_status hexa_gait_lose_leg(hexa_gait *gait, int leg);

/** Stops, moves the body off a leg, lifts it, and steers its foot to `offset` from its home, or as
 * near as it reaches. Call it again to steer on. The commanded velocity waits meanwhile. */
HEXA_API hexa_status hexa_gait_lift_leg(hexa_gait *gait, int leg, hexa_vec3 offset);

/** Puts a lifted leg down again, and then goes on as commanded. */
HEXA_API hexa_status hexa_gait_lower_leg(hexa_gait *gait);

/** Every joint's angle, leg by leg and from the body outward. `count` must be their number. */
HEXA_API hexa_status hexa_gait_get_angles(const hexa_gait *gait, double *angles, int count);

/** What it is doing, how fast, where it is and how stable. */
HEXA_API hexa_status hexa_gait_get_state(const hexa_gait *gait, hexa_gait_state *state);

/** One foot. */
HEXA_API hexa_status hexa_gait_get_foot(const hexa_gait *gait, int leg, hexa_gait_foot *foot);

/** Draws the HEXA_DRAW_GAIT layer for a body that is at `body` in the world: the feet, where they
 * will land, the support polygon and the centre of mass over it. */
HEXA_API hexa_status hexa_gait_draw(const hexa_gait *gait, hexa_pose body, const hexa_draw *draw);

#endif
