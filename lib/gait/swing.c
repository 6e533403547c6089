// A foot in the air. Each tick it covers a share of the way that is left, over the ground, so a new
// aim or a new height bends its path without a jump.
#include "base/scalar.h"
#include "gait/state.h"

#define LANDED (1 - 2e-7F)
#define AIM_FIXED 0.5F    // the progress from which it heads for one point of the ground
#define UNLOADED 0.25F    // the progress before which a switch may still chatter
#define OVER_AIM 0.85F    // the share of the way from which a touch is a landing, and no stub
#define EVEN_SHARE 0.25F  // of the lift: a landing within this is on the expected ground
#define BACK_OFF 0.3F     // of the stub lift
#define LIFT_MEMORY 0.97F // of the extra lift, that outlasts a step
#define STRIDE_ROOM 0.45F // rad, at a hip
#define HOMING_STRENGTH 0.5F

typedef struct span {
    float begin, end;
} span;

// The parts of a swing, by progress.
typedef struct swing_plan {
    span rise, cross, fall;
    bool smooth;
} swing_plan;

static float progress_of(const hx_foot *foot) {
    return (float)foot->progress;
}

// Above its home.
static float height_of(const hx_foot *foot) {
    return (float)foot->place.z - foot->home.z;
}

static void set_height(hx_foot *foot, float height) {
    foot->place.z = (double)(foot->home.z + height);
}

static float aim_height(const hx_foot *foot) {
    return (float)foot->aim.z - foot->home.z;
}

static swing_plan plan(const hexa_gait *gait, const hx_foot *foot) {
    if (foot->square_path) {
        return (swing_plan){{0, 0.35F}, {0.15F, 0.7F}, {0.6F, 1}, true};
    }
    bool smooth = gait->style.swing == HEXA_SWING_SMOOTH;
    float dwell = smooth ? (float)gait->style.dwell : 0;
    return (swing_plan){{0, 0.5F}, {dwell, 1 - dwell}, {0.5F, 1}, smooth};
}

static float done(span part, bool smooth, float progress) {
    if (progress <= part.begin || progress >= part.end) {
        return progress >= part.end ? 1 : 0;
    }
    float t = (progress - part.begin) / (part.end - part.begin);
    return smooth ? t * t * (3 - 2 * t) : t;
}

// The share of what is left of a part that a step in progress covers.
static float covered(span part, bool smooth, float from, float to) {
    float before = done(part, smooth, from);
    float after = done(part, smooth, to);
    return after > before ? (after - before) / (1 - before) : 0;
}

// The time that a foot loses by coming down at the probe speed, s. Less of it is allowed for near
// the top speed, where the stride cannot grow.
static float expected_delay(const hexa_gait *gait, const hx_foot *foot) {
    if (!foot->square_path) {
        return 0;
    }
    float planned = (float)gait->swing_time * (1 - plan(gait, foot).fall.begin);
    float delay = foot->apex / (float)gait->reflexes.probe_speed - planned;
    return hx_clampf(delay, 0, (float)gait->swing_time) * hx_maxf(1 - (float)gait->demand, 0);
}

// A foot of two freedoms swings on an arc about its hip, and slides least where the arc runs along
// its way. So its strides are moved toward there, as far as the hip has room.
static hx_vec3f middle_of_stride(const hx_leg *leg, hx_vec3f home, hx_vec2f v) {
    const hx_leg_joint *hip = &leg->joints[0];
    if (leg->freedoms > 2 || fabsf((float)hip->axis.z) < 0.7F) {
        return home;
    }
    hx_vec3f out = {home.x - (float)hip->anchor.x, home.y - (float)hip->anchor.y, 0};
    hx_vec3f across = {-out.y, out.x, 0};
    hx_vec3f way = hx_scalef(hx_normalizef((hx_vec3f){v.x, v.y, 0}), 1 / hx_lengthf(out));
    float sine = hx_dotf(way, out);
    float room = hx_maxf(
        hx_minf((float)hip->upper - hip->stand, hip->stand - (float)hip->lower) - STRIDE_ROOM, 0);
    hx_vec2f turn = hx_directionf(
        hx_clampf(-sine * hx_dotf(way, across) * (1 + 0.8F * sine * sine), -room, room));
    return hx_add_scaledf(hx_add_scaledf(home, out, turn.x - 1), across, turn.y);
}

