// A model from a handful of dimensions: a box, and legs of capsules that all are alike.
#include <hexa/world.h>
#include <stdio.h>

#include "base/check.h"
#include "base/scalar.h"
#include "gait/def.h"
#include "legged/stance.h"
#include "physics/def_checks.h"

static hexa_segment reference_segment(double length, double mass, double lower, double upper) {
    hexa_servo servo = hexa_link_def_default().servo;
    servo.kp = 20;
    servo.kd = 0.3;
    servo.max_torque = 1.5;
    servo.max_speed = 6;
    servo.lower = lower;
    servo.upper = upper;
    return (hexa_segment){length, mass, servo};
}

hexa_model_def hexa_model_def_default(void) {
    const double eighth = HEXA_PI / 4;
    hexa_model_def def = {
        .cookie = HX_COOKIE(hexa_model_def),
        .torso_size = {0.24, 0.12, 0.04},
        .torso_mass = 1,
        .leg_count = 6,
        .hips = {{{0.11, 0.06, 0}, eighth},
                 {{0, 0.06, 0}, 2 * eighth},
                 {{-0.11, 0.06, 0}, 3 * eighth},
                 {{-0.11, -0.06, 0}, -3 * eighth},
                 {{0, -0.06, 0}, -2 * eighth},
                 {{0.11, -0.06, 0}, -eighth}},
        .segment_count = 3,
        .segments = {reference_segment(0.05, 0.05, -1.3, 1.3),
                     reference_segment(0.075, 0.08, -2.0, 1.3),
                     reference_segment(0.13, 0.06, 0.2, 2.85)},
        .link_radius = 0.008,
        .foot_radius = 0.01,
        .material = {.friction = 1, .stiffness = 5e4, .damping = 200},
        .stance_reach = 0.13,
        .stance_height = 0.1,
        .servo_map = hexa_servo_map_default(),
    };
    for (int j = 3; j < HEXA_MAX_LEG_JOINTS; j++) {
        def.segments[j] = reference_segment(0.05, 0.03, -2, 2);
    }
    return def;
}

static hexa_status check_size(const char *field, double value) {
    HX_TRY(hx_check_positive(field, value));
    return hx_check(value >= 1e-4 && value <= 100, field, "must be from 0.0001 to 100 m", value);
}

static hexa_status check_mass(const char *field, double value) {
    HX_TRY(hx_check_positive(field, value));
    return hx_check(value >= 1e-6 && value <= 1e7, field, "must be from 1e-6 to 1e7 kg", value);
}

static hexa_status check_segment(const hexa_segment *segment, bool first) {
    if (!first || segment->length != 0) {
        HX_TRY(check_size("segment.length", segment->length));
    }
    HX_TRY(check_mass("segment.mass", segment->mass));
    return hx_check_mechanism_servo(&segment->servo);
}

static hexa_status check_hip(const hexa_hip *hip) {
    HX_TRY(hx_check_vec3("hip.position", hip->position));
    double distance = hexa_vec3_length(hip->position);
    HX_TRY(hx_check(distance <= 100, "hip.position", "must be within 100 m", distance));
    return hx_check_finite("hip.heading", hip->heading);
}

static hexa_status check_legs(const hexa_model_def *def) {
    HX_TRY(hx_check_leg_count(def->leg_count));
    HX_TRY(hx_check(def->segment_count >= HEXA_MIN_LEG_JOINTS &&
                        def->segment_count <= HEXA_MAX_LEG_JOINTS,
                    "segment_count", "must be from 2 to 6", def->segment_count));
    for (int i = 0; i < def->leg_count; i++) {
        HX_TRY(hx_at_index(check_hip(&def->hips[i]), i));
    }
    for (int j = 0; j < def->segment_count; j++) {
        HX_TRY(hx_at_index(check_segment(&def->segments[j], j == 0), j));
    }
    HX_TRY(check_size("link_radius", def->link_radius));
    return check_size("foot_radius", def->foot_radius);
}

hexa_status hx_check_model_def(const hexa_model_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(check_size("torso_size.x", def->torso_size.x));
    HX_TRY(check_size("torso_size.y", def->torso_size.y));
    HX_TRY(check_size("torso_size.z", def->torso_size.z));
    HX_TRY(check_mass("torso_mass", def->torso_mass));
    HX_TRY(check_legs(def));
    HX_TRY(hx_check_material(&def->material));
    HX_TRY(hx_check_non_negative("stance_reach", def->stance_reach));
    return hx_check_positive("stance_height", def->stance_height);
}

