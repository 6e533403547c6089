// Making, resetting and stepping a task.
#include "learn/task.h"

#include <string.h>

#include "base/check.h"
#include "base/memory.h"
#include "base/random.h"
#include "legged/measures.h"

#define FARTHEST_TURN 10 // rad, of a joint with no stop

static hexa_status make_policy(hexa_task *task, const hexa_task_def *def) {
    const hexa_model *model = def->model;
    for (int j = 0; j < model->info.leg_joint_count; j++) {
        const hexa_link_def *link = &model->mechanism.links[j + 1];
        double lower = hx_max(link->servo.lower, link->angle - FARTHEST_TURN);
        double upper = hx_min(link->servo.upper, link->angle + FARTHEST_TURN);
        if (model->has_travel) {
            lower = hx_clamp(model->travel[j].lower, lower, upper);
            upper = hx_clamp(model->travel[j].upper, lower, upper);
        }
        task->joints[j] = (hexa_policy_joint){(float)link->angle, (float)def->action_scale,
                                              (float)lower, (float)upper};
        task->fastest[j] = hx_max(hx_servo_top_speed(link, def->actuator), 1e-9);
    }
    task->policy =
        (hexa_policy){.cookie = HX_COOKIE(hexa_policy),
                      .inputs = def->inputs,
                      .period = def->period,
                      .clock_rate = def->clock_rate,
                      .top = def->top,
                      .joint_count = model->info.leg_joint_count,
                      .joints = task->joints,
                      .measure_count = hx_measure_robot(model, task->joints, task->measures),
                      .measures = task->measures};
    return hexa_policy_get_input_count(&task->policy, &task->input_count);
}

static hexa_status make_batch(hexa_task *task, const hexa_task_def *def) {
    hexa_batch_def batch = hexa_batch_def_default();
    hexa_shape_def ground;
    batch.model = def->model;
    batch.actuator = def->actuator;
    batch.copy_count = def->copy_count;
    batch.thread_count = def->thread_count;
    batch.self_collision = def->self_collision;
    batch.whole_body = true;
    if (def->terrain) {
        HX_TRY(hexa_terrain_get_shape(def->terrain, &ground));
        HX_TRY(hexa_terrain_get_def(def->terrain, &task->grid));
        HX_TRY(hexa_terrain_get_tile(def->terrain, 0, 0, &task->first_tile));
        task->grid.kinds = NULL;
        batch.ground = &ground;
        batch.ground_count = 1;
    }
    HX_TRY(hexa_batch_create(&batch, &task->batch));
    return hx_batch_plan_step(task->batch, def->period, &task->step);
}

static hexa_status make_arrays(hexa_task *task) {
    int copies = task->def.copy_count;
    HX_ALLOCATE(&task->arena, task->episodes, copies);
    HX_ALLOCATE(&task->arena, task->angles, copies * task->robot.joint_count);
    HX_ALLOCATE(&task->arena, task->pushes, copies);
    HX_ALLOCATE(&task->arena, task->observations, copies * task->input_count);
    HX_ALLOCATE(&task->arena, task->last_observations, copies * task->input_count);
    HX_ALLOCATE(&task->arena, task->rewards, copies);
    HX_ALLOCATE(&task->arena, task->terms, copies * HX_TERM_COUNT);
    HX_ALLOCATE(&task->arena, task->commands, copies * 3);
    HX_ALLOCATE(&task->arena, task->velocities, copies * 3);
    HX_ALLOCATE(&task->arena, task->fell, copies);
    HX_ALLOCATE(&task->arena, task->timed_out, copies);
    HX_ALLOCATE(&task->arena, task->levels, copies);
    task->step.input = (hexa_batch_input){.commands = task->angles, .forces = task->pushes};
    return HEXA_OK;
}

static hexa_status build(hexa_task *task, const hexa_task_def *def) {
    task->def = *def;
    task->def.model = NULL;
    task->def.actuator = NULL;
    task->def.terrain = NULL;
    task->robot = def->model->info;
    task->robot.name = "";
    HX_TRY(make_policy(task, def));
    HX_TRY(make_batch(task, def));
    HX_TRY(make_arrays(task));
    uint64_t random = def->seed;
    for (int copy = 0; copy < def->copy_count; copy++) {
        hx_episode_seed(task, copy, hx_random_next(&random));
    }
    return hexa_task_reset(task, NULL, NULL, def->copy_count);
}

hexa_status hexa_task_create(const hexa_task_def *def, hexa_task **task) {
    HX_TRY(hx_check_task_def(def));
    HX_REQUIRE(task);
    hexa_task *made = hx_allocate(1, sizeof *made);
    hexa_status status = made ? build(made, def) : hx_fail_memory();
    if (status != HEXA_OK) {
        hexa_task_destroy(made);
        return status;
    }
    *task = made;
    return HEXA_OK;
}

void hexa_task_destroy(hexa_task *task) {
    if (task) {
        hexa_batch_destroy(task->batch);
        hx_arena_free(&task->arena);
        hx_free(task);
    }
}

