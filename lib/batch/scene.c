// Copying a batch's robot and ground, and telling whether the lanes model them.
#include <string.h>

#include "batch/batch.h"
#include "physics/shape.h"

static hexa_status copy_actuator(hx_batch_scene *scene, const hexa_actuator *given) {
    hexa_actuator *actuator;
    HX_ALLOCATE(&scene->arena, actuator, 1);
    *actuator = *given;
    scene->plan.actuator = actuator;
    return HEXA_OK;
}

static hexa_status copy_robot(hx_batch_scene *scene, const hexa_model *model) {
    hexa_multibody_def *robot = &scene->plan.robot;
    hexa_link_def *links;
    HX_TRY(hexa_model_get_multibody_def(model, robot));
    HX_ALLOCATE(&scene->arena, links, robot->link_count);
    for (int i = 0; i < robot->link_count; i++) {
        hexa_shape_def *shapes;
        links[i] = robot->links[i];
        HX_ALLOCATE(&scene->arena, shapes, links[i].shape_count + 1);
        for (int s = 0; s < links[i].shape_count; s++) {
            shapes[s] = links[i].shapes[s];
        }
        links[i].shapes = shapes;
        links[i].actuator = scene->plan.actuator;
    }
    robot->links = links;
    robot->can_sleep = false;
    robot->appearance = NULL;
    return HEXA_OK;
}

// Every copy's world shares the arrays.
static hexa_status copy_ground(hx_batch_scene *scene, const hexa_shape_def *given, int count) {
    hexa_shape_def *ground;
    HX_ALLOCATE(&scene->arena, ground, count);
    for (int i = 0; i < count; i++) {
        hexa_shape_id shape;
        hx_shape *stored;
        HX_TRY(hx_at_index(
            hexa_shape_create(scene->ground_store, HEXA_BODY_WORLD, &given[i], &shape), i));
        HX_TRY(hexa_shape_get_def(scene->ground_store, shape, &ground[i]));
        HX_TRY(hx_shape_find(scene->ground_store, shape, "ground", &stored));
        ground[i].shared = &stored->geometry;
    }
    scene->plan.ground = ground;
    scene->plan.ground_count = count;
    return HEXA_OK;
}

static hexa_status make_ground(hx_batch_scene *scene, const hexa_batch_def *def) {
    hexa_world_def *world = &scene->plan.world;
    *world = hexa_world_def_default();
    world->gravity = def->gravity;
    world->max_substep = def->max_substep;
    HX_TRY(hexa_world_create(world, &scene->ground_store));
    if (def->ground_count > 0) {
        return copy_ground(scene, def->ground, def->ground_count);
    }
    hexa_shape_def plane = hexa_shape_def_default();
    plane.geometry = hexa_geometry_plane();
    return copy_ground(scene, &plane, 1);
}

// Returns whether every foot is a ball that does not bounce.
static bool find_feet(hx_copy_plan *plan, const hexa_model *model) {
    bool plain = true;
    plan->leg_count = model->info.leg_count;
    for (int i = 0; i < plan->leg_count; i++) {
        const hexa_model_leg *leg = &model->legs[i];
        const hexa_link_def *link = &model->mechanism.links[leg->foot_link];
        const hexa_shape_def *foot = &link->shapes[link->shape_count - 1];
        plan->feet[i] = (hx_ball){leg->foot_link, leg->foot, leg->foot_radius};
        plan->foot_materials[i] = foot->material;
        plain = plain && foot->geometry.kind == HEXA_GEOMETRY_SPHERE && foot->material.bounce == 0;
    }
    return plain;
}

static hexa_servo_mode servo_mode(hexa_batch_control control) {
    if (control == HEXA_BATCH_SPEEDS) {
        return HEXA_SERVO_VELOCITY;
    }
    return control == HEXA_BATCH_TORQUES ? HEXA_SERVO_TORQUE : HEXA_SERVO_POSITION;
}

hexa_status hx_batch_scene_make(hx_batch_scene *scene, const hexa_batch_def *def) {
    const hexa_model *model = def->model;
    HX_TRY(make_ground(scene, def));
    HX_TRY(hexa_model_get_gait_def_on(model, def->actuator, &scene->gait));
    HX_TRY(def->actuator ? copy_actuator(scene, def->actuator) : HEXA_OK);
    HX_TRY(copy_robot(scene, model));
    scene->plan.robot.self_collision = def->self_collision;
    scene->plan.mode = servo_mode(def->control);
    scene->has_own_ground = def->ground_count > 0;
    scene->fits_lanes =
        find_feet(&scene->plan, model) && !scene->has_own_ground && !def->self_collision;
    memcpy(scene->mimics, model->mechanism.mimics, sizeof scene->mimics);
    scene->mimic_count = model->mechanism.mimic_count;
    scene->leg_joint_count = model->info.leg_joint_count;
    scene->touch_force = hx_touch_force(model->info.mass);
    return hx_trace_outline(&scene->plan, &scene->arena);
}

void hx_batch_scene_free(hx_batch_scene *scene) {
    hexa_world_destroy(scene->ground_store);
    hx_arena_free(&scene->arena);
}