// Neighbours in the list must be neighbours on the body, or the gait's patterns would tip it over.
static hexa_status check_order(const hexa_model_def *def) {
    hexa_vec3 center = {0, 0, 0};
    for (int i = 0; i < def->leg_count; i++) {
        center = hexa_vec3_add_scaled(center, def->hips[i].position, 1.0 / def->leg_count);
    }
    double previous = -HUGE_VAL;
    for (int i = 0; i < def->leg_count; i++) {
        double bearing = hx_hip_bearing(&def->hips[i], center);
        if (bearing <= previous) {
            return hx_at_index(
                hx_fail(HEXA_ERROR_ARGUMENT, "hips", "must run anticlockwise from the front left"),
                i);
        }
        previous = bearing;
    }
    return HEXA_OK;
}

static hexa_shape_def make_shape(const hexa_model_def *def, hexa_geometry geometry, hexa_pose pose,
                                 uint32_t rgb) {
    hexa_shape_def shape = hexa_shape_def_default();
    shape.geometry = geometry;
    shape.pose = pose;
    shape.material = def->material;
    shape.color = hexa_color_from_rgb(rgb);
    return shape;
}

static hexa_status weigh(const hexa_shape_def *shape, double kilograms, hexa_mass *mass) {
    HX_TRY(hexa_mass_from_geometry(&shape->geometry, 1, mass));
    *mass = hexa_mass_transform(hexa_mass_scale(*mass, kilograms / mass->mass), shape->pose);
    mass->mass = kilograms;
    return HEXA_OK;
}

static hexa_status add_torso(hexa_model *model, const hexa_model_def *def) {
    hexa_shape_def *box;
    HX_ALLOCATE(&model->mechanism.arena, box, 1);
    hexa_vec3 size = def->torso_size;
    *box = make_shape(def, hexa_geometry_box(size.x, size.y, size.z), hexa_pose_identity(),
                      HX_BASE_RGB);
    hexa_link_def *torso = &model->mechanism.links[model->mechanism.link_count++];
    *torso = hexa_link_def_default();
    torso->shapes = box;
    torso->shape_count = 1;
    model->mechanism.link_labels[0].name = "torso";
    return weigh(box, def->torso_mass, &torso->mass);
}

static hexa_shape_def make_limb(const hexa_model_def *def, double length) {
    hexa_pose along_x = {{length / 2, 0, 0}, hexa_quat_from_rpy(0, HEXA_PI / 2, 0)};
    hexa_geometry geometry = length > 0 ? hexa_geometry_capsule(def->link_radius, length)
                                        : hexa_geometry_sphere(def->link_radius);
    return make_shape(def, geometry, along_x, HX_LINK_RGB);
}

static hexa_status shape_segment(hexa_model *model, const hexa_model_def *def, int index,
                                 hexa_link_def *link) {
    const hexa_segment *segment = &def->segments[index];
    hexa_shape_def *shapes;
    HX_ALLOCATE(&model->mechanism.arena, shapes, 2);
    link->shapes = shapes;
    shapes[link->shape_count++] = make_limb(def, segment->length);
    HX_TRY(weigh(&shapes[0], segment->mass, &link->mass));
    if (index == def->segment_count - 1) {
        if (def->link_radius >= def->foot_radius) { // or it would drag
            shapes[0] = make_limb(def, hx_max(segment->length - 3 * def->link_radius, 0));
        }
        shapes[link->shape_count++] = make_shape(def, hexa_geometry_sphere(def->foot_radius),
                                                 hexa_pose_at(segment->length, 0, 0), HX_FOOT_RGB);
    }
    return HEXA_OK;
}

static hexa_status name_segment(hexa_model *model, int leg, int segment, int link) {
    static const char *const names[] = {"coxa", "femur", "tibia", "tarsus", "tarsus2", "tarsus3"};
    char name[48];
    (void)snprintf(name, sizeof name, "%s_%d", names[segment], leg);
    HX_TRY(hx_arena_copy_text(&model->mechanism.arena, name,
                              &model->mechanism.joint_labels[link - 1].name));
    (void)snprintf(name, sizeof name, "%s_%d_link", names[segment], leg);
    return hx_arena_copy_text(&model->mechanism.arena, name,
                              &model->mechanism.link_labels[link].name);
}

