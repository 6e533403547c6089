// When feet lift. Each leg has a phase of its own that slides toward its place in the pattern, and
// the clock waits while a foot that is due cannot be spared.
#include "base/scalar.h"
#include "gait/reach.h"

#define DUE (1 - 1e-9)
#define SLIDE_RATE 0.35   // of a leg's phase, a cycle
#define DUTY_RATE 0.4     // a cycle
#define LONGEST_UNLOAD 3  // swing times
#define LIFT_MARGIN 0.15F // of the pattern's margin at rest, that must be left for a foot to lift

void hx_schedule_adopt(hexa_gait *gait, hexa_pattern pattern, const hexa_pattern_table *table,
                       float rest_margin) {
    gait->pattern = pattern;
    gait->table = *table;
    gait->rest_margin = rest_margin;
    gait->changing_pattern = gait->stepping;
    gait->duty = gait->stepping ? gait->duty : table->duty;
    hx_retime(gait);
    hx_pose_fit(gait);
}

// A leg that the table has in mid-swing stays down until its next turn.
void hx_schedule_start(hexa_gait *gait) {
    gait->stepping = true;
    gait->phase = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        gait->feet[i].phase = 1 - gait->table.lift_off[i];
    }
}

static void finish_change(hexa_gait *gait) {
    gait->changing_pattern = false;
    gait->stumbling = false;
    gait->duty = gait->table.duty;
    hx_retime(gait);
}

static void stop(hexa_gait *gait) {
    gait->stepping = false;
    gait->extra_lift = 0;
    finish_change(gait);
    if (gait->sitting) {
        hx_pose_fit(gait);
    }
}

// floor(), which would cost a firmware more flash.
static int round_down(double value) {
    int whole = (int)value;
    return whole - (value < whole);
}

static void slide(hexa_gait *gait, double cycles) {
    gait->duty = hx_approach(gait->duty, gait->table.duty, DUTY_RATE * cycles);
    bool settled = gait->duty == gait->table.duty;
    for (int i = 0; i < gait->leg_count; i++) {
        hx_foot *foot = &gait->feet[i];
        if (!foot->lost) {
            double gap = gait->phase - gait->table.lift_off[i] - foot->phase;
            gap -= round_down(gap + 0.5);
            double step = hx_approach(0, gap, SLIDE_RATE * cycles);
            foot->phase += step;
            settled = settled && step == gap;
        }
    }
    if (settled) {
        finish_change(gait);
    }
}

static void run_clock(hexa_gait *gait, double dt) {
    double cycles = hx_min(dt / hx_cycle_time(gait), 0.5);
    gait->phase += cycles;
    gait->phase -= gait->phase >= 1;
    for (int i = 0; i < gait->leg_count; i++) {
        gait->feet[i].phase += gait->feet[i].lost ? 0 : cycles;
    }
    if (gait->changing_pattern) {
        slide(gait, cycles);
    }
}

static unsigned due_legs(const hexa_gait *gait) {
    unsigned due = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        due |= !gait->feet[i].lost && gait->feet[i].phase >= DUE ? hx_leg_bit(i) : 0;
    }
    return due;
}

static unsigned homed_legs(const hexa_gait *gait) {
    unsigned homed = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        homed |= gait->feet[i].planted && gait->feet[i].at_home ? hx_leg_bit(i) : 0;
    }
    return homed;
}

// Whether a foot that should be down is not. While feet probe deep, one that landed in this tick
// still counts as late, so that the watch can judge it before it bears weight.
static bool a_foot_is_late(const hexa_gait *gait, unsigned standing) {
    for (int i = 0; i < gait->leg_count; i++) {
        const hx_foot *foot = &gait->feet[i];
        bool down = foot->planted && (hx_has_leg(standing, i) || !gait->probes_deep);
        if (!down && !foot->lost && foot->phase >= DUE - gait->duty) {
            return true;
        }
    }
    return false;
}

// Half way between two patterns, neighbours may come due together.
static bool can_stand_on(const hexa_gait *gait, unsigned legs) {
    unsigned up = hx_working_legs(gait) & ~legs;
    unsigned next_up = up << 1U | up >> (unsigned)(gait->leg_count - 1);
    return !(gait->changing_pattern && (up & next_up)) &&
           hx_margin_on(gait, legs) >= LIFT_MARGIN * gait->rest_margin;
}

static unsigned legs_safe_to_lift(const hexa_gait *gait, unsigned due) {
    unsigned planted = hx_planted_legs(gait);
    if (can_stand_on(gait, planted & ~due)) {
        return due;
    }
    unsigned spare = 0;
    for (int i = 0; i < gait->leg_count; i++) {
        unsigned more = spare | hx_leg_bit(i);
        if (hx_has_leg(due, i) && more != due && can_stand_on(gait, planted & ~more)) {
            spare = more;
        }
    }
    return spare;
}

static void pass_turn(hexa_gait *gait, unsigned legs) {
    for (int i = 0; i < gait->leg_count; i++) {
        gait->feet[i].phase -= hx_has_leg(legs, i);
    }
}

// If a foot cannot lift even with all the others down, the body shifts its weight off it. If that
// takes too long the foot misses its turn, and the others step first.
static void unload_foot(hexa_gait *gait, unsigned due, float unload_time) {
    if (unload_time > LONGEST_UNLOAD * (float)gait->swing_time) {
        pass_turn(gait, due);
        return;
    }
    unsigned first = due & ~(due - 1);
    hx_support_polygon support;
    hx_find_support(gait, hx_planted_legs(gait) & ~first, &support);
    hx_vec2f outward = hx_support_weakest(&support).outward;
    gait->unload_direction = (hx_vec2f){-outward.x, -outward.y};
    gait->unload_time = unload_time;
}

static unsigned lift_due_legs(hexa_gait *gait, unsigned standing, double dt) {
    float unload_time = gait->unload_time + (float)dt;
    gait->unload_time = 0;
    pass_turn(gait, due_legs(gait) & homed_legs(gait));
    unsigned due = due_legs(gait);
    if (!due || (due & ~standing) || a_foot_is_late(gait, standing)) {
        return 0;
    }
    unsigned spare = legs_safe_to_lift(gait, due);
    if (!spare && hx_planted_legs(gait) == hx_working_legs(gait)) {
        unload_foot(gait, due, unload_time);
    }
    pass_turn(gait, spare);
    return spare;
}

unsigned hx_schedule_advance(hexa_gait *gait, double dt, unsigned standing) {
    if (!hx_velocity_is_zero(gait->velocity) || gait->unload_time > 0) {
        for (int i = 0; i < gait->leg_count; i++) {
            gait->feet[i].at_home = false;
        }
    }
    unsigned raised = gait->manual_leg != HX_NO_LEG && hx_is_raised(gait, gait->manual_leg)
                          ? hx_leg_bit(gait->manual_leg)
                          : 0;
    if (((homed_legs(gait) | raised) & hx_working_legs(gait)) == hx_working_legs(gait)) {
        if (gait->stepping) {
            stop(gait);
        }
        return 0;
    }
    bool waiting = gait->stepping && due_legs(gait);
    if (!gait->stepping) {
        hx_schedule_start(gait);
    }
    if (!waiting) {
        run_clock(gait, dt);
    }
    return lift_due_legs(gait, standing, dt);
}
