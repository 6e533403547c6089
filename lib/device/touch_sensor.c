#include <hexa/shape.h>

#include "device/sensor.h"

typedef struct touch_sensor {
    hx_sensor sensor;
    hexa_vec3 force; // in the world
    int touches;
} touch_sensor;

static void forget(hx_part *part, double h) {
    (void)h;
    touch_sensor *sensor = (touch_sensor *)part;
    sensor->force = (hexa_vec3){0, 0, 0};
    sensor->touches = 0;
}

static void feel(hx_part *part, hexa_vec3 force) {
    touch_sensor *sensor = (touch_sensor *)part;
    sensor->force = hexa_vec3_add(sensor->force, force);
    sensor->touches++;
}

static void transfer(hx_part *part, hx_stream *stream) {
    touch_sensor *sensor = (touch_sensor *)part;
    hx_sensor_transfer(part, stream);
    HX_TRANSFER(stream, sensor->force);
    HX_TRANSFER(stream, sensor->touches);
}

static const hx_device_class TOUCH_SENSOR = {
    .part = {.name = hx_device_name,
             .before_substep = forget,
             .feel = feel,
             .after_substep = hx_sensor_renew_noise,
             .transfer = transfer},
    .kind = HEXA_DEVICE_TOUCH_SENSOR,
    .wrong_kind = "is not a touch sensor",
};

hexa_touch_sensor_def hexa_touch_sensor_def_default(void) {
    return (hexa_touch_sensor_def){.cookie = HX_COOKIE(hexa_touch_sensor_def),
                                   .base = hx_sensor_base_default()};
}

hexa_status hexa_touch_sensor_create(hexa_world *world, const hexa_touch_sensor_def *def,
                                     hexa_device_id *sensor) {
    hx_object *shape = NULL;
    hx_part *part = NULL;
    HX_REQUIRE_DEF(def);
    if (!hexa_id_is_null(def->shape.id)) {
        hexa_body_id body;
        HX_TRY(hx_object_find(world, HX_SHAPE, def->shape.id, "shape", &shape));
        HX_TRY(hexa_shape_get_body(world, def->shape, &body));
        if (!hexa_id_equal(body.id, def->base.body.id)) {
            return hx_fail(HEXA_ERROR_ARGUMENT, "shape", "must be on base.body");
        }
    }
    return hx_sensor_create(world, &TOUCH_SENSOR, sizeof(touch_sensor), &def->base, shape, sensor,
                            &part);
}

hexa_status hexa_touch_sensor_get_reading(const hexa_world *world, hexa_device_id sensor,
                                          hexa_touch_reading *reading) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &TOUCH_SENSOR, sensor, &part));
    HX_REQUIRE(reading);
    const touch_sensor *found = (const touch_sensor *)part;
    hexa_vec3 force = hexa_quat_unrotate(hx_sensor_pose(&found->sensor).rotation, found->force);
    *reading = (hexa_touch_reading){found->touches > 0, hx_sensor_read_vec3(&found->sensor, force)};
    return HEXA_OK;
}

static hexa_status keep(hx_archive *archive, hx_part *part) {
    touch_sensor *sensor = (touch_sensor *)part;
    HX_TRY(hx_sensor_keep(archive, &sensor->sensor));
    HX_KEEP(archive, 6, HX_FINITE, HX_XYZ(sensor->force));
    HX_KEEP_INTEGER(archive, 7, sensor->touches, 0, INT32_MAX);
    return HEXA_OK;
}

const hx_part_format hx_touch_sensor_format = {.type = &TOUCH_SENSOR.part,
                                               .hosts = HX_ON(HX_BODY) | HX_ON(HX_SHAPE),
                                               .size = sizeof(touch_sensor),
                                               .keep = keep};
