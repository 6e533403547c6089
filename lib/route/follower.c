// A follower steers a body along a route. The route's curvature is fed forward, so feedback has
// only small errors to correct.
#include <hexa/follower.h>

#include "base/check.h"
#include "base/maths.h"
#include "base/scalar.h"
#include "route/car.h"
#include "route/shortcut.h"

// A step in curvature is spread over this share of the lookahead. Over much less, starting the body
// turning would take more grip than tyres have.
#define BLEND 0.75

#define CUSP_MARGIN 1e-7 // m, which keeps a search on its own side of a cusp
#define CAUTION 0.8      // the share of its braking that it counts on before a shortcut

struct hexa_follower {
    hexa_follower_def def;
    hexa_car *car;
    hexa_route_sample nearest; // to the body at the last step; unlike progress, it can go back
    double section_start, section_end; // the stretch between two cusps that it is on
    bool tight;                        // the route has corners to cut
    hx_shortcut cut;                   // that it is taking
};

// The body in the route's frame.
typedef struct body_state {
    hexa_vec3 position;
    double yaw;
    double speed; // not negative
} body_state;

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
    HX_TRY(hx_check_magnitude("wheelbase", def->wheelbase));
    HX_TRY(hx_check_magnitude("lookahead", def->lookahead));
    HX_TRY(check_time("lookahead_time", def->lookahead_time));
    HX_TRY(check_time("lag", def->lag));
    HX_TRY(hx_check_magnitude("tolerance", def->tolerance));
    HX_TRY(hx_check_within("min_radius", def->min_radius, 0, 1e9));
    HX_TRY(hx_check_fraction("drift", def->drift));
    HX_TRY(hexa_car_size(&def->car, size));
    *size += sizeof(hexa_follower);
    return HEXA_OK;
}

static double progress(const hexa_car *car) {
    return hx_progress_distance(&car->motion, car->def.route);
}

static void begin_section(hexa_follower *follower, double distance) {
    const hexa_route *route = follower->def.car.route;
    follower->nearest = hx_route_sample(route, distance);
    follower->section_start = route->reverses ? distance : -HEXA_UNLIMITED;
    follower->section_end = hx_route_next_cusp(route, distance) - CUSP_MARGIN;
    follower->cut.side = 0;
}

static double within_section(const hexa_follower *follower, double distance) {
    return hx_clamp(distance, follower->section_start, follower->section_end);
}

hexa_status hexa_follower_init(void *buffer, size_t size, const hexa_follower_def *def,
                               hexa_follower **follower) {
    HX_REQUIRE(follower);
    size_t needed = 0;
    HX_TRY(hexa_follower_size(def, &needed));
    HX_TRY(hx_check_buffer(buffer, size, needed));
    hexa_follower *made = buffer;
    HX_TRY(hexa_car_init(made + 1, size - sizeof *made, &def->car, &made->car));
    made->def = *def;
    made->tight = hx_route_is_tight(def->car.route, def->min_radius);
    begin_section(made, progress(made->car));
    *follower = made;
    return HEXA_OK;
}

static hexa_route_projection search(const hexa_follower *follower, hexa_vec3 position,
                                    double around, double window) {
    if (around - window < follower->section_start || around + window > follower->section_end) {
        double from = within_section(follower, around - window);
        window = (within_section(follower, around + window) - from) / 2;
        around = from + window;
    }
    return hx_route_project(follower->def.car.route, position, around, window);
}

static hexa_route_projection search_ahead(const hexa_follower *follower, hexa_vec3 position,
                                          double reach) {
    return search(follower, position, follower->nearest.distance + reach / 2, reach / 2);
}

// Finds the nearest place on the route. It must lie within twice the body's distance from the last
// one, and searching no farther keeps to one branch of a crossing. The search never goes back round
// a sharp corner, where the road behind is as near as the road ahead.
static void locate(hexa_follower *follower, hexa_vec3 position) {
    const hexa_route *route = follower->def.car.route;
    hexa_route_sample last = follower->nearest;
    double reach = 2 * hx_hypot(position.x - last.position.x, position.y - last.position.y);
    hexa_route_projection found;
    if (follower->cut.side != 0) {
        double far = follower->cut.exit.distance + HX_SHORTCUT_REACH * follower->def.min_radius;
        found = search_ahead(follower, position, hx_max(reach, far - last.distance));
    } else {
        found = search(follower, position, last.distance, reach);
        if (found.sample.distance < last.distance &&
            fabs(found.sample.heading - last.heading) > HEXA_PI / 2) {
            found = search_ahead(follower, position, reach);
        }
    }
    // Rounding must not leave a body that has overrun a corner on the road before it.
    double beyond = found.sample.distance * (1 + 1e-14);
    if (fabs(hx_route_sample(route, beyond).heading - found.sample.heading) > 1e-3) {
        found = search(follower, position, beyond, 0);
    }
    follower->nearest = found.sample;
}

