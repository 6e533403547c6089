#include <stdlib.h>

#include "device/rig.h"
#include "support/upright.h"

#define ROOM 2.0 // m from the middle to each wall

static hexa_world *open_world(bool weightless) {
    hexa_world_def def = upright_world_def();
    def.gravity = weightless ? VEC_ZERO : def.gravity;
    return scene_create(def);
}

static scene_item add_box(hexa_world *world, hexa_body_kind kind, hexa_vec3 size, hexa_pose pose) {
    return scene_add(world, kind, hexa_geometry_box(size.x, size.y, size.z), placed_pose(pose));
}

static hexa_pose turned(hexa_vec3 position, double yaw) {
    return hexa_pose_make(position, hexa_quat_from_rpy(0, 0, yaw));
}

static hexa_world *square_room(void) {
    hexa_world *world = open_world(true);
    for (int wall = 0; wall < 4; wall++) {
        add_box(
            world, HEXA_BODY_STATIC, VEC(1, 9, 9),
            hexa_pose_mul(turned(VEC_ZERO, wall * HEXA_PI / 2), hexa_pose_at(ROOM + 0.5, 0, 0)));
    }
    return world;
}

static double way_to_wall(hexa_vec3 from, double yaw, double rise) {
    return fmin((copysign(ROOM, cos(yaw)) - from.x) / cos(yaw),
                (copysign(ROOM, sin(yaw)) - from.y) / sin(yaw)) /
           cos(rise);
}

static double distance_value(const hexa_world *world, hexa_device_id sensor) {
    double value = 0;
    assert_ok(hexa_distance_sensor_get_value(world, sensor, &value));
    return value;
}

EitherUp(sensor, a_lidar_measures_a_room_from_left_to_right_and_top_to_bottom) {
    hexa_world *world = square_room();
    hexa_vec3 place = {0.5, -0.3, 0};
    hexa_lidar_def def = hexa_lidar_def_default();
    def.base.body = add_box(world, HEXA_BODY_DYNAMIC, VEC(0.1, 0.1, 0.1), turned(place, 0.3)).body;
    def.base.pose = turned(VEC(0.2, 0, 0), 0.1);
    def.columns = 40;
    def.layers = 3;
    def.field_of_view = 2 * HEXA_PI;
    def.max_range = 2.5;
    def.min_range = 1.5;
    hexa_device_id lidar;
    assert_ok(hexa_lidar_create(world, &def, &lidar));
    double ranges[120];
    hexa_vec3 points[120];
    int count = 0;
    int hits = 0;
    assert_ok(hexa_lidar_get_points(world, lidar, points, 120, &hits));
    assert_ok(hexa_lidar_get_ranges(world, lidar, ranges, 120, &count));
    assert_equal(count, 120);
    hexa_pose eye = hexa_pose_mul(turned(place, 0.3), def.base.pose);
    int seen = 0;
    for (int i = 0; i < count; i++) {
        int layer = i / 40;
        double way = way_to_wall(eye.position, 0.4 + HEXA_PI - (i % 40 + 0.5) * HEXA_PI / 20,
                                 0.1 - 0.1 * layer);
        assert_true(isinf(ranges[i]) == (way < 1.5 || way > 2.5));
        if (isfinite(ranges[i])) {
            hexa_vec3 point = hexa_pose_apply(eye, points[seen++]);
            assert_near(ranges[i], way, 1e-9);
            assert_near(fmax(fabs(point.x), fabs(point.y)), ROOM, 1e-9);
            assert_near(point.z, way * sin(0.1 - 0.1 * layer), 1e-9);
        }
    }
    assert_true(seen == hits && hits > 40 && hits < 110);
    hexa_world_destroy(world);
}

