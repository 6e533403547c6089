// Making a vehicle, removing it and measuring it.
#include "vehicle/vehicle.h"

#include <hexa/body.h>
#include <hexa/joint.h>

#include "base/check.h"

#define CHASSIS_FRICTION 0.4

static void transfer(hx_part *part, hx_stream *stream) {
    hx_vehicle *vehicle = (hx_vehicle *)part;
    HX_TRANSFER(stream, vehicle->controls);
    HX_TRANSFER(stream, vehicle->steering_angle);
}

static const hx_part_class vehicle_class = {
    .name = "vehicle", .before_substep = hx_vehicle_steer, .transfer = transfer};

hexa_status hx_vehicle_find(const hexa_world *world, hexa_vehicle_id id, hx_vehicle **vehicle) {
    hx_part *part = NULL;
    HX_TRY(hx_part_find(world, &vehicle_class, id.id, &part));
    *vehicle = (hx_vehicle *)part;
    return HEXA_OK;
}

static hexa_status add_chassis(hexa_world *world, const hexa_vehicle_def *def, hexa_body_id *body) {
    hexa_vec3 size = def->chassis_size;
    hexa_shape_def box = hexa_shape_def_default();
    box.geometry = hexa_geometry_box(size.x, size.y, size.z);
    box.pose.position = def->chassis_center;
    box.material.friction = CHASSIS_FRICTION;
    box.filter = def->filter;
    box.color = def->color;

    hexa_body_def chassis = hexa_body_def_default();
    HX_TRY(hexa_mass_from_geometry(&box.geometry, def->chassis_mass / (size.x * size.y * size.z),
                                   &chassis.mass));
    chassis.mass.center = def->chassis_center;
    chassis.mass_from_shapes = false;
    chassis.pose = def->pose;
    chassis.user = def->user;
    HX_TRY(hexa_body_create(world, &chassis, body));
    return hexa_shape_create(world, *body, &box, NULL);
}

static hexa_status assemble(hexa_world *world, const hexa_vehicle_def *def,
                            hexa_vehicle_parts *parts, hx_part **part) {
    HX_TRY(add_chassis(world, def, &parts->chassis));
    for (int wheel = 0; wheel < HEXA_VEHICLE_WHEELS; wheel++) {
        HX_TRY(hx_wheel_create(world, def, wheel, parts));
    }
    hx_object *host = NULL;
    HX_TRY(hx_object_find(world, HX_BODY, parts->chassis.id, "chassis", &host));
    return hx_part_create(world, &vehicle_class, sizeof(hx_vehicle), host, part);
}

static void remove_body(hexa_world *world, hexa_body_id body) {
    if (hexa_body_exists(world, body)) {
        (void)hexa_body_destroy(world, body);
    }
}

// Joints and the part itself go with the bodies.
static void dismantle(hexa_world *world, hexa_vehicle_parts parts) {
    for (int wheel = 0; wheel < HEXA_VEHICLE_WHEELS; wheel++) {
        remove_body(world, parts.wheels[wheel]);
    }
    remove_body(world, parts.chassis);
}

hexa_status hexa_vehicle_create(hexa_world *world, const hexa_vehicle_def *def,
                                hexa_vehicle_id *vehicle) {
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_vehicle_check_def(def));
    HX_REQUIRE(vehicle);
    hexa_vehicle_def kept = *def;
    kept.pose.rotation = hexa_quat_normalize(def->pose.rotation);
    hexa_vehicle_parts parts = {0};
    hx_part *part = NULL;
    hexa_status status = assemble(world, &kept, &parts, &part);
    if (status != HEXA_OK) {
        dismantle(world, parts);
        return status;
    }
    hx_vehicle *made = (hx_vehicle *)part;
    made->def = kept;
    made->parts = parts;
    part->object.user = def->user;
    vehicle->id = part->object.id;
    return HEXA_OK;
}

hexa_status hexa_vehicle_destroy(hexa_world *world, hexa_vehicle_id vehicle) {
    hx_vehicle *found = NULL;
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_vehicle_find(world, vehicle, &found));
    dismantle(world, found->parts);
    return HEXA_OK;
}

bool hexa_vehicle_exists(const hexa_world *world, hexa_vehicle_id vehicle) {
    return hx_part_class_of(world, vehicle.id) == &vehicle_class;
}

hexa_status hexa_vehicle_get_def(const hexa_world *world, hexa_vehicle_id vehicle,
                                 hexa_vehicle_def *def) {
    hx_vehicle *found = NULL;
    HX_TRY(hx_vehicle_find(world, vehicle, &found));
    HX_REQUIRE(def);
    *def = found->def;
    def->user = found->part.object.user;
    return HEXA_OK;
}

hexa_status hexa_vehicle_get_parts(const hexa_world *world, hexa_vehicle_id vehicle,
                                   hexa_vehicle_parts *parts) {
    hx_vehicle *found = NULL;
    HX_TRY(hx_vehicle_find(world, vehicle, &found));
    HX_REQUIRE(parts);
    *parts = found->parts;
    return HEXA_OK;
}

// A wheel that has come off counts as if it rested in its place.
static hexa_vec3 hub_now(const hx_vehicle *vehicle, int wheel, hexa_pose chassis) {
    const hexa_world *world = vehicle->part.world;
    hexa_pose pose;
    if (hexa_joint_exists(world, vehicle->parts.joints[wheel]) &&
        hexa_body_get_pose(world, vehicle->parts.wheels[wheel], &pose) == HEXA_OK) {
        return pose.position;
    }
    return hexa_pose_apply(chassis, hx_wheel_hub(&vehicle->def, wheel));
}

