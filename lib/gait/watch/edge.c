// Edges. The body leans and crouches to give a probing foot reach, and if that foot still finds no
// ground the robot backs away. It also does so if a foot slips off even ground.
#include "gait/reach.h"
#include "gait/watch/watch.h"

#define CROUCH_FROM 0.8F     // of the probe depth
#define DEEPEST 2.2F         // probe depths
#define DEEPEST_ON_FOUR 0.6F // since they cannot lean out over a lifted foot
#define LEAN_SPEED 0.7F      // of the probe speed
#define MOST_CROUCH 0.6F     // of the standing height
#define LONGEST_PROBE 7      // swing times
#define PRESSING 0.06F // rad, by which a foot that has ground after all lifts its side of the body
#define MOST_PROBES 3  // in a row, before the fault must be the leg's own
#define LURCH 0.02F    // rad: a tilt of this, plus ROCKINGS times the usual one, is a lurch
#define ROCKINGS 4     // see LURCH
#define GIVING_WAY 0.06F // rad
#define LONGEST_BRACE 1  // swing times
#define BACK_OFF 0.5F    // of the feet's radius
#define BACK_SPEED 0.5   // of the top speed
#define PATH_WEIGHT 2.0F // of the way that it came, against the way in from the edge
#define HOVER 0.5        // of its swing, at which a foot waits in the air for the body
#define SAME_WAY 0.9F    // a cosine

// Without stop_at_edges, the gait plants a foot that finds no ground and stops trusting its switch.
// That is reported here.
static void report_empty_landings(hexa_watch *watch, const hexa_gait *gait) {
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_foot *foot = &gait->feet[i];
        if (watch->legs[i].was_trusted && !foot->switch_trusted && foot->switch_opened &&
            !foot->touching) {
            hx_watch_log(watch, HEXA_FAULT_NO_GROUND, i);
        }
        watch->legs[i].was_trusted = foot->switch_trusted;
    }
}

// Back along its path, and in from the side that the edge is on.
static void turn_back(hexa_watch *watch, hexa_gait *gait, hx_vec3f outward, hx_edge_stage stage) {
    watch->approach = watch->edge == HX_EDGE_NONE ? gait->velocity : watch->approach;
    hx_vec3f ahead =
        hx_normalizef((hx_vec3f){(float)watch->approach.vx, (float)watch->approach.vy, 0});
    hx_vec3f way = hx_add_scaledf(outward, ahead, hx_dotf(ahead, outward) > 0 ? PATH_WEIGHT : 0);
    double demand = hx_demand(gait, (hexa_gait_velocity){(double)way.x, (double)way.y, 0});
    watch->retreat = hx_scalef(way, demand > 0 ? (float)(-BACK_SPEED / demand) : 0);
    watch->edge = stage;
    watch->stage_time = watch->backed = 0;
    gait->velocity = (hexa_gait_velocity){0, 0, 0};
}

// A scouting foot that stopped far down may only have hit the edge with its shin.
static bool is_lodged(const hexa_gait *gait, const hx_foot *foot) {
    return foot->planted && foot->aim_locked && hx_depth_of(foot) > (float)gait->style.lift;
}

// Sends each of these feet back to a little inside where it last stood.
static void call_back(const hexa_watch *watch, hexa_gait *gait, unsigned legs) {
    for (int i = 0; i < gait->leg_count; i++) {
        hx_foot *foot = &gait->feet[i];
        if (hx_has_leg(legs, i)) {
            hx_vec3f stood =
                foot->planted && !is_lodged(gait, foot) ? hx_narrow(&foot->place) : foot->foothold;
            foot->foothold =
                hx_add_scaledf(stood, hx_normalizef(watch->retreat), hx_scout_reach(gait, i));
            hx_send_foot(foot, foot->foothold,
                         (float)(gait->style.lift + gait->reflexes.stub_lift / 2));
        }
    }
}

static unsigned airborne_legs(const hexa_gait *gait) {
    return hx_working_legs(gait) & ~hx_planted_legs(gait);
}

static unsigned doubtful_legs(const hexa_gait *gait) {
    unsigned legs = airborne_legs(gait);
    for (int i = 0; i < gait->leg_count; i++) {
        legs |= is_lodged(gait, &gait->feet[i]) ? hx_leg_bit(i) : 0;
    }
    return legs;
}

