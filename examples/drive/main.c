// Walks a real robot over a serial port or I2C, by keyboard or gamepad, or calibrates its servos.
#include "common/output.h"
#include "common/robot_options.h"
#include "drive/drive.h"

#define TICK_RATE 50 // Hz

static const char *gait_path;
static const char *out_path;
static bool calibrate;
static hexa_gait_velocity velocity;

static const example_option own_options[] = {
    {"--gait-file", "FILE", "The gait and its servos, as from walk --save-gait.",
     .input = &gait_path},
    {"--vx", "V", "Forward, m/s. Default 0.", .number = &velocity.vx, .min = -1e6, .max = 1e6},
    {"--vy", "V", "To the left, m/s.", .number = &velocity.vy, .min = -1e6, .max = 1e6},
    {"--wz", "W", "Anticlockwise, rad/s.", .number = &velocity.wz, .min = -1e6, .max = 1e6},
    {"--calibrate", NULL, "Find each servo's horn angle, direction and scale, and save them.",
     .flag = &calibrate},
    {"--out", "FILE", "Where to save them. Default: the gait file itself.", .output = &out_path},
    {0},
};

static void load_gait(drive_robot *robot) {
    hexa_robot_def equipped = hexa_robot_def_default();
    hexa_model *model = example_robot_load();
    example_robot_equip(&equipped);
    example_require(hexa_model_get_gait_def_for_actuator(model, equipped.actuator, &robot->gait));
    example_require(hexa_model_get_servo_map(model, &robot->map));
    hexa_model_destroy(model);
    if (gait_path) {
        example_require(hexa_gait_file_load(gait_path, &robot->gait, &robot->map));
    }
    if (equipped.actuator) {
        example_require(hexa_actuator_limit_gait(equipped.actuator, &robot->gait));
    }
    robot->bus.tick = 1 / (isfinite(equipped.tick_rate) ? equipped.tick_rate : TICK_RATE);
}

// A servo that was never described has a hobby servo's microseconds, which would be dangerous if
// sent as counts.
static void check_units(drive_robot *robot) {
    hexa_servo_output hobby = hexa_servo_output_pulse(0);
    for (int j = 0; j < robot->map.count; j++) {
        hexa_servo_output *servo = &robot->map.servos[j];
        bool is_hobby =
            servo->min == hobby.min && servo->max == hobby.max && servo->center == hobby.center;
        if (link_uses_counts(robot) ? !is_hobby : servo->min > 0) {
            continue;
        }
        if (!calibrate) {
            example_refuse("servo %d is given in %s, which this bus does not take: change the gait "
                           "file's servo lines, or run --calibrate",
                           j, is_hobby ? "microseconds" : "ticks");
        }
        hexa_servo_output usual = hexa_protocol_servo(robot->bus.protocol, servo->channel);
        usual.sign = servo->sign;
        usual.offset = servo->offset;
        *servo = usual;
    }
}

static const char *choose_output(void) {
    const char *path = out_path ? out_path : gait_path;
    if (!path) {
        example_refuse("--calibrate needs --gait-file or --out, to save to");
    }
    const char *obstacle = output_obstacle(path);
    if (obstacle) {
        example_refuse("%s: %s", path, obstacle);
    }
    return path;
}

int main(int argc, char **argv) {
    static example_option table[32];
    const example_option *joined = example_join_options(
        (const example_option *[]){link_options, own_options, control_options, NULL});
    for (int i = 0; joined[i].name; i++) {
        table[i] = joined[i];
    }
    example_options options =
        example_parse(argc, argv, "drive", "Walks a real robot, or calibrates its servos.",
                      example_with_robot_options(table, NULL));
    if (options.trace || (out_path && !calibrate)) {
        example_refuse(options.trace ? "--trace: trace a gait with walk"
                                     : "--out needs --calibrate");
    }
    static drive_robot robot;
    robot.bus = hexa_bus_def_default();
    link_choose(&robot);
    load_gait(&robot);
    check_units(&robot);
    const char *path = calibrate ? choose_output() : NULL;
    if (!calibrate) {
        example_require(hexa_servo_map_limit_gait(&robot.map, &robot.gait));
    }
    link_open(&robot);
    controls_open();
    shutdown_on_any_exit(&robot);
    return calibrate ? drive_calibrate(&robot, &options, path)
                     : drive_walk(&robot, &options, velocity);
}
