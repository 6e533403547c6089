// One wheel: its body, its suspension and its picture.
#include <hexa/body.h>
#include <hexa/d6.h>
#include <hexa/world.h>

#include "base/check.h"
#include "base/draw.h"
#include "base/error.h"
#include "base/scalar.h"
#include "physics/tread.h"
#include "vehicle/vehicle.h"

#define TYRE_COLOR 0x202225
#define SPOKE_COLOR 0xC9CDD2

// For each kilogram of chassis and metre of wheelbase, in N m/rad: as good as rigid.
#define STEERING_STIFFNESS 300.0

#define LEAST_TREAD_DEPTH 0.03 // of the radius, which keeps the walls off the ground
#define WIDEST_BAND 0.5        // of the radius: a wider tyre has a flatter tread

// A tyre's collision shapes are invisible, and this part draws the wheel in their place.
typedef struct picture {
    hx_part part;
    double radius;
    double width;
} picture;

static hexa_quat z_to_axle(void) {
    return hexa_quat_from_rpy(HEXA_PI / 2, 0, 0);
}

static void draw_wheel(const hx_part *part, const hexa_draw *draw) {
    const picture *wheel = (const picture *)part;
    hexa_pose pose;
    if (!hx_draws(draw, HEXA_DRAW_SHAPES) ||
        hexa_body_get_pose(part->world, (hexa_body_id){part->host->id}, &pose) != HEXA_OK) {
        return;
    }
    hexa_draw_solid solid = {
        .key = hx_part_draw_key(part, 0),
        .geometry = hexa_geometry_cylinder(wheel->radius, wheel->width),
        .pose = {pose.position, hexa_quat_mul(pose.rotation, z_to_axle())},
        .color = hexa_color_from_rgb(TYRE_COLOR),
    };
    hx_draw_solid(draw, &solid);
    solid.key = hx_part_draw_key(part, 1);
    solid.geometry =
        hexa_geometry_box(1.4 * wheel->radius, 0.3 * wheel->radius, 1.05 * wheel->width);
    solid.color = hexa_color_from_rgb(SPOKE_COLOR);
    hx_draw_solid(draw, &solid);
}

static const hx_part_class picture_class = {.name = "wheel", .draw = draw_wheel};

static hexa_status keep_picture(hx_archive *archive, hx_part *part) {
    picture *wheel = (picture *)part;
    HX_KEEP(archive, 1, HEXA_MAX_SIZE, &wheel->radius, &wheel->width);
    HX_TRY(hx_check_positive("wheel_radius", wheel->radius));
    return hx_check_positive("wheel_width", wheel->width);
}

const hx_part_format hx_wheel_picture_format = {
    .type = &picture_class, .hosts = HX_ON(HX_BODY), .size = sizeof(picture), .keep = keep_picture};

static hexa_status add_picture(hexa_world *world, const hexa_vehicle_def *def, hexa_body_id body) {
    hx_object *host = NULL;
    hx_part *part = NULL;
    HX_TRY(hx_object_find(world, HX_BODY, body.id, "wheel", &host));
    HX_TRY(hx_part_create(world, &picture_class, sizeof(picture), host, &part));
    ((picture *)part)->radius = def->wheel_radius;
    ((picture *)part)->width = def->wheel_width;
    return HEXA_OK;
}