static hexa_vec3 midway(hexa_vec3 a, hexa_vec3 b) {
    return hexa_vec3_scale(hexa_vec3_add(a, b), 0.5);
}

static hexa_pose pose_from_hubs(const hx_vehicle *vehicle, hexa_pose chassis) {
    hexa_vec3 hubs[HEXA_VEHICLE_WHEELS];
    for (int wheel = 0; wheel < HEXA_VEHICLE_WHEELS; wheel++) {
        hubs[wheel] = hub_now(vehicle, wheel, chassis);
    }
    hexa_vec3 rear = midway(hubs[HX_REAR_LEFT], hubs[HX_REAR_RIGHT]);
    hexa_vec3 front = midway(hubs[HX_FRONT_LEFT], hubs[HX_FRONT_RIGHT]);
    hexa_vec3 left = hexa_vec3_normalize(hexa_vec3_sub(hubs[HX_REAR_LEFT], rear));
    hexa_vec3 up = hexa_vec3_normalize(hexa_vec3_cross(hexa_vec3_sub(front, rear), left));
    return (hexa_pose){hexa_vec3_add_scaled(rear, up, -vehicle->def.wheel_radius),
                       hexa_quat_from_axes(hexa_vec3_cross(left, up), left, up)};
}

hexa_status hexa_vehicle_get_state(const hexa_world *world, hexa_vehicle_id vehicle,
                                   hexa_vehicle_state *state) {
    hx_vehicle *found = NULL;
    HX_TRY(hx_vehicle_find(world, vehicle, &found));
    HX_REQUIRE(state);
    hexa_pose chassis;
    hexa_vec3 velocity;
    HX_TRY(hexa_body_get_pose(world, found->parts.chassis, &chassis));
    hexa_pose pose = pose_from_hubs(found, chassis);
    hexa_vec3 axle = hexa_pose_apply(pose, (hexa_vec3){0, 0, found->def.wheel_radius});
    HX_TRY(hexa_body_get_point_velocity(world, found->parts.chassis, axle, &velocity));
    *state = (hexa_vehicle_state){pose, hexa_quat_unrotate(pose.rotation, velocity).x,
                                  found->steering_angle, found->controls};
    return HEXA_OK;
}

hexa_status hexa_vehicle_get_user(const hexa_world *world, hexa_vehicle_id vehicle, void **user) {
    hx_vehicle *found = NULL;
    HX_TRY(hx_vehicle_find(world, vehicle, &found));
    HX_REQUIRE(user);
    *user = found->part.object.user;
    return HEXA_OK;
}

hexa_status hexa_vehicle_set_user(hexa_world *world, hexa_vehicle_id vehicle, void *user) {
    hx_vehicle *found = NULL;
    HX_TRY(hx_vehicle_find(world, vehicle, &found));
    found->part.object.user = user;
    return HEXA_OK;
}

static hexa_status keep_def(hx_archive *archive, hexa_vehicle_def *def) {
    def->cookie = HX_COOKIE(*def);
    HX_KEEP(archive, 1, HX_CHECKED_LATER, HX_POSE_PARTS(def->pose), &def->wheelbase, &def->track,
            &def->wheel_radius, &def->wheel_width, &def->wheel_mass, &def->chassis_mass,
            HX_XYZ(def->chassis_size), HX_XYZ(def->chassis_center), &def->spring, &def->damper,
            &def->travel, &def->max_steering, &def->steering_rate, &def->max_drive_torque,
            &def->max_brake_torque, &def->front_drive, &def->front_brake, &def->top_speed,
            &def->friction, HX_RGBA(def->color));
    HX_KEEP(archive, 2, HX_CHECKED_LATER, &def->tyre.peak_slip, &def->tyre.sliding_loss,
            &def->tyre.rolling_resistance);
    HX_KEEP_FLAGS(archive, 3, &def->tyre.spherical);
    HX_KEEP_INTEGER(archive, 4, def->filter.category, 0, UINT32_MAX);
    HX_KEEP_INTEGER(archive, 5, def->filter.mask, 0, UINT32_MAX);
    return hx_vehicle_check_def(def);
}

static hexa_status keep(hx_archive *archive, hx_part *part) {
    hx_vehicle *vehicle = (hx_vehicle *)part;
    hexa_vehicle_controls *controls = &vehicle->controls;
    HX_TRY(keep_def(archive, &vehicle->def));
    vehicle->parts.chassis.id = part->host->id;
    for (int wheel = 0; wheel < HEXA_VEHICLE_WHEELS; wheel++) {
        hx_keep_id(archive, 6, &vehicle->parts.wheels[wheel].id);
        hx_keep_id(archive, 7, &vehicle->parts.joints[wheel].id);
    }
    HX_KEEP(archive, 8, HX_FINITE, &controls->steering_angle, &controls->drive_torque,
            &controls->brake_torque, &vehicle->steering_angle);
    return HEXA_OK;
}

const hx_part_format hx_vehicle_format = {
    .type = &vehicle_class, .hosts = HX_ON(HX_BODY), .size = sizeof(hx_vehicle), .keep = keep};
