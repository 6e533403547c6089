// Binding the pure controllers to bodies: a follower to a vehicle, and a car to a kinematic body.
#include <hexa/body.h>
#include <hexa/world.h>

#include "base/check.h"
#include "base/maths.h"
#include "base/scalar.h"
#include "route/car.h"
#include "vehicle/vehicle.h"

#define SPEED_RESPONSE 0.1    // s, in which an error of speed falls to about 1/e
#define PLANNED_STEERING 0.85 // the share of the steering that a planned arc takes
#define STANDARD_GRAVITY 9.81 // m/s^2

// The slip angle for each m/s^2, in a bend that is taken at `sideways`.
static double drift_of(const hexa_vehicle_def *def, double sideways) {
    double share = hx_min(sideways / (def->friction * STANDARD_GRAVITY), 1);
    return def->tyre.peak_slip * (1 - hx_cbrt(1 - share)) / sideways;
}

hexa_follower_def hexa_vehicle_def_to_follower(hexa_vehicle_def def) {
    hexa_follower_def follower = hexa_follower_def_default();
    double size = def.wheelbase / follower.wheelbase;
    follower.wheelbase = def.wheelbase;
    follower.lookahead *= size;
    follower.lookahead_time *= sqrt(size);
    follower.lag = 0.01 * sqrt(size);
    follower.tolerance *= size;
    follower.car.top_speed = hx_min(follower.car.top_speed, def.top_speed);
    follower.car.reverse_speed *= sqrt(size);
    follower.min_radius =
        def.max_steering > 1e-3 ? def.wheelbase / hx_tan(PLANNED_STEERING * def.max_steering) : 0;
    follower.drift = drift_of(&def, follower.car.lateral_acceleration);
    return follower;
}

// Refuses a route whose up is far from the world's, as when a y-up game forgets the route's frame.
// Two cases do no harm: a flat route that gravity makes no climb of, and a route with heights along
// which a body is only carried.
static hexa_status check_upright(const hexa_route *route, const hexa_world *world, bool on_wheels) {
    hexa_world_def settings;
    HX_TRY(hexa_world_get_def(world, &settings));
    hexa_vec3 down = hexa_quat_unrotate(route->def.frame.rotation, settings.gravity);
    hexa_vec3 extent = route->extent;
    bool upright = -down.z >= hx_hypot(down.x, down.y);
    double climb = fabs(down.x) * extent.x + fabs(down.y) * extent.y;
    bool harmless = extent.z > 0 ? !on_wheels : climb <= 1e-6 * hexa_vec3_length(down);
    return upright || harmless
               ? HEXA_OK
               : hx_fail(HEXA_ERROR_STATE, "route",
                         "has its up against gravity: set its frame to hexa_level_frame(up)");
}

// A rolling disc resists acceleration half as much again as its mass alone.
static double torque_for(const hexa_vehicle_def *def, double chassis_mass, double acceleration,
                         double gravity_ahead) {
    double wheels = HEXA_VEHICLE_WHEELS * def->wheel_mass;
    return def->wheel_radius *
           ((chassis_mass + 1.5 * wheels) * acceleration - (chassis_mass + wheels) * gravity_ahead);
}

static hexa_status choose_controls(const hx_vehicle *vehicle, const hexa_vehicle_state *state,
                                   const hexa_follower_command *command, double seconds,
                                   hexa_vehicle_controls *controls) {
    *controls = (hexa_vehicle_controls){command->steering_angle, 0, HEXA_UNLIMITED};
    if (command->speed == 0) {
        return HEXA_OK;
    }
    hexa_world_def settings;
    hexa_mass chassis;
    HX_TRY(hexa_world_get_def(vehicle->part.world, &settings));
    HX_TRY(hexa_body_get_mass(vehicle->part.world, vehicle->parts.chassis, &chassis));
    // The command's speed is the mean over the step.
    double forward = command->reverse ? -1 : 1;
    double shortfall =
        command->speed - command->acceleration * seconds / 2 - forward * state->speed;
    double acceleration = command->acceleration + shortfall / hx_max(SPEED_RESPONSE, seconds);
    hexa_vec3 gravity = hexa_quat_unrotate(state->pose.rotation, settings.gravity);
    double torque =
        torque_for(&vehicle->def, chassis.mass, acceleration,
                   forward * gravity.x + vehicle->def.tyre.rolling_resistance * gravity.z);
    controls->drive_torque = forward * hx_max(torque, 0);
    controls->brake_torque = hx_max(-torque, 0);
    return HEXA_OK;
}

hexa_status hexa_vehicle_follow(hexa_world *world, hexa_vehicle_id vehicle, hexa_follower *follower,
                                double throttle, double seconds, hexa_follower_command *command) {
    hx_vehicle *found = NULL;
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_vehicle_find(world, vehicle, &found));
    HX_REQUIRE(follower);
    HX_TRY(check_upright(hx_follower_route(follower), world, true));
    hexa_vehicle_state state;
    hexa_follower_command asked;
    hexa_vehicle_controls controls;
    HX_TRY(hexa_vehicle_get_state(world, vehicle, &state));
    HX_TRY(hexa_follower_step(follower, state.pose, state.speed, throttle, seconds, &asked));
    HX_TRY(choose_controls(found, &state, &asked, seconds, &controls));
    if (command) {
        *command = asked;
    }
    return hexa_vehicle_set_controls(world, vehicle, controls);
}

hexa_status hexa_car_move_body(const hexa_car *car, hexa_world *world, hexa_body_id body) {
    hexa_car_state state;
    HX_TRY(hexa_car_get_state(car, &state));
    HX_TRY(check_upright(car->def.route, world, false));
    return hexa_body_set_target(world, body, hexa_route_sample_to_pose(state.sample));
}
