#include "taxi/cab.h"

#include <hexa/body.h>
#include <hexa/query.h>
#include <hexa/world.h>

#include "common/report.h"
#include "taxi/town.h"

#define CAB_COLOR 0xF7C217
#define GLASS_COLOR 0x2B3A48
#define TYRE_COLOR 0x202225
#define LONGEST_CONTROL 0.02 // s between two looks at the road, at full size
#define USABLE_STEERING 0.8  // the share of the steering that a bend may take
#define BEND_SAMPLES 20000
#define ROAD_WIDTH 9.0 // m, at full size
#define ROAD_COLOR 0x4A4D52

double cab_scale_for(const hexa_route *route) {
    static const double scales[] = {1, 0.5, 0.2, 0.1, 0.05};
    static const size_t last = sizeof scales / sizeof *scales - 1;
    double tightest = 0;
    for (int i = 0; !route_def(route).geographic && i < BEND_SAMPLES; i++) {
        double distance = hexa_route_get_length(route) * i / BEND_SAMPLES;
        tightest = fmax(tightest, fabs(route_at(route, distance).curvature));
    }
    hexa_vehicle_def full = hexa_vehicle_def_default();
    double sharpest = tan(USABLE_STEERING * full.max_steering) / full.wheelbase;
    size_t choice = 0;
    while (choice < last && tightest * scales[choice] > sharpest) {
        choice++;
    }
    return scales[choice];
}

static void add_shape(const taxi_cab *cab, hexa_geometry geometry, hexa_pose pose, uint32_t rgb) {
    hexa_shape_def shape = hexa_shape_def_default();
    shape.geometry = geometry;
    shape.pose = pose;
    shape.color = hexa_color_from_rgb(rgb);
    example_require(hexa_shape_create(cab->world, cab->body, &shape, NULL));
}

// `size` and `at` are at full size, from the ground under the taxi's middle.
static void add_box(const taxi_cab *cab, hexa_vec3 size, hexa_vec3 at, uint32_t rgb) {
    double s = cab->scale;
    add_shape(cab, hexa_geometry_box(s * size.x, s * size.y, s * size.z),
              hexa_pose_at(cab->middle + s * at.x, s * at.y, s * at.z), rgb);
}

static void add_cabin(const taxi_cab *cab) {
    add_box(cab, (hexa_vec3){2.2, 1.56, 0.48}, (hexa_vec3){-0.25, 0, 1.09}, GLASS_COLOR);
    add_box(cab, (hexa_vec3){2.24, 1.6, 0.06}, (hexa_vec3){-0.25, 0, 1.36}, CAB_COLOR);
    add_box(cab, (hexa_vec3){0.25, 0.7, 0.18}, (hexa_vec3){-0.1, 0, 1.48}, 0xFFFFFF);
}

static void make_kinematic(taxi_cab *cab) {
    const hexa_vehicle_def *build = &cab->vehicle_def;
    hexa_body_def body = hexa_body_def_default();
    body.kind = HEXA_BODY_KINEMATIC;
    body.pose = cab->pose;
    example_require(hexa_body_create(cab->world, &body, &cab->body));
    hexa_vec3 size = build->chassis_size;
    add_shape(cab, hexa_geometry_box(size.x, size.y, size.z),
              hexa_pose_at(0, 0, build->chassis_center.z), CAB_COLOR);
    for (int wheel = 0; wheel < HEXA_VEHICLE_WHEELS; wheel++) {
        hexa_vec3 hub = {build->wheelbase * (wheel < 2 ? 0.5 : -0.5),
                         build->track * (wheel % 2 == 0 ? 0.5 : -0.5), build->wheel_radius};
        add_shape(cab, hexa_geometry_cylinder(build->wheel_radius, build->wheel_width),
                  hexa_pose_make(hub, hexa_quat_from_rpy(HEXA_PI / 2, 0, 0)), TYRE_COLOR);
    }
}

static void add_level_ground(const taxi_cab *cab) {
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_plane();
    ground.pose.position.z = cab->pose.position.z;
    ground.color.a = 0; // the scenery draws it
    example_require(hexa_shape_create(cab->world, HEXA_BODY_WORLD, &ground, NULL));
}

// A road is smoother than its route, so the taxi's height is taken from the road itself.
static void add_road(taxi_cab *cab) {
    hexa_shape_def road = hexa_shape_def_default();
    road.color = hexa_color_from_rgb(ROAD_COLOR);
    example_require(hexa_route_create_road(cab->limits.route, cab->world, ROAD_WIDTH * cab->scale,
                                           &road, NULL));
    double lift = 0;
    for (int wheel = 0; wheel < HEXA_VEHICLE_WHEELS; wheel++) {
        hexa_vec3 above = {wheel < 2 ? cab->vehicle_def.wheelbase : 0,
                           cab->vehicle_def.track * (wheel % 2 - 0.5), cab->scale};
        hexa_ray_hit hit;
        example_require(
            hexa_world_cast_ray(cab->world, hexa_pose_apply(cab->pose, above),
                                hexa_quat_rotate(cab->pose.rotation, (hexa_vec3){0, 0, -1}),
                                2 * cab->scale, NULL, &hit));
        lift = fmax(lift, hit.found ? cab->scale - hit.distance : 0);
    }
    cab->pose = hexa_pose_mul(cab->pose, hexa_pose_at(0, 0, lift));
    cab->on_road = true;
}

