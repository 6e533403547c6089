/** @file
 * Sensors on a body: distance, lidar, GPS, compass, IMU and touch.
 *
 * A sensor looks along the x of its own frame, with z up. Up in the world is against gravity, and
 * east and north are the x and y of hexa_level_frame() for that. Noise is Gaussian and seeded. It
 * changes with each substep, and not by being read. */
#ifndef HEXA_SENSOR_H
#define HEXA_SENSOR_H

#include <hexa/device.h>
#include <hexa/geo.h>

#define HEXA_MAX_SENSOR_RAYS 1000000 ///< Of one sensor.
#define HEXA_MAX_LOOKUP_ROWS 64      ///< Of a distance sensor's table.

/** The part of a def that sensors of every kind have. */
typedef struct hexa_sensor_base {
    hexa_body_id body; ///< A body, a link or HEXA_BODY_WORLD.
    hexa_pose pose;    ///< In the body's frame.
    double noise;      ///< The noise's standard deviation, in the unit of the reading. Default 0.
    double resolution; ///< Readings are whole multiples of this. Default 0: exact.
    uint64_t seed;     ///< The seed of the noise. Default 0.
    void *user;        ///< The host's own.
} hexa_sensor_base;

/** A row of a distance sensor's table. */
typedef struct hexa_lookup_row {
    double distance; ///< m, greater than the last row's.
    double value;    ///< What the sensor reads there.
    double noise;    ///< More noise there, as a share of the value.
} hexa_lookup_row;

/** Describes a distance sensor. Its rays pass through its own body or robot. */
typedef struct hexa_distance_sensor_def {
    uint32_t cookie;       ///< Set by hexa_distance_sensor_def_default().
    hexa_sensor_base base; ///< Its noise is in the reading's unit.
    double max_range;      ///< What it reads if nothing is nearer, m. Default 1.
    int ray_count;         ///< The first goes straight on, the rest round a cone. Default 1.
    double aperture;       ///< The whole angle of that cone, 0 to pi. Default pi/2.
    uint32_t mask;         ///< It sees shapes whose category has one of these bits. Default: all.
    /** Turns the distance into a reading, by straight lines between rows. Its last distance then
     * replaces `max_range`. It is copied. Default: none, so that the reading is in metres. */
    const hexa_lookup_row *lookup;
    int lookup_count; ///< 0, or 2 to HEXA_MAX_LOOKUP_ROWS.
} hexa_distance_sensor_def;

/** Describes a lidar. Its rays pass through its own body or robot. */
typedef struct hexa_lidar_def {
    uint32_t cookie;       ///< Set by hexa_lidar_def_default().
    hexa_sensor_base base; ///< Its noise is in m.
    int columns; ///< The rays in a layer, spaced evenly across the field of view. Default 512.
    int layers;  ///< The layers, from the top of the vertical field to its bottom. Default 1.
    double field_of_view;          ///< Up to 2 pi. Default pi/2.
    double vertical_field_of_view; ///< Up to pi. Default 0.2.
    double min_range;              ///< m. Default 0.01.
    double max_range;              ///< m. Default 1.
    uint32_t mask; ///< It sees shapes whose category has one of these bits. Default: all.
} hexa_lidar_def;

/** Describes a GPS. */
typedef struct hexa_gps_def {
    uint32_t cookie;       ///< Set by hexa_gps_def_default().
    hexa_sensor_base base; ///< Its noise is that of each part of the position, m.
    double velocity_noise; ///< That of each part of the velocity, m/s. Default 0.
    hexa_geo_point origin; ///< Where on the Earth the world's origin is. Default 0, 0, 0.
} hexa_gps_def;

/** What a GPS reads. */
typedef struct hexa_gps_reading {
    hexa_vec3 position;   ///< In the world, m.
    hexa_geo_point place; ///< The same on the Earth.
    hexa_vec3 velocity;   ///< In the world, m/s.
    double speed;         ///< The size of that, m/s.
} hexa_gps_reading;

/** Describes a compass. */
typedef struct hexa_compass_def {
    uint32_t cookie;       ///< Set by hexa_compass_def_default().
    hexa_sensor_base base; ///< Its noise is that of each part of a unit vector.
    hexa_vec3 north;       ///< In the world. Default zero: y with z up, and -z with y up.
} hexa_compass_def;

/** Describes an IMU: Webots' inertial unit, gyro and accelerometer in one. */
typedef struct hexa_imu_def {
    uint32_t cookie;            ///< Set by hexa_imu_def_default().
    hexa_sensor_base base;      ///< Its noise and resolution are those of each angle, rad.
    double gyro_noise;          ///< rad/s. Default 0.
    double accelerometer_noise; ///< m/s^2. Default 0.
} hexa_imu_def;

