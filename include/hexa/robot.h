/** @file
 * A robot: a gait that drives a multibody's servos as the world steps. It moves by its feet alone.
 *
 * Snapshots cover it, gait included, and HEXA_DRAW_GAIT draws its feet's targets. */
#ifndef HEXA_ROBOT_H
#define HEXA_ROBOT_H

#include <hexa/gait.h>
#include <hexa/model.h>
#include <hexa/policy.h>
#include <hexa/watch.h>

/** A robot. */
typedef struct hexa_robot_id {
    hexa_id id; ///< For hexa_id_equal() and hexa_id_is_null().
} hexa_robot_id;

/** Describes a robot. */
typedef struct hexa_robot_def {
    uint32_t cookie;         ///< Set by hexa_robot_def_default().
    const hexa_model *model; ///< The robot to create.
    /** It must have the model's legs and joints. Default null: the model's own. */
    const hexa_gait_def *gait;
    hexa_pose pose; ///< The point on the ground under it, with x forward and z out of the ground.
    hexa_solver solver; ///< Default auto.
    /** How often the gait ticks, Hz, from 1. Default HEXA_UNLIMITED: in every substep. */
    double tick_rate;
    bool foot_switches; ///< The gait is told which feet touch something. Default true.
    bool imu;           ///< The gait is told the torso's attitude. Default true.
    void *user;         ///< The host's own.
    /** The kind of servo on every joint. The model's own gait is slowed to suit. Default null:
     * ideal. */
    const hexa_actuator *actuator;
    uint64_t actuator_seed; ///< As in hexa_actuator_sample_unit(). Default 0: all are alike.
    hexa_watch_def watch;   ///< How it reacts to faults. Default: it only reports them.
    bool servo_angles; ///< The watch is told the joints' angles, if the servos report them. Default
                       ///< true.
    /** A policy that drives the legs, at its own period, in place of the gait and the watch. It is
     * copied. Default null. */
    const hexa_policy *policy;
} hexa_robot_def;

/** A robot, after the last substep. */
typedef struct hexa_robot_state {
    hexa_pose pose;               ///< The base's pose in the world.
    hexa_vec3 linear_velocity;    ///< Of the base's origin, in the world, m/s.
    hexa_vec3 angular_velocity;   ///< In the world, rad/s.
    bool contacts[HEXA_MAX_LEGS]; ///< Each leg's last link touches something.
    bool fell; ///< Since its last reset it has tilted 45 degrees from the ground and the level, or
               ///< lain on its torso for a second while walking.
} hexa_robot_state;

/** The defaults, at the origin. It still needs a model. */
HEXA_API hexa_robot_def hexa_robot_def_default(void);

/** Spawns a robot, standing still. */
HEXA_API hexa_status hexa_robot_create(hexa_world *world, const hexa_robot_def *def,
                                       hexa_robot_id *robot);

/** Removes it and its multibody. Destroying the multibody does the same. */
HEXA_API hexa_status hexa_robot_destroy(hexa_world *world, hexa_robot_id robot);

/** Whether the id names a robot of this world. */
HEXA_API bool hexa_robot_exists(const hexa_world *world, hexa_robot_id robot);

/** Stands it still on the ground at `pose`, with its gait as it was first made. */
HEXA_API hexa_status hexa_robot_reset(hexa_world *world, hexa_robot_id robot, hexa_pose pose);

/** Commands its gait's velocity, as hexa_gait_set_velocity() does, and its policy's. */
HEXA_API hexa_status hexa_robot_set_velocity(hexa_world *world, hexa_robot_id robot,
                                             hexa_gait_velocity velocity);

/** Where it is, how it moves, what it touches and whether it fell. */
HEXA_API hexa_status hexa_robot_get_state(const hexa_world *world, hexa_robot_id robot,
                                          hexa_robot_state *state);

/** Its gait, to command and read. It lasts as long as the robot, and the world steps it. */
HEXA_API hexa_status hexa_robot_get_gait(hexa_world *world, hexa_robot_id robot, hexa_gait **gait);

/** Its watch, for the faults that it has seen. It lasts as long as the robot. */
HEXA_API hexa_status hexa_robot_get_watch(const hexa_world *world, hexa_robot_id robot,
                                          const hexa_watch **watch);

/** Its multibody. The gait commands the legs' joints; the others are the host's to command. */
HEXA_API hexa_status hexa_robot_get_multibody(const hexa_world *world, hexa_robot_id robot,
                                              hexa_multibody_id *multibody);

/** The host's pointer. */
HEXA_API hexa_status hexa_robot_get_user(const hexa_world *world, hexa_robot_id robot, void **user);

/** Changes the host's pointer. */
HEXA_API hexa_status hexa_robot_set_user(hexa_world *world, hexa_robot_id robot, void *user);

/** Refuses a policy that was made for another robot: one with other joints, or, if it has its
 * `measures`, whose mass is a quarter off, or whose joints or feet stand 3% of a leg away. */
HEXA_API hexa_status hexa_policy_check_robot(const hexa_policy *policy, const hexa_model *model);

/** The torque that each joint needs, N m, for such a robot to walk at `velocity` on level ground
 * under Earth's gravity. It walks three cycles in a world of its own with no cap on torque, and
 * keeps each joint's peak, leaving out the shocks of footfalls. `count` is the model's joints. */
HEXA_API hexa_status hexa_robot_measure_torques(const hexa_robot_def *def,
                                                hexa_gait_velocity velocity, double *torques,
                                                int count);

#endif
