// One row of a route file as a road point.
#include <string.h>

#include "base/error.h"
#include "io/route/table.h"
#include "io/text.h"

static hx_csv_text text_of(const hx_route_row *row, hx_route_field field) {
    return hx_csv_text_at(row->cells, row->layout->columns[field]);
}

static bool is_empty(const hx_route_row *row, hx_route_field field) {
    int column = row->layout->columns[field];
    return column == HX_NO_COLUMN || column >= row->cells->count ||
           row->cells->cells[column].length == 0;
}

static hexa_status refuse(const hx_route_row *row, hx_route_field field, const char *reason) {
    return hx_with_name(hx_fail(HEXA_ERROR_FORMAT, hx_route_field_names[field], reason),
                        text_of(row, field).text);
}

static void note_mark(hx_route_marks *marks, hx_csv_number number, long line) {
    if (!number.mark) {
        return;
    }
    int mark = number.mark == ',';
    marks->seen[mark] = true;
    marks->sure[mark] = marks->sure[mark] || !number.ambiguous;
    if (number.ambiguous && marks->ambiguous_line[mark] == 0) {
        marks->ambiguous_line[mark] = line;
    }
}

// Files with semicolons come from places that write decimal commas.
hexa_status hx_route_check_marks(const hx_route_marks *marks, char delimiter) {
    for (int mark = 1; mark >= 0; mark--) {
        bool usual = mark == 0 || delimiter == ';';
        if (marks->ambiguous_line[mark] > 0 && !marks->sure[mark] &&
            (marks->seen[!mark] || !usual)) {
            const char *reason = mark
                                     ? "is ambiguous: a comma there may mark thousands or decimals"
                                     : "is ambiguous: a point there may mark thousands or decimals";
            return hx_in_file(hx_fail(HEXA_ERROR_FORMAT, "", reason), NULL,
                              marks->ambiguous_line[mark]);
        }
    }
    return HEXA_OK;
}

hexa_status hx_route_read_number(const hx_route_row *row, hx_route_field field, double *value) {
    if (is_empty(row, field)) {
        return HEXA_OK;
    }
    hx_csv_number number;
    if (!hx_csv_number_at(row->cells, row->layout->columns[field], &number)) {
        return refuse(row, field, "is not a number");
    }
    note_mark(row->marks, number, row->cells->line);
    if (isnan(row->layout->units[field])) {
        return hx_fail(HEXA_ERROR_FORMAT, hx_route_field_names[field],
                       "has a unit in the header that is not known, or does not suit it");
    }
    *value = number.value * row->layout->units[field];
    return HEXA_OK;
}

hexa_status hx_route_read_word(const hx_route_row *row, hx_route_field field, int *value) {
    if (is_empty(row, field) || hx_route_find_word(field, text_of(row, field).text, value)) {
        return HEXA_OK;
    }
    return refuse(row, field, hx_route_word_list(field));
}

static hexa_status read_cars(const hx_route_row *row, uint32_t *cars) {
    static const char separators[] = " ,;|/+";
    hx_csv_text cell = text_of(row, HX_ROUTE_CARS);
    if (is_empty(row, HX_ROUTE_CARS) || hx_text_same(cell.text, "all")) {
        return HEXA_OK;
    }
    *cars = 0;
    for (const char *c = hx_text_same(cell.text, "none") ? "" : cell.text; *c;
         c += strspn(c, separators)) {
        size_t digits = strspn(c, "0123456789");
        int kind = digits == 2 ? 10 * (c[0] - '0') + c[1] - '0' : c[0] - '0';
        if (digits < 1 || digits > 2 || kind > 31) {
            return refuse(row, HX_ROUTE_CARS, "must be \"all\" or a list of kinds from 0 to 31");
        }
        *cars |= 1U << (unsigned)kind;
        c += digits;
    }
    return HEXA_OK;
}

static hexa_status read_words(const hx_route_row *row, hexa_road_point *point) {
    int type = HEXA_ROAD_NORMAL;
    int move = HEXA_ROAD_LINE;
    int clockwise = 0;
    int direction = HEXA_ROAD_RIGHT;
    int reverse = 0;
    HX_TRY(hx_route_read_word(row, HX_ROUTE_TYPE, &type));
    HX_TRY(hx_route_read_word(row, HX_ROUTE_MOVE, &move));
    HX_TRY(hx_route_read_word(row, HX_ROUTE_CLOCKWISE, &clockwise));
    HX_TRY(hx_route_read_word(row, HX_ROUTE_DIRECTION, &direction));
    HX_TRY(hx_route_read_word(row, HX_ROUTE_REVERSE, &reverse));
    point->reverse = reverse != 0;
    point->type = (hexa_road_type)type;
    point->move = (hexa_road_move)move;
    point->clockwise = clockwise != 0;
    point->direction = (hexa_road_side)direction;
    return HEXA_OK;
}

static hexa_status read_road_fields(const hx_route_row *row, hexa_road_point *point) {
    HX_TRY(read_words(row, point));
    HX_TRY(hx_route_read_number(row, HX_ROUTE_RADIUS, &point->radius));
    HX_TRY(hx_route_read_number(row, HX_ROUTE_DELAY, &point->delay));
    HX_TRY(hx_route_read_number(row, HX_ROUTE_INTERVAL, &point->interval));
    HX_TRY(hx_route_read_number(row, HX_ROUTE_SPEED, &point->speed));
    return read_cars(row, &point->cars);
}

// Among plain waypoints, "type", "speed" and the like may be another program's columns. They are
// ours only in a row whose type is.
static bool has_road_fields(const hx_route_row *row) {
    int type = HEXA_ROAD_NORMAL;
    return row->layout->roads ||
           (!is_empty(row, HX_ROUTE_TYPE) &&
            hx_route_find_word(HX_ROUTE_TYPE, text_of(row, HX_ROUTE_TYPE).text, &type) &&
            type != HEXA_ROAD_NORMAL);
}

static hexa_status read_axis(const hx_route_row *row, hx_route_field axis, double *value) {
    if (axis != HX_ROUTE_Z && is_empty(row, axis)) {
        return refuse(row, axis, "is missing");
    }
    return hx_route_read_number(row, axis, value);
}

// Split at its decimal commas, a row is too long and has a number beyond the header's end.
static hexa_status check_width(const hx_route_row *row) {
    int width = row->layout->width;
    if (width == 0 || row->cells->count <= width || row->layout->rows.delimiter != ',') {
        return HEXA_OK;
    }
    hx_csv_number number;
    for (int axis = HX_ROUTE_X; axis <= HX_ROUTE_Y; axis++) {
        if (hx_csv_number_at(row->cells, row->layout->columns[axis], &number) && number.mark) {
            return HEXA_OK;
        }
    }
    return hx_fail(HEXA_ERROR_FORMAT, "",
                   "is ambiguous: it has more cells than the header; quote any decimal commas");
}

hexa_status hx_route_read_point(const hx_route_row *row, hexa_road_point *point) {
    *point = hexa_road_point_line(0, 0);
    HX_TRY(check_width(row));
    HX_TRY(read_axis(row, HX_ROUTE_X, &point->position.x));
    HX_TRY(read_axis(row, HX_ROUTE_Y, &point->position.y));
    HX_TRY(read_axis(row, HX_ROUTE_Z, &point->position.z));
    return has_road_fields(row) ? read_road_fields(row, point) : HEXA_OK;
}
