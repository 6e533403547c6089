// A foot in the air. Each tick it covers a share of the way that is left, over the ground, so a new
// aim or a new height bends its path without a jump.
#include "base/scalar.h"
#include "gait/state.h"

#define LANDED (1 - 1e-7)
#define AIM_FIXED 0.5    // the progress from which it heads for one point of the ground
#define UNLOADED 0.25    // the progress before which a switch may still chatter
#define OVER_AIM 0.85    // the share of the way from which a touch is a landing, and no stub
#define EVEN_SHARE 0.25  // of the lift: a landing within this is on the expected ground
#define BACK_OFF 0.3     // of the stub lift
#define LIFT_MEMORY 0.97 // of the extra lift, that outlasts a step
#define HOMING_STRENGTH 0.5

typedef struct span {
    double begin, end;
} span;

// The parts of a swing, by progress.
typedef struct swing_plan {
    span rise, cross, fall;
    bool smooth;
} swing_plan;

static swing_plan plan(const hexa_gait *gait, const hx_foot *foot) {
    if (foot->square) {
        return (swing_plan){{0, 0.35}, {0.15, 0.7}, {0.6, 1}, true};
    }
    bool smooth = gait->style.swing == HEXA_SWING_SMOOTH;
    double dwell = smooth ? gait->style.dwell : 0;
    return (swing_plan){{0, 0.5}, {dwell, 1 - dwell}, {0.5, 1}, smooth};
}

static double done(span part, bool smooth, double progress) {
    if (progress <= part.begin || progress >= part.end) {
        return progress >= part.end;
    }
    double t = (progress - part.begin) / (part.end - part.begin);
    return smooth ? t * t * (3 - 2 * t) : t;
}

// The share of what is left of a part that a step in progress covers.
static double covered(span part, bool smooth, double from, double to) {
    double before = done(part, smooth, from);
    double after = done(part, smooth, to);
    return after > before ? (after - before) / (1 - before) : 0;
}

// Where home will be, along the present arc, half way through the coming stance.
static void take_aim(const hexa_gait *gait, hx_foot *foot) {
    double time = gait->swing_time * (1 - foot->progress + gait->duty / (2 - 2 * gait->duty));
    hx_vec2 v = hx_velocity_at(gait->velocity, foot->home);
    double turn = gait->velocity.wz * time;
    double along = time * (1 - turn * turn * (1.0 / 6));
    double across = time * turn * 0.5;
    foot->aim = (hexa_vec3){foot->home.x + v.x * along - v.y * across,
                            foot->home.y + v.y * along + v.x * across, foot->home.z};
    foot->at_home = hx_velocity_is_zero(gait->velocity);
}

static void follow_plan(const hexa_gait *gait, hx_foot *foot, double progress) {
    swing_plan path = plan(gait, foot);
    double from = foot->progress;
    foot->progress = progress;
    if (from < AIM_FIXED) {
        take_aim(gait, foot);
    }
    progress = progress >= LANDED ? 1 : progress;
    double across = covered(path.cross, path.smooth, from, progress);
    hexa_vec3 *place = &foot->place;
    place->x += (foot->aim.x - place->x) * across;
    place->y += (foot->aim.y - place->y) * across;
    foot->rolled = (hx_vec2){foot->rolled.x * (1 - across), foot->rolled.y * (1 - across)};
    double apex = foot->home.z + (double)foot->apex;
    place->z += (apex - place->z) * covered(path.rise, path.smooth, from, progress);
    place->z += (foot->aim.z - place->z) * covered(path.fall, path.smooth, from, progress);
}

static bool feels(const hexa_gait *gait, const hx_foot *foot, const hx_tick *tick) {
    return tick->contacts && foot->trusted && gait->style.swing == HEXA_SWING_SMOOTH;
}

static double highest_apex(const hexa_gait *gait) {
    return hx_max(gait->reflexes.max_lift, gait->style.lift);
}

static void remember_roughness(hexa_gait *gait, double extra_lift) {
    double most = highest_apex(gait) - gait->style.lift;
    gait->extra_lift = hx_clamp(extra_lift, gait->extra_lift, most);
}

void hx_swing_begin(hexa_gait *gait, int leg, const hx_tick *tick) {
    hx_foot *foot = &gait->feet[leg];
    double strength = gait->wanted_strength > 0 ? gait->strength : HOMING_STRENGTH;
    double lift = gait->style.lift * strength + gait->extra_lift;
    double height = hx_max(foot->place.z - foot->home.z, 0);
    foot->apex = (float)hx_min(height + lift, hx_max(highest_apex(gait), height));
    foot->square = feels(gait, foot, tick) && gait->extra_lift > 0;
    foot->planted = false;
    foot->cleared = false;
    foot->foothold = foot->place;
    foot->progress = 0;
    follow_plan(gait, foot, hx_max(foot->phase, 0) / (1 - gait->duty));
    hx_posture posture;
    hx_limb_reach(gait, leg, tick, &posture);
}

