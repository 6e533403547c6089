#include <hexa/body.h>
#include <hexa/propeller.h>

#include "base/draw.h"
#include "base/scalar.h"
#include "device/device.h"

// As it is drawn, in radii.
#define BLADE_WIDTH 0.18
#define BLADE_DEPTH 0.04
#define HUB_RADIUS 0.12
#define BLUR_OPACITY 0.3

enum {
    PIECE_HUB,
    PIECE_BLADES,
    PIECE_BLUR
};

typedef struct propeller_device {
    hx_part part;
    hexa_propeller_def def; // with a unit axis
    hexa_propeller_state state;
    double command; // its target angle or its torque, by the mode
} propeller_device;

static double load_of(const double constants[2], double velocity, double inflow) {
    return fabs(velocity) * (constants[0] * velocity - constants[1] * inflow);
}

// The highest speed from which it can still stop on its target, slowing by `change` each substep.
static double homing_velocity(const propeller_device *propeller, double change, double h) {
    double error = propeller->command - propeller->state.position;
    double speed = hx_min(fabs(error) / h, fabs(propeller->state.target_velocity));
    if (isfinite(change)) {
        speed = hx_min(speed, sqrt(change * (change / 4 + 2 * fabs(error) / h)) - change / 2);
    }
    return copysign(speed, error);
}

// The air's drag is taken implicitly, so that a light rotor is stable.
static double driven_velocity(const propeller_device *propeller, double inflow, double h) {
    const hexa_propeller_def *def = &propeller->def;
    double velocity = propeller->state.velocity;
    double surplus = propeller->command - load_of(def->torque_constants, velocity, inflow);
    double q1 = fabs(def->torque_constants[0]);
    double slope = q1 * fabs(velocity) + sqrt(q1 * fabs(propeller->command));
    return hx_clamp(velocity + h * surplus / (def->inertia + h * slope), -def->max_velocity,
                    def->max_velocity);
}

static void spin(propeller_device *propeller, double inflow, double h) {
    const hexa_propeller_def *def = &propeller->def;
    hexa_propeller_state *state = &propeller->state;
    double change = hx_min(def->acceleration, def->max_torque / def->inertia) * h;
    if (state->mode == HEXA_MOTOR_FORCE) {
        state->velocity = driven_velocity(propeller, inflow, h);
    } else {
        double wanted = state->mode == HEXA_MOTOR_POSITION ? homing_velocity(propeller, change, h)
                                                           : state->target_velocity;
        state->velocity = hx_approach(state->velocity, wanted, change);
    }
    state->position += state->velocity * h;
    state->angle = hexa_angle_wrap(state->angle + state->velocity * h);
    state->fast = fabs(state->velocity) > def->fast_threshold;
}

static void push_body(hx_part *part, double h) {
    propeller_device *propeller = (propeller_device *)part;
    const hexa_propeller_def *def = &propeller->def;
    hexa_propeller_state *state = &propeller->state;
    hexa_body_state body = {0};
    (void)hexa_body_get_state(part->world, def->body, &body);
    hexa_vec3 shaft = hexa_quat_rotate(body.pose.rotation, def->axis);
    hexa_vec3 hub = hexa_pose_apply(body.pose, def->center);
    hexa_vec3 arm = hexa_vec3_sub(hub, body.center);
    double inflow = hexa_vec3_dot(hx_device_velocity_at(part->world, def->body, hub), shaft);
    spin(propeller, inflow, h);
    state->thrust = load_of(def->thrust_constants, state->velocity, inflow);
    state->torque = hx_clamp(load_of(def->torque_constants, state->velocity, inflow),
                             -def->max_torque, def->max_torque);
    hexa_vec3 force = hexa_vec3_scale(shaft, state->thrust);
    hx_body_push(part->world, def->body, force,
                 hexa_vec3_add_scaled(hexa_vec3_cross(arm, force), shaft, -state->torque));
}

static void transfer(hx_part *part, hx_stream *stream) {
    propeller_device *propeller = (propeller_device *)part;
    HX_TRANSFER(stream, propeller->state);
    HX_TRANSFER(stream, propeller->command);
    HX_TRANSFER(stream, propeller->def.acceleration);
}

