// The rows of a route file, gathered into routes.
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/check.h"
#include "base/scalar.h"
#include "io/file.h"
#include "io/route/table.h"
#include "io/text.h"

#define UNSTATED (-1)

// A route whose rows are being read.
typedef struct draft {
    HX_ARRAY(hexa_road_point) points;
    HX_ARRAY(long) lines; // of each point
    hx_csv_text label;    // in the column "route"
    hx_csv_text name;
    int loop;
    int smoothing;
    double corner_radius; // NAN if unstated
} draft;

typedef struct reader {
    hexa_route_file_def def;
    hx_route_layout layout;
    hx_route_marks marks;
    draft draft;
    HX_ARRAY(hexa_route *) routes;
    int rows;
} reader;

hexa_route_file_def hexa_route_file_def_default(void) {
    return (hexa_route_file_def){
        .cookie = HX_COOKIE(hexa_route_file_def),
        .smoothing = HEXA_SMOOTH_THROUGH,
        .corner_radius = HEXA_UNLIMITED,
    };
}

static void begin_draft(draft *route) {
    route->points.count = route->lines.count = 0;
    route->label = route->name = (hx_csv_text){{0}};
    route->loop = route->smoothing = UNSTATED;
    route->corner_radius = (double)NAN;
}

static hexa_vec3 level_span(const hexa_road_point *from, const hexa_road_point *to) {
    return (hexa_vec3){to->position.x - from->position.x, to->position.y - from->position.y, 0};
}

// A last point that is rounded differently from the first still repeats it.
static bool repeats_first(const draft *route, bool exactly) {
    const hexa_road_point *first = route->points.items;
    const hexa_road_point *last = first + route->points.count - 1;
    if (route->points.count < 3 || last->type != HEXA_ROAD_NORMAL) {
        return false;
    }
    double spacing = hx_min(hexa_vec3_length(level_span(first, first + 1)),
                            hexa_vec3_length(level_span(last - 1, last)));
    return hexa_vec3_length(level_span(last, first)) <= (exactly ? 1e-6 : 0.01 * spacing);
}

// The waypoints head for their first one, and stop about one step short of it.
static bool leads_back(const draft *route) {
    const hexa_road_point *first = route->points.items;
    const hexa_road_point *last = first + route->points.count - 1;
    double length = 0;
    double longest = 0;
    for (const hexa_road_point *point = first; point < last; point++) {
        double edge = hexa_vec3_length(level_span(point, point + 1));
        length += edge;
        longest = hx_max(longest, edge);
    }
    hexa_vec3 gap = level_span(last, first);
    hexa_vec3 heading = hexa_vec3_normalize(level_span(last - 1, last));
    double way = hexa_vec3_length(gap);
    return last->type != HEXA_ROAD_END && way <= 1.5 * longest && way <= length / 4.5 &&
           hexa_vec3_dot(gap, heading) > 0.25 * way;
}

static bool is_loop(const reader *in) {
    if (in->draft.loop != UNSTATED) {
        return in->draft.loop != 0;
    }
    if (in->def.closure != HEXA_CLOSURE_AUTO) {
        return in->def.closure == HEXA_CLOSURE_LOOP;
    }
    return repeats_first(&in->draft, in->layout.roads) ||
           (!in->layout.roads && leads_back(&in->draft));
}

static hexa_route_def describe(const reader *in) {
    const draft *route = &in->draft;
    hexa_route_def def = hexa_route_def_default();
    def.points = route->points.items;
    def.loop = is_loop(in);
    def.point_count =
        route->points.count - (def.loop && !in->layout.roads && repeats_first(route, false));
    def.smoothing = in->layout.roads ? HEXA_SMOOTH_NONE : in->def.smoothing;
    if (route->smoothing != UNSTATED) {
        def.smoothing = (hexa_route_smoothing)route->smoothing;
    }
    def.corner_radius = isnan(route->corner_radius) ? in->def.corner_radius : route->corner_radius;
    bool named = in->layout.columns[HX_ROUTE_NAME] != HX_NO_COLUMN;
    def.name = named ? route->name.text : route->label.text;
    return def;
}