// Draws back from what it met and starts over, higher. With no more height to give it comes down
// where it is.
static void stub(hexa_gait *gait, hx_foot *foot) {
    double step = gait->reflexes.stub_lift;
    hexa_vec3 ahead = {foot->aim.x - foot->place.x, foot->aim.y - foot->place.y, 0};
    foot->place = hexa_vec3_add_scaled(foot->place, hexa_vec3_normalize(ahead), -BACK_OFF * step);
    float apex = (float)hx_min((double)foot->apex + step, highest_apex(gait));
    foot->square = true;
    if (apex > foot->apex) {
        remember_roughness(gait, gait->extra_lift + step / 2);
        foot->apex = apex;
        foot->cleared = false;
        foot->progress = 0;
    } else {
        foot->progress = plan(gait, foot).cross.end;
    }
}

// Returns whether the foot has landed.
static bool answer_switch(hexa_gait *gait, hx_foot *foot) {
    swing_plan path = plan(gait, foot);
    if (!foot->touching) {
        foot->cleared = true;
        return false;
    }
    if (foot->progress < (foot->cleared ? UNLOADED : path.rise.end)) {
        return false;
    }
    if (done(path.cross, true, foot->progress) < OVER_AIM) {
        stub(gait, foot);
        return false;
    }
    bool even = !foot->square && foot->place.z - foot->aim.z < EVEN_SHARE * gait->style.lift;
    return foot->cleared && (!even || foot->progress >= LANDED);
}

static void land(hexa_gait *gait, int leg, const hx_tick *tick, hx_posture *posture) {
    hx_foot *foot = &gait->feet[leg];
    hx_limb_plant(gait, leg, &tick->body, posture);
    double even = EVEN_SHARE * gait->style.lift;
    double surprise = fabs(foot->place.z - foot->home.z);
    gait->extra_lift = gait->extra_lift > even ? gait->extra_lift * LIFT_MEMORY : 0;
    if (feels(gait, foot, tick) && surprise > 2 * even) {
        remember_roughness(gait, surprise);
    }
}

// Past the end of its plan a foot that can feel goes on down. Returns whether it may stop there.
static bool probe(const hexa_gait *gait, hx_foot *foot, const hx_tick *tick, double before) {
    double lowest = before - gait->reflexes.probe_speed * tick->dt;
    if (foot->touching && foot->cleared) {
        return true;
    }
    double bottom = foot->cleared ? foot->home.z - gait->reflexes.probe_depth : foot->aim.z;
    foot->place.z = hx_max(lowest, hx_min(bottom, before));
    return lowest <= bottom;
}

// The ground is out of reach there, so it tries nearer home.
static void draw_in(const hexa_gait *gait, hx_foot *foot, const hx_tick *tick) {
    double share = hx_min(1, 4 * tick->dt / gait->swing_time);
    foot->place.x += (foot->home.x - foot->place.x) * share;
    foot->place.y += (foot->home.y - foot->place.y) * share;
}

// Returns whether the foot has come to the end of its way.
static bool move_on(const hexa_gait *gait, hx_foot *foot, const hx_tick *tick) {
    bool feeling = feels(gait, foot, tick);
    double before = foot->place.z;
    bool overdue = foot->progress >= LANDED;
    if (foot->lagging) {
        return overdue && !feeling;
    }
    follow_plan(gait, foot, foot->progress + tick->dt / gait->swing_time);
    if (overdue && foot->limited) {
        draw_in(gait, foot, tick);
    }
    if (!feeling) {
        foot->place.z = overdue ? foot->aim.z : foot->place.z;
        return foot->progress >= LANDED;
    }
    if (overdue) {
        return probe(gait, foot, tick, before);
    }
    if (foot->square) {
        foot->place.z = hx_max(foot->place.z, before - gait->reflexes.probe_speed * tick->dt);
        return false;
    }
    return foot->progress >= LANDED && foot->touching && foot->cleared;
}

void hx_swing_advance(hexa_gait *gait, int leg, const hx_tick *tick) {
    hx_foot *foot = &gait->feet[leg];
    bool touched = feels(gait, foot, tick) && answer_switch(gait, foot);
    bool finished = !touched && move_on(gait, foot, tick);
    hx_posture posture;
    hx_limb_reach(gait, leg, tick, &posture);
    bool given_up = foot->limited && foot->progress > 3;
    if (touched || (finished && !foot->limited) || given_up) {
        foot->trusted =
            foot->trusted && (!feels(gait, foot, tick) || (foot->touching && foot->cleared));
        land(gait, leg, tick, &posture);
    }
}
