// A robot's whole firmware: no heap, no files and no printf. See docs/hardware.md.
#include <hexa/servo_map.h>

#include "board.h"

#ifndef ROBOT_LEGS
#define ROBOT_LEGS 6
#endif
#ifndef ROBOT_JOINTS
#define ROBOT_JOINTS 3 // of a leg
#endif

// Written by `examples/run walk --emit-c robot.c`.
void robot_configure(hexa_gait_def *gait, hexa_servo_map *map);

static double gait_memory[HEXA_GAIT_SIZE(ROBOT_LEGS, ROBOT_JOINTS) / sizeof(double)];
static hexa_gait *gait;
static hexa_servo_map servos;

// The def is large, and is needed only until the gait has started.
static bool start(void) {
    hexa_gait_def def;
    robot_configure(&def, &servos);
    return hexa_gait_init(gait_memory, sizeof gait_memory, &def, &gait) == HEXA_OK;
}

static bool obey(const board_orders *orders) {
    return hexa_gait_set_pattern(gait, orders->pattern) == HEXA_OK &&
           hexa_gait_set_velocity(gait, orders->velocity) == HEXA_OK &&
           hexa_gait_set_pose(gait, orders->pose) == HEXA_OK &&
           (orders->sit ? hexa_gait_sit(gait) : hexa_gait_stand(gait)) == HEXA_OK;
}

static bool tick(const hexa_gait_senses *senses) {
    static uint16_t values[BOARD_CHANNELS];
    double angles[ROBOT_LEGS * ROBOT_JOINTS];
    bool done = hexa_gait_step(gait, BOARD_TICK, senses) == HEXA_OK &&
                hexa_gait_get_angles(gait, angles, servos.count) == HEXA_OK &&
                hexa_servo_map_apply(&servos, angles, servos.count, values, BOARD_CHANNELS, NULL) ==
                    HEXA_OK;
    if (done) {
        board_send(values);
    }
    return done;
}

int main(void) {
    bool well = start();
    hexa_gait_senses senses = {0};
    while (well && board_wait(gait, &senses)) {
        board_orders orders;
        well = (!board_receive(&orders) || obey(&orders)) && tick(&senses);
    }
    if (!well) {
        board_fault(hexa_error_last());
    }
    return !well;
}
