// Devices on a hinge or a slider.
#include "device/mount.h"

static hexa_joint_def def_of(const hx_mounted *device) {
    hexa_joint_def def = {0};
    (void)hexa_joint_get_def(device->part.world, device->mount.joint, &def);
    return def;
}

static hx_mount_motion read_motion(const hx_mounted *device) {
    hexa_joint_state state = {0};
    (void)hexa_joint_get_state(device->part.world, device->mount.joint, &state);
    return (hx_mount_motion){state.position, state.velocity, state.motor_force};
}

static void restore_drive(const hx_mounted *device, const hx_mount_drive *drive) {
    (void)hexa_joint_set_motor(device->part.world, device->mount.joint, drive->velocity,
                               drive->max_force);
    (void)hexa_joint_set_force(device->part.world, device->mount.joint, drive->force);
}

static void run(const hx_mounted *device, double velocity, double max_force) {
    restore_drive(device, &(hx_mount_drive){.velocity = velocity, .max_force = max_force});
}

static void push(const hx_mounted *device, double force, double max_force) {
    (void)max_force;
    restore_drive(device, &(hx_mount_drive){.force = force});
}

static hx_mount_drive get_drive(const hx_mounted *device) {
    hexa_joint_def def = def_of(device);
    return (hx_mount_drive){
        .velocity = def.motor_velocity, .max_force = def.motor_max_force, .force = def.force};
}

static double get_damping(const hx_mounted *device) {
    return def_of(device).brake;
}

static void set_damping(const hx_mounted *device, double damping) {
    (void)hexa_joint_set_brake(device->part.world, device->mount.joint, damping);
}

static hexa_pose frame_of(const hx_mounted *device) {
    hexa_joint_base base = def_of(device).base;
    return hx_mount_frame_on(device, base.body_b, base.frame_b.anchor, base.frame_b.axis);
}

static const hx_mount_class PLAIN = {read_motion,   run,         push,        get_drive,
                                     restore_drive, get_damping, set_damping, frame_of};

hexa_status hx_mount_find_plain(const hexa_world *world, hexa_mount mount, hx_mount_place *place) {
    hexa_joint_kind kind;
    *place = (hx_mount_place){.type = &PLAIN, .mount = hexa_mount_joint(mount.joint)};
    HX_TRY(hx_mount_find_joint(world, mount.joint, place, &kind));
    place->slides = kind == HEXA_JOINT_SLIDER;
    if (kind != HEXA_JOINT_HINGE && kind != HEXA_JOINT_SLIDER) {
        return hx_fail(HEXA_ERROR_STATE, "mount.joint",
                       "must be a hinge or a slider, or else come from hexa_mount_d6()");
    }
    return HEXA_OK;
}
