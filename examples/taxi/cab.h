// The taxi itself: a kinematic body that a car controller carries, or a wheeled vehicle that a
// follower steers.
#ifndef EXAMPLES_TAXI_CAB_H
#define EXAMPLES_TAXI_CAB_H

#include <hexa/vehicle.h>

typedef struct taxi_cab {
    hexa_world *world;
    hexa_vehicle_def vehicle_def; // its dimensions, in either form
    hexa_car_def limits;
    double scale; // 1 at full size
    bool on_road; // its world has a road over hills, which it draws

    hexa_body_id body;
    hexa_car *car; // null if it is physical
    hexa_vehicle_id vehicle;
    hexa_follower *follower;

    hexa_car_state trip;
    hexa_pose pose; // of the point that follows the route
    double middle;  // how far its middle is ahead of that point, m
    double yaw;     // not wrapped
    double speed;
    double offset; // from the route, m
} taxi_cab;

// The largest of a few scales at which the vehicle can steer round a route's tightest bend. A route
// that was recorded on the Earth is a road for a full-size car.
double cab_scale_for(const hexa_route *route);

typedef struct cab_request {
    bool physical;
    bool slips; // on road tyres
    double scale;
} cab_request;

void cab_create(taxi_cab *cab, hexa_car_def limits, cab_request request);
void cab_free(taxi_cab *cab);

hexa_status cab_step(taxi_cab *cab, double throttle, double seconds);
bool cab_poll_event(taxi_cab *cab, hexa_car_event *event);

#endif
