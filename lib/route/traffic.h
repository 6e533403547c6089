// Traffic's insides. Each route is a lane, whose cars are linked in order from back to front.
#ifndef HEXA_ROUTE_TRAFFIC_H
#define HEXA_ROUTE_TRAFFIC_H

#include <hexa/traffic.h>

#include "route/pace.h"

#define HX_NO_CAR (-1)

// Where a car's box stands.
typedef struct hx_footprint {
    hexa_vec3 position;
    double cosine, sine; // of its heading
} hx_footprint;

// One for each slot, the guests' included.
typedef struct hx_hull {
    hexa_vec3 size;
    hx_footprint now;
    hx_footprint before; // at the last search for collisions
    bool present;
    bool fresh; // it has no `before`
    int next_in_bucket;
} hx_hull;

typedef struct hx_driver {
    double distance; // within a lap
    double speed;
    double top_speed;
    double way_left; // to the end at which it is recycled
    int64_t serial;
    int segment;
    int kind;
    int ahead; // the next car of its lane, or the next free slot
} hx_driver;

// An AI start.
typedef struct hx_entry {
    const hexa_road_point *point;
    double distance;
    double way; // to the next end
    double due; // the time of its next car
    int kind;   // of that car
} hx_entry;

typedef struct hx_lane {
    hx_pace pace;
    hx_entry *entries; // in order of distance
    int entry_count;
    int rear; // its hindmost car
    int front;
} hx_lane;

// A guest, as the cars of its route see it.
typedef struct hx_guest {
    const hexa_route *route;
    double distance; // within a lap
    double speed;
} hx_guest;

struct hexa_traffic {
    hexa_traffic_def def; // without its routes
    hexa_car_kind kinds[HEXA_MAX_CAR_KINDS];
    hx_guest guests[HEXA_MAX_GUESTS];
    hx_lane *lanes;
    hx_driver *drivers;
    hx_hull *hulls;
    hexa_traffic_event *events;
    int *buckets;     // of a spatial hash: the first hull in each
    int bucket_count; // a power of two
    int event_capacity;
    int event_count;
    int free_slot;
    uint64_t random;
    hexa_traffic_stats stats;
};

static inline int hx_traffic_slots(const hexa_traffic_def *def) {
    return def->max_cars + def->max_guests;
}

static inline hx_footprint hx_footprint_make(hexa_vec3 position, double heading) {
    return (hx_footprint){position, cos(heading), sin(heading)};
}

hexa_status hx_traffic_check_size(hexa_vec3 size);

void hx_traffic_report(hexa_traffic *traffic, hexa_traffic_event_kind kind, int slot, int other);

// One of the kinds that an AI start allows, at random.
int hx_traffic_pick_kind(hexa_traffic *traffic, const hexa_road_point *point);

void hx_lane_drive(hexa_traffic *traffic, hx_lane *lane, double seconds);
void hx_lane_spawn(hexa_traffic *traffic, hx_lane *lane, double seconds);
void hx_traffic_find_collisions(hexa_traffic *traffic);

#endif
