#include "route/routes.h"

#include <stdlib.h>

#include "base/array.h"
#include "route/route.h"

static HX_ARRAY(hexa_route *) kept;

static void free_kept(void) {
    for (int i = 0; i < kept.count; i++) {
        hexa_route_destroy(kept.items[i]);
    }
    hx_free(kept.items);
}

const hexa_route *keep_route(hexa_route *route) {
    assert_true(kept.count > 0 || atexit(free_kept) == 0);
    assert_true(HX_APPEND(kept, route));
    return route;
}

const hexa_route *route_from(const hexa_route_def *def) {
    hexa_route *route = NULL;
    hexa_route_def framed = *def;
    framed.frame = scene_frame();
    assert_ok(hexa_route_create(&framed, &route));
    return keep_route(route);
}

const hexa_route *route_of(const hexa_road_point *points, int count, bool loop) {
    hexa_route_def def = hexa_route_def_default();
    def.points = points;
    def.point_count = count;
    def.loop = loop;
    return route_from(&def);
}

const hexa_route *straight_route(double length) {
    hexa_road_point points[] = {LINE(0, 0), LINE(length, 0)};
    return OPEN_ROUTE(points);
}

const hexa_route *figure_of_eight(double radius) {
    double r = radius;
    hexa_road_point points[] = {LEFT(0, 0),  LEFT(r, r),   LEFT(0, 2 * r),   LEFT(-r, r),
                                RIGHT(0, 0), RIGHT(r, -r), RIGHT(0, -2 * r), RIGHT(-r, -r)};
    return LOOP_ROUTE(points);
}

const hexa_route *two_bend_trip(void) {
    hexa_road_point points[] = {
        typed(LINE(0, 0), HEXA_ROAD_START),
        LEFT(20, 0),
        LINE(24, 4),
        typed(LINE(24, 14), HEXA_ROAD_GREETING),
        RIGHT(24, 24),
        LINE(27, 27),
        typed(LINE(42, 27), HEXA_ROAD_GOODBYE),
        typed(LINE(57, 27), HEXA_ROAD_END),
    };
    points[3].direction = HEXA_ROAD_LEFT;
    return OPEN_ROUTE(points);
}

const hexa_route *parking_route(void) {
    hexa_road_point points[] = {LINE(0, 0), reversed(LEFT(20, 0)), reversed(LINE(14, -6)),
                                LINE(14, -11)};
    return OPEN_ROUTE(points);
}

hexa_road_point reversed(hexa_road_point point) {
    point.reverse = true;
    return point;
}

hexa_route_sample sample_in_scene(hexa_route_sample sample) {
    sample.position = in_scene(sample.position);
    sample.frame = hexa_quat_mul(hexa_quat_invert(scene_frame().rotation), sample.frame);
    return sample;
}

hexa_road_point typed(hexa_road_point point, hexa_road_type type) {
    point.type = type;
    return point;
}

hexa_route_sample sample_at(const hexa_route *route, double distance) {
    hexa_route_sample sample;
    assert_ok(hexa_route_get_sample(route, distance, &sample));
    return sample_in_scene(sample);
}

double point_distance(const hexa_route *route, int index) {
    double distance = 0;
    assert_ok(hexa_route_get_point(route, index, NULL, &distance));
    return distance;
}

void assert_smooth(const hexa_route *route) {
    for (int i = 0; i < route->segment_count - !route->def.loop; i++) {
        double joint = hx_segment_end(&route->segments[i]);
        hexa_route_sample before = hx_segment_sample(&route->segments[i], joint);
        hexa_route_sample after = sample_at(route, joint);
        assert_vec3_near(after.position, before.position, 1e-9);
        assert_near(after.heading, before.heading, 1e-9);
    }
}
