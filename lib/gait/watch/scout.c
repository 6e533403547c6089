// A foot that comes down just past an edge rests on its corner, and slips off under the weight. So
// where even ground seems to fall away, the first feet to feel that are sent to feel farther out.
#include "gait/watch/watch.h"

#define MOST_SCOUTINGS 3 // until the ground is even again
#define LEAST_TOUCHES 2  // before a foot knows where it usually touches
#define MEMORY 6         // touches
#define SCATTERS 2.5F    // a touch is low by this many times the usual scatter,
#define LOW 0.01F        // and this share of the lift
#define TICK_FALL 3.0F   // lifts a swing time: about how fast a foot meets the ground
#define UPSET 0.05F      // of the lift
#define FALLING 0.6      // the progress from which a touch is on the ground

// Returns whether the foot has landed lower than it usually does.
static bool lands_low(hx_leg_watch *own, const hexa_gait *gait, const hx_foot *foot, float dt) {
    bool first = !own->has_touched && foot->touching && foot->switch_opened &&
                 foot->progress > FALLING && !own->was_planted;
    own->touch_height = first ? -hx_depth_of(foot) : own->touch_height;
    own->has_touched = !foot->planted && (own->has_touched || first) && foot->touching;
    if (!foot->planted || own->was_planted || foot->aim_locked || foot->square_path) {
        return false;
    }
    float miss = own->touch_height - own->usual_touch;
    float blur = LOW + TICK_FALL * dt / (float)gait->swing_time; // a switch is read once a tick
    bool low = own->touches >= LEAST_TOUCHES &&
               -miss > SCATTERS * own->touch_scatter + blur * (float)gait->style.lift;
    own->touches = (uint8_t)(own->touches + (own->touches < MEMORY));
    own->usual_touch += miss / (float)own->touches;
    own->touch_scatter +=
        own->touches > 1 ? (fabsf(miss) - own->touch_scatter) / (float)own->touches : 0;
    return low;
}

static void send_out(hexa_gait *gait, int leg) {
    hx_foot *foot = &gait->feet[leg];
    hx_send_foot(
        foot,
        hx_add_scaledf(hx_narrow(&foot->place), hx_outward_of(foot), hx_scout_reach(gait, leg)),
        (float)gait->style.lift / 2);
}

// Leaning out upsets the next landings, which must not send out more scouts in turn.
static void expect_scatter(hexa_watch *watch, const hexa_gait *gait) {
    for (int i = 0; i < gait->leg_count; i++) {
        float *scatter = &watch->legs[i].touch_scatter;
        *scatter = hx_maxf(*scatter, UPSET * (float)gait->style.lift);
    }
}

// A quadruped does not scout, since it cannot lean out over a lifted foot.
void hx_watch_scout(hexa_watch *watch, hexa_gait *gait, float dt) {
    if (watch->roughness > 0.5F) {
        watch->scoutings = MOST_SCOUTINGS;
    } else if (watch->roughness < 0.1F && gait->extra_lift == 0 && hx_is_zerof(gait->lean)) {
        watch->scoutings = 0;
    }
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_foot *foot = &gait->feet[i];
        bool doubtful = lands_low(&watch->legs[i], gait, foot, dt) ||
                        (hx_is_probing(foot) && hx_depth_of(foot) > (float)gait->style.lift);
        if (doubtful && gait->leg_count > 4 && foot->switch_trusted && !foot->aim_locked &&
            watch->edge == HX_EDGE_NONE && watch->scoutings < MOST_SCOUTINGS) {
            send_out(gait, i);
            expect_scatter(watch, gait);
            watch->scoutings++;
        }
    }
}
