// The cars of one route: following, leaving and entering. Each is one pass from back to front.
#include "base/scalar.h"
#include "route/traffic.h"

static const hx_obstacle nobody = {HEXA_UNLIMITED, 0};

// Seen from the middle of a car of some length, looking ahead (+1) or behind (-1).
typedef struct viewpoint {
    const hexa_route *route;
    double distance;
    double length;
    double direction;
} viewpoint;

static hx_obstacle obstacle_at(const viewpoint *from, double distance, double length,
                               double speed) {
    double way = from->direction * (distance - from->distance);
    if (way < 0) {
        way = from->route->def.loop ? way + from->route->length : HEXA_UNLIMITED;
    }
    return (hx_obstacle){way - (from->length + length) / 2, speed};
}

// The nearest of the car in `slot`, if any, and the guests on the route.
static hx_obstacle nearest_obstacle(const hexa_traffic *traffic, const viewpoint *from, int slot) {
    hx_obstacle nearest = nobody;
    if (slot != HX_NO_CAR) {
        const hx_driver *other = &traffic->drivers[slot];
        nearest =
            obstacle_at(from, other->distance, traffic->kinds[other->kind].size.x, other->speed);
    }
    for (int i = 0; i < traffic->def.max_guests; i++) {
        const hx_guest *guest = &traffic->guests[i];
        if (guest->route == from->route) {
            double length = traffic->boxes[traffic->def.max_cars + i].size.x;
            hx_obstacle seen = obstacle_at(from, guest->distance, length, guest->speed);
            nearest = seen.gap < nearest.gap ? seen : nearest;
        }
    }
    return nearest;
}

// The intelligent driver model: Treiber, Hennecke and Helbing, Phys. Rev. E 62 (2000).
double hx_wanted_gap(const hexa_traffic_def *def, double speed, double leader_speed) {
    double closing = speed * (speed - leader_speed) / (2 * sqrt(def->acceleration * def->braking));
    return def->min_gap + hx_max(speed * def->headway + closing, 0);
}

double hx_next_speed(const hexa_traffic_def *def, const hx_driver *driver, hx_obstacle leader,
                     double seconds) {
    if (leader.gap <= 0) {
        return 0;
    }
    double speed_ratio = driver->speed * driver->speed / (driver->top_speed * driver->top_speed);
    double crowding = hx_wanted_gap(def, driver->speed, leader.speed) / leader.gap;
    double acceleration = def->acceleration * (1 - speed_ratio * speed_ratio - crowding * crowding);
    double room = leader.gap - HX_LAST_GAP_SHARE * def->min_gap;
    double highest = hx_min(driver->top_speed, room / seconds);
    return hx_max(hx_min(driver->speed + acceleration * seconds, highest), 0);
}

static void place_box(hexa_traffic *traffic, const hx_traffic_lane *lane, int slot) {
    const hexa_route *route = lane->pace.route;
    hx_driver *driver = &traffic->drivers[slot];
    while (driver->segment + 1 < route->segment_count &&
           hx_segment_end(&route->segments[driver->segment]) <= driver->distance) {
        driver->segment++;
    }
    hexa_route_sample sample =
        hx_segment_sample(&route->segments[driver->segment], driver->distance);
    traffic->boxes[slot].now = hx_footprint_at(lane, sample);
}

static void drive_car(hexa_traffic *traffic, const hx_traffic_lane *lane, int slot,
                      double seconds) {
    hx_driver *driver = &traffic->drivers[slot];
    const hexa_route *route = lane->pace.route;
    int ahead = driver->ahead;
    if (ahead == HX_NO_CAR && route->def.loop && lane->rear != slot) {
        ahead = lane->rear;
    }
    viewpoint from = {route, driver->distance, traffic->kinds[driver->kind].size.x, 1};
    double speed =
        hx_next_speed(&traffic->def, driver, nearest_obstacle(traffic, &from, ahead), seconds);
    // The limit where this substep ends, so that no bend is entered too fast.
    driver->speed = hx_min(
        speed, hx_pace_limit(&lane->pace, driver->segment, driver->distance + speed * seconds));
    if (lane->zones.count > 0) {
        hx_passage *passage = &traffic->junctions.passages[slot];
        driver->speed = hx_min(driver->speed, passage->top_speed);
        passage->place += driver->speed * seconds;
    }
    driver->distance += driver->speed * seconds;
    driver->way_left -= driver->speed * seconds;
}

static void unlink_car(hexa_traffic *traffic, hx_traffic_lane *lane, int behind, int slot) {
    *(behind == HX_NO_CAR ? &lane->rear : &traffic->drivers[behind].ahead) =
        traffic->drivers[slot].ahead;
    lane->front = lane->front == slot ? behind : lane->front;
}

static void link_car(hexa_traffic *traffic, hx_traffic_lane *lane, int behind, int slot) {
    int *link = behind == HX_NO_CAR ? &lane->rear : &traffic->drivers[behind].ahead;
    traffic->drivers[slot].ahead = *link;
    *link = slot;
    lane->front = lane->front == behind ? slot : lane->front;
}

