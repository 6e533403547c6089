#include "device/sensor.h"

#include "base/random.h"

hexa_sensor_base hx_sensor_base_default(void) {
    return (hexa_sensor_base){.pose = hexa_pose_identity()};
}

static hexa_status check_base(const hexa_sensor_base *base) {
    HX_TRY(hx_check_pose("base.pose", base->pose));
    HX_TRY(hx_check_up_to("base.noise", base->noise, HEXA_MAX_POSITION));
    return hx_check_up_to("base.resolution", base->resolution, HEXA_MAX_POSITION);
}

hexa_status hx_sensor_create(hexa_world *world, const hx_device_class *type, size_t size,
                             const hexa_sensor_base *base, hx_object *host, hexa_device_id *id,
                             hx_part **part) {
    hx_object *body = NULL;
    HX_REQUIRE(id);
    HX_TRY(check_base(base));
    HX_TRY(hx_device_find_body(world, base->body, "base.pose", base->pose.position, &body));
    HX_TRY(hx_device_create(world, type, size, host ? host : body, base->user, id, part));
    hx_sensor *made = (hx_sensor *)*part;
    made->base = *base;
    made->base.pose.rotation = hexa_quat_normalize(base->pose.rotation);
    made->random = base->seed;
    hx_sensor_renew_noise(*part, 0);
    return HEXA_OK;
}

void hx_sensor_renew_noise(hx_part *part, double h) {
    (void)h;
    hx_sensor *sensor = (hx_sensor *)part;
    sensor->key = hx_random_next(&sensor->random);
}

void hx_sensor_transfer(hx_part *part, hx_stream *stream) {
    hx_sensor *sensor = (hx_sensor *)part;
    HX_TRANSFER(stream, sensor->random);
    HX_TRANSFER(stream, sensor->key);
}

hexa_status hx_sensor_keep(hx_archive *archive, hx_sensor *sensor) {
    hexa_sensor_base *base = &sensor->base;
    hx_object *body = NULL;
    hx_keep_id(archive, 1, &base->body.id);
    hx_keep_pose(archive, 2, &base->pose);
    HX_KEEP(archive, 3, HX_CHECKED_LATER, &base->noise, &base->resolution);
    hx_keep_bits(archive, 4, &sensor->random);
    hx_keep_bits(archive, 5, &sensor->key);
    HX_TRY(hx_object_find(archive->world, HX_BODY, base->body.id, "base.body", &body));
    return check_base(base);
}

hexa_pose hx_sensor_pose(const hx_sensor *sensor) {
    return hexa_pose_mul(hx_device_body_pose(sensor->part.world, sensor->base.body),
                         sensor->base.pose);
}

double hx_sensor_noise(const hx_sensor *sensor, int channel, double deviation) {
    uint64_t state = sensor->key + (uint64_t)channel;
    return deviation > 0 ? deviation * hx_random_normal(&state) : 0;
}

hexa_vec3 hx_sensor_noisy_vec3(const hx_sensor *sensor, int channel, hexa_vec3 exact,
                               double deviation) {
    return (hexa_vec3){exact.x + hx_sensor_noise(sensor, 3 * channel, deviation),
                       exact.y + hx_sensor_noise(sensor, 3 * channel + 1, deviation),
                       exact.z + hx_sensor_noise(sensor, 3 * channel + 2, deviation)};
}

hexa_vec3 hx_sensor_read_vec3(const hx_sensor *sensor, hexa_vec3 exact) {
    hexa_vec3 v = hx_sensor_noisy_vec3(sensor, 0, exact, sensor->base.noise);
    double step = sensor->base.resolution;
    return (hexa_vec3){hx_round_to(v.x, step), hx_round_to(v.y, step), hx_round_to(v.z, step)};
}
