// The reward of a step, and whether it ends the episode.
#include "base/maths.h"
#include "base/scalar.h"
#include "learn/task.h"

#define TRACKING_WIDTH 0.3 // the miss, as a share of the top, at which a term falls to 1 / e
#define SAFE_SPEED 0.8     // of a servo's top speed
#define MOST_TERM 1e6      // keeps the reward finite in a step that diverges

void hx_judge_actions(hexa_task *task, int copy, const double *angles, const float *last_actions) {
    const float *actions = task->episodes[copy].memory.actions;
    const double *last_angles = hx_task_angles(task, copy);
    int count = task->policy.joint_count;
    double jerk = 0;
    double overspeed = 0;
    for (int j = 0; j < count; j++) {
        double share = fabs(angles[j] - last_angles[j]) / (task->def.period * task->fastest[j]);
        jerk += hx_square((double)(actions[j] - last_actions[j]));
        overspeed += hx_square(hx_max(share - SAFE_SPEED, 0));
    }
    float *terms = hx_task_terms(task, copy);
    terms[HEXA_REWARD_JERK] = (float)(jerk / count);
    terms[HEXA_REWARD_OVERSPEED] = (float)hx_min(overspeed / count, MOST_TERM);
}

// A body surges within each stride, so both it and its command are smoothed over about one. Returns
// the miss before that.
static hexa_vec3 follow_velocity(const hexa_task *task, hx_episode *episode,
                                 const hx_copy_view *view) {
    const hexa_gait_velocity *top = &task->def.top;
    const float *shares = episode->memory.command;
    hexa_vec3 ahead = hexa_vec3_normalize(hexa_vec3_make(view->base.x.x, view->base.x.y, 0));
    hexa_vec3 linear = view->state.linear_velocity;
    hexa_vec3 now = {hexa_vec3_dot(linear, ahead), ahead.x * linear.y - ahead.y * linear.x,
                     view->state.angular_velocity.z};
    hexa_vec3 wanted = {(double)shares[0] * top->vx, (double)shares[1] * top->vy,
                        (double)shares[2] * top->wz};
    double rate = task->def.period * task->def.clock_rate;
    episode->velocity =
        hexa_vec3_add_scaled(episode->velocity, hexa_vec3_sub(now, episode->velocity), rate);
    episode->wanted =
        hexa_vec3_add_scaled(episode->wanted, hexa_vec3_sub(wanted, episode->wanted), rate);
    return hexa_vec3_sub(now, wanted);
}

static bool is_touching(const hexa_task *task, int copy, int link) {
    hexa_vec3 force = hx_view_force(task->batch, copy, link);
    return hexa_vec3_dot(force, force) > hx_square(task->batch->scene.touch_force);
}

static void judge_contacts(const hexa_task *task, const hx_copy_view *view, double *terms) {
    const hx_copy_plan *plan = &task->batch->scene.plan;
    for (int leg = 0; leg < plan->leg_count; leg++) {
        if (is_touching(task, view->copy, plan->feet[leg].link)) {
            terms[HEXA_REWARD_SLIP] +=
                hexa_vec3_length(view->feet[leg].velocity) / (task->def.top.vx * plan->leg_count);
        }
    }
    bool may_touch = view->state.grounded || plan->robot.self_collision;
    for (int link = 0; may_touch && link < plan->robot.link_count; link++) {
        terms[HEXA_REWARD_COLLISION] += !plan->is_foot[link] && is_touching(task, view->copy, link);
    }
}

static bool has_fallen(const hexa_task *task, const hx_copy_view *view) {
    double max_tilt = task->def.max_tilt;
    return view->state.stopped ||
           (max_tilt < HEXA_UNLIMITED && (-view->down.z < hx_cos(hx_min(max_tilt, HEXA_PI)) ||
                                          is_touching(task, view->copy, 0)));
}

static void judge_motion(const hexa_task *task, const hx_episode *episode, const hx_copy_view *view,
                         double *terms) {
    const hexa_task_def *def = &task->def;
    hexa_vec3 miss = hexa_vec3_sub(episode->velocity, episode->wanted);
    double top_turn = def->top.wz > 0 ? def->top.wz : def->top.vx / task->robot.radius;
    terms[HEXA_REWARD_TRACKING] =
        hx_exp(-sqrt(hx_square(miss.x) + hx_square(miss.y)) / (TRACKING_WIDTH * def->top.vx));
    terms[HEXA_REWARD_TURNING] = hx_exp(-fabs(miss.z) / (TRACKING_WIDTH * top_turn));
    terms[HEXA_REWARD_TILT] = hx_square(view->down.x) + hx_square(view->down.y);
    terms[HEXA_REWARD_ROCKING] =
        (hx_square(view->spin.x) + hx_square(view->spin.y)) / hx_square(def->clock_rate);
    terms[HEXA_REWARD_BOUNCE] =
        hx_square(view->velocity.z / (task->robot.leg_length * def->clock_rate));
    terms[HEXA_REWARD_POWER] = (view->state.positive_work - episode->positive_work) /
                               (def->period * task->robot.mass * HX_GRAVITY * def->top.vx);
}

void hx_judge_step(hexa_task *task, const hx_copy_view *view) {
    int copy = view->copy;
    hx_episode *episode = &task->episodes[copy];
    float *kept = hx_task_terms(task, copy);
    double terms[HX_TERM_COUNT] = {[HEXA_REWARD_JERK] = (double)kept[HEXA_REWARD_JERK],
                                   [HEXA_REWARD_OVERSPEED] = (double)kept[HEXA_REWARD_OVERSPEED]};
    hexa_vec3 miss = follow_velocity(task, episode, view);
    terms[HEXA_REWARD_MISS] = (hx_square(miss.x) + hx_square(miss.y)) / hx_square(task->def.top.vx);
    judge_motion(task, episode, view, terms);
    judge_contacts(task, view, terms);
    episode->positive_work = view->state.positive_work;
    episode->tracking += terms[HEXA_REWARD_TRACKING];
    episode->steps++;
    task->fell[copy] = has_fallen(task, view);
    task->timed_out[copy] =
        !task->fell[copy] && (episode->steps + 0.5) * task->def.period > task->def.episode_seconds;
    episode->over = task->fell[copy] || task->timed_out[copy];
    terms[HEXA_REWARD_FALL] = task->fell[copy];
    double reward = 0;
    for (int i = 0; i < HX_TERM_COUNT; i++) {
        kept[i] = (float)hx_min(terms[i], MOST_TERM);
        reward += task->def.weights[i] * (double)kept[i];
    }
    task->rewards[copy] = (float)reward;
}