static hexa_status add_leg(hexa_model *model, const hexa_model_def *def, int leg) {
    int first = model->mechanism.link_count;
    int last = def->segment_count - 1;
    hexa_pose hip = {def->hips[leg].position, hexa_quat_from_rpy(0, 0, def->hips[leg].heading)};
    for (int j = 0; j <= last; j++) {
        hexa_link_def *link = &model->mechanism.links[model->mechanism.link_count++];
        *link = hexa_link_def_default();
        link->parent = j == 0 ? 0 : first + j - 1;
        link->pose = j == 0 ? hip : hexa_pose_at(def->segments[j - 1].length, 0, 0);
        link->axis = j == 0 ? (hexa_vec3){0, 0, 1} : (hexa_vec3){0, 1, 0};
        link->servo = def->segments[j].servo;
        HX_TRY(shape_segment(model, def, j, link));
        HX_TRY(name_segment(model, leg, j, first + j));
    }
    model->legs[model->info.leg_count++] = (hexa_model_leg){
        first - 1, last + 1, first + last, {def->segments[last].length, 0, 0}, def->foot_radius};
    return HEXA_OK;
}

// A servo that is to be centred on the standing angle bounds nothing until that is known.
static hexa_status take_travel(hexa_model *model, const hexa_servo_map *map) {
    model->has_travel = true;
    for (int j = 0; j < map->count; j++) {
        const hexa_servo *stops = &model->mechanism.links[j + 1].servo;
        hx_angle_range travel = model->travel[j] =
            isnan(map->servos[j].offset) ? (hx_angle_range){-HEXA_UNLIMITED, HEXA_UNLIMITED}
                                         : hx_servo_travel(&map->servos[j]);
        if (hx_max(travel.lower, stops->lower) > hx_min(travel.upper, stops->upper)) {
            return hx_at_index(
                hx_fail(HEXA_ERROR_ARGUMENT, "servo",
                        "travels wholly outside its joint's stops: check its angle at mid-travel"),
                j);
        }
    }
    return HEXA_OK;
}

static hexa_status stand(hexa_model *model, const hexa_model_def *def) {
    hx_stance_wish wish = {def->stance_given, def->stance_reach, def->stance_height, true};
    hexa_status status = hx_model_stand(model, wish);
    if (status == HEXA_OK || !model->has_travel) {
        return status;
    }
    model->has_travel = false;
    HX_TRY(hx_model_stand(model, wish));
    return hx_fail(HEXA_ERROR_ARGUMENT, "stance",
                   "is within the legs' reach, but not their servos' travel: refit the horns, or "
                   "change the stance");
}

static hexa_status stand_within_travel(hexa_model *model, const hexa_model_def *def) {
    hexa_servo_map map = def->servo_map;
    HX_TRY(take_travel(model, &map));
    HX_TRY(stand(model, def));
    for (int j = 0; j < map.count; j++) {
        map.servos[j].offset = isnan(map.servos[j].offset) ? model->mechanism.links[j + 1].angle
                                                           : map.servos[j].offset;
    }
    HX_TRY(take_travel(model, &map));
    HX_TRY(hx_model_finish(model));
    model->servo_map = map;
    return HEXA_OK;
}

static hexa_status check_servo_map(const hexa_model *model, hexa_servo_map map, bool centers) {
    for (int j = 0; centers && j < HEXA_MAX_GAIT_JOINTS; j++) {
        map.servos[j].offset = isnan(map.servos[j].offset) ? 0 : map.servos[j].offset;
    }
    HX_TRY(hexa_servo_map_check(&map));
    return hx_check(map.count == model->info.leg_joint_count, "servo_map.count",
                    "must be the number of joints", map.count);
}

hexa_status hx_model_build(hexa_model *model, const hexa_model_def *def, bool centers) {
    HX_TRY(hx_check_model_def(def));
    HX_TRY(check_order(def));
    HX_TRY(add_torso(model, def));
    for (int leg = 0; leg < def->leg_count; leg++) {
        HX_TRY(add_leg(model, def, leg));
    }
    hx_model_measure(model);
    if (def->servo_map_given) {
        HX_TRY(check_servo_map(model, def->servo_map, centers));
        return stand_within_travel(model, def);
    }
    HX_TRY(stand(model, def));
    return hx_model_finish(model);
}

static hexa_status build_from_def(hexa_model *model, const void *def) {
    return hx_model_build(model, def, false);
}

hexa_status hexa_model_create(const hexa_model_def *def, hexa_model **model) {
    return hx_model_make(build_from_def, def, model);
}
