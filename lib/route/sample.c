// From a distance to a place on a route, and from a point back to a distance.
#include "base/check.h"
#include "base/maths.h"
#include "base/scalar.h"
#include "route/route.h"

#define FARTHEST 1e15 // m: beyond this a distance has no digits left for a place on a lap
#define TIE 1e-12     // m: gaps that differ by less are equal

// By the chord, which stays exact as the curvature nears zero.
hx_segment hx_segment_advance(const hx_segment *segment, double way) {
    double half_turn = segment->curvature * way / 2;
    double chord = half_turn == 0 ? way : way * hx_sin(half_turn) / half_turn;
    hx_segment moved = *segment;
    moved.distance += way;
    moved.position.x += chord * hx_cos(segment->heading + half_turn);
    moved.position.y += chord * hx_sin(segment->heading + half_turn);
    moved.position.z += way * segment->slope;
    moved.heading += 2 * half_turn;
    return moved;
}

hexa_route_sample hx_segment_sample(const hx_segment *segment, double distance) {
    hx_segment there = hx_segment_advance(segment, distance - segment->distance);
    return (hexa_route_sample){distance,    there.position, there.heading,       there.curvature,
                               there.slope, there.reverse,  hexa_quat_identity()};
}

hexa_route_sample hx_route_place(const hexa_route *route, hexa_route_sample sample) {
    sample.position = hexa_pose_apply(route->def.frame, sample.position);
    sample.frame = route->def.frame.rotation;
    return sample;
}

double hx_route_lap(const hexa_route *route, double distance) {
    return route->def.loop ? floor(distance / route->length) : 0;
}

int hx_route_find_segment(const hexa_route *route, double distance) {
    int low = 0;
    int high = route->segment_count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (route->segments[middle].distance <= distance) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

hexa_route_sample hx_route_sample(const hexa_route *route, double distance) {
    double lap = hx_route_lap(route, distance);
    double within = hx_clamp(distance - lap * route->length, 0, route->length);
    hexa_route_sample sample =
        hx_segment_sample(&route->segments[hx_route_find_segment(route, within)], within);
    sample.distance = route->def.loop ? distance : within;
    sample.heading += lap * route->lap_turn;
    return sample;
}

double hx_route_next_cusp(const hexa_route *route, double distance) {
    double base = hx_route_lap(route, distance) * route->length;
    int first = hx_route_find_segment(route, distance - base);
    int count = route->segment_count;
    for (int i = first + 1; route->reverses && i < count + (route->def.loop ? first : 0); i++) {
        const hx_segment *segment = &route->segments[i % count];
        if (segment->reverse != route->segments[first].reverse) {
            return base + segment->distance + (i < count ? 0 : route->length);
        }
    }
    return HEXA_UNLIMITED;
}

static hexa_status check_distance(const char *field, double distance) {
    return hx_check(fabs(distance) <= FARTHEST, field, "must be within 1e15 m", distance);
}

hexa_status hexa_route_get_sample(const hexa_route *route, double distance,
                                  hexa_route_sample *sample) {
    HX_REQUIRE(route);
    HX_REQUIRE(sample);
    HX_TRY(check_distance("distance", distance));
    *sample = hx_route_place(route, hx_route_sample(route, distance));
    return HEXA_OK;
}

hexa_pose hexa_route_sample_to_pose(hexa_route_sample sample) {
    hexa_quat facing = sample.reverse
                           ? hexa_quat_from_rpy(0, hx_atan(sample.slope), sample.heading - HEXA_PI)
                           : hexa_quat_from_rpy(0, -hx_atan(sample.slope), sample.heading);
    hexa_quat frame = sample.frame;
    bool framed = frame.x != 0 || frame.y != 0 || frame.z != 0;
    return (hexa_pose){sample.position, framed ? hexa_quat_mul(frame, facing) : facing};
}

hexa_vec3 hx_seen_from(hexa_vec3 origin, double heading, hexa_vec3 point) {
    hexa_vec3 away = hexa_vec3_sub(point, origin);
    double c = hx_cos(heading);
    double s = hx_sin(heading);
    return (hexa_vec3){c * away.x + s * away.y, c * away.y - s * away.x, 0};
}

// The way along a segment, from `least` to `most`, that comes nearest to a point.
static double nearest_way(const hx_segment *segment, hexa_vec3 point, double least, double most) {
    hexa_vec3 seen = hx_seen_from(segment->position, segment->heading, point);
    double curvature = segment->curvature;
    if (curvature == 0) {
        return hx_clamp(seen.x, least, most);
    }
    double turn = hx_atan2(curvature * seen.x, 1 - curvature * seen.y);
    double circles = round((curvature * (least + most) / 2 - turn) / (2 * HEXA_PI));
    return hx_clamp((turn + 2 * HEXA_PI * circles) / curvature, least, most);
}

typedef struct projection_search {
    hexa_vec3 point;
    double around;
    double distance; // the best so far
    double gap;      // from there to the point
} projection_search;

// Where the route runs over itself, the place nearer to `around` wins.
static void consider(projection_search *best, hexa_vec3 position, double distance) {
    double gap = hx_hypot(position.x - best->point.x, position.y - best->point.y);
    bool nearer = fabs(distance - best->around) < fabs(best->distance - best->around);
    if (gap < best->gap + (nearer ? TIE : -TIE)) {
        best->distance = distance;
        best->gap = gap;
    }
}

static void search_lap(const hexa_route *route, double lap, double from, double to,
                       projection_search *best) {
    double base = lap * route->length;
    for (int i = hx_route_find_segment(route, from - base);
         i < route->segment_count && route->segments[i].distance <= to - base; i++) {
        const hx_segment *segment = &route->segments[i];
        double least = hx_max(from - base, segment->distance) - segment->distance;
        double most = hx_min(to - base, hx_segment_end(segment)) - segment->distance;
        hx_segment there =
            hx_segment_advance(segment, nearest_way(segment, best->point, least, most));
        consider(best, there.position, base + there.distance);
    }
}

hexa_route_projection hx_route_project(const hexa_route *route, hexa_vec3 point, double around,
                                       double window) {
    bool loop = route->def.loop;
    double middle = loop ? around : hx_clamp(around, 0, route->length);
    double reach = hx_min(window, loop ? route->length / 2 : route->length);
    projection_search best = {point, middle, middle, HEXA_UNLIMITED};
    double first = hx_route_lap(route, middle - reach);
    search_lap(route, first, middle - reach, middle + reach, &best);
    if (hx_route_lap(route, middle + reach) > first) {
        search_lap(route, first + 1, middle - reach, middle + reach, &best);
    }
    hexa_route_sample sample = hx_route_sample(route, best.distance);
    return (hexa_route_projection){sample, hx_seen_from(sample.position, sample.heading, point).y};
}

hexa_status hexa_route_project(const hexa_route *route, hexa_vec3 point, double around,
                               double window, hexa_route_projection *projection) {
    HX_REQUIRE(route);
    HX_REQUIRE(projection);
    HX_TRY(check_distance("point", hexa_vec3_length(point)));
    HX_TRY(check_distance("around", around));
    HX_TRY(hx_check_cap("window", window));
    *projection =
        hx_route_project(route, hexa_pose_unapply(route->def.frame, point), around, window);
    projection->sample = hx_route_place(route, projection->sample);
    return HEXA_OK;
}
