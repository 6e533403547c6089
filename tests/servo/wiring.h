// A robot's servos on a bus, with a decoder at its far end.
#ifndef HEXA_TESTS_SERVO_WIRING_H
#define HEXA_TESTS_SERVO_WIRING_H

#include <hexa/hexa.h>

#include "servo/decoder.h"
#include "support/support.h"

#define WIRING_JOINTS 18
#define WIRING_BUSES 7
#define WIRING_FIRST_MEASURING 3 // the buses from here on report positions

extern const char *const wiring_buses[WIRING_BUSES];

// The bus's usual servos on channels 1 to 18, centred as `gait` stands. Every other one is
// reversed.
hexa_servo_map wiring_map(const char *bus, const hexa_gait_def *gait);

// A def whose messages go straight to the decoder.
hexa_bus_def wiring_def(decoder *far_end, const hexa_servo_map *map);

double wiring_angle(const hexa_servo_output *servo, double value);
int wiring_value(const hexa_servo_output *servo, double angle);

#endif
