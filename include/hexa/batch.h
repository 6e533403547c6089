/** @file
 * A batch: many copies of one robot, each alone on its own ground, for gait search and learning.
 *
 * The copies step together in the CPU's vector lanes, on the default plane or, with `whole_body`,
 * on any one plane or heightfield. Any other scene takes a whole world for each copy, behind the
 * same calls.
 * Results do not depend on the number of copies or threads, nor on the width of the lanes.
 *
 * Arrays go copy by copy: `commands[copy * joint_count + joint]`. Each `count` must be the length
 * of the whole array. One thread uses a batch at a time. */
#ifndef HEXA_BATCH_H
#define HEXA_BATCH_H

#include <hexa/gait.h>
#include <hexa/mechanism.h>

#define HEXA_MAX_COPIES 1000000 ///< In one batch.
#define HEXA_MAX_THREADS 256    ///< Of one batch.

/** Many copies of one robot. */
typedef struct hexa_batch hexa_batch;

/** What drives the joints of every copy. */
typedef enum hexa_batch_control {
    HEXA_BATCH_ANGLES,  ///< Commands are angles, rad, as in HEXA_SERVO_POSITION.
    HEXA_BATCH_SPEEDS,  ///< Commands are speeds, rad/s, as in HEXA_SERVO_VELOCITY.
    HEXA_BATCH_TORQUES, ///< Commands are torques, N m, as in HEXA_SERVO_TORQUE.
    HEXA_BATCH_GAITS    ///< Each copy's gait drives its legs, and commands are its other angles.
} hexa_batch_control;

/** Describes a batch. */
typedef struct hexa_batch_def {
    uint32_t cookie;            ///< Set by hexa_batch_def_default().
    const hexa_model *model;    ///< The robot. The batch copies what it needs.
    int copy_count;             ///< 1, the default, to HEXA_MAX_COPIES.
    int thread_count;           ///< How many threads step it, the caller's included. Default 1.
    hexa_batch_control control; ///< Default angles.
    hexa_vec3 gravity;          ///< m/s^2. Default 9.81 along -z; tilt it to make a slope.
    double max_substep;         ///< As in a world, s. Default 0.005.
    double tick_rate; ///< How often the gaits tick, Hz, from 1, or HEXA_UNLIMITED. Default 50.
    bool senses; ///< The gaits are told their feet's contacts and their attitude. Default true.
    const hexa_shape_def *ground; ///< Fixed shapes in place of the plane z = 0.
    int ground_count;             ///< The length of `ground`. Default 0.
    bool self_collision;          ///< As in a multibody. Default false.
    /** The most vector lanes to use, from 4; or 1 for a world for each copy. Default 16. */
    int max_lanes;
    const hexa_actuator *actuator; ///< The kind of servo on every joint. Default null: ideal ones.
    /** In lanes every link collides, by simple shapes, so a copy can fall and get up. Without it
     * only the feet do, and `ground` and `self_collision` need worlds. Default false. */
    bool whole_body;
    /** Any tree, in place of `model`. It has no legs and no gait, and implies `whole_body`. */
    const hexa_mechanism *mechanism;
} hexa_batch_def;

/** What a copy's `pose` means. */
typedef enum hexa_placing {
    HEXA_PLACE_ABOVE_GROUND, ///< It stands on that point, or higher if the ground is in the way.
    HEXA_PLACE_ON_GROUND,    ///< The same, and it is lowered until it touches the ground.
    HEXA_PLACE_EXACTLY       ///< It is the base's own pose, whatever that touches.
} hexa_placing;

/** How one joint of a copy differs from the model's. All zeros is no difference. */
typedef struct hexa_joint_variation {
    double kp; ///< The fraction that is added to kp, -1 to 1000: 0.1 makes it a tenth stiffer.
    double kd; ///< The same for kd.
    double max_torque; ///< The same for max_torque. At -1 the joint is limp.
    double mass;       ///< The same for the mass of the joint's link, from -0.999.
    double damping;    ///< Added, 0 to 1e6 N m s/rad.
    double friction;   ///< Added, 0 to 1e6 N m.
} hexa_joint_variation;

