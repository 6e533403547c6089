#include "route/edge.h"

#include "base/maths.h"

hexa_vec3 hx_edge_span(const hexa_route_def *def, int edge) {
    int end = edge + 1 < def->point_count ? edge + 1 : 0;
    return hexa_vec3_sub(hx_route_def_position(def, end), hx_route_def_position(def, edge));
}

bool hx_edge_is_empty(const hexa_route_def *def, int edge) {
    hexa_vec3 span = hx_edge_span(def, edge);
    return span.x * span.x + span.y * span.y < HX_SHORTEST_EDGE * HX_SHORTEST_EDGE;
}

hx_chord hx_edge_chord(const hexa_route_def *def, int edge) {
    if (edge == HX_NO_EDGE) {
        return (hx_chord){0};
    }
    hexa_vec3 span = hx_edge_span(def, edge);
    return (hx_chord){sqrt(span.x * span.x + span.y * span.y), hx_atan2(span.y, span.x)};
}

double hx_edge_flip(const hexa_route_def *def, int from, int to) {
    return HEXA_PI * (hx_route_def_reverses(def, to) - hx_route_def_reverses(def, from));
}

hx_chord hx_edge_chord_for(const hexa_route_def *def, int edge, int own) {
    hx_chord chord = hx_edge_chord(def, edge);
    chord.heading += edge == HX_NO_EDGE ? 0 : hx_edge_flip(def, edge, own);
    return chord;
}

int hx_edge_first(const hexa_route_def *def) {
    for (int edge = 0; edge < hx_edge_count(def); edge++) {
        if (!hx_edge_is_empty(def, edge)) {
            return edge;
        }
    }
    return HX_NO_EDGE;
}

// `edge` is not empty, so on a loop the search ends there at the latest.
static int neighbor(const hexa_route_def *def, int edge, int step) {
    int count = hx_edge_count(def);
    while (edge != HX_NO_EDGE) {
        edge += step;
        if (edge < 0 || edge == count) {
            edge = def->loop ? (edge + count) % count : HX_NO_EDGE;
        }
        if (edge != HX_NO_EDGE && !hx_edge_is_empty(def, edge)) {
            break;
        }
    }
    return edge;
}

int hx_edge_next(const hexa_route_def *def, int edge) {
    return neighbor(def, edge, 1);
}

int hx_edge_previous(const hexa_route_def *def, int edge) {
    return neighbor(def, edge, -1);
}
