// Holding a heading.
#include "gait/watch/watch.h"

#define CATCH_UP_TIME 0.5F // cycles
#define MOST_SHARE 0.35F   // of the feet's speed, that steering may add
#define MOST_ERROR 0.6F    // rad; a robot that is turned farther was meant to be

void hx_watch_heading(hexa_watch *watch, hexa_gait *gait, const hx_sensed *sensed) {
    gait->steer = 0;
    if (!watch->def.hold_heading || !sensed->has_attitude) {
        return;
    }
    hx_quatf ground = hx_quat_mulf(sensed->attitude, hx_invertf(hx_own_pose(gait).rotation));
    hx_vec3f ahead = hx_rotatef(ground, (hx_vec3f){1, 0, 0});
    hx_vec2 meant = hx_direction(gait->odometry.yaw + watch->heading_offset);
    hx_vec2f way = {(float)meant.x, (float)meant.y};
    float error = hx_bearingf(
        (hx_vec2f){ahead.x * way.x + ahead.y * way.y, ahead.y * way.x - ahead.x * way.y});
    float kept =
        gait->stepping && watch->has_heading ? hx_clampf(error, -MOST_ERROR, MOST_ERROR) : 0;
    watch->heading_offset += (double)(error - kept);
    watch->has_heading = true;
    hx_vec3f velocity = hx_narrow_velocity(&gait->velocity);
    float most = MOST_SHARE * hx_lengthf((hx_vec3f){velocity.x / gait->radius,
                                                    velocity.y / gait->radius, velocity.z});
    gait->steer = hx_clampf(-kept / (CATCH_UP_TIME * (float)hx_cycle_time(gait)), -most, most);
}
