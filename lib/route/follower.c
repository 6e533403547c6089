// The route's own curvature is fed forward, so feedback has only small errors to mend.
#include <hexa/follower.h>

#include "base/check.h"
#include "base/scalar.h"
#include "route/car.h"

// A step in curvature is spread over this share of the lookahead. Over much less, starting the body
// turning would take more grip than tyres have.
#define BLEND 0.75

struct hexa_follower {
    hexa_follower_def def;
    hexa_car *car;
    hexa_route_sample nearest; // to the body at the last step; unlike progress, it can go back
};

_Static_assert(sizeof(hexa_follower) <= HEXA_FOLLOWER_SIZE(0) - HEXA_CAR_SIZE(0), "fixed part");

hexa_follower_def hexa_follower_def_default(void) {
    return (hexa_follower_def){
        .cookie = HX_COOKIE(hexa_follower_def),
        .car = hexa_car_def_default(),
        .wheelbase = 2.7,
        .lookahead = 2,
        .lookahead_time = 0.3,
        .lag = 0.05,
        .tolerance = 0.05,
    };
}

static hexa_status check_time(const char *field, double seconds) {
    return hx_check(seconds >= 0 && seconds <= 100, field, "must be from 0 to 100", seconds);
}

hexa_status hexa_follower_size(const hexa_follower_def *def, size_t *size) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_pace_check_rate("wheelbase", def->wheelbase));
    HX_TRY(hx_pace_check_rate("lookahead", def->lookahead));
    HX_TRY(check_time("lookahead_time", def->lookahead_time));
    HX_TRY(check_time("lag", def->lag));
    HX_TRY(hx_pace_check_rate("tolerance", def->tolerance));
    HX_TRY(hexa_car_size(&def->car, size));
    *size += sizeof(hexa_follower);
    return HEXA_OK;
}

static double progress(const hexa_car *car) {
    return hx_progress_distance(&car->motion, car->def.route);
}

hexa_status hexa_follower_init(void *buffer, size_t size, const hexa_follower_def *def,
                               hexa_follower **follower) {
    HX_REQUIRE(follower);
    size_t needed = 0;
    HX_TRY(hexa_follower_size(def, &needed));
    HX_TRY(hx_route_check_buffer(buffer, size, needed));
    hexa_follower *made = buffer;
    HX_TRY(hexa_car_init(made + 1, size - sizeof *made, &def->car, &made->car));
    made->def = *def;
    made->nearest = hx_route_sample(def->car.route, progress(made->car));
    *follower = made;
    return HEXA_OK;
}

// A nearer place than the last is within twice the body's distance from that one. Searching no
// further keeps to one branch of a crossing. Where the route doubles back, the road that led there
// is as near as the road on, so the search never returns round a sharp corner.
static hexa_route_projection locate(hexa_follower *follower, hexa_vec3 position) {
    const hexa_route *route = follower->def.car.route;
    hexa_route_sample last = follower->nearest;
    double reach = 2 * hypot(position.x - last.position.x, position.y - last.position.y);
    hexa_route_projection found = hx_route_project(route, position, last.distance, reach);
    if (found.sample.distance < last.distance &&
        fabs(found.sample.heading - last.heading) > HEXA_PI / 2) {
        found = hx_route_project(route, position, last.distance + reach / 2, reach / 2);
    }
    // Rounding must not leave a body that has overrun a corner on the road before it.
    double beyond = found.sample.distance * (1 + 1e-14);
    if (fabs(hx_route_sample(route, beyond).heading - found.sample.heading) > 1e-3) {
        found = hx_route_project(route, position, beyond, 0);
    }
    follower->nearest = found.sample;
    return found;
}

static void record_progress(hexa_follower *follower) {
    hexa_car *car = follower->car;
    const hexa_route *route = car->def.route;
    hx_halt halt = hx_car_next_halt(car);
    double reached = hx_max(follower->nearest.distance, progress(car));
    if (reached >= (double)halt.lap * route->length + halt.distance - follower->def.tolerance) {
        hx_car_arrive(car);
    } else {
        car->motion = hx_progress_at(route, reached, car->motion.speed);
        hx_car_pass_points(car);
    }
}

