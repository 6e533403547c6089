// The angles that a servo can give its joint.
#ifndef HEXA_SERVO_TRAVEL_H
#define HEXA_SERVO_TRAVEL_H

#include <hexa/servo_map.h>

typedef struct hx_travel {
    double lower, upper;
} hx_travel;

static inline hx_travel hx_servo_travel(const hexa_servo_output *servo) {
    double down = (servo->center - servo->min) / servo->scale;
    double up = (servo->max - servo->center) / servo->scale;
    return servo->sign > 0 ? (hx_travel){servo->offset - down, servo->offset + up}
                           : (hx_travel){servo->offset - up, servo->offset + down};
}

#endif