EitherUp(sensor, a_distance_sensor_reads_the_nearest_of_its_rays_or_its_table) {
    hexa_world *world = square_room();
    hexa_distance_sensor_def def = hexa_distance_sensor_def_default();
    def.base.body = HEXA_BODY_WORLD;
    def.base.pose = placed_pose(turned(VEC(0.5, 0, 0), 0.4));
    hexa_device_id sensor;
    assert_ok(hexa_distance_sensor_create(world, &def, &sensor));
    assert_near(distance_value(world, sensor), 1, 0);
    def.max_range = 5;
    assert_ok(hexa_distance_sensor_create(world, &def, &sensor));
    assert_near(distance_value(world, sensor), 1.5 / cos(0.4), 1e-9);
    def.ray_count = 5;
    def.aperture = 0.8;
    assert_ok(hexa_distance_sensor_create(world, &def, &sensor));
    assert_near(distance_value(world, sensor), 1.5, 1e-9);
    hexa_lookup_row table[] = {{0, 1000, 0}, {1, 400, 0}, {3, 0, 0}};
    def.lookup = table;
    def.lookup_count = 3;
    def.base.resolution = 7;
    assert_ok(hexa_distance_sensor_create(world, &def, &sensor));
    assert_near(distance_value(world, sensor), 301, 1e-9);
    table[2].distance = 1;
    assert_fails(hexa_distance_sensor_create(world, &def, &sensor), HEXA_ERROR_ARGUMENT,
                 "must rise");
    hexa_world_destroy(world);
}

Test(sensor, noise_has_its_deviation_follows_its_seed_and_is_rewound) {
    hexa_world *world = square_room();
    hexa_distance_sensor_def def = hexa_distance_sensor_def_default();
    def.base.body = HEXA_BODY_WORLD;
    def.base.noise = 0.01;
    def.max_range = 5;
    hexa_device_id sensors[3];
    for (int i = 0; i < 3; i++) {
        def.base.seed = (uint64_t)i / 2;
        assert_ok(hexa_distance_sensor_create(world, &def, &sensors[i]));
    }
    scene_snapshot start = scene_save(world);
    double first = distance_value(world, sensors[0]);
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < 4000; i++) {
        advance(world, SCENE_STEP);
        double value = distance_value(world, sensors[0]);
        assert_true(value == distance_value(world, sensors[0]) &&
                    value == distance_value(world, sensors[1]) &&
                    value != distance_value(world, sensors[2]));
        sum += value - ROOM;
        squares += (value - ROOM) * (value - ROOM);
    }
    assert_near(sum / 4000, 0, 5e-4);
    assert_near(sqrt(squares / 4000), 0.01, 4e-4);
    assert_ok(hexa_world_restore_snapshot(world, start.bytes, start.size));
    assert_near(distance_value(world, sensors[0]), first, 0);
    free(start.bytes);
    hexa_world_destroy(world);
}

// A table turns at 2 rad/s and falls freely, with the sensors 1 m out along its x.
EitherUp(sensor, gps_compass_and_imu_follow_a_falling_turntable) {
    hexa_world *world = open_world(false);
    hexa_gps_def gps = hexa_gps_def_default();
    hexa_compass_def compass = hexa_compass_def_default();
    hexa_imu_def imu = hexa_imu_def_default();
    gps.base.body =
        add_box(world, HEXA_BODY_DYNAMIC, VEC(1, 1, 1), hexa_pose_at(78.847, 111.132, 0)).body;
    gps.base.pose.position.x = 1;
    gps.origin = (hexa_geo_point){45, 7, 100};
    compass.base = imu.base = gps.base;
    hexa_device_id ids[3];
    assert_ok(hexa_gps_create(world, &gps, &ids[0]));
    assert_ok(hexa_compass_create(world, &compass, &ids[1]));
    assert_ok(hexa_imu_create(world, &imu, &ids[2]));
    assert_ok(hexa_body_set_velocity(world, gps.base.body, VEC_ZERO, placed(VEC(0, 0, 2))));
    advance(world, 0.5);

    hexa_gps_reading fix;
    hexa_vec3 north;
    hexa_imu_reading motion;
    assert_ok(hexa_gps_get_reading(world, ids[0], &fix));
    assert_ok(hexa_compass_get_north(world, ids[1], &north));
    assert_ok(hexa_imu_get_reading(world, ids[2], &motion));
    assert_vec3_near(in_scene(fix.position),
                     VEC(78.847 + cos(1), 111.132 + sin(1), -SCENE_GRAVITY / 8), 0.015);
    assert_vec3_near(in_scene(fix.velocity), VEC(-2 * sin(1), 2 * cos(1), -SCENE_GRAVITY / 2),
                     1e-4);
    assert_near(fix.place.latitude_deg, 45.001 + sin(1) / 111132, 1e-7);
    assert_near(fix.place.longitude_deg, 7.001 + cos(1) / 78847, 1e-7);
    assert_near(fix.place.altitude, 100 - SCENE_GRAVITY / 8, 0.015);
    assert_vec3_near(north, VEC(sin(1), cos(1), 0), 1e-4);
    assert_vec3_near(motion.rpy, VEC(0, 0, 1), 1e-4);
    assert_vec3_near(motion.angular_velocity, VEC(0, 0, 2), 1e-9);
    assert_vec3_near(motion.acceleration, VEC(-4, 0, 0), 0.025);
    assert_fails(hexa_gps_get_reading(world, ids[1], &fix), HEXA_ERROR_STATE, "not a GPS");
    hexa_world_destroy(world);
}

