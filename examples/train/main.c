// A robot learns to follow velocity commands, and then shows what it learned.
#include <hexa/train.h>

#include "common/robot_options.h"
#include "common/terrain_option.h"
#include "train/showing.h"

#define TILE_SIZE 24 // leg lengths
#define SAMPLES 6    // across a tread or a block

static struct {
    const char *out;
    const char *emit;
    int threads;
    double top_speed; // 0 if not given
    bool self_collision;
} chosen;

static hexa_train_def training;
static hexa_task_def task;
static hexa_train_report report;
static double training_seconds; // of real time

static const example_option own_options[] = {
    {"--out", "FILE", "Write the policy, for walk --policy.", .output = &chosen.out},
    {"--emit-c", "FILE", "Write it as C, for firmware.", .output = &chosen.emit},
    {"--rounds", "N", "Of learning. Default 200.", .integer = &training.rounds, .min = 0,
     .max = 1e7},
    {"--top-speed", "V", "The fastest command, m/s. Default: what suits the robot's size.",
     .number = &chosen.top_speed, .min = 1e-3, .max = 30},
    {"--self-collision", NULL, "Legs cannot pass through each other. It is slower.",
     .flag = &chosen.self_collision},
    {"--threads", "N", "Default: one for each core. The result is the same for any number.",
     .integer = &chosen.threads, .min = 1, .max = HEXA_MAX_THREADS},
    {0},
};

// Slopes and stairs go both ways from a tile's middle, and the robot starts with any heading.
static hexa_terrain *make_terrain(const hexa_model *model) {
    hexa_model_info info;
    example_require(hexa_model_get_info(model, &info));
    hexa_terrain_def kind = example_terrain_def(&info);
    if (example_terrain_is_cliff()) {
        example_refuse("--terrain cliff: a policy cannot sense an edge");
    }
    hexa_terrain_grid_def grid = hexa_terrain_grid_def_default();
    grid.kinds = &kind;
    grid.kind_count = 1;
    grid.tile_size = grid.border = TILE_SIZE * info.leg_length;
    grid.pitch = kind.width / SAMPLES;
    hexa_terrain *terrain = NULL;
    example_require(kind.kind == HEXA_TERRAIN_FLAT ? HEXA_OK
                                                   : hexa_terrain_create(&grid, &terrain));
    return terrain;
}

static void describe_task(const hexa_robot_def *robot, const hexa_terrain *terrain) {
    example_require(hexa_task_def_from_model(robot->model, robot->actuator, &task));
    double share = chosen.top_speed > 0 ? chosen.top_speed / task.top.vx : 1;
    task.top = (hexa_gait_velocity){share * task.top.vx, share * task.top.vy, share * task.top.wz};
    task.terrain = terrain;
    task.thread_count = chosen.threads;
    task.self_collision = chosen.self_collision;
    task.seed = (uint64_t)example_robot_seed();
}

static bool show_progress(void *context, int done, int total, double reward) {
    (void)context, (void)reward;
    example_progress(done, total, "rounds");
    return !example_interrupted();
}

static hexa_status learn(hexa_policy **policy) {
    double start = example_clock();
    example_catch_interrupts();
    hexa_status status = hexa_train(&training, policy, &report);
    training_seconds = example_clock() - start;
    example_progress_end();
    EXAMPLE_TRY(status);
    if (example_interrupted()) {
        example_warn("stopped after %d rounds, and kept the policy so far", report.rounds);
    }
    EXAMPLE_TRY(chosen.out ? hexa_policy_save(*policy, chosen.out) : HEXA_OK);
    return chosen.emit ? hexa_policy_save_c(*policy, "robot_policy", chosen.emit) : HEXA_OK;
}

static void summarize(cJSON *summary) {
    cJSON_AddNumberToObject(summary, "rounds", report.rounds);
    cJSON_AddNumberToObject(summary, "steps", report.steps);
    cJSON_AddNumberToObject(summary, "train_seconds", training_seconds);
    cJSON_AddNumberToObject(summary, "threads", task.thread_count);
    cJSON_AddNumberToObject(summary, "clock_rate_hz", task.clock_rate);
    cJSON_AddNumberToObject(summary, "top_vx", task.top.vx);
    cJSON_AddNumberToObject(summary, "top_vy", task.top.vy);
    cJSON_AddNumberToObject(summary, "top_wz", task.top.wz);
    cJSON_AddNumberToObject(summary, "first_reward", report.before.reward);
    cJSON_AddNumberToObject(summary, "reward", report.after.reward);
    cJSON_AddNumberToObject(summary, "first_tracking", report.before.tracking);
    cJSON_AddNumberToObject(summary, "tracking", report.after.tracking);
    cJSON_AddNumberToObject(summary, "falls", report.after.falls);
    if (chosen.out) {
        cJSON_AddStringToObject(summary, "policy_file", chosen.out);
    }
}

int main(int argc, char **argv) {
    training = hexa_train_def_default();
    training.task = &task;
    training.progress = show_progress;
    chosen.threads = example_count_cores();
    example_options options = example_parse(
        argc, argv, "train", "Learns a policy that walks a robot, from its IMU alone.",
        example_with_robot_options(own_options, example_terrain_options));
    if (options.trace || example_was_given("--tick-rate")) {
        example_refuse(options.trace ? "--trace: trace the result with walk --policy"
                                     : "--tick-rate is for the gait: a policy has its own period");
    }
    hexa_robot_def robot = hexa_robot_def_default();
    example_robot_equip(&robot);
    hexa_model *model = example_robot_load();
    robot.model = model;
    hexa_terrain *terrain = make_terrain(model);
    describe_task(&robot, terrain);
    example_robot_report(model);
    hexa_policy *policy = NULL;
    int exit_status = EXAMPLE_FAILED;
    if (learn(&policy) == HEXA_OK) {
        robot.policy = policy;
        exit_status = train_show(&options, &robot, summarize);
    } else {
        example_warn("%s", hexa_error_message());
    }
    hexa_policy_destroy(policy);
    hexa_terrain_destroy(terrain);
    hexa_model_destroy(model);
    return exit_status;
}
