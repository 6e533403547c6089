// Traffic's insides. Each route is a lane, whose cars are linked in order from back to front.
#ifndef HEXA_ROUTE_TRAFFIC_H
#define HEXA_ROUTE_TRAFFIC_H

#include <hexa/traffic.h>

#include "base/maths.h"
#include "route/junctions.h"
#include "route/pace.h"

#define HX_NO_CAR (-1)

// However hard it must brake, a car keeps this share of `min_gap`.
#define HX_LAST_GAP_SHARE 0.5

// Where a car's box stands, in the frame of the first route.
typedef struct hx_footprint {
    hexa_vec3 position;
    double cosine, sine; // of its heading
} hx_footprint;

// One for each slot, the guests' included.
typedef struct hx_car_box {
    hexa_vec3 size;
    hx_footprint now;
    hx_footprint before; // at the last search for collisions
    bool present;
    bool fresh; // it has no `before`
    int next_in_bucket;
} hx_car_box;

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

// A sample of the space that a lane's cars sweep: its largest car, placed at one of many even steps
// and enlarged to cover the step.
struct hx_post {
    hx_footprint footprint;
    hexa_vec3 size;
    double distance;
    int lane;
    int zone; // or HX_NONE
    int next_in_bucket;
    bool contested;
};

// An AI start.
typedef struct hx_spawn_point {
    const hexa_road_point *point;
    double distance;
    double way;   // to the next end
    double due;   // the time of its next car
    int kind;     // of that car
    double ready; // since when only other lanes have held it up, or HEXA_UNLIMITED
} hx_spawn_point;

typedef struct hx_traffic_lane {
    hx_speed_limits pace;
    hx_spawn_point *entries; // in order of distance
    int entry_count;
    int rear; // its hindmost car
    int front;
    int car_count;
    hx_footprint frame; // of its route
    hx_zone_range zones;
    double post_spacing;
} hx_traffic_lane;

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
    hx_traffic_lane *lanes;
    hx_driver *drivers;
    hx_car_box *boxes;
    hexa_traffic_event *events;
    int *buckets;     // of a spatial hash: the first box in each
    int bucket_count; // a power of two
    int event_capacity;
    int event_count;
    int free_slot;
    uint64_t random;
    hexa_traffic_stats stats;
    hexa_pose frame; // of the first route
    hx_junctions junctions;
};

static inline int hx_traffic_slots(const hexa_traffic_def *def) {
    return def->max_cars + def->max_guests;
}

static inline hx_footprint hx_footprint_make(hexa_vec3 position, double heading) {
    return (hx_footprint){position, hx_cos(heading), hx_sin(heading)};
}

// A pose in the world, seen from above a frame.
hx_footprint hx_footprint_in(hexa_pose frame, hexa_pose pose);

// A place on a lane's route.
static inline hx_footprint hx_footprint_at(const hx_traffic_lane *lane, hexa_route_sample sample) {
    hx_footprint own = hx_footprint_make(sample.position, sample.heading);
    double c = lane->frame.cosine;
    double s = lane->frame.sine;
    hexa_vec3 p = own.position;
    return (hx_footprint){
        hexa_vec3_add(lane->frame.position, (hexa_vec3){c * p.x - s * p.y, s * p.x + c * p.y, p.z}),
        c * own.cosine - s * own.sine, s * own.cosine + c * own.sine};
}

static inline uint64_t hx_cell_of(double cells) {
    return (uint64_t)(int64_t)floor(cells);
}

// Cells side by side in x have buckets side by side, which spares the cache.
static inline uint64_t hx_cell_hash(uint64_t column, uint64_t row, int bucket_count) {
    return (column + (row * 0x9E3779B97F4A7C15U >> 32U)) & (uint64_t)(bucket_count - 1);
}

// How far a distance lies past a zone's start. On a loop that is less than a lap.
static inline double hx_zone_place(const hx_zone *zone, const hexa_route *route, double distance) {
    double place = distance - zone->start;
    return place - hx_route_lap(route, place) * route->length;
}

bool hx_footprints_overlap(const hx_footprint *a, hexa_vec3 size_a, const hx_footprint *b,
                           hexa_vec3 size_b);

// What is in a car's way.
typedef struct hx_obstacle {
    double gap; // between bumpers
    double speed;
} hx_obstacle;

double hx_wanted_gap(const hexa_traffic_def *def, double speed, double leader_speed);
double hx_next_speed(const hexa_traffic_def *def, const hx_driver *driver, hx_obstacle leader,
                     double seconds);

// Bit k is set if an AI start can send out kind k.
uint32_t hx_allowed_kinds(const hexa_traffic_def *def, const hexa_road_point *point);

hexa_status hx_traffic_check_size(hexa_vec3 size);

void hx_traffic_report(hexa_traffic *traffic, hexa_traffic_event_kind kind, int slot, int other);

// One of the kinds that an AI start allows, at random.
int hx_traffic_pick_kind(hexa_traffic *traffic, const hexa_road_point *point);

void hx_traffic_drive_lane(hexa_traffic *traffic, hx_traffic_lane *lane, double seconds);
void hx_traffic_spawn_cars(hexa_traffic *traffic, hx_traffic_lane *lane, double seconds);
void hx_traffic_find_collisions(hexa_traffic *traffic);

// ---- junctions.c

// The room that the survey of a def's routes needs.
hexa_status hx_junctions_measure(const hexa_traffic_def *def, hx_junctions *junctions);

// Finds the zones and conflicts, in arrays that have been laid out.
hexa_status hx_junctions_survey(hexa_traffic *traffic);

// ---- give_way.c. All but the first are only for a lane that has zones.

// Hands out and takes back tickets, and sets each car's top speed for this substep.
void hx_give_way(hexa_traffic *traffic, double seconds);

// Whether a car that has a gap in its own lane may enter now. It may be slowed for a zone ahead.
bool hx_give_way_admit(hexa_traffic *traffic, const hx_traffic_lane *lane, hx_spawn_point *entry,
                       hx_driver *driver, int behind);

void hx_give_way_enter(hexa_traffic *traffic, const hx_traffic_lane *lane, int slot);
void hx_give_way_leave(hexa_traffic *traffic, int slot);

#endif
