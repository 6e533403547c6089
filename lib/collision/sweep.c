// Time of impact by bilateral advancement (Catto, 2013), in the second geometry's frame. The gap's
// normal is an axis that separates the two; time advances until they close along it, and the gap is
// measured again. Distances are signed, so shapes that touch already can go on sliding.
#include "collision/sweep.h"

#include "collision/distance.h"
#include "collision/ray.h"
#include "collision/surface.h"
#include "dynamics/laws.h"

// rad. Over so short a turn a point strays from its chord by under a hundredth of its arm.
#define LEG_TURN 0.25
#define MOST_LEGS 64
#define MOST_ADVANCES 48
#define MOST_ROOT_STEPS 32
#define MOST_RETRIES 3
#define LOOK_BACK 0.5 // of a mesh's thickness

hx_frame hx_motion_apply(const hx_motion *motion, const hx_frame *start, double time) {
    hx_frame moved = *start;
    if (vec_dot(motion->turn, motion->turn) > 0) {
        hx_frame turn = hx_frame_from_pose(
            (hexa_pose){motion->pivot, quat_of_turn(vec_scale(motion->turn, time), true)});
        moved.origin = vec_sub(moved.origin, motion->pivot);
        moved = hx_frame_mul(&turn, &moved);
    }
    moved.origin = vec_add_scaled(moved.origin, motion->shift, time);
    return moved;
}

hx_bounds hx_motion_bounds(const hx_motion *motion, const hx_bounds *start) {
    hx_bounds from = *start;
    if (vec_largest(motion->turn) > 0) {
        hexa_vec3 offset = hx_vec3_abs(vec_sub(hx_bounds_center(start), motion->pivot));
        double arm = hexa_vec3_length(vec_add(offset, hx_bounds_half(start)));
        double swing = arm * hexa_vec3_length(motion->turn);
        from = swing < arm / 2 ? hx_bounds_grow(start, swing)
                               : hx_bounds_around(motion->pivot, (hexa_vec3){arm, arm, arm});
    }
    hx_bounds to = {vec_add(from.lower, motion->shift), vec_add(from.upper, motion->shift)};
    return hx_bounds_join(&from, &to);
}

// The solid at one time. A mesh has only its frame.
typedef struct sweep_stage {
    double time;
    hx_convex solid;
} sweep_stage;

// A sweep is taken in legs, in each of which neither turns far.
typedef struct pair_sweep {
    hx_surface_search search; // its cutoff is the time of the first impact so far
    const hx_moving_geometry *a, *b;
    hx_sweep_goal goal;
    sweep_stage start, end; // of the leg
    hexa_vec3 from, way;    // the path of the centre of a box about it, for each unit of time
    hexa_vec3 half;         // of that box
    hx_clear_plane clear;   // for the whole leg
    hx_impact impact;
} pair_sweep;

static hx_frame frame_at(const hx_moving_geometry *moving, double time) {
    return hx_motion_apply(&moving->motion, moving->start.frame, time);
}

static hx_frame relative_at(const pair_sweep *sweep, double time) {
    hx_frame own = frame_at(sweep->a, time);
    hx_frame other = frame_at(sweep->b, time);
    return hx_frame_seen_from(&other, &own);
}

static void stage_at(const pair_sweep *sweep, double time, sweep_stage *stage) {
    hx_frame relative = relative_at(sweep, time);
    stage->time = time;
    if (hx_is_mesh(sweep->a->start.geometry)) {
        stage->solid = (hx_convex){.frame = relative};
    } else {
        hx_convex_of_solid(sweep->a->start.geometry, &relative, &stage->solid);
    }
}

// An axis that is fixed in the piece, or that turns with the solid. A null piece is the plane.
typedef struct sweep_axis {
    const hx_convex *piece;
    hexa_vec3 normal;
    bool turns;
} sweep_axis;

// How far they are from meeting along it. The true distance is never less.
static double room_along(const pair_sweep *sweep, const sweep_axis *axis, const hx_convex *solid) {
    hexa_vec3 normal = axis->turns ? hx_frame_rotate(&solid->frame, axis->normal) : axis->normal;
    return -hx_convex_extent(solid, vec_scale(normal, -1)) -
           (axis->piece ? hx_convex_extent(axis->piece, normal) : 0) - sweep->goal.distance;
}

