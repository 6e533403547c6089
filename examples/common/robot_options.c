#include "common/robot_options.h"

#include <hexa/urdf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/report.h"
#include "common/robot_notes.h"

#define MAX_OPTIONS 64
#define MAX_LIST 2048

static struct {
    const char *urdf;
    const char *robot;
    const char *forward;
    const char *inertia;
    const char *feet;
    const char *stance;
    const char *range;
    const char *meshes;
    hexa_servo servo; // zero where not given, but for kd
    bool kd_given;
    bool overrides;
    bool report;
} chosen;

const example_option example_robot_options[] = {
    {"--urdf", "FILE", "The robot, as URDF. Default: the reference robot.", .input = &chosen.urdf},
    {"--robot", "FILE", "The robot, as a short file of dimensions.", .input = &chosen.robot},
    {"--report", NULL, "List every repair and guess.", .flag = &chosen.report},
    {"--forward", "x|y|-x|-y", "URDF: the axis that the robot faces along.",
     .text = &chosen.forward, .given = &chosen.overrides},
    {"--inertia", "RULE", "URDF: mend (the default), keep, or take from the shapes.",
     .text = &chosen.inertia, .given = &chosen.overrides},
    {"--feet", "A,B,...", "URDF: the links that are the feet.", .text = &chosen.feet,
     .given = &chosen.overrides},
    {"--stance", "OUT,UP", "URDF: feet out from the hips, and hips above the ground, m.",
     .text = &chosen.stance, .given = &chosen.overrides},
    {"--range", "MIN,MAX", "URDF: every joint's stops, rad.", .text = &chosen.range,
     .given = &chosen.overrides},
    {"--max-torque", "T", "URDF: every servo's torque, N m.", .number = &chosen.servo.max_torque,
     .min = 1e-9, .max = 1e9, .given = &chosen.overrides},
    {"--max-speed", "W", "URDF: every servo's speed, rad/s.", .number = &chosen.servo.max_speed,
     .min = 1e-6, .max = 1e6, .given = &chosen.overrides},
    {"--kp", "K", "URDF: every servo's stiffness, N m/rad.", .number = &chosen.servo.kp,
     .min = 1e-9, .max = 1e9, .given = &chosen.overrides},
    {"--kd", "K", "URDF: every servo's damping, N m s/rad.", .number = &chosen.servo.kd, .max = 1e9,
     .given = &chosen.kd_given},
    {"--meshes", "FOLDER", "URDF: where to look first for meshes.", .text = &chosen.meshes,
     .given = &chosen.overrides},
    {0},
};

const example_option *example_with_robot_options(const example_option *own) {
    static example_option table[MAX_OPTIONS + 1];
    const example_option *parts[] = {example_robot_options, own};
    int count = 0;
    for (int i = 0; i < 2; i++) {
        for (const example_option *at = parts[i]; at && at->name && count < MAX_OPTIONS; at++) {
            table[count++] = *at;
        }
    }
    table[count] = (example_option){0};
    return table;
}

// The place of `text` among `words`, or 0 if none was given.
static int choose(const char *option, const char *text, const char *const *words, int count,
                  const char *choices) {
    for (int i = 0; text && i < count; i++) {
        if (strcmp(text, words[i]) == 0) {
            return i;
        }
    }
    if (text) {
        example_refuse("%s needs %s, not '%s'", option, choices, text);
    }
    return 0;
}

static void read_pair(const char *option, const char *text, double *first, double *second) {
    char *end = NULL;
    *first = strtod(text, &end);
    if (end == text || *end != ',' || !isfinite(*first) || !example_read_number(end + 1, second)) {
        example_refuse("%s needs two numbers with a comma between, not '%s'", option, text);
    }
}

static hexa_servo_override read_servos(void) {
    hexa_servo_override all = {.servo = chosen.servo};
    all.fields = (all.servo.kp > 0 ? HEXA_OVERRIDE_KP : 0U) |
                 (chosen.kd_given ? HEXA_OVERRIDE_KD : 0U) |
                 (all.servo.max_torque > 0 ? HEXA_OVERRIDE_MAX_TORQUE : 0U) |
                 (all.servo.max_speed > 0 ? HEXA_OVERRIDE_MAX_SPEED : 0U) |
                 (chosen.range ? HEXA_OVERRIDE_RANGE : 0U);
    if (chosen.range) {
        read_pair("--range", chosen.range, &all.servo.lower, &all.servo.upper);
    }
    return all;
}

// Cuts `list` up, and returns how many names it holds.
static int read_feet(char *list, hexa_foot_override *feet) {
    int count = 0;
    char *rest = NULL;
    for (char *name = strtok_r(list, ",", &rest); name; name = strtok_r(NULL, ",", &rest)) {
        feet[count++ % HEXA_MAX_LEGS] = (hexa_foot_override){.link = name};
    }
    if (chosen.feet && count != 6 && count != 8) {
        example_refuse("--feet needs six or eight names, not %d", count);
    }
    return count;
}

static hexa_status load_urdf(hexa_model **model) {
    static const char *const axes[] = {"auto", "x", "y", "-x", "-y"};
    static const char *const rules[] = {"mend", "keep", "shapes"};
    hexa_urdf_def def = hexa_urdf_def_default();
    def.forward = (hexa_forward)choose("--forward", chosen.forward, axes, 5, "x, y, -x or -y");
    def.inertia =
        (hexa_inertia_rule)choose("--inertia", chosen.inertia, rules, 3, "mend, keep or shapes");
    def.mesh_folder = chosen.meshes;
    def.stance_given = chosen.stance != NULL;
    if (chosen.stance) {
        read_pair("--stance", chosen.stance, &def.stance_reach, &def.stance_height);
    }
    hexa_servo_override servos = read_servos();
    def.servos = &servos;
    def.servo_count = 1;
    char names[MAX_LIST];
    hexa_foot_override feet[HEXA_MAX_LEGS];
    (void)snprintf(names, sizeof names, "%s", chosen.feet ? chosen.feet : "");
    def.feet = feet;
    def.foot_count = read_feet(names, feet);
    return hexa_urdf_load(chosen.urdf, &def, model);
}

static void refuse_conflicts(void) {
    if (chosen.urdf && chosen.robot) {
        example_refuse("give --urdf or --robot, not both");
    }
    if (!chosen.urdf && (chosen.overrides || chosen.kd_given)) {
        example_refuse("--forward, --feet and the other overrides need --urdf");
    }
}

hexa_model *example_robot_load(void) {
    refuse_conflicts();
    hexa_model *model = NULL;
    hexa_model_def reference = hexa_model_def_default();
    reference.stance_given = true;
    example_require(chosen.urdf    ? load_urdf(&model)
                    : chosen.robot ? hexa_model_load(chosen.robot, &model)
                                   : hexa_model_create(&reference, &model));
    return model;
}

void example_robot_report(const hexa_model *model) {
    if (chosen.report) {
        robot_notes_list(model);
        return;
    }
    cJSON *topics = robot_notes_group(model);
    for (const cJSON *topic = topics->child; topic; topic = topic->next) {
        example_warn("%s: %s", topic->string, topic->valuestring);
    }
    cJSON_Delete(topics);
}
