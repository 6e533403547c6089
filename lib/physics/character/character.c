// A character's life, and its public getters and setters.
#include "physics/character/character.h"

#include "base/check.h"
#include "physics/save/part_format.h"
#include "physics/world.h"

static void before_substep(hx_part *part, double h) {
    hx_character *character = (hx_character *)part;
    if (character->body->kind == HEXA_BODY_KINEMATIC && hx_body_is_enabled(character->body)) {
        hx_character_move(character, h);
    }
}

static void transfer(hx_part *part, hx_stream *stream) {
    HX_TRANSFER(stream, ((hx_character *)part)->state);
}

static const hx_part_class character_class = {
    .name = "character", .last = true, .before_substep = before_substep, .transfer = transfer};

hexa_character_def hexa_character_def_default(void) {
    return (hexa_character_def){.cookie = HX_COOKIE(hexa_character_def),
                                .radius = 0.3,
                                .height = 1.8,
                                .step_height = 0.35,
                                .max_slope = 50 * HEXA_PI / 180,
                                .mass = 80,
                                .push_force = 400,
                                .filter = hexa_shape_def_default().filter,
                                .color = hexa_color_from_rgb(0x3E8BFF)};
}

static hexa_status check_range(const char *field, double value, double lower, double upper,
                               const char *reason) {
    return hx_check(value >= lower && value <= upper, field, reason, value);
}

static hexa_status check_def(const hexa_character_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_bounded("position", def->position, HEXA_MAX_POSITION));
    HX_TRY(check_range("radius", def->radius, 1e-3, 1e3, "must be from 0.001 to 1000 m"));
    HX_TRY(check_range("height", def->height, 2 * def->radius, 1e4,
                       "must be from twice the radius to 10000 m"));
    HX_TRY(check_range("step_height", def->step_height, 0, def->height,
                       "must be from 0 to the height"));
    HX_TRY(check_range("max_slope", def->max_slope, 0, 1.57, "must be from 0 to 1.57 rad"));
    HX_TRY(check_range("mass", def->mass, 0, HEXA_MAX_MASS, "must be from 0 to 1e12 kg"));
    return hx_check_cap("push_force", def->push_force);
}

static hexa_shape_def capsule_of(const hexa_character_def *def) {
    hexa_shape_def capsule = hexa_shape_def_default();
    capsule.geometry =
        hexa_geometry_capsule((1 - HX_CHARACTER_SKIN) * def->radius, def->height - 2 * def->radius);
    capsule.pose = hexa_pose_at(0, 0, def->height / 2);
    capsule.filter = def->filter;
    capsule.color = def->color;
    return capsule;
}

static hexa_status attach(hexa_world *world, const hexa_character_def *def, hexa_body_id body,
                          hx_part **part) {
    hexa_shape_def capsule = capsule_of(def);
    hexa_shape_id shape;
    hx_body *own;
    HX_TRY(hx_body_find(world, body, "body", &own));
    HX_TRY(hexa_shape_create(world, body, &capsule, &shape));
    HX_TRY(hx_part_create(world, &character_class, sizeof(hx_character), &own->object, part));
    (*part)->object.user = def->user;
    *(hx_character *)*part = (hx_character){**part, *def, own, shape, {.up = own->state.frame.z}};
    return HEXA_OK;
}

hexa_status hexa_character_create(hexa_world *world, const hexa_character_def *def,
                                  hexa_character_id *character) {
    HX_TRY(hx_world_check(world));
    HX_TRY(check_def(def));
    hexa_shape_def capsule = capsule_of(def);
    HX_TRY(hx_check_shape_def(&capsule, HEXA_BODY_KINEMATIC));
    HX_REQUIRE(character);
    hexa_body_def body_def = hexa_body_def_default();
    body_def.kind = HEXA_BODY_KINEMATIC;
    body_def.pose = (hexa_pose){def->position,
                                hx_character_upright(hx_character_up(world, (hexa_vec3){0, 0, 1}))};
    hexa_body_id body;
    hx_part *part;
    HX_TRY(hexa_body_create(world, &body_def, &body));
    hexa_status status = attach(world, def, body, &part);
    if (status != HEXA_OK) {
        (void)hexa_body_destroy(world, body);
        return status;
    }
    *character = (hexa_character_id){part->object.id};
    return HEXA_OK;
}

static hexa_status find(const hexa_world *world, hexa_character_id id, hx_character **character) {
    hx_part *part;
    HX_TRY(hx_part_find(world, &character_class, id.id, &part));
    *character = (hx_character *)part;
    return HEXA_OK;
}

static hexa_status edit(hexa_world *world, hexa_character_id id, hx_character **character) {
    HX_TRY(hx_world_check(world));
    return find(world, id, character);
}

hexa_status hexa_character_destroy(hexa_world *world, hexa_character_id character) {
    hx_character *found;
    HX_TRY(edit(world, character, &found));
    return hexa_body_destroy(world, hx_body_id(found->body));
}

