// A watch's life, its log, and the faults of the body as a whole.
#include "gait/watch/watch.h"

#include <string.h>

#include "base/check.h"
#include "base/scalar.h"

#define USUAL_TIME 4 // swing times, over which the usual attitude is taken
#define LURCH 0.3F   // rad, from the attitude that the gait expects
#define CALM_TIME 2  // swing times, after which tipping counts anew

_Static_assert(sizeof(hexa_watch) <= HEXA_WATCH_SIZE, "the public bound must hold");

hexa_watch_def hexa_watch_def_default(void) {
    return (hexa_watch_def){.cookie = HX_COOKIE(hexa_watch_def)};
}

hexa_status hexa_watch_init(void *buffer, size_t size, const hexa_watch_def *def,
                            hexa_watch **watch) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_buffer(buffer, size, HEXA_WATCH_SIZE));
    HX_REQUIRE(watch);
    hexa_watch_def kept = *def;
    *watch = memset(buffer, 0, HEXA_WATCH_SIZE);
    (*watch)->def = kept;
    return HEXA_OK;
}

void hx_watch_log(hexa_watch *watch, hexa_fault_kind kind, int leg) {
    watch->faults[watch->fault_count % HEXA_MAX_FAULTS] = (hexa_fault){kind, leg, watch->time};
    watch->fault_count += watch->fault_count < INT32_MAX;
}

void hx_watch_report_leg(hexa_watch *watch, hexa_fault_kind kind, int leg) {
    if (!hx_has_fault(watch->legs[leg].faults, kind)) {
        watch->legs[leg].faults |= (uint8_t)(1U << (unsigned)kind);
        hx_watch_log(watch, kind, leg);
    }
}

void hx_watch_report_body(hexa_watch *watch, hexa_fault_kind kind, bool holds) {
    if (holds != hx_has_fault(watch->faults_of_body, kind)) {
        watch->faults_of_body ^= (uint8_t)(1U << (unsigned)kind);
        if (holds) {
            hx_watch_log(watch, kind, HX_NO_LEG);
        }
    }
}

static hx_vec3f sensed_up(const hexa_gait *gait, const hx_sensed *sensed) {
    return hx_rotatef(gait->body.rotation, hx_unrotatef(sensed->attitude, (hx_vec3f){0, 0, 1}));
}

// A robot stumbles as a leg is given up, and that loss is known already.
static void watch_balance(hexa_watch *watch, const hexa_gait *gait, const hx_sensed *sensed) {
    bool lurched = sensed->has_attitude && gait->reflexes.enabled &&
                   watch->time > gait->reflexes.response_time * 3 &&
                   hx_lengthf(hx_subf(sensed_up(gait, sensed), gait->up)) > LURCH;
    bool tips = lurched || (!gait->stumbling && hx_margin_on(gait, hx_planted_legs(gait)) < 0);
    watch->tipping_timer =
        tips ? CALM_TIME * (float)gait->swing_time : watch->tipping_timer - sensed->dt;
    hx_watch_report_body(watch, HEXA_FAULT_TIPPING, watch->tipping_timer > 0);
}

static void begin(hexa_watch *watch, const hexa_gait *gait, const hx_sensed *sensed) {
    watch->started = true;
    watch->usual_up = sensed_up(gait, sensed);
    for (int i = 0, k = 0; i < gait->leg_count; i++) {
        watch->legs[i].was_planted = gait->feet[i].planted;
        for (int j = 0; j < hx_gait_leg(gait, i)->joint_count; j++) {
            watch->lagging[k++] = (float)hx_gait_leg(gait, i)->joints[j].angle;
        }
    }
}

static hx_sensed read_senses(hexa_watch *watch, const hexa_gait *gait, float dt,
                             const hexa_gait_senses *senses) {
    hx_sensed sensed = {.dt = dt,
                        .contacts = senses->has_contacts ? senses->contacts : NULL,
                        .angles = senses->angles,
                        .has_attitude = senses->has_attitude,
                        .attitude = senses->has_attitude ? hx_narrow_quat(&senses->attitude)
                                                         : gait->body.rotation};
    if (!watch->started) {
        begin(watch, gait, &sensed);
    }
    hx_vec3f up =
        hx_rotatef(hx_own_pose(gait).rotation, hx_unrotatef(sensed.attitude, (hx_vec3f){0, 0, 1}));
    sensed.tilt = sensed.has_attitude ? hx_subf(up, watch->usual_up) : sensed.tilt;
    watch->usual_up = hx_add_scaledf(watch->usual_up, sensed.tilt,
                                     hx_minf(1, dt / (USUAL_TIME * (float)gait->swing_time)));
    return sensed;
}

static hexa_status check_senses(const hexa_gait *gait, const hexa_gait_senses *senses) {
    for (int j = 0; senses->angles && j < gait->joint_count; j++) {
        HX_TRY(hx_at_index(hx_check(fabs(senses->angles[j]) <= 1e6, "angles",
                                    "must be finite, and within 1e6", senses->angles[j]),
                           j));
    }
    return senses->has_attitude ? hx_check_quat("attitude", senses->attitude) : HEXA_OK;
}

hexa_status hexa_watch_step(hexa_watch *watch, hexa_gait *gait, double seconds,
                            const hexa_gait_senses *senses) {
    HX_REQUIRE(watch);
    HX_REQUIRE(gait);
    hexa_gait_senses read = senses ? *senses : (hexa_gait_senses){0};
    HX_TRY(check_senses(gait, &read));
    hexa_gait_senses trusted = read;
    for (int i = 0; watch->def.bypass_faults && i < gait->leg_count; i++) {
        trusted.contacts[i] ^= hx_has_fault(watch->legs[i].faults, HEXA_FAULT_INVERTED_SWITCH);
    }
    HX_TRY(hexa_gait_step(gait, seconds, &trusted));
    watch->time += seconds;
    hx_sensed sensed = read_senses(watch, gait, (float)seconds, &read);
    hx_watch_edges(watch, gait, &sensed);
    hx_watch_legs(watch, gait, &sensed);
    watch_balance(watch, gait, &sensed);
    hx_watch_heading(watch, gait, &sensed);
    gait->overridden = watch->cannot_walk || watch->edge != HX_EDGE_NONE;
    gait->override_velocity =
        hx_scalef(watch->retreat, (float)(!watch->cannot_walk && watch->edge == HX_EDGE_BACKING));
    return HEXA_OK;
}

hexa_status hexa_watch_get_state(const hexa_watch *watch, hexa_watch_state *state) {
    HX_REQUIRE(watch);
    HX_REQUIRE(state);
    *state =
        (hexa_watch_state){watch->fault_count, watch->cannot_walk || watch->edge != HX_EDGE_NONE};
    return HEXA_OK;
}

hexa_status hexa_watch_get_fault(const hexa_watch *watch, int index, hexa_fault *fault) {
    HX_REQUIRE(watch);
    HX_REQUIRE(fault);
    HX_TRY(hx_check_index("index", index, watch->fault_count));
    HX_TRY(hx_check(watch->fault_count - index <= HEXA_MAX_FAULTS, "index",
                    "must be among the last HEXA_MAX_FAULTS", index));
    *fault = watch->faults[index % HEXA_MAX_FAULTS];
    return HEXA_OK;
}

const char *hexa_fault_name(hexa_fault_kind kind) {
    static const char *const names[] = {"limp_leg", "jammed_leg",   "no_ground",      "blocked",
                                        "tipping",  "stuck_switch", "inverted_switch"};
    return (unsigned)kind < (unsigned)HX_COUNT_OF(names) ? names[kind] : "";
}
