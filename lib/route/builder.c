#include "route/builder.h"

#include "base/error.h"
#include "base/maths.h"

// Less than these is rounding error, and makes no segment or no curve.
#define SHORTEST_SEGMENT 1e-11 // m
#define SLIGHTEST_TURN 1e-13   // rad

void hx_lay_begin(hx_route_builder *builder, hexa_vec3 position, double heading) {
    double laps = builder->count > 0 ? round((builder->tip.heading - heading) / (2 * HEXA_PI)) : 0;
    builder->tip.position = position;
    builder->tip.heading = heading + 2 * HEXA_PI * laps;
    builder->on_line = false;
}

void hx_lay_arc(hx_route_builder *builder, double length, double turn) {
    if (length < SHORTEST_SEGMENT) {
        builder->tip.heading += turn;
        builder->on_line = builder->on_line && turn == 0;
        return;
    }
    bool straight = fabs(turn) < SLIGHTEST_TURN;
    builder->tip.curvature = straight ? 0 : turn / length;
    if (!straight || !builder->on_line) {
        if (builder->segments) {
            builder->segments[builder->count] = builder->tip;
        }
        builder->count++;
    }
    builder->on_line = straight;
    builder->tip = hx_segment_advance(&builder->tip, length);
}

void hx_lay_line(hx_route_builder *builder, double length) {
    hx_lay_arc(builder, length, 0);
}

static void arc_on_chord(hx_route_builder *builder, double chord, double turn) {
    double half = turn / 2;
    hx_lay_arc(builder, half == 0 ? chord : chord * half / hx_sin(half), turn);
}

// Of all the biarcs that fit, this is the one whose arcs have equal chords.
void hx_lay_biarc(hx_route_builder *builder, double chord, double entry, double exit) {
    double half_chord = chord / (2 * hx_cos((entry - exit) / 4));
    arc_on_chord(builder, half_chord, -(3 * entry + exit) / 2);
    arc_on_chord(builder, half_chord, (entry + 3 * exit) / 2);
}

static void spread_rise(hx_route_builder *builder, int first, double height, double rise) {
    double start = builder->segments[first].distance;
    double slope = rise / (builder->tip.distance - start);
    for (int i = first; i < builder->count; i++) {
        builder->segments[i].slope = slope;
        builder->segments[i].position.z = height + slope * (builder->segments[i].distance - start);
    }
}

static hexa_status trace_edge(hx_route_builder *builder, const hexa_route_def *def, int edge) {
    int first = builder->count;
    if (first > 0 && builder->tip.reverse != hx_route_def_reverses(def, edge)) {
        builder->tip.heading += builder->tip.reverse ? -HEXA_PI : HEXA_PI;
    }
    builder->tip.reverse = hx_route_def_reverses(def, edge);
    if (def->smoothing == HEXA_SMOOTH_THROUGH) {
        hx_lay_through_points(builder, def, edge);
    } else if (def->smoothing == HEXA_SMOOTH_CORNERS) {
        hx_lay_rounded_corners(builder, def, edge);
    } else {
        HX_TRY(hx_at_index(hx_lay_move(builder, def, edge), edge));
    }
    if (builder->segments) {
        spread_rise(builder, first, hx_route_def_position(def, edge).z, hx_edge_span(def, edge).z);
    }
    return HEXA_OK;
}

hexa_status hx_lay_route(hx_route_builder *builder, const hexa_route_def *def, double *distances) {
    for (int i = 0; i < def->point_count; i++) {
        if (distances) {
            distances[i] = builder->tip.distance;
        }
        if (i < hx_edge_count(def) && !hx_edge_is_empty(def, i)) {
            HX_TRY(trace_edge(builder, def, i));
        }
    }
    return HEXA_OK;
}
