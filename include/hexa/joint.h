/** @file
 * What all joints share, and the plain ones: ball, hinge, slider and fixed.
 *
 * A joint ties a frame on body A to a frame on body B. Positions, velocities and targets describe B
 * in A's frame, right-handed. A hinge turns about the frames' x axis and a slider runs along it.
 * For a turning axis, read rad for m and N m for N. A call that changes a joint wakes its bodies.
 */
#ifndef HEXA_JOINT_H
#define HEXA_JOINT_H

#include <hexa/id.h>
#include <hexa/math.h>

/** The motion that a joint leaves free. */
typedef enum hexa_joint_kind {
    HEXA_JOINT_BALL,   ///< All turning about the anchor.
    HEXA_JOINT_HINGE,  ///< Turning about the axis.
    HEXA_JOINT_SLIDER, ///< Sliding along the axis.
    HEXA_JOINT_FIXED,  ///< None.
    HEXA_JOINT_D6      ///< Any: see d6.h, whose own calls make and change it.
} hexa_joint_kind;

/** One end of a joint. Its directions may have any length. */
typedef struct hexa_joint_frame {
    hexa_vec3 anchor; ///< Its origin, m.
    hexa_vec3 axis;   ///< Its x axis. Default x.
    /** Its y axis, which is made perpendicular to `axis` and must not be parallel to it. If it is
     * zero, the default, the frame is the shortest turn from x to `axis`. */
    hexa_vec3 secondary_axis;
} hexa_joint_frame;

/** The part of a def that joints of every kind have. */
typedef struct hexa_joint_base {
    hexa_body_id body_a;      ///< Any body or link. Default HEXA_BODY_WORLD.
    hexa_body_id body_b;      ///< Another one. Default HEXA_BODY_WORLD.
    hexa_joint_frame frame_a; ///< In A's own frame.
    hexa_joint_frame frame_b; ///< In B's own frame.
    bool auto_frame_b;   ///< Ignore `frame_b`, and put it where `frame_a` is now. Default true.
    bool world_frames;   ///< Both are given in the world, as the bodies now stand. Default false.
    bool collide;        ///< The two bodies collide with each other. Default false.
    double break_force;  ///< It breaks if the total force exceeds this, N. Default HEXA_UNLIMITED.
    double break_torque; ///< The same for the torque about B's anchor, N m. Default HEXA_UNLIMITED.
    /** ERP: the fraction of a gap that is closed in each substep, 0 to 1. Default 0.5. */
    double error_reduction;
    /** CFM: how much locked axes and hard limits give, m/(N s), 1e-12 to 1. Default 1e-10. Use 1e-8
     * in a closed loop whose reaction forces matter. */
    double compliance;
    uint32_t group; ///< A number of the host's choosing, for hexa_joint_destroy_group(). Default 0.
    void *user;     ///< The host's own.
} hexa_joint_base;

/** What happens when a joint reaches a limit. With no spring and no damper, the default, the limit
 * is hard. */
typedef struct hexa_joint_stop {
    double spring; ///< Pushes back beyond a soft limit, N/m.
    double damper; ///< Resists motion beyond a soft limit, N s/m.
    double bounce; ///< The share of the speed that a hard limit gives back, 0 to 1. Default 0.
} hexa_joint_stop;

/** Describes a plain joint. Only a hinge or a slider may have limits, a motor or a force. */
typedef struct hexa_joint_def {
    uint32_t cookie;      ///< Set by hexa_joint_def_default().
    hexa_joint_kind kind; ///< Any but HEXA_JOINT_D6. Default ball.
    hexa_joint_base base; ///< Bodies, frames and strength.
    double lower; ///< The lower limit, m. A hinge counts whole turns. Default -HEXA_UNLIMITED.
    double upper; ///< The upper limit. Default HEXA_UNLIMITED.
    /** What happens at both limits. */
    hexa_joint_stop stop;
    double damping;        ///< Viscous and implicit, on each free axis, N s/m. Default 0.
    double friction;       ///< Dry, on each free axis, N. Default 0.
    double motor_velocity; ///< The motor's target speed, m/s. Default 0.
    /** The motor's greatest force, N, up to HEXA_UNLIMITED. Default 0: no motor. */
    double motor_max_force;
    double force; ///< Applied to B along the axis, and to A against it, N. Default 0.
    /** More damping, which a controller can change without touching `damping`, N s/m. Default 0. */
    double brake;
} hexa_joint_def;

