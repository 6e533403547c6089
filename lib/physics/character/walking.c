// A character's substep: it walks or falls among things as they now lie, and then goes along with
// what it stands on.
#include "base/maths.h"
#include "physics/character/character.h"
#include "physics/world.h"

#define MOST_LOAD 30 // times a body's own weight, that a character puts on it: more would fling it

// Shares of the radius past a steep contact, at which a tread is looked for.
static const double TREAD_PROBES[] = {0.02, 0.3, 0.6};

// A place for the feet, and what bears them there.
typedef struct stance {
    hexa_vec3 feet;
    hx_cast_hit ground; // its shape is null in the air
    double footing;     // the height along up of the last walkable place that bore it
} stance;

hexa_vec3 hx_character_up(const hexa_world *world, hexa_vec3 last) {
    hexa_vec3 up = hexa_vec3_normalize(vec_scale(world->def.gravity, -1));
    return vec_dot(up, up) > 0.5 ? up : last;
}

hexa_quat hx_character_upright(hexa_vec3 up) {
    return hexa_quat_between((hexa_vec3){0, 0, 1}, up);
}

static double height_of(const hx_mover *mover, hexa_vec3 point) {
    return vec_dot(mover->up, point);
}

static hexa_vec3 level_part(const hx_mover *mover, hexa_vec3 v) {
    return vec_add_scaled(v, mover->up, -height_of(mover, v));
}

// On the edge of a step its round foot meets a steep normal. That bears it all the same, if a
// walkable tread lies just beyond, no higher than `top`.
static hx_cast_hit find_tread(const hx_mover *mover, const hx_cast_hit *edge, double top) {
    hexa_vec3 inward = hexa_vec3_normalize(level_part(mover, vec_scale(edge->normal, -1)));
    double drop = top + mover->skin - height_of(mover, edge->point);
    for (int i = 0; i < HX_COUNT_OF(TREAD_PROBES) && drop > 0; i++) {
        double beyond = TREAD_PROBES[i] * mover->character->def.radius;
        hexa_vec3 from =
            vec_add_scaled(vec_add_scaled(edge->point, inward, beyond), mover->up, drop);
        hx_cast_hit tread = hx_cast_ray(
            mover->world, &mover->filter,
            (hx_ray){from, vec_scale(mover->up, -1), drop + mover->skin + (i == 0) * beyond});
        if (tread.shape && hx_mover_can_stand(mover, tread.normal)) {
            return tread;
        }
    }
    return (hx_cast_hit){0};
}

// Lowers the feet by up to `drop` onto something that bears them. Else they stay, in the air.
static stance set_down(const hx_mover *mover, hexa_vec3 feet, double drop, double footing) {
    double top = footing + mover->character->def.step_height;
    hx_cast_hit hit = hx_mover_cast(mover, feet, vec_scale(mover->up, -drop));
    stance landed = {vec_add_scaled(feet, mover->up, -hit.distance), hit,
                     height_of(mover, hit.point)};
    if (hit.shape && hx_mover_can_stand(mover, hit.normal)) {
        return landed;
    }
    hx_cast_hit tread = hit.shape ? find_tread(mover, &hit, top) : hit;
    if (!tread.shape) {
        return (stance){.feet = feet, .footing = footing};
    }
    landed.ground.normal = tread.normal;
    // Part of the way up a sloping riser it has not gained that riser's top yet.
    bool on_top = height_of(mover, tread.point) < landed.footing + 2 * mover->skin;
    landed.footing = on_top ? landed.footing : hx_min(footing, landed.footing);
    return landed;
}

// Up, forward and down again.
static stance step_up(const hx_mover *mover, const stance *from, hexa_vec3 move,
                      hx_cast_hit *wall) {
    double top = from->footing + mover->character->def.step_height;
    double lift = hx_max(top + mover->skin - height_of(mover, from->feet), 0);
    hx_cast_hit ceiling = hx_mover_cast(mover, from->feet, vec_scale(mover->up, lift));
    lift = ceiling.shape ? ceiling.distance : lift;
    hx_slide slide = hx_mover_walk(mover, vec_add_scaled(from->feet, mover->up, lift), move);
    stance landed = set_down(mover, slide.feet, lift + mover->skin, from->footing);
    *wall = slide.wall;
    return landed.ground.shape && height_of(mover, landed.ground.point) <= top + mover->skin
               ? landed
               : *from;
}

