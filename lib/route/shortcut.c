#include "route/shortcut.h"

#include "base/maths.h"
#include "base/scalar.h"

#define LEAST_TURN 0.4 // rad: ordinary steering handles a smaller one
#define HAIRPIN 2.7    // rad: to turn in early for a larger one gains nothing
#define ARRIVED 0.15   // rad from the exit's heading
#define RESERVE 1.5    // times the planned curvature, that a late turn may ask for

static double length_of(const hx_segment *segment) {
    return hx_segment_end(segment) - segment->distance;
}

// The stretch from the start of one segment to that of the next.
static bool is_tight(const hx_segment *segment, const hx_segment *next, double radius) {
    double corner = segment->reverse == next->reverse ? hx_segment_corner(segment, next) : 0;
    return fabs(segment->curvature) * radius > 1 || corner > LEAST_TURN ||
           corner * radius > hx_max(length_of(segment), length_of(next));
}

bool hx_route_is_tight(const hexa_route *route, double radius) {
    int count = route->segment_count;
    for (int i = 0; radius > 0 && i < count - !route->def.loop; i++) {
        if (is_tight(&route->segments[i], &route->segments[(i + 1) % count], radius)) {
            return true;
        }
    }
    return false;
}

// How far a point lies on the inner side of the exit's tangent.
static double depth_inside(const hx_shortcut *cut, hexa_vec3 position) {
    return cut->side * hx_seen_from(cut->exit.position, cut->exit.heading, position).y;
}

// `corner` is the way to the first tight place.
static hx_shortcut plan(hexa_route_sample from, hexa_route_sample exit, double corner,
                        double radius) {
    double turn = fabs(exit.heading - from.heading);
    hx_shortcut cut = {copysign(1, exit.heading - from.heading), HEXA_UNLIMITED, exit};
    if (turn > HAIRPIN) {
        cut.way = corner - radius;
    } else if (turn > LEAST_TURN) {
        double spare = depth_inside(&cut, from.position) - radius * (1 - hx_cos(turn));
        cut.way = hx_max(spare / hx_sin(turn), corner - HX_SHORTCUT_REACH * radius);
    }
    return cut;
}

hx_shortcut hx_shortcut_find(const hexa_route *route, hexa_route_sample from, double until,
                             double radius) {
    hx_shortcut best = {.way = HEXA_UNLIMITED};
    double first_lap = hx_route_lap(route, from.distance);
    int count = route->segment_count;
    int first = hx_route_find_segment(route, from.distance - first_lap * route->length);
    double corner = HEXA_UNLIMITED;
    for (int i = first + 1; i < count + (route->def.loop ? first : 0); i++) {
        const hx_segment *next = &route->segments[i % count];
        double lap = first_lap + (i >= count);
        double way = lap * route->length + next->distance - from.distance;
        if (from.distance + way > until || way > corner + HX_SHORTCUT_REACH * radius) {
            break;
        }
        if (is_tight(&route->segments[(i - 1) % count], next, radius)) {
            corner = hx_min(corner, way);
            hexa_route_sample exit = hx_segment_sample(next, next->distance);
            exit.distance = from.distance + way;
            exit.heading += lap * route->lap_turn;
            hx_shortcut cut = plan(from, exit, corner, radius);
            best = cut.way <= best.way && isfinite(cut.way) ? cut : best;
            corner = best.side == 0 && way > corner + radius ? way : corner;
        }
    }
    return best;
}

bool hx_shortcut_steer(const hx_shortcut *cut, hexa_vec3 position, double heading, double radius,
                       double *curvature) {
    double turn =
        HEXA_PI / 2 + hexa_angle_wrap(cut->side * (cut->exit.heading - heading) - HEXA_PI / 2);
    if (turn < ARRIVED) {
        return false;
    }
    double needed = depth_inside(cut, position) / (1 - hx_cos(turn));
    *curvature = cut->side / hx_max(needed, radius / RESERVE);
    return true;
}
