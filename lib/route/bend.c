// Line and bend moves. A bend is worked out as if it turned left; `side` mirrors it.
#include "base/check.h"
#include "base/maths.h"
#include "base/scalar.h"
#include "route/builder.h"

#define QUARTER_TURN (HEXA_PI / 2)
#define ALIGNED 1e-9 // rad: a road this near to a chord runs along it

// Beyond this angle between a road and the chord, an S-bend swells far past its points.
#define STEEPEST_S_BEND (2 * HEXA_PI / 3)

typedef struct bend {
    double side;   // 1 to the left, -1 to the right
    double chord;  // m
    double entry;  // the turn from the road before to the chord
    double exit;   // the turn from the chord to the road after
    double radius; // as given
} bend;

static bool is_line(const hexa_route_def *def, int edge) {
    return edge != HX_NO_EDGE && (!def->points || def->points[edge].move == HEXA_ROAD_LINE);
}

static double side_of(const hexa_route_def *def, int edge) {
    return def->points[edge].clockwise ? -1 : 1;
}

// The starting heading of a bend with no line on either side. It makes a quarter circle, or more in
// a loop of fewer than four bends.
static double lone_heading(const hexa_route_def *def, int edge) {
    int bends = def->loop ? 1 : 4;
    for (int at = hx_edge_next(def, edge); bends < 4 && at != edge; at = hx_edge_next(def, at)) {
        bends++;
    }
    return hx_edge_chord(def, edge).heading - side_of(def, edge) * HEXA_PI / bends;
}

// A loop's last line sets the heading, and each bend after it is a tangent arc, which mirrors the
// heading in its chord.
static double loop_heading(const hexa_route_def *def, int first) {
    int edge = hx_edge_previous(def, first);
    while (edge != first && !is_line(def, edge)) {
        edge = hx_edge_previous(def, edge);
    }
    if (edge == first) {
        return lone_heading(def, first);
    }
    double heading = hx_edge_chord_for(def, edge, first).heading;
    while ((edge = hx_edge_next(def, edge)) != first) {
        heading = hexa_angle_wrap(2 * hx_edge_chord_for(def, edge, first).heading - heading);
    }
    return heading;
}

// The starting heading of a first bend that leads onto a line: a quarter turn before that line's,
// if such a bend fits, and else that of the one arc which meets the line.
static double heading_from_road_after(const hexa_route_def *def, int edge, int next) {
    double side = side_of(def, edge);
    double after = hx_edge_chord_for(def, next, edge).heading;
    double exit = side * hexa_angle_wrap(after - hx_edge_chord(def, edge).heading);
    bool quarter_fits = exit > ALIGNED && exit < QUARTER_TURN - ALIGNED;
    return after - side * (quarter_fits ? QUARTER_TURN : 2 * exit);
}

static double first_heading(const hexa_route_def *def, int first) {
    if (def->loop) {
        return loop_heading(def, first);
    }
    int next = hx_edge_next(def, first);
    return is_line(def, next) ? heading_from_road_after(def, first, next)
                              : lone_heading(def, first);
}

static bool find_heading_after(const hexa_route_def *def, int edge, double *heading) {
    int next = hx_edge_next(def, edge);
    if (is_line(def, next)) {
        *heading = hx_edge_chord_for(def, next, edge).heading;
        return true;
    }
    if (next != HX_NO_EDGE && next <= edge) {
        *heading = first_heading(def, next) + hx_edge_flip(def, next, edge);
        return true;
    }
    return false;
}

// Lays an arc of radius `widest`, or a tighter one with a line at each end. A half turn takes two
// such arcs, since its end lines are parallel.
static void lay_arc(hx_route_builder *builder, const bend *plan, double widest, double turn) {
    if (plan->radius >= widest) {
        hx_lay_arc(builder, widest * turn, plan->side * turn);
        return;
    }
    int arcs = turn > HEXA_PI - ALIGNED ? 2 : 1;
    double each = turn / arcs;
    double spare = (widest - plan->radius) * hx_tan(each / 2);
    for (int i = 0; i < arcs; i++) {
        hx_lay_line(builder, spare);
        hx_lay_arc(builder, plan->radius * each, plan->side * each);
        hx_lay_line(builder, spare);
    }
}

