#include "tune/trial.h"

#include "base/check.h"
#include "base/maths.h"
#include "base/random.h"
#include "base/scalar.h"
#include "legged/model.h"

#define FREE_TILT 0.05 // rad

// Real servos lag, which shortens every stride.
#define FREE_SLIP 0.03 // of the command
#define FREE_REAL_SLIP 0.08

// Their horn errors turn the robot, which matters less if it steers.
#define FREE_VEER 0.005 // rad/s
#define FREE_STEERED_VEER 0.03

#define FREE_SHORTFALL 0.02 // of the least speed

// The number of samples is even, so that one falls half way.
hx_walk hx_walk_begin(double command, double seconds) {
    return (hx_walk){.trial = {.command = command},
                     .sample_count = 2 * (int)ceil(seconds * HX_TUNE_TICK_RATE / 2 - 1e-9),
                     .least_up = 1};
}

static double excess(double value, double allowed) {
    return hx_max(fabs(value) / allowed - 1, 0);
}

static double merit(unsigned objectives, const hexa_gait_trial *trial) {
    return (objectives & HEXA_OBJECTIVE_SPEED ? trial->speed : 1) /
           (objectives & HEXA_OBJECTIVE_ENERGY ? hx_max(trial->cost_of_transport, 1e-9) : 1) /
           (objectives & HEXA_OBJECTIVE_STEADINESS ? hx_max(trial->shake, 1e-9) : 1);
}

static double score(const hx_tuning *tuning, const hexa_gait_trial *trial) {
    if (trial->failed || !(trial->command > 0) || !(trial->speed > 0)) {
        return 0;
    }
    const hexa_robot_def *robot = tuning->def->robot;
    bool steers = robot->actuator && robot->imu && robot->watch.hold_heading;
    double faults =
        excess(trial->speed / trial->command - 1, robot->actuator ? FREE_REAL_SLIP : FREE_SLIP) +
        excess(trial->tilt, FREE_TILT) +
        excess(trial->veer, steers ? FREE_STEERED_VEER : FREE_VEER) +
        excess(hx_max(tuning->least_speed / trial->speed - 1, 0), FREE_SHORTFALL);
    return merit(tuning->def->objectives, trial) / (1 + faults);
}

static double energy_spent(const hexa_robot_def *robot, const hexa_copy_state *state) {
    return robot->actuator ? state->charge * robot->actuator->voltage : state->positive_work;
}

static void finish(hx_walk *walk, const hx_tuning *tuning, const hexa_copy_state *state) {
    const hexa_robot_def *robot = tuning->def->robot;
    hexa_gait_trial *trial = &walk->trial;
    double seconds = (double)walk->sample_count / HX_TUNE_TICK_RATE;
    double distance = state->pose.position.x - walk->half_way;
    double mean = 2 * walk->forward / walk->sample_count;
    trial->speed = 2 * distance / seconds;
    trial->tilt = hx_acos(hx_clamp(walk->least_up, -1, 1));
    trial->veer = hexa_quat_to_rpy(state->pose.rotation).z / seconds;
    trial->cost_of_transport = (energy_spent(robot, state) - walk->spent) /
                               (robot->model->info.mass * HX_GRAVITY * hx_max(distance, 1e-9));
    trial->shake = sqrt(hx_max(2 * walk->squares / walk->sample_count - mean * mean, 0));
    trial->score = score(tuning, trial);
}

void hx_walk_sample(hx_walk *walk, const hx_tuning *tuning, const hexa_copy_state *state) {
    const hexa_robot_def *robot = tuning->def->robot;
    hexa_quat q = state->pose.rotation;
    walk->least_up = hx_min(walk->least_up, 1 - 2 * (q.x * q.x + q.y * q.y));
    walk->trial.failed |= state->grounded || state->stopped;
    walk->samples_taken++;
    if (2 * walk->samples_taken == walk->sample_count) {
        walk->half_way = state->pose.position.x;
        walk->spent = energy_spent(robot, state);
    } else if (2 * walk->samples_taken > walk->sample_count) {
        hexa_vec3 rim =
            hexa_vec3_scale(state->angular_velocity, robot->model->info.body_length / 2);
        walk->squares +=
            hexa_vec3_dot(state->linear_velocity, state->linear_velocity) + hexa_vec3_dot(rim, rim);
        walk->forward += state->linear_velocity.x;
    }
    if (walk->samples_taken == walk->sample_count) {
        finish(walk, tuning, state);
    }
}

hexa_status hx_command_top_speed(hexa_gait *gait, double *command) {
    hexa_gait_velocity top;
    HX_TRY(hexa_gait_get_top_velocity(gait, (hexa_gait_velocity){1, 0, 0}, &top));
    *command = top.vx;
    return hexa_gait_set_velocity(gait, top);
}

// Variants come in opposite pairs, so that even a few cover both sides of each figure.
hexa_copy_def hx_tuning_variant(const hx_tuning *tuning, int variant) {
    const hexa_tune_def *def = tuning->def;
    hexa_copy_def copy = hexa_copy_def_default();
    uint64_t random = def->seed + (uint64_t)variant * 0x9E3779B9U;
    copy.actuator_seed = hx_random_next(&random) | 1U;
    if (variant > 0) {
        random = def->seed ^ ((uint64_t)((variant + 1) / 2) << 32U);
        double side = variant % 2 ? 1 : -1;
        copy.mass_scale += side * def->mass_spread * hx_random_uniform(&random, 0.5, 1);
        copy.torque_scale -= side * def->torque_spread * hx_random_uniform(&random, 0, 1);
        copy.friction_scale += side * def->friction_spread * hx_random_uniform(&random, -1, 1);
    }
    return copy;
}
