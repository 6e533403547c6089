// One copy's episode: its robot, its place, its commands and pushes, and what it senses.
#include "base/random.h"
#include "learn/task.h"

#define STILL_SHARE 0.35 // the chance that any one part of a command is zero
#define GOOD_TRACKING 0.6
#define BAD_TRACKING 0.35
#define START_SPREAD 0.25 // of a tile's size

static double draw(hx_episode *episode, double most) {
    return hx_random_uniform(&episode->random, -most, most);
}

static double draw_part(hx_episode *episode, double top) {
    double value = draw(episode, top);
    return hx_random_uniform(&episode->random, 0, 1) < STILL_SHARE ? 0 : value;
}

static void draw_command(const hexa_task *task, hx_episode *episode) {
    episode->command.vx = draw_part(episode, task->def.top.vx);
    episode->command.vy = draw_part(episode, task->def.top.vy);
    episode->command.wz = draw_part(episode, task->def.top.wz);
    episode->until_command = task->def.command_seconds;
}

// A copy that has passed the hardest level gets a random one, so that the easy ones are not
// forgotten.
static int next_level(const hexa_task *task, hx_episode *episode, int copy) {
    int levels = task->grid.level_count;
    int level = task->levels[copy];
    if (episode->over) {
        double tracking = episode->tracking / episode->steps;
        level +=
            task->fell[copy] || tracking < BAD_TRACKING ? -(level > 0) : tracking > GOOD_TRACKING;
    }
    return task->def.curriculum && level < levels ? level
                                                  : hx_random_below(&episode->random, levels);
}

static hexa_vec3 draw_place(hexa_task *task, hx_episode *episode, int copy) {
    if (task->grid.level_count == 0) {
        return hexa_vec3_make(0, 0, 0);
    }
    task->levels[copy] = next_level(task, episode, copy);
    int kind = hx_random_below(&episode->random, task->grid.kind_count);
    hexa_vec3 place = task->first_tile;
    place.x += (task->levels[copy] + draw(episode, START_SPREAD)) * task->grid.tile_size;
    place.y += (kind + draw(episode, START_SPREAD)) * task->grid.tile_size;
    return place;
}

static void draw_robot(const hexa_task *task, hx_episode *episode, hexa_copy_def *def,
                       hexa_joint_variation *joints) {
    const hexa_task_spread *spread = &task->def.spread;
    def->torso_mass_scale += draw(episode, spread->mass);
    def->friction_scale += draw(episode, spread->friction);
    def->center_shift.x = draw(episode, spread->center * task->robot.leg_length);
    def->center_shift.y = draw(episode, spread->center * task->robot.leg_length);
    def->latency = fabs(draw(episode, spread->latency));
    def->actuator_seed = hx_random_next(&episode->random);
    def->joints = joints;
    for (int j = 0; j < task->robot.joint_count; j++) {
        joints[j] = (hexa_joint_variation){0};
        joints[j].kp = draw(episode, spread->gains);
        joints[j].kd = draw(episode, spread->gains);
        joints[j].max_torque = draw(episode, spread->torque);
        joints[j].mass = draw(episode, spread->mass);
    }
}

// The seed is mixed, or neighbouring ones could run into each other's sequences.
void hx_episode_seed(hexa_task *task, int copy, uint64_t seed) {
    task->episodes[copy] = (hx_episode){.random = hx_random_next(&seed)};
    task->levels[copy] = 0;
}

hexa_status hx_episode_begin(hexa_task *task, int copy) {
    hx_episode *episode = &task->episodes[copy];
    hexa_joint_variation joints[HEXA_MAX_LINKS];
    hexa_copy_def def = hexa_copy_def_default();
    def.placing = HEXA_PLACE_ON_GROUND;
    def.pose.position = draw_place(task, episode, copy);
    def.pose.rotation =
        hexa_quat_from_rpy(0, 0, task->grid.level_count ? draw(episode, HEXA_PI) : 0);
    draw_robot(task, episode, &def, joints);
    HX_TRY(hexa_batch_reset(task->batch, copy, &def));
    *episode = (hx_episode){.random = episode->random};
    hx_copy_view view;
    hx_view_copy(task->batch, copy, &view);
    for (int j = 0; j < task->robot.joint_count; j++) {
        hx_task_angles(task, copy)[j] = view.angles[j];
    }
    hx_episode_observe(task, &view);
    return HEXA_OK;
}

void hx_episode_push(hexa_task *task, int copy) {
    const hexa_task_def *def = &task->def;
    hx_episode *episode = &task->episodes[copy];
    task->pushes[copy] = hexa_vec3_make(0, 0, 0);
    if (hx_random_uniform(&episode->random, 0, 1) < def->period / def->push_seconds) {
        double most = task->robot.mass * def->spread.push * def->top.vx / def->period;
        task->pushes[copy].x = draw(episode, most);
        task->pushes[copy].y = draw(episode, most);
    }
}

static hexa_vec3 with_noise(hx_episode *episode, hexa_vec3 v, double most) {
    v.x += draw(episode, most);
    v.y += draw(episode, most);
    v.z += draw(episode, most);
    return v;
}

static void put_velocity(float *out, hexa_vec3 v) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

void hx_episode_observe(hexa_task *task, const hx_copy_view *view) {
    const hexa_policy *policy = &task->policy;
    hx_episode *episode = &task->episodes[view->copy];
    if (episode->until_command < policy->period / 2) {
        draw_command(task, episode);
    }
    episode->until_command -= policy->period;
    double noise = task->def.spread.noise;
    hexa_policy_senses senses = {.angles = view->angles, .speeds = view->speeds};
    senses.down = with_noise(episode, view->down, noise);
    senses.spin = with_noise(episode, view->spin, noise * policy->clock_rate);
    float *inputs = hx_task_observation(task, view->copy);
    hx_policy_advance(policy, &episode->memory, episode->command, &senses);
    hx_policy_observe(policy, &episode->memory, &senses, inputs);
    inputs += hx_policy_input_count(policy, HEXA_INPUT_ANGLES - 1);
    for (int i = hx_policy_input_count(policy, HEXA_INPUT_ANGLES | HEXA_INPUT_SPEEDS); i > 0; i--) {
        *inputs++ += (float)draw(episode, noise);
    }
    ptrdiff_t at = 3 * (ptrdiff_t)view->copy;
    put_velocity(task->commands + at,
                 hexa_vec3_make(episode->command.vx, episode->command.vy, episode->command.wz));
    put_velocity(task->velocities + at, episode->velocity);
}
