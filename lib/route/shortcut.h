// Corners that are too sharp for a body, and the arcs on which it cuts across them.
#ifndef HEXA_ROUTE_SHORTCUT_H
#define HEXA_ROUTE_SHORTCUT_H

#include "route/route.h"

#define HX_SHORTCUT_REACH 3.0 // radii: how far from its corner an arc may begin or end

typedef struct hx_shortcut {
    double side;            // 1 to the left, -1 to the right, or 0 for no shortcut
    double way;             // until its arc must begin; HEXA_UNLIMITED for none
    hexa_route_sample exit; // the arc ends on the tangent there
} hx_shortcut;

// Whether a route has a place that is tighter than `radius`.
bool hx_route_is_tight(const hexa_route *route, double radius);

// The most pressing one between a place and the distance `until`.
hx_shortcut hx_shortcut_find(const hexa_route *route, hexa_route_sample from, double until,
                             double radius);

// The curvature that brings a body onto the exit's tangent. False if it has all but arrived.
bool hx_shortcut_steer(const hx_shortcut *cut, hexa_vec3 position, double heading, double radius,
                       double *curvature);

#endif
