// --route: a follower turns the robot's measured pose into the gait's velocity.
#include <stdlib.h>

#include "walk/walk.h"

// In leg lengths.
#define LOOKAHEAD 0.25
#define TOLERANCE 0.01
#define OFF_THE_ROUTE 3.0

#define EASE 0.25          // the share of the gait's acceleration that the plan counts on
#define SLOWEST_SHARE 0.05 // of the pace: a run that averages less has failed
#define SPARE_TIME 30.0    // s for each point, to halt and turn there

static struct {
    const char *path;
    hexa_route *route;
    hexa_follower *follower;
    double top_speed;
    double pace; // m/s
    bool must_finish;

    hexa_car_state trip;
    hexa_route_projection torso;
    double squared_offsets; // summed over time, m^2 s
    double worst_offset;
} course;

static const example_option options[] = {
    {"--route", "FILE", "Walk a route or waypoint file once, at the pace of --vx.",
     .input = &course.path},
    {0},
};

static hexa_vec3 start_of(const hexa_route *route) {
    hexa_car_def def = hexa_car_def_default();
    def.route = route;
    hexa_car *car = NULL;
    hexa_car_state state;
    example_require(hexa_car_create(&def, &car));
    example_require(hexa_car_get_state(car, &state));
    hexa_car_destroy(car);
    hexa_route_def own;
    example_require(hexa_route_get_def(route, &own));
    return hexa_pose_unapply(own.frame, state.sample.position);
}

// A level copy that starts where the robot stands. It is not turned.
static hexa_route *bring_to_origin(const hexa_route *route) {
    hexa_route_def def;
    example_require(hexa_route_get_def(route, &def));
    hexa_vec3 start = start_of(route);
    hexa_road_point *points = example_resize(NULL, (size_t)def.point_count, sizeof *points);
    for (int i = 0; i < def.point_count; i++) {
        example_require(hexa_route_get_point(route, i, &points[i], NULL));
        points[i].position = hexa_vec3_sub(points[i].position, start);
        points[i].position.z = 0;
    }
    def.points = points;
    def.waypoints = NULL;
    def.frame = hexa_pose_identity();
    hexa_route *moved = NULL;
    example_require(hexa_route_create(&def, &moved));
    free(points);
    if (hypot(start.x, start.y) > 1e-6) {
        example_warn("%s starts at %g, %g: it is moved to the robot, at 0, 0", course.path, start.x,
                     start.y);
    }
    return moved;
}

static void configure(walk_state *walk) {
    if (!course.path) {
        return;
    }
    hexa_gait_velocity asked = walk->command;
    if (asked.vy != 0 || asked.wz != 0) {
        example_refuse("--route does the steering, so it takes no --vy or --wz");
    }
    if (walk->command_given && asked.vx < 1e-4) {
        example_refuse("--route needs a --vx of at least 0.0001 m/s, not %g", asked.vx);
    }
    hexa_route *loaded = NULL;
    int count = 0;
    example_require(hexa_route_load(course.path, NULL, &loaded, 1, &count));
    if (count > 1) {
        example_warn("%s holds %d routes: walking the first", course.path, count);
    }
    course.route = bring_to_origin(loaded);
    hexa_route_destroy(loaded);
    course.must_finish = walk->options->seconds == 0;
    walk->steered = true;
}

static void build(walk_state *walk) {
    if (!course.route) {
        return;
    }
    hexa_gait_velocity top;
    example_require(hexa_gait_get_top_velocity(walk->gait, (hexa_gait_velocity){1, 0, 0}, &top));
    course.top_speed = top.vx;
    course.pace = fmin(walk->command.vx, top.vx);
    if (walk->command.vx > 1.01 * top.vx) {
        example_warn("the legs allow only %.3g m/s", top.vx);
    }

    hexa_follower_def def = hexa_follower_def_default();
    def.car.route = course.route;
    def.car.top_speed = course.top_speed;
    def.car.acceleration = def.car.braking = EASE * walk->gait_def.acceleration;
    def.car.lateral_acceleration = def.car.acceleration;
    def.sidesteps = true;
    def.lookahead = LOOKAHEAD * walk->info.leg_length;
    def.tolerance = TOLERANCE * walk->info.leg_length;
    example_require(hexa_follower_create(&def, &course.follower));
    example_require(hexa_follower_get_state(course.follower, &course.trip));
    course.torso.sample = course.trip.sample;

    hexa_route_def route;
    example_require(hexa_route_get_def(course.route, &route));
    walk->scene.seconds = hexa_route_get_length(course.route) / (SLOWEST_SHARE * course.pace) +
                          SPARE_TIME * route.point_count;
}

