// A pen that lays down a route's lines and arcs, leg by leg.
#ifndef HEXA_ROUTE_PEN_H
#define HEXA_ROUTE_PEN_H

#include "route/leg.h"

typedef struct hx_pen {
    hx_segment *segments; // null in a dry run, which only counts
    int count;
    hx_segment tip;
    bool on_line; // the last segment is a line of this leg, which another line extends
} hx_pen;

// Lays down a whole route. `distances` takes each point's, and is null in a dry run.
hexa_status hx_pen_trace(hx_pen *pen, const hexa_route_def *def, double *distances);

// Begins a leg, at the equal of `heading` that is nearest to the last one.
void hx_pen_begin(hx_pen *pen, hexa_vec3 position, double heading);

void hx_pen_line(hx_pen *pen, double length);
void hx_pen_arc(hx_pen *pen, double length, double turn);

// Two arcs along a chord. They leave at the angle `entry` to it and arrive at the angle `exit`.
void hx_pen_biarc(hx_pen *pen, double chord, double entry, double exit);

// One leg, for each kind of smoothing.
hexa_status hx_pen_move(hx_pen *pen, const hexa_route_def *def, int leg);
void hx_pen_pass_through(hx_pen *pen, const hexa_route_def *def, int leg);
void hx_pen_round_corners(hx_pen *pen, const hexa_route_def *def, int leg);

#endif
