#include "physics/continuous.h"

#include "physics/locks.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

// A shape's allowance is how deep a substep may take it into another, as a share of its thickness.
// Soft surfaces and links are meant to give, and are only kept from passing through.
#define FINE 0.012
#define COARSE 0.3
#define LONG_FINE 0.002 // of its size, for a plate or a rod

// Shares of the allowance.
#define LOOK 0.5   // the depth that calls for contacts ahead
#define AIM 0.25   // the depth at which they land it, surely touching
#define CREEP 0.25 // by which a pair that is too deep already may go deeper

#define WHIP 0.1 // rad in a substep: a multibody that the solve leaves slower keeps to its forecast
#define MOST_REWINDS 3

#define LEAP 0.25 // of the thickness: a longer move may cross a surface, so its end tells nothing

static double allowance_of(double thickness, double size, bool coarse) {
    return coarse ? COARSE * thickness
                  : hx_clamp(LONG_FINE * size, FINE * thickness, LEAP * thickness);
}

// No more than that of any of its shapes.
static double least_allowance(const hx_body *body) {
    return allowance_of(body->totals.thickness, 0, body->multibody != NULL);
}

static bool is_soft(const hx_shape *a, const hx_shape *b) {
    return hx_min(a->state.material.stiffness, b->state.material.stiffness) < HEXA_UNLIMITED;
}

// It can be stopped without opening a joint.
static bool is_unjointed(const hx_body *body) {
    return hx_body_is_dynamic(body) && !body->multibody && body->constraints.count == 0;
}

// What nothing touched in the last substep is taken to fall.
static hx_motion expected_motion(const hexa_world *world, const hx_body *body) {
    double h = world->pace.step;
    hx_motion motion = hx_body_motion(body, h);
    if (is_unjointed(body) && vec_largest(body->state.contact_force) == 0) {
        motion.shift =
            vec_add_scaled(motion.shift, world->def.gravity, body->state.gravity_scale * h * h);
    }
    return motion;
}

// A ball's spin about its own centre moves nothing.
static hx_moving_geometry moving_shape(hx_shape *shape, hx_motion motion) {
    hx_placed_geometry start = hx_shape_placed(shape);
    if (hx_kind_of(start) == HEXA_GEOMETRY_SPHERE &&
        vec_largest(vec_sub(start.frame->origin, motion.pivot)) < 1e-6 * start.geometry->size) {
        motion.turn = vec_zero();
    }
    return (hx_moving_geometry){start, motion};
}

// Whether any point of a body may move this far. It errs toward yes, and takes no root.
static bool may_travel(const hx_body *body, hexa_vec3 shift, hexa_vec3 turn, double distance) {
    double squared = vec_dot(shift, shift) + body->reach * body->reach * vec_dot(turn, turn);
    return 2 * squared > distance * distance;
}

static void stretch_shape(hexa_world *world, hx_shape *shape, hx_motion motion) {
    if (hx_shape_kind(shape) == HEXA_GEOMETRY_PLANE || shape->sensor) {
        return;
    }
    motion = moving_shape(shape, motion).motion;
    shape->bounds = hx_motion_bounds(&motion, &shape->bounds);
    if (shape->leaf != HX_NO_NODE) {
        hx_broad_phase_move(&world->broad_phase, shape->leaf, &shape->bounds, motion.shift);
    }
}

static void stretch_body(hexa_world *world, hx_body *body, hx_motion motion) {
    body->fast_in = world->contacts.pass;
    body->stop.time = 1;
    for (int i = 0; i < body->shapes.count; i++) {
        stretch_shape(world, body->shapes.items[i], motion);
    }
}

static void stretch_links(hexa_world *world, hx_multibody *multibody) {
    bool stretched = false;
    for (int i = 0; i < multibody->link_count; i++) {
        hx_body *link = multibody->links[i];
        if (may_travel(link, link->state.linear, link->state.angular,
                       LOOK * least_allowance(link) * world->pace.rate)) {
            stretch_body(world, link, hx_body_motion(link, world->pace.step));
            stretched = true;
        }
    }
    if (stretched) {
        multibody->fast_in = world->contacts.pass;
        hx_multibody_gather_bounds(world, multibody);
    }
}

// With only planes about, a link has nothing to pass through.
static bool has_obstacles(const hexa_world *world) {
    return world->obstacle_count > 0 || world->bullet_count > 0 ||
           world->def.continuous == HEXA_CONTINUOUS_ALL;
}

