// Faults of single legs: from their servos' angles where those are known, and from how their
// switches and the body's attitude go with their steps.
#include "gait/watch/watch.h"

#define SERVO_LAG 0.12F    // s, that a sound servo may trail its command by
#define ASTRAY 0.2F        // rad
#define ASTRAY_TIME 0.6F   // swing times
#define ROUGH_TIME 5.0F    // the same on rough ground, which can hold a sound leg astray
#define LEAST_MOTION 0.02F // rad
#define MOST_ASTRAY 2      // legs; if more are, the whole robot is held or overloaded
#define ALOFT 0.5F         // of the lift
#define MOSTLY 0.8F
#define LEVEL 0.97F     // the cosine of a slope
#define ON_STAIRS 0.55F // where even a sound foot may bear nothing for much of a step
#define LIMP_DIP 0.025F // rad
#define STEPS_TO_TELL 2 // of a switch
#define STEPS_TO_BLOCK 6
#define HELD_SHARE 0.05F // of the velocity
#define HELD_TIME 4      // cycles

static void add_to(hx_time_average *average, float value, float dt) {
    *average = (hx_time_average){average->sum + value * dt, average->time + dt};
}

static float mean_of(hx_time_average average, float otherwise) {
    return average.time > 0 ? average.sum / average.time : otherwise;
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
        watch->cannot_walk = true;
    }
}

// A servo is astray while its angle is far outside the range from its present command to the same
// command delayed by SERVO_LAG.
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
        own->stray_joint_moved = false;
        own->strayed = 0;
    }
    own->stray_joint_moved |=
        fabsf((float)angles[own->stray_joint] - own->stray_angle) > LEAST_MOTION;
    own->astray = hx_maxf(own->astray + (worst > ASTRAY ? dt : -dt / 4), 0);
}

// Returns whether too many are astray to blame any.
static bool watch_servos(hexa_watch *watch, hexa_gait *gait, const hx_sensed *sensed) {
    bool rough = watch->roughness > 0.5F;
    float long_enough = (rough ? ROUGH_TIME : ASTRAY_TIME) * (float)gait->swing_time;
    int astray = 0;
    for (int i = 0, first = 0; i < gait->leg_count; first += hx_gait_leg(gait, i++)->joint_count) {
        follow_servos(&watch->legs[i], hx_gait_leg(gait, i), sensed->angles + first,
                      watch->lagging + first, sensed->dt);
        watch->legs[i].astray = hx_minf(watch->legs[i].astray, 2 * long_enough);
        astray += !gait->feet[i].lost && watch->legs[i].astray > long_enough / 2;
    }
    for (int i = 0; i < gait->leg_count && astray <= MOST_ASTRAY; i++) {
        const hx_leg_watch *own = &watch->legs[i];
        bool wholly = own->strayed + 1U == 1U << hx_gait_leg(gait, i)->joint_count;
        if (!gait->feet[i].lost && own->astray > long_enough &&
            (!rough || wholly || !own->stray_joint_moved)) {
            hx_watch_give_up(watch, gait,
                             own->stray_joint_moved ? HEXA_FAULT_LIMP_LEG : HEXA_FAULT_JAMMED_LEG,
                             i);
        }
    }
    return astray > MOST_ASTRAY;
}

// Judges a leg at the end of each step. It is limp if the body dips toward it step after step while
// its foot drags or bears nothing. One such dip may be only a slip.
static void judge_step(hexa_watch *watch, hexa_gait *gait, int leg, const hx_sensed *sensed) {
    hx_leg_watch *own = &watch->legs[leg];
    float aloft = mean_of(own->closed_aloft, 0.5F);
    float down = mean_of(own->closed_down, 0.5F);
    bool idles = down < (gait->up.z > LEVEL ? MOSTLY : ON_STAIRS);
    bool sinks = (aloft > MOSTLY || idles) && mean_of(own->dip, 0) > LIMP_DIP;
    own->sinkings = sinks ? own->sinkings + 2 : own->sinkings - (own->sinkings > 0);
    if (own->sinkings > 2 && !sensed->angles) {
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
    own->closed_aloft = own->closed_down = own->dip = (hx_time_average){0, 0};
}

// A step runs from one lift to the next.
static void watch_switch(hexa_watch *watch, hexa_gait *gait, int leg, const hx_sensed *sensed) {
    hx_leg_watch *own = &watch->legs[leg];
    const hx_foot *foot = &gait->feet[leg];
    if (own->was_planted && !foot->planted) {
        judge_step(watch, gait, leg, sensed);
    }
    if (!own->was_planted && foot->planted) {
        own->obstructed_steps = count_on(own->obstructed_steps, foot->obstructed);
    }
    own->was_planted = foot->planted;
    float height = (float)foot->place.z - hx_maxf(foot->foothold.z, foot->home.z);
    if (foot->planted && gait->stepping) {
        add_to(&own->closed_down, sensed->contacts[leg], sensed->dt);
        add_to(&own->dip, hx_dip_toward(foot, sensed), sensed->dt);
    } else if (!foot->planted && height > ALOFT * (float)gait->style.lift) {
        add_to(&own->closed_aloft, sensed->contacts[leg], sensed->dt);
    }
}

void hx_watch_legs(hexa_watch *watch, hexa_gait *gait, const hx_sensed *sensed) {
    watch->roughness += ((float)(gait->extra_lift > 0) - watch->roughness) *
                        hx_minf(1, sensed->dt / (ROUGH_TIME * (float)gait->swing_time));
    bool blocked = sensed->angles && watch_servos(watch, gait, sensed);
    for (int i = 0; sensed->contacts && i < gait->leg_count; i++) {
        if (!gait->feet[i].lost) {
            watch_switch(watch, gait, i, sensed);
            blocked = blocked || watch->legs[i].obstructed_steps >= STEPS_TO_BLOCK;
        }
    }
    bool held = gait->travel_share < HELD_SHARE && !hx_velocity_is_zero(gait->velocity);
    watch->held_time = held ? watch->held_time + sensed->dt : 0;
    hx_watch_report_body(watch, HEXA_FAULT_BLOCKED,
                         blocked || watch->held_time > HELD_TIME * (float)hx_cycle_time(gait));
}
