// The velocity, and the ground frame's motion.
#include "base/scalar.h"
#include "gait/state.h"

#define STRENGTH_RATE 0.5 // a second

hexa_gait_velocity hx_travel_goal(const hexa_gait *gait) {
    if (gait->sitting || gait->rising) {
        return (hexa_gait_velocity){0, 0, 0};
    }
    double strength = gait->strength;
    return hx_velocity_scale(gait->command, strength / hx_max(1, gait->demand * strength));
}

// All three parts change together, which keeps the curve of a start or a stop.
void hx_travel_accelerate(hexa_gait *gait, double dt) {
    gait->strength = hx_approach(gait->strength, gait->wanted_strength, STRENGTH_RATE * dt);
    hexa_gait_velocity goal = hx_travel_goal(gait);
    hexa_gait_velocity *v = &gait->velocity;
    hexa_gait_velocity gap = {goal.vx - v->vx, goal.vy - v->vy, goal.wz - v->wz};
    double size = sqrt(gap.vx * gap.vx + gap.vy * gap.vy) + fabs(gap.wz) * gait->radius;
    double most = gait->acceleration * dt;
    if (size <= most) {
        *v = goal;
    } else {
        gap = hx_velocity_scale(gap, most / size);
        *v = (hexa_gait_velocity){v->vx + gap.vx, v->vy + gap.vy, v->wz + gap.wz};
    }
}

// `move` is the new ground frame, seen from the old.
void hx_move_ground_frame(hexa_gait *gait, hexa_pose move) {
    hx_frame frame = hx_frame_from_pose(move);
    for (int i = 0; i < gait->leg_count; i++) {
        hx_foot *foot = &gait->feet[i];
        if (foot->lost) {
            continue;
        }
        foot->place = hx_frame_unapply(&frame, foot->place);
        hx_vec2 rolled = foot->rolled;
        foot->rolled = (hx_vec2){frame.x.x * rolled.x + frame.x.y * rolled.y,
                                 frame.y.x * rolled.x + frame.y.y * rolled.y};
        if (!foot->planted) {
            foot->foothold = hx_frame_unapply(&frame, foot->foothold);
            foot->aim = hx_frame_unapply(&frame, foot->aim);
        }
    }
    gait->up = hx_frame_unrotate(&frame, gait->up);
}
