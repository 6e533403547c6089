// Routes that several suites drive, and a check of any route's continuity.
#ifndef HEXA_TESTS_ROUTE_ROUTES_H
#define HEXA_TESTS_ROUTE_ROUTES_H

#include <hexa/route.h>

#include "support/upright.h"

#define LINE(x, y) hexa_road_point_line((x), (y))
#define LEFT(x, y) hexa_road_point_bend((x), (y), false)
#define RIGHT(x, y) hexa_road_point_bend((x), (y), true)

#define OPEN_ROUTE(points) route_of((points), HX_COUNT_OF(points), false)
#define LOOP_ROUTE(points) route_of((points), HX_COUNT_OF(points), true)

// Frees a route when the test ends, and returns it.
const hexa_route *keep_route(hexa_route *route);

// These routes are kept so, and sit in the scene's frame.
const hexa_route *route_from(const hexa_route_def *def);
const hexa_route *route_of(const hexa_road_point *points, int count, bool loop);
const hexa_route *straight_route(double length);

// From the origin along +x, round a circle to the left and then round one to the right.
const hexa_route *figure_of_eight(double radius);

// 20 m east, a left bend of radius 4, 20 m north with a greeting, a right bend of radius 3, and
// 30 m east with a goodbye.
const hexa_route *two_bend_trip(void);

// Forward along x past a bay, and then backward in a quarter circle of radius 6 into it, at 14,
// -11.
const hexa_route *parking_route(void);

hexa_road_point reversed(hexa_road_point point);
hexa_road_point typed(hexa_road_point point, hexa_road_type type);

// These two are in the scene's frame.
hexa_route_sample sample_in_scene(hexa_route_sample sample);
hexa_route_sample sample_at(const hexa_route *route, double distance);

double point_distance(const hexa_route *route, int index);

// Neither position nor heading jumps where two segments meet, nor at a loop's seam.
void assert_smooth(const hexa_route *route);

#endif