static void record_progress(hexa_follower *follower) {
    hexa_car *car = follower->car;
    const hexa_route *route = car->def.route;
    hx_halt halt = hx_car_next_halt(car);
    double reached = hx_max(follower->nearest.distance, progress(car));
    if (reached >= (double)halt.lap * route->length + halt.distance - follower->def.tolerance) {
        hx_car_arrive(car);
        return;
    }
    if (reached >= follower->section_end - follower->def.tolerance) {
        reached = follower->section_end + 2 * CUSP_MARGIN;
        car->motion.speed = 0;
        begin_section(follower, reached);
    }
    car->motion = hx_progress_at(route, reached, car->motion.speed);
    hx_car_pass_points(car);
}

// The mean speed at which the car controller would drive on from here, so that a body that obeys
// cannot overrun a halt, however long the step.
static void plan_speed(hexa_follower *follower, double aim, double seconds,
                       hexa_follower_command *command) {
    hexa_car *car = follower->car;
    hx_halt halt = hx_car_next_halt(car);
    if (follower->section_end < (double)halt.lap * car->def.route->length + halt.distance) {
        halt = (hx_halt){0, follower->section_end};
    }
    hx_progress ahead = car->motion;
    double left = seconds;
    hx_pace_drive(&car->pace, &ahead, aim, halt, &left);
    command->speed =
        hx_max(hx_progress_distance(&ahead, car->def.route) - progress(car), 0) / seconds;
    command->acceleration = hx_max((ahead.speed - car->motion.speed) / seconds, -car->def.braking);
    car->motion.speed = ahead.speed;
}

static void advance_trip(hexa_follower *follower, double aim, double seconds,
                         hexa_follower_command *command) {
    hexa_car *car = follower->car;
    car->time += car->phase == HEXA_CAR_FINISHED ? 0 : seconds;
    if (car->phase == HEXA_CAR_DWELLING) {
        hx_car_dwell(car, &seconds);
    } else if (car->phase == HEXA_CAR_DRIVING) {
        plan_speed(follower, aim, seconds, command);
    }
}

// Begins a shortcut when it is time. Returns the highest speed from which to make the next one.
static double watch_corners(hexa_follower *follower, double speed, double seconds) {
    const hexa_follower_def *def = &follower->def;
    if (!follower->tight) {
        return HEXA_UNLIMITED;
    }
    double room = 0;
    double braking = CAUTION * def->car.braking;
    if (follower->cut.side == 0) {
        double lead = speed * (def->lag + seconds) + BLEND * def->lookahead / 2;
        double sight =
            lead + speed * speed / (2 * braking) + 2 * HX_SHORTCUT_REACH * def->min_radius;
        hx_shortcut next = hx_shortcut_find(
            def->car.route, follower->nearest,
            within_section(follower, follower->nearest.distance + sight), def->min_radius);
        room = hx_max(next.way - lead, 0);
        follower->cut = room == 0 ? next : follower->cut;
    }
    return sqrt(def->car.lateral_acceleration * def->min_radius + 2 * braking * room);
}

// False if the body is on no shortcut. At the end of one, it is on the road beyond the corner.
static bool steer_shortcut(hexa_follower *follower, const body_state *body, double *curvature) {
    hx_shortcut *cut = &follower->cut;
    double heading = body->yaw + (follower->nearest.reverse ? HEXA_PI : 0);
    if (cut->side == 0 ||
        hx_shortcut_steer(cut, body->position, heading, follower->def.min_radius, curvature)) {
        return cut->side != 0;
    }
    if (follower->nearest.distance < cut->exit.distance) {
        follower->nearest = cut->exit;
    }
    cut->side = 0;
    return true;
}