// The force that brings a body up to its pace acts at the height of that body's centre, so that it
// turns a crate and does not tip it.
static void push(const hx_mover *mover, const hx_cast_hit *wall, hexa_vec3 walk, double h) {
    const hx_body *body = wall->shape->body;
    hexa_vec3 way = hexa_vec3_normalize(level_part(mover, vec_scale(wall->normal, -1)));
    hexa_vec3 arm = level_part(mover, vec_sub(wall->point, body->state.center));
    hexa_vec3 lever = vec_cross(arm, way);
    hexa_vec3 whitened =
        hx_frame_unrotate(&body->spin_factor, hx_frame_unrotate(&body->state.frame, lever));
    double mobility = 1 / body->mass.mass + vec_dot(whitened, whitened);
    double lag =
        vec_dot(way, vec_sub(walk, hx_body_velocity_at(body, vec_add(body->state.center, arm))));
    double force = hx_clamp(lag / (mobility * h), 0, mover->character->def.push_force);
    hx_body_push(mover->world, hx_body_id(body), vec_scale(way, force), vec_scale(lever, force));
}

static void weigh_on(const hx_mover *mover, const hx_cast_hit *ground) {
    const hx_body *body = ground->shape->body;
    double mass = hx_min(mover->character->def.mass, MOST_LOAD * body->mass.mass);
    hexa_vec3 weight = vec_scale(mover->world->def.gravity, mass);
    hx_body_push(mover->world, hx_body_id(body), weight,
                 vec_cross(vec_sub(ground->point, body->state.center), weight));
}

static stance walk_on_ground(const hx_mover *mover, const stance *from, hexa_vec3 move,
                             hx_cast_hit *wall) {
    hx_slide slide = hx_mover_walk(mover, from->feet, move);
    *wall = slide.wall;
    if (slide.wall.shape) {
        hx_cast_hit higher_wall;
        stance stepped = step_up(mover, from, move, &higher_wall);
        if (vec_dot(vec_sub(stepped.feet, slide.feet), move) > 1e-3 * vec_dot(move, move)) {
            *wall = higher_wall;
            return stepped;
        }
    }
    const hexa_character_def *def = &mover->character->def;
    double drop =
        hx_max(def->step_height, hexa_vec3_length(move) * hx_tan(def->max_slope)) + mover->skin;
    return set_down(mover, slide.feet, drop, from->footing);
}

// It steers, and drifts on as the ground that it left was going.
static hexa_vec3 glide(const hx_mover *mover, hexa_vec3 feet, hexa_vec3 move, double h,
                       hx_character_state *state, hx_cast_hit *wall) {
    hx_slide slide = hx_mover_walk(mover, feet, vec_add_scaled(move, state->drift, h));
    *wall = slide.wall;
    if (slide.wall.shape) {
        hexa_vec3 out = hexa_vec3_normalize(level_part(mover, slide.wall.normal));
        state->drift = vec_add_scaled(state->drift, out, hx_max(-vec_dot(state->drift, out), 0));
    }
    return slide.feet;
}

// It lands only on ground that it closes on. A lift that sinks faster is out of its way in time.
static stance fall(hx_mover mover, hexa_vec3 feet, double h, hx_character_state *state) {
    const hexa_character_def *def = &mover.character->def;
    double gain = height_of(&mover, mover.world->def.gravity) * h;
    double rise = (state->climb + gain / 2) * h;
    state->climb += gain;
    double footing = height_of(&mover, feet) + hx_min(def->radius - def->step_height, 0);
    stance landed = set_down(&mover, feet, mover.skin / 8 + hx_max(-rise, 0), footing);
    if (landed.ground.shape) {
        const hx_body *ground = landed.ground.shape->body;
        if (rise <= height_of(&mover, hx_body_velocity_at(ground, landed.ground.point)) * h) {
            return landed;
        }
        mover.filter.ignored_roots[1] = rise < 0 ? ground->root : NULL;
    }
    stance now = {.feet = hx_mover_slide(&mover, feet, vec_scale(mover.up, rise))};
    // A ceiling ends a jump, and a cleft between steep slopes a fall.
    if (height_of(&mover, vec_sub(now.feet, feet)) * rise < (rise > 0 ? 0.5 : 0.01) * rise * rise) {
        state->climb = 0;
    }
    return now;
}

