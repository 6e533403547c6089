// The gait's settings: where they come from, and the files that they can be written to.
#include "walk/walk.h"

static struct {
    const char *pattern;
    const char *file;
    bool no_reflexes;
    const char *save;
} chosen;

static hexa_servo_map servos;
static int clamped_ticks;

static const example_option options[] = {
    {"--gait", "NAME", "tripod, tetrapod, ripple, wave or classic.", .text = &chosen.pattern},
    {"--gait-file", "FILE", "The gait's settings, as from `tune` or --save-gait.",
     .input = &chosen.file},
    {"--no-reflexes", NULL, "Walk blind, with no senses and no reactions.",
     .flag = &chosen.no_reflexes},
    {"--save-gait", "FILE", "Write the gait and its servo map as a gait file.",
     .output = &chosen.save},
    {0},
};

static void choose_pattern(hexa_gait_def *def) {
    hexa_pattern pattern;
    if (hexa_pattern_from_name(chosen.pattern, &pattern) != HEXA_OK ||
        (pattern == HEXA_PATTERN_CUSTOM && !chosen.file)) {
        example_refuse("--gait needs tripod, tetrapod, ripple, wave or classic, not '%s'",
                       chosen.pattern);
    }
    def->pattern = pattern;
}

static void configure(walk_state *walk) {
    example_require(hexa_model_get_servo_map(walk->model, &servos));
    if (chosen.file) {
        example_require(hexa_gait_file_load(chosen.file, &walk->gait_def, &servos));
    }
    if (chosen.pattern) {
        choose_pattern(&walk->gait_def);
    }
    if (chosen.no_reflexes) {
        walk->gait_def.reflexes.enabled = false;
        walk->robot_def.foot_switches = walk->robot_def.imu = walk->robot_def.servo_angles = false;
    }
    if (walk->robot_def.actuator) {
        example_require(hexa_actuator_limit_gait(walk->robot_def.actuator, &walk->gait_def));
    }
    example_require(hexa_servo_map_limit_gait(&servos, &walk->gait_def));
}

static void build(walk_state *walk) {
    if (chosen.save) {
        example_require(hexa_gait_file_save(&walk->gait_def, &servos, chosen.save));
    }
    if (walk_emit_path) {
        example_require(
            hexa_gait_file_save_c(&walk->gait_def, &servos, "robot_configure", walk_emit_path));
    }
    example_require(hexa_gait_stand(walk->gait));
}

static void observe(walk_state *walk, double seconds) {
    (void)seconds;
    double angles[HEXA_MAX_GAIT_JOINTS];
    uint16_t values[HEXA_MAX_SERVO_CHANNEL + 1];
    int clamped = 0;
    hexa_gait_get_angles(walk->gait, angles, servos.count);
    hexa_servo_map_apply(&servos, angles, servos.count, values, HEXA_MAX_SERVO_CHANNEL + 1,
                         &clamped);
    clamped_ticks += clamped > 0;
}

static void summarize(walk_state *walk, cJSON *summary) {
    hexa_gait_state gait = {0};
    hexa_gait_get_state(walk->gait, &gait);
    cJSON_AddStringToObject(summary, "gait", hexa_pattern_name(gait.pattern));
    cJSON_AddNumberToObject(summary, "odometry_x_m", gait.odometry.x);
    cJSON_AddNumberToObject(summary, "odometry_y_m", gait.odometry.y);
    cJSON_AddNumberToObject(summary, "clamped_ticks", clamped_ticks);
}

const walk_feature walk_gait = {.needs_gait = true,
                                .options = options,
                                .configure = configure,
                                .build = build,
                                .observe = observe,
                                .summarize = summarize};
