// Devices on an axis of a 6-DoF joint, through its drive.
#include "device/mount.h"
#include "physics/joint/d6.h"

#define RIGID_DAMPER 1e10 // N s/m: as stiff as a plain joint's motor

static hexa_d6_def def_of(const hx_mounted *device) {
    hexa_d6_def def = {0};
    (void)hexa_d6_get_def(device->part.world, device->mount.joint, &def);
    return def;
}

static hx_mount_motion read_motion(const hx_mounted *device) {
    hx_d6_reading axis =
        hx_d6_read_axis(device->part.world, device->mount.joint, device->mount.index);
    return (hx_mount_motion){axis.position, axis.velocity, axis.force};
}

static void restore_drive(const hx_mounted *device, const hx_mount_drive *drive) {
    hexa_world *world = device->part.world;
    hexa_d6_axis axis = (hexa_d6_axis)device->mount.index;
    (void)hexa_d6_set_drive(world, device->mount.joint, axis,
                            (hexa_d6_drive){drive->spring, drive->damper, drive->max_force,
                                            drive->max_rate, drive->per_mass > 0});
    (void)hexa_d6_set_target(world, device->mount.joint, axis, def_of(device).axes[axis].target,
                             drive->velocity);
}

static void run(const hx_mounted *device, double velocity, double max_force) {
    restore_drive(device, &(hx_mount_drive){.velocity = velocity,
                                            .max_force = max_force,
                                            .damper = RIGID_DAMPER,
                                            .max_rate = HEXA_UNLIMITED});
}

// A constant force, made by aiming the drive at a speed that it cannot reach and capping its force.
static void push(const hx_mounted *device, double force, double max_force) {
    (void)max_force;
    restore_drive(device, &(hx_mount_drive){.velocity = copysign(HEXA_MAX_SPEED, force),
                                            .max_force = fabs(force),
                                            .damper = fabs(force),
                                            .max_rate = HEXA_UNLIMITED});
}

static hx_mount_drive get_drive(const hx_mounted *device) {
    hexa_d6_axis_def axis = def_of(device).axes[device->mount.index];
    return (hx_mount_drive){.velocity = axis.target_velocity,
                            .max_force = axis.drive.max_force,
                            .spring = axis.drive.spring,
                            .damper = axis.drive.damper,
                            .max_rate = axis.drive.max_rate,
                            .per_mass = axis.drive.per_mass};
}

static double get_damping(const hx_mounted *device) {
    return def_of(device).axes[device->mount.index].damping;
}

static void set_damping(const hx_mounted *device, double damping) {
    hexa_d6_def def = def_of(device);
    def.axes[device->mount.index].damping = damping;
    (void)hexa_d6_set_def(device->part.world, device->mount.joint, &def);
}

static hexa_pose frame_of(const hx_mounted *device) {
    hexa_joint_base base = def_of(device).base;
    int index = device->mount.index;
    bool of_b = index == HEXA_D6_TWIST;
    const hx_joint *joint = (const hx_joint *)device->part.host;
    hexa_pose a =
        hexa_pose_mul(hx_device_body_pose(device->part.world, base.body_a), joint->state.frames[0]);
    hexa_pose b =
        hexa_pose_mul(hx_device_body_pose(device->part.world, base.body_b), joint->state.frames[1]);
    hexa_quat turn = hexa_quat_between(hx_unit_vector(0), hx_unit_vector(index % 3));
    return (hexa_pose){b.position, hexa_quat_mul((of_b ? b : a).rotation, turn)};
}

static const hx_mount_class AXIS = {read_motion,   run,         push,        get_drive,
                                    restore_drive, get_damping, set_damping, frame_of};

hexa_status hx_mount_find_d6(const hexa_world *world, hexa_mount mount, hx_mount_place *place) {
    hexa_joint_kind kind;
    hexa_d6_def def;
    *place = (hx_mount_place){.type = &AXIS, .mount = mount, .slides = mount.index < HEXA_D6_TWIST};
    HX_TRY(hx_mount_find_joint(world, mount.joint, place, &kind));
    HX_TRY(hexa_d6_get_def(world, mount.joint, &def));
    HX_TRY(hx_check_index("mount.index", mount.index, HEXA_D6_AXES));
    place->locked = def.axes[mount.index].motion == HEXA_D6_LOCKED;
    place->undriven = !place->slides && hx_d6_drive_is_on(&def.slerp);
    return HEXA_OK;
}
