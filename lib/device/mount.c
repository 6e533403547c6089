#include "device/mount.h"

#include <hexa/joint.h>
#include <hexa/multibody.h>

// A device goes with its host, so calls on the host cannot fail for its id.

hexa_mount hexa_mount_joint(hexa_joint_id joint) {
    return (hexa_mount){.joint = joint};
}

hexa_mount hexa_mount_multibody(hexa_multibody_id multibody, int index) {
    return (hexa_mount){.multibody = multibody, .index = index};
}

static hexa_status find_joint(const hexa_world *world, hexa_joint_id joint, hx_mount_place *place) {
    hexa_joint_state state;
    HX_TRY(hx_object_find(world, HX_JOINT, joint.id, "mount.joint", &place->host));
    HX_TRY(hexa_joint_get_state(world, joint, &state));
    if (state.kind != HEXA_JOINT_HINGE && state.kind != HEXA_JOINT_SLIDER) {
        return hx_fail(HEXA_ERROR_STATE, "mount.joint", "must be a hinge or a slider");
    }
    if (state.broken) {
        return hx_fail(HEXA_ERROR_STATE, "mount.joint", "is broken");
    }
    place->mount = hexa_mount_joint(joint);
    place->slides = state.kind == HEXA_JOINT_SLIDER;
    return HEXA_OK;
}

hexa_status hx_mount_find(hexa_world *world, hexa_mount mount, hx_mount_place *place) {
    HX_TRY(hx_world_check(world));
    if (hexa_id_is_null(mount.multibody.id)) {
        return find_joint(world, mount.joint, place);
    }
    if (!hexa_id_is_null(mount.joint.id)) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "mount", "names both a joint and a multibody");
    }
    hexa_multibody_info info;
    HX_TRY(
        hx_object_find(world, HX_MULTIBODY, mount.multibody.id, "mount.multibody", &place->host));
    HX_TRY(hexa_multibody_get_info(world, mount.multibody, &info));
    place->mount = mount;
    place->slides = false;
    return hx_check_index("mount.index", mount.index, info.joint_count);
}

bool hx_mount_has(const hx_mount_place *place, const hx_device_class *type) {
    for (const hx_part *part = place->host->parts; part; part = part->sibling) {
        if (part->type == &type->part &&
            ((const hx_mounted *)part)->mount.index == place->mount.index) {
            return true;
        }
    }
    return false;
}

hexa_status hx_mounted_create(hexa_world *world, const hx_device_class *type, size_t size,
                              const hx_mount_place *place, void *user, hexa_device_id *id,
                              hx_part **part) {
    HX_TRY(hx_device_create(world, type, size, place->host, user, id, part));
    hx_mounted *device = (hx_mounted *)*part;
    device->mount = place->mount;
    device->slides = place->slides;
    return HEXA_OK;
}

hx_mount_motion hx_mount_read(const hx_mounted *device) {
    const hexa_mount *mount = &device->mount;
    if (hx_mounted_on_multibody(device)) {
        hexa_servo_state state = {0};
        (void)hexa_multibody_get_servo_state(device->part.world, mount->multibody, mount->index,
                                             &state);
        return (hx_mount_motion){state.angle, state.speed, state.torque};
    }
    hexa_joint_state state = {0};
    (void)hexa_joint_get_state(device->part.world, mount->joint, &state);
    return (hx_mount_motion){state.position, state.velocity, state.motor_force};
}

static void command_servo(const hx_mounted *device, hexa_servo_mode mode, double command,
                          double max_torque, double max_speed) {
    hexa_world *world = device->part.world;
    const hexa_mount *mount = &device->mount;
    hexa_servo servo = {0};
    (void)hexa_multibody_get_servo(world, mount->multibody, mount->index, &servo);
    if (servo.max_torque != max_torque || servo.max_speed != max_speed) {
        servo.max_torque = max_torque;
        servo.max_speed = max_speed;
        (void)hexa_multibody_set_servo(world, mount->multibody, mount->index, servo);
    }
    (void)hexa_multibody_set_command(world, mount->multibody, mount->index, mode, command);
}

static void drive_joint(const hx_mounted *device, double velocity, double max_force, double force) {
    (void)hexa_joint_set_motor(device->part.world, device->mount.joint, velocity, max_force);
    (void)hexa_joint_set_force(device->part.world, device->mount.joint, force);
}

void hx_mount_run(const hx_mounted *device, double velocity, double max_force) {
    if (hx_mounted_on_multibody(device)) {
        command_servo(device, HEXA_SERVO_VELOCITY, velocity, max_force, HEXA_UNLIMITED);
    } else {
        drive_joint(device, velocity, max_force, 0);
    }
}

void hx_mount_push(const hx_mounted *device, double force, double max_force) {
    if (hx_mounted_on_multibody(device)) {
        command_servo(device, HEXA_SERVO_TORQUE, force, max_force, HEXA_UNLIMITED);
    } else {
        drive_joint(device, 0, 0, force);
    }
}

hx_mount_drive hx_mount_get_drive(const hx_mounted *device) {
    const hexa_mount *mount = &device->mount;
    if (hx_mounted_on_multibody(device)) {
        hexa_servo servo = {0};
        (void)hexa_multibody_get_servo(device->part.world, mount->multibody, mount->index, &servo);
        return (hx_mount_drive){.max_force = servo.max_torque, .max_speed = servo.max_speed};
    }
    hexa_joint_def def = {0};
    (void)hexa_joint_get_def(device->part.world, mount->joint, &def);
    return (hx_mount_drive){def.motor_velocity, def.motor_max_force, def.force, 0};
}

void hx_mount_restore_drive(const hx_mounted *device, const hx_mount_drive *drive) {
    if (hx_mounted_on_multibody(device)) {
        command_servo(device, HEXA_SERVO_POSITION, hx_mount_read(device).position, drive->max_force,
                      drive->max_speed);
    } else {
        drive_joint(device, drive->velocity, drive->max_force, drive->force);
    }
}

hexa_pose hx_mount_frame(const hx_mounted *device) {
    const hexa_world *world = device->part.world;
    const hexa_mount *mount = &device->mount;
    hexa_joint_base base = {0};
    if (hx_mounted_on_multibody(device)) {
        (void)hexa_multibody_get_link(world, mount->multibody, mount->index + 1, &base.body_b);
        (void)hexa_multibody_get_axis(world, mount->multibody, mount->index, &base.frame_b.axis);
    } else {
        (void)hexa_joint_get_base(world, mount->joint, &base);
    }
    hexa_pose frame = {base.frame_b.anchor,
                       hexa_quat_between((hexa_vec3){1, 0, 0}, base.frame_b.axis)};
    return hexa_pose_mul(hx_device_body_pose(world, base.body_b), frame);
}
