// Where lanes get in each other's way, and who may go there.
//
// A zone is a stretch of a lane on which a car could touch one of another lane. A car needs a
// ticket to enter it, and yields to every earlier ticket. It gets one only if there is room for it
// between this zone and the next, so it never stops in a zone for a car that has no ticket. The
// earliest ticket can therefore always move, and there is no deadlock.
#ifndef HEXA_ROUTE_JUNCTIONS_H
#define HEXA_ROUTE_JUNCTIONS_H

#include <stdbool.h>
#include <stdint.h>

#define HX_NONE (-1)

// Places here are those of a car's middle, measured from the start of its zone.
typedef struct hx_conflict {
    int other;    // zone
    int next;     // of the same zone
    double enter; // the first place on this zone that is in the other's way
    double clear; // the last place on the other that is in this one's
    double lead;  // a car on the other that is so much further on is out of the way
} hx_conflict;

typedef struct hx_zone {
    double start; // along the route
    double length;
    double gap;    // from its end to the lane's next zone, or HEXA_UNLIMITED
    int room;      // for cars in that gap
    int booked;    // cars that are in that gap, or have a ticket that leads there
    int conflicts; // the first
    int last;      // the car with its latest ticket
    double claim;  // since when a car has waited to enter traffic in it, or HEXA_UNLIMITED
    double next_claim;
} hx_zone;

typedef struct hx_zone_range {
    int first, count;
    int room; // for cars in all its gaps
} hx_zone_range;

// A car's progress through the zones of its lane. There is one for each slot.
typedef struct hx_passage {
    int zone;           // that it is in or comes to next, or HX_NONE
    int booked;         // the zone in whose gap it has its room, or HX_NONE
    double place;       // from the start of `zone`
    int64_t ticket;     // or 0
    int earlier, later; // the cars with the next tickets for the same zone
    double asked;       // since when it has waited for one, or HEXA_UNLIMITED
    double top_speed;   // in this substep
} hx_passage;

typedef struct hx_post hx_post;

typedef struct hx_junctions {
    hx_post *posts; // the survey's samples of every lane
    int *buckets;   // a spatial hash of them
    hx_zone *zones;
    hx_conflict *conflicts;
    hx_passage *passages;
    int post_count, bucket_count; // the second is a power of two
    int zone_count, zone_capacity;
    int conflict_count, conflict_capacity;
    int64_t tickets; // so far
} hx_junctions;

#endif