// Moves a stage on to just before the room runs out, by false position and bisection in turn.
static void advance(const pair_sweep *sweep, const sweep_axis *axis, double room, double last_room,
                    sweep_stage *stage) {
    double late = sweep->end.time;
    double enough = sweep->goal.tolerance / 2;
    for (int step = 0; step < MOST_ROOT_STEPS && room > enough; step++) {
        double share = step % 2 ? 0.5 : (room - enough / 2) / (room - last_room);
        sweep_stage trial;
        stage_at(sweep, stage->time + share * (late - stage->time), &trial);
        double found = room_along(sweep, axis, &trial.solid);
        if (found >= 0) {
            *stage = trial;
            room = found;
        } else {
            late = trial.time;
            last_room = found;
        }
    }
}

// Of the two ways to carry a normal on, the one that leaves more room at the leg's end.
static sweep_axis choose_axis(const pair_sweep *sweep, const hx_convex *piece, hexa_vec3 normal,
                              const hx_convex *solid, double *last_room) {
    sweep_axis fixed = {piece, normal, false};
    sweep_axis turning = {piece, hx_frame_unrotate(&solid->frame, normal), true};
    *last_room = room_along(sweep, &fixed, &sweep->end.solid);
    double other =
        piece && *last_room < 0 ? room_along(sweep, &turning, &sweep->end.solid) : *last_room;
    bool turns = other > *last_room + sweep->goal.tolerance;
    *last_room = turns ? other : *last_room;
    return turns ? turning : fixed;
}

static void note_clear(pair_sweep *sweep, hexa_vec3 normal) {
    sweep_axis axis = {NULL, normal, false};
    if (hx_is_surface(hx_kind_of(sweep->b->start))) {
        sweep->clear =
            (hx_clear_plane){normal, hx_min(room_along(sweep, &axis, &sweep->start.solid),
                                            room_along(sweep, &axis, &sweep->end.solid))};
    }
}

// Of those at the same time, the deepest.
static void keep_impact(pair_sweep *sweep, hx_impact impact) {
    if (impact.time < sweep->impact.time ||
        (impact.time == sweep->impact.time && impact.gap.distance < sweep->impact.gap.distance)) {
        sweep->impact = impact;
        sweep->search.cutoff = impact.time;
    }
}

// Where two cores barely touch, their gap hardly has a direction.
static bool is_vague(const hx_convex *solid, const hx_convex *piece, hx_gap gap) {
    return piece &&
           fabs(gap.distance + solid->radius + piece->radius) < HX_GAP_PRECISION * solid->size;
}

static void sweep_piece(pair_sweep *sweep, const hx_convex *piece) {
    sweep_stage now = sweep->start;
    hexa_vec3 last_normal = vec_zero();
    for (int step = 0; now.time <= sweep->search.cutoff; step++) {
        hx_gap gap =
            piece ? hx_convex_gap(&now.solid, piece, HUGE_VAL) : hx_gap_to_ground_plane(&now.solid);
        double room = gap.distance - sweep->goal.distance;
        double last_room;
        sweep_axis axis = choose_axis(sweep, piece, gap.normal, &now.solid, &last_room);
        if (last_room >= 0 && room >= 0) {
            note_clear(sweep, gap.normal);
            return;
        }
        if (room <= sweep->goal.tolerance || step == MOST_ADVANCES) {
            gap.normal = step > 0 && is_vague(&now.solid, piece, gap) ? last_normal : gap.normal;
            keep_impact(sweep, (hx_impact){now.time, gap});
            return;
        }
        last_normal = gap.normal;
        advance(sweep, &axis, room, last_room, &now);
    }
}

static double rank_by_time(const hx_surface_search *search, const hx_bounds *bounds) {
    const pair_sweep *sweep = (const pair_sweep *)search;
    hx_bounds grown = hx_bounds_widen(bounds, sweep->half);
    return sweep->start.time + hx_bounds_ray_entry(&grown, sweep->from, sweep->way,
                                                   sweep->end.time - sweep->start.time);
}