// A bend that turns one way: an arc that is tangent to both roads and starts or ends at a given
// point, and a line for the rest.
static hexa_status lay_one_way(hx_route_builder *builder, const bend *plan) {
    double turn = plan->entry + plan->exit;
    double slighter = hx_min(plan->entry, plan->exit);
    double half_sine = hx_sin(turn / 2);
    double widest = plan->chord * hx_sin(slighter) / (2 * half_sine * half_sine);
    double remainder = plan->chord * hx_sin(turn / 2 - slighter) / half_sine;
    HX_TRY(hx_check(isinf(plan->radius) || plan->radius <= widest + HX_SHORTEST_EDGE, "radius",
                    "is too large for the bend", plan->radius));
    hx_lay_line(builder, plan->entry < plan->exit ? remainder : 0);
    lay_arc(builder, plan, widest, turn);
    hx_lay_line(builder, plan->entry < plan->exit ? 0 : remainder);
    return HEXA_OK;
}

// An S-bend, for roads that no one arc joins, as in a change of lane.
static hexa_status lay_both_ways(hx_route_builder *builder, const bend *plan) {
    if (hx_max(fabs(plan->entry), fabs(plan->exit)) > STEEPEST_S_BEND) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "move", "is a bend that cannot join its two roads");
    }
    HX_TRY(hx_check(isinf(plan->radius), "radius", "cannot be given for an S-bend", plan->radius));
    hx_lay_biarc(builder, plan->chord, -plan->side * plan->entry, plan->side * plan->exit);
    return HEXA_OK;
}

static hexa_status lay_bend(hx_route_builder *builder, const bend *plan) {
    double turn = plan->entry + plan->exit;
    if (fabs(plan->entry) <= ALIGNED && fabs(plan->exit) <= ALIGNED) {
        hx_lay_biarc(builder, plan->chord, -plan->side * plan->entry, plan->side * plan->exit);
        return HEXA_OK;
    }
    if (hx_max(fabs(plan->entry), fabs(plan->exit)) > HEXA_PI - ALIGNED) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "move", "is a bend that doubles back on its road");
    }
    if (fabs(turn) <= ALIGNED ? plan->entry < 0 : turn < 0) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "clockwise",
                       plan->side > 0 ? "is not set, but the roads make this a right turn"
                                      : "is set, but the roads make this a left turn");
    }
    bool one_way = plan->entry > ALIGNED && plan->exit > ALIGNED;
    return one_way ? lay_one_way(builder, plan) : lay_both_ways(builder, plan);
}

hexa_status hx_lay_move(hx_route_builder *builder, const hexa_route_def *def, int edge) {
    hx_chord chord = hx_edge_chord(def, edge);
    if (is_line(def, edge)) {
        hx_lay_begin(builder, hx_route_def_position(def, edge), chord.heading);
        hx_lay_line(builder, chord.length);
        return HEXA_OK;
    }
    double before =
        builder->count > 0 ? builder->tip.heading : hexa_angle_wrap(first_heading(def, edge));
    double after = 0;
    bend plan = {.side = side_of(def, edge), .chord = chord.length};
    plan.radius = def->points[edge].radius;
    plan.entry = plan.side * hexa_angle_wrap(chord.heading - before);
    plan.exit = find_heading_after(def, edge, &after)
                    ? plan.side * hexa_angle_wrap(after - chord.heading)
                    : plan.entry;
    hx_lay_begin(builder, hx_route_def_position(def, edge), before);
    return lay_bend(builder, &plan);
}