// Where home will be, along the present arc, half way through the coming stance.
static void take_aim(const hexa_gait *gait, hx_foot *foot) {
    float duty = (float)gait->duty;
    float time = (float)gait->swing_time * (1 - progress_of(foot) + duty / (2 - 2 * duty));
    time += 1.5F * expected_delay(gait, foot); // its own, and half of the next feet's
    hx_vec3f velocity = hx_narrow_velocity(&gait->velocity);
    hx_vec3f home = middle_of_stride(hx_gait_leg(gait, (int)(foot - gait->feet)), foot->home,
                                     hx_velocity_at(velocity, foot->home));
    hx_vec2f v = hx_velocity_at(velocity, home);
    float turn = velocity.z * time;
    float along = time * (1 - turn * turn * (1.0F / 6));
    float across = time * turn * 0.5F;
    hx_vec3f ahead = {v.x * along - v.y * across, v.y * along + v.x * across, 0};
    foot->aim = hx_widen(hx_addf(home, ahead));
    foot->at_home = hx_velocity_is_zero(gait->velocity);
}

// The aim assumed that the body would keep its speed. If the body was held back, the aim moves back
// as far.
static void hold_aim(const hexa_gait *gait, hx_foot *foot, float progress_made) {
    float lost = (1 - gait->travel_share) * progress_made * (float)gait->swing_time;
    hx_vec2f v = hx_velocity_at(hx_narrow_velocity(&gait->velocity), foot->home);
    hx_displace(&foot->aim, (hx_vec3f){-v.x * lost, -v.y * lost, 0});
}

static void follow_plan(const hexa_gait *gait, hx_foot *foot, double progress) {
    swing_plan path = plan(gait, foot);
    float from = progress_of(foot);
    foot->progress = progress;
    if (from < AIM_FIXED && !foot->aim_locked) {
        take_aim(gait, foot);
    } else if (gait->travel_share < 1 && !foot->aim_locked) {
        hold_aim(gait, foot, progress_of(foot) - from);
    }
    float to = progress_of(foot) >= LANDED ? 1 : progress_of(foot);
    float across = covered(path.cross, path.smooth, from, to);
    hx_vec3f way = hx_between(&foot->place, &foot->aim);
    float rise = (foot->apex - height_of(foot)) * covered(path.rise, path.smooth, from, to);
    float fall = (way.z - rise) * covered(path.fall, path.smooth, from, to);
    hx_displace(&foot->place, (hx_vec3f){way.x * across, way.y * across, rise + fall});
    foot->rolled = (hx_vec2f){foot->rolled.x * (1 - across), foot->rolled.y * (1 - across)};
}

static bool feels(const hexa_gait *gait, const hx_foot *foot, const hx_tick *tick) {
    return tick->contacts && foot->switch_trusted && gait->style.swing == HEXA_SWING_SMOOTH;
}

static float highest_apex(const hexa_gait *gait) {
    return hx_maxf((float)gait->reflexes.max_lift, (float)gait->style.lift);
}

// What the feet of a stumbling robot meet says nothing of the ground.
static void remember_roughness(hexa_gait *gait, float extra_lift) {
    float most = gait->stumbling ? gait->extra_lift : highest_apex(gait) - (float)gait->style.lift;
    gait->extra_lift = hx_clampf(extra_lift, gait->extra_lift, most);
}

void hx_swing_begin(hexa_gait *gait, int leg, const hx_tick *tick) {
    hx_foot *foot = &gait->feet[leg];
    float strength = gait->wanted_strength > 0 ? (float)gait->strength : HOMING_STRENGTH;
    float lift = (float)gait->style.lift * strength + gait->extra_lift;
    float height = hx_maxf(height_of(foot), 0);
    foot->apex = hx_minf(height + lift, hx_maxf(highest_apex(gait), height));
    foot->square_path = feels(gait, foot, tick) && gait->extra_lift > 0;
    foot->planted = false;
    foot->switch_opened = false;
    foot->obstructed = foot->aim_locked = false;
    foot->foothold = hx_narrow(&foot->place);
    foot->progress = 0;
    follow_plan(gait, foot, hx_max(foot->phase, 0) / (1 - gait->duty));
    hx_posture posture;
    hx_foot_reach(gait, leg, tick, &posture);
}

// A stubbed foot draws back and starts its swing again, higher. If it can go no higher, it lands
// where it is.
static void stub(hexa_gait *gait, hx_foot *foot) {
    float step = (float)gait->reflexes.stub_lift;
    hx_vec3f ahead = hx_between(&foot->place, &foot->aim);
    ahead.z = 0;
    hx_displace(&foot->place, hx_scalef(hx_normalizef(ahead), -BACK_OFF * step));
    float apex = hx_minf(foot->apex + step, highest_apex(gait));
    foot->square_path = true;
    foot->switch_opened = false;
    if (apex > foot->apex) {
        remember_roughness(gait, gait->extra_lift + step / 2);
        foot->apex = apex;
        foot->progress = 0;
    } else {
        foot->obstructed = true;
        foot->progress = (double)plan(gait, foot).cross.end;
    }
}

