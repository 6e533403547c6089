#include "vehicle/garage.h"

#include <stdlib.h>

static hexa_world *last_world;

static void close_garage(void) {
    hexa_world_destroy(last_world);
    last_world = NULL;
}

garage garage_open(hexa_vehicle_def def) {
    if (!last_world) {
        assert_true(atexit(close_garage) == 0);
    }
    close_garage();
    garage car = {.def = def};
    hexa_world_def world = upright_world_def();
    assert_ok(hexa_world_create(&world, &car.world));
    last_world = car.world;
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_plane();
    def.pose = placed_pose(def.pose);
    ground.pose = def.pose;
    assert_ok(hexa_shape_create(car.world, HEXA_BODY_WORLD, &ground, &car.ground));
    assert_ok(hexa_vehicle_create(car.world, &def, &car.vehicle));
    assert_ok(hexa_vehicle_get_parts(car.world, car.vehicle, &car.parts));
    return car;
}

hexa_vehicle_state garage_state(const garage *car) {
    hexa_vehicle_state state;
    assert_ok(hexa_vehicle_get_state(car->world, car->vehicle, &state));
    state.pose = pose_in_scene(state.pose);
    return state;
}

hexa_vehicle_state garage_drive(const garage *car, hexa_vehicle_controls controls, double seconds) {
    assert_ok(hexa_vehicle_set_controls(car->world, car->vehicle, controls));
    assert_ok(hexa_world_step(car->world, seconds));
    return garage_state(car);
}
