#include "common/load_options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/report.h"
#include "common/robot_notes.h"

#define MAX_ARGUMENTS 64
#define MAX_NAME 128
#define MOST_RANGE 13 // rad: two turns
#define MAX_PACKAGE_PATH 16384

static struct {
    const char *path;
    const char *inertia;
    const char *range;
    const char *meshes;
    const char *packages;
    double mass;      // zero if not given
    hexa_servo servo; // zero where not given, but for kd
    bool kd_given;
    bool overrides;
    bool report;
    hexa_xacro_argument arguments[MAX_ARGUMENTS];
    char argument_names[MAX_ARGUMENTS][MAX_NAME];
    int argument_count;
} chosen;

static void add_argument(const char *text) {
    const char *sign = strstr(text, ":=");
    if (!sign || sign == text || sign - text >= MAX_NAME) {
        example_refuse("--arg needs NAME:=VALUE, not '%s'", text);
    }
    if (chosen.argument_count == MAX_ARGUMENTS) {
        example_refuse("--arg may be given up to %d times", MAX_ARGUMENTS);
    }
    char *name = chosen.argument_names[chosen.argument_count];
    memcpy(name, text, (size_t)(sign - text));
    chosen.arguments[chosen.argument_count++] = (hexa_xacro_argument){name, sign + 2};
}

const example_option example_load_options[] = {
    {"--model", "FILE", "URDF, xacro, MJCF or a robot file. Default: the reference robot.",
     .input = &chosen.path},
    {"--report", NULL, "List every repair and guess.", .flag = &chosen.report},
    {"--mass", "KG", "The whole robot's mass. Each link's is scaled to suit.",
     .number = &chosen.mass, .min = 1e-6, .max = 1e9, .given = &chosen.overrides},
    {"--inertia", "RULE", "Inertias: mend (the default), keep, or take from the shapes.",
     .text = &chosen.inertia, .given = &chosen.overrides},
    {"--range", "MIN,MAX", "Every joint's stops, rad (m for a slider).", .text = &chosen.range,
     .given = &chosen.overrides},
    {"--max-torque", "T", "Every servo's torque, N m.", .number = &chosen.servo.max_torque,
     .min = 1e-9, .max = 1e9, .given = &chosen.overrides},
    {"--max-speed", "W", "Every servo's speed, rad/s.", .number = &chosen.servo.max_speed,
     .min = 1e-6, .max = 1e6, .given = &chosen.overrides},
    {"--kp", "K", "Every servo's stiffness, N m/rad.", .number = &chosen.servo.kp, .min = 1e-9,
     .max = 1e9, .given = &chosen.overrides},
    {"--kd", "K", "Every servo's damping, N m s/rad.", .number = &chosen.servo.kd, .max = 1e9,
     .given = &chosen.kd_given},
    {"--meshes", "FOLDER", "Where to look first for meshes.", .text = &chosen.meshes,
     .given = &chosen.overrides},
    {"--packages", "A:B", "Folders that are or hold ROS packages, beside those of a sourced ROS.",
     .text = &chosen.packages, .given = &chosen.overrides},
    {"--arg", "NAME:=VALUE", "An argument of a xacro file. It may be repeated.",
     .each = add_argument, .given = &chosen.overrides},
    {0},
};

const char *example_model_path(void) {
    return chosen.path;
}

bool example_has_load_overrides(void) {
    return chosen.overrides || chosen.kd_given;
}

bool example_overrides_servos(void) {
    return chosen.kd_given ||
           chosen.servo.kp + chosen.servo.max_torque + chosen.servo.max_speed > 0;
}

static hexa_servo_override read_servos(void) {
    hexa_servo_override all = {.servo = chosen.servo};
    all.fields = (all.servo.kp > 0 ? HEXA_OVERRIDE_KP : 0U) |
                 (chosen.kd_given ? HEXA_OVERRIDE_KD : 0U) |
                 (all.servo.max_torque > 0 ? HEXA_OVERRIDE_MAX_TORQUE : 0U) |
                 (all.servo.max_speed > 0 ? HEXA_OVERRIDE_MAX_SPEED : 0U) |
                 (chosen.range ? HEXA_OVERRIDE_RANGE : 0U);
    if (chosen.range) {
        example_read_pair("--range", chosen.range, &all.servo.lower, &all.servo.upper);
        if (fmax(fabs(all.servo.lower), fabs(all.servo.upper)) > MOST_RANGE) {
            example_refuse("--range is in radians, and '%s' looks like degrees", chosen.range);
        }
    }
    return all;
}

// Appends each folder of a list with colons between, and `suffix` to each.
static void add_folders(char *path, const char *list, const char *suffix) {
    while (list && *list) {
        size_t used = strlen(path);
        size_t length = strcspn(list, ":");
        if (length > 0 && used + length + strlen(suffix) + 2 <= MAX_PACKAGE_PATH) {
            (void)snprintf(path + used, MAX_PACKAGE_PATH - used, "%s%.*s%s", used ? ":" : "",
                           (int)length, list, suffix);
        }
        list += length + (list[length] == ':');
    }
}

static const char *package_path(void) {
    static char path[MAX_PACKAGE_PATH];
    path[0] = '\0';
    add_folders(path, chosen.packages, "");
    add_folders(path, getenv("ROS_PACKAGE_PATH"), "");
    add_folders(path, getenv("AMENT_PREFIX_PATH"), "/share");
    return path[0] ? path : NULL;
}

hexa_load_def example_load_def(void) {
    static const char *const rules[] = {"mend", "keep", "shapes", NULL};
    static hexa_servo_override servos;
    servos = read_servos();
    hexa_load_def def = hexa_load_def_default();
    def.inertia = (hexa_inertia_rule)example_choose("--inertia", chosen.inertia, rules,
                                                    "mend, keep or shapes");
    def.servos = &servos;
    def.servo_count = servos.fields ? 1 : 0;
    def.mass_given = chosen.mass > 0;
    def.mass = chosen.mass;
    def.mesh_folder = chosen.meshes;
    def.package_path = package_path();
    def.arguments = chosen.arguments;
    def.argument_count = chosen.argument_count;
    return def;
}

hexa_model *example_reference_robot(void) {
    hexa_model *model = NULL;
    hexa_model_def reference = hexa_model_def_default();
    reference.stance_given = true;
    example_require(hexa_model_create(&reference, &model));
    return model;
}

void example_load_report(const hexa_mechanism *mechanism) {
    if (chosen.report) {
        robot_notes_list(mechanism, chosen.path);
        return;
    }
    cJSON *topics = robot_notes_group(mechanism);
    for (const cJSON *topic = topics->child; topic; topic = topic->next) {
        example_warn("%s: %s", topic->string, topic->valuestring);
    }
    cJSON_Delete(topics);
}
