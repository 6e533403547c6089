// Fitting a route to a recorded track. The route passes through a few knots. Each round moves them
// toward the middle of the points nearby, and halves every span that still misses a point.

#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "route/track.h"

#define RELAXATIONS 2    // in each round
#define MOST_SHIFT 0.9   // tolerances by which a knot may leave its own point
#define HEIGHT_SLACK 2.0 // tolerances
#define DETOUR 1.3       // a track this much longer than its span has a loop that the span lacks

// One for each station.
typedef struct knot {
    bool used;
    bool misses;     // the span that it begins
    hexa_vec3 shift; // from its own point
    hexa_vec3 pull;  // the weighted sum of how far nearby points are off the route
    double weight;
} knot;

typedef struct fitting {
    hx_track track;
    knot *knots;
    hexa_road_point *points; // of the route
    int *stations;           // of each of those
    int count;
    hexa_route *route;
} fitting;

static hexa_status build_route(fitting *fit) {
    const hx_track *track = &fit->track;
    fit->count = 0;
    for (int i = 0; i < track->count; i++) {
        if (fit->knots[i].used) {
            hexa_road_point *point = &fit->points[fit->count];
            *point = hx_route_def_point(track->def, track->stations[i].index);
            point->position = hexa_vec3_add(point->position, fit->knots[i].shift);
            point->reverse = track->stations[i].reverse;
            fit->stations[fit->count++] = i;
        }
    }
    hexa_route_def def = *track->def;
    def.points = fit->points;
    def.waypoints = NULL;
    def.point_count = fit->count;
    def.world_points = false;
    def.smoothing = HEXA_SMOOTH_THROUGH;
    hexa_route_destroy(fit->route);
    fit->route = NULL;
    return hexa_route_create(&def, &fit->route);
}

static int span_count(const fitting *fit) {
    return fit->count - !fit->track.def->loop;
}

// The station at which a span ends. A loop's last ends at one past the last.
static int end_of(const fitting *fit, int span) {
    return span + 1 < fit->count ? fit->stations[span + 1] : fit->track.count;
}

static double way_to(const fitting *fit, int station) {
    return fit->track.stations[station < fit->track.count ? station : station - 1].way;
}

// The part of the route between two knots.
typedef struct stretch {
    double start, length;
    knot *ends[2];
} stretch;

// From the route to a point, and that place's share of the stretch.
static hexa_vec3 residual(const fitting *fit, const stretch *part, hexa_vec3 point, double *share) {
    hexa_route_sample near = hx_route_project(fit->route, point, part->start + part->length / 2,
                                              part->length / 2 + 2 * fit->track.tolerance)
                                 .sample;
    *share = hx_clamp((near.distance - part->start) / hx_max(part->length, 1e-9), 0, 1);
    return hexa_vec3_sub(point, near.position);
}

static bool is_miss(const fitting *fit, hexa_vec3 error) {
    double tolerance = fit->track.tolerance;
    return hx_hypot(error.x, error.y) > tolerance || fabs(error.z) > HEIGHT_SLACK * tolerance;
}

static void measure_point(const fitting *fit, const stretch *part, int index) {
    const hexa_route_def *def = fit->track.def;
    hexa_vec3 point = hx_route_def_position(def, index);
    double share = 0;
    hexa_vec3 error = residual(fit, part, point, &share);
    for (int end = 0; end < 2; end++) {
        double weight = end ? share : 1 - share;
        part->ends[end]->pull = hexa_vec3_add_scaled(part->ends[end]->pull, error, weight);
        part->ends[end]->weight += weight;
    }
    part->ends[0]->misses = part->ends[0]->misses || is_miss(fit, error);

    // Nothing else keeps the route from swelling across a long gap between points.
    hexa_vec3 gap =
        hexa_vec3_sub(hx_route_def_position(def, (index + 1) % def->point_count), point);
    if (!part->ends[0]->misses && hexa_vec3_length(gap) > 10 * fit->track.tolerance &&
        !fit->track.skipped[(index + 1) % def->point_count]) {
        error = residual(fit, part, hexa_vec3_add_scaled(point, gap, 0.5), &share);
        part->ends[0]->misses = is_miss(fit, error);
    }
}

static void measure_span(const fitting *fit, int span) {
    const hx_track *track = &fit->track;
    int first = fit->stations[span];
    int last = end_of(fit, span);
    double start = fit->route->distances[span];
    double end = span + 1 < fit->count ? fit->route->distances[span + 1] : fit->route->length;
    stretch part = {start, end - start, {&fit->knots[first], &fit->knots[last % track->count]}};
    double way = way_to(fit, last) - way_to(fit, first);
    part.ends[0]->misses = way > DETOUR * part.length + 4 * track->tolerance;
    int stop = last < track->count ? track->stations[last].index : track->def->point_count;
    for (int index = track->stations[first].index; index < stop; index++) {
        if (!track->skipped[index]) {
            measure_point(fit, &part, index);
        }
    }
}