static double mean_curvature(const hexa_follower *follower, double middle, double span) {
    const hexa_route *route = follower->def.car.route;
    hexa_route_sample from = hx_route_sample(route, within_section(follower, middle - span / 2));
    hexa_route_sample to = hx_route_sample(route, within_section(follower, middle + span / 2));
    double way = to.distance - from.distance;
    return way > 0 ? (to.heading - from.heading) / way : to.curvature;
}

static void hold_arc(const hexa_follower_def *def, double curvature,
                     hexa_follower_command *command) {
    double forward = command->reverse ? -1 : 1;
    command->steering_angle = forward * hx_atan(def->wheelbase * curvature);
    command->velocity = (hexa_vec3){forward * command->speed, 0, 0};
    command->yaw_rate = command->speed * curvature;
}

// Turns toward a heading that closes the offset. Small errors decay with critical damping, over
// about one lookahead.
static void steer(const hexa_follower_def *def, double lookahead, double curvature,
                  hexa_follower_command *command) {
    double approach = -hx_atan(command->offset / (2 * lookahead));
    approach += def->drift * command->speed * command->speed * curvature;
    hold_arc(def, curvature + 2 / lookahead * hexa_angle_wrap(approach - command->heading_error),
             command);
}

// For a body that can move sideways: corrects the offset and the heading separately, each with the
// lookahead as its length constant.
static void sidestep(double lookahead, double curvature, hexa_follower_command *command) {
    double course = -hx_atan(command->offset / lookahead) - command->heading_error;
    double speed = command->reverse ? -command->speed : command->speed;
    command->velocity = (hexa_vec3){speed * hx_cos(course), speed * hx_sin(course), 0};
    command->yaw_rate = command->speed * (curvature - command->heading_error / lookahead);
}

static void choose_turn(hexa_follower *follower, const body_state *body, double seconds,
                        hexa_follower_command *command) {
    const hexa_follower_def *def = &follower->def;
    double curvature = 0;
    if (steer_shortcut(follower, body, &curvature)) {
        hold_arc(def, curvature, command);
        return;
    }
    // Feedback that is quicker than the steps would overshoot.
    double way = hx_max(body->speed, command->speed) * seconds;
    double lookahead = hx_max(hx_max(def->lookahead, body->speed * def->lookahead_time), 3 * way);
    curvature =
        mean_curvature(follower, follower->nearest.distance + body->speed * def->lag + way / 2,
                       hx_max(BLEND * lookahead, way));
    if (def->sidesteps) {
        sidestep(lookahead, curvature, command);
    } else {
        steer(def, lookahead, curvature, command);
    }
}

static body_state see_body(const hexa_route *route, hexa_pose pose, double speed) {
    hexa_vec3 forward = hexa_quat_rotate(hexa_quat_normalize(pose.rotation), (hexa_vec3){1, 0, 0});
    forward = hexa_quat_unrotate(route->def.frame.rotation, forward);
    return (body_state){hexa_pose_unapply(route->def.frame, pose.position),
                        hx_atan2(forward.y, forward.x), fabs(speed)};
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

    body_state body = see_body(follower->def.car.route, pose, speed);
    locate(follower, body.position);
    if (follower->car->phase == HEXA_CAR_DRIVING) {
        record_progress(follower);
    }
    hexa_route_sample place = follower->nearest;
    *command = (hexa_follower_command){
        .offset = hx_seen_from(place.position, place.heading, body.position).y,
        .heading_error = hexa_angle_wrap(body.yaw + (place.reverse ? HEXA_PI : 0) - place.heading),
        .reverse = place.reverse,
    };
    double aim = hx_min(throttle * follower->def.car.top_speed,
                        watch_corners(follower, body.speed, seconds));
    advance_trip(follower, aim, seconds, command);
    choose_turn(follower, &body, seconds, command);
    return HEXA_OK;
}

const hexa_route *hx_follower_route(const hexa_follower *follower) {
    return follower->def.car.route;
}

hexa_status hexa_follower_get_state(const hexa_follower *follower, hexa_car_state *state) {
    HX_REQUIRE(follower);
    return hexa_car_get_state(follower->car, state);
}

bool hexa_follower_poll_event(hexa_follower *follower, hexa_car_event *event) {
    return follower && hexa_car_poll_event(follower->car, event);
}