// The mean speed at which the car controller would drive on from here, so that a body that obeys
// cannot overrun a halt, however long the step.
static void plan_speed(hexa_car *car, double throttle, double seconds,
                       hexa_follower_command *command) {
    hx_progress ahead = car->motion;
    double left = seconds;
    hx_pace_drive(&car->pace, &ahead, throttle * car->def.top_speed, hx_car_next_halt(car), &left);
    command->speed =
        hx_max(hx_progress_distance(&ahead, car->def.route) - progress(car), 0) / seconds;
    command->acceleration = hx_max((ahead.speed - car->motion.speed) / seconds, -car->def.braking);
    car->motion.speed = ahead.speed;
}

static void advance_trip(hexa_follower *follower, double throttle, double seconds,
                         hexa_follower_command *command) {
    hexa_car *car = follower->car;
    if (car->phase == HEXA_CAR_DRIVING) {
        record_progress(follower);
    }
    car->time += car->phase == HEXA_CAR_FINISHED ? 0 : seconds;
    if (car->phase == HEXA_CAR_DWELLING) {
        hx_car_dwell(car, &seconds);
    } else if (car->phase == HEXA_CAR_DRIVING) {
        plan_speed(car, throttle, seconds, command);
    }
}

static double mean_curvature(const hexa_route *route, double middle, double span) {
    hexa_route_sample from = hx_route_sample(route, middle - span / 2);
    hexa_route_sample to = hx_route_sample(route, middle + span / 2);
    double way = to.distance - from.distance;
    return way > 0 ? (to.heading - from.heading) / way : to.curvature;
}

// Turns toward a heading that closes the offset. For small errors that is critically damped, with
// the lookahead as its length constant.
static void steer(const hexa_follower_def *def, double lookahead, double curvature,
                  hexa_follower_command *command) {
    double approach = -atan(command->offset / (2 * lookahead));
    curvature += 2 / lookahead * hexa_angle_wrap(approach - command->heading_error);
    command->steering_angle = atan(def->wheelbase * curvature);
    command->velocity = (hexa_vec3){command->speed, 0, 0};
    command->yaw_rate = command->speed * curvature;
}

// Mends the offset and the heading apart, each with the lookahead as its length constant.
static void sidestep(double lookahead, double curvature, hexa_follower_command *command) {
    double course = -atan(command->offset / lookahead) - command->heading_error;
    command->velocity = (hexa_vec3){command->speed * cos(course), command->speed * sin(course), 0};
    command->yaw_rate = command->speed * (curvature - command->heading_error / lookahead);
}

hexa_status hexa_follower_step(hexa_follower *follower, hexa_pose pose, double speed,
                               double throttle, double seconds, hexa_follower_command *command) {
    HX_REQUIRE(follower);
    HX_REQUIRE(command);
    HX_TRY(hx_check_pose("pose", pose));
    double reach = hexa_vec3_length(pose.position);
    HX_TRY(hx_check(reach <= 2 * HEXA_MAX_ROUTE_EXTENT, "pose", "is too far out", reach));
    HX_TRY(hx_check(fabs(speed) <= 1e6, "speed", "must be within 1e6", speed));
    HX_TRY(hx_check_positive("seconds", seconds));
    HX_TRY(hx_car_check_step(follower->car, throttle, seconds));

    const hexa_follower_def *def = &follower->def;
    hexa_route_projection found = locate(follower, pose.position);
    hexa_vec3 forward = hexa_quat_rotate(hexa_quat_normalize(pose.rotation), (hexa_vec3){1, 0, 0});
    *command = (hexa_follower_command){
        .offset = found.offset,
        .heading_error = hexa_angle_wrap(atan2(forward.y, forward.x) - found.sample.heading),
    };
    advance_trip(follower, throttle, seconds, command);

    // Feedback that is quicker than the steps would overshoot.
    double way = hx_max(fabs(speed), command->speed) * seconds;
    double lookahead = hx_max(hx_max(def->lookahead, fabs(speed) * def->lookahead_time), 3 * way);
    double curvature =
        mean_curvature(def->car.route, found.sample.distance + fabs(speed) * def->lag + way / 2,
                       hx_max(BLEND * lookahead, way));
    if (def->sidesteps) {
        sidestep(lookahead, curvature, command);
    } else {
        steer(def, lookahead, curvature, command);
    }
    return HEXA_OK;
}

hexa_status hexa_follower_get_state(const hexa_follower *follower, hexa_car_state *state) {
    HX_REQUIRE(follower);
    return hexa_car_get_state(follower->car, state);
}

bool hexa_follower_poll_event(hexa_follower *follower, hexa_car_event *event) {
    return follower && hexa_car_poll_event(follower->car, event);
}
