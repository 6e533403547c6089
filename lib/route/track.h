// A recorded track with its halts and backward steps taken out.
#ifndef HEXA_ROUTE_TRACK_H
#define HEXA_ROUTE_TRACK_H

#include "route/route.h"

// A point of the track that a route may be laid through. They are two tolerances apart or more.
typedef struct hx_station {
    int index;    // of the def's point
    double way;   // from the first, through the others
    bool pinned;  // the route must pass through it
    bool doubles; // the track doubles back there
    bool reverse; // the way on is driven backward
} hx_station;

typedef struct hx_track {
    const hexa_route_def *def;
    double tolerance;
    hx_station *stations; // with room for every point
    int count;
    bool *skipped; // for each point: it is part of a step backward
} hx_track;

// Fills in `stations`, `count` and `skipped`, which starts out all false.
void hx_track_clean(hx_track *track);

static inline hexa_vec3 hx_level_between(hexa_vec3 from, hexa_vec3 to) {
    return (hexa_vec3){to.x - from.x, to.y - from.y, 0};
}

#endif
