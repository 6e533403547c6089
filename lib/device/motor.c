#include <hexa/motor.h>

#include "base/draw.h"
#include "base/scalar.h"
#include "device/mount.h"
#include "physics/world.h"

// A position loop only nears its target. It asks for no speed below this, so that it can sleep.
#define REST_VELOCITY 1e-8

#define IDLE_COLOR 0x2E9E5B
#define STRAINED_COLOR 0xE8590C

typedef struct motor_control {
    hexa_motor_mode mode;
    hexa_pid pid;
    double acceleration;
    double target_position;
    double target_velocity;
    double target_force;
    double available_force;
    double error; // in the last substep
    double integral;
    double velocity; // that it asked of its joint in the last substep
} motor_control;

typedef struct motor_device {
    hx_mounted base;
    hexa_motor_def def;
    hx_mount_drive own_drive; // of the joint, before the motor came
    motor_control control;
    struct motor_device *coupled; // the next of a ring, which may hold it alone
    int first_coupled;            // the least slot in that ring, while it is saved or loaded
} motor_device;

static double position_loop(motor_control *control, double position, double h) {
    double error = control->target_position - position;
    control->integral += error * h;
    double velocity = control->pid.p * error + control->pid.i * control->integral +
                      control->pid.d * (error - control->error) / h;
    control->error = error;
    double limit = fabs(control->target_velocity);
    return fabs(velocity) < REST_VELOCITY ? 0 : hx_clamp(velocity, -limit, limit);
}

static void drive(hx_part *part, double h) {
    motor_device *motor = (motor_device *)part;
    motor_control *control = &motor->control;
    double available = control->available_force;
    if (control->mode == HEXA_MOTOR_FORCE || available == 0) {
        motor->base.type->push(&motor->base, hx_clamp(control->target_force, -available, available),
                               motor->def.max_force);
        return;
    }
    double wanted = control->mode == HEXA_MOTOR_POSITION
                        ? position_loop(control, hx_mount_read(&motor->base).position, h)
                        : control->target_velocity;
    control->velocity = hx_approach(control->velocity, wanted, control->acceleration * h);
    motor->base.type->run(&motor->base, control->velocity, available);
}

static void transfer(hx_part *part, hx_stream *stream) {
    motor_device *motor = (motor_device *)part;
    HX_TRANSFER(stream, motor->control);
    HX_TRANSFER(stream, motor->own_drive);
}

// A motor is a ring with a spoke, or a rod, that turns from green to orange near its torque limit.
static void draw_motor(const hx_part *part, const hexa_draw *draw) {
    if (!hx_draws(draw, HEXA_DRAW_DEVICES)) {
        return;
    }
    const motor_device *motor = (const motor_device *)part;
    hexa_pose frame = motor->base.type->frame(&motor->base);
    hx_mount_motion motion = hx_mount_read(&motor->base);
    bool strained = fabs(motion.force) > 0.95 * motor->control.available_force;
    uint32_t rgb = strained ? STRAINED_COLOR : IDLE_COLOR;
    hexa_vec3 axis = hexa_quat_rotate(frame.rotation, (hexa_vec3){1, 0, 0});
    hexa_vec3 spoke = hexa_quat_rotate(frame.rotation, (hexa_vec3){0, draw->marker_size, 0});
    double to_go = motor->control.mode == HEXA_MOTOR_POSITION
                       ? motor->control.target_position - motion.position
                       : 0;
    hexa_vec3 target;
    if (motor->base.slides) {
        target = hexa_vec3_add_scaled(frame.position, axis, to_go);
        hx_draw_line(draw, hexa_vec3_add_scaled(frame.position, axis, -draw->marker_size),
                     hexa_vec3_add_scaled(frame.position, axis, draw->marker_size), rgb);
    } else {
        target = hexa_vec3_add(frame.position,
                               hexa_quat_rotate(hexa_quat_from_axis_angle(axis, to_go), spoke));
        hx_draw_arc(draw, frame.position, axis, spoke, 0, 2 * HEXA_PI, rgb);
        hx_draw_line(draw, frame.position, hexa_vec3_add(frame.position, spoke), rgb);
    }
    if (motor->control.mode == HEXA_MOTOR_POSITION) {
        hx_draw_point(draw, target, rgb);
    }
}

static void release(hx_part *part) {
    motor_device *motor = (motor_device *)part;
    motor->base.type->restore_drive(&motor->base, &motor->own_drive);
}

