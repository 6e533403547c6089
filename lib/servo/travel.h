// The angles that a servo can give its joint.
#ifndef HEXA_SERVO_TRAVEL_H
#define HEXA_SERVO_TRAVEL_H

#include <hexa/servo_map.h>

typedef struct hx_angle_range {
    double lower, upper;
} hx_angle_range;

static inline hx_angle_range hx_servo_travel(const hexa_servo_output *servo) {
    double down = (servo->center - servo->min) / servo->scale;
    double up = (servo->max - servo->center) / servo->scale;
    return servo->sign > 0 ? (hx_angle_range){servo->offset - down, servo->offset + up}
                           : (hx_angle_range){servo->offset - up, servo->offset + down};
}

static inline uint16_t hx_servo_clamp(const hexa_servo_output *servo, int value) {
    return (uint16_t)(value < servo->min ? servo->min : value > servo->max ? servo->max : value);
}

// Of a checked servo. The first adds 1 to `clamped` if the angle is out of its range.
uint16_t hx_servo_value(const hexa_servo_output *servo, double angle, int *clamped);
double hx_servo_angle(const hexa_servo_output *servo, double value);

#endif
