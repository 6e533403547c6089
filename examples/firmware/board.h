// What the firmware needs of its hardware. A port to a real robot writes the first four functions,
// and those of the rest that it has a use for.
#ifndef FIRMWARE_BOARD_H
#define FIRMWARE_BOARD_H

#include <hexa/pilot.h>

#define BOARD_TICK 0.02 // s
#define BOARD_CHANNELS 256

// What the robot is told, as by a radio. With none for a second it stands still.
typedef struct board_orders {
    hexa_gait_velocity velocity;
    hexa_pose pose;
    hexa_pattern pattern; // tripod selects the robot's own pattern, if that is custom
    bool sit;
    bool relax;
} board_orders;

// Waits for the next tick and reads the sensors. Returns false to switch off.
bool board_wait(const hexa_gait *gait, hexa_gait_senses *senses);

// Returns whether new orders have come.
bool board_receive(board_orders *orders);

// Ends each tick. With no bus, sends each servo its channel's value. A servo that is off has 0 if
// that is below its range, as it is for a pulse, and otherwise keeps its last value.
void board_send(const uint16_t values[BOARD_CHANNELS]);

// Makes the robot safe after an error that ends the firmware, and says what it was.
void board_fault(const hexa_error *error);

// Changes the pilot's settings: its bus and that bus's `write`, its least voltage, its reactions.
void board_configure(hexa_pilot_def *def);

// Passes what the servos have replied to hexa_bus_receive().
void board_listen(hexa_bus *bus);

// Of the battery, V.
double board_voltage(void);

// Tells of the pilot after each tick: its dangers, its clamped servos and its watch's faults.
// `error` is null, unless the tick refused its orders or its senses, or could not write.
void board_report(const hexa_pilot_state *state, const hexa_error *error);

#endif
