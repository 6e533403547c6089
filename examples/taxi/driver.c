#include "taxi/driver.h"

#include <stdlib.h>

#include "common/report.h"

#define SCAN_STEP 1.0       // m
#define LONGEST_SCAN 5000.0 // m of the taxi's route
#define CLEARANCE 6.0       // m from a crossing at which two cars' middles cannot touch
#define BUS_CLEARANCE 7.0   // the same along a lane, where the longest kind of car drives
#define WAITING_ROOM 2.0    // m before that, within which the taxi stops
#define SAFETY_TIME 0.8     // s
#define PATIENCE 30.0       // s, after which the driver goes anyway

static void add_crossing(taxi_driver *driver, double distance, int lane, double lane_distance) {
    taxi_crossing crossing = {distance, distance, lane, lane_distance};
    if (driver->crossings.count > 0) {
        const taxi_crossing *last = &driver->crossings.items[driver->crossings.count - 1];
        bool same_junction = distance - last->distance < 2 * CLEARANCE + WAITING_ROOM;
        crossing.entry = same_junction ? last->entry : distance;
    }
    LIST_ADD(driver->crossings, crossing);
}

void driver_find_crossings(taxi_driver *driver, const taxi_town *town) {
    const hexa_route *route = town->routes[0];
    bool near[TOWN_MAX_ROUTES] = {false};
    int steps = (int)(fmin(hexa_route_get_length(route), LONGEST_SCAN) / SCAN_STEP);
    for (int step = 0; step <= steps; step++) {
        hexa_route_sample here = route_at(route, step * SCAN_STEP);
        for (int lane = 1; lane < town->route_count; lane++) {
            hexa_route_sample there;
            bool was_near = near[lane];
            near[lane] = route_gap(town->routes[lane], here.position, &there) < 0.6 * SCAN_STEP;
            if (near[lane] && !was_near) {
                add_crossing(driver, here.distance, lane, there.distance);
            }
        }
    }
}

void driver_free(taxi_driver *driver) {
    free(driver->crossings.items);
}

// With the throttle held, s.
static double time_to_cover(const taxi_cab *cab, double distance) {
    double rate = cab->limits.acceleration;
    double final = fmin(sqrt(cab->speed * cab->speed + 2 * rate * distance), cab->limits.top_speed);
    double gain = final - cab->speed;
    return distance / final + gain * gain / (2 * rate * final);
}

// Whether a car is on a crossing now, or will be within `seconds`.
static bool is_busy(const taxi_town *town, const taxi_crossing *crossing, double seconds) {
    static hexa_traffic_car cars[TOWN_MAX_CARS];
    int count = 0;
    example_require(hexa_traffic_get_cars(town->traffic, cars, TOWN_MAX_CARS, &count));
    const hexa_route *lane = town->routes[crossing->lane];
    for (int i = 0; i < count; i++) {
        double distance = crossing->lane_distance - cars[i].sample.distance;
        distance =
            route_def(lane).loop ? remainder(distance, hexa_route_get_length(lane)) : distance;
        if (cars[i].route == crossing->lane && distance > -BUS_CLEARANCE &&
            distance < BUS_CLEARANCE + cars[i].speed * seconds) {
            return true;
        }
    }
    return false;
}

static bool must_give_way(const taxi_town *town, const taxi_cab *cab, const taxi_crossing *crossing,
                          double seconds) {
    const hexa_route *route = town->routes[0];
    double here = fmod(cab->trip.sample.distance + cab->middle, hexa_route_get_length(route));
    double braking_distance = cab->speed * cab->speed / (2 * cab->limits.braking);
    double spare = crossing->entry - CLEARANCE - here - braking_distance;
    if (spare < 0 || spare > WAITING_ROOM + 2 * cab->speed * seconds) {
        return false; // too late to stop, or too soon to need to
    }
    return is_busy(town, crossing,
                   time_to_cover(cab, crossing->distance + CLEARANCE - here) + SAFETY_TIME);
}

bool driver_goes(taxi_driver *driver, const taxi_town *town, const taxi_cab *cab, double seconds) {
    bool blocked = false;
    for (size_t i = 0; i < driver->crossings.count && !blocked; i++) {
        blocked = must_give_way(town, cab, &driver->crossings.items[i], seconds);
    }
    driver->waited = blocked ? driver->waited + seconds : 0;
    return !blocked || driver->waited > PATIENCE;
}
