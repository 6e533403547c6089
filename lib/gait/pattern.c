// The built-in patterns, by rules that hold for three or four legs a side. Two a side can
// only crawl, in the order of the wave.
#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "gait/def.h"

#define CRAWL_DUTY 0.84   // leaves time on four feet for the body to sway
#define CRAWL_DELAY 0.125 // and some before the first step

static const char *const NAMES[] = {"tripod", "tetrapod", "ripple", "wave", "classic", "custom"};

static double share(int part, int whole) {
    return (double)(part % whole) / whole;
}

// The classic gait says how far each leg runs ahead of a cycle in which a foot lifts at 1/3. With
// eight legs each is 3/8 ahead of the one before, which keeps neighbours out of the air together.
static double classic_lift_off(int leg, int count) {
    static const int sixths_ahead[] = {0, 3, 1, 5, 2, 4};
    int ahead = count == 6 ? 4 * sixths_ahead[leg] : 3 * (3 * leg % 8); // in 24ths
    return share(32 - ahead, 24);
}

static double lift_off(hexa_pattern pattern, int leg, int count) {
    int per_side = count / 2;
    int left = leg < per_side;
    int row = left ? leg : count - 1 - leg; // from the front
    switch (pattern) {
    case HEXA_PATTERN_TRIPOD:
        return share(row + left, 2);
    case HEXA_PATTERN_TETRAPOD:
        return share(row + left, 3);
    case HEXA_PATTERN_RIPPLE:
        return share(2 * row + left * per_side, count);
    case HEXA_PATTERN_WAVE:
        return share(count - row + left * per_side, count);
    default:
        return classic_lift_off(leg, count);
    }
}

static double duty(hexa_pattern pattern, int count) {
    switch (pattern) {
    case HEXA_PATTERN_TRIPOD:
        return share(1, 2);
    case HEXA_PATTERN_RIPPLE:
        return share(count - 2, count);
    case HEXA_PATTERN_WAVE:
        return share(count - 1, count);
    default:
        return share(2, 3);
    }
}

hexa_status hexa_pattern_get_table(hexa_pattern pattern, int leg_count, hexa_pattern_table *table) {
    HX_TRY(hx_check((unsigned)pattern < HEXA_PATTERN_CUSTOM, "pattern", "must be a built-in one",
                    pattern));
    HX_TRY(hx_check_leg_count(leg_count));
    HX_REQUIRE(table);
    bool crawls = leg_count == 4;
    *table = (hexa_pattern_table){.duty = crawls ? CRAWL_DUTY : duty(pattern, leg_count)};
    for (int i = 0; i < leg_count; i++) {
        table->lift_off[i] = lift_off(crawls ? HEXA_PATTERN_WAVE : pattern, i, leg_count) +
                             (crawls ? CRAWL_DELAY : 0);
    }
    return HEXA_OK;
}

const char *hexa_pattern_name(hexa_pattern pattern) {
    return (unsigned)pattern <= HEXA_PATTERN_CUSTOM ? NAMES[pattern] : "";
}

hexa_status hexa_pattern_from_name(const char *name, hexa_pattern *pattern) {
    HX_REQUIRE(name);
    HX_REQUIRE(pattern);
    for (int i = 0; i < HX_COUNT_OF(NAMES); i++) {
        if (strcmp(name, NAMES[i]) == 0) {
            *pattern = (hexa_pattern)i;
            return HEXA_OK;
        }
    }
    return hx_with_name(hx_fail(HEXA_ERROR_ARGUMENT, "pattern",
                                "must be tripod, tetrapod, ripple, wave, classic or custom"),
                        name);
}
