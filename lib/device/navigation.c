// Sensors of place and motion: the GPS, the compass and the IMU.
#include <hexa/body.h>

#include "base/geo.h"
#include "device/sensor.h"

typedef struct gps_device {
    hx_sensor sensor;
    double velocity_noise;
    hexa_geo_point origin;
} gps_device;

typedef struct compass_device {
    hx_sensor sensor;
    hexa_vec3 north; // or zero
} compass_device;

// The acceleration is measured over a span of time that ends now.
typedef struct imu_span {
    hexa_vec3 first_velocity;
    hexa_vec3 last_velocity;
    double seconds;
} imu_span;

typedef struct imu_device {
    hx_sensor sensor;
    double gyro_noise;
    double accelerometer_noise;
    imu_span span;
    int64_t step; // of the world, in which the span began
} imu_device;

static hexa_vec3 gravity_of(const hx_sensor *sensor) {
    hexa_world_def def = {0};
    (void)hexa_world_get_def(sensor->part.world, &def);
    return def.gravity;
}

// East, north and up.
static hexa_quat map_axes(const hx_sensor *sensor) {
    return hexa_level_frame(hexa_vec3_scale(gravity_of(sensor), -1)).rotation;
}

static hexa_body_state body_state_of(const hx_sensor *sensor) {
    hexa_body_state body = {.pose = hexa_pose_identity()};
    if (!hexa_id_equal(sensor->base.body.id, HEXA_BODY_WORLD.id)) {
        (void)hexa_body_get_state(sensor->part.world, sensor->base.body, &body);
    }
    return body;
}

static hexa_vec3 velocity_of(const hx_sensor *sensor) {
    hexa_pose body = hx_device_body_pose(sensor->part.world, sensor->base.body);
    return hx_device_velocity_at(sensor->part.world, sensor->base.body,
                                 hexa_pose_apply(body, sensor->base.pose.position));
}

static const hx_device_class GPS = {
    .part = {.name = hx_device_name,
             .after_substep = hx_sensor_renew_noise,
             .transfer = hx_sensor_transfer},
    .kind = HEXA_DEVICE_GPS,
    .wrong_kind = "is not a GPS",
};

hexa_gps_def hexa_gps_def_default(void) {
    return (hexa_gps_def){.cookie = HX_COOKIE(hexa_gps_def), .base = hx_sensor_base_default()};
}

hexa_status hexa_gps_create(hexa_world *world, const hexa_gps_def *def, hexa_device_id *gps) {
    hx_part *part = NULL;
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_up_to("velocity_noise", def->velocity_noise, HEXA_MAX_SPEED));
    HX_TRY(hx_geo_check(def->origin));
    HX_TRY(hx_sensor_create(world, &GPS, sizeof(gps_device), &def->base, NULL, gps, &part));
    ((gps_device *)part)->velocity_noise = def->velocity_noise;
    ((gps_device *)part)->origin = def->origin;
    return HEXA_OK;
}

hexa_status hexa_gps_get_reading(const hexa_world *world, hexa_device_id gps,
                                 hexa_gps_reading *reading) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &GPS, gps, &part));
    HX_REQUIRE(reading);
    const gps_device *found = (const gps_device *)part;
    const hx_sensor *sensor = &found->sensor;
    hexa_vec3 position = hx_sensor_read_vec3(sensor, hx_sensor_pose(sensor).position);
    hexa_vec3 velocity =
        hx_sensor_noisy_vec3(sensor, 1, velocity_of(sensor), found->velocity_noise);
    hexa_geo_point place;
    HX_TRY(
        hexa_geo_from_local(found->origin, hexa_quat_unrotate(map_axes(sensor), position), &place));
    *reading = (hexa_gps_reading){position, place, velocity, hexa_vec3_length(velocity)};
    return HEXA_OK;
}

static const hx_device_class COMPASS = {
    .part = {.name = hx_device_name,
             .after_substep = hx_sensor_renew_noise,
             .transfer = hx_sensor_transfer},
    .kind = HEXA_DEVICE_COMPASS,
    .wrong_kind = "is not a compass",
};

hexa_compass_def hexa_compass_def_default(void) {
    return (hexa_compass_def){.cookie = HX_COOKIE(hexa_compass_def),
                              .base = hx_sensor_base_default()};
}

hexa_status hexa_compass_create(hexa_world *world, const hexa_compass_def *def,
                                hexa_device_id *compass) {
    hx_part *part = NULL;
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_vec3("north", def->north));
    HX_TRY(hx_sensor_create(world, &COMPASS, sizeof(compass_device), &def->base, NULL, compass,
                            &part));
    ((compass_device *)part)->north = hexa_vec3_normalize(def->north);
    return HEXA_OK;
}

hexa_status hexa_compass_get_north(const hexa_world *world, hexa_device_id compass,
                                   hexa_vec3 *north) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &COMPASS, compass, &part));
    HX_REQUIRE(north);
    const compass_device *found = (const compass_device *)part;
    hexa_vec3 way = hexa_vec3_length(found->north) > 0
                        ? found->north
                        : hexa_quat_rotate(map_axes(&found->sensor), (hexa_vec3){0, 1, 0});
    *north = hx_sensor_read_vec3(&found->sensor,
                                 hexa_quat_unrotate(hx_sensor_pose(&found->sensor).rotation, way));
    return HEXA_OK;
}