// The gait sways the torso to keep its balance, and steering should not fight that.
static hexa_status step(walk_state *walk, double seconds, const example_input *input) {
    if (!course.route) {
        return HEXA_OK;
    }
    course.must_finish = course.must_finish && !input->live;
    course.pace = fmin(fmax(walk->command.vx, 0), course.top_speed);
    hexa_gait_state gait;
    EXAMPLE_TRY(hexa_gait_get_state(walk->gait, &gait));
    hexa_pose ground = hexa_pose_mul(walk->state.pose, hexa_pose_invert(gait.body));
    hexa_follower_command command;
    EXAMPLE_TRY(hexa_follower_step(course.follower, ground,
                                   hypot(gait.velocity.vx, gait.velocity.vy),
                                   course.pace / course.top_speed, seconds, &command));
    walk->command = (hexa_gait_velocity){command.velocity.x, command.velocity.y, command.yaw_rate};
    return hexa_follower_get_state(course.follower, &course.trip);
}

static void observe(walk_state *walk, double seconds) {
    if (!course.route) {
        return;
    }
    hexa_vec3 torso = walk->state.pose.position;
    hexa_route_project(course.route, torso, course.trip.sample.distance, walk->info.leg_length,
                       &course.torso);
    hexa_vec3 nearest = course.torso.sample.position;
    double offset = hypot(torso.x - nearest.x, torso.y - nearest.y);
    course.squared_offsets += offset * offset * seconds;
    course.worst_offset = fmax(course.worst_offset, offset);
    walk->command = (hexa_gait_velocity){course.pace, 0, 0}; // for the keys to change
}

static hexa_status draw(walk_state *walk, const hexa_draw *canvas) {
    (void)walk;
    return course.route ? hexa_route_draw(course.route, canvas) : HEXA_OK;
}

static int laps(void) {
    return course.trip.laps == 0 && course.trip.phase == HEXA_CAR_FINISHED ? 1
                                                                           : (int)course.trip.laps;
}

static bool has_strayed(const walk_state *walk) {
    return course.worst_offset > OFF_THE_ROUTE * walk->info.leg_length;
}

static bool finished(walk_state *walk) {
    return course.route && (laps() > 0 || has_strayed(walk) || walk->state.fell);
}

static const char *failure(walk_state *walk) {
    if (has_strayed(walk)) {
        return "the robot left its route";
    }
    return course.must_finish && laps() == 0 ? "the robot did not finish its route" : NULL;
}

static void summarize(walk_state *walk, cJSON *summary) {
    if (!course.route) {
        return;
    }
    cJSON_AddNumberToObject(summary, "route_length_m", hexa_route_get_length(course.route));
    cJSON_AddNumberToObject(summary, "laps", laps());
    cJSON_AddNumberToObject(summary, "cross_track_rms_m",
                            sqrt(course.squared_offsets / fmax(walk->time, 1e-12)));
    cJSON_AddNumberToObject(summary, "cross_track_max_m", course.worst_offset);
}

static void destroy(void) {
    hexa_follower_destroy(course.follower);
    hexa_route_destroy(course.route);
}

const walk_feature walk_route = {.needs_gait = true,
                                 .options = options,
                                 .configure = configure,
                                 .build = build,
                                 .step = step,
                                 .observe = observe,
                                 .draw = draw,
                                 .finished = finished,
                                 .failure = failure,
                                 .summarize = summarize,
                                 .destroy = destroy};
