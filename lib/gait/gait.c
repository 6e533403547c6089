// Starting a gait, and its tick.
#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "gait/def.h"
#include "gait/reach.h"

#define LONGEST_TICK 0.025 // s
#define SHORTEST_TICK 1e-9 // s

_Static_assert(sizeof(hexa_gait) <= HEXA_GAIT_SIZE(0, 0), "the public bound must hold");
_Static_assert(sizeof(hx_foot) + sizeof(hx_leg) + 3 * sizeof(hx_leg_joint) +
                       sizeof(hx_planar_leg) <=
                   HEXA_GAIT_SIZE(1, 3) - HEXA_GAIT_SIZE(0, 0),
               "the public bound must hold");

// How a def stands, before there is a gait to ask.
typedef struct standing_pose {
    hx_vec3f feet[HEXA_MAX_LEGS]; // in the body's frame
    float height;
    hexa_pattern_table table;
    float rest_margin;
} standing_pose;

// Each foot must be anticlockwise of the last, seen from the centre of mass, and they must go round
// just once.
static hexa_status check_order(const hx_vec2f *feet, int count) {
    int laps = 0;
    for (int i = 0; i < count; i++) {
        hx_vec2f a = feet[i];
        hx_vec2f b = feet[(i + 1) % count];
        laps += a.y < 0 && b.y >= 0;
        if (!(a.x * b.y > a.y * b.x) || laps > 1) {
            return hx_at_index(hx_fail(HEXA_ERROR_ARGUMENT, "legs",
                                       "must stand in order, anticlockwise round center_of_mass"),
                               i);
        }
    }
    return HEXA_OK;
}

static hexa_status find_stance(const hexa_gait_def *def, standing_pose *out) {
    HX_TRY(hx_check_gait_def(def));
    *out = (standing_pose){.table = def->table};
    hx_vec2f plan[HEXA_MAX_LEGS] = {0};
    hx_vec3f weight = hx_narrow(&def->center_of_mass);
    for (int i = 0; i < def->leg_count; i++) {
        hx_vec3f foot = out->feet[i] = hx_leg_def_stand(&def->legs[i]);
        out->height += ((float)def->legs[i].foot_radius - foot.z) / (float)def->leg_count;
        plan[i] = (hx_vec2f){foot.x - weight.x, foot.y - weight.y};
    }
    HX_TRY(hx_check(out->height > 0, "legs", "must hold the body's origin above the ground",
                    (double)out->height));
    HX_TRY(check_order(plan, def->leg_count));
    if (def->pattern != HEXA_PATTERN_CUSTOM) {
        HX_TRY(hexa_pattern_get_table(def->pattern, def->leg_count, &out->table));
    }
    out->rest_margin = hx_rest_margin(plan, def->leg_count, &out->table);
    return hx_check_balance(out->rest_margin);
}

static size_t size_before_leg(const hexa_gait_def *def, int leg) {
    size_t size = sizeof(hexa_gait) + (size_t)def->leg_count * sizeof(hx_foot);
    for (int i = 0; i < leg; i++) {
        size += hx_leg_size(&def->legs[i]);
    }
    return size;
}

hexa_status hexa_gait_size(const hexa_gait_def *def, size_t *size) {
    standing_pose standing;
    HX_TRY(find_stance(def, &standing));
    HX_REQUIRE(size);
    *size = size_before_leg(def, def->leg_count);
    return HEXA_OK;
}

static void copy_settings(hexa_gait *gait, const hexa_gait_def *def) {
    gait->leg_count = def->leg_count;
    gait->center_of_mass = hx_narrow(&def->center_of_mass);
    gait->style = gait->own_style = def->step;
    gait->acceleration = def->acceleration;
    gait->strength = gait->wanted_strength = 1;
    gait->travel_share = 1;
    gait->pose_limits = def->pose_limits;
    gait->sit_depth = (float)def->sit_depth;
    gait->reflexes = def->reflexes;
    gait->up.z = 1;
    gait->manual_leg = HX_NO_LEG;
}

static void add_leg(hexa_gait *gait, const hexa_gait_def *def, int leg, hx_vec3f stand) {
    hx_foot *foot = &gait->feet[leg];
    foot->leg_offset = (uint16_t)size_before_leg(def, leg);
    foot->home = (hx_vec3f){stand.x, stand.y, stand.z + gait->height};
    foot->at_home = true;
    hx_leg_init(hx_gait_edit_leg(gait, leg), &def->legs[leg]);
    gait->joint_count += def->legs[leg].joint_count;
    gait->radius += sqrtf(stand.x * stand.x + stand.y * stand.y) / (float)def->leg_count;
}

