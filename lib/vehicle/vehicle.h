// A vehicle's insides: a part that lives as long as its chassis.
#ifndef HEXA_VEHICLE_VEHICLE_H
#define HEXA_VEHICLE_VEHICLE_H

#include <hexa/vehicle.h>

#include "physics/part.h"
#include "physics/save/part_format.h"

enum {
    HX_FRONT_LEFT,
    HX_FRONT_RIGHT,
    HX_REAR_LEFT,
    HX_REAR_RIGHT
};

typedef struct hx_vehicle {
    hx_part part;
    hexa_vehicle_def def;
    hexa_vehicle_parts parts; // the host may have destroyed any wheel or joint
    hexa_vehicle_controls controls;
    double steering_angle;
} hx_vehicle;

static inline bool hx_wheel_is_front(int wheel) {
    return wheel < HX_REAR_LEFT;
}

// The part of a whole that falls to one wheel, given the front axle's.
static inline double hx_wheel_share(int wheel, double front) {
    return (hx_wheel_is_front(wheel) ? front : 1 - front) / 2;
}

// Where a wheel's centre rests, in the vehicle's frame.
static inline hexa_vec3 hx_wheel_hub(const hexa_vehicle_def *def, int wheel) {
    return (hexa_vec3){hx_wheel_is_front(wheel) ? def->wheelbase : 0,
                       (wheel % 2 == 0 ? def->track : -def->track) / 2, def->wheel_radius};
}

extern const hx_part_format hx_vehicle_format, hx_wheel_picture_format;

hexa_status hx_vehicle_check_def(const hexa_vehicle_def *def);

hexa_status hx_vehicle_find(const hexa_world *world, hexa_vehicle_id id, hx_vehicle **vehicle);

// Adds a wheel and its joint to `parts`, which has the chassis. A failure may leave the wheel.
hexa_status hx_wheel_create(hexa_world *world, const hexa_vehicle_def *def, int wheel,
                            hexa_vehicle_parts *parts);

// Turns the front wheels through one substep.
void hx_vehicle_steer(hx_part *part, double h);

#endif
