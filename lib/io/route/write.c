// Routes as a route file. A cell that holds its default is left empty, so the rest stand out.
#include "base/check.h"
#include "io/file.h"
#include "io/route/table.h"
#include "route/route.h"

static void write_number(hx_buffer *out, double value, bool wanted) {
    hx_buffer_text(out, ",");
    if (wanted) {
        hx_buffer_number(out, value);
    }
}

static void write_word(hx_buffer *out, hx_route_field field, int value, bool wanted) {
    hx_buffer_text(out, ",");
    hx_buffer_text(out, wanted ? hx_route_word(field, value) : "");
}

static void write_cars(hx_buffer *out, uint32_t cars) {
    hx_buffer_text(out, cars == 0 ? ",none" : ",");
    const char *space = "";
    for (unsigned kind = 0; cars != UINT32_MAX && kind < 32; kind++) {
        if (cars >> kind & 1U) {
            hx_buffer_printf(out, "%s%u", space, kind);
            space = " ";
        }
    }
}

static void write_point(hx_buffer *out, const hexa_road_point *point) {
    hexa_road_point plain = hexa_road_point_line(0, 0);
    bool passenger = point->type == HEXA_ROAD_GREETING || point->type == HEXA_ROAD_GOODBYE;
    bool traffic = point->type == HEXA_ROAD_AI_START;
    hx_buffer_number(out, point->position.x);
    write_number(out, point->position.y, true);
    write_number(out, point->position.z, true);
    write_word(out, HX_ROUTE_TYPE, (int)point->type, true);
    write_word(out, HX_ROUTE_MOVE, (int)point->move, true);
    write_word(out, HX_ROUTE_CLOCKWISE, point->clockwise,
               point->move == HEXA_ROAD_BEND || point->clockwise);
    write_number(out, point->radius, point->radius != plain.radius);
    write_word(out, HX_ROUTE_DIRECTION, (int)point->direction,
               passenger || point->direction != plain.direction);
    write_number(out, point->delay, traffic || point->delay != plain.delay);
    write_number(out, point->interval, traffic || point->interval != plain.interval);
    write_number(out, point->speed, traffic || point->speed != plain.speed);
    write_cars(out, point->cars);
}

static void write_settings(hx_buffer *out, const hexa_route_def *def, int number) {
    hx_buffer_printf(out, ",%d,\"", number);
    for (const char *c = def->name; *c; c++) {
        hx_buffer_text(out, *c == '"' ? "\"" : "");
        hx_buffer_append(out, c, 1);
    }
    hx_buffer_text(out, "\"");
    write_word(out, HX_ROUTE_LOOP, def->loop, true);
    write_word(out, HX_ROUTE_SMOOTHING, (int)def->smoothing, true);
    write_number(out, def->corner_radius, isfinite(def->corner_radius));
}

static bool has_frame(const hexa_route_def *def) {
    hexa_quat q = def->frame.rotation;
    return hexa_vec3_length(def->frame.position) > 0 || q.w != 1 || q.x != 0 || q.y != 0 ||
           q.z != 0;
}

// The columns of version 2. The frame and the origin stand on the first row.
static void write_placing(hx_buffer *out, const hexa_route_def *def, const hexa_road_point *point,
                          bool first) {
    hexa_vec3 p = def->frame.position;
    hexa_quat q = def->frame.rotation;
    double numbers[] = {p.x,
                        p.y,
                        p.z,
                        q.w,
                        q.x,
                        q.y,
                        q.z,
                        def->origin.latitude_deg,
                        def->origin.longitude_deg,
                        def->origin.altitude};
    write_word(out, HX_ROUTE_REVERSE, point->reverse, point->reverse);
    for (int field = HX_ROUTE_FRAME; field < HX_ROUTE_FIELDS; field++) {
        write_number(out, numbers[field - HX_ROUTE_FRAME],
                     first && (field < HX_ROUTE_ORIGIN ? has_frame(def) : def->geographic));
    }
}

static int version_for(const hexa_route *const *routes, int count) {
    for (int i = 0; i < count; i++) {
        const hexa_route *route = routes[i];
        if (route && (route->reverses || route->def.geographic || has_frame(&route->def))) {
            return HX_ROUTE_VERSION;
        }
    }
    return 1;
}

static hexa_status write_route(hx_buffer *out, const hexa_route *route, int number, int version,
                               int *points) {
    hexa_route_def def;
    HX_TRY(hexa_route_get_def(route, &def));
    if ((*points += def.point_count) > HEXA_MAX_ROAD_POINTS) {
        return hx_fail(HEXA_ERROR_LIMIT, "routes", "have more than 2000000 points in all");
    }
    for (int i = 0; i < def.point_count; i++) {
        hexa_road_point point;
        HX_TRY(hexa_route_get_point(route, i, &point, NULL));
        write_point(out, &point);
        if (i == 0) {
            write_settings(out, &def, number);
        }
        hx_buffer_text(out, i == 0 ? "" : ",,,,,");
        if (version > 1) {
            write_placing(out, &def, &point, i == 0);
        }
        hx_buffer_text(out, "\n");
    }
    return HEXA_OK;
}

static hexa_status write_routes(hx_buffer *out, const hexa_route *const *routes, int count) {
    HX_REQUIRE(routes);
    HX_TRY(hx_check(count > 0, "count", "must be positive", count));
    int version = version_for(routes, count);
    int fields = version > 1 ? HX_ROUTE_FIELDS : HX_ROUTE_REVERSE;
    hx_buffer_printf(out, "%s,%d\n", HX_ROUTE_MAGIC, version);
    for (int field = 0; field < fields; field++) {
        hx_buffer_text(out, hx_route_field_names[field]);
        hx_buffer_text(out, field + 1 < fields ? "," : "\n");
    }
    int points = 0;
    for (int i = 0; i < count; i++) {
        HX_TRY(hx_at_index(write_route(out, routes[i], i + 1, version, &points), i));
    }
    HX_TRY(hx_buffer_status(out));
    return hx_check_file_size(NULL, out->size, HEXA_MAX_ROUTE_BYTES);
}

hexa_status hexa_route_save(const hexa_route *const *routes, int count, const char *path) {
    HX_REQUIRE(path);
    hx_buffer out = {0};
    hexa_status status = write_routes(&out, routes, count);
    status = status == HEXA_OK ? hx_file_write(path, &out) : status;
    hx_buffer_free(&out);
    return status;
}

hexa_status hexa_route_format(const hexa_route *const *routes, int count, char *text,
                              size_t capacity, size_t *length) {
    hx_buffer out = {0};
    hexa_status status = write_routes(&out, routes, count);
    status = status == HEXA_OK ? hx_buffer_copy_out(&out, text, capacity, length) : status;
    hx_buffer_free(&out);
    return status;
}
