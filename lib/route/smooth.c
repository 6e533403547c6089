// Waypoints to lines and arcs: through the points, or with their corners rounded.
#include "base/maths.h"
#include "base/scalar.h"
#include "route/builder.h"

#define REACH 2                  // edges on each side that shape an edge
#define HAIRPIN (HEXA_PI - 1e-6) // a corner this sharp has no room for an arc

// An edge's chord, at index REACH, amid those of its neighbours.
typedef struct chord_window {
    hx_chord chords[2 * REACH + 1];
} chord_window;

// No arc can round a cusp, so for rounded corners the road ends there.
static int unless_cut_off(const hexa_route_def *def, int edge, int neighbor) {
    bool cut = def->smoothing == HEXA_SMOOTH_CORNERS && neighbor != HX_NO_EDGE &&
               hx_edge_flip(def, edge, neighbor) != 0;
    return cut ? HX_NO_EDGE : neighbor;
}

static chord_window stretch_around(const hexa_route_def *def, int edge) {
    chord_window around = {0};
    around.chords[REACH] = hx_edge_chord(def, edge);
    for (int i = 1, before = edge, after = edge; i <= REACH; i++) {
        before = unless_cut_off(def, edge, hx_edge_previous(def, before));
        after = unless_cut_off(def, edge, hx_edge_next(def, after));
        around.chords[REACH - i] = hx_edge_chord_for(def, before, edge);
        around.chords[REACH + i] = hx_edge_chord_for(def, after, edge);
    }
    return around;
}

// The next three take the corner between chords[0] and chords[1].

static bool is_corner(const hx_chord *chords) {
    return chords[0].length > 0 && chords[1].length > 0;
}

// It depends on the two chords alone, so that both edges see a reversal turn the same way.
static double corner_turn(const hx_chord *chords) {
    return is_corner(chords) ? hexa_angle_wrap(chords[1].heading - chords[0].heading) : 0;
}

// Of the circle through the corner and its two neighbours, without its sign.
static double corner_curvature(const hx_chord *chords, double otherwise) {
    if (!is_corner(chords)) {
        return otherwise;
    }
    double turn = corner_turn(chords);
    double a = chords[0].length;
    double b = chords[1].length;
    double across = sqrt(hx_max(a * a + b * b + 2 * a * b * hx_cos(turn), 0));
    return 2 * fabs(hx_sin(turn)) / hx_max(across, HX_SHORTEST_EDGE);
}

// The part of the turn between chords[1] and chords[2] that is made before their point. Sharing it
// by the edges' lengths follows a circle exactly, but makes a long straight bulge beside a tight
// curve. So the lengths are weighted by how much each edge curves.
static double turn_before(const hx_chord *chords) {
    double turn = corner_turn(chords + 1);
    double here = corner_curvature(chords + 1, 0);
    double behind = 2 * here + corner_curvature(chords, here);
    double ahead = 2 * here + corner_curvature(chords + 2, here);
    double before = chords[1].length * behind * behind;
    double after = chords[2].length * ahead * ahead;
    double size = fabs(turn);
    double part = hx_atan2(before * hx_sin(size), after + before * hx_cos(size));
    return copysign(hx_clamp(part, size - HEXA_PI / 2, HEXA_PI / 2), turn);
}

void hx_lay_through_points(hx_route_builder *builder, const hexa_route_def *def, int edge) {
    chord_window around = stretch_around(def, edge);
    const hx_chord *own = &around.chords[REACH];
    double entry = turn_before(own - 2) - corner_turn(own - 1);
    double exit = turn_before(own - 1);
    // At an open end the edge is one arc.
    entry = is_corner(own - 1) ? entry : -exit;
    exit = is_corner(own) ? exit : -entry;
    hx_lay_begin(builder, hx_route_def_position(def, edge), own->heading + entry);
    hx_lay_biarc(builder, own->length, entry, exit);
}

// How much of each edge a corner takes for each metre of its radius.
static double corner_cut(const hx_chord *chords) {
    double size = fabs(corner_turn(chords));
    return size < HAIRPIN ? hx_tan(size / 2) : 0;
}

// Of the corner between chords[1] and chords[2]. Where two corners crowd an edge, they share it so
// that their radii are equal.
static double corner_radius(const hx_chord *chords, double wanted) {
    double cut = corner_cut(chords + 1);
    if (cut == 0) {
        return 0;
    }
    double behind = chords[1].length / (cut + corner_cut(chords));
    double ahead = chords[2].length / (cut + corner_cut(chords + 2));
    return hx_min(wanted, hx_min(behind, ahead));
}

// An edge runs from the middle of one corner's arc to the middle of the next one's.
void hx_lay_rounded_corners(hx_route_builder *builder, const hexa_route_def *def, int edge) {
    chord_window around = stretch_around(def, edge);
    const hx_chord *own = &around.chords[REACH];
    double radii[2] = {corner_radius(own - 2, def->corner_radius),
                       corner_radius(own - 1, def->corner_radius)};
    double turns[2] = {corner_turn(own - 1) / 2, corner_turn(own) / 2};
    double cuts[2] = {radii[0] * corner_cut(own - 1), radii[1] * corner_cut(own)};
    double inward = own->heading - turns[0] + copysign(HEXA_PI / 2, turns[0]);
    hexa_vec3 start = hexa_vec3_add_scaled(hx_route_def_position(def, edge),
                                           (hexa_vec3){hx_cos(inward), hx_sin(inward), 0},
                                           cuts[0] * hx_tan(fabs(turns[0]) / 2));
    hx_lay_begin(builder, start, own->heading - turns[0]);
    hx_lay_arc(builder, radii[0] * fabs(turns[0]), turns[0]);
    hx_lay_line(builder, own->length - cuts[0] - cuts[1]);
    hx_lay_arc(builder, radii[1] * fabs(turns[1]), turns[1]);
}