hexa_status hexa_task_get_view(const hexa_task *task, hexa_task_view *view) {
    HX_REQUIRE(task);
    HX_REQUIRE(view);
    *view = (hexa_task_view){.copy_count = task->def.copy_count,
                             .observation_count = task->input_count,
                             .action_count = task->policy.joint_count,
                             .term_count = HX_TERM_COUNT,
                             .observations = task->observations,
                             .last_observations = task->last_observations,
                             .rewards = task->rewards,
                             .terms = task->terms,
                             .fell = task->fell,
                             .timed_out = task->timed_out,
                             .commands = task->commands,
                             .velocities = task->velocities,
                             .levels = task->levels};
    return HEXA_OK;
}

hexa_status hexa_task_get_batch(hexa_task *task, hexa_batch **batch) {
    HX_REQUIRE(task);
    HX_REQUIRE(batch);
    *batch = task->batch;
    return HEXA_OK;
}

hexa_status hexa_task_get_policy(const hexa_task *task, hexa_policy *policy) {
    HX_REQUIRE(task);
    HX_REQUIRE(policy);
    *policy = task->policy;
    return HEXA_OK;
}

static hexa_status restart(hexa_task *task, int copy) {
    HX_TRY(hx_episode_begin(task, copy));
    task->fell[copy] = task->timed_out[copy] = false;
    task->rewards[copy] = 0;
    memset(hx_task_terms(task, copy), 0, HX_TERM_COUNT * sizeof(float));
    return HEXA_OK;
}

static bool is_restarting(const hexa_task *task, int copy) {
    return task->def.auto_reset == HEXA_RESET_NEXT_STEP && task->episodes[copy].over;
}

hexa_status hexa_task_reset(hexa_task *task, const bool *which, const uint64_t *seeds, int count) {
    HX_REQUIRE(task);
    HX_TRY(hx_batch_check_count(task->batch, "count", count, 1));
    for (int copy = 0; copy < count; copy++) {
        if (which && !which[copy]) {
            continue;
        }
        if (seeds) {
            hx_episode_seed(task, copy, seeds[copy]);
        }
        HX_TRY(restart(task, copy));
    }
    return HEXA_OK;
}

hexa_status hexa_task_set_command(hexa_task *task, int copy, hexa_gait_velocity command) {
    HX_REQUIRE(task);
    HX_TRY(hx_check_index("copy", copy, task->def.copy_count));
    double size = hexa_vec3_length(hexa_vec3_make(command.vx, command.vy, command.wz));
    HX_TRY(hx_check_within("command", size, 0, HEXA_MAX_SPEED));
    task->episodes[copy].command = command;
    task->episodes[copy].until_command = HEXA_UNLIMITED;
    return HEXA_OK;
}

static void act(hexa_task *task, int copy, const float *actions) {
    hexa_policy_state *memory = &task->episodes[copy].memory;
    hexa_policy_state last = *memory;
    double angles[HEXA_MAX_GAIT_JOINTS];
    double *commands = hx_task_angles(task, copy);
    hx_policy_act(&task->policy, memory, actions, angles);
    hx_judge_actions(task, copy, angles, last.actions);
    memcpy(commands, angles, (size_t)task->policy.joint_count * sizeof *angles);
    hx_follow_mimics(&task->batch->scene, commands);
    hx_episode_push(task, copy);
}

static hexa_status finish_step(hexa_task *task, int copy, const hx_foot_motion *feet) {
    if (is_restarting(task, copy)) {
        return restart(task, copy);
    }
    hx_copy_view view;
    hx_view_copy(task->batch, copy, &view);
    view.feet = feet;
    hx_judge_step(task, &view);
    hx_episode_observe(task, &view);
    if (!task->episodes[copy].over) {
        return HEXA_OK;
    }
    memcpy(task->last_observations + (ptrdiff_t)copy * task->input_count,
           hx_task_observation(task, copy), (size_t)task->input_count * sizeof(float));
    return task->def.auto_reset == HEXA_RESET_SAME_STEP ? hx_episode_begin(task, copy) : HEXA_OK;
}

hexa_status hx_task_step_group(hexa_task *task, int thread, int group, const float *actions) {
    const hexa_batch *batch = task->batch;
    int first = group * batch->info.lanes;
    int count = hx_batch_group_size(batch, group);
    for (int copy = first; copy < first + count; copy++) {
        if (!is_restarting(task, copy)) {
            act(task, copy, actions + (ptrdiff_t)copy * task->policy.joint_count);
        }
    }
    HX_TRY(hx_batch_step_group(&task->step, thread, group));
    hx_foot_motion feet[HX_MAX_LANES][HEXA_MAX_LEGS];
    batch->engine->read_feet(batch->workers[thread], batch->groups[group], feet);
    for (int lane = 0; lane < count; lane++) {
        HX_TRY(finish_step(task, first + lane, feet[lane]));
    }
    return HEXA_OK;
}

typedef struct stepping {
    hexa_task *task;
    const float *actions;
} stepping;

static hexa_status step_group(void *context, int thread, int group) {
    const stepping *job = context;
    return hx_task_step_group(job->task, thread, group, job->actions);
}

hexa_status hexa_task_step(hexa_task *task, const float *actions, int count) {
    HX_REQUIRE(task);
    HX_REQUIRE(actions);
    HX_TRY(hx_batch_check_count(task->batch, "count", count, task->policy.joint_count));
    for (int i = 0; i < count; i++) {
        if (!isfinite(actions[i])) {
            return hx_at_index(hx_check_finite("actions", (double)actions[i]), i);
        }
    }
    return hx_thread_pool_run(task->batch->pool, task->batch->group_count, step_group,
                              &(stepping){task, actions});
}