static void confirm_edge(hexa_watch *watch, int leg) {
    if (!watch->edge_confirmed) {
        hx_watch_log(watch, HEXA_FAULT_NO_GROUND, leg);
    }
    watch->edge_confirmed = true;
}

// A foot has probed to its depth and found nothing. At first that means an edge. If it keeps
// happening, even where the foot stood before, the leg itself is at fault.
static void find_no_ground(hexa_watch *watch, hexa_gait *gait, int leg, const hx_sensed *sensed) {
    hx_leg_watch *own = &watch->legs[leg];
    bool sank = own->sinkings > 0 && !sensed->angles;
    if (++own->empty_probes < MOST_PROBES - sank) {
        confirm_edge(watch, leg);
        turn_back(watch, gait, hx_outward_of(&gait->feet[leg]), HX_EDGE_BACKING);
        call_back(watch, gait, doubtful_legs(gait));
        return;
    }
    gait->feet[leg].switch_trusted = watch->edge_confirmed = false;
    if (sank) {
        hx_watch_give_up(watch, gait, HEXA_FAULT_LIMP_LEG, leg);
    }
}

// A foot that was called back has ground under it. If it reaches well into that, and neither
// touches nor lifts the body, then the leg is not moving, and there was never an edge.
static bool proves_limp(const hexa_watch *watch, const hexa_gait *gait, const hx_foot *foot,
                        const hx_sensed *sensed) {
    return !sensed->angles && sensed->has_attitude && foot->aim_locked &&
           watch->edge != HX_EDGE_NONE && watch->roughness < 0.5F &&
           fabsf(hx_dip_toward(foot, sensed)) < LURCH &&
           hx_depth_of(foot) > (float)gait->reflexes.probe_depth / 2;
}

static void watch_probes(hexa_watch *watch, hexa_gait *gait, const hx_sensed *sensed) {
    float usual = (float)gait->reflexes.probe_depth;
    float deepest = 0;
    float bottom = usual * (gait->leg_count > 4 ? DEEPEST : DEEPEST_ON_FOUR);
    hx_vec3f lean = {0, 0, 0};
    for (int i = 0; i < gait->leg_count; i++) {
        hx_foot *foot = &gait->feet[i];
        watch->legs[i].empty_probes = foot->planted ? 0 : watch->legs[i].empty_probes;
        if (foot->aim_locked && airborne_legs(gait) == hx_leg_bit(i) &&
            watch->edge == HX_EDGE_NONE) {
            lean = hx_scalef(hx_outward_of(foot), hx_scout_reach(gait, i));
        }
        if (!hx_is_probing(foot)) {
            continue;
        }
        if (-hx_dip_toward(foot, sensed) > PRESSING && hx_depth_of(foot) > usual / 2) {
            foot->switch_trusted = false;
        } else if (proves_limp(watch, gait, foot, sensed)) {
            hx_watch_give_up(watch, gait, HEXA_FAULT_LIMP_LEG, i);
            watch->edge = HX_EDGE_NONE;
            foot->switch_trusted = watch->edge_confirmed = false;
        } else if (hx_depth_of(foot) > bottom || foot->progress > LONGEST_PROBE) {
            find_no_ground(watch, gait, i, sensed);
        } else {
            deepest = hx_maxf(deepest, hx_depth_of(foot));
        }
    }
    lean.z = -hx_clampf(deepest - CROUCH_FROM * usual, 0, MOST_CROUCH * gait->height);
    gait->lean =
        hx_addf(gait->lean, hx_limitf(hx_subf(lean, gait->lean),
                                      LEAN_SPEED * (float)gait->reflexes.probe_speed * sensed->dt));
    gait->lean = hx_lengthf(gait->lean) < 1e-6F * gait->radius ? lean : gait->lean;
}

// The feet in the air come straight back down, to catch the body.
static void brace(hexa_watch *watch, hexa_gait *gait, const hx_sensed *sensed) {
    turn_back(watch, gait,
              hx_scalef(hx_normalizef((hx_vec3f){sensed->tilt.x, sensed->tilt.y, 0}), -1),
              HX_EDGE_BRACING);
    watch->slipped = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        hx_foot *foot = &gait->feet[i];
        if (foot->planted && hx_dip_toward(foot, sensed) > hx_lengthf(sensed->tilt) / 2) {
            watch->slipped |= hx_leg_bit(i);
        } else if (!foot->planted && !foot->lost) {
            hx_send_foot(foot, foot->foothold, 0);
            foot->square_path = false;
            foot->switch_opened = true;
            foot->progress = 0.7;
        }
    }
}