// See tread.h.
static hexa_status add_tyre(hexa_world *world, const hexa_vehicle_def *def, hexa_body_id body) {
    double band =
        def->tyre.spherical ? 0 : hx_min(def->wheel_width / 2 / def->wheel_radius, WIDEST_BAND);
    hexa_shape_def shape = hexa_shape_def_default();
    shape.geometry = hexa_geometry_sphere(def->wheel_radius);
    shape.material.friction = def->friction;
    shape.traction.rolling_friction = def->tyre.rolling_resistance * def->wheel_radius;
    shape.filter = def->filter;
    shape.color.a = 0;
    hexa_shape_id tread;
    HX_TRY(hexa_shape_create(world, body, &shape, &tread));
    hx_shape_set_tread(world, tread,
                       (hx_tread){band, def->tyre.peak_slip, 1 - def->tyre.sliding_loss, false});
    if (def->tyre.spherical) {
        return HEXA_OK;
    }
    double depth = hx_max(1 - sqrt(1 - band * band), LEAST_TREAD_DEPTH);
    shape.geometry = hexa_geometry_cylinder(def->wheel_radius * (1 - depth), def->wheel_width);
    shape.pose.rotation = z_to_axle();
    hexa_shape_id wall;
    HX_TRY(hexa_shape_create(world, body, &shape, &wall));
    hx_shape_set_tread(world, wall, (hx_tread){.is_wall = true});
    return HEXA_OK;
}

static hexa_status add_body(hexa_world *world, const hexa_vehicle_def *def, hexa_vec3 hub,
                            hexa_body_id *body) {
    // A disc's moment about its axle, on every axis: steering a fast wheel then adds no wobble.
    double moment = def->wheel_mass * def->wheel_radius * def->wheel_radius / 2;
    hexa_body_def wheel = hexa_body_def_default();
    wheel.pose = hexa_pose_mul(def->pose, hexa_pose_make(hub, hexa_quat_identity()));
    wheel.mass_from_shapes = false;
    wheel.mass = (hexa_mass){.mass = def->wheel_mass, .inertia = {moment, moment, moment, 0, 0, 0}};
    wheel.settings.gyroscopic = false;
    wheel.user = def->user;
    HX_TRY(hexa_body_create(world, &wheel, body));
    HX_TRY(add_tyre(world, def, *body));
    return add_picture(world, def, *body);
}

// The share of the chassis's weight that a wheel bears on level ground.
static double load_share(const hexa_vehicle_def *def, int wheel) {
    double lean = def->chassis_center.y / hx_wheel_hub(def, wheel).y;
    return hx_wheel_share(wheel, def->chassis_center.x / def->wheelbase) * (1 + lean);
}

static hexa_d6_def suspension(const hexa_vehicle_def *def, int wheel, double gravity) {
    hexa_d6_def joint = hexa_d6_def_default();
    joint.base.frame_a = (hexa_joint_frame){hx_wheel_hub(def, wheel), {0, 1, 0}, {-1, 0, 0}};
    joint.axes[HEXA_D6_TWIST].motion = HEXA_D6_FREE;

    hexa_d6_axis_def *rise = &joint.axes[HEXA_D6_Z];
    rise->motion = HEXA_D6_LIMITED;
    rise->lower = -def->travel;
    rise->upper = def->travel;
    rise->drive.spring = def->spring;
    rise->drive.damper = def->damper;
    rise->target = -load_share(def, wheel) * def->chassis_mass * gravity / def->spring;

    if (hx_wheel_is_front(wheel)) {
        hexa_d6_axis_def *steering = &joint.axes[HEXA_D6_SWING_Z];
        steering->motion = HEXA_D6_FREE;
        steering->drive.spring = STEERING_STIFFNESS * def->chassis_mass * def->wheelbase;
    }
    return joint;
}

hexa_status hx_wheel_create(hexa_world *world, const hexa_vehicle_def *def, int wheel,
                            hexa_vehicle_parts *parts) {
    hexa_world_def settings;
    HX_TRY(hexa_world_get_def(world, &settings));
    HX_TRY(add_body(world, def, hx_wheel_hub(def, wheel), &parts->wheels[wheel]));
    hexa_d6_def joint = suspension(def, wheel, hexa_vec3_length(settings.gravity));
    joint.base.body_a = parts->chassis;
    joint.base.body_b = parts->wheels[wheel];
    return hexa_d6_create(world, &joint, &parts->joints[wheel]);
}
