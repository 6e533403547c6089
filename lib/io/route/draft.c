#include "io/route/draft.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/scalar.h"
#include "route/route.h"

void hx_route_begin_draft(hx_route_draft *draft) {
    draft->points.count = draft->lines.count = 0;
    draft->name = (hx_csv_text){{0}};
    draft->loop = draft->smoothing = HX_UNSTATED;
    for (int field = 0; field < HX_ROUTE_FIELDS; field++) {
        draft->numbers[field] = (double)NAN;
    }
}

static bool same_point(const hexa_road_point *a, const hexa_road_point *b) {
    return hexa_vec3_distance(a->position, b->position) == 0 && a->type == b->type &&
           a->move == b->move && a->clockwise == b->clockwise && a->radius == b->radius &&
           a->direction == b->direction && a->delay == b->delay && a->interval == b->interval &&
           a->speed == b->speed && a->cars == b->cars && a->reverse == b->reverse;
}

// All of a file's routes share one origin, so that they keep their places among each other.
static hexa_status project(hx_route_reader *in, hexa_vec3 *position) {
    hexa_geo_point place = {position->y, position->x, position->z};
    in->origin = in->point_count == 1 ? place : in->origin;
    return hexa_geo_to_local(in->origin, place, position);
}

hexa_status hx_route_add_point(hx_route_reader *in, hexa_road_point point, long line) {
    if (++in->point_count > HEXA_MAX_ROAD_POINTS) {
        return hx_fail(HEXA_ERROR_LIMIT, "", "has more than 2000000 points");
    }
    HX_TRY(in->geographic ? project(in, &point.position) : HEXA_OK);
    HX_TRY(hx_route_check_point(&point));
    hx_route_draft *route = &in->draft;
    int count = route->points.count;
    if (count > 0 && same_point(&point, &route->points.items[count - 1])) {
        return HEXA_OK;
    }
    bool added = HX_APPEND(route->points, point) && HX_APPEND(route->lines, line);
    return added ? HEXA_OK : hx_fail_memory();
}

static hexa_vec3 level_span(const hexa_road_point *from, const hexa_road_point *to) {
    return (hexa_vec3){to->position.x - from->position.x, to->position.y - from->position.y, 0};
}

