/** @file
 * The configurable 6-DoF joint. Each axis is locked, limited or free, and can be driven. The calls
 * of joint.h read it and destroy it. For a turning axis, read rad for m and N m for N.
 *
 * B's rotation in A's frame is a swing followed by a twist about B's own x. The two swings are the
 * y and z parts of the swing's axis times its angle. If just one is locked, the other is a plain
 * angle about A's axis and can make whole turns, as a steered wheel does. */
#ifndef HEXA_D6_H
#define HEXA_D6_H

#include <hexa/joint.h>

#define HEXA_D6_AXES 6 ///< How many axes there are.

/** An index into hexa_d6_def::axes. */
typedef enum hexa_d6_axis {
    HEXA_D6_X,       ///< Sliding along A's x.
    HEXA_D6_Y,       ///< Sliding along A's y.
    HEXA_D6_Z,       ///< Sliding along A's z.
    HEXA_D6_TWIST,   ///< Turning about B's x.
    HEXA_D6_SWING_Y, ///< Turning about A's y.
    HEXA_D6_SWING_Z  ///< Turning about A's z.
} hexa_d6_axis;

/** How far an axis may move. */
typedef enum hexa_d6_motion {
    HEXA_D6_LOCKED,  ///< Not at all.
    HEXA_D6_LIMITED, ///< Within its limits.
    HEXA_D6_FREE     ///< Any distance.
} hexa_d6_motion;

/** Gives spring (target - position) + damper (target velocity - velocity), solved implicitly, so
 * that any stiffness is stable. With no spring and no damper, the default, it is off. */
typedef struct hexa_d6_drive {
    double spring;    ///< N/m.
    double damper;    ///< N s/m. A large one with no spring makes a velocity motor.
    double max_force; ///< N. Default HEXA_UNLIMITED.
    /** The spring's rest position moves to a new target no faster than this, m/s. Default
     * unlimited. */
    double max_rate;
    bool per_mass; ///< Spring and damper are per unit of the mass moved. Default false.
} hexa_d6_drive;

/** Describes one axis. A locked one ignores the rest. */
typedef struct hexa_d6_axis_def {
    hexa_d6_motion motion; ///< Default locked.
    /** The least position if it is limited, m, turns counted. Default 0. Two limited swings make an
     * elliptical cone, for which this must be minus `upper`. */
    double lower;
    /** The greatest. Default 0. For a swing it is at most pi if the other is limited too, and at
     * most pi/2 if the other is free. */
    double upper;
    hexa_d6_drive drive;    ///< What drives it.
    double target;          ///< The drive's position, m, turns counted. Default 0.
    double target_velocity; ///< The drive's velocity, m/s. Default 0.
    double damping;         ///< Viscous, N s/m. Default 0.
    double friction;        ///< Dry, N. Default 0.
} hexa_d6_axis_def;

/** A limit on the distance between the anchors, in place of a range on each linear axis. With one,
 * two or three limited axes it is a line, a disc or a sphere. */
typedef struct hexa_d6_distance {
    bool enabled;       ///< It replaces those axes' own `lower` and `upper`. Default false.
    double lower;       ///< The least distance, m. Default 0.
    double upper;       ///< The greatest, m: the length of a rope. Default 0.
    double winch_speed; ///< The rate at which `upper` grows, m/s. Default 0.
    double winch_lower; ///< The winch hauls in no further than this, m. Default 0.
    double winch_upper; ///< It pays out no further than this, m. Default HEXA_UNLIMITED.
    double rope_width;  ///< If positive, HEXA_DRAW_ROPES draws a rope this wide, m. Default 0.
} hexa_d6_distance;

/** Describes a 6-DoF joint. */
typedef struct hexa_d6_def {
    uint32_t cookie;                     ///< Set by hexa_d6_def_default() and the presets.
    hexa_joint_base base;                ///< Bodies, frames and strength.
    hexa_d6_axis_def axes[HEXA_D6_AXES]; ///< By hexa_d6_axis.
    /** The shared linear limit and its winch. */
    hexa_d6_distance distance;
    hexa_joint_stop linear_stop; ///< What happens at a linear limit.
    hexa_joint_stop twist_stop;  ///< At a twist limit.
    hexa_joint_stop swing_stop;  ///< At a swing limit.
    /** If it is on, it replaces the three turning axes' drives, and none of them may be locked. It
     * turns B the short way to their targets; their target velocities are a spin in A's frame. */
    hexa_d6_drive slerp;
    /** The greatest force with which the winch pulls or holds, N. A greater load draws the rope
     * out, as far as `distance.winch_upper`. Default HEXA_UNLIMITED. */
    double winch_max_force;
    bool short_twist; ///< The twist's spring goes the short way round, counting no turns. Default
                      ///< false.
} hexa_d6_def;

/** Every axis locked, at A's origin. It still needs its bodies. */
HEXA_API hexa_d6_def hexa_d6_def_default(void);

/** Preset: welds two bodies as they stand. Like all presets, it takes points in the world. */
HEXA_API hexa_d6_def hexa_d6_def_fixed(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor);

/** Preset: the twist, about `axis`, is free. */
HEXA_API hexa_d6_def hexa_d6_def_hinge(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor,
                                       hexa_vec3 axis);

/** Preset: a ragdoll's joint, whose limb lies along `axis`. `twist` and `swing` are half-angles. */
HEXA_API hexa_d6_def hexa_d6_def_character(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor,
                                           hexa_vec3 axis, double twist, double swing);

/** Preset: a spring between two points that pushes and pulls them to `length` apart. */
HEXA_API hexa_d6_def hexa_d6_def_spring(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor_a,
                                        hexa_vec3 anchor_b, double length, double spring,
                                        double damper);

/** Preset: a weightless rope that is slack or taut, and never elastic. Its bodies collide. */
HEXA_API hexa_d6_def hexa_d6_def_rope(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor_a,
                                      hexa_vec3 anchor_b, double length);

/** Adds a 6-DoF joint. `joint` may be null. */
HEXA_API hexa_status hexa_d6_create(hexa_world *world, const hexa_d6_def *def,
                                    hexa_joint_id *joint);

/** Its settings now, with each frame in its own body's and the length that its winch has left. */
HEXA_API hexa_status hexa_d6_get_def(const hexa_world *world, hexa_joint_id joint,
                                     hexa_d6_def *def);

/** Changes any setting but its bodies. */
HEXA_API hexa_status hexa_d6_set_def(hexa_world *world, hexa_joint_id joint,
                                     const hexa_d6_def *def);

/** Changes one axis's drive. */
HEXA_API hexa_status hexa_d6_set_drive(hexa_world *world, hexa_joint_id joint, hexa_d6_axis axis,
                                       hexa_d6_drive drive);

/** Changes one axis's target and target velocity. */
HEXA_API hexa_status hexa_d6_set_target(hexa_world *world, hexa_joint_id joint, hexa_d6_axis axis,
                                        double position, double velocity);

/** Sets all six targets from a pose of B's frame in A's. Of the targets that are whole turns apart,
 * a free axis takes the one nearest to where it is, and a limited axis the one nearest to its
 * range. */
HEXA_API hexa_status hexa_d6_set_target_pose(hexa_world *world, hexa_joint_id joint,
                                             hexa_pose pose);

/** Sets the winch's speed, m/s: positive pays out. The joint must have a shared distance. */
HEXA_API hexa_status hexa_d6_set_winch(hexa_world *world, hexa_joint_id joint, double speed);

#endif
