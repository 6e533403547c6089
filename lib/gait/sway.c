// Moving the body over the other feet before a leg lifts: for every step of a crawl, and for a leg
// that is steered by hand.
#include "gait/state.h"

#define LEAD 0.25F // of a swing, by which the sway arrives after lift-off and leaves before landing
#define SHORTEST 0.5F  // swing times, over which it makes any correction
#define DEADBAND 1e-4F // of the feet's radius

// The next leg to unload, and the swing times until it lifts, which are negative once it has.
static int next_leg(const hexa_gait *gait, float *time) {
    int next = HX_NO_LEG;
    for (int i = 0; gait->leg_count == 4 && i < gait->leg_count; i++) {
        const hx_foot *foot = &gait->feet[i];
        float progress = (float)foot->progress;
        float own = foot->planted ? (1 - (float)foot->phase) / (1 - (float)gait->duty) : -progress;
        bool waits = foot->planted || progress < 1 - LEAD || foot->square_path || progress > 1;
        if (waits && (next == HX_NO_LEG || own < *time)) {
            next = i;
            *time = own;
        }
    }
    return next;
}

// The least sway that keeps the margin all through a swing that is `time` swings away.
static hx_vec3f sway_for(const hexa_gait *gait, int leg, float time) {
    hx_support_polygon support;
    hx_find_support(gait, hx_working_legs(gait) & ~hx_leg_bit(leg), &support);
    hx_support_edge edge = hx_support_weakest(&support);
    hx_vec3f inward = {-edge.outward.x, -edge.outward.y, 0};
    float drift = -hx_dotf(hx_narrow_velocity(&gait->velocity), inward) * (float)gait->swing_time;
    float lost = drift * hx_maxf(drift > 0 ? time + 1 : time, 0);
    float wanted = hx_minf(gait->rest_margin, 0.15F * gait->radius);
    return hx_scalef(inward, hx_maxf(hx_dotf(gait->sway, inward) + wanted - edge.margin + lost, 0));
}

// Each tick starts along the cubic that would come to rest at the goal in the time that is left.
bool hx_sway_step(hexa_gait *gait, float dt, hx_vec3f *step) {
    float time = 1;
    int leg = gait->stepping ? next_leg(gait, &time) : gait->manual_leg;
    hx_vec3f gap = hx_scalef(gait->sway, -1);
    if (leg != HX_NO_LEG) {
        gap = hx_addf(gap, sway_for(gait, leg, time));
    }
    float left = hx_maxf(hx_maxf(time + LEAD, SHORTEST) * (float)gait->swing_time, 4 * dt);
    if (hx_lengthf(gap) + hx_lengthf(gait->sway_rate) * left < DEADBAND * gait->radius) {
        return false;
    }
    gait->sway_rate =
        hx_add_scaledf(hx_scalef(gait->sway_rate, 1 - 4 * dt / left), gap, 6 * dt / (left * left));
    *step = hx_scalef(gait->sway_rate, dt);
    return true;
}
