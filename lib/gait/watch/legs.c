// Faults of single legs: from their servos' angles where those are known, and from how their
// switches and the body's attitude go with their steps.
#include "gait/watch/watch.h"

#define SERVO_LAG 0.12F  // s, that a sound servo may trail its command by
#define ASTRAY 0.2F      // rad
#define ASTRAY_TIME 0.6F // swing times
#define ROUGH_TIME 5.0F  // the same on rough ground, which can hold a sound leg astray
#define STIRRED 0.02F    // rad
#define MOST_ASTRAY 2    // legs; if more are, the whole robot is held or overloaded
#define ALOFT 0.5F       // of the lift
#define MOSTLY 0.8F
#define LEVEL 0.97F     // the cosine of a slope
#define ON_STAIRS 0.55F // where even a sound foot may bear nothing for much of a step
#define LIMP_DIP 0.025F // rad
#define STEPS_TO_TELL 2 // of a switch
#define STEPS_TO_BLOCK 6
#define HELD_SHARE 0.05F // of the velocity
#define HELD_TIME 4      // cycles

static void add_to(hx_tally *tally, float value, float dt) {
    *tally = (hx_tally){tally->sum + value * dt, tally->time + dt};
}

static float mean_of(hx_tally tally, float otherwise) {
    return tally.time > 0 ? tally.sum / tally.time : otherwise;
}

static uint8_t count_on(uint8_t count, bool holds) {
    return holds ? (uint8_t)(count + (count < UINT8_MAX)) : 0;
}

void hx_watch_give_up(hexa_watch *watch, hexa_gait *gait, hexa_fault_kind kind, int leg) {
    const hx_leg_watch *own = &watch->legs[leg];
    if (hx_has_fault(own->faults, HEXA_FAULT_LIMP_LEG) ||
        hx_has_fault(own->faults, HEXA_FAULT_JAMMED_LEG)) {
        return;
    }
    hx_watch_report_leg(watch, kind, leg);
    watch->lurched = false;
    if (watch->def.bypass_faults && !hx_lose_leg(gait, leg)) {
        watch->crippled = true;
    }
}

// A servo is astray while it is far from all that it was lately told.
static void follow_servos(hx_leg_watch *own, const hx_leg *leg, const double *angles,
                          float *lagging, float dt) {
    float worst = 0;
    int joint = 0;
    for (int j = 0; j < leg->joint_count; j++) {
        float told = (float)leg->joints[j].angle;
        lagging[j] += (told - lagging[j]) * hx_minf(1, dt / SERVO_LAG);
        float angle = (float)angles[j];
        float error =
            fabsf(angle - hx_clampf(angle, hx_minf(told, lagging[j]), hx_maxf(told, lagging[j])));
        joint = error > worst ? j : joint;
        worst = hx_maxf(worst, error);
        own->strayed |= (uint8_t)(error > ASTRAY ? 1U << (unsigned)j : 0);
    }
    own->error = worst;
    if (own->astray <= 0) {
        own->stray_joint = (uint8_t)joint;
        own->stray_angle = (float)angles[joint];
        own->stirred = false;
        own->strayed = 0;
    }
    own->stirred |= fabsf((float)angles[own->stray_joint] - own->stray_angle) > STIRRED;
    own->astray = hx_maxf(own->astray + (worst > ASTRAY ? dt : -dt / 4), 0);
}

// Returns whether too many are astray to blame any.
static bool watch_servos(hexa_watch *watch, hexa_gait *gait, const hx_look *look) {
    bool rough = watch->roughness > 0.5F;
    float long_enough = (rough ? ROUGH_TIME : ASTRAY_TIME) * (float)gait->swing_time;
    int astray = 0;
    for (int i = 0, first = 0; i < gait->leg_count; first += hx_gait_leg(gait, i++)->joint_count) {
        follow_servos(&watch->legs[i], hx_gait_leg(gait, i), look->angles + first,
                      watch->lagging + first, look->dt);
        watch->legs[i].astray = hx_minf(watch->legs[i].astray, 2 * long_enough);
        astray += !gait->feet[i].lost && watch->legs[i].astray > long_enough / 2;
    }
    for (int i = 0; i < gait->leg_count && astray <= MOST_ASTRAY; i++) {
        const hx_leg_watch *own = &watch->legs[i];
        bool wholly = own->strayed + 1U == 1U << hx_gait_leg(gait, i)->joint_count;
        if (!gait->feet[i].lost && own->astray > long_enough &&
            (!rough || wholly || !own->stirred)) {
            hx_watch_give_up(watch, gait,
                             own->stirred ? HEXA_FAULT_LIMP_LEG : HEXA_FAULT_JAMMED_LEG, i);
        }
    }
    return astray > MOST_ASTRAY;
}

