// Tickets for zones, and yielding to earlier ones. See junctions.h.
#include "base/scalar.h"
#include "route/traffic.h"

#define ASKING_RANGE 2.0 // times the gap that a car wants from something that stands still

// The zone before (-1) or after (1) one of a lane's, or HX_NONE.
static int zone_beside(const hx_traffic_lane *lane, int zone, int step) {
    int count = lane->zones.count;
    int index = zone - lane->zones.first + step;
    bool exists = lane->pace.route->def.loop || (index >= 0 && index < count);
    return exists ? lane->zones.first + (index + count) % count : HX_NONE;
}

static void book(hx_junctions *junctions, hx_passage *passage, int zone) {
    if (passage->booked != HX_NONE) {
        junctions->zones[passage->booked].booked--;
    }
    passage->booked = zone;
    if (zone != HX_NONE) {
        junctions->zones[zone].booked++;
    }
}

static bool has_room(const hx_junctions *junctions, const hx_passage *passage, int zone) {
    return zone == HX_NONE || zone == passage->booked ||
           junctions->zones[zone].booked < junctions->zones[zone].room;
}

static void take_ticket(hx_junctions *junctions, int slot) {
    hx_passage *passage = &junctions->passages[slot];
    hx_zone *zone = &junctions->zones[passage->zone];
    book(junctions, passage, passage->zone);
    passage->ticket = ++junctions->tickets;
    passage->asked = HEXA_UNLIMITED;
    passage->earlier = zone->last;
    passage->later = HX_NONE;
    if (zone->last != HX_NONE) {
        junctions->passages[zone->last].later = slot;
    }
    zone->last = slot;
}

static void return_ticket(hx_junctions *junctions, hx_passage *passage) {
    if (passage->earlier != HX_NONE) {
        junctions->passages[passage->earlier].later = passage->later;
    }
    *(passage->later == HX_NONE ? &junctions->zones[passage->zone].last
                                : &junctions->passages[passage->later].earlier) = passage->earlier;
    passage->ticket = 0;
}

// Whether a car that would enter traffic in a conflicting zone has waited since before `time`.
static bool is_claimed(const hx_junctions *junctions, int zone, double time) {
    for (int i = junctions->zones[zone].conflicts; i != HX_NONE; i = junctions->conflicts[i].next) {
        if (junctions->zones[junctions->conflicts[i].other].claim < time) {
            return true;
        }
    }
    return false;
}

// An imaginary obstacle that lets a car go `way` further, and no more.
static hx_obstacle barrier(const hexa_traffic *traffic, double way, double speed) {
    return (hx_obstacle){way + HX_LAST_GAP_SHARE * traffic->def.min_gap, speed};
}

static void slow_for(hexa_traffic *traffic, int slot, hx_obstacle obstacle, double seconds) {
    hx_passage *passage = &traffic->junctions.passages[slot];
    passage->top_speed =
        hx_min(passage->top_speed,
               hx_next_speed(&traffic->def, &traffic->drivers[slot], obstacle, seconds));
}

// A lane's cars get their tickets in the order in which they drive.
static bool is_next_in_line(const hexa_traffic *traffic, const hx_traffic_lane *lane, int slot) {
    const hx_passage *passages = traffic->junctions.passages;
    int ahead = traffic->drivers[slot].ahead;
    ahead = ahead == HX_NO_CAR && lane->pace.route->def.loop ? lane->rear : ahead;
    return ahead == HX_NO_CAR || passages[ahead].zone != passages[slot].zone ||
           passages[ahead].ticket > 0 || passages[ahead].place <= passages[slot].place;
}