// A kinematic body changes its velocity between steps, so its span is the whole step.
static void begin_span(hx_part *part, double h) {
    (void)h;
    imu_device *imu = (imu_device *)part;
    int64_t step = hx_world_step_count(part->world);
    if (body_state_of(&imu->sensor).kind != HEXA_BODY_KINEMATIC) {
        imu->span = (imu_span){.first_velocity = velocity_of(&imu->sensor)};
    } else if (step != imu->step) {
        imu->span = (imu_span){.first_velocity = imu->span.last_velocity};
    }
    imu->step = step;
}

static void extend_span(hx_part *part, double h) {
    imu_device *imu = (imu_device *)part;
    imu->span.last_velocity = velocity_of(&imu->sensor);
    imu->span.seconds += h;
    hx_sensor_renew_noise(part, h);
}

static void transfer_imu(hx_part *part, hx_stream *stream) {
    hx_sensor_transfer(part, stream);
    HX_TRANSFER(stream, ((imu_device *)part)->span);
}

static const hx_device_class IMU = {
    .part = {.name = hx_device_name,
             .before_substep = begin_span,
             .after_substep = extend_span,
             .transfer = transfer_imu,
             .last = true},
    .kind = HEXA_DEVICE_IMU,
    .wrong_kind = "is not an IMU",
};

hexa_imu_def hexa_imu_def_default(void) {
    return (hexa_imu_def){.cookie = HX_COOKIE(hexa_imu_def), .base = hx_sensor_base_default()};
}

hexa_status hexa_imu_create(hexa_world *world, const hexa_imu_def *def, hexa_device_id *imu) {
    hx_part *part = NULL;
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_up_to("gyro_noise", def->gyro_noise, HEXA_MAX_SPEED));
    HX_TRY(hx_check_up_to("accelerometer_noise", def->accelerometer_noise, HEXA_MAX_SPEED));
    HX_TRY(hx_sensor_create(world, &IMU, sizeof(imu_device), &def->base, NULL, imu, &part));
    imu_device *made = (imu_device *)part;
    made->gyro_noise = def->gyro_noise;
    made->accelerometer_noise = def->accelerometer_noise;
    made->span.last_velocity = velocity_of(&made->sensor);
    return HEXA_OK;
}

hexa_status hexa_imu_get_reading(const hexa_world *world, hexa_device_id imu,
                                 hexa_imu_reading *reading) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &IMU, imu, &part));
    HX_REQUIRE(reading);
    const imu_device *found = (const imu_device *)part;
    const hx_sensor *sensor = &found->sensor;
    hexa_quat own = hx_sensor_pose(sensor).rotation;
    hexa_vec3 rpy = hx_sensor_read_vec3(
        sensor, hexa_quat_to_rpy(hexa_quat_mul(hexa_quat_invert(map_axes(sensor)), own)));
    hexa_vec3 gain = hexa_vec3_sub(found->span.last_velocity, found->span.first_velocity);
    hexa_vec3 felt =
        hexa_vec3_sub(hexa_vec3_scale(gain, found->span.seconds > 0 ? 1 / found->span.seconds : 0),
                      gravity_of(sensor));
    *reading = (hexa_imu_reading){
        rpy, hexa_quat_from_rpy(rpy.x, rpy.y, rpy.z),
        hx_sensor_noisy_vec3(sensor, 1,
                             hexa_quat_unrotate(own, body_state_of(sensor).angular_velocity),
                             found->gyro_noise),
        hx_sensor_noisy_vec3(sensor, 2, hexa_quat_unrotate(own, felt), found->accelerometer_noise)};
    return HEXA_OK;
}

static hexa_status keep_gps(hx_archive *archive, hx_part *part) {
    gps_device *gps = (gps_device *)part;
    HX_TRY(hx_sensor_keep(archive, &gps->sensor));
    HX_KEEP(archive, 6, HX_FAR, &gps->velocity_noise, &gps->origin.latitude_deg,
            &gps->origin.longitude_deg, &gps->origin.altitude);
    return hx_geo_check(gps->origin);
}

static hexa_status keep_compass(hx_archive *archive, hx_part *part) {
    compass_device *compass = (compass_device *)part;
    HX_TRY(hx_sensor_keep(archive, &compass->sensor));
    HX_KEEP(archive, 6, HX_FAR, HX_XYZ(compass->north));
    return HEXA_OK;
}

static hexa_status keep_imu(hx_archive *archive, hx_part *part) {
    imu_device *imu = (imu_device *)part;
    HX_TRY(hx_sensor_keep(archive, &imu->sensor));
    HX_KEEP(archive, 6, HEXA_MAX_SPEED, &imu->gyro_noise, &imu->accelerometer_noise);
    HX_KEEP(archive, 7, HX_FINITE, HX_XYZ(imu->span.first_velocity),
            HX_XYZ(imu->span.last_velocity), &imu->span.seconds);
    return HEXA_OK;
}

const hx_part_format hx_gps_format = {
    .type = &GPS.part, .hosts = HX_ON(HX_BODY), .size = sizeof(gps_device), .keep = keep_gps};

const hx_part_format hx_compass_format = {.type = &COMPASS.part,
                                          .hosts = HX_ON(HX_BODY),
                                          .size = sizeof(compass_device),
                                          .keep = keep_compass};

const hx_part_format hx_imu_format = {
    .type = &IMU.part, .hosts = HX_ON(HX_BODY), .size = sizeof(imu_device), .keep = keep_imu};