// A last point that is rounded differently from the first still repeats it.
static bool repeats_first(const hx_route_draft *route, bool exactly) {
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
static bool leads_back(const hx_route_draft *route) {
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
    double distance = hexa_vec3_length(gap);
    return last->type != HEXA_ROAD_END && distance <= 1.5 * longest && distance <= length / 4.5 &&
           hexa_vec3_dot(gap, heading) > 0.25 * distance;
}

// A GPS recording often ends near its start, which alone does not make it a loop.
static bool is_loop(const hx_route_reader *in) {
    if (in->draft.loop != HX_UNSTATED) {
        return in->draft.loop != 0;
    }
    if (in->def.closure != HEXA_CLOSURE_AUTO) {
        return in->def.closure == HEXA_CLOSURE_LOOP;
    }
    return repeats_first(&in->draft, in->roads) ||
           (!in->roads && !in->geographic && leads_back(&in->draft));
}

// A tiny track far from the origin, where latitudes and longitudes lie.
static bool may_be_degrees(const hx_route_draft *route) {
    const hexa_road_point *first = route->points.items;
    double extent = 0;
    double length = 0;
    for (int i = 1; i < route->points.count; i++) {
        extent = hx_max(extent, hexa_vec3_length(level_span(first, first + i)));
        length += hexa_vec3_length(level_span(first + i - 1, first + i));
    }
    double x = fabs(first->position.x);
    double y = fabs(first->position.y);
    bool tiny = extent < 0.1 || (extent < 1 && length < 0.002 * route->points.count);
    return tiny && extent > 0 && hx_hypot(x, y) > 20 * extent && hx_max(x, y) <= 180 &&
           hx_min(x, y) <= 90;
}

// Copies those `numbers` that are not NAN into `values`, and returns whether there were any.
static bool take_stated(const double *numbers, double *values, int count) {
    bool any = false;
    for (int i = 0; i < count; i++) {
        any = any || !isnan(numbers[i]);
        values[i] = isnan(numbers[i]) ? values[i] : numbers[i];
    }
    return any;
}

static void place_route(const hx_route_reader *in, hexa_route_def *def) {
    double f[7] = {0, 0, 0, 1, 0, 0, 0};
    bool framed = take_stated(&in->draft.numbers[HX_ROUTE_FRAME], f, 7);
    def->frame = framed ? (hexa_pose){{f[0], f[1], f[2]}, {f[3], f[4], f[5], f[6]}} : in->def.frame;
    def->world_points = in->def.world_points && !framed && !in->geographic;
    double origin[3] = {0, 0, 0};
    def->geographic = take_stated(&in->draft.numbers[HX_ROUTE_ORIGIN], origin, 3) || in->geographic;
    def->origin = in->geographic ? in->origin : (hexa_geo_point){origin[0], origin[1], origin[2]};
}

// From here on the points are in the route's own frame, in which loops are judged.
static void localize(hx_route_draft *route, hexa_route_def *def) {
    for (int i = 0; def->world_points && i < route->points.count; i++) {
        route->points.items[i].position = hx_route_def_position(def, i);
    }
    def->world_points = false;
}

static hexa_route_def describe(hx_route_reader *in) {
    hx_route_draft *route = &in->draft;
    hexa_route_def def = hexa_route_def_default();
    def.points = route->points.items;
    place_route(in, &def);
    localize(route, &def);
    def.loop = is_loop(in);
    def.point_count = route->points.count - (def.loop && !in->roads && repeats_first(route, false));
    def.smoothing = in->roads ? HEXA_SMOOTH_NONE : in->def.smoothing;
    if (route->smoothing != HX_UNSTATED) {
        def.smoothing = (hexa_route_smoothing)route->smoothing;
    }
    def.corner_radius = in->def.corner_radius;
    take_stated(&route->numbers[HX_ROUTE_CORNER_RADIUS], &def.corner_radius, 1);
    def.name = route->name.text;
    return def;
}

hexa_status hx_route_blame_line(hexa_status status, long line) {
    if (status != HEXA_ERROR_ARGUMENT) {
        return hx_in_file(status, NULL, line);
    }
    hexa_error error = *hexa_error_last();
    error.status = HEXA_ERROR_FORMAT;
    error.index = -1;
    error.line = line;
    return hx_error_restore(&error);
}

static hexa_status make_route(hx_route_reader *in, hexa_route **route) {
    if (in->draft.points.count < 2) {
        return hx_fail(HEXA_ERROR_FORMAT, "", "needs at least two points for a route");
    }
    if (!in->roads && !in->geographic && !in->has_unit && may_be_degrees(&in->draft)) {
        return hx_fail(
            HEXA_ERROR_FORMAT, "",
            "may be in degrees: head its columns latitude and longitude, or else x_m and y_m");
    }
    hexa_route_def def = describe(in);
    double tolerance = in->roads ? 0 : in->geographic ? in->def.gps_tolerance : in->def.tolerance;
    return tolerance > 0 ? hexa_route_fit(&def, tolerance, route) : hexa_route_create(&def, route);
}

hexa_status hx_route_finish_draft(hx_route_reader *in) {
    if (!HX_RESERVE(in->routes, in->routes.count + 1)) {
        return hx_fail_memory();
    }
    hexa_route *made = NULL;
    hexa_status status = make_route(in, &made);
    if (status != HEXA_OK) {
        long index = hexa_error_last()->index;
        return hx_route_blame_line(
            status, in->draft.lines.count > 0 ? in->draft.lines.items[index > 0 ? index : 0] : 0);
    }
    HX_PUT(in->routes, made);
    hx_route_begin_draft(&in->draft);
    return HEXA_OK;
}