// The body sinks toward a limp leg, whose foot drags or bears nothing. So it does toward a foot
// that slips off an edge, but not step after step.
static void judge_step(hexa_watch *watch, hexa_gait *gait, int leg, const hx_look *look) {
    hx_leg_watch *own = &watch->legs[leg];
    float aloft = mean_of(own->closed_aloft, 0.5F);
    float down = mean_of(own->closed_down, 0.5F);
    bool idles = down < (gait->up.z > LEVEL ? MOSTLY : ON_STAIRS);
    bool sinks = (aloft > MOSTLY || idles) && mean_of(own->dip, 0) > LIMP_DIP;
    own->sinkings = sinks ? own->sinkings + 2 : own->sinkings - (own->sinkings > 0);
    if (own->sinkings > 2 && !look->angles) {
        hx_watch_give_up(watch, gait, HEXA_FAULT_LIMP_LEG, leg);
    }
    own->stuck_steps =
        count_on(own->stuck_steps, (aloft == 1 && down == 1) || (aloft == 0 && down == 0));
    own->inverted_steps = count_on(own->inverted_steps, aloft > MOSTLY && down < 1 - MOSTLY);
    if (own->stuck_steps > STEPS_TO_TELL && !hx_has_fault(own->faults, HEXA_FAULT_LIMP_LEG)) {
        hx_watch_report_leg(watch, HEXA_FAULT_STUCK_SWITCH, leg);
    }
    if (own->inverted_steps >= STEPS_TO_TELL) {
        hx_watch_report_leg(watch, HEXA_FAULT_INVERTED_SWITCH, leg);
    }
    own->closed_aloft = own->closed_down = own->dip = (hx_tally){0, 0};
}

// A step runs from one lift to the next.
static void watch_switch(hexa_watch *watch, hexa_gait *gait, int leg, const hx_look *look) {
    hx_leg_watch *own = &watch->legs[leg];
    const hx_foot *foot = &gait->feet[leg];
    if (own->was_planted && !foot->planted) {
        judge_step(watch, gait, leg, look);
    }
    if (!own->was_planted && foot->planted) {
        own->balked_steps = count_on(own->balked_steps, foot->balked);
    }
    own->was_planted = foot->planted;
    float height = (float)foot->place.z - hx_maxf(foot->foothold.z, foot->home.z);
    if (foot->planted && gait->stepping) {
        add_to(&own->closed_down, look->contacts[leg], look->dt);
        add_to(&own->dip, hx_dip_toward(foot, look), look->dt);
    } else if (!foot->planted && height > ALOFT * (float)gait->style.lift) {
        add_to(&own->closed_aloft, look->contacts[leg], look->dt);
    }
}

void hx_watch_legs(hexa_watch *watch, hexa_gait *gait, const hx_look *look) {
    watch->roughness += ((float)(gait->extra_lift > 0) - watch->roughness) *
                        hx_minf(1, look->dt / (ROUGH_TIME * (float)gait->swing_time));
    bool blocked = look->angles && watch_servos(watch, gait, look);
    for (int i = 0; look->contacts && i < gait->leg_count; i++) {
        if (!gait->feet[i].lost) {
            watch_switch(watch, gait, i, look);
            blocked = blocked || watch->legs[i].balked_steps >= STEPS_TO_BLOCK;
        }
    }
    bool held = gait->travel_share < HELD_SHARE && !hx_velocity_is_zero(gait->velocity);
    watch->held_time = held ? watch->held_time + look->dt : 0;
    hx_watch_report_body(watch, HEXA_FAULT_BLOCKED,
                         blocked || watch->held_time > HELD_TIME * (float)hx_cycle_time(gait));
}