bool hexa_character_exists(const hexa_world *world, hexa_character_id character) {
    return hx_part_class_of(world, character.id) == &character_class;
}

hexa_status hexa_character_set_velocity(hexa_world *world, hexa_character_id character,
                                        hexa_vec3 velocity) {
    hx_character *found;
    HX_TRY(edit(world, character, &found));
    HX_TRY(hx_check_bounded("velocity", velocity, HEXA_MAX_SPEED));
    found->state.walk = velocity;
    return HEXA_OK;
}

hexa_status hexa_character_jump(hexa_world *world, hexa_character_id character, double speed) {
    hx_character *found;
    HX_TRY(edit(world, character, &found));
    HX_TRY(check_range("speed", speed, 0, HEXA_MAX_SPEED, "must be from 0 to 1e4"));
    hx_character_state *state = &found->state;
    state->climb = speed + (hexa_id_is_null(state->ground.id) ? 0 : state->climb);
    state->ground = (hexa_body_id){0};
    state->ground_normal = vec_zero();
    return HEXA_OK;
}

hexa_status hexa_character_get_state(const hexa_world *world, hexa_character_id character,
                                     hexa_character_state *state) {
    hx_character *found;
    HX_TRY(find(world, character, &found));
    HX_REQUIRE(state);
    const hx_body *body = found->body;
    *state = (hexa_character_state){.position = body->state.frame.origin,
                                    .velocity = body->state.linear,
                                    .on_ground = !hexa_id_is_null(found->state.ground.id),
                                    .ground_body = found->state.ground,
                                    .ground_normal = found->state.ground_normal,
                                    .body = hx_body_id(body)};
    return HEXA_OK;
}

hexa_status hexa_character_get_def(const hexa_world *world, hexa_character_id character,
                                   hexa_character_def *def) {
    hx_character *found;
    HX_TRY(find(world, character, &found));
    HX_REQUIRE(def);
    *def = found->def;
    def->position = found->body->state.frame.origin;
    def->user = found->part.object.user;
    hexa_shape_def capsule;
    if (hexa_shape_exists(world, found->shape) &&
        hexa_shape_get_def(world, found->shape, &capsule) == HEXA_OK) {
        def->filter = capsule.filter;
        def->color = capsule.color;
    }
    return HEXA_OK;
}

hexa_status hexa_character_get_user(const hexa_world *world, hexa_character_id character,
                                    void **user) {
    hx_character *found;
    HX_TRY(find(world, character, &found));
    return hx_object_get_user(world, HX_PART, character.id, user);
}

hexa_status hexa_character_set_user(hexa_world *world, hexa_character_id character, void *user) {
    hx_character *found;
    HX_TRY(find(world, character, &found));
    return hx_object_set_user(world, HX_PART, character.id, user);
}

// The host may have destroyed the capsule.
static hexa_status keep_capsule(hx_archive *archive, hx_character *character) {
    hx_keep_id(archive, 5, &character->shape.id);
    const hx_shape *shape =
        (hx_shape *)hx_object_peek(archive->world, HX_SHAPE, character->shape.id);
    const hx_pool *pool = &archive->world->pools[HX_SHAPE];
    hexa_id id = character->shape.id;
    bool sound =
        shape ? shape->body == character->body && hx_shape_kind(shape) == HEXA_GEOMETRY_CAPSULE
              : id.slot < (uint32_t)pool->slots.count &&
                    id.generation < pool->slots.items[id.slot].generation;
    return hx_check(sound, "shape", "must be its own capsule", id.slot);
}

static hexa_status keep(hx_archive *archive, hx_part *part) {
    hx_character *character = (hx_character *)part;
    hexa_character_def *def = &character->def;
    hx_character_state *state = &character->state;
    def->cookie = HX_COOKIE(*def);
    character->body = (hx_body *)part->host;
    HX_KEEP(archive, 1, HX_CHECKED_LATER, &def->radius, &def->height, &def->step_height,
            &def->max_slope, &def->mass, &def->push_force);
    HX_KEEP(archive, 2, HX_FAR, HX_XYZ(state->up), HX_XYZ(state->walk), HX_XYZ(state->drift),
            &state->climb, &state->footing);
    hx_keep_id(archive, 3, &state->ground.id);
    HX_KEEP(archive, 4, HX_FAR, HX_XYZ(state->ground_normal));
    HX_TRY(keep_capsule(archive, character));
    HX_TRY(hx_check_unit("up", vec_dot(state->up, state->up)));
    HX_TRY(hx_check_bounded("velocity", state->walk, HEXA_MAX_SPEED));
    return check_def(def);
}

const hx_part_format hx_character_format = {
    .type = &character_class, .hosts = HX_ON(HX_BODY), .size = sizeof(hx_character), .keep = keep};