void hx_stretch_fast_bounds(hexa_world *world) {
    for (int i = 0; world->def.continuous != HEXA_CONTINUOUS_OFF && i < world->awake.count; i++) {
        hx_body *root = world->awake.items[i];
        if (root->multibody) {
            if (has_obstacles(world)) {
                stretch_links(world, root->multibody);
            }
            continue;
        }
        hx_motion motion = expected_motion(world, root);
        double least = hx_body_is_dynamic(root) ? LOOK * least_allowance(root) : 0;
        if (may_travel(root, motion.shift, motion.turn, least)) {
            stretch_body(world, root, motion);
        }
    }
}

// Two shapes and their motions. The first is the one that may be stopped.
typedef struct moving_pair {
    hx_shape *shapes[2];
    hx_moving_geometry moving[2];
    double thickness, allowance;
    double travel; // of one past the other, at most
} moving_pair;

static double turning_travel(const hx_moving_geometry *moving, hexa_vec3 point, double size) {
    double turn = hexa_vec3_length(moving->motion.turn);
    return turn > 0 ? turn * (hexa_vec3_distance(point, moving->motion.pivot) + size) : 0;
}

static moving_pair pair_up(hx_shape *mover, hx_motion own, hx_shape *other, hx_motion others,
                           bool coarse) {
    moving_pair pair = {
        {mover, other}, {moving_shape(mover, own), moving_shape(other, others)}, 0, 0, 0};
    const hx_geometry *measured = &mover->geometry;
    if (hx_body_is_movable(other->body) && other->geometry.thickness < measured->thickness) {
        measured = &other->geometry;
    }
    hexa_vec3 center = hx_frame_apply(&mover->frame, mover->geometry.center);
    pair.thickness = measured->thickness;
    pair.allowance = allowance_of(measured->thickness, measured->size, coarse);
    pair.travel = hexa_vec3_distance(own.shift, others.shift) +
                  turning_travel(&pair.moving[0], center, mover->geometry.size) +
                  turning_travel(&pair.moving[1], center, mover->geometry.size);
    return pair;
}

// When they first overlap by `depth`, or by a little more than they do already.
static hx_impact find_impact(const moving_pair *pair, double depth) {
    if (pair->travel <= CREEP * pair->allowance) {
        return (hx_impact){.time = HUGE_VAL};
    }
    hx_sweep_goal goal = {-depth, CREEP * pair->allowance / 4, 1};
    return hx_sweep_onward(&pair->moving[0], &pair->moving[1], goal, CREEP * pair->allowance);
}

// For the rest of the substep it goes along with what it hit.
static void plan_stop(const moving_pair *pair, hx_stop *stop) {
    hx_impact impact = find_impact(pair, pair->allowance);
    if (impact.time < stop->time) {
        const hx_motion *other = &pair->moving[1].motion;
        hexa_vec3 arm =
            vec_sub(impact.gap.point, vec_add_scaled(other->pivot, other->shift, impact.time));
        *stop = (hx_stop){impact.time, hx_motion_velocity(other, arm)};
    }
}

static hexa_vec3 arm_at(const hx_motion *motion, hexa_vec3 point, double time) {
    return vec_sub(point, vec_add_scaled(motion->pivot, motion->shift, time));
}

// The contact is linear about the pose at `time`: it acts on the mover at the arm that it has then.
static void add_ahead(const hexa_world *world, const moving_pair *pair, hx_touch_point touch,
                      double time, hx_contacts_ahead *ahead) {
    const hx_motion *own = &pair->moving[0].motion;
    const hx_motion *others = &pair->moving[1].motion;
    hexa_vec3 point = vec_add(own->pivot, arm_at(own, touch.point, time));
    double closing =
        vec_dot(touch.normal, vec_sub(hx_motion_velocity(others, arm_at(others, point, 0)),
                                      hx_motion_velocity(own, arm_at(own, point, 0))));
    double gap = closing * time - touch.depth;
    if (closing <= 0 || (gap <= 0 && !is_soft(pair->shapes[0], pair->shapes[1]))) {
        return;
    }
    double room = hx_max(gap + AIM * pair->allowance, 0);
    double now = vec_dot(touch.normal, vec_sub(hx_body_velocity_at(pair->shapes[1]->body, point),
                                               hx_body_velocity_at(pair->shapes[0]->body, point)));
    ahead->items[ahead->count++] = (hx_contact){
        .point = point,
        .normal = touch.normal,
        .depth = -gap,
        .target_speed = -room * world->pace.rate,
        .impact_speed = now + (closing * world->pace.rate - now) * hx_min(room / closing, 1)};
}

