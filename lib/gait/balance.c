// Where the weight falls among the feet.
#include "base/check.h"
#include "base/scalar.h"
#include "gait/state.h"

unsigned hx_planted_legs(const hexa_gait *gait) {
    unsigned legs = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        legs |= gait->feet[i].planted ? hx_leg_bit(i) : 0;
    }
    return legs;
}

unsigned hx_working_legs(const hexa_gait *gait) {
    unsigned legs = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        legs |= gait->feet[i].lost ? 0 : hx_leg_bit(i);
    }
    return legs;
}

hx_vec2 hx_plumb(const hexa_gait *gait, hexa_vec3 point) {
    double fall = point.z / gait->up.z;
    return (hx_vec2){point.x - gait->up.x * fall, point.y - gait->up.y * fall};
}

void hx_find_support(const hexa_gait *gait, unsigned legs, hx_support *support) {
    hexa_vec3 weight = hexa_pose_apply(gait->body, gait->center_of_mass);
    hx_vec2 lean = hx_plumb(gait, (hexa_vec3){0, 0, 1});
    hx_vec2 feet[HEXA_MAX_LEGS] = {0};
    for (int i = 0; i < gait->leg_count; i++) {
        if (hx_has_leg(legs, i)) {
            hexa_vec3 from = hexa_vec3_sub(gait->feet[i].place, weight);
            feet[i] = (hx_vec2){from.x + lean.x * from.z, from.y + lean.y * from.z};
        }
    }
    hx_support_find(feet, legs, support);
}

double hx_margin_on(const hexa_gait *gait, unsigned legs) {
    hx_support support;
    hx_find_support(gait, legs, &support);
    return hx_max(hx_support_weakest(&support).margin, -gait->radius);
}

hexa_status hx_check_balance(double rest_margin) {
    return hx_check(rest_margin > 1e-9, "pattern",
                    "must keep the centre of mass inside the planted feet by a positive margin",
                    rest_margin);
}

void hx_plan_homes(const hexa_gait *gait, hx_vec2 *homes) {
    for (int i = 0; i < gait->leg_count; i++) {
        hexa_vec3 home = hexa_vec3_sub(gait->feet[i].home, gait->center_of_mass);
        homes[i] = (hx_vec2){home.x, home.y};
    }
}
