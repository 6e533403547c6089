// Devices on a multibody's joint, through its servo.
#include "device/mount.h"
#include "physics/multibody/multibody.h"

static hexa_servo servo_of(const hx_mounted *device) {
    hexa_servo servo = {0};
    (void)hexa_multibody_get_servo(device->part.world, device->mount.multibody, device->mount.index,
                                   &servo);
    return servo;
}

static void set_servo(const hx_mounted *device, hexa_servo servo) {
    (void)hexa_multibody_set_servo(device->part.world, device->mount.multibody, device->mount.index,
                                   servo);
}

static hx_mount_motion read_motion(const hx_mounted *device) {
    hexa_servo_state state = {0};
    (void)hexa_multibody_get_servo_state(device->part.world, device->mount.multibody,
                                         device->mount.index, &state);
    return (hx_mount_motion){state.angle, state.speed, state.torque};
}

static void command_servo(const hx_mounted *device, hexa_servo_mode mode, double command,
                          double max_torque, double max_speed) {
    hexa_servo servo = servo_of(device);
    if (servo.max_torque != max_torque || servo.max_speed != max_speed) {
        servo.max_torque = max_torque;
        servo.max_speed = max_speed;
        set_servo(device, servo);
    }
    (void)hexa_multibody_set_command(device->part.world, device->mount.multibody,
                                     device->mount.index, mode, command);
}

static void run(const hx_mounted *device, double velocity, double max_force) {
    command_servo(device, HEXA_SERVO_VELOCITY, velocity, max_force, HEXA_UNLIMITED);
}

static void push(const hx_mounted *device, double force, double max_force) {
    command_servo(device, HEXA_SERVO_TORQUE, force, max_force, HEXA_UNLIMITED);
}

static hx_mount_drive get_drive(const hx_mounted *device) {
    hexa_servo servo = servo_of(device);
    return (hx_mount_drive){.max_force = servo.max_torque, .max_speed = servo.max_speed};
}

static void restore_drive(const hx_mounted *device, const hx_mount_drive *drive) {
    command_servo(device, HEXA_SERVO_POSITION, read_motion(device).position, drive->max_force,
                  drive->max_speed);
}

static double get_damping(const hx_mounted *device) {
    return servo_of(device).damping;
}

static void set_damping(const hx_mounted *device, double damping) {
    hexa_servo servo = servo_of(device);
    servo.damping = damping;
    set_servo(device, servo);
}

static hexa_pose frame_of(const hx_mounted *device) {
    const hexa_mount *mount = &device->mount;
    hexa_body_id link = {0};
    hexa_vec3 axis = {0};
    (void)hexa_multibody_get_link(device->part.world, mount->multibody, mount->index + 1, &link);
    (void)hexa_multibody_get_axis(device->part.world, mount->multibody, mount->index, &axis);
    return hx_mount_frame_on(device, link, (hexa_vec3){0, 0, 0}, axis);
}

static const hx_mount_class SERVO = {read_motion,   run,         push,        get_drive,
                                     restore_drive, get_damping, set_damping, frame_of};

hexa_status hx_mount_find_multibody(const hexa_world *world, hexa_mount mount,
                                    hx_mount_place *place) {
    hexa_multibody_info info;
    *place = (hx_mount_place){.type = &SERVO, .mount = mount};
    HX_TRY(
        hx_object_find(world, HX_MULTIBODY, mount.multibody.id, "mount.multibody", &place->host));
    HX_TRY(hexa_multibody_get_info(world, mount.multibody, &info));
    HX_TRY(hx_check_index("mount.index", mount.index, info.joint_count));
    place->slides = ((const hx_multibody *)place->host)->joints[mount.index].slides;
    return HEXA_OK;
}
