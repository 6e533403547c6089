/** @file
 * Traffic: cars that enter routes at their AI starts, keep their distance by the intelligent driver
 * model, and are recycled at the end. It needs no world, and one seed gives one history. */
#ifndef HEXA_TRAFFIC_H
#define HEXA_TRAFFIC_H

#include <hexa/car.h>

#define HEXA_MAX_TRAFFIC_CARS 1000000  ///< At one time.
#define HEXA_MAX_TRAFFIC_ROUTES 100000 ///< In one traffic.
#define HEXA_MAX_CAR_KINDS 32          ///< One for each bit of hexa_road_point::cars.
#define HEXA_MAX_GUESTS 16             ///< Cars that the host moves.

/** Bytes that are enough for so many cars, guests included, on routes of so many points in all.
 * Giving way takes more, in proportion to the routes' length: ask hexa_traffic_size(). */
#define HEXA_TRAFFIC_SIZE(cars, points) (4096 + 320 * (size_t)(cars) + 192 * (size_t)(points))

/** Traffic on a set of routes. */
typedef struct hexa_traffic hexa_traffic;

/** A kind of car: a box that stands on the road, with its middle over the route. */
typedef struct hexa_car_kind {
    hexa_vec3 size;   ///< Length, width and height, 1e-6 to 1e6 m.
    hexa_color color; ///< For drawing.
} hexa_car_kind;

/** Describes traffic. The arrays are copied; the routes themselves must outlast it. */
typedef struct hexa_traffic_def {
    uint32_t cookie; ///< Set by hexa_traffic_def_default().
    /** The routes, which must all have the same up. One with no AI start stays empty. */
    const hexa_route *const *routes;
    int route_count;            ///< 1 to HEXA_MAX_TRAFFIC_ROUTES.
    const hexa_car_kind *kinds; ///< Default: a small car, a saloon, a van and a bus.
    int kind_count;             ///< 1 to HEXA_MAX_CAR_KINDS.
    int max_cars;               ///< No more cars enter while there are this many. Default 64.
    int max_guests;             ///< 0 to HEXA_MAX_GUESTS. Default 1.
    uint64_t seed;              ///< For the choice of kinds. Default 1.
    double acceleration;        ///< m/s^2. Default 2.
    double braking; ///< Their comfortable braking, m/s^2. They can brake harder. Default 3.
    double lateral_acceleration; ///< The most in bends, m/s^2, or HEXA_UNLIMITED. Default 4.
    double min_gap;              ///< Between standing cars' bumpers, m. Default 2.
    double headway; ///< The time gap that they keep on top of `min_gap`, s. Default 1.2.
    /** Wherever routes cross or merge, cars go in the order in which they came, and none enters
     * until it has room beyond. Guests take no part in this. Default false. */
    bool give_way;
} hexa_traffic_def;

/** A car that the host moves, such as the player's. Its collisions are events too. */
typedef struct hexa_traffic_guest {
    uint32_t cookie;         ///< Set by hexa_traffic_guest_default().
    hexa_pose pose;          ///< Of the middle of its underside, in the world, x forward.
    hexa_vec3 size;          ///< Length, width and height, m. Default 4.4 by 1.8 by 1.5.
    const hexa_route *route; ///< If it is on one of the traffic's routes, cars there wait for it.
    double distance;         ///< Of its middle along that route, m.
    double speed;            ///< Along that route, m/s.
} hexa_traffic_guest;

/** An AI car. */
typedef struct hexa_traffic_car {
    int slot;                 ///< Under `max_cars`, and reused: it can index a host's array.
    int64_t serial;           ///< How many cars entered before it.
    int kind;                 ///< An index of the def's `kinds`.
    int route;                ///< An index of the def's `routes`.
    hexa_route_sample sample; ///< Where its middle is, within one lap.
    double speed;             ///< m/s.
} hexa_traffic_car;

/** What happened in traffic. */
typedef enum hexa_traffic_event_kind {
    HEXA_TRAFFIC_EVENT_SPAWN,    ///< A car entered.
    HEXA_TRAFFIC_EVENT_RECYCLE,  ///< A car left, at an end.
    HEXA_TRAFFIC_EVENT_COLLISION ///< Two cars began to overlap. They drive on.
} hexa_traffic_event_kind;

/** Something that happened in the last step. Guest g has the slot `max_cars` + g. */
typedef struct hexa_traffic_event {
    hexa_traffic_event_kind kind; ///< What.
    int slot;                     ///< The car; in a collision, the lower slot.
    int other;                    ///< The other car of a collision, or -1.
    double time;                  ///< When, on the traffic's clock, s.
} hexa_traffic_event;

/** Counts of what traffic holds and has done. */
typedef struct hexa_traffic_stats {
    double time;         ///< So far, s.
    int cars;            ///< On the road now, guests left out.
    int64_t spawned;     ///< So far.
    int64_t collisions;  ///< So far.
    int64_t lost_events; ///< So far. A step keeps 64 events, and 4 more for each slot.
} hexa_traffic_stats;

/** Town traffic with no routes. */
HEXA_API hexa_traffic_def hexa_traffic_def_default(void);

/** A saloon at the origin, on no route. */
HEXA_API hexa_traffic_guest hexa_traffic_guest_default(void);

/** The bytes that hexa_traffic_init() needs. */
HEXA_API hexa_status hexa_traffic_size(const hexa_traffic_def *def, size_t *size);

/** Makes empty roads in the caller's memory, as hexa_car_init() does a car. */
HEXA_API hexa_status hexa_traffic_init(void *buffer, size_t size, const hexa_traffic_def *def,
                                       hexa_traffic **traffic);

/** Makes empty roads on the heap. */
HEXA_API hexa_status hexa_traffic_create(const hexa_traffic_def *def, hexa_traffic **traffic);

/** Frees traffic that was created. Null is ignored. */
HEXA_API void hexa_traffic_destroy(hexa_traffic *traffic);

/** Puts the guest `index` on the road or moves it; null takes it off. */
HEXA_API hexa_status hexa_traffic_set_guest(hexa_traffic *traffic, int index,
                                            const hexa_traffic_guest *guest);

/** Advances by `seconds`, in equal parts of at most 0.05 s. */
HEXA_API hexa_status hexa_traffic_step(hexa_traffic *traffic, double seconds);

/** The last step's events, in order. The array lasts until the next step. */
HEXA_API hexa_status hexa_traffic_get_events(const hexa_traffic *traffic,
                                             const hexa_traffic_event **events, int *count);

/** Copies up to `capacity` AI cars, route by route and back to front, and counts them all. */
HEXA_API hexa_status hexa_traffic_get_cars(const hexa_traffic *traffic, hexa_traffic_car *cars,
                                           int capacity, int *count);

/** Its statistics. */
HEXA_API hexa_status hexa_traffic_get_stats(const hexa_traffic *traffic, hexa_traffic_stats *stats);

/** Draws the AI cars as boxes, in the layer HEXA_DRAW_SHAPES. */
HEXA_API hexa_status hexa_traffic_draw(const hexa_traffic *traffic, const hexa_draw *draw);

#endif