static void approach(hexa_traffic *traffic, const hx_traffic_lane *lane, int slot, double seconds) {
    hx_junctions *junctions = &traffic->junctions;
    hx_passage *passage = &junctions->passages[slot];
    double speed = traffic->drivers[slot].speed;
    if (isinf(passage->asked) &&
        -passage->place >
            ASKING_RANGE * hx_wanted_gap(&traffic->def, speed, 0) + 2 * speed * seconds) {
        return;
    }
    passage->asked = hx_min(passage->asked, traffic->stats.time);
    if (is_next_in_line(traffic, lane, slot) && has_room(junctions, passage, passage->zone) &&
        !is_claimed(junctions, passage->zone, passage->asked)) {
        take_ticket(junctions, slot);
    } else {
        slow_for(traffic, slot, barrier(traffic, -passage->place, 0), seconds);
    }
}

static void update_passage(hexa_traffic *traffic, const hx_traffic_lane *lane, int slot,
                           double seconds) {
    hx_junctions *junctions = &traffic->junctions;
    hx_passage *passage = &junctions->passages[slot];
    passage->top_speed = HEXA_UNLIMITED;
    if (passage->ticket > 0 && passage->place > junctions->zones[passage->zone].length) {
        passage->place -=
            junctions->zones[passage->zone].length + junctions->zones[passage->zone].gap;
        return_ticket(junctions, passage);
        passage->zone = zone_beside(lane, passage->zone, 1);
    }
    if (passage->zone != HX_NONE && passage->ticket == 0) {
        approach(traffic, lane, slot, seconds);
    }
}

// How a car at `place` sees `rival`, which has the right of way: as one to follow, to wait for, or
// not at all.
static hx_obstacle see_rival(const hexa_traffic *traffic, const hx_conflict *conflict, double place,
                             int rival) {
    double there = traffic->junctions.passages[rival].place;
    if (there > conflict->clear) {
        return (hx_obstacle){HEXA_UNLIMITED, 0};
    }
    return there - conflict->lead > conflict->enter
               ? barrier(traffic, there - conflict->lead - place, traffic->drivers[rival].speed)
               : barrier(traffic, conflict->enter - place, 0);
}

// Of a zone's earlier tickets, only the latest matters, for its car is the hindmost.
static void yield(hexa_traffic *traffic, const hx_zone *zone, const hx_conflict *conflict,
                  double seconds) {
    const hx_passage *passages = traffic->junctions.passages;
    int rival = traffic->junctions.zones[conflict->other].last;
    for (int slot = zone->last; slot != HX_NONE; slot = passages[slot].earlier) {
        while (rival != HX_NONE && passages[rival].ticket >= passages[slot].ticket) {
            rival = passages[rival].earlier;
        }
        if (rival == HX_NONE) {
            return;
        }
        slow_for(traffic, slot, see_rival(traffic, conflict, passages[slot].place, rival), seconds);
    }
}

void hx_give_way(hexa_traffic *traffic, double seconds) {
    hx_junctions *junctions = &traffic->junctions;
    for (int i = 0; i < junctions->zone_count; i++) {
        junctions->zones[i].claim = junctions->zones[i].next_claim;
        junctions->zones[i].next_claim = HEXA_UNLIMITED;
    }
    for (int i = 0; junctions->zone_count > 0 && i < traffic->def.route_count; i++) {
        const hx_traffic_lane *lane = &traffic->lanes[i];
        for (int slot = lane->rear; lane->zones.count > 0 && slot != HX_NO_CAR;
             slot = traffic->drivers[slot].ahead) {
            update_passage(traffic, lane, slot, seconds);
        }
    }
    for (int i = 0; i < junctions->zone_count; i++) {
        const hx_zone *zone = &junctions->zones[i];
        for (int k = zone->conflicts; zone->last != HX_NONE && k != HX_NONE;
             k = junctions->conflicts[k].next) {
            yield(traffic, zone, &junctions->conflicts[k], seconds);
        }
    }
}