static void draw_piece(const propeller_device *propeller, const hexa_draw *draw, int piece,
                       hexa_geometry geometry, double angle, double opacity) {
    const hexa_propeller_def *def = &propeller->def;
    hexa_vec3 up = {0, 0, 1};
    hexa_pose on_body = {def->center, hexa_quat_mul(hexa_quat_between(up, def->axis),
                                                    hexa_quat_from_axis_angle(up, angle))};
    hexa_draw_solid solid = {
        .key = hx_part_draw_key(&propeller->part, piece),
        .geometry = geometry,
        .pose = hexa_pose_mul(hx_device_body_pose(propeller->part.world, def->body), on_body),
        .color = def->color};
    solid.color.a *= opacity;
    hx_draw_solid(draw, &solid);
}

static void draw_propeller(const hx_part *part, const hexa_draw *draw) {
    if (!hx_draws(draw, HEXA_DRAW_DEVICES)) {
        return;
    }
    const propeller_device *propeller = (const propeller_device *)part;
    double radius = propeller->def.radius;
    draw_piece(propeller, draw, PIECE_HUB, hexa_geometry_sphere(HUB_RADIUS * radius), 0, 1);
    if (propeller->state.fast) {
        draw_piece(propeller, draw, PIECE_BLUR,
                   hexa_geometry_cylinder(radius, BLADE_DEPTH * radius), 0, BLUR_OPACITY);
    } else {
        draw_piece(propeller, draw, PIECE_BLADES,
                   hexa_geometry_box(2 * radius, BLADE_WIDTH * radius, BLADE_DEPTH * radius),
                   propeller->state.angle, 1);
    }
}

static const hx_device_class PROPELLER = {
    .part = {.name = hx_device_name,
             .before_substep = push_body,
             .transfer = transfer,
             .draw = draw_propeller},
    .kind = HEXA_DEVICE_PROPELLER,
    .wrong_kind = "is not a propeller",
};

hexa_propeller_def hexa_propeller_def_default(void) {
    return (hexa_propeller_def){.cookie = HX_COOKIE(hexa_propeller_def),
                                .axis = {1, 0, 0},
                                .thrust_constants = {1, 0},
                                .torque_constants = {1, 0},
                                .max_velocity = 10,
                                .acceleration = HEXA_UNLIMITED,
                                .radius = 0.1,
                                .color = hexa_color_from_rgb(0x343A40),
                                .max_torque = HEXA_UNLIMITED,
                                .inertia = 1,
                                .fast_threshold = HEXA_PROPELLER_FAST};
}

static hexa_status check_constants(const char *field, const double constants[2]) {
    for (int i = 0; i < 2; i++) {
        HX_TRY(hx_at_index(hx_check(fabs(constants[i]) <= HEXA_MAX_FORCE, field,
                                    "must be a number within HEXA_MAX_FORCE", constants[i]),
                           i));
    }
    return HEXA_OK;
}

static hexa_status check_def(const hexa_propeller_def *def) {
    HX_REQUIRE_DEF(def);
    if (hexa_id_equal(def->body.id, HEXA_BODY_WORLD.id)) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "body", "must be a body, and not the world");
    }
    HX_TRY(hx_check_direction("axis", def->axis));
    HX_TRY(check_constants("thrust_constants", def->thrust_constants));
    HX_TRY(check_constants("torque_constants", def->torque_constants));
    HX_TRY(hx_check_non_negative("max_velocity", def->max_velocity));
    HX_TRY(hx_check_cap("acceleration", def->acceleration));
    HX_TRY(hx_check_cap("max_torque", def->max_torque));
    HX_TRY(hx_check_positive("inertia", def->inertia));
    HX_TRY(hx_check_cap("fast_threshold", def->fast_threshold));
    HX_TRY(hx_check_positive("radius", def->radius));
    HX_TRY(hx_check_rgb("color", def->color));
    return hx_check_fraction("color", def->color.a);
}

hexa_status hexa_propeller_create(hexa_world *world, const hexa_propeller_def *def,
                                  hexa_device_id *propeller) {
    hx_object *host = NULL;
    hx_part *part = NULL;
    HX_TRY(check_def(def));
    HX_REQUIRE(propeller);
    HX_TRY(hx_device_find_body(world, def->body, "center", def->center, &host));
    HX_TRY(hx_device_create(world, &PROPELLER, sizeof(propeller_device), host, def->user, propeller,
                            &part));
    propeller_device *made = (propeller_device *)part;
    made->def = *def;
    made->state.mode = HEXA_MOTOR_VELOCITY;
    made->def.axis = hexa_vec3_normalize(def->axis);
    return HEXA_OK;
}

