// Lays down a route's lines and arcs, edge by edge.
#ifndef HEXA_ROUTE_BUILDER_H
#define HEXA_ROUTE_BUILDER_H

#include "route/edge.h"

typedef struct hx_route_builder {
    hx_segment *segments; // null in a dry run, which only counts
    int count;
    hx_segment tip;
    bool on_line; // the last segment is a line of this edge, which another line extends
} hx_route_builder;

// Lays down a whole route. `distances` takes each point's, and is null in a dry run.
hexa_status hx_lay_route(hx_route_builder *builder, const hexa_route_def *def, double *distances);

// Begins an edge. Whole turns are added to `heading`, to keep it continuous with the last edge's.
void hx_lay_begin(hx_route_builder *builder, hexa_vec3 position, double heading);

void hx_lay_line(hx_route_builder *builder, double length);
void hx_lay_arc(hx_route_builder *builder, double length, double turn);

// Two arcs along a chord. They leave at the angle `entry` to it and arrive at the angle `exit`.
void hx_lay_biarc(hx_route_builder *builder, double chord, double entry, double exit);

// One edge, for each kind of smoothing.
hexa_status hx_lay_move(hx_route_builder *builder, const hexa_route_def *def, int edge);
void hx_lay_through_points(hx_route_builder *builder, const hexa_route_def *def, int edge);
void hx_lay_rounded_corners(hx_route_builder *builder, const hexa_route_def *def, int edge);

#endif
