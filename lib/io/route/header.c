// Which column of a header holds which field, and in what unit.
#include <string.h>

#include "base/error.h"
#include "io/route/table.h"
#include "io/text.h"

#define DEGREE_SIGN "\xC2\xB0"
#define MICRO_SIGN "\xC2\xB5"
#define GREEK_MU "\xCE\xBC"
#define LATITUDE "lat latitude"
#define LONGITUDE "lon long lng longitude"

// Words that say nothing of a unit, though they stand in brackets.
#define NOT_UNITS                                                                                  \
    "x y z east north up easting northing e n world map local global odom utm enu position pos "   \
    "coordinate coord centre center frame wgs84 wgs decimal gps msl"

// How well a column's name fits a field.
typedef enum fit {
    NO_FIT,
    SHORT, // "px"
    PART,  // "position.x"
    WHOLE  // "x" or "x_m"
} fit;

typedef struct match {
    fit fit;
    double unit; // NAN if it is not known
    bool has_unit;
    bool angle;
    int column;
    int rival; // another column that fits as well
} match;

typedef struct axis_words {
    const char *names;
    const char *short_names;
    const char *opposite; // which negates it
    hx_quantity quantity;
} axis_words;

static const axis_words level_axes[3] = {{"x east easting", "px tx", "", HX_LENGTH},
                                         {"y north northing", "py ty", "", HX_LENGTH},
                                         {"z elevation altitude", "pz tz", "", HX_LENGTH}};
static const axis_words globe_axes[3] = {
    {LONGITUDE, "", "west w", HX_ANGLE},
    {LATITUDE, "", "south s", HX_ANGLE},
    {"z elevation altitude ele elev alt height", "", "", HX_LENGTH}};

static const match NO_MATCH = {NO_FIT, 1, false, false, HX_NO_COLUMN, HX_NO_COLUMN};

static bool has_word(const char *name, const char *words) {
    for (hx_csv_text token = hx_route_next_token(&name); token.text[0];
         token = hx_route_next_token(&name)) {
        if (hx_is_among(token.text, words)) {
            return true;
        }
    }
    return false;
}

// False if the word is no unit that an axis can have.
static bool take_axis_unit(match *found, const char *word) {
    double length = hx_route_unit(word, HX_LENGTH);
    double angle = hx_route_unit(word, HX_ANGLE);
    if (length + angle > 0) {
        found->unit = length + angle;
        found->angle = angle > 0;
        found->has_unit = true;
    }
    return length + angle > 0;
}

// Before the axis's name, a word such as "in" or "yard" is more likely part of the name.
static bool take_unit_in_name(match *found, const char *word) {
    bool likely = found->fit != NO_FIT || hx_is_among(word, "m mm cm km ft feet metres meters");
    return likely && take_axis_unit(found, word);
}

// Such as the zone in "x (UTM 32N)".
static bool is_known_non_unit(const char *word) {
    return hx_is_among(word, NOT_UNITS) || (word[0] >= '1' && word[0] <= '9' && !strchr(word, 'm'));
}

// Reads the degree and micro signs, which hx_route_fold() drops.
static void take_signs(match *found, const char *name) {
    if (strstr(name, DEGREE_SIGN)) {
        take_axis_unit(found, "deg");
    } else if (strstr(name, MICRO_SIGN "m") || strstr(name, GREEK_MU "m")) {
        take_axis_unit(found, "um");
    }
}

static match match_axis(const char *name, const axis_words *axis) {
    match found = NO_MATCH;
    const char *bracket = strpbrk(name, "([{");
    const char *rest = name;
    bool more = false;
    bool strange = false;
    bool after_in = false;
    for (hx_csv_text token = hx_route_next_token(&rest); token.text[0];
         token = hx_route_next_token(&rest)) {
        bool named = found.fit != NO_FIT;
        if (hx_is_among(token.text, axis->names)) {
            found.fit = WHOLE;
        } else if (!named && hx_is_among(token.text, axis->short_names)) {
            found.fit = SHORT;
        } else if (!take_unit_in_name(&found, token.text) &&
                   !hx_is_among(token.text, axis->opposite)) {
            more = true;
            found.has_unit = found.has_unit && !after_in; // "x in pixels" is not in inches
            found.unit = found.has_unit ? found.unit : 1;
            bool in_place_of_unit = after_in || (bracket && rest > bracket);
            strange = strange || (in_place_of_unit ? !is_known_non_unit(token.text)
                                                   : named && hx_route_is_unit(token.text));
        }
        after_in = named && strcmp(token.text, "in") == 0;
    }
    take_signs(&found, name);
    bool unsuited = found.has_unit && !found.angle && axis->quantity == HX_ANGLE;
    found.unit = (strange && !found.has_unit) || unsuited ? (double)NAN : found.unit;
    found.unit *= has_word(name, axis->opposite) ? -1 : 1;
    found.fit = found.fit == WHOLE && more ? PART : found.fit;
    bool of_globe = axis->quantity == HX_LENGTH && has_word(name, LATITUDE " " LONGITUDE);
    return of_globe ? NO_MATCH : found;
}

static hx_quantity quantity_of(hx_route_field field) {
    switch (field) {
    case HX_ROUTE_DELAY:
    case HX_ROUTE_INTERVAL:
        return HX_TIME;
    case HX_ROUTE_SPEED:
        return HX_SPEED;
    case HX_ROUTE_RADIUS:
    case HX_ROUTE_CORNER_RADIUS:
        return HX_LENGTH;
    default:
        return HX_NO_QUANTITY;
    }
}

