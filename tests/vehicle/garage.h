// One vehicle on a plane, freed when the test ends.
#ifndef HEXA_TESTS_VEHICLE_GARAGE_H
#define HEXA_TESTS_VEHICLE_GARAGE_H

#include <hexa/hexa.h>

#include "support/upright.h"

#define GRAVITY 9.81

#define CONTROLS(...) ((hexa_vehicle_controls){__VA_ARGS__})

// The default vehicle's mass, and the same with its wheels' turning counted.
#define MASS 1280.0
#define ROLLING_MASS 1320.0
#define RADIUS 0.33

typedef struct garage {
    hexa_world *world;
    hexa_shape_id ground;
    hexa_vehicle_def def;
    hexa_vehicle_id vehicle;
    hexa_vehicle_parts parts;
} garage;

// Poses are in the scene's frame, and the plane lies under the def's. Each call frees the world of
// the last.
garage garage_open(hexa_vehicle_def def);

hexa_vehicle_state garage_state(const garage *car);

// Holds the controls for a time.
hexa_vehicle_state garage_drive(const garage *car, hexa_vehicle_controls controls, double seconds);

#endif
