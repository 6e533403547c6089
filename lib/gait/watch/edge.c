// A foot that finds no ground. The body crouches to give it reach, and if that is not enough the
// robot goes back the way that it came.
#include "gait/watch/watch.h"

#define CROUCH_FROM 0.8F // of the probe depth
#define DEEPEST 2.2F     // probe depths
#define MOST_CROUCH 0.6F // of the standing height
#define LONGEST_PROBE 7  // swing times
#define PRESSING 0.06F   // rad, by which a foot that has ground after all tilts the body
#define BACK_CYCLES 1.5F
#define SAME_WAY 0.9F // a cosine

static float depth_of(const hx_foot *foot) {
    return foot->home.z - (float)foot->place.z;
}

static bool is_probing(const hx_foot *foot) {
    return !foot->planted && !foot->lost && foot->trusted && foot->cleared && foot->progress >= 1;
}

// With no reaction the gait plants such a foot in the air, and stops trusting its switch.
static void report_empty_landings(hexa_watch *watch, const hexa_gait *gait) {
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_foot *foot = &gait->feet[i];
        if (watch->legs[i].was_trusted && !foot->trusted && foot->cleared && !foot->touching) {
            hx_watch_log(watch, HEXA_FAULT_NO_GROUND, i);
        }
        watch->legs[i].was_trusted = foot->trusted;
    }
}

// Its next landing is aimed by the new velocity.
static void call_back(hexa_gait *gait, hx_foot *foot) {
    foot->progress = 0;
    foot->square = true;
    foot->apex = (float)(gait->style.lift + gait->reflexes.stub_lift);
}

static void back_away(hexa_watch *watch, hexa_gait *gait, int leg) {
    if (watch->edge == HX_EDGE_NONE) {
        hx_watch_log(watch, HEXA_FAULT_NO_GROUND, leg);
        watch->approach = gait->velocity;
    }
    watch->edge = HX_EDGE_BACKING;
    watch->backed = 0;
    gait->velocity = hx_velocity_scale(watch->approach, -1);
    gait->travel_share = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        if (is_probing(&gait->feet[i])) {
            call_back(gait, &gait->feet[i]);
        }
    }
}

// The body rises on the side of a foot that presses on ground which its switch does not feel.
static bool presses(const hx_foot *foot, const hx_look *look) {
    return hx_dotf(look->tilt, hx_normalizef((hx_vec3f){foot->home.x, foot->home.y, 0})) > PRESSING;
}

static void watch_probes(hexa_watch *watch, hexa_gait *gait, const hx_look *look) {
    float usual = (float)gait->reflexes.probe_depth;
    float deepest = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        hx_foot *foot = &gait->feet[i];
        if (!is_probing(foot)) {
            continue;
        }
        if (presses(foot, look) && depth_of(foot) > usual / 2) {
            foot->trusted = false;
        } else if (depth_of(foot) > DEEPEST * usual || foot->progress > LONGEST_PROBE) {
            back_away(watch, gait, i);
        } else {
            deepest = hx_maxf(deepest, depth_of(foot));
        }
    }
    gait->crouch = hx_clampf(deepest - CROUCH_FROM * usual, 0, MOST_CROUCH * gait->height);
}

static bool heads_for_edge(const hexa_watch *watch, const hexa_gait *gait) {
    hexa_gait_velocity told = gait->command;
    double size = fabs(told.vx) + fabs(told.vy) + fabs(told.wz);
    told = hx_velocity_scale(told, size > 0 ? 1 / size : 0);
    hx_vec3f ways[] = {hx_narrow_velocity(&told), hx_narrow_velocity(&watch->approach)};
    ways[0].z *= gait->radius;
    ways[1].z *= gait->radius;
    return hx_dotf(hx_normalizef(ways[0]), hx_normalizef(ways[1])) > SAME_WAY;
}

void hx_watch_edges(hexa_watch *watch, hexa_gait *gait, const hx_look *look) {
    gait->patient = watch->def.stop_at_edges && look->contacts && gait->reflexes.enabled;
    if (!gait->patient) {
        report_empty_landings(watch, gait);
        gait->crouch = 0;
    } else {
        watch_probes(watch, gait, look);
    }
    if (watch->edge == HX_EDGE_BACKING) {
        watch->backed += gait->travel_share * look->dt / (float)hx_cycle_time(gait);
        watch->edge = watch->backed < BACK_CYCLES ? HX_EDGE_BACKING : HX_EDGE_WAITING;
    } else if (watch->edge == HX_EDGE_WAITING && !heads_for_edge(watch, gait)) {
        watch->edge = HX_EDGE_NONE;
    }
}
