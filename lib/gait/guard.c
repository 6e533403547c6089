#include "gait/guard.h"

#include "base/scalar.h"
#include "gait/reach.h"

#define SPEED_SHARE 0.8   // of a joint's speed; the rest covers what a linear forecast misses
#define MARGIN_FLOOR 0.1  // of the pattern's margin at rest
#define STRAIN_ROOM 0.15F // rad that a joint at half of the greatest strain may still turn

// These are bounds, with margins far wider than a float's rounding, and floats are much the
// cheaper on a microcontroller.
static float clamp_room(float room, float most) {
    return room < 0 ? 0 : room > most ? most : room;
}

static float dot(const float *a, const float *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// A joint that turns much for its foot's motion is near a singularity, which lies on the side away
// from its standing angle.
static void find_room(const hx_leg_joint *joint, float max_strain, float braking, float time,
                      float room[2]) {
    room[0] = (float)(joint->angle - joint->lower) - (float)HX_LIMIT_MARGIN;
    room[1] = (float)(joint->upper - joint->angle) - (float)HX_LIMIT_MARGIN;
    float *away = &room[(float)joint->angle > joint->stand];
    float strain = dot(joint->response, joint->response);
    if (strain > 0) {
        *away = clamp_room(*away, STRAIN_ROOM * (max_strain / strain - 1));
    }
    for (int side = 0; side < 2; side++) {
        room[side] = clamp_room(room[side] * braking, (float)joint->max_speed * time);
    }
}

void hx_guard_begin(hx_guard *guard, const hexa_gait *gait, double dt) {
    double braking = hx_min(0.5, dt / (HX_BRAKING_SHARE * gait->swing_time));
    float time = (float)(SPEED_SHARE * dt);
    guard->body = hx_frame_from_pose(gait->body);
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_leg *leg = hx_gait_leg(gait, i);
        if (!gait->feet[i].planted) {
            continue;
        }
        hexa_vec3 contact = gait->feet[i].place;
        contact.z -= leg->foot_radius;
        guard->contacts[i] = hx_frame_unapply(&guard->body, contact);
        for (int j = 0; j < leg->joint_count; j++) {
            find_room(&leg->joints[j], (float)gait->max_strain, (float)braking, time,
                      guard->room[i][j]);
        }
    }
    hx_find_support(gait, hx_planted_legs(gait), &guard->support);
    for (int e = 0; e < guard->support.count; e++) {
        double *margin = &guard->support.edges[e].margin;
        *margin = hx_max(0, *margin - MARGIN_FLOOR * gait->rest_margin) * braking;
    }
}

static hexa_vec3 displacement(const hx_motion *motion, hexa_vec3 point) {
    return hexa_vec3_add(motion->shift, hexa_vec3_cross(motion->turn, point));
}

// What a motion asks of each planted joint, rad, and of each edge's margin, m.
typedef struct cost {
    float turns[HEXA_MAX_LEGS][HEXA_MAX_LEG_JOINTS];
    double margins[HEXA_MAX_LEGS];
} cost;

static float price_leg(const hx_guard *guard, const hexa_gait *gait, int index,
                       const hx_motion *motion, float *turns) {
    const hx_leg *leg = hx_gait_leg(gait, index);
    hexa_vec3 passing = displacement(motion, guard->contacts[index]);
    const float under[] = {(float)-passing.x, (float)-passing.y, (float)-passing.z};
    float share = 1;
    for (int j = 0; j < leg->joint_count; j++) {
        turns[j] = dot(leg->joints[j].response, under);
        float room = guard->room[index][j][turns[j] > 0];
        if (fabsf(turns[j]) * share > room) {
            share = room / fabsf(turns[j]);
        }
    }
    return share;
}

static double price_balance(const hx_guard *guard, const hexa_gait *gait, const hx_motion *motion,
                            double *margins) {
    hexa_vec3 weight = displacement(motion, gait->center_of_mass);
    hx_vec2 drift = hx_plumb(gait, hx_frame_rotate(&guard->body, weight));
    double share = 1;
    for (int e = 0; e < guard->support.count; e++) {
        const hx_support_edge *edge = &guard->support.edges[e];
        margins[e] = edge->outward.x * drift.x + edge->outward.y * drift.y;
        if (margins[e] > edge->margin) {
            share = hx_min(share, edge->margin / margins[e]);
        }
    }
    return share;
}

static void pay(hx_guard *guard, const hexa_gait *gait, const cost *price, double share) {
    for (int e = 0; e < guard->support.count; e++) {
        double *margin = &guard->support.edges[e].margin;
        *margin = hx_max(0, *margin - share * price->margins[e]);
    }
    for (int i = 0; i < gait->leg_count; i++) {
        for (int j = 0; gait->feet[i].planted && j < hx_gait_leg(gait, i)->joint_count; j++) {
            float *room = guard->room[i][j];
            float turn = (float)share * price->turns[i][j];
            room[0] = clamp_room(room[0] + turn, HUGE_VALF);
            room[1] = clamp_room(room[1] - turn, HUGE_VALF);
        }
    }
}

double hx_guard_allow(hx_guard *guard, const hexa_gait *gait, hx_motion motion, double most) {
    cost price = {0};
    double share = hx_min(most, price_balance(guard, gait, &motion, price.margins));
    for (int i = 0; i < gait->leg_count; i++) {
        if (gait->feet[i].planted) {
            share = hx_min(share, (double)price_leg(guard, gait, i, &motion, price.turns[i]));
        }
    }
    pay(guard, gait, &price, share);
    return share;
}
