// The vocabulary of route files.
#include <string.h>

#include "io/route/table.h"

const char *const hx_route_field_names[HX_ROUTE_FIELDS] = {
    "x",
    "y",
    "z",
    "type",
    "move",
    "clockwise",
    "radius",
    "direction",
    "delay",
    "interval",
    "speed",
    "cars",
    "route",
    "route_name",
    "loop",
    "smoothing",
    "corner_radius",
    "reverse",
    "frame_x",
    "frame_y",
    "frame_z",
    "frame_qw",
    "frame_qx",
    "frame_qy",
    "frame_qz",
    "origin_latitude",
    "origin_longitude",
    "origin_altitude",
};

typedef struct word {
    const char *text;
    int value;
} word;

static const word types[] = {
    {"normal", HEXA_ROAD_NORMAL},
    {"start", HEXA_ROAD_START},
    {"greeting", HEXA_ROAD_GREETING},
    {"goodbye", HEXA_ROAD_GOODBYE},
    {"end", HEXA_ROAD_END},
    {"ai_start", HEXA_ROAD_AI_START},
    {"pickup", HEXA_ROAD_GREETING},
    {"dropoff", HEXA_ROAD_GOODBYE},
    {0},
};
static const word moves[] = {{"line", HEXA_ROAD_LINE}, {"bend", HEXA_ROAD_BEND}, {0}};
static const word sides[] = {{"right", HEXA_ROAD_RIGHT}, {"left", HEXA_ROAD_LEFT}, {0}};
static const word smoothings[] = {
    {"none", HEXA_SMOOTH_NONE},
    {"through", HEXA_SMOOTH_THROUGH},
    {"corners", HEXA_SMOOTH_CORNERS},
    {0},
};
static const word flags[] = {
    {"no", 0}, {"yes", 1}, {"false", 0}, {"true", 1}, {"0", 0}, {"1", 1}, {"n", 0}, {"y", 1}, {0},
};

static const struct {
    const word *words;
    const char *list;
} vocabulary[HX_ROUTE_FIELDS] = {
    [HX_ROUTE_TYPE] = {types, "must be normal, start, greeting, goodbye, end or ai_start"},
    [HX_ROUTE_MOVE] = {moves, "must be line or bend"},
    [HX_ROUTE_CLOCKWISE] = {flags, "must be yes or no"},
    [HX_ROUTE_DIRECTION] = {sides, "must be left or right"},
    [HX_ROUTE_LOOP] = {flags, "must be yes or no"},
    [HX_ROUTE_REVERSE] = {flags, "must be yes or no"},
    [HX_ROUTE_SMOOTHING] = {smoothings, "must be none, through or corners"},
};

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_alphanumeric(char c) {
    return is_upper(c) || is_lower(c) || (c >= '0' && c <= '9');
}

hx_csv_text hx_route_fold(const char *text) {
    hx_csv_text folded = {{0}};
    for (size_t length = 0; *text && length + 1 < sizeof folded.text; text++) {
        if (is_alphanumeric(*text)) {
            folded.text[length++] = (char)(is_upper(*text) ? *text - 'A' + 'a' : *text);
        }
    }
    return folded;
}

hx_csv_text hx_route_next_token(const char **rest) {
    hx_csv_text token = {{0}};
    const char *c = *rest;
    while (*c && !is_alphanumeric(*c)) {
        c++;
    }
    for (size_t length = 0; is_alphanumeric(*c) && length + 1 < sizeof token.text;) {
        token.text[length++] = *c++;
        if (is_lower(c[-1]) && is_upper(*c)) {
            break;
        }
    }
    *rest = c;
    return hx_route_fold(token.text);
}

static bool folds_to(const hx_csv_text *folded, const char *text) {
    return strcmp(folded->text, hx_route_fold(text).text) == 0;
}

const char *hx_route_word(hx_route_field field, int value) {
    const word *each = vocabulary[field].words;
    while (each->value != value) {
        each++;
    }
    return each->text;
}

bool hx_route_find_word(hx_route_field field, const char *text, int *value) {
    hx_csv_text folded = hx_route_fold(text);
    for (const word *each = vocabulary[field].words; each->text; each++) {
        if (folds_to(&folded, each->text)) {
            *value = each->value;
            return true;
        }
    }
    return false;
}

const char *hx_route_word_list(hx_route_field field) {
    return vocabulary[field].list;
}
