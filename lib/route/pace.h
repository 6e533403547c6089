// How fast a route may be driven, and driving it so in closed form.
#ifndef HEXA_ROUTE_PACE_H
#define HEXA_ROUTE_PACE_H

#include "route/route.h"

// Limits are squared speeds, which change linearly with distance at a steady acceleration.
typedef struct hx_speed_limits {
    const hexa_route *route;
    double acceleration;
    double braking;
    double lateral_acceleration;
    double *exit_limits; // for each segment: leaving it faster is too fast for some bend ahead
    double reverse_speed;
} hx_speed_limits;

typedef struct hx_progress {
    int64_t lap;
    int segment;
    double distance; // within the lap
    double speed;
} hx_progress;

hexa_status hx_pace_check_limits(double acceleration, double braking, double lateral_acceleration);
hexa_status hx_pace_check_step(double seconds);

// Fills in `exit_limits`, given the rest.
void hx_pace_plan(hx_speed_limits *pace);

// The highest speed at a distance within a segment.
double hx_pace_limit(const hx_speed_limits *pace, int segment, double distance);

hx_progress hx_progress_at(const hexa_route *route, double distance, double speed);

static inline double hx_progress_distance(const hx_progress *motion, const hexa_route *route) {
    return (double)motion->lap * route->length + motion->distance;
}

// A place at which to come to rest.
typedef struct hx_halt {
    int64_t lap;
    double distance; // within the lap, or HEXA_UNLIMITED for nowhere
} hx_halt;

// Drives toward `aim` m/s for `*seconds`. True on coming to `halt`, with the time that is left.
bool hx_pace_drive(const hx_speed_limits *pace, hx_progress *motion, double aim, hx_halt halt,
                   double *seconds);

#endif