static void recycle(hexa_traffic *traffic, hx_traffic_lane *lane, int slot) {
    if (lane->zones.count > 0) {
        hx_give_way_leave(traffic, slot);
    }
    lane->car_count--;
    traffic->drivers[slot].ahead = traffic->free_slot;
    traffic->free_slot = slot;
    traffic->boxes[slot].present = false;
    traffic->stats.cars--;
    hx_traffic_report(traffic, HEXA_TRAFFIC_EVENT_RECYCLE, slot, HX_NO_CAR);
}

// No car passes where the one ahead was, so only the front car can cross a loop's seam.
static void cross_seam(hexa_traffic *traffic, hx_traffic_lane *lane, int behind) {
    int slot = lane->front;
    unlink_car(traffic, lane, behind, slot);
    link_car(traffic, lane, HX_NO_CAR, slot);
    traffic->drivers[slot].distance =
        fmod(traffic->drivers[slot].distance, lane->pace.route->length);
    traffic->drivers[slot].segment = 0;
}

void hx_traffic_drive_lane(hexa_traffic *traffic, hx_traffic_lane *lane, double seconds) {
    const hexa_route *route = lane->pace.route;
    int behind = HX_NO_CAR;
    for (int slot = lane->rear, ahead = 0; slot != HX_NO_CAR; slot = ahead) {
        const hx_driver *driver = &traffic->drivers[slot];
        ahead = driver->ahead;
        drive_car(traffic, lane, slot, seconds);
        if (driver->way_left <= 0) {
            unlink_car(traffic, lane, behind, slot);
            recycle(traffic, lane, slot);
            continue;
        }
        if (route->def.loop && ahead == HX_NO_CAR && driver->distance >= route->length) {
            cross_seam(traffic, lane, behind);
        }
        place_box(traffic, lane, slot);
        behind = slot;
    }
}

// A car enters at speed, where it would make neither itself nor the one behind brake hard.
static bool has_gap(const hexa_traffic *traffic, const hx_traffic_lane *lane,
                    const hx_driver *driver, int behind) {
    const hexa_route *route = lane->pace.route;
    int ahead = behind == HX_NO_CAR ? lane->rear : traffic->drivers[behind].ahead;
    if (route->def.loop) {
        ahead = ahead == HX_NO_CAR ? lane->rear : ahead;
        behind = behind == HX_NO_CAR ? lane->front : behind;
    }
    viewpoint from = {route, driver->distance, traffic->kinds[driver->kind].size.x, 1};
    hx_obstacle leader = nearest_obstacle(traffic, &from, ahead);
    from.direction = -1;
    hx_obstacle follower = nearest_obstacle(traffic, &from, behind);
    return leader.gap >= hx_wanted_gap(&traffic->def, driver->speed, leader.speed) &&
           follower.gap >= hx_wanted_gap(&traffic->def, follower.speed, driver->speed);
}

static hx_driver next_driver(const hexa_traffic *traffic, const hx_traffic_lane *lane,
                             const hx_spawn_point *entry) {
    int segment = hx_route_find_segment(lane->pace.route, entry->distance);
    return (hx_driver){
        .distance = entry->distance,
        .speed = hx_min(entry->point->speed, hx_pace_limit(&lane->pace, segment, entry->distance)),
        .top_speed = entry->point->speed,
        .way_left = entry->way,
        .serial = traffic->stats.spawned,
        .segment = segment,
        .kind = entry->kind,
    };
}

static void enter(hexa_traffic *traffic, hx_traffic_lane *lane, const hx_driver *driver,
                  int behind) {
    int slot = traffic->free_slot;
    traffic->free_slot = traffic->drivers[slot].ahead;
    traffic->drivers[slot] = *driver;
    traffic->boxes[slot] =
        (hx_car_box){.size = traffic->kinds[driver->kind].size, .present = true, .fresh = true};
    link_car(traffic, lane, behind, slot);
    place_box(traffic, lane, slot);
    if (lane->zones.count > 0) {
        hx_give_way_enter(traffic, lane, slot);
    }
    lane->car_count++;
    traffic->stats.cars++;
    traffic->stats.spawned++;
    hx_traffic_report(traffic, HEXA_TRAFFIC_EVENT_SPAWN, slot, HX_NO_CAR);
}

void hx_traffic_spawn_cars(hexa_traffic *traffic, hx_traffic_lane *lane, double seconds) {
    double now = traffic->stats.time;
    int behind = HX_NO_CAR;
    for (int i = 0; i < lane->entry_count && traffic->free_slot != HX_NO_CAR; i++) {
        hx_spawn_point *entry = &lane->entries[i];
        if (entry->due > now + seconds / 2) {
            continue;
        }
        for (int slot = behind == HX_NO_CAR ? lane->rear : behind;
             slot != HX_NO_CAR && traffic->drivers[slot].distance < entry->distance;
             slot = traffic->drivers[slot].ahead) {
            behind = slot;
        }
        hx_driver driver = next_driver(traffic, lane, entry);
        if (has_gap(traffic, lane, &driver, behind) &&
            (lane->zones.count == 0 || hx_give_way_admit(traffic, lane, entry, &driver, behind))) {
            enter(traffic, lane, &driver, behind);
            // A late car delays those after it. One that is on time keeps the timetable exact.
            entry->due = hx_max(entry->due, now - seconds) + entry->point->interval;
            entry->kind = hx_traffic_pick_kind(traffic, entry->point);
        }
    }
}
