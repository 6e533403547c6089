// The vocabulary of route files, and finding it in a header.
#include <string.h>

#include "base/error.h"
#include "base/scalar.h"
#include "io/route/table.h"

const char *const hx_route_field_names[HX_ROUTE_FIELDS] = {
    "x",      "y",          "z",     "type",      "move",          "clockwise",
    "radius", "direction",  "delay", "interval",  "speed",         "cars",
    "route",  "route_name", "loop",  "smoothing", "corner_radius",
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

double hx_route_unit(const char *text) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"m", 1},     {"metres", 1}, {"meters", 1},  {"mm", 1e-3},
                 {"cm", 1e-2}, {"km", 1e3},   {"ft", 0.3048}, {"feet", 0.3048}};
    hx_csv_text folded = hx_route_fold(text);
    for (int i = 0; i < HX_COUNT_OF(units); i++) {
        if (folds_to(&folded, units[i].name)) {
            return units[i].metres;
        }
    }
    return 0;
}

// Cuts the next word from a name such as "pose.x", "X (mm)" or "posX".
static hx_csv_text next_token(const char **rest) {
    hx_csv_text token = {{0}};
    const char *c = *rest;
    while (*c && !is_alphanumeric(*c)) {
        c++;
    }
    for (size_t length = 0; is_alphanumeric(*c);) {
        token.text[length++] = *c++;
        if (is_lower(c[-1]) && is_upper(*c)) {
            break;
        }
    }
    *rest = c;
    return hx_route_fold(token.text);
}

// How well a column's name fits a field.
typedef enum fit {
    NO_FIT,
    PART, // "position.x"
    WHOLE // "x" or "x_m"
} fit;

typedef struct claim {
    fit fit;
    int column;
    int rival; // another column that fits as well
    double unit;
} claim;

static claim claim_axis(const char *name, hx_route_field axis) {
    static const char *const aliases[3][2] = {
        {"east", "easting"}, {"north", "northing"}, {"elevation", "altitude"}};
    bool named = false;
    bool more = false;
    double unit = 1;
    for (hx_csv_text token = next_token(&name); token.text[0]; token = next_token(&name)) {
        if (folds_to(&token, hx_route_field_names[axis]) || folds_to(&token, aliases[axis][0]) ||
            folds_to(&token, aliases[axis][1])) {
            named = true;
        } else if (hx_route_unit(token.text) > 0) {
            unit = hx_route_unit(token.text);
        } else {
            more = true;
        }
    }
    return (claim){.fit = !named ? NO_FIT : more ? PART : WHOLE, .unit = unit};
}

// The name may be followed by the unit that the field has anyway.
static claim claim_field(const char *name, hx_route_field field) {
    static const char *const suffixes[] = {"", "m", "s", "ms", "mps"};
    hx_csv_text folded = hx_route_fold(name);
    hx_csv_text own = hx_route_fold(hx_route_field_names[field]);
    size_t length = strlen(own.text);
    int count = field == HX_ROUTE_SPEED ? HX_COUNT_OF(suffixes) : 3;
    for (int i = 0; i < count && strncmp(folded.text, own.text, length) == 0; i++) {
        if (strcmp(folded.text + length, suffixes[i]) == 0) {
            return (claim){.fit = WHOLE};
        }
    }
    return (claim){.fit = NO_FIT};
}

static claim best_claim(const hx_csv_row *row, hx_route_field field) {
    claim best = {NO_FIT, HX_NO_COLUMN, HX_NO_COLUMN, 1};
    for (int column = 0; column < row->count && column < HX_CSV_MAX_CELLS; column++) {
        hx_csv_text name = hx_csv_text_at(row, column);
        claim own =
            field <= HX_ROUTE_Z ? claim_axis(name.text, field) : claim_field(name.text, field);
        if (own.fit > best.fit) {
            best = (claim){own.fit, column, HX_NO_COLUMN, own.unit};
        } else if (own.fit == best.fit && own.fit != NO_FIT) {
            best.rival = column;
        }
    }
    return best;
}

hexa_status hx_route_read_header(const hx_csv_row *row, hx_route_layout *layout, bool *found) {
    claim x = best_claim(row, HX_ROUTE_X);
    claim y = best_claim(row, HX_ROUTE_Y);
    *found = x.fit != NO_FIT && y.fit != NO_FIT && x.column != y.column;
    for (hx_route_field field = 0; *found && field < HX_ROUTE_FIELDS; field++) {
        claim best = best_claim(row, field);
        if (field == HX_ROUTE_Z && best.fit < x.fit) {
            best = (claim){NO_FIT, HX_NO_COLUMN, HX_NO_COLUMN, 1}; // such as "accel_z" beside "x"
        }
        if (best.rival != HX_NO_COLUMN) {
            return hx_with_name(hx_fail(HEXA_ERROR_FORMAT, hx_route_field_names[field],
                                        "is ambiguous: an earlier column has the same meaning"),
                                hx_csv_text_at(row, best.rival).text);
        }
        layout->columns[field] = best.column;
        if (field <= HX_ROUTE_Z) {
            layout->units[field] = best.unit;
        }
    }
    return HEXA_OK;
}
