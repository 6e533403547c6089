// The show of V-REP's hexapod under physics: it poses, walks, poses while walking, and turns.
#include <hexa/hexa.h>
#include <stdio.h>

#include "common/build.h"
#include "common/example.h"
#include "common/robot_options.h"
#include "common/robot_trace.h"
#include "show/performer.h"
#include "show/script.h"

#define LONGEST_SHOW 600 // s for the reference robot, which needs under a third of that

typedef struct stage {
    hexa_model_info info;
    hexa_world *world;
    hexa_robot_id robot;
    performer performer;
    hexa_robot_state state;
    double yaw; // of the torso, never wrapped
} stage;

static void build(stage *s, const hexa_model *model) {
    hexa_world_def world = hexa_world_def_default();
    example_require(hexa_world_create(&world, &s->world));
    example_add_floor(s->world);

    hexa_robot_def robot = hexa_robot_def_default();
    example_robot_equip(&robot);
    hexa_gait_def gait;
    example_require(hexa_model_get_info(model, &s->info));
    example_require(hexa_model_get_gait_def_for_actuator(model, robot.actuator, &gait));
    s->performer = performer_make(&gait, s->info.leg_length);
    s->performer.standing = hexa_pose_at(0, 0, s->info.base_height);

    robot.model = model;
    robot.gait = &gait;
    example_require(hexa_robot_create(s->world, &robot, &s->robot));
    example_require(hexa_robot_get_gait(s->world, s->robot, &s->performer.gait));
    example_require(hexa_robot_get_state(s->world, s->robot, &s->state));
}

static hexa_status step(void *context, double time, double seconds, const example_input *input) {
    (void)time;
    (void)input;
    stage *s = context;
    EXAMPLE_TRY(performer_step(&s->performer, s->state.pose, seconds));
    EXAMPLE_TRY(hexa_world_step(s->world, seconds));
    EXAMPLE_TRY(hexa_robot_get_state(s->world, s->robot, &s->state));
    s->yaw += hexa_angle_wrap(hexa_quat_to_rpy(s->state.pose.rotation).z - s->yaw);
    return HEXA_OK;
}

static bool finished(void *context) {
    const stage *s = context;
    return performer_has_finished(&s->performer) || s->state.fell;
}

static const char *failure(void *context) {
    const stage *s = context;
    return s->state.fell ? "the robot fell" : NULL;
}

static hexa_status draw_all(void *context, const hexa_draw *draw) {
    const stage *s = context;
    return hexa_world_draw(s->world, draw);
}

static hexa_vec3 focus(void *context) {
    const stage *s = context;
    hexa_vec3 torso = s->state.pose.position;
    return hexa_vec3_make(torso.x, torso.y, s->info.base_height / 2);
}

static void status(void *context, char *text, size_t size) {
    const stage *s = context;
    const cue *now = show_cue(s->performer.index);
    bool both = now && now->kind == CUE_POSE && s->performer.classic.strength > 0;
    (void)snprintf(text, size, "%s%s", now ? now->name : "the end", both ? ", walking" : "");
}

static void trace(void *context, double *row) {
    const stage *s = context;
    robot_trace_row(s->world, s->robot, s->yaw, row);
}

static void add_score(cJSON *summary, const char *name, pose_score score) {
    cJSON *group = cJSON_AddObjectToObject(summary, name);
    cJSON_AddNumberToObject(group, "count", score.count);
    cJSON_AddNumberToObject(group, "worst_angle_deg", score.angle * 180 / HEXA_PI);
    cJSON_AddNumberToObject(group, "worst_distance_m", score.distance);
}

static void summarize(void *context, cJSON *summary) {
    const stage *s = context;
    cJSON_AddStringToObject(summary, "robot", s->info.name);
    cJSON_AddBoolToObject(summary, "fell", s->state.fell);
    cJSON_AddBoolToObject(summary, "finished", performer_has_finished(&s->performer));
    cJSON_AddNumberToObject(summary, "scaled_poses", s->performer.scaled_poses);
    add_score(summary, "standing_poses", s->performer.scores[0]);
    add_score(summary, "walking_poses", s->performer.scores[1]);
}

int main(int argc, char **argv) {
    example_options options = example_parse(
        argc, argv, "show", "A hexapod poses and walks by the six classic parameters.",
        example_with_robot_options(NULL, NULL));
    hexa_model *model = example_robot_load();
    stage s = {0};
    build(&s, model);
    example_robot_report(model);
    example_scene scene = {.context = &s,
                           .step_seconds = 0.01,
                           .seconds = LONGEST_SHOW * sqrt(s.performer.size),
                           .step = step,
                           .finished = finished,
                           .failure = failure,
                           .draw = draw_all,
                           .view = {.radius = 1.35 * s.info.radius},
                           .focus = focus,
                           .status = status,
                           .trace_columns = robot_trace_columns(s.info.joint_count),
                           .trace = trace,
                           .summarize = summarize};
    int exit_status = example_run(&options, &scene);
    hexa_world_destroy(s.world);
    hexa_model_destroy(model);
    return exit_status;
}
