// A leg that the host lifts and steers while the others stand.
#include "base/check.h"
#include "gait/state.h"

#define LIFT_MARGIN 0.1F // of the feet's radius
#define FOOT_SPEED 0.3F  // of the leg's size, in a swing time

// Once it is up it goes straight toward its goal, no faster than its joints and no farther than
// they reach.
void hx_manual_leg_steer(hexa_gait *gait, const hx_tick *tick) {
    if (gait->manual_leg == HX_NO_LEG || gait->stepping) {
        return;
    }
    hx_foot *foot = &gait->feet[gait->manual_leg];
    if (foot->planted) {
        float margin = hx_margin_on(gait, hx_planted_legs(gait) & ~hx_leg_bit(gait->manual_leg));
        foot->planted = margin < hx_minf(0.8F * gait->rest_margin, LIFT_MARGIN * gait->radius);
        foot->foothold = hx_narrow(&foot->place);
    } else if (!foot->lagging) {
        float most = FOOT_SPEED * hx_gait_leg(gait, gait->manual_leg)->size * (float)tick->dt /
                     (float)gait->swing_time;
        hx_displace(&foot->place, hx_limitf(hx_subf(hx_addf(foot->home, gait->manual_offset),
                                                    hx_narrow(&foot->place)),
                                            most));
    }
}

hexa_status hexa_gait_lift_leg(hexa_gait *gait, int leg, hexa_vec3 offset) {
    HX_REQUIRE(gait);
    HX_TRY(hx_check_index("leg", leg, gait->leg_count));
    HX_TRY(hx_check_vec3("offset", offset));
    HX_TRY(hx_check(offset.z >= 0, "offset.z", "must not be under the ground", offset.z));
    if (gait->feet[leg].lost || (gait->manual_leg != HX_NO_LEG && gait->manual_leg != leg)) {
        return hx_fail_value(HEXA_ERROR_STATE, "leg", "is lost, or another is lifted already", leg);
    }
    double size = (double)hx_gait_leg(gait, leg)->size;
    double length = fabs(offset.x) + fabs(offset.y) + offset.z;
    offset = hexa_vec3_scale(offset, length > 2 * size ? 2 * size / length : 1);
    gait->manual_offset = hx_narrow(&offset);
    gait->manual_leg = (int8_t)leg;
    return HEXA_OK;
}

// It comes down by a step of its own.
hexa_status hexa_gait_lower_leg(hexa_gait *gait) {
    HX_REQUIRE(gait);
    int leg = (int)gait->manual_leg;
    if (leg != HX_NO_LEG && hx_is_raised(gait, leg) && !gait->feet[leg].lost) {
        hx_foot *foot = &gait->feet[leg];
        foot->apex = hx_maxf((float)foot->place.z - foot->home.z, (float)gait->style.lift);
        foot->progress = 0;
        foot->square_path = true;
        foot->switch_opened = false;
        foot->at_home = false;
        foot->rolled = (hx_vec2f){0, 0};
        hx_schedule_start(gait);
    }
    gait->manual_leg = HX_NO_LEG;
    return HEXA_OK;
}
