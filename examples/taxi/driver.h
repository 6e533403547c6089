// The driver of a run with no window, who holds the throttle but for giving way at junctions.
#ifndef EXAMPLES_TAXI_DRIVER_H
#define EXAMPLES_TAXI_DRIVER_H

#include "common/list.h"
#include "taxi/cab.h"
#include "taxi/town.h"

// Where a lane of traffic crosses the taxi's route.
typedef struct taxi_crossing {
    double distance; // along the taxi's route, m
    double entry;    // of its junction: the first of the crossings that leave no room between
    int lane;
    double lane_distance;
} taxi_crossing;

typedef struct taxi_driver {
    LIST_OF(taxi_crossing) crossings; // in order
    double waited;                    // at this junction, s
} taxi_driver;

void driver_find_crossings(taxi_driver *driver, const taxi_town *town);
void driver_free(taxi_driver *driver);

// Whether to hold the throttle for the next `seconds`.
bool driver_goes(taxi_driver *driver, const taxi_town *town, const taxi_cab *cab, double seconds);

#endif