/** What an IMU reads. */
typedef struct hexa_imu_reading {
    hexa_vec3 rpy;              ///< Roll, pitch and yaw from east, north and up, rad.
    hexa_quat rotation;         ///< The same.
    hexa_vec3 angular_velocity; ///< In its own frame, rad/s.
    hexa_vec3 acceleration;     ///< Less gravity, in its own frame: at rest, 9.81 m/s^2 upward.
} hexa_imu_reading;

/** Describes a touch sensor. */
typedef struct hexa_touch_sensor_def {
    uint32_t cookie;       ///< Set by hexa_touch_sensor_def_default().
    hexa_sensor_base base; ///< Its noise is in N.
    /** The one shape of its body that feels. Destroying that shape destroys the sensor. Default
     * null: all of them feel. */
    hexa_shape_id shape;
} hexa_touch_sensor_def;

/** What a touch sensor felt in the last substep. It goes on feeling while its body sleeps. */
typedef struct hexa_touch_reading {
    bool touching;   ///< Whether anything touches it.
    hexa_vec3 force; ///< On it, in its own frame, N.
} hexa_touch_reading;

/** One ray of 1 m, with no body. */
HEXA_API hexa_distance_sensor_def hexa_distance_sensor_def_default(void);

/** Adds a distance sensor. */
HEXA_API hexa_status hexa_distance_sensor_create(hexa_world *world,
                                                 const hexa_distance_sensor_def *def,
                                                 hexa_device_id *sensor);

/** The distance to the nearest hit of any of its rays, m, or what its table makes of that. */
HEXA_API hexa_status hexa_distance_sensor_get_value(const hexa_world *world, hexa_device_id sensor,
                                                    double *value);

/** One layer of a quarter turn, with no body. */
HEXA_API hexa_lidar_def hexa_lidar_def_default(void);

/** Adds a lidar. Its rays are cast when it is read. */
HEXA_API hexa_status hexa_lidar_create(hexa_world *world, const hexa_lidar_def *def,
                                       hexa_device_id *lidar);

/** Its def, which says how its ranges are laid out. The seed is 0 after a world is loaded. */
HEXA_API hexa_status hexa_lidar_get_def(const hexa_world *world, hexa_device_id lidar,
                                        hexa_lidar_def *def);

/** Copies up to `capacity` ranges, m, and counts them all: layer by layer from the top, and each
 * from left to right. A ray that meets nothing between the two limits reads HEXA_UNLIMITED. */
HEXA_API hexa_status hexa_lidar_get_ranges(const hexa_world *world, hexa_device_id lidar,
                                           double *ranges, int capacity, int *count);

/** The same hits as points in its own frame, m. Rays that meet nothing are left out. */
HEXA_API hexa_status hexa_lidar_get_points(const hexa_world *world, hexa_device_id lidar,
                                           hexa_vec3 *points, int capacity, int *count);

/** An exact GPS with no body. */
HEXA_API hexa_gps_def hexa_gps_def_default(void);

/** Adds a GPS. */
HEXA_API hexa_status hexa_gps_create(hexa_world *world, const hexa_gps_def *def,
                                     hexa_device_id *gps);

/** Where it is and how it moves. */
HEXA_API hexa_status hexa_gps_get_reading(const hexa_world *world, hexa_device_id gps,
                                          hexa_gps_reading *reading);

/** An exact compass with no body. */
HEXA_API hexa_compass_def hexa_compass_def_default(void);

/** Adds a compass. */
HEXA_API hexa_status hexa_compass_create(hexa_world *world, const hexa_compass_def *def,
                                         hexa_device_id *compass);

/** North in its own frame: a unit vector, but for noise. */
HEXA_API hexa_status hexa_compass_get_north(const hexa_world *world, hexa_device_id compass,
                                            hexa_vec3 *north);

/** An exact IMU with no body. */
HEXA_API hexa_imu_def hexa_imu_def_default(void);

/** Adds an IMU. */
HEXA_API hexa_status hexa_imu_create(hexa_world *world, const hexa_imu_def *def,
                                     hexa_device_id *imu);

/** Its attitude and spin now, and its acceleration over the last substep. */
HEXA_API hexa_status hexa_imu_get_reading(const hexa_world *world, hexa_device_id imu,
                                          hexa_imu_reading *reading);

/** An exact touch sensor with no body. */
HEXA_API hexa_touch_sensor_def hexa_touch_sensor_def_default(void);

/** Adds a touch sensor, which feels from the next step on. */
HEXA_API hexa_status hexa_touch_sensor_create(hexa_world *world, const hexa_touch_sensor_def *def,
                                              hexa_device_id *sensor);

/** Whether it is touched, and how hard. */
HEXA_API hexa_status hexa_touch_sensor_get_reading(const hexa_world *world, hexa_device_id sensor,
                                                   hexa_touch_reading *reading);

#endif
