#include "common/robot_options.h"

#include <hexa/batch.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/load_options.h"
#include "common/report.h"

#define MAX_LIST 2048
#define MOST_STANCE 20 // m

static struct {
    const char *urdf;
    const char *robot;
    const char *forward;
    const char *feet;
    const char *stance;
    bool overrides;
    const char *servo;
    double voltage; // 0 if not given
    double tick_rate;
    int seed;
} chosen = {.tick_rate = HEXA_UNLIMITED, .seed = 1};

static const example_option leg_options[] = {
    {"--urdf", "FILE", "As --model, for URDF and xacro.", .input = &chosen.urdf},
    {"--robot", "FILE", "As --model, for a short file of dimensions.", .input = &chosen.robot},
    {"--forward", "x|y|-x|-y", "The axis that the robot faces along.", .text = &chosen.forward,
     .given = &chosen.overrides},
    {"--feet", "A,B,...", "The links that are the feet.", .text = &chosen.feet,
     .given = &chosen.overrides},
    {"--stance", "OUT,UP", "Feet out from the hips, and hips above the ground, m.",
     .text = &chosen.stance, .given = &chosen.overrides},
    {"--servo", "NAME", "ideal (the default), sg90, mg996r, ds3218, lx16a, sts3215, ax12a or mx28.",
     .text = &chosen.servo},
    {"--voltage", "V", "Of those servos' supply. Default: what they are rated at.",
     .number = &chosen.voltage, .min = 0.5, .max = 60},
    {"--tick-rate", "HZ", "Of the gait. Default: every substep.", .number = &chosen.tick_rate,
     .min = 1, .max = 1e6},
    {"--seed", "N", "For how each servo differs from its kind, and for a search. Default 1.",
     .integer = &chosen.seed},
    {0},
};

const example_option *example_with_robot_options(const example_option *own,
                                                 const example_option *more) {
    return example_join_options(
        (const example_option *[]){example_load_options, leg_options, own, more, NULL});
}

// Cuts `list` up, and returns how many names it holds.
static int read_feet(char *list, hexa_foot_override *feet) {
    int count = 0;
    char *rest = NULL;
    for (char *name = strtok_r(list, ",", &rest); name; name = strtok_r(NULL, ",", &rest)) {
        feet[count++ % HEXA_MAX_LEGS] = (hexa_foot_override){.link = name};
    }
    if (chosen.feet && count != 4 && count != 6 && count != 8) {
        example_refuse("--feet needs four, six or eight names, not %d", count);
    }
    return count;
}

static hexa_status load_described(hexa_model **model) {
    static const char *const axes[] = {"auto", "x", "y", "-x", "-y", NULL};
    hexa_load_def def = example_load_def();
    def.forward = (hexa_forward)example_choose("--forward", chosen.forward, axes, "x, y, -x or -y");
    def.stance_given = chosen.stance != NULL;
    if (chosen.stance) {
        example_read_pair("--stance", chosen.stance, &def.stance_reach, &def.stance_height);
        if (fmax(def.stance_reach, def.stance_height) > MOST_STANCE) {
            example_refuse("--stance is in metres, and '%s' looks like millimetres", chosen.stance);
        }
    }
    char names[MAX_LIST];
    hexa_foot_override feet[HEXA_MAX_LEGS];
    (void)snprintf(names, sizeof names, "%s", chosen.feet ? chosen.feet : "");
    def.feet = feet;
    def.foot_count = read_feet(names, feet);
    return chosen.urdf
               ? hexa_urdf_load(chosen.urdf, &def, model)
               : hexa_model_import(chosen.robot ? chosen.robot : example_model_path(), &def, model);
}

hexa_model *example_robot_load(void) {
    int files = (chosen.urdf != NULL) + (chosen.robot != NULL) + (example_model_path() != NULL);
    bool overrides = chosen.overrides || example_has_load_overrides();
    if (files > 1) {
        example_refuse("give one of --model, --urdf and --robot, not both");
    }
    if (files == 0 && overrides) {
        example_refuse("--forward, --mass and the other overrides need --model or --urdf");
    }
    if (files == 0) {
        return example_reference_robot();
    }
    hexa_model *model = NULL;
    example_require(chosen.robot && !overrides ? hexa_model_load(chosen.robot, &model)
                                               : load_described(&model));
    return model;
}

int example_count_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores > HEXA_MAX_THREADS ? HEXA_MAX_THREADS : (int)cores;
}

int example_robot_seed(void) {
    return chosen.seed;
}

void example_robot_equip(hexa_robot_def *def) {
    static hexa_actuator actuator;
    def->tick_rate = chosen.tick_rate;
    if (!chosen.servo || strcmp(chosen.servo, "ideal") == 0) {
        if (chosen.voltage > 0) {
            example_refuse("--voltage needs --servo");
        }
        return;
    }
    if (example_overrides_servos()) {
        example_refuse(
            "--servo replaces --kp, --kd, --max-torque and --max-speed: give one or the other");
    }
    example_require(hexa_actuator_from_name(chosen.servo, &actuator));
    actuator.voltage = chosen.voltage > 0 ? chosen.voltage : actuator.voltage;
    def->actuator = &actuator;
    def->actuator_seed = (uint64_t)chosen.seed;
}

const hexa_mechanism *example_mechanism_of(const hexa_model *model) {
    const hexa_mechanism *mechanism = NULL;
    example_require(hexa_model_get_mechanism(model, &mechanism));
    return mechanism;
}

void example_robot_report(const hexa_model *model) {
    example_load_report(example_mechanism_of(model));
}
