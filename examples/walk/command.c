// The velocity: from the command line, and then from the keys.
#include "walk/walk.h"

#define EASY_SHARE 0.5 // of the top speed, where none is given
#define KEY_SHARE 0.2  // of the top speed, for each press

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

static const example_key keys[] = {{"W S", "faster, slower"},
                                   {"A D", "turn left, right"},
                                   {"Q E", "step left, right"},
                                   {"X", "stop"},
                                   {0}};

static hexa_gait_velocity top_velocity(const walk_state *walk, double vx, double vy, double wz) {
    hexa_gait_velocity top = {0, 0, 0};
    hexa_gait_get_top_velocity(walk->gait, (hexa_gait_velocity){vx, vy, wz}, &top);
    return top;
}

static void configure(walk_state *walk) {
    if (given) {
        walk->command = asked;
        walk->command_given = true;
    }
}

static void build(walk_state *walk) {
    if (!walk->command_given) {
        walk->command.vx = EASY_SHARE * top_velocity(walk, 1, 0, 0).vx;
    }
}

static int presses(const example_input *input, int more, int more_too, int less, int less_too) {
    return (input->pressed[more] || input->pressed[more_too]) -
           (input->pressed[less] || input->pressed[less_too]);
}

static double nudge(double value, int count, double top) {
    double moved = fmax(fmin(value + count * KEY_SHARE * top, top), -top);
    return fabs(moved) < KEY_SHARE / 2 * top ? 0 : moved;
}

static void steer(walk_state *walk, const example_input *input) {
    hexa_gait_velocity *command = &walk->command;
    int ahead = presses(input, 'w', EXAMPLE_KEY_UP, 's', EXAMPLE_KEY_DOWN);
    int turn = presses(input, 'a', EXAMPLE_KEY_LEFT, 'd', EXAMPLE_KEY_RIGHT);
    int aside = presses(input, 'q', 'q', 'e', 'e');
    command->vx = ahead ? nudge(command->vx, ahead, top_velocity(walk, 1, 0, 0).vx) : command->vx;
    command->vy = aside ? nudge(command->vy, aside, top_velocity(walk, 0, 1, 0).vy) : command->vy;
    command->wz = turn ? nudge(command->wz, turn, top_velocity(walk, 0, 0, 1).wz) : command->wz;
    if (input->pressed['x']) {
        *command = (hexa_gait_velocity){0, 0, 0};
    }
}

static hexa_status step(walk_state *walk, double seconds, const example_input *input) {
    (void)seconds;
    if (input->live) {
        steer(walk, input);
    }
    return HEXA_OK;
}

static void observe(walk_state *walk, double seconds) {
    (void)seconds;
    hexa_gait_state gait;
    if (given && !walk->steered && !scaled_down &&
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
