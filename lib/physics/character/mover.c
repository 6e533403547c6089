// Collide and slide, for a character's capsule.
#include "base/maths.h"
#include "collision/pairs.h"
#include "physics/character/character.h"
#include "physics/world.h"

#define MOST_SLIDES 4
#define CREEP 1e-3   // of the skin: how far it may press on into what is too near already
#define PARTING 1e-6 // rad, by which a slide leaves what it follows

static hx_frame frame_at(const hx_mover *mover, hexa_vec3 feet) {
    hx_frame body = mover->character->body->state.frame;
    body.origin = feet;
    return hx_frame_mul(&body, &mover->shape->offset);
}

hx_cast_hit hx_mover_cast(const hx_mover *mover, hexa_vec3 feet, hexa_vec3 move) {
    hx_frame frame = frame_at(mover, feet);
    hx_solid_cast cast = {{&mover->shape->geometry, &frame},
                          hexa_vec3_normalize(move),
                          hexa_vec3_length(move),
                          (1 - CREEP) * mover->skin,
                          CREEP * mover->skin};
    return cast.length > 0 ? hx_cast_solid(mover->world, &mover->filter, &cast) : (hx_cast_hit){0};
}

bool hx_mover_can_stand(const hx_mover *mover, hexa_vec3 normal) {
    return vec_dot(normal, mover->up) >= hx_cos(mover->character->def.max_slope) - 1e-9;
}

static hexa_vec3 across(hexa_vec3 v, hexa_vec3 unit) {
    return vec_add_scaled(v, unit, -vec_dot(v, unit));
}

// What is left of a move along a surface, and along the last one too if it would turn back into
// that.
static hexa_vec3 deflect(hexa_vec3 move, hexa_vec3 normal, hexa_vec3 last_normal) {
    hexa_vec3 along = across(move, normal);
    if (vec_dot(along, last_normal) < 0) {
        hexa_vec3 crease = hexa_vec3_normalize(vec_cross(normal, last_normal));
        along = vec_scale(crease, vec_dot(move, crease));
    }
    return vec_add_scaled(along, vec_add(normal, last_normal), PARTING * hexa_vec3_length(along));
}

// Takes the feet as far as they can go, and leaves the rest of the move.
static hx_cast_hit advance(const hx_mover *mover, hexa_vec3 *feet, hexa_vec3 *move) {
    hx_cast_hit hit = hx_mover_cast(mover, *feet, *move);
    double share = hit.shape ? hit.distance / hexa_vec3_length(*move) : 1;
    *feet = vec_add_scaled(*feet, *move, share);
    *move = vec_scale(*move, 1 - share);
    return hit;
}

hexa_vec3 hx_mover_slide(const hx_mover *mover, hexa_vec3 feet, hexa_vec3 move) {
    hexa_vec3 last_normal = vec_zero();
    for (int i = 0; i < MOST_SLIDES; i++) {
        hx_cast_hit hit = advance(mover, &feet, &move);
        if (!hit.shape) {
            break;
        }
        move = deflect(move, hit.normal, last_normal);
        last_normal = hit.normal;
    }
    return feet;
}

hx_slide hx_mover_walk(const hx_mover *mover, hexa_vec3 feet, hexa_vec3 move) {
    hx_slide slide = {.feet = feet};
    hexa_vec3 last_wall = vec_zero();
    for (int i = 0; i < MOST_SLIDES; i++) {
        hx_cast_hit hit = advance(mover, &slide.feet, &move);
        if (!hit.shape) {
            break;
        }
        move = across(move, mover->up);
        if (hx_mover_can_stand(mover, hit.normal)) {
            double rise = -vec_dot(move, hit.normal) / vec_dot(mover->up, hit.normal);
            move = vec_add_scaled(move, mover->up, rise + PARTING * hexa_vec3_length(move));
            continue;
        }
        hexa_vec3 wall = hexa_vec3_normalize(across(hit.normal, mover->up));
        move = across(deflect(move, wall, last_wall), mover->up);
        last_wall = wall;
        slide.wall = slide.wall.shape ? slide.wall : hit;
    }
    return slide;
}

typedef struct intrusion_search {
    const hx_mover *mover;
    hx_frame frame;
    const hx_shape *shape;
    hx_gap deepest;
} intrusion_search;

// Loose things bounce off it, and only those that it stands on may shift it.
static void keep_deepest(void *context, hx_shape *shape) {
    intrusion_search *search = context;
    const hx_mover *mover = search->mover;
    if (!hx_filter_sees(&mover->filter, shape)) {
        return;
    }
    hx_gap gap = hx_separation((hx_placed_geometry){&mover->shape->geometry, &search->frame},
                               hx_shape_placed(shape), mover->skin);
    if (hx_is_better_hit(shape, gap.distance, search->shape, search->deepest.distance) &&
        (!hx_body_is_movable(shape->body) || hx_mover_can_stand(mover, gap.normal))) {
        search->shape = shape;
        search->deepest = gap;
    }
}

// It goes by way of a slide, so that what presses on it cannot squeeze it through a wall.
// Only out of the ground does it come straight, since there the surface itself is in its way.
hexa_vec3 hx_mover_back_out(const hx_mover *mover, hexa_vec3 feet) {
    for (int i = 0; i < MOST_SLIDES; i++) {
        intrusion_search search = {
            mover, frame_at(mover, feet), NULL, {.distance = (1 - 4 * CREEP) * mover->skin}};
        hx_bounds bounds = hx_geometry_bounds(&mover->shape->geometry, &search.frame);
        bounds = hx_bounds_grow(&bounds, mover->skin);
        hx_shapes_in_bounds(mover->world, &bounds, keep_deepest, &search);
        if (!search.shape) {
            break;
        }
        hexa_vec3 out = vec_scale(search.deepest.normal, mover->skin - search.deepest.distance);
        bool buried = hx_is_ground(hx_shape_kind(search.shape)) &&
                      search.deepest.distance < -mover->character->def.radius;
        feet = buried ? vec_add(feet, out) : hx_mover_slide(mover, feet, out);
    }
    return feet;
}
