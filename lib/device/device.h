// What the kinds of device share. Each is a part, whose struct starts with an hx_part.
#ifndef HEXA_DEVICE_DEVICE_H
#define HEXA_DEVICE_DEVICE_H

#include <hexa/device.h>
#include <hexa/world.h>

#include "base/check.h"
#include "device/formats.h"
#include "physics/part.h"

// The name of every device's class. Its address tells a device from any other part.
extern const char hx_device_name[];

typedef struct hx_device_class {
    hx_part_class part;
    hexa_device_kind kind;
    const char *wrong_kind;         // why a device of another class is refused
    void (*release)(hx_part *part); // undoes what it did to a host that stays; may be null
} hx_device_class;

hexa_status hx_device_create(hexa_world *world, const hx_device_class *type, size_t size,
                             hx_object *host, void *user, hexa_device_id *id, hx_part **part);

hexa_status hx_device_find(const hexa_world *world, const hx_device_class *type, hexa_device_id id,
                           hx_part **part);

// The same for a call that changes it, which a diverged world refuses.
hexa_status hx_device_edit(hexa_world *world, const hx_device_class *type, hexa_device_id id,
                           hx_part **part);

// The body that will carry a device at `position`, in a world that can take one.
hexa_status hx_device_find_body(hexa_world *world, hexa_body_id body, const char *position_field,
                                hexa_vec3 position, hx_object **host);

// The frame of a body that exists, or of the world.
hexa_pose hx_device_body_pose(const hexa_world *world, hexa_body_id body);

// The velocity of a point of the same, which is given in the world.
hexa_vec3 hx_device_velocity_at(const hexa_world *world, hexa_body_id body, hexa_vec3 point);

static inline hexa_body_id hx_device_body(const hx_part *part) {
    return (hexa_body_id){part->host->id};
}

// To a whole multiple of `resolution`, unless that is 0.
static inline double hx_round_to(double reading, double resolution) {
    return resolution > 0 ? reading - remainder(reading, resolution) : reading;
}

hexa_status hx_check_up_to(const char *field, double value, double most); // from 0
hexa_status hx_check_motor_position(double position); // infinite for velocity mode
hexa_status hx_check_rgb(const char *field, hexa_color color);

#endif
