#include "common/build.h"
#include "devices/exhibits.h"

#define WHEEL_RADIUS 0.055
#define HALF_TRACK 0.115
#define DECK_RADIUS 0.1
#define DECK_HEIGHT 0.05
#define SKID_RADIUS 0.015

#define SPEED 0.4 // m/s
#define LAP_SECONDS 12.0
// A heading that swings as a sine closes a figure of eight if this, its amplitude, is the first
// zero of the Bessel function J0.
#define SWING 2.4048
#define HEADING_GAIN 5.0 // 1/s

#define RAYS 60
#define LIDAR_FIELD (1.2 * HEXA_PI)
#define LIDAR_RANGE 2.0 // m
#define CLEARANCE 0.18  // m on each side of its middle that it keeps clear
#define TOO_NEAR 0.36   // m ahead, at which it turns away
#define FAR_ENOUGH 0.6  // m ahead, at which it goes straight again
#define DODGE_RATE 2.5  // rad/s

#define WALL_HEIGHT 0.13
#define WALL_THICKNESS 0.03

// It stands on its wheels and on a slippery skid behind them, over which its weight leans.
static hexa_shape_id add_chassis(hexa_world *world, hexa_body_id body) {
    hexa_shape_id deck =
        example_add_shape(world, body,
                          example_shape(hexa_geometry_cylinder(DECK_RADIUS, DECK_HEIGHT),
                                        hexa_pose_at(-0.025, 0, 0), 0xF1F3F5));
    hexa_shape_def skid =
        example_shape(hexa_geometry_sphere(SKID_RADIUS),
                      hexa_pose_at(-0.1, 0, SKID_RADIUS - WHEEL_RADIUS), STAND_COLOR);
    skid.material.friction = 0;
    example_add_shape(world, body, skid);
    return deck;
}

static void add_wheel(drawing_rover *rover, hexa_world *world, hexa_pose chassis, int side) {
    hexa_pose hub = hexa_pose_mul(chassis, hexa_pose_at(0, side ? -HALF_TRACK : HALF_TRACK, 0));
    hexa_body_id wheel = example_add_body(world, HEXA_BODY_DYNAMIC, hub);
    example_add_shape(world, wheel,
                      example_shape(hexa_geometry_cylinder(WHEEL_RADIUS, 0.02),
                                    exhibit_across((hexa_vec3){0, 0, 0}), 0x2B2F36));
    example_add_trim(world, wheel,
                     example_shape(hexa_geometry_box(1.5 * WHEEL_RADIUS, 0.023, 0.012),
                                   hexa_pose_identity(), 0xF1F3F5));

    hexa_motor_def motor = hexa_motor_def_default();
    hexa_encoder_def encoder = hexa_encoder_def_default();
    motor.mount = encoder.mount =
        exhibit_join(world, HEXA_JOINT_HINGE, rover->body, wheel, hub.position,
                     hexa_quat_rotate(hub.rotation, (hexa_vec3){0, 1, 0}));
    motor.max_velocity = 20;
    motor.acceleration = 40;
    encoder.resolution = 2 * HEXA_PI / 1024;
    example_require(hexa_motor_create(world, &motor, &rover->motors[side]));
    example_require(hexa_encoder_create(world, &encoder, &rover->encoders[side]));
}

static void add_leds(drawing_rover *rover, hexa_world *world) {
    const hexa_color colors[] = {hexa_color_from_rgb(0xFF2020), hexa_color_from_rgb(0x20E040)};
    const hexa_color amber = hexa_color_from_rgb(0xFFB000);
    hexa_led_def def = hexa_led_def_default();
    def.body = rover->body;
    def.radius = 0.024;
    def.position = (hexa_vec3){-0.055, 0.05, DECK_HEIGHT / 2 + 0.01};
    def.colors = colors;
    def.color_count = 2;
    example_require(hexa_led_create(world, &def, &rover->listed_led));

    def.position.y = -0.05;
    def.gradual = true;
    def.colors = &amber;
    def.color_count = 1;
    example_require(hexa_led_create(world, &def, &rover->gradual_led));

    def.position = (hexa_vec3){0.035, 0, def.position.z};
    def.color_count = 0;
    example_require(hexa_led_create(world, &def, &rover->rgb_led));
}

static void add_sensors(drawing_rover *rover, hexa_world *world, hexa_shape_id deck) {
    hexa_lidar_def lidar = hexa_lidar_def_default();
    lidar.base.body = rover->body;
    lidar.base.pose.position.z = WHEEL_RADIUS + 0.01; // so that it sees over the wheels
    lidar.base.noise = 0.003;
    lidar.columns = RAYS;
    lidar.field_of_view = LIDAR_FIELD;
    lidar.max_range = LIDAR_RANGE;
    example_require(hexa_lidar_create(world, &lidar, &rover->lidar));

    hexa_touch_sensor_def bumper = hexa_touch_sensor_def_default();
    bumper.base.body = rover->body;
    bumper.shape = deck;
    example_require(hexa_touch_sensor_create(world, &bumper, &rover->bumper));
    rover->nearest = LIDAR_RANGE;
}

