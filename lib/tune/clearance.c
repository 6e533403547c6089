#include "tune/clearance.h"

#include "base/scalar.h"
#include "legged/leg_layout.h"
#include "legged/model.h"
#include "model/extent.h"

#define STANDING_SHARE 0.8 // legs that stand closer than they are thick may close to this share

static double share_nearest(hexa_vec3 start, hexa_vec3 along, hexa_vec3 point) {
    double share = hexa_vec3_dot(hexa_vec3_sub(point, start), along) /
                   hx_max(hexa_vec3_dot(along, along), 1e-30);
    return hx_clamp(share, 0, 1);
}

// Each segment runs from [0] to [1].
static double segment_gap(const hexa_vec3 *first, const hexa_vec3 *second) {
    hexa_vec3 u = hexa_vec3_sub(first[1], first[0]);
    hexa_vec3 v = hexa_vec3_sub(second[1], second[0]);
    hexa_vec3 normal = hexa_vec3_cross(u, v);
    double crossing =
        hexa_vec3_dot(hexa_vec3_cross(hexa_vec3_sub(second[0], first[0]), v), normal) /
        hx_max(hexa_vec3_dot(normal, normal), 1e-60);
    hexa_vec3 a = hexa_vec3_add_scaled(first[0], u, hx_clamp(crossing, 0, 1));
    hexa_vec3 b = hexa_vec3_add_scaled(second[0], v, share_nearest(second[0], v, a));
    a = hexa_vec3_add_scaled(first[0], u, share_nearest(first[0], u, b));
    return hexa_vec3_length(hexa_vec3_sub(a, b));
}

// From the second joint outward.
static void find_gaps(const hexa_gait_def *gait, const double *angles, double *gaps) {
    hx_leg_layout legs[HEXA_MAX_LEGS];
    for (int i = 0; i < gait->leg_count; i++) {
        legs[i] = hx_leg_lay_out(&gait->legs[i], angles);
        angles += gait->legs[i].joint_count;
    }
    for (int i = 0; i < gait->leg_count; i++) {
        int next = (i + 1) % gait->leg_count;
        gaps[i] = HEXA_UNLIMITED;
        for (int j = 1; j < gait->legs[i].joint_count; j++) {
            for (int k = 1; k < gait->legs[next].joint_count; k++) {
                gaps[i] = hx_min(gaps[i], segment_gap(&legs[i].pivots[j], &legs[next].pivots[k]));
            }
        }
    }
}

static double leg_radius(const hexa_model *model, int index) {
    const hexa_model_leg *leg = &model->legs[index];
    double radius = leg->foot_radius;
    for (int j = 1; j < leg->joint_count; j++) {
        const hexa_link_def *link = &model->mechanism.links[leg->first_joint + j + 1];
        if (link->shape_count > 0) {
            hx_bounds box = hx_shapes_bounds(link->shapes, link->shape_count, hexa_pose_identity());
            hexa_vec3 size = hexa_vec3_sub(box.upper, box.lower);
            radius = hx_max(radius, hx_min(size.x, hx_min(size.y, size.z)) / 2);
        }
    }
    return radius;
}

hx_clearance hx_clearance_of(const hexa_model *model) {
    hx_clearance clearance = {.gait = &model->gait};
    double standing[HEXA_MAX_GAIT_JOINTS];
    for (int j = 0; j < model->info.leg_joint_count; j++) {
        standing[j] = model->mechanism.links[j + 1].angle;
    }
    find_gaps(&model->gait, standing, clearance.least);
    for (int i = 0; i < model->info.leg_count; i++) {
        double touching = leg_radius(model, i) + leg_radius(model, (i + 1) % model->info.leg_count);
        clearance.least[i] = hx_min(touching, STANDING_SHARE * clearance.least[i]);
    }
    return clearance;
}

bool hx_legs_meet(const hx_clearance *clearance, const double *angles) {
    double gaps[HEXA_MAX_LEGS];
    find_gaps(clearance->gait, angles, gaps);
    for (int i = 0; i < clearance->gait->leg_count; i++) {
        if (gaps[i] < clearance->least[i]) {
            return true;
        }
    }
    return false;
}