// Most triangles are ruled out by the last one's axis, or by their own planes.
static void sweep_triangle(hx_surface_search *search, int index, const hx_triangle *triangle) {
    (void)index;
    pair_sweep *sweep = (pair_sweep *)search;
    if (hx_is_behind(&sweep->clear, triangle->corners, 3, 0)) {
        return;
    }
    hexa_vec3 area = hx_triangle_area_vector(*triangle);
    double side = vec_dot(area, vec_sub(sweep->start.solid.center, triangle->corners[0]));
    hx_convex piece;
    hx_convex_of_points(triangle->corners, 3, &piece);
    sweep_axis axis = {&piece, vec_scale(area, copysign(1 / hexa_vec3_length(area), side)), false};
    if (room_along(sweep, &axis, &sweep->end.solid) < 0 ||
        room_along(sweep, &axis, &sweep->start.solid) < 0) {
        sweep_piece(sweep, &piece);
    }
}

// Whatever sinks into the solid lies in its box, and a goal that is short of touching widens that.
static void sweep_surface(pair_sweep *sweep) {
    const hx_geometry *geometry = sweep->a->start.geometry;
    hx_frame middle = relative_at(sweep, (sweep->start.time + sweep->end.time) / 2);
    hx_bounds first = hx_geometry_bounds(geometry, &sweep->start.solid.frame);
    hx_bounds midway = hx_geometry_bounds(geometry, &middle);
    hx_bounds last = hx_geometry_bounds(geometry, &sweep->end.solid.frame);
    hexa_vec3 path = vec_sub(hx_bounds_center(&last), hx_bounds_center(&first));
    hx_bounds at_first = first;
    for (int i = 1; i <= 2; i++) {
        const hx_bounds *later = i == 1 ? &midway : &last;
        hx_bounds_add(&at_first, vec_add_scaled(later->lower, path, -0.5 * i));
        hx_bounds_add(&at_first, vec_add_scaled(later->upper, path, -0.5 * i));
    }
    at_first = hx_bounds_grow(&at_first, sweep->goal.distance + sweep->goal.tolerance);
    sweep->from = hx_bounds_center(&at_first);
    sweep->half = hx_vec3_abs(hx_bounds_half(&at_first));
    sweep->way = vec_scale(path, 1 / (sweep->end.time - sweep->start.time));
    sweep->search.region = hx_motion_bounds(&(hx_motion){.shift = path}, &at_first);
    sweep->clear = (hx_clear_plane){0};
    hx_search_surface(sweep->b->start.geometry, &sweep->search);
}

static void sweep_solid(pair_sweep *sweep) {
    const hx_geometry *other = sweep->b->start.geometry;
    if (hx_is_surface(other->form.kind)) {
        sweep_surface(sweep);
    } else if (other->form.kind == HEXA_GEOMETRY_PLANE) {
        sweep_piece(sweep, NULL);
    } else {
        hx_convex piece;
        hx_convex_of_solid(other, &HX_SAME_FRAME, &piece);
        sweep_piece(sweep, &piece);
    }
}

// Where a vertex's line crosses into the other: ahead of it, or just behind if it has sunk in
// already.
static hx_ray_hit find_crossing(const pair_sweep *sweep, const hx_ray *chord, hexa_vec3 center) {
    hx_placed_geometry other = {sweep->b->start.geometry, &HX_SAME_FRAME};
    double back = LOOK_BACK * sweep->a->start.geometry->thickness;
    hx_ray behind = {vec_add_scaled(chord->origin, chord->direction, -back), chord->direction,
                     back};
    hx_ray_hit hit = hx_ray_meet(&behind, other);
    if (hit.distance < back && vec_dot(hit.normal, vec_sub(center, chord->origin)) > 0) {
        hit.distance -= back;
        return hit;
    }
    return hx_ray_meet(chord, other);
}

// A point of a mesh runs along its chord, and meets the other where it has gone the goal's depth
// past it.
static void sweep_point(pair_sweep *sweep, hexa_vec3 point) {
    hexa_vec3 center = hx_frame_apply(&sweep->start.solid.frame, sweep->a->start.geometry->center);
    hexa_vec3 from = hx_frame_apply(&sweep->start.solid.frame, point);
    hexa_vec3 way = vec_sub(hx_frame_apply(&sweep->end.solid.frame, point), from);
    hx_ray chord = {from, hexa_vec3_normalize(way), hexa_vec3_length(way)};
    hx_ray_hit hit = chord.length > 0 ? find_crossing(sweep, &chord, center) : HX_RAY_MISS;
    hexa_vec3 normal = hexa_vec3_normalize(hit.normal);
    double closing = -vec_dot(normal, chord.direction);
    double distance = closing > 0 ? hit.distance - sweep->goal.distance / closing : HUGE_VAL;
    bool emerges = hit.from_behind && hx_kind_of(sweep->b->start) == HEXA_GEOMETRY_HEIGHTFIELD;
    if (distance < chord.length && !emerges) {
        double span = sweep->end.time - sweep->start.time;
        distance = distance * closing > sweep->goal.tolerance ? distance : 0;
        hx_gap gap = {(hit.distance - distance) * closing, normal,
                      vec_add_scaled(from, chord.direction, distance)};
        keep_impact(sweep, (hx_impact){sweep->start.time + span * distance / chord.length, gap});
    }
}

