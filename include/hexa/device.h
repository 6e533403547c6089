/** @file
 * What all devices share: motors, brakes, sensors, propellers, pens and LEDs.
 *
 * They behave as Webots' do. A device goes when its body, joint or multibody does. A call for one
 * kind of device gives HEXA_ERROR_STATE for another. */
#ifndef HEXA_DEVICE_H
#define HEXA_DEVICE_H

#include <hexa/d6.h>

/** A device of any kind. */
typedef struct hexa_device_id {
    hexa_id id; ///< For hexa_id_equal() and hexa_id_is_null().
} hexa_device_id;

/** The kinds of device. More may be added at the end. */
typedef enum hexa_device_kind {
    HEXA_DEVICE_MOTOR,           ///< See motor.h.
    HEXA_DEVICE_BRAKE,           ///< See brake.h.
    HEXA_DEVICE_ENCODER,         ///< See encoder.h.
    HEXA_DEVICE_PROPELLER,       ///< See propeller.h.
    HEXA_DEVICE_PEN,             ///< See pen.h.
    HEXA_DEVICE_LED,             ///< See led.h.
    HEXA_DEVICE_DISTANCE_SENSOR, ///< See sensor.h, as for all that follow.
    HEXA_DEVICE_LIDAR,           ///< A fan of rays.
    HEXA_DEVICE_GPS,             ///< Place and velocity.
    HEXA_DEVICE_COMPASS,         ///< The way north.
    HEXA_DEVICE_IMU,             ///< Attitude, spin and acceleration.
    HEXA_DEVICE_TOUCH_SENSOR     ///< Contact and its force.
} hexa_device_kind;

/** What a motor, a brake or a position sensor is fitted to. Make one with the functions below. */
typedef struct hexa_mount {
    hexa_joint_id joint;         ///< A hinge, a slider or a 6-DoF joint, or null.
    hexa_multibody_id multibody; ///< Or, in place of `joint`, a multibody.
    int index;                   ///< The multibody's joint, or the 6-DoF joint's axis.
    bool on_axis;                ///< `joint` is a 6-DoF joint, and `index` is its axis.
} hexa_mount;

/** A hinge or a slider. */
HEXA_API hexa_mount hexa_mount_joint(hexa_joint_id joint);

/** An axis of a 6-DoF joint that is not locked. A motor there takes over that axis's drive, so a
 * turning axis can have one only while slerp is off. */
HEXA_API hexa_mount hexa_mount_d6(hexa_joint_id joint, hexa_d6_axis axis);

/** A joint of a multibody, such as a robot's. */
HEXA_API hexa_mount hexa_mount_multibody(hexa_multibody_id multibody, int index);

/** Removes a device. A motor or a brake puts its joint's own settings back, except that a
 * multibody's servo then holds the angle that the joint has now. */
HEXA_API hexa_status hexa_device_destroy(hexa_world *world, hexa_device_id device);

/** Whether the id names a device of this world. */
HEXA_API bool hexa_device_exists(const hexa_world *world, hexa_device_id device);

/** Which kind of device it is. */
HEXA_API hexa_status hexa_device_get_kind(const hexa_world *world, hexa_device_id device,
                                          hexa_device_kind *kind);

/** The host's pointer. */
HEXA_API hexa_status hexa_device_get_user(const hexa_world *world, hexa_device_id device,
                                          void **user);

/** Changes the host's pointer. */
HEXA_API hexa_status hexa_device_set_user(hexa_world *world, hexa_device_id device, void *user);

#endif
