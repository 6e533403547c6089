// What a gait can be asked.
#include "base/check.h"
#include "base/scalar.h"
#include "gait/state.h"

hexa_status hexa_gait_get_angles(const hexa_gait *gait, double *angles, int count) {
    HX_REQUIRE(gait);
    HX_REQUIRE(angles);
    HX_TRY(hx_check(count == gait->joint_count, "count", "must be the number of joints", count));
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_leg *leg = hx_gait_leg(gait, i);
        for (int j = 0; j < leg->joint_count; j++) {
            *angles++ = leg->joints[j].angle;
        }
    }
    return HEXA_OK;
}

static hexa_gait_activity activity(const hexa_gait *gait) {
    if (gait->stepping) {
        return HEXA_GAIT_WALKING;
    }
    return gait->sitting ? HEXA_GAIT_SITTING : HEXA_GAIT_STANDING;
}

hexa_status hexa_gait_get_state(const hexa_gait *gait, hexa_gait_state *state) {
    HX_REQUIRE(gait);
    HX_REQUIRE(state);
    hx_posef own = hx_own_pose(gait);
    *state = (hexa_gait_state){
        .leg_count = gait->leg_count,
        .joint_count = gait->joint_count,
        .activity = activity(gait),
        .pattern = gait->pattern,
        .changing_pattern = gait->changing_pattern,
        .phase = gait->phase,
        .cycle_time = hx_cycle_time(gait),
        .velocity = hx_velocity_scale(gait->velocity, (double)gait->travel_share),
        .command_scale = 1 / hx_max(1, gait->demand * gait->strength),
        .odometry = gait->odometry,
        .pose = hx_widen_pose(&own),
        .pose_scale = (double)gait->pose_scale,
        .pose_arrived = hx_pose_arrived(gait) && !(gait->sitting && gait->stepping),
        .body = hx_widen_pose(&gait->body),
        .up = hx_widen(gait->up),
        .stability_margin = (double)hx_margin_on(gait, hx_planted_legs(gait)),
    };
    return HEXA_OK;
}

hexa_status hexa_gait_get_foot(const hexa_gait *gait, int leg, hexa_gait_foot *foot) {
    HX_REQUIRE(gait);
    HX_TRY(hx_check_index("leg", leg, gait->leg_count));
    HX_REQUIRE(foot);
    const hx_foot *own = &gait->feet[leg];
    hx_vec3f place = hx_narrow(&own->place);
    hx_vec3f rolled = {own->rolled.x, own->rolled.y, 0};
    *foot = (hexa_gait_foot){
        .position = hx_widen(hx_unapplyf(&gait->body, place)),
        .home = hx_widen(own->home),
        .offset = hx_widen(hx_subf(hx_subf(place, own->home), rolled)),
        .planted = own->planted,
        .lost = own->lost,
        .limited = own->limited,
    };
    return HEXA_OK;
}
