/** @file
 * From the settings of Unity's ConfigurableJoint to a 6-DoF joint that behaves as PhysX makes it.
 *
 * Keep Unity's coordinates as they are, with gravity along -y, and multiply lengths by the
 * transform's scale. Unlike other angles here, limits are in degrees, as in Unity. */
#ifndef HEXA_UNITY_H
#define HEXA_UNITY_H

#include <hexa/d6.h>

/** A JointDrive. */
typedef struct hexa_unity_drive {
    double position_spring; ///< Default 0.
    double position_damper; ///< Default 0.
    double maximum_force;   ///< Default 3.4e38. From 1e30 up, it is no limit.
    bool use_acceleration;  ///< Default false.
} hexa_unity_drive;

/** A SoftJointLimit. */
typedef struct hexa_unity_limit {
    double limit;      ///< m, or degrees. Default 0.
    double bounciness; ///< Default 0.
} hexa_unity_limit;

/** A SoftJointLimitSpring. With no spring and no damper, the default, the limit is hard. */
typedef struct hexa_unity_spring {
    double spring; ///< N/m, or N m/rad.
    double damper; ///< N s/m, or N m s/rad.
} hexa_unity_spring;

/** A ConfigurableJoint, with its names and its defaults. */
typedef struct hexa_unity_joint {
    uint32_t cookie;                           ///< Set by hexa_unity_joint_default().
    hexa_body_id body;                         ///< The Rigidbody that owns it.
    hexa_body_id connected_body;               ///< Default HEXA_BODY_WORLD, which is Unity's None.
    hexa_vec3 anchor;                          ///< In the owner's frame.
    hexa_vec3 axis;                            ///< Default x.
    hexa_vec3 secondary_axis;                  ///< Default y.
    bool auto_configure_connected_anchor;      ///< Default true.
    hexa_vec3 connected_anchor;                ///< In the connected body's frame.
    hexa_d6_motion motion[3];                  ///< xMotion, yMotion and zMotion. Default free.
    hexa_d6_motion angular_motion[3];          ///< angularXMotion and so on. Default free.
    hexa_unity_spring linear_limit_spring;     ///< Of the next.
    hexa_unity_limit linear_limit;             ///< The distance that limited axes share.
    hexa_unity_spring angular_x_limit_spring;  ///< Of the next two.
    hexa_unity_limit low_angular_x_limit;      ///< Of the twist.
    hexa_unity_limit high_angular_x_limit;     ///< The greater of the two bounces holds for both.
    hexa_unity_spring angular_yz_limit_spring; ///< Of the next two.
    hexa_unity_limit angular_y_limit;          ///< A half-angle.
    hexa_unity_limit angular_z_limit;          ///< The greater of the two bounces holds for both.
    hexa_vec3 target_position;                 ///< m.
    hexa_vec3 target_velocity;                 ///< m/s.
    hexa_unity_drive drive[3];                 ///< xDrive, yDrive and zDrive.
    hexa_quat target_rotation;                 ///< With w first, where Unity has it last.
    hexa_vec3 target_angular_velocity;         ///< rad/s.
    bool slerp;                                ///< rotationDriveMode is Slerp. Default false.
    hexa_unity_drive angular_x_drive;          ///< Unless `slerp`.
    hexa_unity_drive angular_yz_drive;         ///< Unless `slerp`.
    hexa_unity_drive slerp_drive;              ///< If `slerp`, and no angular motion is locked.
    bool configured_in_world_space;            ///< The two axes are the world's. Default false.
    bool swap_bodies;                          ///< Default false.
    double break_force;                        ///< Default HEXA_UNLIMITED.
    double break_torque;                       ///< Default HEXA_UNLIMITED.
    bool enable_collision;                     ///< Default false.
} hexa_unity_joint;

/** A new ConfigurableJoint, with no owner. */
HEXA_API hexa_unity_joint hexa_unity_joint_default(void);

/** The def of that joint, between its bodies as they now stand. hexa_d6_create() checks it. */
HEXA_API hexa_status hexa_d6_def_from_unity(const hexa_world *world, const hexa_unity_joint *joint,
                                            hexa_d6_def *def);

#endif
