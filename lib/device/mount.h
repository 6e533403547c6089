// One interface for all that a device can be fitted to: a plain joint, an axis of a 6-DoF joint,
// and a multibody's joint.
#ifndef HEXA_DEVICE_MOUNT_H
#define HEXA_DEVICE_MOUNT_H

#include "device/device.h"

typedef struct hx_mount_class hx_mount_class;

typedef struct hx_mount_place {
    const hx_mount_class *type;
    hx_object *host;
    hexa_mount mount;
    bool slides;
    bool broken;
    bool locked;
    bool undriven; // no motor can act there
} hx_mount_place;

// The first member of a motor, a brake and an encoder.
typedef struct hx_mounted {
    hx_part part;
    const hx_mount_class *type;
    hexa_mount mount;
    bool slides;
} hx_mounted;

typedef struct hx_mount_motion {
    double position;
    double velocity;
    double force; // of its motor
} hx_mount_motion;

// What drives a joint of any kind, as the host has set it.
typedef struct hx_mount_drive {
    double velocity;
    double max_force;
    double force;
    double max_speed;                // of a multibody's servo
    double spring, damper, max_rate; // these four of a 6-DoF joint's drive
    double per_mass;                 // 0 or 1
} hx_mount_drive;

// A device goes with its host, so none of these can fail. Each wakes the joint on a change.
struct hx_mount_class {
    hx_mount_motion (*read)(const hx_mounted *device);
    void (*run)(const hx_mounted *device, double velocity, double max_force);
    void (*push)(const hx_mounted *device, double force, double max_force);
    hx_mount_drive (*get_drive)(const hx_mounted *device);
    void (*restore_drive)(const hx_mounted *device, const hx_mount_drive *drive);
    double (*get_damping)(const hx_mounted *device); // the damping that a brake adds to
    void (*set_damping)(const hx_mounted *device, double damping);
    hexa_pose (*frame)(const hx_mounted *device); // of the moving side, with x along the axis
};

// Finds the joint, in a world that can take a device.
hexa_status hx_mount_find(hexa_world *world, hexa_mount mount, hx_mount_place *place);

// The same for each kind. These also find one that is broken or locked.
hexa_status hx_mount_find_plain(const hexa_world *world, hexa_mount mount, hx_mount_place *place);
hexa_status hx_mount_find_d6(const hexa_world *world, hexa_mount mount, hx_mount_place *place);
hexa_status hx_mount_find_multibody(const hexa_world *world, hexa_mount mount,
                                    hx_mount_place *place);

// Fills in `host` and `broken`.
hexa_status hx_mount_find_joint(const hexa_world *world, hexa_joint_id joint, hx_mount_place *place,
                                hexa_joint_kind *kind);

// Whether a device of this class is fitted there.
bool hx_mount_has(const hx_mount_place *place, const hx_device_class *type);

hexa_status hx_mounted_create(hexa_world *world, const hx_device_class *type, size_t size,
                              const hx_mount_place *place, void *user, hexa_device_id *id,
                              hx_part **part);

#define HX_ON_MOUNTS (HX_ON(HX_JOINT) | HX_ON(HX_MULTIBODY))

// Keeps its mount, with tags 1 and 2.
hexa_status hx_mounted_keep(hx_archive *archive, hx_mounted *device);

static inline hx_mount_motion hx_mount_read(const hx_mounted *device) {
    return device->type->read(device);
}

// A frame at a point of a body, with x along an axis of it.
hexa_pose hx_mount_frame_on(const hx_mounted *device, hexa_body_id body, hexa_vec3 anchor,
                            hexa_vec3 axis);

#endif
