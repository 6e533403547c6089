#include "route/track.h"

#include "base/scalar.h"

// In tolerances.
#define SPACING 2.0  // between stations: the noise of a halt stays within it
#define BASELINE 4.0 // over which the way of travel is judged

#define LONGEST_STEP_BACK 5.0   // m, and a baseline more
#define LONGEST_FALSE_START 1.0 // likewise
#define LONGEST_REVERSE 50.0    // m
#define DOUBLING (-0.65)        // the cosine of a turn that no car makes without reversing

static hx_station *tip_of(const hx_track *track) {
    return &track->stations[track->count - 1];
}

static hexa_vec3 between(const hx_track *track, int from, int to) {
    return hx_level_between(hx_route_def_position(track->def, from),
                            hx_route_def_position(track->def, to));
}

static hexa_vec3 from_tip(const hx_track *track, int index) {
    return between(track, tip_of(track)->index, index);
}

static bool is_marked(const hx_track *track, int index) {
    return hx_route_def_type(track->def, index) != HEXA_ROAD_NORMAL;
}

static void add_station(hx_track *track, int index) {
    double way =
        track->count > 0 ? tip_of(track)->way + hexa_vec3_length(from_tip(track, index)) : 0;
    track->stations[track->count++] =
        (hx_station){.index = index, .way = way, .pinned = way == 0 || is_marked(track, index)};
}

// Of unit length, or zero at the start.
static hexa_vec3 way_of_travel(const hx_track *track) {
    const hx_station *tip = tip_of(track);
    const hx_station *back = tip;
    while (back > track->stations && !back->doubles &&
           tip->way - back->way < BASELINE * track->tolerance) {
        back--;
    }
    return hexa_vec3_normalize(between(track, back->index, tip->index));
}

// Where a track that has stepped back along itself passes the tip again, or its end. -1 if it
// goes elsewhere.
static int end_of_step_back(const hx_track *track, int index, hexa_vec3 ahead) {
    for (; index < track->def->point_count && !is_marked(track, index); index++) {
        hexa_vec3 away = from_tip(track, index);
        double advance = hexa_vec3_dot(away, ahead);
        if (advance >= 0) {
            break;
        }
        if (fabs(hexa_vec3_cross(ahead, away).z) > SPACING * track->tolerance ||
            -advance > LONGEST_STEP_BACK + BASELINE * track->tolerance) {
            return -1;
        }
    }
    return index;
}

// Moves the last station on to the farthest ahead of the points before `end`, which were too near
// it to be stations themselves.
static void stretch_tip(hx_track *track, int end, hexa_vec3 ahead) {
    int foremost = tip_of(track)->index;
    for (int i = foremost + 1; i < end; i++) {
        foremost = hexa_vec3_dot(between(track, foremost, i), ahead) > 0 ? i : foremost;
    }
    if (!tip_of(track)->pinned) {
        track->count--;
        add_station(track, foremost);
    }
}

static void skip(const hx_track *track, int from, int end) {
    for (int i = from; i < end; i++) {
        track->skipped[i] = true;
    }
}

// A track that sets off with a short step backward starts where that ends.
static void double_back(hx_track *track) {
    hx_station tip = *tip_of(track);
    bool false_start =
        !track->def->loop && tip.way <= LONGEST_FALSE_START + BASELINE * track->tolerance;
    for (int i = 0; false_start && i < track->count; i++) {
        false_start = !is_marked(track, track->stations[i].index);
    }
    if (false_start) {
        track->count = 0;
        add_station(track, tip.index);
    } else {
        tip_of(track)->doubles = tip_of(track)->pinned = true;
    }
}

// Returns the next point to look at.
static int take_point(hx_track *track, int index) {
    hexa_vec3 away = from_tip(track, index);
    double distance = hexa_vec3_length(away);
    if (distance < SPACING * track->tolerance) {
        if (is_marked(track, index)) {
            track->count -= !tip_of(track)->pinned;
            add_station(track, index);
        }
        return index + 1;
    }
    hexa_vec3 ahead = way_of_travel(track);
    int resumed = end_of_step_back(track, index, ahead);
    if (resumed > index) {
        skip(track, index, resumed);
        return resumed;
    }
    if (hexa_vec3_dot(away, ahead) < DOUBLING * distance) {
        stretch_tip(track, index, ahead);
        double_back(track);
    }
    add_station(track, index);
    return index + 1;
}

static int end_of_section(const hx_track *track, int start) {
    int end = start + (start < track->count - 1);
    while (end < track->count - 1 && !track->stations[end].doubles) {
        end++;
    }
    return end;
}

// A section between two reversals is driven backward if it is short, and much shorter than its
// neighbours.
static void find_reverses(const hx_track *track) {
    hx_station *stations = track->stations;
    int last = track->count - 1;
    double before = track->def->loop ? 0 : HEXA_UNLIMITED;
    for (int start = 0, end = 0; start < last; start = end) {
        end = end_of_section(track, start);
        double length = stations[end].way - stations[start].way;
        double after = stations[end_of_section(track, end)].way - stations[end].way;
        after = end == last && start > 0 && !track->def->loop ? HEXA_UNLIMITED : after;
        for (int i = start; i < end; i++) {
            stations[i].reverse = length <= LONGEST_REVERSE && 2 * length < hx_min(before, after);
        }
        before = length;
    }
}

void hx_track_clean(hx_track *track) {
    add_station(track, 0);
    for (int index = 1; index < track->def->point_count;) {
        index = take_point(track, index);
    }
    if (!track->def->loop) {
        stretch_tip(track, track->def->point_count, way_of_travel(track));
        tip_of(track)->pinned = true;
    } else if (!tip_of(track)->pinned &&
               hexa_vec3_length(from_tip(track, 0)) < SPACING * track->tolerance) {
        track->count--;
    }
    find_reverses(track);
}
