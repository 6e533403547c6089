// A task's defaults, which go by the robot's size and servos, and its checks.
#include "base/check.h"
#include "learn/first_guess.h"
#include "learn/task.h"
#include "servo/actuator.h"

#define PERIOD 0.02       // s
#define PENDULUM_RATE 0.5 // strides a second, over the root of gravity over the hips' height
#define MOST_RATE 4.0     // Hz
#define STRIDE_TRAVEL 2.5 // rad, that a servo could turn in a stride
#define RESONANCE 0.7     // the share of a joint's natural frequency that a stride may reach
#define TOP_STRIDE 0.6    // leg lengths
#define SIDE_SHARE 0.5    // of the top speed
#define TURN_SHARE 0.4    // the same, at the feet

static const struct {
    const char *name;
    double weight;
} TERMS[HX_TERM_COUNT] = {{"tracking", 1},   {"turning", 0.5}, {"miss", -1},        {"tilt", -3},
                          {"rocking", -0.3}, {"bounce", -0.5}, {"power", -0.02},    {"jerk", -0.3},
                          {"overspeed", -1}, {"slip", -0.1},   {"collision", -0.2}, {"fall", -10}};

const char *hexa_reward_name(hexa_reward_term term) {
    return (unsigned)term < HX_TERM_COUNT ? TERMS[term].name : "";
}

double hx_servo_top_speed(const hexa_link_def *link, const hexa_actuator *actuator) {
    return actuator ? actuator->no_load_speed * hx_actuator_supply(actuator)
                    : link->servo.max_speed;
}

static double find_clock_rate(const hexa_model *model, const hexa_actuator *actuator) {
    double rate = hx_min(PENDULUM_RATE * sqrt(HX_GRAVITY / model->info.stance_height), MOST_RATE);
    for (int i = 1; i <= model->info.leg_joint_count; i++) {
        const hexa_link_def *link = &model->mechanism.links[i];
        double rotor = link->rotor_inertia + (actuator ? actuator->rotor_inertia : 0);
        double kp = actuator ? hx_actuator_stiffness(actuator) : link->servo.kp;
        if (link->coupling.leader == 0) {
            rate = hx_min(rate, hx_servo_top_speed(link, actuator) / STRIDE_TRAVEL);
            rate = rotor > 0 ? hx_min(rate, RESONANCE * sqrt(kp / rotor) / (2 * HEXA_PI)) : rate;
        }
    }
    return hx_max(rate, 0.01);
}

hexa_status hexa_task_def_from_model(const hexa_model *model, const hexa_actuator *actuator,
                                     hexa_task_def *def) {
    HX_REQUIRE(def);
    HX_REQUIRE(model);
    HX_TRY(actuator ? hx_check_actuator(actuator) : HEXA_OK);
    double rate = find_clock_rate(model, actuator);
    double speed = TOP_STRIDE * model->info.leg_length * rate;
    *def = (hexa_task_def){.cookie = HX_COOKIE(hexa_task_def),
                           .model = model,
                           .actuator = actuator,
                           .copy_count = 1,
                           .thread_count = 1,
                           .seed = 1,
                           .curriculum = true,
                           .inputs = ((1U << HX_INPUT_KINDS) - 1) & ~(unsigned)HEXA_INPUT_PRODUCTS,
                           .period = PERIOD,
                           .clock_rate = rate,
                           .action_scale = 0.5,
                           .top = {speed, hx_steps_sideways(model) ? SIDE_SHARE * speed : 0,
                                   TURN_SHARE * speed / model->info.radius},
                           .episode_seconds = 20,
                           .command_seconds = 5,
                           .push_seconds = 5,
                           .spread = {0.1, 0.3, 0.1, 0.1, 0.03, 0.01, 0.01, 0.3},
                           .max_tilt = 1};
    for (int i = 0; i < HX_TERM_COUNT; i++) {
        def->weights[i] = TERMS[i].weight;
    }
    return HEXA_OK;
}

static hexa_status check_spread(const hexa_task_spread *spread) {
    HX_TRY(hx_check_within("spread.mass", spread->mass, 0, 0.9));
    HX_TRY(hx_check_within("spread.friction", spread->friction, 0, 0.9));
    HX_TRY(hx_check_within("spread.gains", spread->gains, 0, 0.9));
    HX_TRY(hx_check_within("spread.torque", spread->torque, 0, 0.9));
    HX_TRY(hx_check_fraction("spread.center", spread->center));
    HX_TRY(hx_check_fraction("spread.latency", spread->latency));
    HX_TRY(hx_check_fraction("spread.noise", spread->noise));
    return hx_check_within("spread.push", spread->push, 0, 100);
}

// The batch and the policy check the rest.
hexa_status hx_check_task_def(const hexa_task_def *def) {
    HX_REQUIRE_DEF(def);
    HX_REQUIRE(def->model);
    HX_TRY(hx_check_within("action_scale", def->action_scale, 1e-3, 10));
    HX_TRY(hx_check_within("top.vx", def->top.vx, 1e-6, 1000));
    HX_TRY(hx_check_within("episode_seconds", def->episode_seconds, def->period, HEXA_UNLIMITED));
    HX_TRY(hx_check_within("command_seconds", def->command_seconds, def->period, HEXA_UNLIMITED));
    HX_TRY(hx_check_within("push_seconds", def->push_seconds, def->period, HEXA_UNLIMITED));
    HX_TRY(hx_check((unsigned)def->auto_reset <= HEXA_RESET_NEVER, "auto_reset",
                    "must be a hexa_auto_reset", def->auto_reset));
    HX_TRY(hx_check_cap("max_tilt", def->max_tilt));
    for (int i = 0; i < HEXA_MAX_REWARD_TERMS; i++) {
        double most = i < HX_TERM_COUNT ? 1e9 : 0;
        HX_TRY(hx_at_index(hx_check_within("weights", def->weights[i], -most, most), i));
    }
    return check_spread(&def->spread);
}
