#include "common/build.h"
#include "devices/exhibits.h"

#define ARM 0.13 // from the middle to a rotor, along x and along y, m
#define THRUST_CONSTANT 2e-5
#define TORQUE_CONSTANT 5e-7
#define GRAVITY 9.81

#define HOVER_HEIGHT 0.7 // m
#define CLIMB_SECONDS 2.0
#define YAW_START 3.0 // s
#define YAW_RATE 0.8  // rad/s

// Of the critically damped loops, rad/s.
#define POSITION_FREQUENCY 3.0
#define TILT_FREQUENCY 12.0
#define YAW_GAIN 3.0 // 1/s, on the rate

// Where each rotor is, in arms, and its hand.
static const struct {
    double x, y, hand;
} LAYOUT[ROTORS] = {{1, 1, 1}, {-1, 1, -1}, {-1, -1, 1}, {1, -1, -1}};

static hexa_device_id add_rotor(hexa_world *world, hexa_body_id body, int rotor) {
    double x = ARM * LAYOUT[rotor].x;
    double y = ARM * LAYOUT[rotor].y;
    hexa_pose arm = {{x / 2, y / 2, 0}, hexa_quat_from_rpy(0, 0, atan2(y, x))};
    example_add_shape(world, body,
                      example_shape(hexa_geometry_box(hypot(x, y), 0.02, 0.012), arm, 0x2B2F36));
    example_add_shape(
        world, body,
        example_shape(hexa_geometry_capsule(0.014, 0.04), hexa_pose_at(x, y, -0.01), 0x2B2F36));

    hexa_propeller_def def = hexa_propeller_def_default();
    def.body = body;
    def.center = (hexa_vec3){x, y, 0.028};
    def.axis = (hexa_vec3){0, 0, 1};
    def.thrust_constants[0] = LAYOUT[rotor].hand * THRUST_CONSTANT;
    def.torque_constants[0] = TORQUE_CONSTANT;
    def.max_velocity = 600;
    def.acceleration = 3000;
    def.color = hexa_color_from_rgb(x > 0 ? 0xE03131 : 0x1C3F94);
    hexa_device_id propeller;
    example_require(hexa_propeller_create(world, &def, &propeller));
    return propeller;
}

void quadrotor_build(quadrotor *craft, hexa_world *world, hexa_vec3 place) {
    craft->pad = place;
    example_add_trim(world, HEXA_BODY_WORLD,
                     example_shape(hexa_geometry_cylinder(0.24, 0.004),
                                   hexa_pose_at(place.x, place.y, 0), 0x7A828E));
    craft->body = example_add_body(world, HEXA_BODY_DYNAMIC, hexa_pose_at(place.x, place.y, 0.044));
    example_add_shape(
        world, craft->body,
        example_shape(hexa_geometry_box(0.12, 0.08, 0.04), hexa_pose_identity(), 0xE03131));
    for (int i = 0; i < ROTORS; i++) {
        craft->propellers[i] = add_rotor(world, craft->body, i);
    }
    example_require(hexa_body_get_mass(world, craft->body, &craft->mass));
}

static hexa_vec3 damped_pull(hexa_vec3 error, hexa_vec3 rate, double frequency) {
    return hexa_vec3_add_scaled(hexa_vec3_scale(error, frequency * frequency), rate,
                                -2 * frequency);
}

// In the craft's frame: what tilts its shafts toward `force`, and yaws it.
static hexa_vec3 steering_torque(const quadrotor *craft, hexa_vec3 force, hexa_vec3 spin,
                                 double yaw_rate) {
    hexa_vec3 tilt = hexa_vec3_cross((hexa_vec3){0, 0, 1}, hexa_vec3_normalize(force));
    hexa_vec3 turn = damped_pull(tilt, spin, TILT_FREQUENCY);
    const hexa_inertia *inertia = &craft->mass.inertia;
    return (hexa_vec3){inertia->xx * turn.x, inertia->yy * turn.y,
                       inertia->zz * YAW_GAIN * (yaw_rate - spin.z)};
}

hexa_status quadrotor_command(const quadrotor *craft, hexa_world *world, double time) {
    hexa_body_state state;
    EXAMPLE_TRY(hexa_body_get_state(world, craft->body, &state));
    hexa_vec3 target = {craft->pad.x, craft->pad.y, HOVER_HEIGHT * fmin(time / CLIMB_SECONDS, 1)};
    hexa_vec3 push =
        damped_pull(hexa_vec3_sub(target, state.center), state.linear_velocity, POSITION_FREQUENCY);
    push.z += GRAVITY;
    hexa_vec3 force =
        hexa_quat_unrotate(state.pose.rotation, hexa_vec3_scale(push, craft->mass.mass));
    hexa_vec3 torque = steering_torque(
        craft, force, hexa_quat_unrotate(state.pose.rotation, state.angular_velocity),
        time > YAW_START ? YAW_RATE : 0);
    for (int i = 0; i < ROTORS; i++) {
        double tilting = (torque.x * LAYOUT[i].y - torque.y * LAYOUT[i].x) / ARM;
        double yawing = -torque.z * LAYOUT[i].hand * THRUST_CONSTANT / TORQUE_CONSTANT;
        double thrust = fmax((force.z + tilting + yawing) / ROTORS, 0);
        EXAMPLE_TRY(hexa_propeller_set_velocity(world, craft->propellers[i],
                                                LAYOUT[i].hand * sqrt(thrust / THRUST_CONSTANT)));
    }
    return HEXA_OK;
}
