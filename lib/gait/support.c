#include "gait/support.h"

#define SAME_TIME 1e-6F    // cycles
#define CRAWL_MARGIN 0.06F // of the diagonal of four feet
#define MOST_SWAY 0.15F    // of the same, beside that margin

static bool turns_left(hx_vec2f a, hx_vec2f b, hx_vec2f c) {
    return (b.x - a.x) * (c.y - b.y) > (b.y - a.y) * (c.x - b.x);
}

static int list_legs(unsigned legs, int *corners) {
    int count = 0;
    for (int i = 0; i < HEXA_MAX_LEGS; i++) {
        if (hx_has_leg(legs, i)) {
            corners[count++] = i;
        }
    }
    return count;
}

// The feet are already in order, so the hull is what is left once every dent is taken out.
static int find_corners(const hx_vec2f *feet, unsigned legs, int *corners) {
    int count = list_legs(legs, corners);
    for (int i = 0; i < count && count > 2;) {
        if (turns_left(feet[corners[(i + count - 1) % count]], feet[corners[i]],
                       feet[corners[(i + 1) % count]])) {
            i++;
        } else {
            legs &= ~hx_leg_bit(corners[i]);
            count = list_legs(legs, corners);
            i = 0;
        }
    }
    return count;
}

void hx_support_find(const hx_vec2f *feet, unsigned legs, hx_support_polygon *support) {
    int corners[HEXA_MAX_LEGS];
    int count = find_corners(feet, legs, corners);
    support->count = 0;
    for (int i = 0; i < count; i++) {
        int from = corners[i];
        int to = corners[(i + 1) % count];
        hx_vec2f across = {feet[to].y - feet[from].y, feet[from].x - feet[to].x};
        float length = sqrtf(across.x * across.x + across.y * across.y);
        if (length > 0) {
            float scale = 1 / length;
            hx_vec2f outward = {across.x * scale, across.y * scale};
            support->edges[support->count++] = (hx_support_edge){
                from, to, outward, outward.x * feet[from].x + outward.y * feet[from].y};
        }
    }
}

hx_support_edge hx_support_weakest(const hx_support_polygon *support) {
    hx_support_edge weakest = {.margin = -HUGE_VALF};
    for (int i = 0; i < support->count; i++) {
        if (i == 0 || support->edges[i].margin < weakest.margin) {
            weakest = support->edges[i];
        }
    }
    return weakest;
}

static unsigned down_at(float time, unsigned legs, const hexa_pattern_table *table) {
    for (int i = 0; i < HEXA_MAX_LEGS; i++) {
        float since = time - (float)table->lift_off[i];
        if (since + (float)(since < 0) < 1 - (float)table->duty) {
            legs &= ~hx_leg_bit(i);
        }
    }
    return legs;
}

// Support only shrinks as a foot lifts, so those are the times to look at.
hx_support_edge hx_support_weakest_in_cycle(const hx_vec2f *feet, unsigned legs,
                                            const hexa_pattern_table *table) {
    hx_support_edge weakest = {.margin = HUGE_VALF};
    for (int i = 0; i < HEXA_MAX_LEGS; i++) {
        if (hx_has_leg(legs, i)) {
            hx_support_polygon support;
            float time = (float)table->lift_off[i] + SAME_TIME;
            hx_support_find(feet, down_at(time, legs, table), &support);
            hx_support_edge edge = hx_support_weakest(&support);
            edge.margin = support.count < 3 ? -HUGE_VALF : edge.margin;
            weakest = edge.margin < weakest.margin ? edge : weakest;
        }
    }
    return weakest;
}

float hx_rest_margin(const hx_vec2f *feet, int count, const hexa_pattern_table *table) {
    float margin = hx_support_weakest_in_cycle(feet, hx_leg_bit(count) - 1, table).margin;
    float diagonal = hx_lengthf((hx_vec3f){feet[0].x - feet[2].x, feet[0].y - feet[2].y, 0});
    return count == 4 && margin > -MOST_SWAY * diagonal ? CRAWL_MARGIN * diagonal : margin;
}