static void uncouple(hx_part *part) {
    motor_device *motor = (motor_device *)part;
    motor_device *before = motor;
    while (before->coupled != motor) {
        before = before->coupled;
    }
    before->coupled = motor->coupled;
}

static const hx_device_class MOTOR = {
    .part = {.name = hx_device_name,
             .before_substep = drive,
             .transfer = transfer,
             .draw = draw_motor,
             .destroy = uncouple,
             .last = true},
    .kind = HEXA_DEVICE_MOTOR,
    .wrong_kind = "is not a motor",
    .release = release,
};

hexa_motor_def hexa_motor_def_default(void) {
    return (hexa_motor_def){.cookie = HX_COOKIE(hexa_motor_def),
                            .pid = {10, 0, 0},
                            .max_velocity = 10,
                            .acceleration = HEXA_UNLIMITED,
                            .max_force = 10,
                            .min_position = -HEXA_UNLIMITED,
                            .max_position = HEXA_UNLIMITED,
                            .multiplier = 1};
}

static hexa_status check_pid(hexa_pid pid) {
    HX_TRY(hx_check_positive("pid.p", pid.p));
    HX_TRY(hx_check_up_to("pid.p", pid.p, HEXA_MAX_FORCE));
    HX_TRY(hx_check_up_to("pid.i", pid.i, HEXA_MAX_FORCE));
    return hx_check_up_to("pid.d", pid.d, HEXA_MAX_FORCE);
}

static hexa_status check_def(const hexa_motor_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_index("kind", def->kind, HEXA_MOTOR_LINEAR + 1));
    HX_TRY(check_pid(def->pid));
    HX_TRY(hx_check_up_to("max_velocity", def->max_velocity, HEXA_MAX_SPEED));
    HX_TRY(hx_check_cap("acceleration", def->acceleration));
    HX_TRY(hx_check_up_to("max_force", def->max_force, HEXA_MAX_FORCE));
    HX_TRY(hx_check(fabs(def->multiplier) >= 1e-6 && fabs(def->multiplier) <= 1e6, "multiplier",
                    "must be from 1e-6 to 1e6, or minus that", def->multiplier));
    return hx_check_interval("min_position", def->min_position, def->max_position);
}

static hexa_status check_place(const hx_mount_place *place, hexa_motor_kind kind) {
    if (place->slides != (kind == HEXA_MOTOR_LINEAR)) {
        return hx_fail(HEXA_ERROR_STATE, "mount",
                       place->slides ? "is a slider, and a rotational motor needs a hinge"
                                     : "is a hinge, and a linear motor needs a slider");
    }
    if (place->undriven) {
        return hx_fail(HEXA_ERROR_STATE, "mount", "is an axis that its joint's slerp drives");
    }
    if (hx_mount_has(place, &MOTOR)) {
        return hx_fail(HEXA_ERROR_STATE, "mount", "already has a motor");
    }
    return HEXA_OK;
}

static double clip_target(const motor_device *motor, double position) {
    return hx_clamp(position, motor->def.min_position, motor->def.max_position);
}

hexa_status hexa_motor_create(hexa_world *world, const hexa_motor_def *def, hexa_device_id *motor) {
    hx_mount_place place;
    hx_part *part = NULL;
    HX_TRY(check_def(def));
    HX_REQUIRE(motor);
    HX_TRY(hx_mount_find(world, def->mount, &place));
    HX_TRY(check_place(&place, def->kind));
    hx_part *partner = NULL;
    if (!hexa_id_is_null(def->coupled_to.id)) {
        HX_TRY(
            hx_with_name(hx_device_find(world, &MOTOR, def->coupled_to, &partner), "coupled_to"));
    }
    HX_TRY(hx_mounted_create(world, &MOTOR, sizeof(motor_device), &place, def->user, motor, &part));
    motor_device *made = (motor_device *)part;
    hx_mount_motion motion = hx_mount_read(&made->base);
    made->def = *def;
    made->coupled = made;
    if (partner) {
        made->coupled = ((motor_device *)partner)->coupled;
        ((motor_device *)partner)->coupled = made;
    }
    made->own_drive = made->base.type->get_drive(&made->base);
    made->control.pid = def->pid;
    made->control.acceleration = def->acceleration;
    made->control.target_position = clip_target(made, motion.position);
    made->control.target_velocity = def->max_velocity;
    made->control.available_force = def->max_force;
    made->control.velocity = hx_clamp(motion.velocity, -def->max_velocity, def->max_velocity);
    return HEXA_OK;
}