// Four walls round the figure, whose left end is at `place`.
static void add_yard(hexa_world *world, hexa_vec3 place) {
    const hexa_vec3 half = {1.25, 0.6, 0};
    hexa_vec3 middle = {place.x + 0.9, place.y, WALL_HEIGHT / 2};
    for (int side = -1; side <= 1; side += 2) {
        example_add_shape(world, HEXA_BODY_WORLD,
                          example_shape(hexa_geometry_box(2 * half.x + WALL_THICKNESS,
                                                          WALL_THICKNESS, WALL_HEIGHT),
                                        hexa_pose_at(middle.x, middle.y + side * half.y, middle.z),
                                        STAND_COLOR));
        example_add_shape(world, HEXA_BODY_WORLD,
                          example_shape(hexa_geometry_box(WALL_THICKNESS, 2 * half.y, WALL_HEIGHT),
                                        hexa_pose_at(middle.x + side * half.x, middle.y, middle.z),
                                        STAND_COLOR));
    }
}

// It starts at the figure's left end.
void rover_build(drawing_rover *rover, hexa_world *world, hexa_vec3 place) {
    hexa_pose pose = {{place.x, place.y, WHEEL_RADIUS}, hexa_quat_from_rpy(0, 0, -HEXA_PI / 2)};
    rover->body = example_add_body(world, HEXA_BODY_DYNAMIC, pose);
    add_yard(world, place);
    add_sensors(rover, world, add_chassis(world, rover->body));
    add_wheel(rover, world, pose, 0);
    add_wheel(rover, world, pose, 1);
    add_leds(rover, world);

    hexa_pen_def pen = hexa_pen_def_default();
    pen.body = rover->body;
    pen.ink = (hexa_ink){.color = hexa_color_from_rgb(0x1437C8), .density = 1, .lead_size = 0.022};
    example_require(hexa_pen_create(world, &pen, &rover->pen));
}

static hexa_status drive(const drawing_rover *rover, hexa_world *world, double speed, double turn) {
    EXAMPLE_TRY(
        hexa_motor_run(world, rover->motors[0], (speed - turn * HALF_TRACK) / WHEEL_RADIUS));
    return hexa_motor_run(world, rover->motors[1], (speed + turn * HALF_TRACK) / WHEEL_RADIUS);
}

// It goes straight until something is in its path, and then turns to the side with more room.
static hexa_status roam(drawing_rover *rover, hexa_world *world) {
    hexa_vec3 points[RAYS];
    int count = 0;
    EXAMPLE_TRY(hexa_lidar_get_points(world, rover->lidar, points, RAYS, &count));
    double clear = LIDAR_RANGE;
    double crowding = 0; // on the left, less that on the right
    for (int i = 0; i < count; i++) {
        double range = hexa_vec3_length(points[i]);
        clear = points[i].x > 0 && fabs(points[i].y) < CLEARANCE ? fmin(clear, points[i].x) : clear;
        crowding += copysign(1 / range, points[i].y);
        rover->nearest = fmin(rover->nearest, range);
    }
    if (clear > FAR_ENOUGH) {
        rover->dodge = 0;
    } else if (clear < TOO_NEAR && rover->dodge == 0) {
        rover->dodge = crowding > 0 ? -1 : 1;
    }
    return drive(rover, world, rover->dodge == 0 ? SPEED : 0, rover->dodge * DODGE_RATE);
}

static hexa_status draw_eight(const drawing_rover *rover, hexa_world *world, double time) {
    double left = 0;
    double right = 0;
    EXAMPLE_TRY(hexa_encoder_get_position(world, rover->encoders[0], &left));
    EXAMPLE_TRY(hexa_encoder_get_position(world, rover->encoders[1], &right));
    double heading = (right - left) * WHEEL_RADIUS / (2 * HALF_TRACK);
    double rate = 2 * HEXA_PI / LAP_SECONDS;
    double turn =
        SWING * rate * cos(rate * time) + HEADING_GAIN * (SWING * sin(rate * time) - heading);
    return drive(rover, world, SPEED, turn);
}

// From 0 to 255 and back, once a turn.
static int wave(double turns) {
    return (int)lround(127.5 * (1 + cos(2 * HEXA_PI * turns)));
}

hexa_status rover_command(drawing_rover *rover, hexa_world *world, double time) {
    double hue = time / 3;
    hexa_touch_reading bumper;
    EXAMPLE_TRY(hexa_touch_sensor_get_reading(world, rover->bumper, &bumper));
    rover->bumps += bumper.touching;
    EXAMPLE_TRY(time < LAP_SECONDS ? draw_eight(rover, world, time) : roam(rover, world));
    EXAMPLE_TRY(hexa_led_set_value(world, rover->listed_led, (int)fmod(2 * time, 3)));
    EXAMPLE_TRY(hexa_led_set_value(world, rover->gradual_led, wave(time)));
    return hexa_led_set_value(world, rover->rgb_led,
                              wave(hue) * 0x10000 + wave(hue + 1.0 / 3) * 0x100 +
                                  wave(hue + 2.0 / 3));
}
