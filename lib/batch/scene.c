// Copying a batch's robot, and telling whether the lanes model it.
#include <string.h>

#include "batch/batch.h"
#include "servo/actuator.h"

static hexa_status copy_actuator(hx_batch_scene *scene, const hexa_actuator *given) {
    hexa_actuator *actuator;
    HX_TRY(hx_check_actuator(given));
    HX_ALLOCATE(&scene->arena, actuator, 1);
    *actuator = *given;
    scene->plan.actuator = actuator;
    return HEXA_OK;
}

// Every copy's world shares the geometry.
static hexa_status copy_shape(hx_batch_scene *scene, int link, hexa_shape_def *shape) {
    hx_geometry *geometry = &scene->geometries[scene->geometry_count];
    if (shape->shared) {
        *geometry = hx_geometry_share(shape->shared);
    } else {
        HX_TRY(hx_geometry_copy(&shape->geometry, geometry));
    }
    scene->geometry_count++;
    shape->shared = geometry;
    shape->geometry = geometry->form;
    scene->solids[scene->solid_count] = hx_solid_of(link, shape);
    scene->solid_count += !shape->sensor;
    return HEXA_OK;
}

static hexa_status copy_links(hx_batch_scene *scene) {
    hexa_multibody_def *robot = &scene->plan.robot;
    int shape_count = 1;
    for (int i = 0; i < robot->link_count; i++) {
        shape_count += robot->links[i].shape_count;
    }
    hexa_link_def *links;
    hexa_shape_def *shapes;
    HX_ALLOCATE(&scene->arena, links, robot->link_count);
    HX_ALLOCATE(&scene->arena, shapes, shape_count);
    HX_ALLOCATE(&scene->arena, scene->geometries, shape_count);
    HX_ALLOCATE(&scene->arena, scene->solids, shape_count);
    for (int i = 0; i < robot->link_count; i++) {
        links[i] = robot->links[i];
        links[i].shapes = shapes;
        links[i].actuator = scene->plan.actuator;
        for (int s = 0; s < links[i].shape_count; s++) {
            *shapes = robot->links[i].shapes[s];
            HX_TRY(copy_shape(scene, i, shapes++));
        }
    }
    robot->links = links;
    robot->can_sleep = false;
    robot->appearance = NULL;
    return HEXA_OK;
}

static double find_reach(const hx_batch_scene *scene) {
    const hexa_multibody_def *robot = &scene->plan.robot;
    double origins[HEXA_MAX_LINKS] = {0};
    for (int i = 1; i < robot->link_count; i++) {
        const hexa_link_def *link = &robot->links[i];
        double travel = hx_max(fabs(link->servo.lower), fabs(link->servo.upper));
        origins[i] = origins[link->parent] + hexa_vec3_length(link->pose.position) +
                     (link->joint == HEXA_LINK_SLIDER ? travel : 0);
    }
    double reach = 0;
    for (const hx_solid *own = scene->solids; own < scene->solids + scene->solid_count; own++) {
        reach = hx_max(reach, origins[own->link] + hexa_vec3_length(own->center) + own->bound);
    }
    return reach;
}

static hexa_status take_legs(hx_batch_scene *scene, const hexa_batch_def *def) {
    const hexa_model *model = def->model;
    hx_copy_plan *plan = &scene->plan;
    plan->leg_count = model->info.leg_count;
    for (int i = 0; i < plan->leg_count; i++) {
        const hexa_model_leg *leg = &model->legs[i];
        plan->feet[i] = (hx_ball){leg->foot_link, leg->foot, leg->foot_radius};
        plan->is_foot[leg->foot_link] = true;
    }
    memcpy(scene->mimics, model->mechanism.mimics, sizeof scene->mimics);
    scene->mimic_count = model->mechanism.mimic_count;
    scene->leg_joint_count = model->info.leg_joint_count;
    scene->touch_force = hx_touch_force(model->info.mass);
    HX_TRY(hexa_model_get_gait_def_for_actuator(model, def->actuator, &scene->gait));
    return hexa_model_get_multibody_def(model, &plan->robot);
}

// The outline stands in for the rest.
static hexa_status keep_feet_alone(hx_batch_scene *scene) {
    hx_copy_plan *plan = &scene->plan;
    HX_TRY(hx_trace_outline(plan, &scene->arena));
    hx_solid *feet;
    HX_ALLOCATE(&scene->arena, feet, plan->leg_count);
    for (int leg = 0; leg < plan->leg_count; leg++) {
        const hexa_link_def *link = &plan->robot.links[plan->feet[leg].link];
        feet[leg] = hx_solid_of(plan->feet[leg].link, &link->shapes[link->shape_count - 1]);
    }
    plan->solids = feet;
    plan->solid_count = plan->leg_count;
    return HEXA_OK;
}

static bool robot_fits_lanes(const hx_copy_plan *plan) {
    bool fits = plan->whole_body || !plan->robot.self_collision;
    for (const hx_solid *own = plan->solids; own < plan->solids + plan->solid_count; own++) {
        fits = fits && hx_is_plain_surface(own->shape) &&
               (plan->whole_body || own->kind == HEXA_GEOMETRY_SPHERE);
    }
    return fits;
}

bool hx_fits_lanes(const hx_batch_scene *scene, const hx_ground *ground) {
    return scene->robot_fits_lanes && ground->simple && hx_is_plain_surface(ground->shapes) &&
           (scene->plan.whole_body || !ground->given);
}

static hexa_servo_mode servo_mode(hexa_batch_control control) {
    if (control == HEXA_BATCH_SPEEDS) {
        return HEXA_SERVO_VELOCITY;
    }
    return control == HEXA_BATCH_TORQUES ? HEXA_SERVO_TORQUE : HEXA_SERVO_POSITION;
}

hexa_status hx_batch_scene_make(hx_batch_scene *scene, const hexa_batch_def *def) {
    hx_copy_plan *plan = &scene->plan;
    plan->world = hexa_world_def_default();
    plan->world.gravity = def->gravity;
    plan->world.max_substep = def->max_substep;
    plan->mode = servo_mode(def->control);
    plan->whole_body = def->whole_body || def->mechanism;
    HX_TRY(hx_ground_make(&plan->ground, &plan->world, def->ground, def->ground_count));
    HX_TRY(def->actuator ? copy_actuator(scene, def->actuator) : HEXA_OK);
    HX_TRY(def->model ? take_legs(scene, def)
                      : hexa_mechanism_get_multibody_def(def->mechanism, &plan->robot));
    HX_TRY(copy_links(scene));
    plan->robot.self_collision = def->self_collision;
    hx_find_hidden_ends(scene->solids, scene->solid_count);
    plan->solids = scene->solids;
    plan->solid_count = scene->solid_count;
    plan->reach = find_reach(scene);
    HX_TRY(plan->whole_body ? HEXA_OK : keep_feet_alone(scene));
    scene->robot_fits_lanes = robot_fits_lanes(plan);
    return HEXA_OK;
}

void hx_batch_scene_free(hx_batch_scene *scene) {
    for (int i = 0; i < scene->geometry_count; i++) {
        hx_geometry_free(&scene->geometries[i]);
    }
    hx_ground_free(&scene->plan.ground);
    hx_arena_free(&scene->arena);
}
