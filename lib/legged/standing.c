// What follows from a model's links: its sizes, its legs as the gait sees them, and that gait.
#include <hexa/gait.h>

#include "base/maths.h"
#include "collision/bounds.h"
#include "legged/leg_layout.h"
#include "legged/model.h"
#include "legged/stance.h"
#include "physics/def_checks.h"

hexa_leg_def hx_model_describe_leg(const hexa_model *model, int leg) {
    const hexa_model_leg *place = &model->legs[leg];
    hexa_leg_def def = hexa_leg_def_default();
    hexa_pose pose = hexa_pose_identity();
    def.joint_count = place->joint_count;
    for (int j = 0; j < place->joint_count; j++) {
        const hexa_link_def *link = &model->mechanism.links[place->first_joint + j + 1];
        pose = hexa_pose_mul(pose, link->pose);
        def.joints[j].anchor = pose.position;
        def.joints[j].axis = hexa_quat_rotate(pose.rotation, link->axis);
        def.joints[j].lower = link->servo.lower;
        def.joints[j].upper = link->servo.upper;
        def.joints[j].max_speed = link->servo.max_speed;
        def.joints[j].stand = link->angle;
        if (model->has_travel) {
            def.joints[j].lower =
                hx_max(link->servo.lower, model->travel[place->first_joint + j].lower);
            def.joints[j].upper =
                hx_min(link->servo.upper, model->travel[place->first_joint + j].upper);
        }
        if (link->coupling.leader > 0) {
            def.joints[j].leader = link->coupling.leader - place->first_joint;
            def.joints[j].ratio = link->coupling.ratio;
            def.joints[j].offset = link->coupling.offset;
        }
    }
    def.foot = hexa_pose_apply(pose, place->foot);
    def.foot_radius = place->foot_radius;
    return def;
}

// The heading has a small effect, which puts legs that share a hip in order.
double hx_hip_bearing(const hexa_hip *hip, hexa_vec3 center) {
    const double nudge = 1e-4;    // m
    const double allowance = 0.1; // for a leg that is meant to be dead ahead, rad
    double angle = hx_atan2(hip->position.y - center.y + nudge * hx_sin(hip->heading),
                            hip->position.x - center.x + nudge * hx_cos(hip->heading));
    return hexa_angle_wrap(angle + allowance - HEXA_PI) + HEXA_PI;
}

void hx_model_measure(hexa_model *model) {
    hexa_model_info *info = &model->info;
    info->link_count = model->mechanism.link_count;
    info->joint_count = info->link_count - 1;
    info->leg_joint_count = 0;
    info->leg_length = 0;
    info->mass = hx_mechanism_mass(&model->mechanism);
    for (int leg = 0; leg < info->leg_count; leg++) {
        hexa_leg_def def = hx_model_describe_leg(model, leg);
        info->leg_joint_count += def.joint_count;
        info->leg_length += hx_leg_length(&def) / info->leg_count;
    }
}

static hexa_vec3 center_of_mass(const hexa_model *model, const hexa_pose *poses) {
    hexa_vec3 center = {0, 0, 0};
    for (int i = 0; i < model->info.link_count; i++) {
        const hexa_mass *mass = &model->mechanism.links[i].mass;
        center = hexa_vec3_add_scaled(center, hexa_pose_apply(poses[i], mass->center),
                                      mass->mass / model->info.mass);
    }
    return center;
}

static void measure_stance(hexa_model *model, const hexa_pose *poses) {
    hexa_model_info *info = &model->info;
    hx_bounds hips = hx_bounds_empty();
    info->base_height = -HUGE_VAL;
    for (int i = 0; i < info->leg_count; i++) {
        const hexa_model_leg *leg = &model->legs[i];
        hexa_vec3 foot = hexa_pose_apply(poses[leg->foot_link], leg->foot);
        info->base_height = hx_max(info->base_height, leg->foot_radius - foot.z);
        info->radius = hx_max(info->radius, hx_hypot(foot.x, foot.y));
        hx_bounds_add(&hips, hx_leg_lay_out(&model->gait.legs[i], NULL).pivots[0]);
    }
    info->body_length = hx_bounds_size(&hips).x;
}

hexa_status hx_model_finish(hexa_model *model) {
    hexa_pose poses[HEXA_MAX_LINKS];
    hx_mechanism_place(&model->mechanism, poses);
    hexa_gait_def *gait = &model->gait;
    *gait = hexa_gait_def_default();
    gait->leg_count = model->info.leg_count;
    gait->pattern = gait->leg_count == 4 ? HEXA_PATTERN_WAVE : gait->pattern;
    HX_TRY(hexa_gait_def_scale(gait, model->info.leg_length));
    HX_TRY(hexa_pattern_get_table(gait->pattern, gait->leg_count, &gait->table));
    for (int leg = 0; leg < gait->leg_count; leg++) {
        gait->legs[leg] = hx_model_describe_leg(model, leg);
    }
    measure_stance(model, poses);
    model->mechanism.pose = hexa_pose_at(0, 0, model->info.base_height);
    model->mechanism.faces_x = true;
    gait->center_of_mass = center_of_mass(model, poses);
    double clearance = model->info.base_height + hx_model_underside(model);
    gait->sit_depth = hx_clamp(0.9 * clearance, 0, gait->sit_depth);
    hexa_multibody_def body;
    HX_TRY(hexa_model_get_multibody_def(model, &body));
    HX_TRY(hx_check_multibody_def(&body));
    hx_model_find_compliance(model, NULL, gait);
    HX_TRY(hx_model_fit_pace(model));
    model->servo_map = hexa_servo_map_default();
    return hexa_servo_map_from_gait(gait, &model->servo_map);
}