hexa_status hexa_motor_get_def(const hexa_world *world, hexa_device_id motor, hexa_motor_def *def) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &MOTOR, motor, &part));
    HX_REQUIRE(def);
    const motor_device *found = (const motor_device *)part;
    *def = found->def;
    def->pid = found->control.pid;
    def->acceleration = found->control.acceleration;
    def->user = part->object.user;
    return HEXA_OK;
}

hexa_status hexa_motor_get_state(const hexa_world *world, hexa_device_id motor,
                                 hexa_motor_state *state) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &MOTOR, motor, &part));
    HX_REQUIRE(state);
    const motor_device *found = (const motor_device *)part;
    hx_mount_motion motion = hx_mount_read(&found->base);
    *state =
        (hexa_motor_state){.mode = found->control.mode,
                           .target_position = found->control.target_position,
                           .target_velocity = found->control.target_velocity,
                           .target_force = found->control.target_force,
                           .available_force = found->control.available_force,
                           .position = motion.position,
                           .velocity = motion.velocity,
                           .force = motion.force,
                           .feedback = found->control.mode == HEXA_MOTOR_FORCE ? 0 : motion.force};
    return HEXA_OK;
}

static hexa_status edit(hexa_world *world, hexa_device_id id, motor_device **motor) {
    hx_part *part = NULL;
    HX_TRY(hx_device_edit(world, &MOTOR, id, &part));
    *motor = (motor_device *)part;
    return HEXA_OK;
}

// A motor that takes hold of a free joint ramps from the joint's speed, not from its own last one.
static void catch_joint(motor_device *motor) {
    double top = motor->def.max_velocity;
    motor->control.velocity = hx_clamp(hx_mount_read(&motor->base).velocity, -top, top);
}

static void enter_mode(motor_device *motor, hexa_motor_mode mode) {
    motor_control *control = &motor->control;
    if (control->mode == HEXA_MOTOR_FORCE) {
        catch_joint(motor);
    }
    if (control->mode != mode) {
        control->integral = 0;
        control->error = 0;
    }
    control->mode = mode;
}

static void aim_position(motor_device *motor, double position) {
    enter_mode(motor, isinf(position) ? HEXA_MOTOR_VELOCITY : HEXA_MOTOR_POSITION);
    motor->control.target_position =
        isinf(position) ? position : clip_target(motor, position * motor->def.multiplier);
}

static void aim_velocity(motor_device *motor, double velocity) {
    double top = motor->def.max_velocity;
    motor->control.target_velocity = hx_clamp(velocity * motor->def.multiplier, -top, top);
}

static void aim_force(motor_device *motor, double force) {
    double top = motor->def.max_force;
    enter_mode(motor, HEXA_MOTOR_FORCE);
    motor->control.target_force = hx_clamp(force * motor->def.multiplier, -top, top);
}

static hexa_status tell_group(motor_device *first, void (*aim)(motor_device *, double),
                              double value) {
    motor_device *motor = first;
    do {
        aim(motor, value);
        motor = motor->coupled;
    } while (motor != first);
    return HEXA_OK;
}

hexa_status hexa_motor_set_position(hexa_world *world, hexa_device_id motor, double position) {
    motor_device *found = NULL;
    HX_TRY(edit(world, motor, &found));
    HX_TRY(hx_check_motor_position(position));
    return tell_group(found, aim_position, position);
}

hexa_status hexa_motor_set_velocity(hexa_world *world, hexa_device_id motor, double velocity) {
    motor_device *found = NULL;
    HX_TRY(edit(world, motor, &found));
    HX_TRY(hx_check_finite("velocity", velocity));
    HX_TRY(hx_check(velocity >= 0 || found->control.mode != HEXA_MOTOR_POSITION, "velocity",
                    "must not be negative in position mode", velocity));
    return tell_group(found, aim_velocity, velocity);
}

hexa_status hexa_motor_run(hexa_world *world, hexa_device_id motor, double velocity) {
    HX_TRY(hx_check_finite("velocity", velocity));
    HX_TRY(hexa_motor_set_position(world, motor, HEXA_UNLIMITED));
    return hexa_motor_set_velocity(world, motor, velocity);
}

hexa_status hexa_motor_set_force(hexa_world *world, hexa_device_id motor, double force) {
    motor_device *found = NULL;
    HX_TRY(edit(world, motor, &found));
    HX_TRY(hx_check_finite("force", force));
    return tell_group(found, aim_force, force);
}

