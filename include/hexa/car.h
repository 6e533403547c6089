/** @file
 * The car controller: a trip along a route, with halts for passengers. It needs no world. Its
 * motion is solved in closed form, so the trip is the same whatever the length of the steps. */
#ifndef HEXA_CAR_H
#define HEXA_CAR_H

#include <hexa/route.h>

#define HEXA_MAX_ROUTE_STEP 3600 ///< The longest step of a car, a follower or traffic, s.

/** Bytes that are enough for a car on any route of so many points. */
#define HEXA_CAR_SIZE(points) (320 + 40 * (size_t)(points))

/** A car controller. */
typedef struct hexa_car hexa_car;

/** Describes a car. Speeds and accelerations run from 1e-6 to 1e6. */
typedef struct hexa_car_def {
    uint32_t cookie;             ///< Set by hexa_car_def_default().
    const hexa_route *route;     ///< It must outlast the car.
    double top_speed;            ///< m/s. Default 15.
    double acceleration;         ///< m/s^2. Default 4.
    double braking;              ///< m/s^2. Default 5.
    double lateral_acceleration; ///< The most in bends, m/s^2, or HEXA_UNLIMITED. Default 4.
    double dwell;                ///< How long it halts for a passenger, s. Default 2.
    double start;         ///< How far past the route's start it stands at first, m. Default 0.
    double reverse_speed; ///< Its top speed backward, m/s. Default 3.
} hexa_car_def;

/** What a car is doing. */
typedef enum hexa_car_phase {
    HEXA_CAR_DRIVING,  ///< It obeys the throttle.
    HEXA_CAR_DWELLING, ///< It stands for a passenger.
    HEXA_CAR_FINISHED  ///< It stands at the end, for good.
} hexa_car_phase;

/** A car now. */
typedef struct hexa_car_state {
    hexa_route_sample sample; ///< Where it is on its route.
    double speed;             ///< Along the route, m/s. The sample tells if that is backward.
    hexa_car_phase phase;     ///< What it is doing.
    double dwell_left;        ///< The time that is left of this halt, s.
    double time;              ///< How long the trip has taken, s. This clock stops at the end.
    int64_t laps;             ///< How often it has come round to a loop's start.
} hexa_car_state;

/** What happened to a car. */
typedef enum hexa_car_event_kind {
    HEXA_CAR_EVENT_POINT,    ///< It reached a point: first of the events there.
    HEXA_CAR_EVENT_LAP,      ///< That point completes a lap.
    HEXA_CAR_EVENT_PICK_UP,  ///< It halted at a greeting.
    HEXA_CAR_EVENT_DROP_OFF, ///< It halted at a goodbye.
    HEXA_CAR_EVENT_READY,    ///< The halt is over, and it waits for the throttle.
    HEXA_CAR_EVENT_END       ///< Its trip is over.
} hexa_car_event_kind;

/** Something that happened at a road point. */
typedef struct hexa_car_event {
    hexa_car_event_kind kind; ///< What.
    int point;                ///< The point's index.
    double distance;          ///< That point's distance along the route, m.
    hexa_road_side direction; ///< Where the passenger is.
} hexa_car_event;

/** A town car with no route. */
HEXA_API hexa_car_def hexa_car_def_default(void);

/** The bytes that hexa_car_init() needs. */
HEXA_API hexa_status hexa_car_size(const hexa_car_def *def, size_t *size);

/** Makes a car at rest in the caller's memory, which must be aligned as a double. A copy of those
 * bytes, put back in the same place, rewinds the car. */
HEXA_API hexa_status hexa_car_init(void *buffer, size_t size, const hexa_car_def *def,
                                   hexa_car **car);

/** Makes a car on the heap. */
HEXA_API hexa_status hexa_car_create(const hexa_car_def *def, hexa_car **car);

/** Frees a car that was created. Null is ignored. */
HEXA_API void hexa_car_destroy(hexa_car *car);

/** Drives for `seconds`. `throttle` is the share of the top speed to aim for: 1 when held, and 0
 * when let go, which brakes. The car slows by itself ahead of bends, cusps, halts and the
 * end. */
HEXA_API hexa_status hexa_car_step(hexa_car *car, double throttle, double seconds);

/** Where it is and what it does. */
HEXA_API hexa_status hexa_car_get_state(const hexa_car *car, hexa_car_state *state);

/** Takes the oldest event not yet taken; false if there is none. However many pile up, none is
 * lost. */
HEXA_API bool hexa_car_poll_event(hexa_car *car, hexa_car_event *event);

#endif
