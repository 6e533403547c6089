// What the firmware needs of its hardware. A port to a real robot writes these four functions.
#ifndef FIRMWARE_BOARD_H
#define FIRMWARE_BOARD_H

#include <hexa/gait.h>

#define BOARD_TICK 0.02 // s
#define BOARD_CHANNELS 256

// What the robot is told, as by a radio.
typedef struct board_orders {
    hexa_gait_velocity velocity;
    hexa_pose pose;
    hexa_pattern pattern;
    bool sit;
} board_orders;

// Waits for the next tick and reads the sensors. Returns false to switch off.
bool board_wait(const hexa_gait *gait, hexa_gait_senses *senses);

// Returns whether new orders have come.
bool board_receive(board_orders *orders);

// Sends each servo its channel's value.
void board_send(const uint16_t values[BOARD_CHANNELS]);

// Makes the robot safe after an error, and says what it was.
void board_fault(const hexa_error *error);

#endif
