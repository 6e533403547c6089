// A route's insides: its points, and the lines and arcs between them.
#ifndef HEXA_ROUTE_ROUTE_H
#define HEXA_ROUTE_ROUTE_H

#include <hexa/route.h>

#define HX_MAX_EDGE_SEGMENTS 5 // from one point to the next

// A line or an arc, as it begins. It ends where the next one begins.
typedef struct hx_segment {
    double distance;
    hexa_vec3 position;
    double heading;
    double curvature;
    double slope;
    bool reverse;
} hx_segment;

struct hexa_route {
    hexa_route_def def;
    char name[HEXA_MAX_ROUTE_NAME + 1];
    double *distances;    // of each point
    hx_segment *segments; // and one more, whose distance is the length
    int segment_count;
    double length;
    double lap_turn;  // the heading that a loop gains in a lap
    hexa_vec3 extent; // of its points along each axis
    bool reverses;    // somewhere
};

hexa_status hx_route_check_def(const hexa_route_def *def);
hexa_status hx_route_check_point(const hexa_road_point *point);

// These two are in the route's frame.
hexa_road_point hx_route_def_point(const hexa_route_def *def, int index);

static inline hexa_vec3 hx_route_def_position(const hexa_route_def *def, int index) {
    hexa_vec3 given = def->points ? def->points[index].position : def->waypoints[index];
    return def->world_points ? hexa_pose_unapply(def->frame, given) : given;
}

static inline bool hx_route_def_reverses(const hexa_route_def *def, int index) {
    return def->points && def->points[index].reverse;
}

static inline hexa_road_type hx_route_def_type(const hexa_route_def *def, int index) {
    return def->points ? def->points[index].type : HEXA_ROAD_NORMAL;
}

static inline double hx_segment_end(const hx_segment *segment) {
    return segment[1].distance;
}

// The size of the angle at which one segment meets the next.
static inline double hx_segment_corner(const hx_segment *from, const hx_segment *to) {
    double heading = from->heading + from->curvature * (hx_segment_end(from) - from->distance);
    return fabs(hexa_angle_wrap(to->heading - heading));
}

// The same line or arc, begun `way` metres further on.
hx_segment hx_segment_advance(const hx_segment *segment, double way);

// The lap that holds a distance: always 0 on an open route.
double hx_route_lap(const hexa_route *route, double distance);

// The segment that holds a distance within one lap.
int hx_route_find_segment(const hexa_route *route, double distance);

// The first place beyond `distance` at which the way of driving changes, or HEXA_UNLIMITED.
double hx_route_next_cusp(const hexa_route *route, double distance);

// A point seen from above a place on a route: x ahead, y to the left.
hexa_vec3 hx_seen_from(hexa_vec3 origin, double heading, hexa_vec3 point);

// Takes a sample from the route's frame, in which the next three work, into the world.
hexa_route_sample hx_route_place(const hexa_route *route, hexa_route_sample sample);

hexa_route_sample hx_route_sample(const hexa_route *route, double distance);
hexa_route_sample hx_segment_sample(const hx_segment *segment, double distance);
hexa_route_projection hx_route_project(const hexa_route *route, hexa_vec3 point, double around,
                                       double window);

#endif
