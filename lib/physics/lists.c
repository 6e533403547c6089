// Listing a world's objects.
#include <hexa/lists.h>
#include <string.h>

#include "base/check.h"
#include "physics/world.h"

// A typed id holds nothing but its hexa_id.
static void add_id(void *ids, int capacity, int *count, hexa_id id) {
    if (*count < capacity) {
        memcpy((char *)ids + (size_t)*count * sizeof id, &id, sizeof id);
    }
    ++*count;
}

// `name` is null, or the name of a part's class.
static hexa_status list(const hexa_world *world, hx_kind kind, const char *name, const char *field,
                        void *ids, int capacity, int *count) {
    HX_REQUIRE(world);
    HX_TRY(hx_check_output(field, ids, capacity, count));
    *count = 0;
    for (int slot = kind == HX_BODY; slot < hx_slot_count(world, kind); slot++) {
        const hx_object *object = hx_object_at(world, kind, slot);
        if (object && (!name || strcmp(((const hx_part *)object)->type->name, name) == 0)) {
            add_id(ids, capacity, count, object->id);
        }
    }
    return HEXA_OK;
}

hexa_status hexa_world_get_bodies(const hexa_world *world, hexa_body_id *bodies, int capacity,
                                  int *count) {
    return list(world, HX_BODY, NULL, "bodies", bodies, capacity, count);
}

hexa_status hexa_world_get_shapes(const hexa_world *world, hexa_shape_id *shapes, int capacity,
                                  int *count) {
    return list(world, HX_SHAPE, NULL, "shapes", shapes, capacity, count);
}

hexa_status hexa_body_get_shapes(const hexa_world *world, hexa_body_id body, hexa_shape_id *shapes,
                                 int capacity, int *count) {
    hx_body *found;
    HX_TRY(hx_body_find(world, body, "body", &found));
    HX_TRY(hx_check_output("shapes", shapes, capacity, count));
    *count = 0;
    for (int i = 0; i < found->shapes.count; i++) {
        add_id(shapes, capacity, count, found->shapes.items[i]->object.id);
    }
    return HEXA_OK;
}

hexa_status hexa_world_get_joints(const hexa_world *world, hexa_joint_id *joints, int capacity,
                                  int *count) {
    return list(world, HX_JOINT, NULL, "joints", joints, capacity, count);
}

hexa_status hexa_world_get_multibodies(const hexa_world *world, hexa_multibody_id *multibodies,
                                       int capacity, int *count) {
    return list(world, HX_MULTIBODY, NULL, "multibodies", multibodies, capacity, count);
}

hexa_status hexa_world_get_robots(const hexa_world *world, hexa_robot_id *robots, int capacity,
                                  int *count) {
    return list(world, HX_PART, "robot", "robots", robots, capacity, count);
}

hexa_status hexa_world_get_vehicles(const hexa_world *world, hexa_vehicle_id *vehicles,
                                    int capacity, int *count) {
    return list(world, HX_PART, "vehicle", "vehicles", vehicles, capacity, count);
}

hexa_status hexa_world_get_devices(const hexa_world *world, hexa_device_id *devices, int capacity,
                                   int *count) {
    return list(world, HX_PART, "device", "devices", devices, capacity, count);
}

hexa_status hexa_world_get_characters(const hexa_world *world, hexa_character_id *characters,
                                      int capacity, int *count) {
    return list(world, HX_PART, "character", "characters", characters, capacity, count);
}

hexa_status hexa_world_get_grabs(const hexa_world *world, hexa_grab_id *grabs, int capacity,
                                 int *count) {
    return list(world, HX_PART, "grab", "grabs", grabs, capacity, count);
}