// A value that the route refuses is a fault of the file, at the line of its point.
static hexa_status blame_line(hexa_status status, long line) {
    if (status != HEXA_ERROR_ARGUMENT) {
        return hx_in_file(status, NULL, line);
    }
    hexa_error error = *hexa_error_last();
    error.status = HEXA_ERROR_FORMAT;
    error.index = -1;
    error.line = line;
    return hx_error_restore(&error);
}

static hexa_status finish_draft(reader *in) {
    const draft *route = &in->draft;
    if (route->points.count < 2) {
        return blame_line(hx_fail(HEXA_ERROR_FORMAT, "", "needs at least two points for a route"),
                          route->points.count > 0 ? route->lines.items[0] : 0);
    }
    if (!HX_RESERVE(in->routes, in->routes.count + 1)) {
        return hx_fail_memory();
    }
    hexa_route_def def = describe(in);
    hexa_route *made = NULL;
    hexa_status status = hexa_route_create(&def, &made);
    if (status != HEXA_OK) {
        long index = hexa_error_last()->index;
        return blame_line(status, route->lines.items[index > 0 ? index : 0]);
    }
    HX_PUT(in->routes, made);
    begin_draft(&in->draft);
    return HEXA_OK;
}

static hexa_status contradiction(hx_route_field field) {
    return hx_fail(HEXA_ERROR_FORMAT, hx_route_field_names[field],
                   "contradicts an earlier row of the same route");
}

static hexa_status read_choice(const hx_route_row *row, hx_route_field field, int *choice) {
    int before = *choice;
    HX_TRY(hx_route_read_word(row, field, choice));
    return before == UNSTATED || before == *choice ? HEXA_OK : contradiction(field);
}

// What holds for a whole route may stand on any of its rows, or on all of them.
static hexa_status read_settings(const hx_route_row *row, draft *route) {
    HX_TRY(read_choice(row, HX_ROUTE_LOOP, &route->loop));
    HX_TRY(read_choice(row, HX_ROUTE_SMOOTHING, &route->smoothing));
    double before = route->corner_radius;
    HX_TRY(hx_route_read_number(row, HX_ROUTE_CORNER_RADIUS, &route->corner_radius));
    if (!isnan(before) && before != route->corner_radius) {
        return contradiction(HX_ROUTE_CORNER_RADIUS);
    }
    if (!route->name.text[0]) {
        route->name = hx_csv_text_at(row->cells, row->layout->columns[HX_ROUTE_NAME]);
    }
    return HEXA_OK;
}

static bool same_point(const hexa_road_point *a, const hexa_road_point *b) {
    return hexa_vec3_distance(a->position, b->position) == 0 && a->type == b->type &&
           a->move == b->move && a->clockwise == b->clockwise && a->radius == b->radius &&
           a->direction == b->direction && a->delay == b->delay && a->interval == b->interval &&
           a->speed == b->speed && a->cars == b->cars;
}

static hexa_status read_row(reader *in, const hx_csv_row *cells) {
    if (++in->rows > HEXA_MAX_ROAD_POINTS) {
        return hx_fail(HEXA_ERROR_LIMIT, "", "has more than 2000000 points");
    }
    hx_route_row row = {&in->layout, cells, &in->marks};
    draft *route = &in->draft;
    hexa_road_point point;
    HX_TRY(hx_route_read_point(&row, &point));
    if (in->layout.roads) {
        HX_TRY(read_settings(&row, route));
    }
    int count = route->points.count;
    if (count > 0 && same_point(&point, &route->points.items[count - 1])) {
        return HEXA_OK;
    }
    bool added = HX_APPEND(route->points, point) && HX_APPEND(route->lines, cells->line);
    return added ? HEXA_OK : hx_fail_memory();
}

// A new label begins a new route, and an empty one goes on with the last.
static hexa_status read_label(reader *in, const hx_csv_row *cells) {
    hx_csv_text label = hx_csv_text_at(cells, in->layout.columns[HX_ROUTE_ROUTE]);
    if (!label.text[0] || strcmp(label.text, in->draft.label.text) == 0) {
        return HEXA_OK;
    }
    if (in->draft.points.count > 0) {
        HX_TRY(finish_draft(in));
    }
    in->draft.label = label;
    return HEXA_OK;
}

