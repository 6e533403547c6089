// Motors, a brake, propellers, a pen, LEDs and a lidar at work.
#include <stdio.h>

#include "common/build.h"
#include "common/example.h"
#include "devices/exhibits.h"

#define INK_EVAPORATION 0.13 // 1/s

typedef struct exhibition {
    hexa_world *world;
    braked_wheel wheel;
    hexa_device_id slider;
    quadrotor craft;
    drawing_rover rover;
} exhibition;

typedef struct exhibit_readings {
    hexa_motor_state wheel;
    hexa_motor_state slider;
    hexa_body_state craft;
    double yaw;
    hexa_pose rover;
    int leds[3];
    int strokes;
} exhibit_readings;

static void build(exhibition *show) {
    hexa_world_def def = hexa_world_def_default();
    def.ink_evaporation = INK_EVAPORATION;
    example_require(hexa_world_create(&def, &show->world));
    example_add_shape(show->world, HEXA_BODY_WORLD,
                      example_shape(hexa_geometry_plane(), hexa_pose_identity(), 0xB8BEC6));
    wheel_build(&show->wheel, show->world, (hexa_vec3){-1.15, 0.5, 0});
    slider_build(&show->slider, show->world, (hexa_vec3){0, 0.6, 0});
    quadrotor_build(&show->craft, show->world, (hexa_vec3){1.05, 0.4, 0});
    rover_build(&show->rover, show->world, (hexa_vec3){-0.9, -0.55, 0});
}

static hexa_status step(void *context, double time, double seconds, const example_input *input) {
    (void)input;
    exhibition *show = context;
    EXAMPLE_TRY(wheel_command(&show->wheel, show->world, time));
    EXAMPLE_TRY(slider_command(show->slider, show->world, time));
    EXAMPLE_TRY(quadrotor_command(&show->craft, show->world, time));
    EXAMPLE_TRY(rover_command(&show->rover, show->world, time));
    return hexa_world_step(show->world, seconds);
}

static hexa_status draw_world(void *context, const hexa_draw *draw) {
    return hexa_world_draw(((const exhibition *)context)->world, draw);
}

static exhibit_readings take_readings(const exhibition *show) {
    const hexa_world *world = show->world;
    exhibit_readings now;
    example_require(hexa_motor_get_state(world, show->wheel.motor, &now.wheel));
    example_require(hexa_motor_get_state(world, show->slider, &now.slider));
    example_require(hexa_body_get_state(world, show->craft.body, &now.craft));
    example_require(hexa_body_get_pose(world, show->rover.body, &now.rover));
    example_require(hexa_led_get_value(world, show->rover.listed_led, &now.leds[0]));
    example_require(hexa_led_get_value(world, show->rover.gradual_led, &now.leds[1]));
    example_require(hexa_led_get_value(world, show->rover.rgb_led, &now.leds[2]));
    example_require(hexa_pen_get_strokes(world, show->rover.pen, NULL, 0, &now.strokes));
    now.yaw = hexa_quat_to_rpy(now.craft.pose.rotation).z;
    return now;
}

static void describe(void *context, char *text, size_t size) {
    const exhibition *show = context;
    exhibit_readings now = take_readings(show);
    (void)snprintf(text, size,
                   "wheel      %5.2f rad/s in %s mode, brake %s\n"
                   "slider     %5.2f m\n"
                   "quadrotor  %5.2f m up, yaw %.2f rad\n"
                   "rover      LEDs %d, %d, #%06X",
                   now.wheel.velocity, now.wheel.mode == HEXA_MOTOR_FORCE ? "torque" : "velocity",
                   show->wheel.braking ? "on" : "off", now.slider.position, now.craft.center.z,
                   now.yaw, now.leds[0], now.leds[1], (unsigned)now.leds[2]);
}

static void trace(void *context, double *row) {
    const exhibition *show = context;
    exhibit_readings now = take_readings(show);
    row[0] = now.wheel.velocity;
    row[1] = show->wheel.braking;
    row[2] = now.slider.position;
    row[3] = now.slider.target_position;
    row[4] = now.craft.center.z;
    row[5] = now.yaw;
    row[6] = now.rover.position.x;
    row[7] = now.rover.position.y;
}

static void summarize(void *context, cJSON *summary) {
    exhibit_readings now = take_readings(context);
    cJSON_AddNumberToObject(summary, "wheel_speed", now.wheel.velocity);
    cJSON_AddNumberToObject(summary, "slider_position_m", now.slider.position);
    cJSON_AddNumberToObject(summary, "quadrotor_height_m", now.craft.center.z);
    cJSON_AddNumberToObject(summary, "quadrotor_yaw_rate", now.craft.angular_velocity.z);
    cJSON_AddNumberToObject(summary, "strokes", now.strokes);
    const drawing_rover *rover = &((const exhibition *)context)->rover;
    cJSON_AddNumberToObject(summary, "rover_bumps", rover->bumps);
    cJSON_AddNumberToObject(summary, "rover_nearest_wall_m", rover->nearest);
}

int main(int argc, char **argv) {
    example_options options = example_parse(
        argc, argv, "devices",
        "A braked wheel, a slider, a quadrotor, and a robot with a pen, LEDs and a lidar.", NULL);
    exhibition show = {0};
    build(&show);
    example_scene scene = {
        .context = &show,
        .step_seconds = 0.01,
        .seconds = 14,
        .step = step,
        .draw = draw_world,
        .view = {.target = {0, 0, 0.25}, .radius = 1.0, .azimuth = -1.4, .elevation = 0.55},
        .status = describe,
        .trace_columns =
            "wheel_speed,brake,slider,slider_target,quadrotor_z,quadrotor_yaw,rover_x,rover_y",
        .trace = trace,
        .summarize = summarize};
    int status = example_run(&options, &scene);
    hexa_world_destroy(show.world);
    return status;
}