/** Describes one copy. Each scale is a factor on the model's own figure, and defaults to 1. */
typedef struct hexa_copy_def {
    uint32_t cookie; ///< Set by hexa_copy_def_default().
    hexa_pose pose;  ///< The point on the ground under it, with x forward and z out of the ground.
    /** One for each joint. Default null: standing. A gait sets its legs' own. */
    const double *angles;
    double mass_scale;       ///< Scales every link's mass and inertia, 0.001 to 1000.
    double torso_mass_scale; ///< Scales the base's mass again, as for a payload, 0.001 to 1000.
    double friction_scale;   ///< Scales the friction against the ground, 0 to 10.
    double kp_scale;         ///< Scales every servo's kp, 0 to 1000.
    double kd_scale;         ///< Scales every servo's kd, 0 to 1000.
    double torque_scale;     ///< Scales every servo's max_torque, 0.001 to 1000.
    /** It must have the model's legs and joints. Default null: the model's own. */
    const hexa_gait_def *gait;
    hexa_gait_velocity velocity; ///< The gait's first command. Default 0.
    uint64_t actuator_seed;      ///< As in hexa_actuator_sample_unit(). Default 0: all are alike.
    hexa_placing placing;        ///< Default HEXA_PLACE_ABOVE_GROUND.
    const double *speeds;        ///< One for each joint, rad/s. Default null: at rest.
    hexa_vec3 linear_velocity;   ///< As in hexa_copy_state. Default 0.
    hexa_vec3 angular_velocity;  ///< As in hexa_copy_state. Default 0.
    const hexa_joint_variation *joints; ///< One for each joint, on top of the scales. Default null.
    /** Moves the base's centre of mass, in its frame, by up to 100 m. Default 0. */
    hexa_vec3 center_shift;
    /** The delay before the servos get each command, rounded to a substep: 0, the default, to 1 s.
     * Eight commands can be on their way; a ninth replaces the eighth. */
    double latency;
} hexa_copy_def;

/** What acts during one step. Start from all zeros; any array may stay null. */
typedef struct hexa_batch_input {
    const double *commands;   ///< For every joint of every copy. They hold until the next.
    int command_count;        ///< The length of `commands`.
    const hexa_vec3 *forces;  ///< On each base's centre of mass, in the world, for this step, N.
    const hexa_vec3 *torques; ///< On each base, in the world, for this step, N m.
    int push_count;           ///< The length of `forces` and of `torques`.
} hexa_batch_input;

/** One copy, after the last step. Sums and flags count from its last reset. */
typedef struct hexa_copy_state {
    hexa_pose pose;             ///< The base's pose.
    hexa_vec3 linear_velocity;  ///< Of the base's origin, in the world, m/s.
    hexa_vec3 angular_velocity; ///< In the world, rad/s.
    double time;                ///< How long it has been stepped, s.
    double work;                ///< The work of all its servos, J.
    double positive_work;       ///< The same, counting each servo only while it drives, J.
    int unconverged;            ///< Substeps in which the solver stopped at its cap.
    bool grounded; ///< A link other than a leg's last reached the ground. In lanes without
                   ///< `whole_body`, any shape other than a foot did, and that stops it.
    bool stopped;  ///< It diverged, or was stopped by `grounded`. It stays as it was until a reset.
    double charge; ///< The charge that its actuators have drawn, A s.
} hexa_copy_state;

/** Facts about a batch. */
typedef struct hexa_batch_info {
    int copy_count;   ///< As in its def.
    int joint_count;  ///< Of one copy.
    int leg_count;    ///< Of one copy.
    int lanes;        ///< How many copies step as one: 4, 8 or 16, or 1 for worlds.
    int thread_count; ///< The threads in use: no more than there is work for.
} hexa_batch_info;

