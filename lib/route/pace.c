#include "route/pace.h"

#include <hexa/car.h>

#include "base/check.h"
#include "base/scalar.h"

// A sharp corner changes the velocity at once. It is taken at the speed for which the lateral
// acceleration would make that change in this time.
#define CORNER_TIME 0.5       // s
#define SLIGHTEST_CORNER 1e-6 // rad

hexa_status hx_pace_check_limits(double acceleration, double braking, double lateral_acceleration) {
    HX_TRY(hx_check_magnitude("acceleration", acceleration));
    HX_TRY(hx_check_magnitude("braking", braking));
    return lateral_acceleration == HEXA_UNLIMITED
               ? HEXA_OK
               : hx_check_magnitude("lateral_acceleration", lateral_acceleration);
}

hexa_status hx_pace_check_step(double seconds) {
    return hx_check(seconds >= 0 && seconds <= HEXA_MAX_ROUTE_STEP, "seconds",
                    "must be from 0 to 3600", seconds);
}

static double bend_limit(const hx_speed_limits *pace, const hx_segment *segment) {
    double limit = segment->reverse ? pace->reverse_speed * pace->reverse_speed : HEXA_UNLIMITED;
    return segment->curvature == 0
               ? limit
               : hx_min(limit, pace->lateral_acceleration / fabs(segment->curvature));
}

static double corner_limit(const hx_speed_limits *pace, const hx_segment *from,
                           const hx_segment *to) {
    if (from->reverse != to->reverse) {
        return 0;
    }
    double corner = hx_segment_corner(from, to);
    if (corner < SLIGHTEST_CORNER) {
        return HEXA_UNLIMITED;
    }
    double speed = pace->lateral_acceleration * CORNER_TIME / corner;
    return speed * speed;
}

static double squared_limit(const hx_speed_limits *pace, int index, double distance) {
    const hx_segment *segment = &pace->route->segments[index];
    double room = hx_max(hx_segment_end(segment) - distance, 0);
    return hx_min(bend_limit(pace, segment), pace->exit_limits[index] + 2 * pace->braking * room);
}

double hx_pace_limit(const hx_speed_limits *pace, int segment, double distance) {
    return sqrt(squared_limit(pace, segment, distance));
}

// Works backward from the end. A loop takes a second pass, so that bends just after its start slow
// the end of the lap.
void hx_pace_plan(hx_speed_limits *pace) {
    const hx_segment *segments = pace->route->segments;
    int last = pace->route->segment_count - 1;
    pace->exit_limits[last] = HEXA_UNLIMITED;
    for (int pass = 0; pass < (pace->route->def.loop ? 2 : 1); pass++) {
        for (int i = pass == 0 ? last - 1 : last; i >= 0; i--) {
            int next = i == last ? 0 : i + 1;
            pace->exit_limits[i] = hx_min(squared_limit(pace, next, segments[next].distance),
                                          corner_limit(pace, &segments[i], &segments[next]));
        }
    }
}

hx_progress hx_progress_at(const hexa_route *route, double distance, double speed) {
    double lap = hx_route_lap(route, distance);
    double within = hx_clamp(distance - lap * route->length, 0, route->length);
    return (hx_progress){(int64_t)lap, hx_route_find_segment(route, within), within, speed};
}

// Goes on at a steady acceleration as far as `goal`. False if the time runs out first.
static bool run_to(hx_progress *motion, double goal, double acceleration, double *seconds) {
    double way = goal - motion->distance;
    if (way <= 0) {
        return true;
    }
    double arrival = sqrt(hx_max(motion->speed * motion->speed + 2 * acceleration * way, 0));
    double mean = (motion->speed + arrival) / 2;
    if (mean * *seconds >= way) {
        *seconds = hx_max(*seconds - way / mean, 0);
        motion->distance = goal;
        motion->speed = arrival;
        return true;
    }
    double speed = hx_max(motion->speed + acceleration * *seconds, 0);
    motion->distance = hx_min(motion->distance + (motion->speed + speed) / 2 * *seconds, goal);
    motion->speed = speed;
    *seconds = 0;
    return false;
}

// Reaches the cruising speed, holds it, and brakes so as to leave `end` at the squared speed
// `exit`; any of the three may take no room. False if the time runs out first.
static bool drive_stretch(const hx_speed_limits *pace, hx_progress *motion, double cruise,
                          double end, double exit, double *seconds) {
    double up = pace->acceleration;
    double down = pace->braking;
    double highest = exit + 2 * down * (end - motion->distance);
    double squared = hx_min(motion->speed * motion->speed, highest);
    motion->speed = sqrt(squared);
    double change = squared < cruise ? up : -down;
    double way = (cruise - squared) / (2 * change);
    if (squared < cruise) {
        way = hx_min(way, (highest - squared) / (2 * (up + down)));
    }
    if (!run_to(motion, hx_min(motion->distance + way, end), change, seconds)) {
        return false;
    }
    if (cruise == 0 && motion->distance < end) {
        motion->speed = 0;
        *seconds = 0;
        return false;
    }
    double braking_way = hx_max((motion->speed * motion->speed - exit) / (2 * down), 0);
    if (motion->speed == 0) {
        motion->distance = end; // only rounding error was left
    }
    return run_to(motion, end - braking_way, 0, seconds) && run_to(motion, end, -down, seconds);
}

static void enter_next_segment(const hexa_route *route, hx_progress *motion) {
    if (++motion->segment == route->segment_count) {
        *motion = (hx_progress){.lap = motion->lap + 1, .speed = motion->speed};
    }
}

bool hx_pace_drive(const hx_speed_limits *pace, hx_progress *motion, double aim, hx_halt halt,
                   double *seconds) {
    const hexa_route *route = pace->route;
    for (;; enter_next_segment(route, motion)) {
        const hx_segment *segment = &route->segments[motion->segment];
        double stop = halt.distance + (double)(halt.lap - motion->lap) * route->length;
        double end = hx_max(hx_min(hx_segment_end(segment), stop), motion->distance);
        double exit =
            hx_min(pace->exit_limits[motion->segment], 2 * pace->braking * hx_max(stop - end, 0));
        double cruise = hx_min(aim * aim, bend_limit(pace, segment));
        if (!drive_stretch(pace, motion, cruise, end, exit, seconds)) {
            return false;
        }
        if (end >= stop) {
            motion->speed = 0;
            return true;
        }
    }
}
