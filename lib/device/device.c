#include "device/device.h"

#include <hexa/body.h>

const char hx_device_name[] = "device";

static hexa_status find_any(const hexa_world *world, hexa_device_id id, hx_part **part) {
    hx_object *object = NULL;
    HX_TRY(hx_object_find(world, HX_PART, id.id, hx_device_name, &object));
    *part = (hx_part *)object;
    if ((*part)->type->name != hx_device_name) {
        return hx_fail(HEXA_ERROR_ID, hx_device_name, "names something that is no device");
    }
    return HEXA_OK;
}

hexa_status hx_device_create(hexa_world *world, const hx_device_class *type, size_t size,
                             hx_object *host, void *user, hexa_device_id *id, hx_part **part) {
    HX_TRY(hx_part_create(world, &type->part, size, host, part));
    (*part)->object.user = user;
    id->id = (*part)->object.id;
    return HEXA_OK;
}

hexa_status hx_device_find(const hexa_world *world, const hx_device_class *type, hexa_device_id id,
                           hx_part **part) {
    HX_TRY(find_any(world, id, part));
    if ((*part)->type != &type->part) {
        return hx_fail(HEXA_ERROR_STATE, hx_device_name, type->wrong_kind);
    }
    return HEXA_OK;
}

hexa_status hx_device_edit(hexa_world *world, const hx_device_class *type, hexa_device_id id,
                           hx_part **part) {
    HX_TRY(hx_world_check(world));
    return hx_device_find(world, type, id, part);
}

hexa_status hx_device_find_body(hexa_world *world, hexa_body_id body, const char *position_field,
                                hexa_vec3 position, hx_object **host) {
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_check_vec3(position_field, position));
    double distance = hexa_vec3_length(position);
    HX_TRY(hx_check(distance <= HEXA_MAX_POSITION, position_field,
                    "must lie within HEXA_MAX_POSITION", distance));
    return hx_object_find(world, HX_BODY, body.id, "body", host);
}

hexa_pose hx_device_body_pose(const hexa_world *world, hexa_body_id body) {
    hexa_pose pose = hexa_pose_identity();
    if (!hexa_id_equal(body.id, HEXA_BODY_WORLD.id)) {
        (void)hexa_body_get_pose(world, body, &pose);
    }
    return pose;
}

hexa_vec3 hx_device_velocity_at(const hexa_world *world, hexa_body_id body, hexa_vec3 point) {
    hexa_vec3 velocity = {0, 0, 0};
    if (!hexa_id_equal(body.id, HEXA_BODY_WORLD.id)) {
        (void)hexa_body_get_point_velocity(world, body, point, &velocity);
    }
    return velocity;
}

hexa_status hx_check_up_to(const char *field, double value, double most) {
    HX_TRY(hx_check_non_negative(field, value));
    return hx_check(value <= most, field, "is above its limit", value);
}

hexa_status hx_check_motor_position(double position) {
    return hx_check(isinf(position) || fabs(position) <= HEXA_MAX_FORCE, "position",
                    "must be a number within 1e15, or infinite", position);
}

hexa_status hx_check_rgb(const char *field, hexa_color color) {
    HX_TRY(hx_check_fraction(field, color.r));
    HX_TRY(hx_check_fraction(field, color.g));
    return hx_check_fraction(field, color.b);
}

hexa_status hexa_device_destroy(hexa_world *world, hexa_device_id device) {
    hx_part *part = NULL;
    HX_TRY(hx_world_check(world));
    HX_TRY(find_any(world, device, &part));
    const hx_device_class *type = (const hx_device_class *)part->type;
    if (type->release) {
        type->release(part);
    }
    hx_part_destroy(part);
    return HEXA_OK;
}

bool hexa_device_exists(const hexa_world *world, hexa_device_id device) {
    const hx_part_class *type = hx_part_class_of(world, device.id);
    return type && type->name == hx_device_name;
}

hexa_status hexa_device_get_kind(const hexa_world *world, hexa_device_id device,
                                 hexa_device_kind *kind) {
    hx_part *part = NULL;
    HX_TRY(find_any(world, device, &part));
    HX_REQUIRE(kind);
    *kind = ((const hx_device_class *)part->type)->kind;
    return HEXA_OK;
}

hexa_status hexa_device_get_user(const hexa_world *world, hexa_device_id device, void **user) {
    hx_part *part = NULL;
    HX_TRY(find_any(world, device, &part));
    HX_REQUIRE(user);
    *user = part->object.user;
    return HEXA_OK;
}

hexa_status hexa_device_set_user(hexa_world *world, hexa_device_id device, void *user) {
    hx_part *part = NULL;
    HX_TRY(find_any(world, device, &part));
    part->object.user = user;
    return HEXA_OK;
}