/** The defaults: one copy, on a plane, commanded by angles. It still needs a model. */
HEXA_API hexa_batch_def hexa_batch_def_default(void);

/** The model as it is, standing at the origin. */
HEXA_API hexa_copy_def hexa_copy_def_default(void);

/** Makes a batch of default copies, and starts its threads. */
HEXA_API hexa_status hexa_batch_create(const hexa_batch_def *def, hexa_batch **batch);

/** Ends its threads and frees it. Null is ignored. */
HEXA_API void hexa_batch_destroy(hexa_batch *batch);

/** Its counts, and how it is stepped. */
HEXA_API hexa_status hexa_batch_get_info(const hexa_batch *batch, hexa_batch_info *info);

/** Replaces the ground, as in the def, and starts every copy afresh by the default def. A batch in
 * lanes refuses a ground that would need worlds, with HEXA_ERROR_STATE. */
HEXA_API hexa_status hexa_batch_set_ground(hexa_batch *batch, const hexa_shape_def *ground,
                                           int count);

/** Starts one copy afresh, with its lowest foot on the ground at its pose. One that this would put
 * into the ground is lifted out: along the pose's z, or with `whole_body` along the z of a lone
 * plane or heightfield. Its servos hold its angles, or are told no speed or no torque. */
HEXA_API hexa_status hexa_batch_reset(hexa_batch *batch, int copy, const hexa_copy_def *def);

/** Resets `count` copies, each by its own of `defs`, or with null by the default. If one is
 * refused, none is reset, and the error's index is its place. */
HEXA_API hexa_status hexa_batch_reset_many(hexa_batch *batch, const int *copies,
                                           const hexa_copy_def *defs, int count);

/** Writes all that a copy is: its motion, commands, scales and gait. `size`, unless null, gets the
 * length; a null `buffer` asks for that alone. In lanes it never varies. It is no storage format.
 */
HEXA_API hexa_status hexa_batch_save_copy(const hexa_batch *batch, int copy, void *buffer,
                                          size_t capacity, size_t *size);

/** Restores a copy from saved bytes, and it goes on from there bit for bit. They may be from this
 * batch, or from one whose def differs only in its counts of copies and threads. Bytes that are
 * damaged or foreign give HEXA_ERROR_SNAPSHOT. */
HEXA_API hexa_status hexa_batch_restore_copy(hexa_batch *batch, int copy, const void *buffer,
                                             size_t size);

/** Makes `count` copies, from `first` on, the same as `source`, which may be among them. */
HEXA_API hexa_status hexa_batch_clone(hexa_batch *batch, int source, int first, int count);

/** Advances every copy by `seconds`, in equal ticks if it has gaits, each of equal substeps.
 * `input` may be null. No value in it may pass HEXA_MAX_FORCE. */
HEXA_API hexa_status hexa_batch_step(hexa_batch *batch, double seconds,
                                     const hexa_batch_input *input);

/** One copy's gait, to command and read, under HEXA_BATCH_GAITS. It lasts until that copy's reset.
 */
HEXA_API hexa_status hexa_batch_get_gait(hexa_batch *batch, int copy, hexa_gait **gait);

/** Every copy's base, work and flags. */
HEXA_API hexa_status hexa_batch_get_states(const hexa_batch *batch, hexa_copy_state *states,
                                           int count);

/** Every joint's angle, rad, speed, rad/s, and servo torque, N m. Any array may be null. */
HEXA_API hexa_status hexa_batch_get_joints(const hexa_batch *batch, double *angles, double *speeds,
                                           double *torques, int count);

/** The contact force on every leg's last link in the last substep, in the world, N. */
HEXA_API hexa_status hexa_batch_get_foot_forces(const hexa_batch *batch, hexa_vec3 *forces,
                                                int count);

#endif