static hexa_status read_routes(reader *in, const char *text) {
    HX_TRY(hx_route_find_layout(text, &in->layout));
    begin_draft(&in->draft);
    hx_csv_cursor cursor = in->layout.rows;
    hx_csv_row cells;
    while (hx_csv_next_filled(&cursor, &cells)) {
        HX_TRY(read_label(in, &cells));
        HX_TRY(blame_line(read_row(in, &cells), cells.line));
    }
    HX_TRY(hx_route_check_marks(&in->marks, cursor.delimiter));
    return finish_draft(in);
}

static hexa_status check_request(const hexa_route_file_def *def, hexa_route *const *routes,
                                 int capacity) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_index("closure", def->closure, HEXA_CLOSURE_LOOP + 1));
    HX_TRY(hx_check_index("smoothing", def->smoothing, HEXA_SMOOTH_CORNERS + 1));
    HX_TRY(hx_check(def->corner_radius >= 1e-6, "corner_radius", "must be at least 1e-6 m",
                    def->corner_radius));
    HX_TRY(hx_check(capacity >= 0, "capacity", "must not be negative", capacity));
    if (capacity > 0) {
        HX_REQUIRE(routes);
    }
    return HEXA_OK;
}

// Before any decoding, so that the refusal is quick.
static hexa_status check_lines(const char *bytes, size_t size, const char *name) {
    long lines = 0;
    for (const char *end = bytes + size; (bytes = memchr(bytes, '\n', (size_t)(end - bytes)));
         bytes++) {
        if (++lines > HEXA_MAX_ROUTE_LINES) {
            return hx_in_file(hx_fail(HEXA_ERROR_LIMIT, "", "has more than 2100000 lines"), name,
                              0);
        }
    }
    return HEXA_OK;
}

// Hands over the first `kept` routes, and frees all else.
static void close_reader(reader *in, hexa_route **routes, int kept) {
    for (int i = 0; i < in->routes.count; i++) {
        if (i < kept) {
            routes[i] = in->routes.items[i];
        } else {
            hexa_route_destroy(in->routes.items[i]);
        }
    }
    free(in->routes.items);
    free(in->draft.points.items);
    free(in->draft.lines.items);
}

hexa_status hexa_route_parse(const void *bytes, size_t size, const char *name,
                             const hexa_route_file_def *def, hexa_route **routes, int capacity,
                             int *count) {
    HX_REQUIRE(bytes);
    reader in = {.def = def ? *def : hexa_route_file_def_default()};
    HX_TRY(check_request(&in.def, routes, capacity));
    HX_TRY(hx_check_file_size(name, size, HEXA_MAX_ROUTE_BYTES));
    HX_TRY(check_lines(bytes, size, name));
    hx_buffer text = {0};
    HX_TRY(hx_text_decode(bytes, size, name, &text));
    hexa_status status = read_routes(&in, text.data);
    hx_buffer_free(&text);
    if (status == HEXA_OK && !count && in.routes.count != capacity) {
        status =
            hx_fail_value(HEXA_ERROR_FORMAT, "",
                          "holds another number of routes than was asked for", in.routes.count);
    }
    if (status == HEXA_OK && count) {
        *count = in.routes.count;
    }
    close_reader(&in, routes, status == HEXA_OK ? capacity : 0);
    return hx_in_file(status, name, hexa_error_last()->line);
}

hexa_status hexa_route_load(const char *path, const hexa_route_file_def *def, hexa_route **routes,
                            int capacity, int *count) {
    HX_REQUIRE(path);
    hx_buffer bytes = {0};
    HX_TRY(hx_file_read(path, HEXA_MAX_ROUTE_BYTES, &bytes));
    hexa_status status = hexa_route_parse(bytes.data ? bytes.data : "", bytes.size, path, def,
                                          routes, capacity, count);
    hx_buffer_free(&bytes);
    return status;
}
