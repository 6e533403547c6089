// The best way for one leg to stand on a point, and how well it can step from there.
#ifndef HEXA_LEGGED_LEG_POSE_H
#define HEXA_LEGGED_LEG_POSE_H

#include <hexa/leg.h>

typedef struct hx_leg_angles {
    double of[HEXA_MAX_LEG_JOINTS];
} hx_leg_angles;

typedef struct hx_standing_leg {
    hexa_leg_def def;
    double length;      // L, m
    hx_leg_angles rest; // the angles that a pose should stay near
} hx_standing_leg;

// Finds angles that put the foot's centre at `target`, and returns their cost: from about 0 for a
// good pose, and HUGE_VAL if there is none.
double hx_leg_stand(const hx_standing_leg *leg, hexa_vec3 target, hx_leg_angles *angles);

// The cost of strides and lifts that a foot cannot make from these angles: near 0 if it can make
// them all, and over 1 for each that it cannot.
double hx_leg_reach_cost(const hx_standing_leg *leg, const hx_leg_angles *angles);

// The greatest share of its speed that any joint needs to move the foot at `velocity`.
double hx_leg_speed_demand(const hx_standing_leg *leg, const hx_leg_angles *angles,
                           hexa_vec3 velocity);

#endif
