#include "route/leg.h"

hexa_vec3 hx_leg_span(const hexa_route_def *def, int leg) {
    int end = leg + 1 < def->point_count ? leg + 1 : 0;
    return hexa_vec3_sub(hx_route_def_position(def, end), hx_route_def_position(def, leg));
}

bool hx_leg_is_empty(const hexa_route_def *def, int leg) {
    hexa_vec3 span = hx_leg_span(def, leg);
    return span.x * span.x + span.y * span.y < HX_SHORTEST_LEG * HX_SHORTEST_LEG;
}

hx_chord hx_leg_chord(const hexa_route_def *def, int leg) {
    if (leg == HX_NO_LEG) {
        return (hx_chord){0};
    }
    hexa_vec3 span = hx_leg_span(def, leg);
    return (hx_chord){sqrt(span.x * span.x + span.y * span.y), atan2(span.y, span.x)};
}

int hx_leg_first(const hexa_route_def *def) {
    for (int leg = 0; leg < hx_leg_count(def); leg++) {
        if (!hx_leg_is_empty(def, leg)) {
            return leg;
        }
    }
    return HX_NO_LEG;
}

// `leg` is not empty, so on a loop the search ends there at the latest.
static int neighbor(const hexa_route_def *def, int leg, int step) {
    int count = hx_leg_count(def);
    while (leg != HX_NO_LEG) {
        leg += step;
        if (leg < 0 || leg == count) {
            leg = def->loop ? (leg + count) % count : HX_NO_LEG;
        }
        if (leg != HX_NO_LEG && !hx_leg_is_empty(def, leg)) {
            break;
        }
    }
    return leg;
}

int hx_leg_next(const hexa_route_def *def, int leg) {
    return neighbor(def, leg, 1);
}

int hx_leg_previous(const hexa_route_def *def, int leg) {
    return neighbor(def, leg, -1);
}