static hexa_status measure(fitting *fit) {
    HX_TRY(build_route(fit));
    for (int i = 0; i < fit->count; i++) {
        knot *each = &fit->knots[fit->stations[i]];
        *each = (knot){.used = true, .shift = each->shift};
    }
    for (int span = 0; span < span_count(fit); span++) {
        measure_span(fit, span);
    }
    return HEXA_OK;
}

static void relax_knots(const fitting *fit) {
    double most = MOST_SHIFT * fit->track.tolerance;
    for (int i = 0; i < fit->count; i++) {
        knot *each = &fit->knots[fit->stations[i]];
        if (each->weight > 0 && !fit->track.stations[fit->stations[i]].pinned) {
            hexa_vec3 shift = hexa_vec3_add_scaled(each->shift, each->pull, 1 / each->weight);
            double scale = most / hx_max(hx_hypot(shift.x, shift.y), most);
            each->shift = (hexa_vec3){scale * shift.x, scale * shift.y,
                                      hx_clamp(shift.z, -HEIGHT_SLACK * most, HEIGHT_SLACK * most)};
        }
    }
}

// False if there is no station between the two.
static bool add_knot_between(const fitting *fit, int first, int last) {
    double middle = (way_to(fit, first) + way_to(fit, last)) / 2;
    int best = first + 1;
    while (best + 1 < last && way_to(fit, best) + way_to(fit, best + 1) < 2 * middle) {
        best++;
    }
    if (best < last) {
        fit->knots[best].used = true;
    }
    return best < last;
}

static bool halve(const fitting *fit, int span) {
    span = fit->track.def->loop ? (span + fit->count) % fit->count : span;
    return span >= 0 && span < span_count(fit) &&
           add_knot_between(fit, fit->stations[span], end_of(fit, span));
}

// A span that cannot be halved is shaped by its neighbours.
static bool halve_misses(const fitting *fit) {
    bool changed = false;
    for (int span = 0; span < span_count(fit); span++) {
        if (!fit->knots[fit->stations[span]].misses) {
            continue;
        }
        bool halved = halve(fit, span);
        for (int side = -1, stuck = !halved; stuck && side <= 1; side += 2) {
            halved = halve(fit, span + side) || halved;
        }
        changed = changed || halved;
    }
    return changed;
}

// A track may end where it began, so the first knots include its thirds.
static hexa_status refine(fitting *fit) {
    const hx_track *track = &fit->track;
    if (track->count < 2) {
        return hx_fail_value(HEXA_ERROR_ARGUMENT, "tolerance", "is as large as the whole track",
                             track->tolerance);
    }
    for (int i = 0; i < track->count; i++) {
        fit->knots[i].used =
            track->stations[i].pinned || i == track->count / 3 || i == 2 * track->count / 3;
    }
    do {
        for (int i = 0; i < RELAXATIONS; i++) {
            HX_TRY(measure(fit));
            relax_knots(fit);
        }
        HX_TRY(measure(fit));
    } while (halve_misses(fit));
    return HEXA_OK;
}

static hexa_status check_track(const hexa_route_def *def, double tolerance) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check(tolerance >= 1e-6 && tolerance <= 1e6, "tolerance",
                    "must be from 1e-6 to 1e6 m", tolerance));
    HX_TRY(hx_route_check_def(def));
    for (int i = 0; def->points && i < def->point_count; i++) {
        if (def->points[i].move != HEXA_ROAD_LINE || def->points[i].reverse) {
            return hx_at_index(hx_fail(HEXA_ERROR_ARGUMENT, "move",
                                       "must be a forward line in a track to be fitted"),
                               i);
        }
    }
    return HEXA_OK;
}

hexa_status hexa_route_fit(const hexa_route_def *def, double tolerance, hexa_route **route) {
    HX_REQUIRE(route);
    HX_TRY(check_track(def, tolerance));
    size_t count = (size_t)def->point_count;
    fitting fit = {.track = {def, tolerance, hx_allocate(count, sizeof(hx_station)), 0,
                             hx_allocate(count, sizeof(bool))},
                   .knots = hx_allocate(count, sizeof(knot)),
                   .points = hx_allocate(count, sizeof(hexa_road_point)),
                   .stations = hx_allocate(count, sizeof(int))};
    hexa_status status = HEXA_OK;
    if (fit.track.stations && fit.track.skipped && fit.knots && fit.points && fit.stations) {
        hx_track_clean(&fit.track);
        status = refine(&fit);
    } else {
        status = hx_fail_memory();
    }
    hx_free(fit.track.stations);
    hx_free(fit.track.skipped);
    hx_free(fit.knots);
    hx_free(fit.points);
    hx_free(fit.stations);
    if (status == HEXA_OK) {
        *route = fit.route;
    }
    return status;
}
