// The roads: the taxi's route, and the lanes of traffic around it.
#ifndef EXAMPLES_TAXI_TOWN_H
#define EXAMPLES_TAXI_TOWN_H

#include <hexa/traffic.h>

#define TOWN_MAX_ROUTES 64
#define TOWN_MAX_CARS 256

typedef struct taxi_town {
    hexa_route *routes[TOWN_MAX_ROUTES]; // the first is the taxi's
    int route_count;
    hexa_traffic *traffic; // null if the taxi is alone
} taxi_town;

// A null `path` is the built-in town. `alone` keeps just the first route, with no traffic. `level`
// takes the heights out.
void town_load(taxi_town *town, const char *path, bool alone, bool level);
void town_free(taxi_town *town);

// These cannot fail on a route that has loaded.
hexa_route_def route_def(const hexa_route *route);
hexa_route_sample route_at(const hexa_route *route, double distance);

// Seen from above, m.
double route_gap(const hexa_route *route, hexa_vec3 point, hexa_route_sample *nearest);

#endif