static void collide_ahead(hexa_world *world, const moving_pair *pair, hx_contacts_ahead *ahead) {
    hx_impact impact = find_impact(pair, LOOK * pair->allowance);
    if (impact.time == HUGE_VAL) {
        return;
    }
    double time = hx_min(impact.time + LEAP * pair->thickness / pair->travel, 1);
    hx_frame frames[2];
    for (int i = 0; i < 2; i++) {
        frames[i] = hx_motion_apply(&pair->moving[i].motion, pair->moving[i].start.frame, time);
    }
    hx_manifold manifold;
    hx_collide((hx_placed_geometry){&pair->shapes[0]->geometry, &frames[0]},
               (hx_placed_geometry){&pair->shapes[1]->geometry, &frames[1]}, world->colliders,
               world->def.pair_contacts, &manifold);
    for (int i = 0; i < manifold.count; i++) {
        add_ahead(world, pair, manifold.points[i], time, ahead);
    }
}

// Nothing passes through a plane, so what may sink into one needs no sweep.
static bool is_swept(const hexa_world *world, const hx_shape *mover, const hx_shape *other,
                     bool coarse) {
    if (hx_body_is_movable(other->body)) {
        return mover->body->root != other->body->root &&
               (world->def.continuous == HEXA_CONTINUOUS_ALL || mover->body->state.bullet ||
                other->body->state.bullet);
    }
    return !coarse || hx_shape_kind(other) != HEXA_GEOMETRY_PLANE;
}

static bool is_mover(const hx_body *body, const hx_body *other) {
    return !hx_body_is_movable(other) ||
           (hx_body_is_movable(body) && vec_dot(body->state.linear, body->state.linear) >=
                                            vec_dot(other->state.linear, other->state.linear));
}

void hx_look_ahead(hexa_world *world, hx_shape *a, hx_shape *b, bool touching,
                   hx_contacts_ahead *ahead) {
    bool coarse = is_soft(a, b) || a->body->multibody || b->body->multibody;
    if (!is_swept(world, hx_body_is_movable(a->body) ? a : b, hx_body_is_movable(a->body) ? b : a,
                  coarse)) {
        return;
    }
    hx_shape *mover = is_mover(a->body, b->body) ? a : b;
    hx_shape *other = mover == a ? b : a;
    moving_pair pair = pair_up(mover, expected_motion(world, mover->body), other,
                               expected_motion(world, other->body), coarse);
    bool leaps = !touching && is_unjointed(mover->body) &&
                 hx_body_is_fast(mover->body, world->contacts.pass) &&
                 hexa_vec3_length(pair.moving[0].motion.shift) > LEAP * pair.thickness;
    if (!leaps) {
        collide_ahead(world, &pair, ahead);
    } else if (hx_body_is_movable(other->body)) {
        plan_stop(&pair, &mover->body->stop); // after the solve the other may have moved on
    }
    for (int i = 0; mover == b && i < ahead->count; i++) {
        ahead->items[i].normal = vec_scale(ahead->items[i].normal, -1);
    }
}

typedef struct stop_search {
    hexa_world *world;
    hx_shape *shape;
    hx_motion motion;
    hx_stop stop;
} stop_search;

static void stop_at_shape(void *context, hx_shape *other) {
    stop_search *search = context;
    hx_shape *shape = search->shape;
    bool coarse = is_soft(shape, other) || !is_unjointed(shape->body);
    if (!hx_body_is_movable(other->body) && !other->sensor &&
        is_swept(search->world, shape, other, coarse) && hx_shapes_may_meet(shape, other)) {
        moving_pair pair = pair_up(shape, search->motion, other,
                                   hx_body_motion(other->body, search->world->pace.step), coarse);
        plan_stop(&pair, &search->stop);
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
    if (!shape->sensor) {
        search->shape = shape;
        search->motion = moving_shape(shape, motion).motion;
        hx_bounds start = hx_geometry_bounds(&shape->geometry, &shape->frame);
        hx_bounds path = hx_motion_bounds(&search->motion, &start);
        hx_obstacles_near(search->world, shape, &path, stop_at_shape, search);
    }
}

hx_motion hx_safe_motion(hexa_world *world, hx_body *body) {
    hx_motion motion = hx_body_motion(body, world->pace.step);
    if (hx_body_is_fast(body, world->contacts.pass) && body->stop.time < 1) {
        motion = stopped(body, motion, body->stop);
    }
    stop_search search = {.world = world, .stop.time = 1};
    bool swept = world->def.continuous != HEXA_CONTINUOUS_OFF &&
                 may_travel(body, motion.shift, motion.turn, LOOK * least_allowance(body));
    for (int i = 0; swept && i < body->shapes.count; i++) {
        sweep_shape(&search, body->shapes.items[i], motion);
    }
    body->state.stopped = search.stop.time < 1;
    return body->state.stopped ? stopped(body, motion, search.stop) : motion;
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
    return world->obstacle_count > 0 && world->def.continuous != HEXA_CONTINUOUS_OFF &&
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