/** A load on body B, at B's anchor, along the axes of the joint's frame on A. */
typedef struct hexa_joint_wrench {
    hexa_vec3 force;  ///< N.
    hexa_vec3 torque; ///< N m.
} hexa_joint_wrench;

/** The position and velocity of a joint of any kind, and its load in the last substep that it was
 * awake. */
typedef struct hexa_joint_state {
    hexa_joint_kind kind; ///< Its kind.
    bool broken;          ///< It broke, and holds nothing. It lasts until it is destroyed.
    double position;      ///< A slider's travel, m; for other kinds the twist, rad, turns counted.
    double velocity;      ///< The rate of `position`.
    double motor_force;   ///< Along that axis: what its motor, drive and applied force gave, N.
    hexa_pose pose;       ///< B's frame in A's.
    hexa_vec3 angles;     ///< Twist, swing y and swing z as d6.h defines them, rad, turns counted.
    hexa_vec3 linear_velocity;    ///< Of B's anchor, as seen from A's frame, m/s.
    hexa_vec3 angular_velocity;   ///< Of B, as seen from A's frame, rad/s.
    hexa_joint_wrench constraint; ///< From locks, limits, damping and friction.
    hexa_joint_wrench drive;      ///< From motors, drives and the applied force.
} hexa_joint_state;

/** A frame at `anchor` whose x axis is `axis`. */
HEXA_API hexa_joint_frame hexa_joint_frame_make(hexa_vec3 anchor, hexa_vec3 axis);

/** The frame that a pose describes. */
HEXA_API hexa_joint_frame hexa_joint_frame_from_pose(hexa_pose pose);

/** A ball joint at A's origin, which still needs its bodies. */
HEXA_API hexa_joint_def hexa_joint_def_default(void);

/** The defaults for a joint of `kind` whose anchor and axis are given in the world. */
HEXA_API hexa_joint_def hexa_joint_def_make(hexa_joint_kind kind, hexa_body_id a, hexa_body_id b,
                                            hexa_vec3 anchor, hexa_vec3 axis);

/** Adds a plain joint. `joint` may be null. */
HEXA_API hexa_status hexa_joint_create(hexa_world *world, const hexa_joint_def *def,
                                       hexa_joint_id *joint);

/** Removes a joint of any kind, with its devices. */
HEXA_API hexa_status hexa_joint_destroy(hexa_world *world, hexa_joint_id joint);

/** Removes every joint of a group, if it has any. Group 0 is no group, and is refused. */
HEXA_API hexa_status hexa_joint_destroy_group(hexa_world *world, uint32_t group);

/** Whether the id names a joint of this world, whole or broken. */
HEXA_API bool hexa_joint_exists(const hexa_world *world, hexa_joint_id joint);

/** The position, velocity and load of a joint of any kind. */
HEXA_API hexa_status hexa_joint_get_state(const hexa_world *world, hexa_joint_id joint,
                                          hexa_joint_state *state);

/** The shared part of any joint's def, with each frame in its own body's. */
HEXA_API hexa_status hexa_joint_get_base(const hexa_world *world, hexa_joint_id joint,
                                         hexa_joint_base *base);

/** A plain joint's settings now, with each frame in its own body's. */
HEXA_API hexa_status hexa_joint_get_def(const hexa_world *world, hexa_joint_id joint,
                                        hexa_joint_def *def);

/** Changes any setting of a plain joint but its kind and its bodies. */
HEXA_API hexa_status hexa_joint_set_def(hexa_world *world, hexa_joint_id joint,
                                        const hexa_joint_def *def);

/** Sets a hinge's or slider's `motor_velocity` and `motor_max_force`. */
HEXA_API hexa_status hexa_joint_set_motor(hexa_world *world, hexa_joint_id joint, double velocity,
                                          double max_force);

/** Sets a hinge's or slider's `force`, which acts until it is set again. */
HEXA_API hexa_status hexa_joint_set_force(hexa_world *world, hexa_joint_id joint, double force);

/** Sets a hinge's or slider's `brake`. */
HEXA_API hexa_status hexa_joint_set_brake(hexa_world *world, hexa_joint_id joint, double brake);

/** The host's pointer, of a joint of any kind. */
HEXA_API hexa_status hexa_joint_get_user(const hexa_world *world, hexa_joint_id joint, void **user);

/** Changes the host's pointer. */
HEXA_API hexa_status hexa_joint_set_user(hexa_world *world, hexa_joint_id joint, void *user);

#endif
