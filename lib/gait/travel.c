// The velocity, and the ground frame's motion.
#include "base/scalar.h"
#include "gait/state.h"

#define STRENGTH_RATE 0.5 // a second

static hexa_gait_velocity find_goal(const hexa_gait *gait) {
    if (gait->sitting || gait->rising || gait->manual_leg != HX_NO_LEG) {
        return (hexa_gait_velocity){0, 0, 0};
    }
    if (gait->overridden) {
        return (hexa_gait_velocity){(double)gait->override_velocity.x,
                                    (double)gait->override_velocity.y,
                                    (double)gait->override_velocity.z};
    }
    double strength = gait->strength;
    return hx_velocity_scale(gait->command, strength / hx_max(1, gait->demand * strength));
}

// All three parts change together, which keeps the curve of a start or a stop.
void hx_travel_accelerate(hexa_gait *gait, double dt) {
    gait->strength = hx_approach(gait->strength, gait->wanted_strength, STRENGTH_RATE * dt);
    hexa_gait_velocity goal = find_goal(gait);
    hexa_gait_velocity *v = &gait->velocity;
    hx_vec3f gap = {(float)(goal.vx - v->vx), (float)(goal.vy - v->vy), (float)(goal.wz - v->wz)};
    float size = sqrtf(gap.x * gap.x + gap.y * gap.y) + fabsf(gap.z) * gait->radius;
    float most = (float)(gait->acceleration * dt);
    if (size <= most) {
        *v = goal;
    } else {
        hexa_vec3 change = hx_widen(hx_scalef(gap, most / size));
        *v = (hexa_gait_velocity){v->vx + change.x, v->vy + change.y, v->wz + change.z};
    }
}

// How a point of the ground seems to move.
static inline hx_vec3f passing(const hx_posef *move, hx_vec3f point) {
    hx_vec3f sweep = hx_rotation_deltaf(hx_invertf(move->rotation), hx_subf(point, move->position));
    return hx_subf(sweep, move->position);
}

static inline void carry(hexa_vec3 *point, const hx_posef *move) {
    hx_displace(point, passing(move, hx_narrow(point)));
}

// A rising foot whose joints have fallen behind is not asked to keep up with the ground as well.
static bool is_catching_up(const hx_foot *foot) {
    return !foot->planted && foot->lagging && foot->progress < 0.5;
}

// `move` is the new ground frame, seen from the old.
void hx_move_ground_frame(hexa_gait *gait, const hx_posef *move) {
    for (int i = 0; i < gait->leg_count; i++) {
        hx_foot *foot = &gait->feet[i];
        if (foot->lost) {
            continue;
        }
        if (!is_catching_up(foot)) {
            carry(&foot->place, move);
        }
        hx_vec3f rolled =
            hx_unrotatef(move->rotation, (hx_vec3f){foot->rolled.x, foot->rolled.y, 0});
        foot->rolled = (hx_vec2f){rolled.x, rolled.y};
        if (!foot->planted) {
            foot->foothold = hx_addf(foot->foothold, passing(move, foot->foothold));
            carry(&foot->aim, move);
        }
    }
    gait->up = hx_unrotatef(move->rotation, gait->up);
}