hexa_status hexa_motor_set_available_force(hexa_world *world, hexa_device_id motor, double force) {
    motor_device *found = NULL;
    HX_TRY(edit(world, motor, &found));
    HX_TRY(hx_check_cap("force", force));
    if (found->control.available_force == 0) {
        catch_joint(found);
    }
    found->control.available_force = hx_min(force, found->def.max_force);
    return HEXA_OK;
}

hexa_status hexa_motor_set_acceleration(hexa_world *world, hexa_device_id motor,
                                        double acceleration) {
    motor_device *found = NULL;
    HX_TRY(edit(world, motor, &found));
    HX_TRY(hx_check_cap("acceleration", acceleration));
    found->control.acceleration = acceleration;
    return HEXA_OK;
}

hexa_status hexa_motor_set_pid(hexa_world *world, hexa_device_id motor, hexa_pid pid) {
    motor_device *found = NULL;
    HX_TRY(edit(world, motor, &found));
    HX_TRY(check_pid(pid));
    found->control.pid = pid;
    found->control.integral = 0;
    return HEXA_OK;
}

static hexa_status keep_def(hx_archive *archive, motor_device *motor) {
    hexa_motor_def *def = &motor->def;
    def->cookie = HX_COOKIE(*def);
    def->mount = archive->reading ? motor->base.mount : def->mount;
    def->kind = motor->base.slides ? HEXA_MOTOR_LINEAR : HEXA_MOTOR_ROTATIONAL;
    HX_KEEP(archive, 3, HX_CHECKED_LATER, &def->pid.p, &def->pid.i, &def->pid.d, &def->max_velocity,
            &def->acceleration, &def->max_force, &def->min_position, &def->max_position,
            &def->multiplier);
    hx_keep_id(archive, 4, &def->coupled_to.id);
    return check_def(def);
}

static hexa_status keep_control(hx_archive *archive, motor_control *control) {
    HX_KEEP_INTEGER(archive, 6, control->mode, 0, HEXA_MOTOR_FORCE);
    HX_KEEP(archive, 7, HEXA_UNLIMITED, &control->pid.p, &control->pid.i, &control->pid.d,
            &control->acceleration, &control->target_position);
    HX_KEEP(archive, 8, HX_FINITE, &control->target_velocity, &control->target_force,
            &control->available_force, &control->error, &control->integral, &control->velocity);
    HX_TRY(hx_check_cap("acceleration", control->acceleration));
    HX_TRY(hx_check_cap("available_force", control->available_force));
    return check_pid(control->pid);
}

static int least_coupled_slot(const motor_device *motor) {
    uint32_t least = motor->base.part.object.id.slot;
    for (const motor_device *other = motor->coupled; other != motor; other = other->coupled) {
        uint32_t slot = other->base.part.object.id.slot;
        least = slot < least ? slot : least;
    }
    return (int)least;
}

static hexa_status keep(hx_archive *archive, hx_part *part) {
    motor_device *motor = (motor_device *)part;
    hx_mount_drive *own = &motor->own_drive;
    motor->coupled = archive->reading ? motor : motor->coupled;
    motor->first_coupled = least_coupled_slot(motor);
    HX_TRY(hx_mounted_keep(archive, &motor->base));
    HX_TRY(keep_def(archive, motor));
    HX_KEEP_INTEGER(archive, 5, motor->first_coupled, 0, part->object.id.slot);
    HX_TRY(keep_control(archive, &motor->control));
    HX_KEEP(archive, 9, HEXA_UNLIMITED, &own->velocity, &own->max_force, &own->force,
            &own->max_speed, &own->spring, &own->damper, &own->max_rate, &own->per_mass);
    return HEXA_OK;
}

// The order of a ring has no effect.
static hexa_status rejoin_ring(hx_part *part) {
    motor_device *motor = (motor_device *)part;
    motor_device *first = (motor_device *)hx_object_at(part->world, HX_PART, motor->first_coupled);
    HX_TRY(hx_check(first && first->base.part.type == &MOTOR.part &&
                        first->first_coupled == motor->first_coupled,
                    "coupled_to", "must be the first of some coupled motors",
                    motor->first_coupled));
    if (first != motor) {
        motor->coupled = first->coupled;
        first->coupled = motor;
    }
    return HEXA_OK;
}

const hx_part_format hx_motor_format = {.type = &MOTOR.part,
                                        .hosts = HX_ON_MOUNTS,
                                        .size = sizeof(motor_device),
                                        .keep = keep,
                                        .link = rejoin_ring};
