#include "common/steering.h"

#define KEY_SHARE 0.2 // of the top speed, for each press

static hexa_gait_velocity top_along(const hexa_gait *gait, double vx, double vy, double wz) {
    hexa_gait_velocity top = {0, 0, 0};
    hexa_gait_get_top_velocity(gait, (hexa_gait_velocity){vx, vy, wz}, &top);
    return top;
}

hexa_gait_velocity steering_top_speeds(const hexa_gait *gait) {
    return (hexa_gait_velocity){top_along(gait, 1, 0, 0).vx, top_along(gait, 0, 1, 0).vy,
                                top_along(gait, 0, 0, 1).wz};
}

static int presses(const example_input *input, int more, int more_too, int less, int less_too) {
    return (input->pressed[more] || input->pressed[more_too]) -
           (input->pressed[less] || input->pressed[less_too]);
}

static double nudge(double value, int count, double top) {
    double moved = fmax(fmin(value + count * KEY_SHARE * top, top), -top);
    return count == 0 ? value : fabs(moved) < KEY_SHARE / 2 * top ? 0 : moved;
}

void steering_nudge(const example_input *input, hexa_gait_velocity top,
                    hexa_gait_velocity *command) {
    int ahead = presses(input, 'w', EXAMPLE_KEY_UP, 's', EXAMPLE_KEY_DOWN);
    int turn = presses(input, 'a', EXAMPLE_KEY_LEFT, 'd', EXAMPLE_KEY_RIGHT);
    command->vx = nudge(command->vx, ahead, top.vx);
    command->vy = nudge(command->vy, presses(input, 'q', 'q', 'e', 'e'), top.vy);
    command->wz = nudge(command->wz, turn, top.wz);
    if (input->pressed['x']) {
        *command = (hexa_gait_velocity){0, 0, 0};
    }
}
