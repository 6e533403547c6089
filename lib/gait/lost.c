// Walking on without a leg: a wave, over feet that have spread to close the gap.
#include "base/check.h"
#include "gait/reach.h"

#define FEWEST_LEGS 5
#define NUDGES 120
#define NUDGE 0.012F        // of the feet's radius
#define REACH_SHARE 0.5F    // that a home may move; the rest is for the stride
#define ENOUGH_MARGIN 0.22F // of the feet's radius
#define TUCK_SHARE 0.8F     // of the body's height, to which the lost foot is raised

static int count_legs(unsigned legs) {
    int count = 0;
    for (int i = 0; i < HEXA_MAX_LEGS; i++) {
        count += hx_has_leg(legs, i);
    }
    return count;
}

// The wave's order, with its gaps closed.
static hexa_pattern_table wave_of(unsigned legs, int leg_count) {
    hexa_pattern_table whole = {0};
    hexa_pattern_get_table(HEXA_PATTERN_WAVE, leg_count, &whole);
    double count = count_legs(legs);
    hexa_pattern_table table = {.duty = 1 - 1 / count};
    for (int i = 0; i < leg_count; i++) {
        int earlier = 0;
        for (int k = 0; k < leg_count; k++) {
            earlier += hx_has_leg(legs, k) && whole.lift_off[k] < whole.lift_off[i];
        }
        table.lift_off[i] = hx_has_leg(legs, i) ? earlier / count : 0;
    }
    return table;
}

// Moves a home along `way`, but no farther from its `anchor` than REACH_SHARE of the leg's reach.
static hx_vec2f nudge(hx_vec2f home, hx_vec2f anchor, const float *inverse_reach, hx_vec2f way,
                      float distance) {
    hx_vec2f shift = {home.x + way.x * distance - anchor.x, home.y + way.y * distance - anchor.y};
    float scale =
        REACH_SHARE /
        hx_maxf(hx_interpolate_bearings(inverse_reach, 2 * HX_BEARINGS, shift), REACH_SHARE);
    return (hx_vec2f){anchor.x + shift.x * scale, anchor.y + shift.y * scale};
}

// Widens the support polygon, by moving the two feet of its weakest edge outward again and again.
// Returns the margin.
static float spread(const hexa_gait *gait, unsigned legs, const hexa_pattern_table *table,
                    hx_vec2f *homes) {
    hx_vec2f anchors[HEXA_MAX_LEGS];
    float inverse_reach[HEXA_MAX_LEGS][2 * HX_BEARINGS];
    hx_plan_homes(gait, anchors);
    hx_plan_homes(gait, homes);
    for (int i = 0; i < gait->leg_count; i++) {
        hx_measure_inverse_reach(gait, i, inverse_reach[i]);
    }
    hx_support_edge edge = hx_support_weakest_in_cycle(homes, legs, table);
    for (int n = 0; n < NUDGES && edge.margin < ENOUGH_MARGIN * gait->radius; n++) {
        const int ends[] = {edge.from, edge.to};
        for (int k = 0; k < 2; k++) {
            int i = ends[k];
            homes[i] =
                nudge(homes[i], anchors[i], inverse_reach[i], edge.outward, NUDGE * gait->radius);
        }
        edge = hx_support_weakest_in_cycle(homes, legs, table);
    }
    return edge.margin;
}

static void rearrange(hexa_gait *gait, int lost, const hx_vec2f *homes) {
    for (int i = 0; i < gait->leg_count; i++) {
        hx_foot *foot = &gait->feet[i];
        foot->home.x = homes[i].x + gait->center_of_mass.x;
        foot->home.y = homes[i].y + gait->center_of_mass.y;
        foot->at_home = false;
    }
    hx_foot *foot = &gait->feet[lost];
    foot->lost = true;
    foot->planted = false;
    foot->rolled = (hx_vec2f){0, 0};
    foot->place = hx_widen(hx_addf(foot->home, (hx_vec3f){0, 0, TUCK_SHARE * gait->height}));
}

bool hx_lose_leg(hexa_gait *gait, int leg) {
    unsigned legs = hx_working_legs(gait) & ~hx_leg_bit(leg);
    if (count_legs(legs) < FEWEST_LEGS) {
        return false;
    }
    hexa_pattern_table table = wave_of(legs, gait->leg_count);
    hx_vec2f homes[HEXA_MAX_LEGS];
    float margin = spread(gait, legs, &table, homes);
    if (margin <= 0) {
        return false;
    }
    hexa_gait_lower_leg(gait);
    rearrange(gait, leg, homes);
    hx_measure_legs(gait);
    hx_schedule_adopt(gait, HEXA_PATTERN_WAVE, &table, margin);
    gait->stumbling = gait->stepping;
    return true;
}

hexa_status hexa_gait_lose_leg(hexa_gait *gait, int leg) {
    HX_REQUIRE(gait);
    HX_TRY(hx_check_index("leg", leg, gait->leg_count));
    if (gait->feet[leg].lost || hx_lose_leg(gait, leg)) {
        return HEXA_OK;
    }
    return hx_fail_value(HEXA_ERROR_STATE, "leg",
                         count_legs(hx_working_legs(gait)) <= FEWEST_LEGS
                             ? "is needed: a wave takes five legs"
                             : "is needed: the others cannot reach to where they would balance",
                         leg);
}
