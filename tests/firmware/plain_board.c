// A board of only the four functions that every port has. It orders a walk for a while, then falls
// silent, and ends the firmware with a failure unless the robot did as it should.
#include <stdio.h>
#include <stdlib.h>

#include "board.h"

#define LAST_ORDER 600 // ticks
#define LAST_TICK 900
#define JOINTS 18

static int ticks;

static void require(bool holds, const char *what) {
    if (!holds) {
        (void)fprintf(stderr, "At tick %d the robot should %s.\n", ticks, what);
        exit(1);
    }
}

bool board_wait(const hexa_gait *gait, hexa_gait_senses *senses) {
    (void)senses;
    hexa_gait_state state = {0};
    (void)hexa_gait_get_state(gait, &state);
    require(state.pattern == HEXA_PATTERN_CUSTOM, "keep its own pattern");
    require(ticks != LAST_ORDER || state.odometry.x > 0.3, "have walked");
    require(ticks != LAST_TICK || state.activity == HEXA_GAIT_STANDING, "stand still");
    return ++ticks <= LAST_TICK;
}

bool board_receive(board_orders *orders) {
    orders->velocity.vx = 0.1;
    orders->pattern = ticks % 100 < 50 ? HEXA_PATTERN_TRIPOD : HEXA_PATTERN_CUSTOM;
    return ticks <= LAST_ORDER;
}

void board_send(const uint16_t values[BOARD_CHANNELS]) {
    int on = 0;
    for (int j = 0; j < JOINTS; j++) {
        on += values[j] > 0;
    }
    require(ticks > 2 || on <= 1, "switch its servos on one by one");
    require(ticks < 100 || on == JOINTS, "have every servo on");
}

void board_fault(const hexa_error *error) {
    require(false, error->reason);
}
