// A leg runs from a point to the next, and has that first point's index. Repeated points make
// empty legs, which these functions pass over.
#ifndef HEXA_ROUTE_LEG_H
#define HEXA_ROUTE_LEG_H

#include "route/route.h"

#define HX_SHORTEST_LEG 1e-6 // m
#define HX_NO_LEG (-1)

// The straight way along a leg. That of HX_NO_LEG is zero.
typedef struct hx_chord {
    double length;
    double heading;
} hx_chord;

static inline int hx_leg_count(const hexa_route_def *def) {
    return def->loop ? def->point_count : def->point_count - 1;
}

hexa_vec3 hx_leg_span(const hexa_route_def *def, int leg);
bool hx_leg_is_empty(const hexa_route_def *def, int leg);
hx_chord hx_leg_chord(const hexa_route_def *def, int leg);

int hx_leg_first(const hexa_route_def *def);

// These go round a loop, and give HX_NO_LEG beyond the ends of another route.
int hx_leg_next(const hexa_route_def *def, int leg);
int hx_leg_previous(const hexa_route_def *def, int leg);

#endif
