// Lays down a route's lines and arcs, edge by edge.
#ifndef HEXA_ROUTE_BUILDER_H
#define HEXA_ROUTE_BUILDER_H

#include "route/edge.h"

typedef struct hx_path_builder {
    hx_segment *segments; // null in a dry run, which only counts
    int count;
    hx_segment tip;
    bool on_line; // the last segment is a line of this edge, which another line extends
} hx_path_builder;

// Lays down a whole route. `distances` takes each point's, and is null in a dry run.
hexa_status hx_path_trace(hx_path_builder *builder, const hexa_route_def *def, double *distances);

// Begins an edge, at the equal of `heading` that is nearest to the last one.
void hx_path_begin(hx_path_builder *builder, hexa_vec3 position, double heading);

void hx_path_line(hx_path_builder *builder, double length);
void hx_path_arc(hx_path_builder *builder, double length, double turn);

// Two arcs along a chord. They leave at the angle `entry` to it and arrive at the angle `exit`.
void hx_path_biarc(hx_path_builder *builder, double chord, double entry, double exit);

// One edge, for each kind of smoothing.
hexa_status hx_path_move(hx_path_builder *builder, const hexa_route_def *def, int edge);
void hx_path_pass_through(hx_path_builder *builder, const hexa_route_def *def, int edge);
void hx_path_round_corners(hx_path_builder *builder, const hexa_route_def *def, int edge);

#endif
