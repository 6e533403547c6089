// The scene that the run loop drives. It steps the world, and calls each feature's hooks.
#include <stdio.h>

#include "common/robot_notes.h"
#include "common/robot_options.h"
#include "common/robot_trace.h"
#include "walk/walk.h"

#define MAX_KEYS 32

#define FOR_EACH_WITH(hook, feature)                                                               \
    for (const walk_feature *const *(feature) = walk_features; *(feature); (feature)++)            \
        if ((*(feature))->hook)

static hexa_status step(void *context, double time, double seconds, const example_input *input) {
    walk_state *walk = context;
    FOR_EACH_WITH(step, feature) {
        EXAMPLE_TRY((*feature)->step(walk, seconds, input));
    }
    EXAMPLE_TRY(hexa_robot_set_velocity(walk->world, walk->robot, walk->command));
    EXAMPLE_TRY(hexa_world_step(walk->world, seconds));
    EXAMPLE_TRY(hexa_robot_get_state(walk->world, walk->robot, &walk->state));
    walk->time = time + seconds;
    walk->yaw += hexa_angle_wrap(hexa_quat_to_rpy(walk->state.pose.rotation).z - walk->yaw);
    FOR_EACH_WITH(observe, feature) {
        (*feature)->observe(walk, seconds);
    }
    return HEXA_OK;
}

static bool finished(void *context) {
    FOR_EACH_WITH(finished, feature) {
        if ((*feature)->finished(context)) {
            return true;
        }
    }
    return false;
}

static const char *failure(void *context) {
    const walk_state *walk = context;
    const char *reason = walk->state.fell ? "the robot fell" : NULL;
    FOR_EACH_WITH(failure, feature) {
        reason = reason ? reason : (*feature)->failure(context);
    }
    return reason;
}

static hexa_status draw_all(void *context, const hexa_draw *draw) {
    walk_state *walk = context;
    FOR_EACH_WITH(draw, feature) {
        EXAMPLE_TRY((*feature)->draw(walk, draw));
    }
    return hexa_world_draw(walk->world, draw);
}

static hexa_vec3 focus(void *context) {
    const walk_state *walk = context;
    hexa_vec3 torso = walk->state.pose.position;
    return hexa_vec3_make(torso.x, torso.y, torso.z - walk->info.base_height / 2);
}

static void trace(void *context, double *row) {
    const walk_state *walk = context;
    robot_trace_row(walk->world, walk->robot, walk->yaw, row);
}

static void status(void *context, char *text, size_t size) {
    const walk_state *walk = context;
    hexa_gait_state gait = {0};
    hexa_gait_get_state(walk->gait, &gait);
    gait.velocity = walk->policy ? walk->command : gait.velocity;
    (void)snprintf(text, size, "%s %s%s\nforward %.3f m/s, left %.3f m/s, turn %.2f rad/s",
                   walk->policy ? "learned" : hexa_pattern_name(gait.pattern),
                   walk->policy ? "policy" : "gait", walk->state.fell ? ", fallen" : "",
                   gait.velocity.vx, gait.velocity.vy, gait.velocity.wz);
}

static void summarize(void *context, cJSON *summary) {
    walk_state *walk = context;
    hexa_multibody_info body = {0};
    hexa_multibody_get_info(walk->world, walk->multibody, &body);
    cJSON_AddStringToObject(summary, "robot", walk->info.name);
    cJSON_AddNumberToObject(summary, "legs", walk->info.leg_count);
    cJSON_AddNumberToObject(summary, "joints", walk->info.joint_count);
    cJSON_AddNumberToObject(summary, "mass_kg", walk->info.mass);
    cJSON_AddNumberToObject(summary, "leg_length_m", walk->info.leg_length);
    cJSON_AddStringToObject(summary, "solver", body.reduced ? "reduced" : "ode");
    cJSON_AddBoolToObject(summary, "fell", walk->state.fell);
    FOR_EACH_WITH(summarize, feature) {
        (*feature)->summarize(walk, summary);
    }
    if (walk->options->json) {
        cJSON_AddItemToObject(summary, "report",
                              robot_notes_group(example_mechanism_of(walk->model)));
    }
}

static const example_key *gather_keys(void) {
    static example_key keys[MAX_KEYS + 1];
    int count = 0;
    FOR_EACH_WITH(keys, feature) {
        for (const example_key *key = (*feature)->keys; key->keys && count < MAX_KEYS; key++) {
            keys[count++] = *key;
        }
    }
    return keys;
}

void walk_bind_scene(walk_state *walk) {
    walk->scene = (example_scene){.context = walk,
                                  .step_seconds = 0.01,
                                  .seconds = 10,
                                  .leaves_files = true,
                                  .step = step,
                                  .finished = finished,
                                  .failure = failure,
                                  .draw = draw_all,
                                  .view = {.radius = 1.35 * walk->info.radius},
                                  .focus = focus,
                                  .keys = gather_keys(),
                                  .status = status,
                                  .trace_columns = robot_trace_columns(walk->info.joint_count),
                                  .trace = trace,
                                  .summarize = summarize};
}
