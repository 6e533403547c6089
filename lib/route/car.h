// A car's trip along a route. A follower has one too, which a real body's progress moves on.
#ifndef HEXA_ROUTE_CAR_H
#define HEXA_ROUTE_CAR_H

#include <hexa/follower.h>

#include "route/pace.h"

// A visit is one passing of one point: lap * point_count + index. Events are not queued. They are
// worked out from the visits when they are polled, so none can be lost.
struct hexa_car {
    hexa_car_def def;
    hx_speed_limits pace;
    hx_progress motion;
    hexa_car_phase phase;
    int start_point;
    double dwell_left;
    double time;
    int64_t next_visit;   // all before it are made
    int64_t halt_visit;   // the next at which it halts, or that at which it stands
    int64_t polled_visit; // the events of all before it are taken
    int polled_kind;      // and so are its own events of lower kinds
};

hexa_status hx_car_check_step(const hexa_car *car, double throttle, double seconds);

hx_halt hx_car_next_halt(const hexa_car *car);

// Counts the visits that the car's motion has passed.
void hx_car_pass_points(hexa_car *car);

// Stands the car at its next halt.
void hx_car_arrive(hexa_car *car);

// Spends up to `*seconds` of a dwell, and moves on when that is over.
void hx_car_dwell(hexa_car *car, double *seconds);

const hexa_route *hx_follower_route(const hexa_follower *follower);

#endif
