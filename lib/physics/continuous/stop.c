// Stopping a body or a multibody at its first impact.
#include "physics/continuous/moving_pair.h"
#include "physics/locks.h"
#include "physics/multibody/multibody.h"

#define WHIP 0.1 // rad in a substep: a multibody that the solve leaves slower keeps to its forecast
#define MOST_REWINDS 3

typedef struct stop_search {
    hexa_world *world;
    hx_shape *shape;
    hx_motion motion;
    hx_stop stop;
} stop_search;

static void stop_at_shape(void *context, hx_shape *other) {
    stop_search *search = context;
    hx_shape *shape = search->shape;
    bool coarse = hx_is_soft(shape, other) || !hx_is_unjointed(shape->body);
    if (!hx_body_is_movable(other->body) && !other->sensor &&
        hx_is_swept(search->world, shape, other, coarse) && hx_shapes_may_meet(shape, other)) {
        hx_moving_pair pair =
            hx_pair_up(shape, search->motion, other,
                       hx_body_motion(other->body, search->world->pace.step), coarse);
        hx_plan_stop(&pair, &search->stop);
    }
}

static hx_motion stopped(const hx_body *body, hx_motion motion, hx_stop stop) {
    stop.carried = hx_unlocked_part(stop.carried, body->state.locks);
    return (hx_motion){
        motion.pivot,
        vec_add_scaled(vec_scale(motion.shift, stop.time), stop.carried, 1 - stop.time),
        vec_scale(motion.turn, stop.time)};
}

// The shape's frame must be that of the substep's start.
static void sweep_shape(stop_search *search, hx_shape *shape, hx_motion motion) {
    if (!shape->sensor && !hx_shape_is_band(shape)) {
        search->shape = shape;
        search->motion = hx_moving_shape(shape, motion).motion;
        hx_bounds start = hx_geometry_bounds(&shape->geometry, &shape->frame);
        hx_bounds path = hx_motion_bounds(&search->motion, &start);
        hx_obstacles_near(search->world, shape, &path, stop_at_shape, search);
    }
}

static void stop_at_obstacles(hexa_world *world, hx_body *body, hx_motion *motion) {
    stop_search search = {.world = world, .stop.time = 1};
    for (int i = 0; i < body->shapes.count; i++) {
        sweep_shape(&search, body->shapes.items[i], *motion);
    }
    if (search.stop.time < 1) {
        body->state.stopped = true;
        *motion = stopped(body, *motion, search.stop);
    }
}

void hx_find_safe_motion(hexa_world *world, hx_body *body, hx_motion *motion) {
    *motion = hx_body_motion(body, world->pace.step);
    if (hx_body_is_fast(body, world->contacts.pass) && body->stop.time < 1) {
        *motion = stopped(body, *motion, body->stop);
    }
    body->state.stopped = false;
    if (world->def.continuous != HEXA_CONTINUOUS_OFF &&
        hx_may_travel(body, motion->shift, motion->turn, HX_LOOK * hx_least_allowance(body))) {
        stop_at_obstacles(world, body, motion);
    }
}

// The straight way from one frame to another.
static hx_motion motion_between(const hx_frame *from, const hx_frame *to) {
    hexa_quat turn = hexa_quat_mul(hx_frame_to_pose(to).rotation,
                                   hexa_quat_invert(hx_frame_to_pose(from).rotation));
    return (hx_motion){from->origin, vec_sub(to->origin, from->origin), hexa_quat_to_vector(turn)};
}

static double first_link_impact(hexa_world *world, const hx_multibody *multibody) {
    stop_search search = {.world = world, .stop.time = 1};
    for (int i = 0; i < multibody->shapes.count; i++) {
        hx_shape *shape = multibody->shapes.items[i].shape;
        hx_frame end = hx_shape_frame(shape);
        if (hx_body_is_movable(shape->body)) {
            sweep_shape(&search, shape, motion_between(&shape->frame, &end));
        }
    }
    return search.stop.time;
}

static bool may_leap(const hexa_world *world, const hx_multibody *multibody) {
    const hx_body *base = multibody->links[0];
    double h = world->pace.step;
    return hx_multibody_has_obstacles(world, multibody) &&
           world->def.continuous != HEXA_CONTINUOUS_OFF &&
           (multibody->fast_in == world->contacts.pass || multibody->motion.fastest * h > WHIP ||
            hexa_vec3_distance(multibody->state->linear, base->state.linear) * h >
                WHIP * base->reach);
}

// Links swing on arcs, which the sweep takes for chords, so a shortened move is swept again.
void hx_place_links_safely(hexa_world *world, hx_multibody *multibody) {
    hx_body *base = multibody->links[0];
    hx_frame start = base->state.frame;
    bool swept = may_leap(world, multibody);
    for (int i = 0; swept && i < multibody->shapes.count; i++) {
        hx_shape_placed(multibody->shapes.items[i].shape);
    }
    hx_multibody_place(multibody);
    double span = world->pace.step;
    for (int round = 0; swept && round < MOST_REWINDS; round++) {
        double time = first_link_impact(world, multibody);
        if (time == 1) {
            break;
        }
        hx_motion whole = motion_between(&start, &base->state.frame);
        hx_frame then = hx_motion_apply(&whole, &start, time);
        hx_multibody_rewind(multibody, hx_frame_to_pose(&then), (1 - time) * span);
        span *= time;
    }
    base->state.stopped = span < world->pace.step;
}
