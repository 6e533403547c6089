// What the sensors on bodies share: a place, and noise.
#ifndef HEXA_DEVICE_SENSOR_H
#define HEXA_DEVICE_SENSOR_H

#include <hexa/sensor.h>

#include "device/device.h"

// The first member of each kind's own struct.
typedef struct hx_sensor {
    hx_part part;
    hexa_sensor_base base;
    uint64_t random;
    uint64_t key; // of this substep's noise
} hx_sensor;

hexa_sensor_base hx_sensor_base_default(void);

// `host` is null for the body.
hexa_status hx_sensor_create(hexa_world *world, const hx_device_class *type, size_t size,
                             const hexa_sensor_base *base, hx_object *host, hexa_device_id *id,
                             hx_part **part);

// For a class's after_substep and transfer.
void hx_sensor_renew_noise(hx_part *part, double h);
void hx_sensor_transfer(hx_part *part, hx_stream *stream);

// Keeps its base and its noise, with tags 1 to 5.
hexa_status hx_sensor_keep(hx_archive *archive, hx_sensor *sensor);

hexa_pose hx_sensor_pose(const hx_sensor *sensor); // in the world

// Each number of a reading has a channel of its own. A vector takes three, from 3 * `channel`.
double hx_sensor_noise(const hx_sensor *sensor, int channel, double deviation);
hexa_vec3 hx_sensor_noisy_vec3(const hx_sensor *sensor, int channel, hexa_vec3 exact,
                               double deviation);

// With the noise and the resolution of its base, on channel 0.
hexa_vec3 hx_sensor_read_vec3(const hx_sensor *sensor, hexa_vec3 exact);

#endif
