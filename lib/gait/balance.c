// Where the weight falls among the feet.
#include "base/check.h"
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

hx_vec2f hx_project_down(const hexa_gait *gait, hx_vec3f point) {
    float fall = point.z / gait->up.z;
    return (hx_vec2f){point.x - gait->up.x * fall, point.y - gait->up.y * fall};
}

void hx_find_support(const hexa_gait *gait, unsigned legs, hx_support_polygon *support) {
    hx_vec3f weight = hx_applyf(&gait->body, gait->center_of_mass);
    hx_vec2f lean = hx_project_down(gait, (hx_vec3f){0, 0, 1});
    hx_vec2f feet[HEXA_MAX_LEGS] = {0};
    for (int i = 0; i < gait->leg_count; i++) {
        if (hx_has_leg(legs, i)) {
            hx_vec3f from = hx_subf(hx_narrow(&gait->feet[i].place), weight);
            feet[i] = (hx_vec2f){from.x + lean.x * from.z, from.y + lean.y * from.z};
        }
    }
    hx_support_find(feet, legs, support);
}

float hx_margin_on(const hexa_gait *gait, unsigned legs) {
    hx_support_polygon support;
    hx_find_support(gait, legs, &support);
    return hx_maxf(hx_support_weakest(&support).margin, -gait->radius);
}

hexa_status hx_check_balance(float rest_margin) {
    return hx_check(rest_margin > 1e-6F, "pattern",
                    "must keep the centre of mass inside the planted feet by a positive margin",
                    (double)rest_margin);
}

void hx_plan_homes(const hexa_gait *gait, hx_vec2f *homes) {
    for (int i = 0; i < gait->leg_count; i++) {
        hx_vec3f home = hx_subf(gait->feet[i].home, gait->center_of_mass);
        homes[i] = (hx_vec2f){home.x, home.y};
    }
}
