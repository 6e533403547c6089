#include "train/showing.h"

#include <hexa/world.h>
#include <stdio.h>

#include "common/steering.h"
#include "common/terrain_option.h"

#define SHOWN_SHARE 0.6 // of the top speed
#define SECONDS 8

typedef struct showing {
    const hexa_policy *policy;
    void (*summarize)(cJSON *summary);
    hexa_world *world;
    hexa_endless_terrain *terrain;
    hexa_robot_id robot;
    hexa_robot_state state;
    hexa_gait_velocity command;
    double height; // of the base, standing
    double time;
} showing;

static hexa_status step(void *context, double time, double seconds, const example_input *input) {
    showing *show = context;
    show->time = time + seconds;
    steering_nudge(input, show->policy->top, &show->command);
    EXAMPLE_TRY(hexa_endless_terrain_extend(show->terrain, show->state.pose.position));
    EXAMPLE_TRY(hexa_robot_set_velocity(show->world, show->robot, show->command));
    EXAMPLE_TRY(hexa_world_step(show->world, seconds));
    return hexa_robot_get_state(show->world, show->robot, &show->state);
}

static const char *failure(void *context) {
    return ((const showing *)context)->state.fell ? "the robot fell: try more --rounds" : NULL;
}

static hexa_status draw_world(void *context, const hexa_draw *draw) {
    return hexa_world_draw(((const showing *)context)->world, draw);
}

static hexa_vec3 focus(void *context) {
    const showing *show = context;
    return hexa_vec3_add(show->state.pose.position, hexa_vec3_make(0, 0, -show->height / 2));
}

static void status(void *context, char *text, size_t size) {
    const hexa_gait_velocity *command = &((const showing *)context)->command;
    (void)snprintf(text, size, "learned policy\nforward %.3f m/s, left %.3f m/s, turn %.2f rad/s",
                   command->vx, command->vy, command->wz);
}

static void summarize_all(void *context, cJSON *summary) {
    const showing *show = context;
    show->summarize(summary);
    cJSON_AddNumberToObject(summary, "shown_command_m_s", show->command.vx);
    cJSON_AddNumberToObject(summary, "shown_speed_m_s",
                            show->state.pose.position.x / fmax(show->time, 1e-9));
}

int train_show(const example_options *options, const hexa_robot_def *def,
               void (*summarize)(cJSON *summary)) {
    static const example_key keys[] = {STEERING_KEYS, {0}};
    hexa_model_info info;
    hexa_gait_def gait;
    hexa_world_def world = hexa_world_def_default();
    example_require(hexa_model_get_info(def->model, &info));
    example_require(hexa_model_get_gait_def(def->model, &gait));
    showing show = {.policy = def->policy,
                    .summarize = summarize,
                    .command = {SHOWN_SHARE * def->policy->top.vx, 0, 0},
                    .height = info.base_height};
    example_require(hexa_world_create(&world, &show.world));
    show.terrain = example_terrain_lay(show.world, def->model, &gait);
    example_require(hexa_robot_create(show.world, def, &show.robot));
    example_require(hexa_robot_get_state(show.world, show.robot, &show.state));
    example_scene scene = {.context = &show,
                           .step_seconds = 0.01,
                           .seconds = SECONDS,
                           .step = step,
                           .failure = failure,
                           .draw = draw_world,
                           .view = {.radius = 1.35 * fmax(info.radius, info.base_height)},
                           .focus = focus,
                           .keys = keys,
                           .status = status,
                           .summarize = summarize_all};
    int exit_status = example_run(options, &scene);
    hexa_endless_terrain_destroy(show.terrain);
    hexa_world_destroy(show.world);
    return exit_status;
}
