// Whether a robot has fallen.
#ifndef HEXA_LEGGED_FALL_H
#define HEXA_LEGGED_FALL_H

#include <hexa/robot.h>

typedef struct hx_fall {
    double time_on_torso; // while walking, less the time off it, s
    bool fell;
} hx_fall;

typedef struct hx_fall_view {
    const hexa_world *world;
    hexa_body_id base;
    hexa_pose pose; // of the base
    hexa_vec3 up;   // against gravity; zero if there is none
    const hexa_gait *gait;
    bool strides;        // under a policy, whatever the gait does
    double mass, radius; // as in hexa_model_info
    double down_height;  // of the base over the ground, below which the torso is down, m
} hx_fall_view;

void hx_fall_update(hx_fall *fall, const hx_fall_view *robot, double dt);

#endif
