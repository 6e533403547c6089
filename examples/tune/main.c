// Searches for a robot's fastest, thriftiest or steadiest gait, saves it, and shows it walking.
#include <hexa/batch.h>
#include <hexa/gait_file.h>
#include <hexa/tune.h>
#include <hexa/world.h>
#include <stdio.h>
#include <string.h>

#include "common/example.h"
#include "common/robot_options.h"

typedef struct tune_state {
    hexa_robot_def robot_def;
    hexa_tune_def def;
    hexa_tune_result result;
    double search_seconds; // of real time
    hexa_world *world;     // in which the winner walks
    hexa_robot_id robot;
    hexa_robot_state state;
} tune_state;

static tune_state tune;
static const char *out_path;
static const char *objectives = "speed";
static bool no_reactions;

static const example_option own_options[] = {
    {"--objective", "A,B", "Any of speed (the default), energy and steadiness.",
     .text = &objectives},
    {"--variants", "N", "Of the robot's servos, mass and friction, for each gait. Default 4.",
     .integer = &tune.def.variants, .min = 1, .max = HEXA_MAX_VARIANTS},
    {"--no-reactions", NULL,
     "The robot will not hold a heading, so the gait must walk straight alone.",
     .flag = &no_reactions},
    {"--evaluations", "N", "How many gaits to try. Default 2000.", .integer = &tune.def.evaluations,
     .min = 1, .max = 1e8},
    {"--walk-seconds", "S", "How long each of them walks. Default 5.", .number = &tune.def.seconds,
     .min = 1, .max = 600},
    {"--threads", "N", "Default: one for each core. The result is the same for any number.",
     .integer = &tune.def.thread_count, .min = 1, .max = HEXA_MAX_THREADS},
    {"--out", "FILE", "Write the winner, for walk --gait-file.", .output = &out_path},
    {0},
};

static unsigned read_objectives(void) {
    static const char *const names[] = {"speed", "energy", "steadiness", NULL};
    unsigned bits = 0;
    for (const char *at = objectives; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        char name[32];
        (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(at, ","), at);
        bits |= 1U << (unsigned)example_choose("--objective", name, names,
                                               "speed, energy or steadiness");
    }
    return bits;
}

static bool show_progress(void *context, int done, int total) {
    (void)context;
    example_progress(done, total, "gaits");
    return !example_interrupted();
}

static hexa_status search(void) {
    double start = example_clock();
    example_catch_interrupts();
    hexa_status status = hexa_tune(&tune.def, &tune.result);
    tune.search_seconds = example_clock() - start;
    example_progress_end();
    if (status == HEXA_OK && example_interrupted()) {
        example_warn("stopped after %d gaits, and kept the best of them", tune.result.evaluations);
    }
    return status;
}

static hexa_status save(void) {
    hexa_servo_map map;
    EXAMPLE_TRY(hexa_model_get_servo_map(tune.robot_def.model, &map));
    return out_path ? hexa_gait_file_save(&tune.result.gait, &map, out_path) : HEXA_OK;
}

static hexa_status start_winner(void) {
    hexa_world_def world = hexa_world_def_default();
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_plane();
    tune.robot_def.gait = &tune.result.gait;
    EXAMPLE_TRY(hexa_world_create(&world, &tune.world));
    EXAMPLE_TRY(hexa_shape_create(tune.world, HEXA_BODY_WORLD, &ground, NULL));
    EXAMPLE_TRY(hexa_robot_create(tune.world, &tune.robot_def, &tune.robot));
    EXAMPLE_TRY(hexa_robot_set_velocity(tune.world, tune.robot,
                                        (hexa_gait_velocity){tune.result.best.command, 0, 0}));
    return hexa_robot_get_state(tune.world, tune.robot, &tune.state);
}

static hexa_status step(void *context, double time, double seconds, const example_input *input) {
    (void)context, (void)time, (void)input;
    EXAMPLE_TRY(hexa_world_step(tune.world, seconds));
    return hexa_robot_get_state(tune.world, tune.robot, &tune.state);
}

