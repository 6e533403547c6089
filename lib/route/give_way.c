// Tickets for zones, and yielding to earlier ones. See junctions.h.
#include "base/scalar.h"
#include "route/traffic.h"

#define ASKING_RANGE 2.0 // times the gap that a car wants from something that stands still

// The zone before (-1) or after (1) one of a lane's, or HX_NONE.
static int zone_beside(const hx_lane *lane, int zone, int step) {
    int count = lane->zones.count;
    int index = zone - lane->zones.first + step;
    bool exists = lane->pace.route->def.loop || (index >= 0 && index < count);
    return exists ? lane->zones.first + (index + count) % count : HX_NONE;
}

static void book(hx_junctions *junctions, hx_turn *turn, int zone) {
    if (turn->booked != HX_NONE) {
        junctions->zones[turn->booked].booked--;
    }
    turn->booked = zone;
    if (zone != HX_NONE) {
        junctions->zones[zone].booked++;
    }
}

static bool has_room(const hx_junctions *junctions, const hx_turn *turn, int zone) {
    return zone == HX_NONE || zone == turn->booked ||
           junctions->zones[zone].booked < junctions->zones[zone].room;
}

static void take_ticket(hx_junctions *junctions, int slot) {
    hx_turn *turn = &junctions->turns[slot];
    hx_zone *zone = &junctions->zones[turn->zone];
    book(junctions, turn, turn->zone);
    turn->ticket = ++junctions->tickets;
    turn->asked = HEXA_UNLIMITED;
    turn->earlier = zone->last;
    turn->later = HX_NONE;
    if (zone->last != HX_NONE) {
        junctions->turns[zone->last].later = slot;
    }
    zone->last = slot;
}

