// Listing a world's objects.
#include "save/saved.h"

Test(lists, they_hold_the_live_objects_by_slot_and_count_beyond_the_capacity) {
    hexa_world *world = scene_floored();
    scene_item items[4];
    for (int i = 0; i < 4; i++) {
        items[i] = scene_ball(world, 0.1, VEC(i, 0, 1));
    }
    assert_ok(hexa_body_destroy(world, items[1].body));
    hexa_body_id bodies[3] = {0};
    hexa_shape_id shapes[4];
    int count;
    assert_ok(hexa_world_get_bodies(world, bodies, 2, &count));
    assert_equal(count, 3);
    assert_true(hexa_id_equal(bodies[0].id, items[0].body.id) &&
                hexa_id_equal(bodies[1].id, items[2].body.id));
    assert_true(hexa_id_is_null(bodies[2].id));
    assert_ok(hexa_world_get_shapes(world, shapes, 4, &count));
    assert_true(count == 4 && hexa_id_equal(shapes[3].id, items[3].shape.id));
    assert_ok(hexa_body_get_shapes(world, items[2].body, shapes, 4, &count));
    assert_true(count == 1 && hexa_id_equal(shapes[0].id, items[2].shape.id));
    assert_ok(hexa_body_get_shapes(world, HEXA_BODY_WORLD, NULL, 0, &count));
    assert_equal(count, 1);

    assert_fails(hexa_world_get_bodies(NULL, bodies, 2, &count), HEXA_ERROR_ARGUMENT, "world");
    assert_fails(hexa_world_get_joints(world, NULL, 2, &count), HEXA_ERROR_ARGUMENT, "joints");
    assert_fails(hexa_world_get_bodies(world, bodies, -1, &count), HEXA_ERROR_ARGUMENT, "capacity");
    assert_fails(hexa_body_get_shapes(world, items[1].body, shapes, 4, &count), HEXA_ERROR_ID,
                 "destroyed");
    hexa_world_destroy(world);
}

Test(lists, devices_tell_their_kinds_and_no_other_part_is_among_them) {
    static const hexa_device_kind expected[] = {HEXA_DEVICE_DISTANCE_SENSOR,
                                                HEXA_DEVICE_LIDAR,
                                                HEXA_DEVICE_GPS,
                                                HEXA_DEVICE_COMPASS,
                                                HEXA_DEVICE_IMU,
                                                HEXA_DEVICE_TOUCH_SENSOR,
                                                HEXA_DEVICE_TOUCH_SENSOR,
                                                HEXA_DEVICE_PROPELLER,
                                                HEXA_DEVICE_PEN,
                                                HEXA_DEVICE_LED};
    hexa_world *world = every_kind_create(WITH_SENSORS | WITH_VEHICLE | WITH_CHARACTER);
    hexa_device_id devices[16];
    hexa_device_kind kind;
    hexa_vehicle_id vehicle;
    int count;
    assert_ok(hexa_world_get_devices(world, devices, 16, &count));
    assert_equal(count, sizeof expected / sizeof *expected);
    for (int i = 0; i < count; i++) {
        assert_ok(hexa_device_get_kind(world, devices[i], &kind));
        assert_equal(kind, expected[i]);
    }
    assert_ok(hexa_world_get_vehicles(world, &vehicle, 1, &count));
    assert_true(count == 1 && hexa_vehicle_exists(world, vehicle));
    assert_fails(hexa_device_get_kind(world, (hexa_device_id){vehicle.id}, &kind), HEXA_ERROR_ID,
                 "no device");
    hexa_world_destroy(world);
}