static void put_foot_down(hexa_gait *gait, int index) {
    hx_leg *leg = hx_gait_edit_leg(gait, index);
    hx_posture posture;
    hx_posture_stand(leg, &posture);
    hx_leg_solve(leg, hx_unapplyf(&gait->body, gait->feet[index].home), &posture);
    for (int j = 0; gait->sitting && j < leg->joint_count; j++) {
        hx_leg_joint *joint = &leg->joints[j];
        joint->angle = hx_clamp((double)posture.angles[j], joint->lower, joint->upper);
    }
    hx_tick tick;
    hx_tick_take_body_pose(gait, &tick);
    hx_foot_plant(gait, index, &tick, &posture);
}

static void start(hexa_gait *gait, const hexa_gait_def *def, const standing_pose *standing) {
    copy_settings(gait, def);
    gait->height = standing->height;
    for (int i = 0; i < def->leg_count; i++) {
        add_leg(gait, def, i, standing->feet[i]);
    }
    hx_measure_legs(gait);
    hx_schedule_adopt(gait, def->pattern, &standing->table, standing->rest_margin);
    gait->shift.left = (hx_vec3f){0, 0, 0};
    gait->reflex_pose = (hx_posef){{0, 0, gait->height}, {1, 0, 0, 0}};
    gait->body = hx_body_pose(gait);
    for (int i = 0; i < def->leg_count; i++) {
        put_foot_down(gait, i);
    }
}

hexa_status hx_gait_init(void *buffer, size_t size, const hexa_gait_def *def, bool seated,
                         hexa_gait **gait) {
    standing_pose standing;
    HX_TRY(find_stance(def, &standing));
    size_t needed = size_before_leg(def, def->leg_count);
    HX_TRY(hx_check_buffer(buffer, size, needed));
    HX_REQUIRE(gait);
    *gait = memset(buffer, 0, needed);
    (*gait)->sitting = seated || def->start_seated;
    start(*gait, def, &standing);
    return HEXA_OK;
}

hexa_status hexa_gait_init(void *buffer, size_t size, const hexa_gait_def *def, hexa_gait **gait) {
    return hx_gait_init(buffer, size, def, false, gait);
}

// Feet land before others lift, so that one can take over from another in the same tick.
static void run_tick(hexa_gait *gait, hx_tick *tick) {
    if (gait->search.under_way) {
        hx_pose_search_step(gait);
    }
    hx_ground_sense(gait, tick);
    hx_travel_accelerate(gait, tick->dt);
    hx_body_move(gait, tick);
    hx_manual_leg_steer(gait, tick);

    unsigned standing = hx_planted_legs(gait);
    for (int i = 0; i < gait->leg_count; i++) {
        hx_posture posture;
        if (hx_is_raised(gait, i)) {
            hx_foot_reach(gait, i, tick, &posture);
        } else if (!hx_has_leg(standing, i)) {
            hx_swing_advance(gait, i, tick);
        }
    }
    unsigned lifting = hx_schedule_advance(gait, tick->dt, standing);
    for (int i = 0; i < gait->leg_count; i++) {
        if (hx_has_leg(lifting, i)) {
            hx_swing_begin(gait, i, tick);
        } else if (hx_has_leg(standing, i) && (tick->moved || gait->feet[i].limited)) {
            hx_foot_hold(gait, i, tick);
        }
    }
}

hexa_status hexa_gait_step(hexa_gait *gait, double seconds, const hexa_gait_senses *senses) {
    HX_REQUIRE(gait);
    HX_TRY(hx_check_fraction("seconds", seconds));
    bool sensing = senses && gait->reflexes.enabled;
    hx_quatf attitude = {1, 0, 0, 0};
    if (sensing && senses->has_attitude) {
        HX_TRY(hx_check_quat("attitude", senses->attitude));
        attitude = hx_narrow_quat(&senses->attitude);
    }
    int ticks = seconds < SHORTEST_TICK ? 0 : 1 + (int)(seconds * (0.999999 / LONGEST_TICK));
    for (int i = 0; i < ticks; i++) {
        hx_tick tick = {.dt = ticks > 1 ? seconds / ticks : seconds,
                        .contacts = sensing && senses->has_contacts ? senses->contacts : NULL,
                        .attitude = sensing && senses->has_attitude ? &attitude : NULL};
        run_tick(gait, &tick);
    }
    return HEXA_OK;
}
