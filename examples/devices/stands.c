// The two exhibits on stands: the wheel and the slider.
#include "common/build.h"
#include "devices/exhibits.h"

#define WHEEL_RADIUS 0.24
#define AXLE_HEIGHT 0.34
#define WHEEL_SPEED 4.0      // rad/s
#define VELOCITY_SECONDS 3.0 // before it changes to a torque
#define WHEEL_TORQUE 0.5     // N m
#define BRAKE_DAMPING 1.0    // N m s/rad
#define BRAKE_SECONDS 2.0    // off, and then on

#define RAIL_LENGTH 0.9
#define RAIL_HEIGHT 0.25
#define STROKE 0.3        // either way, m
#define SLIDER_PERIOD 3.3 // s

hexa_mount exhibit_join(hexa_world *world, hexa_joint_kind kind, hexa_body_id a, hexa_body_id b,
                        hexa_vec3 anchor, hexa_vec3 axis) {
    hexa_joint_def def = hexa_joint_def_make(kind, a, b, anchor, axis);
    hexa_joint_id joint;
    example_require(hexa_joint_create(world, &def, &joint));
    return hexa_mount_joint(joint);
}

hexa_pose exhibit_across(hexa_vec3 center) {
    return hexa_pose_make(center, hexa_quat_from_rpy(HEXA_PI / 2, 0, 0));
}

// A post on a foot, up to a point of a stand.
static void add_post(hexa_world *world, hexa_body_id stand, double x, double y, double height) {
    example_add_shape(world, stand,
                      example_shape(hexa_geometry_box(0.05, 0.05, height + 0.03),
                                    hexa_pose_at(x, y, 0.015 - height / 2), STAND_COLOR));
    example_add_shape(world, stand,
                      example_shape(hexa_geometry_box(0.18, 0.18, 0.02),
                                    hexa_pose_at(x, y, 0.01 - height), STAND_COLOR));
}

void wheel_build(braked_wheel *wheel, hexa_world *world, hexa_vec3 place) {
    hexa_pose hub = hexa_pose_at(place.x, place.y, AXLE_HEIGHT);
    hexa_body_id stand = example_add_body(world, HEXA_BODY_STATIC, hub);
    hexa_body_id body = example_add_body(world, HEXA_BODY_DYNAMIC, hub);
    hexa_pose face = exhibit_across((hexa_vec3){0, 0, 0});
    add_post(world, stand, 0, 0.05, AXLE_HEIGHT);
    example_add_shape(world, body,
                      example_shape(hexa_geometry_cylinder(WHEEL_RADIUS, 0.025), face, 0x2B2F36));
    example_add_trim(
        world, body,
        example_shape(hexa_geometry_cylinder(0.84 * WHEEL_RADIUS, 0.028), face, 0xF1F3F5));
    for (int i = 0; i < 3; i++) {
        hexa_pose turn = {.rotation = hexa_quat_from_rpy(0, i * 2 * HEXA_PI / 3, 0)};
        hexa_pose spoke = hexa_pose_mul(turn, hexa_pose_at(0.44 * WHEEL_RADIUS, 0, 0));
        example_add_trim(
            world, body,
            example_shape(hexa_geometry_box(0.88 * WHEEL_RADIUS, 0.034, 0.025), spoke, 0x2B2F36));
    }

    hexa_motor_def motor = hexa_motor_def_default();
    hexa_brake_def brake = hexa_brake_def_default();
    hexa_vec3 hub_face = hexa_pose_apply(hub, (hexa_vec3){0, -0.02, 0});
    motor.mount = brake.mount =
        exhibit_join(world, HEXA_JOINT_HINGE, stand, body, hub_face, (hexa_vec3){0, 1, 0});
    example_require(hexa_motor_create(world, &motor, &wheel->motor));
    example_require(hexa_brake_create(world, &brake, &wheel->brake));
}

hexa_status wheel_command(braked_wheel *wheel, hexa_world *world, double time) {
    if (time < VELOCITY_SECONDS) {
        return hexa_motor_run(world, wheel->motor, WHEEL_SPEED);
    }
    wheel->braking = fmod(time - VELOCITY_SECONDS, 2 * BRAKE_SECONDS) >= BRAKE_SECONDS;
    EXAMPLE_TRY(hexa_motor_set_force(world, wheel->motor, WHEEL_TORQUE));
    return hexa_brake_set_damping(world, wheel->brake, wheel->braking ? BRAKE_DAMPING : 0);
}

void slider_build(hexa_device_id *motor, hexa_world *world, hexa_vec3 place) {
    hexa_pose middle = hexa_pose_at(place.x, place.y, RAIL_HEIGHT);
    hexa_body_id stand = example_add_body(world, HEXA_BODY_STATIC, middle);
    hexa_body_id carriage = example_add_body(world, HEXA_BODY_DYNAMIC, middle);
    hexa_pose along = {.rotation = hexa_quat_from_rpy(0, HEXA_PI / 2, 0)};
    add_post(world, stand, -RAIL_LENGTH / 2, 0, RAIL_HEIGHT);
    add_post(world, stand, RAIL_LENGTH / 2, 0, RAIL_HEIGHT);
    example_add_shape(world, stand,
                      example_shape(hexa_geometry_cylinder(0.014, RAIL_LENGTH), along, 0xE9ECEF));
    example_add_shape(
        world, carriage,
        example_shape(hexa_geometry_box(0.16, 0.1, 0.1), hexa_pose_identity(), 0xF59F00));

    hexa_motor_def def = hexa_motor_def_default();
    def.kind = HEXA_MOTOR_LINEAR;
    def.mount = exhibit_join(world, HEXA_JOINT_SLIDER, stand, carriage, middle.position,
                             (hexa_vec3){1, 0, 0});
    def.pid.p = 40;
    def.max_force = 50;
    example_require(hexa_motor_create(world, &def, motor));
}

hexa_status slider_command(hexa_device_id motor, hexa_world *world, double time) {
    return hexa_motor_set_position(world, motor, STROKE * sin(2 * HEXA_PI * time / SLIDER_PERIOD));
}
