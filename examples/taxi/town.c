#include "taxi/town.h"

#include <hexa/route_file.h>
#include <stdlib.h>

#include "common/report.h"
#include "taxi/town_text.h"

#define HEAD_START 20 // s for which the traffic has run when the taxi sets off

hexa_route_def route_def(const hexa_route *route) {
    hexa_route_def def;
    example_require(hexa_route_get_def(route, &def));
    return def;
}

hexa_route_sample route_at(const hexa_route *route, double distance) {
    hexa_route_sample sample;
    example_require(hexa_route_get_sample(route, distance, &sample));
    return sample;
}

double route_gap(const hexa_route *route, hexa_vec3 point, hexa_route_sample *nearest) {
    hexa_route_projection found;
    double middle = hexa_route_get_length(route) / 2;
    example_require(hexa_route_project(route, point, middle, HEXA_UNLIMITED, &found));
    if (nearest) {
        *nearest = found.sample;
    }
    return hypot(found.sample.position.x - point.x, found.sample.position.y - point.y);
}

bool route_is_level(const hexa_route *route) {
    hexa_road_point point = {0};
    double height = route_at(route, 0).position.z;
    for (int i = 0; i < route_def(route).point_count; i++) {
        example_require(hexa_route_get_point(route, i, &point, NULL));
        if (point.position.z != height) {
            return false;
        }
    }
    return true;
}

// The scene has z up, so each route's own frame is taken as the world's.
static void stand_upright(hexa_route **route, bool level) {
    hexa_route *old = *route;
    hexa_route_def def = route_def(old);
    hexa_road_point *points = example_resize(NULL, (size_t)def.point_count, sizeof *points);
    for (int i = 0; i < def.point_count; i++) {
        example_require(hexa_route_get_point(old, i, &points[i], NULL));
        points[i].position.z = level ? 0 : points[i].position.z;
    }
    def.points = points;
    def.waypoints = NULL;
    def.frame = hexa_pose_identity();
    example_require(hexa_route_create(&def, route));
    hexa_route_destroy(old);
    free(points);
}

static void open_traffic(taxi_town *town, bool give_way) {
    hexa_traffic_def def = hexa_traffic_def_default();
    def.routes = (const hexa_route *const *)town->routes;
    def.route_count = town->route_count;
    def.max_cars = TOWN_MAX_CARS;
    def.give_way = give_way;
    example_require(hexa_traffic_create(&def, &town->traffic));
    example_require(hexa_traffic_step(town->traffic, HEAD_START));
}

void town_load(taxi_town *town, town_request request) {
    const char *path = request.path;
    bool alone = request.alone;
    hexa_route_file_def file = hexa_route_file_def_default();
    if (request.tolerance > 0) {
        file.tolerance = file.gps_tolerance = request.tolerance;
    }
    int count = 0;
    int most = alone ? 1 : TOWN_MAX_ROUTES;
    example_require(path ? hexa_route_load(path, &file, town->routes, most, &count)
                         : hexa_route_parse(TOWN_TEXT, sizeof TOWN_TEXT - 1, "town.csv", NULL,
                                            town->routes, most, &count));
    if (alone && count > 1) {
        example_warn("%s holds %d routes: driving the first", path, count);
    } else if (count > TOWN_MAX_ROUTES) {
        example_refuse("%s holds %d routes, and a town has at most %d", path, count,
                       TOWN_MAX_ROUTES);
    }
    town->route_count = alone ? 1 : count;
    for (int i = 0; i < town->route_count; i++) {
        stand_upright(&town->routes[i], request.level);
    }
    if (!alone) {
        open_traffic(town, request.give_way);
    }
}

void town_free(taxi_town *town) {
    hexa_traffic_destroy(town->traffic);
    for (int i = 0; i < town->route_count; i++) {
        hexa_route_destroy(town->routes[i]);
    }
}