// The zone that a car at a distance is in or comes to next, and its place from there.
static hx_passage passage_at(const hx_junctions *junctions, const hx_traffic_lane *lane,
                             double distance) {
    const hexa_route *route = lane->pace.route;
    hx_passage passage = {.zone = HX_NONE,
                          .booked = HX_NONE,
                          .place = -HEXA_UNLIMITED,
                          .asked = HEXA_UNLIMITED,
                          .top_speed = HEXA_UNLIMITED};
    for (int i = lane->zones.first; i < lane->zones.first + lane->zones.count; i++) {
        double place = hx_zone_place(&junctions->zones[i], route, distance);
        place -= route->def.loop && place > junctions->zones[i].length ? route->length : 0;
        if (place <= junctions->zones[i].length && place > passage.place) {
            passage.zone = i;
            passage.place = place;
        }
    }
    return passage;
}

// The zone in whose gap a car that has just entered needs room.
static int zone_to_book(const hx_traffic_lane *lane, const hx_passage *passage) {
    return passage->zone == HX_NONE || passage->place >= 0 ? passage->zone
                                                           : zone_beside(lane, passage->zone, -1);
}

static bool is_clear_of_rivals(const hexa_traffic *traffic, const hx_passage *passage,
                               double speed) {
    const hx_junctions *junctions = &traffic->junctions;
    for (int i = junctions->zones[passage->zone].conflicts; i != HX_NONE;
         i = junctions->conflicts[i].next) {
        int rival = junctions->zones[junctions->conflicts[i].other].last;
        if (rival != HX_NONE) {
            hx_obstacle seen = see_rival(traffic, &junctions->conflicts[i], passage->place, rival);
            if (seen.gap < hx_wanted_gap(&traffic->def, speed, seen.speed)) {
                return false;
            }
        }
    }
    return true;
}

// A loop keeps one place free, or all its cars could wait for room at once.
static bool has_place(const hx_junctions *junctions, const hx_traffic_lane *lane,
                      const hx_passage *passage, int behind) {
    bool loop = lane->pace.route->def.loop;
    behind = behind == HX_NO_CAR && loop ? lane->front : behind;
    const hx_passage *other = behind == HX_NO_CAR ? NULL : &junctions->passages[behind];
    bool jumps_queue =
        other && other->ticket > 0 && other->zone == passage->zone && other->place < passage->place;
    bool fills_loop = loop && lane->car_count > 0 && lane->car_count + 1 >= lane->zones.room;
    return !jumps_queue && !fills_loop && has_room(junctions, passage, zone_to_book(lane, passage));
}

bool hx_give_way_admit(hexa_traffic *traffic, const hx_traffic_lane *lane, hx_spawn_point *entry,
                       hx_driver *driver, int behind) {
    hx_junctions *junctions = &traffic->junctions;
    hx_passage passage = passage_at(junctions, lane, driver->distance);
    if (!has_place(junctions, lane, &passage, behind)) {
        return false;
    }
    if (passage.place < 0) {
        driver->speed = hx_min(driver->speed, sqrt(-2 * traffic->def.braking * passage.place));
        return true;
    }
    hx_zone *zone = &junctions->zones[passage.zone];
    double since =
        isinf(zone->claim) ? traffic->stats.time : hx_min(entry->ready, traffic->stats.time);
    bool admitted = !is_claimed(junctions, passage.zone, since) &&
                    is_clear_of_rivals(traffic, &passage, driver->speed);
    entry->ready = admitted ? HEXA_UNLIMITED : since;
    zone->next_claim = hx_min(zone->next_claim, entry->ready);
    return admitted;
}

void hx_give_way_enter(hexa_traffic *traffic, const hx_traffic_lane *lane, int slot) {
    hx_junctions *junctions = &traffic->junctions;
    hx_passage *passage = &junctions->passages[slot];
    *passage = passage_at(junctions, lane, traffic->drivers[slot].distance);
    book(junctions, passage, zone_to_book(lane, passage));
    if (passage->place >= 0) {
        take_ticket(junctions, slot);
    }
}

void hx_give_way_leave(hexa_traffic *traffic, int slot) {
    hx_passage *passage = &traffic->junctions.passages[slot];
    if (passage->ticket > 0) {
        return_ticket(&traffic->junctions, passage);
    }
    book(&traffic->junctions, passage, HX_NONE);
}
