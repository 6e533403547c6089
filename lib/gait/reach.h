// What the legs can do: measured once, and then used to scale commands.
#ifndef HEXA_GAIT_REACH_H
#define HEXA_GAIT_REACH_H

#include "gait/state.h"

// Planted joints keep this far from their limits, rad.
#define HX_LIMIT_MARGIN 0.02F

// The body nears any limit no faster than would take it there in this share of a swing.
#define HX_BRAKING_SHARE 0.1F

// Whether a foot can be at `target`, in the body's frame, with every joint `margin` from its limits
// and far from a singularity. `posture` is where the search starts and ends.
bool hx_reaches(const hexa_gait *gait, const hx_leg *leg, hx_vec3f target, float margin,
                hx_posture *posture);

// 1 / how far a foot reaches from its home, by eighths of a turn from forward.
void hx_measure_inverse_reach(const hexa_gait *gait, int leg, float inverse_reach[2 * HX_BEARINGS]);

// A quantity that grows in proportion to `v`, from its values at unit length in `count` bearings:
// HX_BEARINGS if it is the same both ways, else twice as many. It errs on the high side.
float hx_interpolate_bearings(const float *by_bearing, int count, hx_vec2f v);

// Measures every working leg about its home.
void hx_measure_legs(hexa_gait *gait);

// A velocity over the most that the legs allow in its direction.
double hx_demand(const hexa_gait *gait, hexa_gait_velocity velocity);

// Brings the swing time and the command's demand up to date.
void hx_retime(hexa_gait *gait);

#endif