static void make_physical(taxi_cab *cab) {
    if (route_is_level(cab->limits.route)) {
        add_level_ground(cab);
    } else {
        add_road(cab);
    }
    hexa_vehicle_parts parts;
    cab->vehicle_def.pose = cab->pose;
    example_require(hexa_vehicle_create(cab->world, &cab->vehicle_def, &cab->vehicle));
    example_require(hexa_vehicle_get_parts(cab->world, cab->vehicle, &parts));
    cab->body = parts.chassis;
    cab->middle = cab->vehicle_def.chassis_center.x;

    if (cab->limits.top_speed > cab->vehicle_def.top_speed) {
        example_warn("the vehicle goes no faster than %.3g m/s", cab->vehicle_def.top_speed);
        cab->limits.top_speed = cab->vehicle_def.top_speed;
    }
    hexa_follower_def follower = hexa_vehicle_def_to_follower(cab->vehicle_def);
    follower.car = cab->limits;
    example_require(hexa_follower_create(&follower, &cab->follower));
    hexa_car_destroy(cab->car);
    cab->car = NULL;
}

static double facing(hexa_route_sample sample) {
    return sample.heading - (sample.reverse ? HEXA_PI : 0);
}

void cab_create(taxi_cab *cab, hexa_car_def limits, cab_request request) {
    bool physical = request.physical;
    double scale = request.scale;
    *cab = (taxi_cab){.limits = limits, .scale = scale};
    cab->vehicle_def = hexa_vehicle_def_scale(hexa_vehicle_def_default(), scale);
    cab->vehicle_def.tyre = request.slips ? hexa_tyre_road() : cab->vehicle_def.tyre;
    cab->vehicle_def.color = hexa_color_from_rgb(CAB_COLOR);

    hexa_world_def world = hexa_world_def_default();
    world.max_substep *= physical ? fmin(sqrt(scale), 1) : 1;
    example_require(hexa_world_create(&world, &cab->world));
    example_require(hexa_car_create(&limits, &cab->car));
    example_require(hexa_car_get_state(cab->car, &cab->trip));
    cab->pose = hexa_route_sample_to_pose(cab->trip.sample);
    cab->yaw = facing(cab->trip.sample);
    if (physical) {
        make_physical(cab);
    } else {
        make_kinematic(cab);
    }
    add_cabin(cab);
}

void cab_free(taxi_cab *cab) {
    hexa_car_destroy(cab->car);
    hexa_follower_destroy(cab->follower);
    hexa_world_destroy(cab->world);
}

static hexa_status step_kinematic(taxi_cab *cab, double throttle, double seconds) {
    EXAMPLE_TRY(hexa_car_step(cab->car, throttle, seconds));
    EXAMPLE_TRY(hexa_car_move_body(cab->car, cab->world, cab->body));
    EXAMPLE_TRY(hexa_world_step(cab->world, seconds));
    EXAMPLE_TRY(hexa_car_get_state(cab->car, &cab->trip));
    cab->yaw = facing(cab->trip.sample);
    cab->speed = cab->trip.sample.reverse ? -cab->trip.speed : cab->trip.speed;
    return hexa_body_get_pose(cab->world, cab->body, &cab->pose);
}

static hexa_status step_physical(taxi_cab *cab, double throttle, double seconds) {
    hexa_follower_command command;
    hexa_vehicle_state state;
    EXAMPLE_TRY(
        hexa_vehicle_follow(cab->world, cab->vehicle, cab->follower, throttle, seconds, &command));
    EXAMPLE_TRY(hexa_world_step(cab->world, seconds));
    EXAMPLE_TRY(hexa_vehicle_get_state(cab->world, cab->vehicle, &state));
    cab->pose = state.pose;
    cab->yaw += hexa_angle_wrap(hexa_quat_to_rpy(state.pose.rotation).z - cab->yaw);
    cab->speed = state.speed;
    cab->offset = command.offset;
    return hexa_follower_get_state(cab->follower, &cab->trip);
}

hexa_status cab_step(taxi_cab *cab, double throttle, double seconds) {
    if (cab->car) {
        return step_kinematic(cab, throttle, seconds);
    }
    int parts = (int)ceil(seconds / (LONGEST_CONTROL * sqrt(cab->scale)) * (1 - 1e-9));
    for (int i = 0; i < parts; i++) {
        EXAMPLE_TRY(step_physical(cab, throttle, seconds / parts));
    }
    return HEXA_OK;
}

bool cab_poll_event(taxi_cab *cab, hexa_car_event *event) {
    return cab->car ? hexa_car_poll_event(cab->car, event)
                    : hexa_follower_poll_event(cab->follower, event);
}
