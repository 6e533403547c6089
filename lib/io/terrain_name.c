// A terrain as a command line names it, such as "stairs:0.02".
#include <hexa/terrain.h>
#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "io/number.h"

#define TREAD 0.15 // m

static const struct {
    const char *name;
    hexa_terrain_kind kind;
} KINDS[] = {{"flat", HEXA_TERRAIN_FLAT},
             {"slope", HEXA_TERRAIN_SLOPE},
             {"stairs", HEXA_TERRAIN_STAIRS},
             {"rough", HEXA_TERRAIN_BLOCKS},
             {"noise", HEXA_TERRAIN_NOISE}};

// Each of these three reads from `*text` and moves it on, or returns false.
static bool take_kind(const char **text, hexa_terrain_kind *kind) {
    size_t length = strcspn(*text, ":");
    for (int i = 0; i < HX_COUNT_OF(KINDS); i++) {
        if (strlen(KINDS[i].name) == length && strncmp(*text, KINDS[i].name, length) == 0) {
            *kind = KINDS[i].kind;
            *text += length;
            return true;
        }
    }
    return false;
}

static bool take_number(const char **text, double *number) {
    const char *end = **text == ':' ? hx_number_scan(*text + 1, number) : NULL;
    *text = end ? end : *text;
    return end && isfinite(*number);
}

// From 2^53 on, a double cannot tell neighbouring seeds apart.
static bool take_seed(const char **text, uint64_t *seed) {
    double number = 0;
    bool whole =
        take_number(text, &number) && number >= 0 && number < 0x1p53 && number == floor(number);
    *seed = whole ? (uint64_t)number : 0;
    return whole;
}

static bool read_name(const char *text, hexa_terrain_def *def) {
    if (!take_kind(&text, &def->kind) ||
        (def->kind != HEXA_TERRAIN_FLAT && !take_number(&text, &def->amount))) {
        return false;
    }
    bool is_random = def->kind == HEXA_TERRAIN_BLOCKS || def->kind == HEXA_TERRAIN_NOISE;
    return !*text || (is_random && take_seed(&text, &def->seed) && !*text);
}

hexa_status hexa_terrain_def_from_name(const char *name, hexa_terrain_def *def) {
    HX_REQUIRE(name);
    HX_REQUIRE(def);
    hexa_terrain_def read = hexa_terrain_def_default();
    if (!read_name(name, &read)) {
        return hx_with_name(hx_fail(HEXA_ERROR_ARGUMENT, "terrain",
                                    "must be flat, slope:DEGREES, stairs:RISE, "
                                    "rough:HEIGHT[:SEED] or noise:HEIGHT[:SEED]"),
                            name);
    }
    if (read.kind == HEXA_TERRAIN_SLOPE) {
        read.amount = read.amount * HEXA_PI / 180;
    } else if (read.kind == HEXA_TERRAIN_STAIRS) {
        read.width = TREAD;
    }
    *def = read;
    return HEXA_OK;
}