// The name may be followed by a unit.
static match match_field(const char *name, hx_route_field field) {
    match found = NO_MATCH;
    hx_csv_text wanted = hx_route_fold(hx_route_field_names[field]);
    hx_csv_text folded = hx_route_fold(name);
    size_t length = strlen(wanted.text);
    if (strncmp(folded.text, wanted.text, length) != 0) {
        return found;
    }
    const char *suffix = folded.text + length;
    const char *bracket = strpbrk(name, "([{");
    hx_quantity quantity = quantity_of(field);
    double unit = hx_route_unit(suffix, quantity);
    bool in_brackets = bracket && strcmp(hx_route_fold(bracket).text, suffix) == 0;
    if (unit > 0 || !*suffix || hx_is_among(suffix, "m s")) {
        found.fit = WHOLE;
        found.unit = unit > 0 ? unit : 1;
    } else if (quantity != HX_NO_QUANTITY && (in_brackets || hx_route_is_unit(suffix))) {
        found.fit = PART;
        found.unit = (double)NAN;
    }
    return found;
}

static match best_match(const hx_csv_row *row, hx_route_field field, const axis_words *axes) {
    match best = NO_MATCH;
    for (int column = 0; column < row->count && column < HX_CSV_MAX_CELLS; column++) {
        hx_csv_text name = hx_csv_text_at(row, column);
        match found = field <= HX_ROUTE_Z ? match_axis(name.text, &axes[field])
                                          : match_field(name.text, field);
        if (found.fit > best.fit) {
            best = found;
            best.column = column;
        } else if (found.fit == best.fit && found.fit != NO_FIT) {
            best.rival = column;
        }
    }
    return best;
}

// How well the row names the first two of these axes.
static fit fit_of_axes(const hx_csv_row *row, const axis_words *axes) {
    match x = best_match(row, HX_ROUTE_X, axes);
    match y = best_match(row, HX_ROUTE_Y, axes);
    return x.column == y.column ? NO_FIT : x.fit < y.fit ? x.fit : y.fit;
}

static bool has_cell(const hx_csv_row *row, const char *words) {
    for (int column = 0; column < row->count && column < HX_CSV_MAX_CELLS; column++) {
        if (hx_is_among(hx_route_fold(hx_csv_text_at(row, column).text).text, words)) {
            return true;
        }
    }
    return false;
}

// x decides whether the two are lengths or angles, and the others must agree.
static void take_match(hx_route_layout *layout, hx_route_field field, match best, bool on_globe) {
    if (field == HX_ROUTE_X) {
        layout->geographic = on_globe || best.angle;
    }
    bool wants_angle = field <= HX_ROUTE_Y && layout->geographic;
    bool agrees = best.angle == wants_angle || (!best.has_unit && field <= HX_ROUTE_Y);
    layout->columns[field] = best.column;
    layout->units[field] = agrees ? best.unit : (double)NAN;
    layout->has_unit = layout->has_unit || (field <= HX_ROUTE_Y && best.has_unit);
}

static bool row_has_word(const hx_csv_row *row, const char *words) {
    for (int column = 0; column < row->count && column < HX_CSV_MAX_CELLS; column++) {
        if (has_word(hx_csv_text_at(row, column).text, words)) {
            return true;
        }
    }
    return false;
}

// Beside "pos_x", "lat_g" and "long_g" are a car's accelerations.
static bool is_on_globe(const hx_csv_row *row, fit level) {
    fit globe = fit_of_axes(row, globe_axes);
    return globe == PART && level != NO_FIT ? level < WHOLE && row_has_word(row, "latitude gps")
                                            : globe > level;
}

hexa_status hx_route_read_header(const hx_csv_row *row, hx_route_layout *layout, bool *found) {
    fit level = fit_of_axes(row, level_axes);
    bool on_globe = is_on_globe(row, level);
    const axis_words *axes = on_globe ? globe_axes : level_axes;
    *found = on_globe || level != NO_FIT;
    if (on_globe && has_cell(row, "ns ew hemisphere")) {
        return hx_fail(HEXA_ERROR_FORMAT, "", "has a column of hemispheres: give signed degrees");
    }
    for (hx_route_field field = 0; *found && field < HX_ROUTE_FIELDS; field++) {
        match best = best_match(row, field, axes);
        if (field == HX_ROUTE_Z && best.fit < best_match(row, HX_ROUTE_X, axes).fit) {
            best = NO_MATCH; // such as "accel_z" beside "x"
        }
        if (best.rival != HX_NO_COLUMN) {
            return hx_with_name(hx_fail(HEXA_ERROR_FORMAT, hx_route_field_names[field],
                                        "is ambiguous: an earlier column has the same meaning"),
                                hx_csv_text_at(row, best.rival).text);
        }
        take_match(layout, field, best, on_globe);
    }
    return HEXA_OK;
}

bool hx_route_hints_at_header(const hx_csv_row *row) {
    static const char words[] =
        "x y z px py tx ty east north easting northing " LATITUDE " " LONGITUDE
        " t time timestamp stamp date index idx id frame distance";
    return row_has_word(row, words);
}

void hx_route_set_unit(hx_route_layout *layout, hx_route_field field, const char *text) {
    match found = NO_MATCH;
    if (field > HX_ROUTE_Z) {
        found.unit = hx_route_unit(text, quantity_of(field));
        found.has_unit = found.unit > 0;
    } else {
        take_axis_unit(&found, text);
        take_signs(&found, text);
    }
    bool stated = found.has_unit || hx_route_fold(text).text[0];
    if (stated && (field <= HX_ROUTE_Z || quantity_of(field) != HX_NO_QUANTITY)) {
        found.unit = found.has_unit ? copysign(found.unit, layout->units[field]) : (double)NAN;
        found.column = layout->columns[field];
        take_match(layout, field, found, layout->geographic);
    }
}