// A vertex that has sunk into one wall of a corner would pass behind the next. So a point on its
// way to the centre, just clear of that wall, is swept as well.
static void sweep_stand_in(pair_sweep *sweep, hexa_vec3 vertex) {
    const hx_geometry *mesh = sweep->a->start.geometry;
    hexa_vec3 inward = hexa_vec3_normalize(vec_sub(mesh->center, vertex));
    double reach = LOOK_BACK * mesh->thickness;
    hexa_vec3 inside = vec_add_scaled(vertex, inward, reach);
    hx_ray outward = {hx_frame_apply(&sweep->start.solid.frame, inside),
                      hx_frame_rotate(&sweep->start.solid.frame, vec_scale(inward, -1)), reach};
    hx_ray_hit hit =
        hx_ray_meet(&outward, (hx_placed_geometry){sweep->b->start.geometry, &HX_SAME_FRAME});
    if (hit.distance < reach) {
        double clear = hx_max(hit.distance + 2 * sweep->goal.distance, 0);
        sweep_point(sweep, vec_add_scaled(inside, inward, -clear));
    }
}

static void sweep_vertices(pair_sweep *sweep) {
    const hexa_geometry *mesh = &sweep->a->start.geometry->form;
    bool may_be_sunk = sweep->goal.distance < 0 && hx_is_mesh(sweep->b->start.geometry);
    for (int i = 0; i < mesh->vertex_count; i++) {
        sweep_point(sweep, mesh->vertices[i]);
        if (may_be_sunk) {
            sweep_stand_in(sweep, mesh->vertices[i]);
        }
    }
}

static void sweep_legs(pair_sweep *sweep) {
    double turn = hexa_vec3_length(sweep->a->motion.turn) + hexa_vec3_length(sweep->b->motion.turn);
    int legs = (int)hx_min(hx_parts_of(turn * sweep->goal.until, LEG_TURN), MOST_LEGS);
    stage_at(sweep, 0, &sweep->end);
    for (int leg = 1; leg <= legs && sweep->impact.time == HUGE_VAL; leg++) {
        sweep->start = sweep->end;
        stage_at(sweep, sweep->goal.until * leg / legs, &sweep->end);
        (hx_is_mesh(sweep->a->start.geometry) ? sweep_vertices : sweep_solid)(sweep);
    }
}

hx_impact hx_sweep_pair(const hx_moving_geometry *a, const hx_moving_geometry *b,
                        hx_sweep_goal goal) {
    bool mesh = hx_kind_of(a->start) == HEXA_GEOMETRY_MESH;
    if (mesh && hx_is_convex_solid(hx_kind_of(b->start))) {
        hx_impact impact = hx_sweep_pair(b, a, goal);
        impact.gap = hx_gap_reversed(impact.gap);
        return impact;
    }
    pair_sweep sweep;
    sweep.search = (hx_surface_search){HX_EVERYWHERE, goal.until, rank_by_time, sweep_triangle};
    sweep.a = a;
    sweep.b = b;
    sweep.goal = goal;
    sweep.impact = (hx_impact){.time = HUGE_VAL};
    sweep_legs(&sweep);
    if (sweep.impact.time < HUGE_VAL) {
        hx_frame then = frame_at(b, sweep.impact.time);
        sweep.impact.gap = hx_gap_applied(&then, sweep.impact.gap);
    }
    return sweep.impact;
}

hx_impact hx_sweep_onward(const hx_moving_geometry *a, const hx_moving_geometry *b,
                          hx_sweep_goal goal, double creep) {
    hx_impact impact = hx_sweep_pair(a, b, goal);
    for (int i = 0; i < MOST_RETRIES && impact.time == 0; i++) {
        goal.distance = hx_min(goal.distance, impact.gap.distance - creep);
        impact = hx_sweep_pair(a, b, goal);
    }
    return impact;
}
