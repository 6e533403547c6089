// The defaults and the checks of road points and routes.
#include "base/check.h"
#include "base/geo.h"
#include "route/edge.h"
#include "route/pace.h"

hexa_road_point hexa_road_point_line(double x, double y) {
    return (hexa_road_point){
        .cookie = HX_COOKIE(hexa_road_point),
        .position = {x, y, 0},
        .radius = HEXA_UNLIMITED,
        .interval = 3,
        .speed = 10,
        .cars = UINT32_MAX,
    };
}

hexa_road_point hexa_road_point_bend(double x, double y, bool clockwise) {
    hexa_road_point point = hexa_road_point_line(x, y);
    point.move = HEXA_ROAD_BEND;
    point.clockwise = clockwise;
    return point;
}

hexa_route_def hexa_route_def_default(void) {
    return (hexa_route_def){
        .cookie = HX_COOKIE(hexa_route_def),
        .corner_radius = HEXA_UNLIMITED,
        .name = "",
        .frame = hexa_pose_identity(),
    };
}

hexa_road_point hx_route_def_point(const hexa_route_def *def, int index) {
    hexa_road_point point = def->points ? def->points[index] : hexa_road_point_line(0, 0);
    point.position = hx_route_def_position(def, index);
    return point;
}

static hexa_status check_coordinate(const char *field, double value) {
    return hx_check(fabs(value) <= HEXA_MAX_ROUTE_EXTENT, field, "must be within 1e8 m", value);
}

static hexa_status check_radius(const char *field, double radius) {
    return hx_check(radius >= HX_SHORTEST_EDGE, field, "must be at least 1e-6 m", radius);
}

hexa_status hx_route_check_point(const hexa_road_point *point) {
    HX_REQUIRE_DEF(point);
    HX_TRY(check_coordinate("x", point->position.x));
    HX_TRY(check_coordinate("y", point->position.y));
    HX_TRY(check_coordinate("z", point->position.z));
    HX_TRY(hx_check_index("type", point->type, HEXA_ROAD_AI_START + 1));
    HX_TRY(hx_check_index("move", point->move, HEXA_ROAD_BEND + 1));
    HX_TRY(hx_check_index("direction", point->direction, HEXA_ROAD_LEFT + 1));
    HX_TRY(check_radius("radius", point->radius));
    HX_TRY(hx_check_non_negative("delay", point->delay));
    HX_TRY(hx_check_cap("interval", point->interval));
    if (point->type != HEXA_ROAD_AI_START) {
        return hx_check_non_negative("speed", point->speed);
    }
    HX_TRY(hx_check_magnitude("speed", point->speed));
    return hx_check(point->cars != 0, "cars", "must allow a kind of car", 0);
}

static hexa_status check_point_of(const hexa_route_def *def, int index) {
    hexa_road_point point = hx_route_def_point(def, index);
    HX_TRY(hx_route_check_point(&point));
    if (point.move == HEXA_ROAD_BEND && def->smoothing != HEXA_SMOOTH_NONE) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "move", "must be a line in a smoothed route");
    }
    return HEXA_OK;
}

static hexa_status check_name(const char *name) {
    HX_REQUIRE(name);
    for (size_t i = 0; name[i]; i++) {
        if (i == HEXA_MAX_ROUTE_NAME || (unsigned char)name[i] < ' ') {
            return hx_with_name(hx_fail(HEXA_ERROR_ARGUMENT, "name",
                                        "must be at most 63 bytes, with no control characters"),
                                name);
        }
    }
    return HEXA_OK;
}

static hexa_status check_points(const hexa_route_def *def) {
    if (def->point_count > HEXA_MAX_ROAD_POINTS) {
        return hx_fail_value(HEXA_ERROR_LIMIT, "point_count", "must be at most 2000000",
                             def->point_count);
    }
    HX_TRY(hx_check(def->point_count >= 2, "point_count", "must be at least 2", def->point_count));
    if (!def->points == !def->waypoints) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "points", "or waypoints must be given, but not both");
    }
    for (int i = 0; i < def->point_count; i++) {
        HX_TRY(hx_at_index(check_point_of(def, i), i));
    }
    if (hx_edge_first(def) == HX_NO_EDGE) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "points", "must not all be in one place");
    }
    return HEXA_OK;
}

static hexa_status check_frame(hexa_pose frame) {
    HX_TRY(hx_check_pose("frame", frame));
    HX_TRY(check_coordinate("frame", hexa_vec3_length(frame.position)));
    double squared = hexa_quat_mul(frame.rotation, hexa_quat_invert(frame.rotation)).w;
    return hx_check(fabs(squared - 1) < 1e-5, "frame", "must have a rotation of unit length",
                    sqrt(squared));
}

hexa_status hx_route_check_def(const hexa_route_def *def) {
    HX_TRY(check_name(def->name));
    HX_TRY(hx_check_index("smoothing", def->smoothing, HEXA_SMOOTH_CORNERS + 1));
    HX_TRY(check_radius("corner_radius", def->corner_radius));
    HX_TRY(check_frame(def->frame));
    HX_TRY(hx_geo_check(def->origin));
    return check_points(def);
}
