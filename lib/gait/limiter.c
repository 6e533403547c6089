#include "gait/limiter.h"

#include "gait/reach.h"

#define SPEED_SHARE 0.8F       // of a joint's speed; the rest covers what a linear forecast misses
#define MARGIN_FLOOR 0.1F      // of the pattern's margin at rest
#define SINGULARITY_ROOM 0.15F // rad that a joint at half of max_sensitivity may still turn

// How far a joint may turn down and up in this tick. One that turns much for a small motion of its
// foot is near a singularity, which lies on the side away from its standing angle.
static void find_room(const hx_leg_joint *joint, float max_sensitivity, float braking, float time,
                      float room[2]) {
    room[0] = (float)(joint->angle - joint->lower) - HX_LIMIT_MARGIN;
    room[1] = (float)(joint->upper - joint->angle) - HX_LIMIT_MARGIN;
    float *away = &room[(float)joint->angle > joint->stand];
    float sensitivity = hx_dotf(joint->response, joint->response);
    if (sensitivity > 0) {
        *away = hx_minf(*away, SINGULARITY_ROOM * (max_sensitivity / sensitivity - 1));
    }
    for (int side = 0; side < 2; side++) {
        room[side] = hx_clampf(room[side] * braking, 0, (float)joint->max_speed * time);
    }
}

void hx_limiter_begin(hx_limiter *limiter, const hexa_gait *gait, float dt) {
    float braking = hx_minf(0.5F, dt / (HX_BRAKING_SHARE * (float)gait->swing_time));
    float time = SPEED_SHARE * dt;
    limiter->weight = hx_rotatef(gait->body.rotation, gait->center_of_mass);
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_leg *leg = hx_gait_leg(gait, i);
        if (!gait->feet[i].planted) {
            continue;
        }
        hx_vec3f contact = hx_narrow(&gait->feet[i].place);
        contact.z -= leg->foot_radius;
        limiter->contacts[i] = hx_subf(contact, gait->body.position);
        for (int j = 0; j < leg->joint_count; j++) {
            find_room(&leg->joints[j], gait->max_sensitivity, braking, time, limiter->room[i][j]);
        }
    }
    hx_find_support(gait, hx_planted_legs(gait), &limiter->support);
    for (int e = 0; e < limiter->support.count; e++) {
        float *margin = &limiter->support.edges[e].margin;
        *margin = hx_maxf(0, *margin - MARGIN_FLOOR * gait->rest_margin) * braking;
    }
}

static hx_vec3f displacement(const hx_displacement *motion, hx_vec3f point) {
    return hx_addf(motion->shift, hx_crossf(motion->turn, point));
}

// What a motion asks of each planted joint, rad, and of each edge's margin, m.
typedef struct cost {
    float turns[HEXA_MAX_LEGS][HEXA_MAX_LEG_JOINTS];
    float margins[HEXA_MAX_LEGS];
} cost;

static float leg_cost(const hx_limiter *limiter, const hexa_gait *gait, int index,
                      const hx_displacement *motion, float *turns) {
    const hx_leg *leg = hx_gait_leg(gait, index);
    hx_vec3f passing =
        hx_unrotatef(gait->body.rotation, displacement(motion, limiter->contacts[index]));
    float share = 1;
    for (int j = 0; j < leg->joint_count; j++) {
        turns[j] = -hx_dotf(leg->joints[j].response, passing);
        float room = limiter->room[index][j][turns[j] > 0];
        if (fabsf(turns[j]) * share > room) {
            share = room / fabsf(turns[j]);
        }
    }
    return share;
}

static float balance_cost(const hx_limiter *limiter, const hexa_gait *gait,
                          const hx_displacement *motion, float *margins) {
    hx_vec2f drift = hx_project_down(gait, displacement(motion, limiter->weight));
    float share = 1;
    for (int e = 0; e < limiter->support.count; e++) {
        const hx_support_edge *edge = &limiter->support.edges[e];
        margins[e] = edge->outward.x * drift.x + edge->outward.y * drift.y;
        if (margins[e] > edge->margin) {
            share = hx_minf(share, edge->margin / margins[e]);
        }
    }
    return share;
}

static void spend(hx_limiter *limiter, const hexa_gait *gait, const cost *price, float share) {
    for (int e = 0; e < limiter->support.count; e++) {
        float *margin = &limiter->support.edges[e].margin;
        *margin = hx_maxf(0, *margin - share * price->margins[e]);
    }
    for (int i = 0; i < gait->leg_count; i++) {
        for (int j = 0; gait->feet[i].planted && j < hx_gait_leg(gait, i)->joint_count; j++) {
            float *room = limiter->room[i][j];
            float turn = share * price->turns[i][j];
            room[0] = hx_maxf(room[0] + turn, 0);
            room[1] = hx_maxf(room[1] - turn, 0);
        }
    }
}

float hx_limiter_allow(hx_limiter *limiter, const hexa_gait *gait, hx_displacement motion,
                       float most) {
    cost price = {0};
    float share = hx_minf(most, balance_cost(limiter, gait, &motion, price.margins));
    for (int i = 0; i < gait->leg_count; i++) {
        if (gait->feet[i].planted) {
            share = hx_minf(share, leg_cost(limiter, gait, i, &motion, price.turns[i]));
        }
    }
    spend(limiter, gait, &price, share);
    return share;
}
