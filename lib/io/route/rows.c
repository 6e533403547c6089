// The rows of a table, gathered into routes.
#include <string.h>

#include "base/error.h"
#include "io/route/draft.h"

typedef struct table {
    hx_route_reader *in;
    hx_route_layout layout;
    hx_route_marks marks;
    hx_csv_text label; // in the column "route"
} table;

static hexa_status contradiction(hx_route_field field) {
    return hx_fail(HEXA_ERROR_FORMAT, hx_route_field_names[field],
                   "contradicts an earlier row of the same route");
}

static hexa_status read_choice(const hx_route_row *row, hx_route_field field, int *choice) {
    int before = *choice;
    HX_TRY(hx_route_read_word(row, field, choice));
    return before == HX_UNSTATED || before == *choice ? HEXA_OK : contradiction(field);
}

static hexa_status read_amount(const hx_route_row *row, hx_route_field field, double *amount) {
    double before = *amount;
    HX_TRY(hx_route_read_number(row, field, amount));
    return isnan(before) || before == *amount ? HEXA_OK : contradiction(field);
}

// What holds for a whole route may stand on any of its rows, or on all of them.
static hexa_status read_settings(const hx_route_row *row, hx_route_draft *route) {
    HX_TRY(read_choice(row, HX_ROUTE_LOOP, &route->loop));
    HX_TRY(read_choice(row, HX_ROUTE_SMOOTHING, &route->smoothing));
    HX_TRY(read_amount(row, HX_ROUTE_CORNER_RADIUS, &route->numbers[HX_ROUTE_CORNER_RADIUS]));
    for (hx_route_field field = HX_ROUTE_FRAME; field < HX_ROUTE_FIELDS; field++) {
        HX_TRY(read_amount(row, field, &route->numbers[field]));
    }
    if (!route->name.text[0]) {
        route->name = hx_csv_text_at(row->cells, row->layout->columns[HX_ROUTE_NAME]);
    }
    return HEXA_OK;
}

static hexa_status read_row(table *from, const hx_csv_row *cells) {
    hx_route_row row = {&from->layout, cells, &from->marks};
    hexa_road_point point;
    HX_TRY(hx_route_read_point(&row, &point));
    if (from->layout.roads) {
        HX_TRY(read_settings(&row, &from->in->draft));
    }
    return hx_route_add_point(from->in, point, cells->line);
}

static hexa_status finish_route(table *from) {
    if (from->layout.columns[HX_ROUTE_NAME] == HX_NO_COLUMN) {
        from->in->draft.name = from->label;
    }
    return hx_route_finish_draft(from->in);
}

// A new label begins a new route, and an empty one goes on with the last.
static hexa_status read_label(table *from, const hx_csv_row *cells) {
    hx_csv_text label = hx_csv_text_at(cells, from->layout.columns[HX_ROUTE_ROUTE]);
    if (!label.text[0] || strcmp(label.text, from->label.text) == 0) {
        return HEXA_OK;
    }
    if (from->in->draft.points.count > 0) {
        HX_TRY(finish_route(from));
    }
    from->label = label;
    return HEXA_OK;
}

hexa_status hx_route_read_table(hx_route_reader *in, const char *text) {
    table from = {.in = in};
    HX_TRY(hx_route_find_layout(text, &from.layout));
    in->roads = from.layout.roads;
    in->geographic = from.layout.geographic;
    in->has_unit = from.layout.has_unit;
    hx_csv_cursor cursor = from.layout.rows;
    hx_csv_row cells;
    while (hx_csv_next_filled(&cursor, &cells)) {
        HX_TRY(read_label(&from, &cells));
        HX_TRY(hx_route_blame_line(read_row(&from, &cells), cells.line));
    }
    HX_TRY(hx_route_check_marks(&from.marks, cursor.delimiter));
    return finish_route(&from);
}