hexa_status hexa_propeller_set_velocity(hexa_world *world, hexa_device_id propeller,
                                        double velocity) {
    hx_part *part = NULL;
    HX_TRY(hx_device_edit(world, &PROPELLER, propeller, &part));
    HX_TRY(hx_check_finite("velocity", velocity));
    propeller_device *found = (propeller_device *)part;
    double top = found->def.max_velocity;
    found->state.target_velocity = hx_clamp(velocity, -top, top);
    if (found->state.mode == HEXA_MOTOR_FORCE) {
        found->state.mode = HEXA_MOTOR_VELOCITY;
    }
    return HEXA_OK;
}

hexa_status hexa_propeller_set_position(hexa_world *world, hexa_device_id propeller,
                                        double position) {
    hx_part *part = NULL;
    HX_TRY(hx_device_edit(world, &PROPELLER, propeller, &part));
    HX_TRY(hx_check_motor_position(position));
    propeller_device *found = (propeller_device *)part;
    if (!isinf(position) && found->state.mode != HEXA_MOTOR_POSITION &&
        found->state.target_velocity == 0) {
        found->state.target_velocity = found->def.max_velocity;
    }
    found->state.mode = isinf(position) ? HEXA_MOTOR_VELOCITY : HEXA_MOTOR_POSITION;
    found->command = isinf(position) ? 0 : position;
    return HEXA_OK;
}

hexa_status hexa_propeller_set_torque(hexa_world *world, hexa_device_id propeller, double torque) {
    hx_part *part = NULL;
    HX_TRY(hx_device_edit(world, &PROPELLER, propeller, &part));
    HX_TRY(hx_check_within("torque", torque, -HEXA_MAX_FORCE, HEXA_MAX_FORCE));
    propeller_device *found = (propeller_device *)part;
    found->state.mode = HEXA_MOTOR_FORCE;
    found->command = hx_clamp(torque, -found->def.max_torque, found->def.max_torque);
    return HEXA_OK;
}

hexa_status hexa_propeller_set_acceleration(hexa_world *world, hexa_device_id propeller,
                                            double acceleration) {
    hx_part *part = NULL;
    HX_TRY(hx_device_edit(world, &PROPELLER, propeller, &part));
    HX_TRY(hx_check_cap("acceleration", acceleration));
    ((propeller_device *)part)->def.acceleration = acceleration;
    return HEXA_OK;
}

hexa_status hexa_propeller_get_def(const hexa_world *world, hexa_device_id propeller,
                                   hexa_propeller_def *def) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &PROPELLER, propeller, &part));
    HX_REQUIRE(def);
    *def = ((const propeller_device *)part)->def;
    def->user = part->object.user;
    return HEXA_OK;
}

hexa_status hexa_propeller_get_state(const hexa_world *world, hexa_device_id propeller,
                                     hexa_propeller_state *state) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &PROPELLER, propeller, &part));
    HX_REQUIRE(state);
    *state = ((const propeller_device *)part)->state;
    return HEXA_OK;
}

static hexa_status keep(hx_archive *archive, hx_part *part) {
    propeller_device *propeller = (propeller_device *)part;
    hexa_propeller_def *def = &propeller->def;
    hexa_propeller_state *state = &propeller->state;
    def->cookie = HX_COOKIE(*def);
    def->body = hx_device_body(part);
    HX_KEEP(archive, 1, HX_FAR, HX_XYZ(def->center), HX_XYZ(def->axis));
    HX_KEEP(archive, 2, HX_CHECKED_LATER, &def->thrust_constants[0], &def->thrust_constants[1],
            &def->torque_constants[0], &def->torque_constants[1], &def->max_velocity,
            &def->acceleration, &def->radius, HX_RGBA(def->color), &def->max_torque, &def->inertia,
            &def->fast_threshold);
    HX_KEEP(archive, 3, HX_FINITE, &state->target_velocity, &state->velocity, &state->angle,
            &state->thrust, &state->torque, &state->position, &propeller->command);
    HX_KEEP_INTEGER(archive, 4, state->mode, 0, HEXA_MOTOR_FORCE);
    HX_KEEP_FLAGS(archive, 5, &state->fast);
    return check_def(def);
}

const hx_part_format hx_propeller_format = {.type = &PROPELLER.part,
                                            .hosts = HX_ON(HX_BODY),
                                            .size = sizeof(propeller_device),
                                            .keep = keep};
