// One face for the two things that a device can be fitted to: a joint, and a multibody's joint.
#ifndef HEXA_DEVICE_MOUNT_H
#define HEXA_DEVICE_MOUNT_H

#include "device/device.h"

// The first member of a motor, a brake and an encoder.
typedef struct hx_mounted {
    hx_part part;
    hexa_mount mount;
    bool slides;
} hx_mounted;

typedef struct hx_mount_place {
    hx_object *host;
    hexa_mount mount;
    bool slides;
} hx_mount_place;

typedef struct hx_mount_motion {
    double position;
    double velocity;
    double force; // of its motor
} hx_mount_motion;

// What drives a joint: a motor of bounded force, or else a plain force.
typedef struct hx_mount_drive {
    double velocity;
    double max_force;
    double force;
    double max_speed; // of a multibody's servo
} hx_mount_drive;

// Finds a hinge, a slider or a multibody's joint, in a world that can take a device.
hexa_status hx_mount_find(hexa_world *world, hexa_mount mount, hx_mount_place *place);

// Whether a device of this class is fitted there.
bool hx_mount_has(const hx_mount_place *place, const hx_device_class *type);

hexa_status hx_mounted_create(hexa_world *world, const hx_device_class *type, size_t size,
                              const hx_mount_place *place, void *user, hexa_device_id *id,
                              hx_part **part);

static inline bool hx_mounted_on_multibody(const hx_mounted *device) {
    return hexa_id_is_null(device->mount.joint.id);
}

hx_mount_motion hx_mount_read(const hx_mounted *device);

// Has the joint run at a velocity within `max_force`, or give a force. Both wake it on a change.
void hx_mount_run(const hx_mounted *device, double velocity, double max_force);
void hx_mount_push(const hx_mounted *device, double force, double max_force);

// The joint's own drive, and putting that back.
hx_mount_drive hx_mount_get_drive(const hx_mounted *device);
void hx_mount_restore_drive(const hx_mounted *device, const hx_mount_drive *drive);

// The frame of the joint's moving side in the world, with x along its axis.
hexa_pose hx_mount_frame(const hx_mounted *device);

#endif
