#include "route/pen.h"

#include "base/error.h"

// Less than these is rounding error, and makes no segment or no curve.
#define SHORTEST_SEGMENT 1e-11 // m
#define SLIGHTEST_TURN 1e-13   // rad

void hx_pen_begin(hx_pen *pen, hexa_vec3 position, double heading) {
    double laps = pen->count > 0 ? round((pen->tip.heading - heading) / (2 * HEXA_PI)) : 0;
    pen->tip.position = position;
    pen->tip.heading = heading + 2 * HEXA_PI * laps;
    pen->on_line = false;
}

void hx_pen_arc(hx_pen *pen, double length, double turn) {
    if (length < SHORTEST_SEGMENT) {
        pen->tip.heading += turn;
        pen->on_line = pen->on_line && turn == 0;
        return;
    }
    bool straight = fabs(turn) < SLIGHTEST_TURN;
    pen->tip.curvature = straight ? 0 : turn / length;
    if (!straight || !pen->on_line) {
        if (pen->segments) {
            pen->segments[pen->count] = pen->tip;
        }
        pen->count++;
    }
    pen->on_line = straight;
    pen->tip = hx_segment_advance(&pen->tip, length);
}

void hx_pen_line(hx_pen *pen, double length) {
    hx_pen_arc(pen, length, 0);
}

static void arc_on_chord(hx_pen *pen, double chord, double turn) {
    double half = turn / 2;
    hx_pen_arc(pen, half == 0 ? chord : chord * half / sin(half), turn);
}

// Of all the biarcs that fit, this is the one whose arcs have equal chords.
void hx_pen_biarc(hx_pen *pen, double chord, double entry, double exit) {
    double half_chord = chord / (2 * cos((entry - exit) / 4));
    arc_on_chord(pen, half_chord, -(3 * entry + exit) / 2);
    arc_on_chord(pen, half_chord, (entry + 3 * exit) / 2);
}

static void spread_rise(hx_pen *pen, int first, double height, double rise) {
    double start = pen->segments[first].distance;
    double slope = rise / (pen->tip.distance - start);
    for (int i = first; i < pen->count; i++) {
        pen->segments[i].slope = slope;
        pen->segments[i].position.z = height + slope * (pen->segments[i].distance - start);
    }
}

static hexa_status trace_leg(hx_pen *pen, const hexa_route_def *def, int leg) {
    int first = pen->count;
    if (def->smoothing == HEXA_SMOOTH_THROUGH) {
        hx_pen_pass_through(pen, def, leg);
    } else if (def->smoothing == HEXA_SMOOTH_CORNERS) {
        hx_pen_round_corners(pen, def, leg);
    } else {
        HX_TRY(hx_at_index(hx_pen_move(pen, def, leg), leg));
    }
    if (pen->segments) {
        spread_rise(pen, first, hx_route_def_position(def, leg).z, hx_leg_span(def, leg).z);
    }
    return HEXA_OK;
}

hexa_status hx_pen_trace(hx_pen *pen, const hexa_route_def *def, double *distances) {
    for (int i = 0; i < def->point_count; i++) {
        if (distances) {
            distances[i] = pen->tip.distance;
        }
        if (i < hx_leg_count(def) && !hx_leg_is_empty(def, i)) {
            HX_TRY(trace_leg(pen, def, i));
        }
    }
    return HEXA_OK;
}
