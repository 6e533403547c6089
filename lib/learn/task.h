// The inside of a task.
#ifndef HEXA_LEARN_TASK_H
#define HEXA_LEARN_TASK_H

#include <hexa/task.h>

#include "batch/view.h"
#include "policy/policy.h"

#define HX_TERM_COUNT (HEXA_REWARD_FALL + 1)

// One copy's episode.
typedef struct hx_episode {
    uint64_t random;
    hexa_policy_state memory;
    hexa_gait_velocity command;
    double until_command;       // s
    hexa_vec3 velocity, wanted; // vx, vy and wz as measured and as commanded, over the last stride
    double positive_work;       // J
    double tracking;            // the sum of that term
    int steps;
    bool over;
} hx_episode;

struct hexa_task {
    hexa_task_def def; // without its pointers
    hx_arena arena;
    hexa_batch *batch;
    hx_batch_step step;
    hexa_model_info robot; // without its name
    hexa_policy policy;
    hexa_policy_joint joints[HEXA_MAX_GAIT_JOINTS];
    double fastest[HEXA_MAX_GAIT_JOINTS]; // that each servo turns, rad/s
    float measures[HX_MOST_MEASURES];
    hexa_terrain_grid_def grid; // without its kinds; all zeros for a plane
    hexa_vec3 first_tile;
    int input_count;
    hx_episode *episodes;
    double *angles; // that are commanded, of every joint
    hexa_vec3 *pushes;

    // As in hexa_task_view.
    float *observations, *last_observations, *rewards, *terms, *commands, *velocities;
    bool *fell, *timed_out;
    int *levels;
};

// ---- task_def.c

hexa_status hx_check_task_def(const hexa_task_def *def);
double hx_servo_top_speed(const hexa_link_def *link, const hexa_actuator *actuator);

// ---- task.c. Any thread may step any group. `actions` are all the copies'.

hexa_status hx_task_step_group(hexa_task *task, int thread, int group, const float *actions);

// ---- episode.c

void hx_episode_seed(hexa_task *task, int copy, uint64_t seed);
hexa_status hx_episode_begin(hexa_task *task, int copy);
void hx_episode_push(hexa_task *task, int copy);

// Moves the command and the policy's memory on, and writes the copy's observation.
void hx_episode_observe(hexa_task *task, const hx_copy_view *view);

// ---- reward.c: the terms that depend on the actions, before the step, and the rest after it

void hx_judge_actions(hexa_task *task, int copy, const double *angles, const float *last_actions);
void hx_judge_step(hexa_task *task, const hx_copy_view *view);

static inline float *hx_task_terms(const hexa_task *task, int copy) {
    return task->terms + (ptrdiff_t)copy * HX_TERM_COUNT;
}

static inline double *hx_task_angles(const hexa_task *task, int copy) {
    return task->angles + (ptrdiff_t)copy * task->robot.joint_count;
}

static inline float *hx_task_observation(const hexa_task *task, int copy) {
    return task->observations + (ptrdiff_t)copy * task->input_count;
}

#endif
