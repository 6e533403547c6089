// An edge runs from a point to the next, and has that first point's index. Repeated points make
// empty edges, which these functions pass over.
#ifndef HEXA_ROUTE_EDGE_H
#define HEXA_ROUTE_EDGE_H

#include "route/route.h"

#define HX_SHORTEST_EDGE 1e-6 // m
#define HX_NO_EDGE (-1)

// The straight way along an edge. That of HX_NO_EDGE is zero.
typedef struct hx_chord {
    double length;
    double heading;
} hx_chord;

static inline int hx_edge_count(const hexa_route_def *def) {
    return def->loop ? def->point_count : def->point_count - 1;
}

hexa_vec3 hx_edge_span(const hexa_route_def *def, int edge);

// The turn of the way of travel from one edge to another, if the car itself does not turn.
double hx_edge_flip(const hexa_route_def *def, int from, int to);

bool hx_edge_is_empty(const hexa_route_def *def, int edge);
hx_chord hx_edge_chord(const hexa_route_def *def, int edge);

// The same, turned round if the edge is not driven the same way as `own`. A road that runs on
// smoothly through a cusp then has no corner there.
hx_chord hx_edge_chord_for(const hexa_route_def *def, int edge, int own);

int hx_edge_first(const hexa_route_def *def);

// These go round a loop, and give HX_NO_EDGE beyond the ends of another route.
int hx_edge_next(const hexa_route_def *def, int edge);
int hx_edge_previous(const hexa_route_def *def, int edge);

#endif
