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

typedef struct town_request {
    const char *path; // null for the built-in town
    bool alone;       // keep just the first route, with no traffic
    bool level;       // take the heights out
    bool give_way;
    double tolerance; // to which waypoints are fitted, m, or 0 for the loader's choice
} town_request;

void town_load(taxi_town *town, town_request request);
void town_free(taxi_town *town);

// These cannot fail on a route that has loaded.
hexa_route_def route_def(const hexa_route *route);
hexa_route_sample route_at(const hexa_route *route, double distance);

bool route_is_level(const hexa_route *route);

// Seen from above, m.
double route_gap(const hexa_route *route, hexa_vec3 point, hexa_route_sample *nearest);

#endif