// A leg that folds under the body has not slipped.
static bool a_leg_gives_way(const hexa_watch *watch, const hexa_gait *gait,
                            const hx_sensed *sensed) {
    for (int i = 0; sensed->angles && i < gait->leg_count; i++) {
        if (!gait->feet[i].lost &&
            (watch->legs[i].error > GIVING_WAY || watch->legs[i].astray > 0)) {
            return true;
        }
    }
    return false;
}

// A foot whose switch fails to close pushes on, and lifts its side of the body.
static bool a_foot_presses(const hexa_gait *gait, const hx_sensed *sensed) {
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_foot *foot = &gait->feet[i];
        if (hx_is_probing(foot) && -hx_dip_toward(foot, sensed) > hx_lengthf(sensed->tilt) / 2) {
            return true;
        }
    }
    return false;
}

// Soft servos sag as the body leans out over a scout. That lurch proves nothing, so the robot tries
// again once it has backed away.
static void watch_lurches(hexa_watch *watch, hexa_gait *gait, const hx_sensed *sensed) {
    float size = hx_lengthf(sensed->tilt);
    bool even = watch->roughness < 0.1F && gait->stepping && !gait->stumbling &&
                watch->time > 4 * hx_cycle_time(gait);
    if (even && watch->edge == HX_EDGE_NONE && size > LURCH + ROCKINGS * watch->rocking &&
        !a_leg_gives_way(watch, gait, sensed) && !a_foot_presses(gait, sensed)) {
        brace(watch, gait, sensed);
        watch->lurched = hx_is_zerof(gait->lean);
    }
    watch->rocking +=
        (size - watch->rocking) * hx_minf(1, sensed->dt / (2 * (float)hx_cycle_time(gait)));
}

static void keep_bracing(hexa_watch *watch, hexa_gait *gait) {
    if (!airborne_legs(gait) || watch->stage_time > LONGEST_BRACE * (float)gait->swing_time) {
        watch->edge = HX_EDGE_BACKING;
        call_back(watch, gait, watch->slipped & hx_working_legs(gait));
    }
}

// Feet that were called back wait in the air for the body, so that all next steps are safe.
static void keep_backing(hexa_watch *watch, hexa_gait *gait, float dt) {
    hx_vec3f way = hx_normalizef(watch->retreat);
    bool waits = false;
    for (int i = 0; i < gait->leg_count && gait->travel_share > 0.5F && !watch->cannot_walk; i++) {
        hx_foot *foot = &gait->feet[i];
        if (foot->aim_locked && !foot->planted && foot->progress > HOVER && foot->progress < 0.7 &&
            hx_dotf(hx_subf(hx_narrow(&foot->aim), foot->home), way) > 0) {
            foot->progress = HOVER;
            waits = true;
        }
    }
    watch->backed +=
        waits ? 0 : gait->travel_share * hx_dotf(hx_narrow_velocity(&gait->velocity), way) * dt;
    watch->edge = watch->backed < BACK_OFF * gait->radius ? HX_EDGE_BACKING : HX_EDGE_WAITING;
    if (watch->edge == HX_EDGE_WAITING && watch->lurched) {
        confirm_edge(watch, HX_NO_LEG);
        watch->lurched = false;
    }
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

HX_OWN_FRAME void hx_watch_edges(hexa_watch *watch, hexa_gait *gait, const hx_sensed *sensed) {
    gait->probes_deep = watch->def.stop_at_edges && sensed->contacts && gait->reflexes.enabled;
    if (gait->probes_deep) {
        watch_probes(watch, gait, sensed);
        hx_watch_scout(watch, gait, sensed->dt);
        watch_lurches(watch, gait, sensed);
    } else {
        gait->lean = (hx_vec3f){0, 0, 0};
        report_empty_landings(watch, gait);
    }
    watch->stage_time += sensed->dt;
    if (watch->edge == HX_EDGE_BRACING) {
        keep_bracing(watch, gait);
    } else if (watch->edge == HX_EDGE_BACKING) {
        keep_backing(watch, gait, sensed->dt);
    } else if (watch->edge == HX_EDGE_WAITING &&
               !(watch->edge_confirmed && heads_for_edge(watch, gait))) {
        watch->edge = HX_EDGE_NONE;
        watch->edge_confirmed = false;
    }
    gait->bracing = watch->edge == HX_EDGE_BRACING;
}
