// Searches for a robot's fastest steady gait, saves it, and shows it walking.
#include <hexa/batch.h>
#include <hexa/gait_file.h>
#include <hexa/world.h>
#include <stdio.h>
#include <unistd.h>

#include "common/example.h"
#include "common/robot_options.h"
#include "tune/search.h"

typedef struct tune_state {
    tune_request request;
    tune_result result;
    double search_seconds; // of real time
    hexa_world *world;     // in which the winner walks
    hexa_robot_id robot;
    hexa_robot_state state;
} tune_state;

static tune_state tune = {.request = {.evaluations = 2000, .seed = 1, .seconds = 5}};
static const char *out_path;

static const example_option own_options[] = {
    {"--evaluations", "N", "How many gaits to try. Default 2000.",
     .integer = &tune.request.evaluations, .min = 1, .max = 1e8},
    {"--walk-seconds", "S", "How long each of them walks. Default 5.",
     .number = &tune.request.seconds, .min = 1, .max = 600},
    {"--threads", "N", "Default: one for each core. The result is the same for any number.",
     .integer = &tune.request.threads, .min = 1, .max = HEXA_MAX_THREADS},
    {"--out", "FILE", "Write the winner, for walk --gait-file.", .output = &out_path},
    {0},
};

static int count_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores > HEXA_MAX_THREADS ? HEXA_MAX_THREADS : (int)cores;
}

static void show_progress(int done, int total) {
    example_progress(done, total, "gaits");
}

static hexa_status search(void) {
    double start = example_clock();
    hexa_status status = tune_search(&tune.request, &tune.result);
    tune.search_seconds = example_clock() - start;
    example_progress_end();
    return status;
}

static hexa_status save(void) {
    hexa_servo_map map;
    EXAMPLE_TRY(hexa_model_get_servo_map(tune.request.model, &map));
    return out_path ? hexa_gait_file_save(&tune.result.gait, &map, out_path) : HEXA_OK;
}

static hexa_status start_winner(void) {
    hexa_robot_def def = hexa_robot_def_default();
    def.model = tune.request.model;
    def.gait = &tune.result.gait;
    double command;
    EXAMPLE_TRY(tune_start_walk(&def, &tune.world, &tune.robot, &command));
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
    const tune_result *result = &tune.result;
    cJSON_AddNumberToObject(summary, "evaluations", result->evaluations);
    cJSON_AddNumberToObject(summary, "search_seconds", tune.search_seconds);
    cJSON_AddNumberToObject(summary, "threads", tune.request.threads);
    cJSON_AddNumberToObject(summary, "lanes", result->lanes);
    cJSON_AddNumberToObject(summary, "default_speed", result->original.speed);
    cJSON_AddNumberToObject(summary, "best_speed", result->best.speed);
    cJSON_AddNumberToObject(summary, "best_command", result->best.command);
    cJSON_AddNumberToObject(summary, "best_tilt", result->best.tilt);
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
    example_require(hexa_model_get_info(tune.request.model, &info));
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
    tune.request.threads = count_cores();
    tune.request.progress = show_progress;
    example_options options = example_parse(
        argc, argv, "tune", "Finds a robot's fastest steady gait, within its servos' limits.",
        example_with_robot_options(own_options));
    if (options.trace) {
        example_refuse("--trace: trace the winner with walk --gait-file");
    }
    hexa_model *model = example_robot_load();
    example_robot_report(model);
    tune.request.model = model;
    hexa_status searched = search();
    int exit_status = EXAMPLE_FAILED;
    if (searched == HEXA_OK && save() == HEXA_OK && start_winner() == HEXA_OK) {
        exit_status = show_winner(&options);
    } else {
        example_warn("%s", searched == HEXA_ERROR_MEMORY ? "out of memory" : hexa_error_message());
    }
    hexa_world_destroy(tune.world);
    hexa_model_destroy(model);
    return exit_status;
}