static const char *failure(void *context) {
    (void)context;
    if (tune.state.fell) {
        return "the robot fell";
    }
    return tune.result.best.score > 0 ? NULL : "no gait that was tried walks this robot";
}

static hexa_status draw_world(void *context, const hexa_draw *draw) {
    (void)context;
    return hexa_world_draw(tune.world, draw);
}

static hexa_vec3 focus(void *context) {
    (void)context;
    hexa_vec3 torso = tune.state.pose.position;
    return hexa_vec3_make(torso.x, torso.y, torso.z / 2);
}

static void status(void *context, char *text, size_t size) {
    (void)context;
    (void)snprintf(text, size, "the best of %d gaits: %.3f m/s\nthe default gait: %.3f m/s",
                   tune.result.evaluations, tune.result.best.speed, tune.result.original.speed);
}

static void summarize(void *context, cJSON *summary) {
    (void)context;
    const hexa_tune_result *result = &tune.result;
    cJSON_AddNumberToObject(summary, "evaluations", result->evaluations);
    cJSON_AddNumberToObject(summary, "search_seconds", tune.search_seconds);
    cJSON_AddNumberToObject(summary, "threads", tune.def.thread_count);
    cJSON_AddNumberToObject(summary, "lanes", result->lanes);
    cJSON_AddNumberToObject(summary, "default_speed", result->original.speed);
    cJSON_AddNumberToObject(summary, "best_speed", result->best.speed);
    cJSON_AddNumberToObject(summary, "best_command", result->best.command);
    cJSON_AddNumberToObject(summary, "best_tilt", result->best.tilt);
    cJSON_AddNumberToObject(summary, "default_cost", result->original.cost_of_transport);
    cJSON_AddNumberToObject(summary, "best_cost", result->best.cost_of_transport);
    cJSON_AddNumberToObject(summary, "default_shake", result->original.shake);
    cJSON_AddNumberToObject(summary, "best_shake", result->best.shake);
    cJSON_AddNumberToObject(summary, "swing_time", result->gait.step.swing_time);
    cJSON_AddNumberToObject(summary, "max_stride", result->gait.step.max_stride);
    cJSON_AddNumberToObject(summary, "lift", result->gait.step.lift);
    cJSON_AddBoolToObject(summary, "reflexes", result->gait.reflexes.enabled);
    if (out_path) {
        cJSON_AddStringToObject(summary, "gait_file", out_path);
    }
}

static int show_winner(const example_options *options) {
    hexa_model_info info;
    example_require(hexa_model_get_info(tune.robot_def.model, &info));
    example_scene scene = {.step_seconds = 0.01,
                           .seconds = 5,
                           .step = step,
                           .failure = failure,
                           .draw = draw_world,
                           .view = {.radius = 1.35 * info.radius},
                           .focus = focus,
                           .status = status,
                           .summarize = summarize};
    return example_run(options, &scene);
}

int main(int argc, char **argv) {
    tune.def = hexa_tune_def_default();
    tune.def.thread_count = example_count_cores();
    tune.def.progress = show_progress;
    example_options options =
        example_parse(argc, argv, "tune", "Finds a robot's best gait, within its servos' limits.",
                      example_with_robot_options(own_options, NULL));
    if (options.trace) {
        example_refuse("--trace: trace the winner with walk --gait-file");
    }
    tune.def.objectives = read_objectives();
    tune.def.seed = (uint64_t)example_robot_seed();
    tune.def.robot = &tune.robot_def;
    tune.robot_def = hexa_robot_def_default();
    example_robot_equip(&tune.robot_def);
    hexa_watch_def *watch = &tune.robot_def.watch;
    watch->stop_at_edges = watch->bypass_faults = watch->hold_heading = !no_reactions;
    hexa_model *model = example_robot_load();
    example_robot_report(model);
    tune.robot_def.model = model;
    int exit_status = EXAMPLE_FAILED;
    if (search() == HEXA_OK && save() == HEXA_OK && start_winner() == HEXA_OK) {
        exit_status = show_winner(&options);
    } else {
        example_warn("%s", hexa_error_message());
    }
    hexa_world_destroy(tune.world);
    hexa_model_destroy(model);
    return exit_status;
}