// How far the ground under it goes in this substep.
static hexa_vec3 carriage(const hx_cast_hit *ground, hexa_vec3 feet, double h) {
    hx_motion motion = hx_body_motion(ground->shape->body, h);
    hx_frame place = HX_SAME_FRAME;
    place.origin = feet;
    return vec_add_scaled(vec_sub(hx_motion_apply(&motion, &place, 1).origin, feet),
                          hx_shape_belt_velocity(ground->shape, ground->normal), h);
}

// The ground has not moved yet, so it is left out while the two move together. In the
// substep in which it lands, it has drifted already.
static hexa_vec3 ride(hx_mover mover, const stance *now, double h, hx_character_state *state) {
    hexa_vec3 shift = carriage(&now->ground, now->feet, h);
    const hx_body *ground = now->ground.shape->body;
    hexa_vec3 drifted = vec_scale(state->drift, hexa_id_is_null(state->ground.id) ? h : 0);
    state->drift = level_part(&mover, vec_scale(shift, 1 / h));
    state->climb = hx_body_is_movable(ground) ? 0 : height_of(&mover, shift) / h;
    mover.filter.ignored_roots[1] = ground->root->state.asleep ? NULL : ground->root;
    return hx_mover_slide(&mover, now->feet, vec_sub(shift, drifted));
}

static void stand_upright(hx_character *character) {
    hexa_world *world = character->part.world;
    hexa_vec3 up = hx_character_up(world, character->state.up);
    character->state.up = up;
    if (hexa_vec3_distance(character->body->state.frame.z, up) > 1e-9) {
        hx_body_place(character->body,
                      (hexa_pose){character->body->state.center, hx_character_upright(up)});
        hx_body_move_shapes(world, character->body);
    }
}

static void head_for(hexa_world *world, hx_body *body, hexa_vec3 feet, double least, double h) {
    hexa_vec3 shift = vec_sub(feet, body->state.center);
    bool moves = vec_largest(shift) > least;
    body->state.linear = vec_scale(shift, moves ? 1 / h : 0);
    body->state.angular = vec_zero();
    if (moves) {
        hx_body_wake(world, body);
    }
}

void hx_character_move(hx_character *character, double h) {
    hexa_world *world = character->part.world;
    hx_character_state *state = &character->state;
    const hx_shape *shape = (hx_shape *)hx_object_peek(world, HX_SHAPE, character->shape.id);
    if (!shape) {
        return;
    }
    stand_upright(character);
    hx_mover mover = {world,     character,
                      shape,     {shape->state.filter.mask, false, {character->body}, shape},
                      state->up, HX_CHARACTER_SKIN * character->def.radius};
    hexa_vec3 walk = level_part(&mover, state->walk);
    stance now = {.feet = hx_mover_back_out(&mover, character->body->state.center)};
    now.footing = height_of(&mover, now.feet) + state->footing;
    hx_cast_hit wall;
    now = hexa_id_is_null(state->ground.id)
              ? fall(mover, glide(&mover, now.feet, vec_scale(walk, h), h, state, &wall), h, state)
              : walk_on_ground(&mover, &now, vec_scale(walk, h), &wall);
    if (wall.shape && hx_body_is_movable(wall.shape->body)) {
        push(&mover, &wall, walk, h);
    }
    state->footing = now.ground.shape ? now.footing - height_of(&mover, now.feet) : 0;
    if (now.ground.shape) {
        weigh_on(&mover, &now.ground);
        now.feet = ride(mover, &now, h, state);
    }
    state->ground = now.ground.shape ? hx_body_id(now.ground.shape->body) : (hexa_body_id){0};
    state->ground_normal = now.ground.normal;
    // Standing, it must come fully to rest, or nothing that leans on it could sleep.
    bool stands =
        now.ground.shape && vec_largest(walk) + vec_largest(state->drift) + fabs(state->climb) == 0;
    head_for(world, character->body, now.feet, stands ? mover.skin / 100 : 0, h);
}