static void return_ticket(hx_junctions *junctions, hx_turn *turn) {
    if (turn->earlier != HX_NONE) {
        junctions->turns[turn->earlier].later = turn->later;
    }
    *(turn->later == HX_NONE ? &junctions->zones[turn->zone].last
                             : &junctions->turns[turn->later].earlier) = turn->earlier;
    turn->ticket = 0;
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

// Something that lets a car's middle go `way` further, and no more.
static hx_neighbor barrier(const hexa_traffic *traffic, double way, double speed) {
    return (hx_neighbor){way + HX_LAST_GAP_SHARE * traffic->def.min_gap, speed};
}

static void slow_for(hexa_traffic *traffic, int slot, hx_neighbor obstacle, double seconds) {
    hx_turn *turn = &traffic->junctions.turns[slot];
    turn->top_speed = hx_min(
        turn->top_speed, hx_next_speed(&traffic->def, &traffic->drivers[slot], obstacle, seconds));
}

// A lane's cars get their tickets in the order in which they drive.
static bool is_next_in_line(const hexa_traffic *traffic, const hx_lane *lane, int slot) {
    const hx_turn *turns = traffic->junctions.turns;
    int ahead = traffic->drivers[slot].ahead;
    ahead = ahead == HX_NO_CAR && lane->pace.route->def.loop ? lane->rear : ahead;
    return ahead == HX_NO_CAR || turns[ahead].zone != turns[slot].zone || turns[ahead].ticket > 0 ||
           turns[ahead].place <= turns[slot].place;
}

static void approach(hexa_traffic *traffic, const hx_lane *lane, int slot, double seconds) {
    hx_junctions *junctions = &traffic->junctions;
    hx_turn *turn = &junctions->turns[slot];
    double speed = traffic->drivers[slot].speed;
    if (isinf(turn->asked) && -turn->place > ASKING_RANGE * hx_wanted_gap(&traffic->def, speed, 0) +
                                                 2 * speed * seconds) {
        return;
    }
    turn->asked = hx_min(turn->asked, traffic->stats.time);
    if (is_next_in_line(traffic, lane, slot) && has_room(junctions, turn, turn->zone) &&
        !is_claimed(junctions, turn->zone, turn->asked)) {
        take_ticket(junctions, slot);
    } else {
        slow_for(traffic, slot, barrier(traffic, -turn->place, 0), seconds);
    }
}

static void update_turn(hexa_traffic *traffic, const hx_lane *lane, int slot, double seconds) {
    hx_junctions *junctions = &traffic->junctions;
    hx_turn *turn = &junctions->turns[slot];
    turn->top_speed = HEXA_UNLIMITED;
    if (turn->ticket > 0 && turn->place > junctions->zones[turn->zone].length) {
        turn->place -= junctions->zones[turn->zone].length + junctions->zones[turn->zone].gap;
        return_ticket(junctions, turn);
        turn->zone = zone_beside(lane, turn->zone, 1);
    }
    if (turn->zone != HX_NONE && turn->ticket == 0) {
        approach(traffic, lane, slot, seconds);
    }
}

// How a car at `place` sees `rival`, which has the right of way: as one to follow, to wait for, or
// not at all.
static hx_neighbor see_rival(const hexa_traffic *traffic, const hx_conflict *conflict, double place,
                             int rival) {
    double there = traffic->junctions.turns[rival].place;
    if (there > conflict->clear) {
        return (hx_neighbor){HEXA_UNLIMITED, 0};
    }
    return there - conflict->lead > conflict->enter
               ? barrier(traffic, there - conflict->lead - place, traffic->drivers[rival].speed)
               : barrier(traffic, conflict->enter - place, 0);
}

// Of a zone's earlier tickets, only the latest matters, for its car is the hindmost.
static void yield(hexa_traffic *traffic, const hx_zone *zone, const hx_conflict *conflict,
                  double seconds) {
    const hx_turn *turns = traffic->junctions.turns;
    int rival = traffic->junctions.zones[conflict->other].last;
    for (int slot = zone->last; slot != HX_NONE; slot = turns[slot].earlier) {
        while (rival != HX_NONE && turns[rival].ticket >= turns[slot].ticket) {
            rival = turns[rival].earlier;
        }
        if (rival == HX_NONE) {
            return;
        }
        slow_for(traffic, slot, see_rival(traffic, conflict, turns[slot].place, rival), seconds);
    }
}

void hx_give_way(hexa_traffic *traffic, double seconds) {
    hx_junctions *junctions = &traffic->junctions;
    for (int i = 0; i < junctions->zone_count; i++) {
        junctions->zones[i].claim = junctions->zones[i].next_claim;
        junctions->zones[i].next_claim = HEXA_UNLIMITED;
    }
    for (int i = 0; junctions->zone_count > 0 && i < traffic->def.route_count; i++) {
        const hx_lane *lane = &traffic->lanes[i];
        for (int slot = lane->rear; lane->zones.count > 0 && slot != HX_NO_CAR;
             slot = traffic->drivers[slot].ahead) {
            update_turn(traffic, lane, slot, seconds);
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
static hx_turn turn_at(const hx_junctions *junctions, const hx_lane *lane, double distance) {
    const hexa_route *route = lane->pace.route;
    hx_turn turn = {.zone = HX_NONE,
                    .booked = HX_NONE,
                    .place = -HEXA_UNLIMITED,
                    .asked = HEXA_UNLIMITED,
                    .top_speed = HEXA_UNLIMITED};
    for (int i = lane->zones.first; i < lane->zones.first + lane->zones.count; i++) {
        double place = hx_zone_place(&junctions->zones[i], route, distance);
        place -= route->def.loop && place > junctions->zones[i].length ? route->length : 0;
        if (place <= junctions->zones[i].length && place > turn.place) {
            turn.zone = i;
            turn.place = place;
        }
    }
    return turn;
}

// The zone in whose gap a car that has just entered needs room.
static int zone_to_book(const hx_lane *lane, const hx_turn *turn) {
    return turn->zone == HX_NONE || turn->place >= 0 ? turn->zone
                                                     : zone_beside(lane, turn->zone, -1);
}

static bool is_clear_of_rivals(const hexa_traffic *traffic, const hx_turn *turn, double speed) {
    const hx_junctions *junctions = &traffic->junctions;
    for (int i = junctions->zones[turn->zone].conflicts; i != HX_NONE;
         i = junctions->conflicts[i].next) {
        int rival = junctions->zones[junctions->conflicts[i].other].last;
        if (rival != HX_NONE) {
            hx_neighbor seen = see_rival(traffic, &junctions->conflicts[i], turn->place, rival);
            if (seen.gap < hx_wanted_gap(&traffic->def, speed, seen.speed)) {
                return false;
            }
        }
    }
    return true;
}

// A loop keeps one place free, or all its cars could wait for room at once.
static bool has_place(const hx_junctions *junctions, const hx_lane *lane, const hx_turn *turn,
                      int behind) {
    bool loop = lane->pace.route->def.loop;
    behind = behind == HX_NO_CAR && loop ? lane->front : behind;
    const hx_turn *other = behind == HX_NO_CAR ? NULL : &junctions->turns[behind];
    bool jumps_queue =
        other && other->ticket > 0 && other->zone == turn->zone && other->place < turn->place;
    bool fills_loop = loop && lane->car_count > 0 && lane->car_count + 1 >= lane->zones.room;
    return !jumps_queue && !fills_loop && has_room(junctions, turn, zone_to_book(lane, turn));
}

bool hx_give_way_admit(hexa_traffic *traffic, const hx_lane *lane, hx_entry *entry,
                       hx_driver *driver, int behind) {
    hx_junctions *junctions = &traffic->junctions;
    hx_turn turn = turn_at(junctions, lane, driver->distance);
    if (!has_place(junctions, lane, &turn, behind)) {
        return false;
    }
    if (turn.place < 0) {
        driver->speed = hx_min(driver->speed, sqrt(-2 * traffic->def.braking * turn.place));
        return true;
    }
    hx_zone *zone = &junctions->zones[turn.zone];
    double since =
        isinf(zone->claim) ? traffic->stats.time : hx_min(entry->ready, traffic->stats.time);
    bool admitted = !is_claimed(junctions, turn.zone, since) &&
                    is_clear_of_rivals(traffic, &turn, driver->speed);
    entry->ready = admitted ? HEXA_UNLIMITED : since;
    zone->next_claim = hx_min(zone->next_claim, entry->ready);
    return admitted;
}

void hx_give_way_enter(hexa_traffic *traffic, const hx_lane *lane, int slot) {
    hx_junctions *junctions = &traffic->junctions;
    hx_turn *turn = &junctions->turns[slot];
    *turn = turn_at(junctions, lane, traffic->drivers[slot].distance);
    book(junctions, turn, zone_to_book(lane, turn));
    if (turn->place >= 0) {
        take_ticket(junctions, slot);
    }
}

void hx_give_way_leave(hexa_traffic *traffic, int slot) {
    hx_turn *turn = &traffic->junctions.turns[slot];
    if (turn->ticket > 0) {
        return_ticket(&traffic->junctions, turn);
    }
    book(&traffic->junctions, turn, HX_NONE);
}