EitherUp(sensor, an_imu_on_a_kinematic_body_feels_its_acceleration_and_gravity) {
    hexa_world *world = open_world(false);
    hexa_imu_def def = hexa_imu_def_default();
    def.base.body = add_box(world, HEXA_BODY_KINEMATIC, VEC(1, 1, 1), hexa_pose_identity()).body;
    hexa_device_id imu;
    assert_ok(hexa_imu_create(world, &def, &imu));
    for (int i = 1; i <= 5; i++) {
        assert_ok(hexa_body_set_target(world, def.base.body,
                                       placed_pose(hexa_pose_at(1.5 * pow(0.02 * i, 2), 0, 0))));
        advance(world, 0.02);
    }
    hexa_imu_reading reading;
    assert_ok(hexa_imu_get_reading(world, imu, &reading));
    assert_vec3_near(reading.acceleration, VEC(3, 0, SCENE_GRAVITY), 1e-6);
    hexa_world_destroy(world);
}

static hexa_touch_reading touch_of(const hexa_world *world, hexa_device_id sensor) {
    hexa_touch_reading reading;
    assert_ok(hexa_touch_sensor_get_reading(world, sensor, &reading));
    return reading;
}

EitherUp(sensor, touch_weighs_a_load_awake_or_asleep_and_only_on_its_own_shape) {
    hexa_world *world = open_world(false);
    scene_item plate = add_box(world, HEXA_BODY_STATIC, VEC(1, 1, 0.2), hexa_pose_at(0, 0, -0.1));
    scene_item load =
        add_box(world, HEXA_BODY_DYNAMIC, VEC(0.2, 0.2, 0.2), hexa_pose_at(0, 0, 0.15));
    hexa_touch_sensor_def def = hexa_touch_sensor_def_default();
    hexa_device_id sensors[3];
    def.base.body = load.body;
    assert_ok(hexa_touch_sensor_create(world, &def, &sensors[0]));
    def.shape = plate.shape;
    assert_fails(hexa_touch_sensor_create(world, &def, &sensors[1]), HEXA_ERROR_ARGUMENT, "shape");
    def.base.body = plate.body;
    assert_ok(hexa_touch_sensor_create(world, &def, &sensors[1]));
    def.shape = scene_shape(world, plate.body,
                            scene_shape_def(hexa_geometry_sphere(0.1), hexa_pose_at(2, 0, 0)));
    assert_ok(hexa_touch_sensor_create(world, &def, &sensors[2]));
    advance(world, 0.05);
    assert_true(!touch_of(world, sensors[0]).touching);
    for (int asleep = 0; asleep < 2; asleep++) {
        advance(world, asleep ? 5 : 0.4);
        assert_equal(scene_state(world, load.body).asleep, asleep);
        assert_vec3_near(touch_of(world, sensors[0]).force, VEC(0, 0, 8 * SCENE_GRAVITY), 0.2);
        assert_vec3_near(touch_of(world, sensors[1]).force, VEC(0, 0, -8 * SCENE_GRAVITY), 0.2);
        assert_true(touch_of(world, sensors[1]).touching && !touch_of(world, sensors[2]).touching);
    }
    assert_ok(hexa_body_destroy(world, load.body));
    advance(world, 0.01);
    assert_true(!touch_of(world, sensors[1]).touching && !hexa_device_exists(world, sensors[0]));
    hexa_world_destroy(world);
}
