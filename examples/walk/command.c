// The velocity: from the command line, and then from the keys.
#include "common/steering.h"
#include "walk/walk.h"

#define EASY_SHARE 0.5 // of the top speed, where none is given

static hexa_gait_velocity asked;
static bool given;
static bool scaled_down;

static const example_option options[] = {
    {"--vx", "V", "Forward, m/s. With no velocity, a pace that suits the robot.",
     .number = &asked.vx, .min = -1e6, .max = 1e6, .given = &given},
    {"--vy", "V", "To the left, m/s.", .number = &asked.vy, .min = -1e6, .max = 1e6,
     .given = &given},
    {"--wz", "W", "Anticlockwise, rad/s.", .number = &asked.wz, .min = -1e6, .max = 1e6,
     .given = &given},
    {0},
};

static const example_key keys[] = {STEERING_KEYS, {0}};

static void configure(walk_state *walk) {
    if (given) {
        walk->command = asked;
        walk->command_given = true;
    }
}

hexa_gait_velocity walk_top_speeds(const walk_state *walk) {
    return walk->policy ? walk->policy->top : steering_top_speeds(walk->gait);
}

static void build(walk_state *walk) {
    hexa_gait_velocity top = walk_top_speeds(walk);
    if (walk->policy &&
        (fabs(asked.vx) > top.vx || fabs(asked.vy) > top.vy || fabs(asked.wz) > top.wz)) {
        example_warn("the policy goes no faster than --vx %.3g, --vy %.3g and --wz %.3g", top.vx,
                     top.vy, top.wz);
    }
    if (!walk->command_given) {
        walk->command.vx = EASY_SHARE * walk_top_speeds(walk).vx;
    }
}

static hexa_status step(walk_state *walk, double seconds, const example_input *input) {
    (void)seconds;
    if (input->live) {
        steering_nudge(input, walk_top_speeds(walk), &walk->command);
    }
    return HEXA_OK;
}

static void observe(walk_state *walk, double seconds) {
    (void)seconds;
    hexa_gait_state gait;
    if (given && !walk->policy && !walk->steered && !scaled_down &&
        hexa_gait_get_state(walk->gait, &gait) == HEXA_OK && gait.command_scale < 0.99) {
        scaled_down = true;
        example_warn("at %.2f s the legs allow only %.0f%% of the commanded velocity", walk->time,
                     100 * gait.command_scale);
    }
}

const walk_feature walk_command = {.options = options,
                                   .keys = keys,
                                   .configure = configure,
                                   .build = build,
                                   .step = step,
                                   .observe = observe};