// Returns whether the foot has landed.
static bool answer_switch(hexa_gait *gait, hx_foot *foot) {
    swing_plan path = plan(gait, foot);
    if (!foot->touching) {
        foot->switch_opened = true;
        return false;
    }
    if (gait->bracing) {
        return true;
    }
    if (progress_of(foot) < (foot->switch_opened ? UNLOADED : path.rise.end)) {
        return false;
    }
    if (done(path.cross, true, progress_of(foot)) < OVER_AIM) {
        stub(gait, foot);
        return false;
    }
    bool even = !foot->square_path &&
                height_of(foot) - aim_height(foot) < EVEN_SHARE * (float)gait->style.lift;
    return foot->switch_opened && (!even || progress_of(foot) >= LANDED);
}

static void land(hexa_gait *gait, int leg, const hx_tick *tick, hx_posture *posture) {
    hx_foot *foot = &gait->feet[leg];
    hx_foot_plant(gait, leg, tick, posture);
    float even = EVEN_SHARE * (float)gait->style.lift;
    float surprise = fabsf(height_of(foot));
    gait->extra_lift = gait->extra_lift > even ? gait->extra_lift * LIFT_MEMORY : 0;
    if (feels(gait, foot, tick) && surprise > 2 * even) {
        remember_roughness(gait, surprise);
    }
}

// A foot with a switch that has met no ground by the end of its swing goes on down. Returns whether
// it may stop.
static bool probe(const hexa_gait *gait, hx_foot *foot, const hx_tick *tick, float before) {
    float lowest = before - (float)gait->reflexes.probe_speed * (float)tick->dt;
    if (foot->touching && foot->switch_opened) {
        return true;
    }
    float depth = gait->probes_deep ? HUGE_VALF : (float)gait->reflexes.probe_depth;
    float bottom = foot->switch_opened ? -depth : aim_height(foot);
    set_height(foot, hx_maxf(lowest, hx_minf(bottom, before)));
    return lowest <= bottom;
}

// The ground is out of reach there, so it tries nearer home.
static void pull_toward_home(const hexa_gait *gait, hx_foot *foot, const hx_tick *tick) {
    float share = hx_minf(1, 4 * (float)tick->dt / (float)gait->swing_time);
    hx_vec3f way = hx_subf(foot->home, hx_narrow(&foot->place));
    hx_displace(&foot->place, (hx_vec3f){way.x * share, way.y * share, 0});
}

// Returns whether the foot has come to the end of its way.
static bool move_on(const hexa_gait *gait, hx_foot *foot, const hx_tick *tick) {
    bool feeling = feels(gait, foot, tick);
    float before = height_of(foot);
    bool overdue = progress_of(foot) >= LANDED;
    if (foot->lagging) {
        return overdue && !feeling;
    }
    follow_plan(gait, foot, foot->progress + tick->dt / gait->swing_time);
    if (overdue && foot->limited && !foot->aim_locked) {
        pull_toward_home(gait, foot, tick);
    }
    if (!feeling) {
        foot->place.z = overdue ? foot->aim.z : foot->place.z;
        return progress_of(foot) >= LANDED;
    }
    if (overdue) {
        return probe(gait, foot, tick, before);
    }
    if (foot->square_path) {
        float lowest = before - (float)(gait->reflexes.probe_speed * tick->dt);
        set_height(foot, hx_maxf(height_of(foot), lowest));
        return false;
    }
    return progress_of(foot) >= LANDED && foot->touching && foot->switch_opened;
}

HX_OWN_FRAME void hx_swing_advance(hexa_gait *gait, int leg, const hx_tick *tick) {
    hx_foot *foot = &gait->feet[leg];
    bool touched = feels(gait, foot, tick) && answer_switch(gait, foot);
    bool finished = !touched && move_on(gait, foot, tick);
    hx_posture posture;
    hx_foot_reach(gait, leg, tick, &posture);
    bool given_up =
        foot->limited && progress_of(foot) > 3 && !(gait->probes_deep && foot->switch_opened);
    if (touched || (finished && !foot->limited) || given_up) {
        foot->switch_trusted = foot->switch_trusted && (!feels(gait, foot, tick) ||
                                                        (foot->touching && foot->switch_opened));
        land(gait, leg, tick, &posture);
    }
}
