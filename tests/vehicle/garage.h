// One vehicle on a plane, freed when the test ends.
#ifndef HEXA_TESTS_VEHICLE_GARAGE_H
#define HEXA_TESTS_VEHICLE_GARAGE_H

#include <hexa/hexa.h>

#include "support/support.h"

#define GRAVITY 9.81

typedef struct garage {
    hexa_world *world;
    hexa_vehicle_def def;
    hexa_vehicle_id vehicle;
    hexa_vehicle_parts parts;
} garage;

// The plane lies under the def's pose. Each call frees the world of the last.
garage garage_open(hexa_vehicle_def def);

hexa_vehicle_state garage_state(const garage *car);

// Holds the controls for a time.
hexa_vehicle_state garage_drive(const garage *car, hexa_vehicle_controls controls, double seconds);

#endif
