// Loading routes: the request, the limits and the choice of format.
#include <string.h>

#include "base/check.h"
#include "base/memory.h"
#include "io/file.h"
#include "io/route/draft.h"
#include "io/text.h"

hexa_route_file_def hexa_route_file_def_default(void) {
    return (hexa_route_file_def){
        .cookie = HX_COOKIE(hexa_route_file_def),
        .smoothing = HEXA_SMOOTH_THROUGH,
        .corner_radius = HEXA_UNLIMITED,
        .gps_tolerance = 3,
        .frame = hexa_pose_identity(),
    };
}

static hexa_status refuse_archive(const char *bytes, size_t size, const char *name) {
    const char *reason = NULL;
    if (size >= 4 && memcmp(bytes, "PK\3\4", 4) == 0) {
        reason = "is a zip archive, such as KMZ or a spreadsheet: export it as GPX or CSV";
    } else if (size >= 12 && memcmp(bytes + 8, ".FIT", 4) == 0) {
        reason = "is a FIT file: export it as GPX";
    }
    return reason ? hx_in_file(hx_fail(HEXA_ERROR_FORMAT, "", reason), name, 0) : HEXA_OK;
}

// A table's title may start with a bracket too.
static bool is_markup(const char *text) {
    return *text == '<' && (text[1] == '?' || text[1] == '!' || strstr(text, "</") ||
                            strstr(text, "/>") || hx_text_starts_with(text, "<gpx"));
}

static hexa_status read_routes(hx_route_reader *in, const char *text) {
    const char *start = text + strspn(text, " \t\n");
    hx_route_begin_draft(&in->draft);
    if (*start == '{' && strstr(start, "\":")) {
        return hx_fail(HEXA_ERROR_FORMAT, "", "is JSON or GeoJSON: export it as GPX or CSV");
    }
    return is_markup(start) ? hx_route_read_gpx(in, text) : hx_route_read_table(in, text);
}

static hexa_status check_request(const hexa_route_file_def *def, hexa_route *const *routes,
                                 int capacity) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_index("closure", def->closure, HEXA_CLOSURE_LOOP + 1));
    HX_TRY(hx_check_index("smoothing", def->smoothing, HEXA_SMOOTH_CORNERS + 1));
    HX_TRY(hx_check(def->corner_radius >= 1e-6, "corner_radius", "must be at least 1e-6 m",
                    def->corner_radius));
    HX_TRY(hx_check_within("tolerance", def->tolerance, 0, 1e6));
    HX_TRY(hx_check_within("gps_tolerance", def->gps_tolerance, 0, 1e6));
    HX_TRY(hx_check_pose("frame", def->frame));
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
static void close_reader(hx_route_reader *in, hexa_route **routes, int kept) {
    for (int i = 0; i < in->routes.count; i++) {
        if (i < kept) {
            routes[i] = in->routes.items[i];
        } else {
            hexa_route_destroy(in->routes.items[i]);
        }
    }
    hx_free(in->routes.items);
    hx_free(in->draft.points.items);
    hx_free(in->draft.lines.items);
}

hexa_status hexa_route_parse(const void *bytes, size_t size, const char *name,
                             const hexa_route_file_def *def, hexa_route **routes, int capacity,
                             int *count) {
    HX_REQUIRE(bytes);
    hx_route_reader in = {.def = def ? *def : hexa_route_file_def_default()};
    HX_TRY(check_request(&in.def, routes, capacity));
    HX_TRY(hx_check_file_size(name, size, HEXA_MAX_ROUTE_BYTES));
    HX_TRY(check_lines(bytes, size, name));
    HX_TRY(refuse_archive(bytes, size, name));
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
