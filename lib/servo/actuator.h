// Checking a real servo, and what follows from its figures.
#ifndef HEXA_SERVO_ACTUATOR_H
#define HEXA_SERVO_ACTUATOR_H

#include <hexa/actuator.h>

hexa_status hx_check_actuator(const hexa_actuator *actuator);

// The share of its rated torque and speed that its supply gives it.
static inline double hx_actuator_supply(const hexa_actuator *actuator) {
    return actuator->voltage / actuator->rated_voltage;
}

// N m/rad.
static inline double hx_actuator_stiffness(const hexa_actuator *actuator) {
    return actuator->stall_torque * hx_actuator_supply(actuator) / actuator->band;
}

#endif
