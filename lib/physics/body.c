// A body's life, and its public getters and setters.
#include "physics/body.h"

#include "base/check.h"
#include "base/memory.h"
#include "physics/constraint.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

hexa_body_def hexa_body_def_default(void) {
    return (hexa_body_def){
        .cookie = HX_COOKIE(hexa_body_def),
        .kind = HEXA_BODY_DYNAMIC,
        .pose = hexa_pose_identity(),
        .mass_from_shapes = true,
        .mass = {.mass = 1, .inertia = {.xx = 0.1, .yy = 0.1, .zz = 0.1}},
        .settings = {.finite_rotation = true, .gyroscopic = true, .can_sleep = true},
        .gravity_scale = 1,
    };
}

hexa_status hx_check_bounded(const char *field, hexa_vec3 v, double bound) {
    HX_TRY(hx_check_vec3(field, v));
    double largest = hx_max(fabs(v.x), hx_max(fabs(v.y), fabs(v.z)));
    return largest <= bound
               ? HEXA_OK
               : hx_fail_value(HEXA_ERROR_LIMIT, field, "is beyond the world's limit", largest);
}

hexa_status hx_check_placement(const char *field, hexa_pose pose) {
    HX_TRY(hx_check_bounded(field, pose.position, HEXA_MAX_POSITION));
    return hx_check_quat(field, pose.rotation);
}

hexa_status hx_check_body_settings(const hexa_body_settings *settings) {
    HX_TRY(hx_check_non_negative("settings.linear_damping", settings->linear_damping));
    return hx_check_non_negative("settings.angular_damping", settings->angular_damping);
}

static hexa_status check_def(const hexa_body_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_index("kind", def->kind, HEXA_BODY_STATIC + 1));
    HX_TRY(hx_check_placement("pose", def->pose));
    HX_TRY(hx_check_bounded("linear_velocity", def->linear_velocity, HEXA_MAX_SPEED));
    HX_TRY(hx_check_bounded("angular_velocity", def->angular_velocity, HEXA_MAX_SPEED));
    HX_TRY(hx_check_mass(&def->mass));
    HX_TRY(hx_check_gravity_scale(def->gravity_scale));
    HX_TRY(hx_check_locks(def->locks));
    return hx_check_body_settings(&def->settings);
}

hexa_status hx_body_find(const hexa_world *world, hexa_body_id id, const char *field,
                         hx_body **body) {
    hx_object *object;
    HX_TRY(hx_object_find(world, HX_BODY, id.id, field, &object));
    *body = (hx_body *)object;
    return HEXA_OK;
}

hexa_status hx_body_edit(hexa_world *world, hexa_body_id id, hx_body **body) {
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_body_find(world, id, "body", body));
    return hx_body_is_world(*body)
               ? hx_fail(HEXA_ERROR_STATE, "body", "is the world itself, which cannot change")
               : HEXA_OK;
}

hexa_status hx_body_edit_free(hexa_world *world, hexa_body_id id, hx_body **body) {
    HX_TRY(hx_body_edit(world, id, body));
    return (*body)->multibody
               ? hx_fail(HEXA_ERROR_STATE, "body", "is a link: change its multibody instead")
               : HEXA_OK;
}

hx_body_list hx_body_members(const hx_body *root) {
    return root->multibody ? (hx_body_list){root->multibody->links, root->multibody->link_count}
                           : (hx_body_list){&root->root, 1};
}

hexa_status hx_body_reserve(hexa_world *world, int count) {
    HX_TRY(hx_pool_reserve(world, HX_BODY, count));
    int bodies = world->pools[HX_BODY].count + count;
    return HX_RESERVE(world->awake, bodies) && HX_RESERVE(world->moved, bodies) ? HEXA_OK
                                                                                : hx_fail_memory();
}

void hx_body_enter(hexa_world *world, hx_body *body, const hexa_body_def *def) {
    hx_pool_add(world, HX_BODY, &body->object, sizeof *body);
    hx_world_restructure(world, def->kind);
    body->object.user = def->user;
    body->kind = def->kind;
    body->root = body;
    body->given_mass = def->mass;
    hx_body_take_mass(body, &def->mass);
    body->mass_from_shapes = def->mass_from_shapes;
    body->state.settings = def->settings;
    body->state.gravity_scale = def->gravity_scale;
    body->state.locks = def->locks;
    body->state.bullet = def->bullet;
    world->bullet_count += def->bullet;
    body->totals = HX_NO_SHAPES;
    body->state.asleep = true;
    body->state.next_sleeper = body->object.id.slot;
    hx_body_place(body, hx_pose_normalize(def->pose));
    hx_body_measure_reach(body);
}

hx_body *hx_body_add(hexa_world *world, const hexa_body_def *def) {
    hx_body *body = hx_allocate(1, sizeof *body);
    if (body) {
        hx_body_enter(world, body, def);
    }
    return body;
}

void hx_body_drop_constraints(hx_body *root) {
    while (root->constraints.count > 0) {
        hx_constraint_destroy(root->constraints.items[root->constraints.count - 1]);
    }
}

void hx_body_remove(hexa_world *world, hx_body *body) {
    hx_object_drop_parts(&body->object);
    hx_body_drop_constraints(body);
    while (body->shapes.count > 0) {
        hx_shape_remove(world, body->shapes.items[body->shapes.count - 1]);
    }
    if (!body->state.asleep) {
        hx_awake_remove(world, body);
    }
    world->bullet_count -= body->state.bullet;
    hx_free(body->shapes.items);
    hx_free(body->constraints.items);
    hx_pool_remove(world, HX_BODY, &body->object);
}

hexa_status hexa_body_create(hexa_world *world, const hexa_body_def *def, hexa_body_id *body) {
    HX_TRY(hx_world_check(world));
    HX_TRY(check_def(def));
    HX_REQUIRE(body);
    HX_TRY(hx_body_reserve(world, 1));
    hx_body *made = hx_body_add(world, def);
    if (!made) {
        return hx_fail_memory();
    }
    made->state.known_asleep = def->kind == HEXA_BODY_DYNAMIC && def->asleep;
    if (def->kind != HEXA_BODY_STATIC && !made->state.known_asleep) {
        made->state.linear = def->linear_velocity;
        made->state.angular = def->angular_velocity;
        hx_body_wake(world, made);
    }
    *body = hx_body_id(made);
    return HEXA_OK;
}

hexa_status hexa_body_destroy(hexa_world *world, hexa_body_id body) {
    hx_body *found;
    HX_TRY(hx_body_edit_free(world, body, &found));
    hx_body_disturb(world, found);
    hx_body_remove(world, found);
    return HEXA_OK;
}

bool hexa_body_exists(const hexa_world *world, hexa_body_id body) {
    return hx_object_peek(world, HX_BODY, body.id) != NULL;
}

hexa_status hexa_body_get_state(const hexa_world *world, hexa_body_id body,
                                hexa_body_state *state) {
    hx_body *found;
    HX_TRY(hx_body_find(world, body, "body", &found));
    HX_REQUIRE(state);
    *state =
        (hexa_body_state){hx_body_pose(found),  found->state.center, found->state.linear,
                          found->state.angular, found->kind,         found->root->state.asleep};
    return HEXA_OK;
}

hexa_status hexa_body_get_pose(const hexa_world *world, hexa_body_id body, hexa_pose *pose) {
    hx_body *found;
    HX_TRY(hx_body_find(world, body, "body", &found));
    HX_REQUIRE(pose);
    *pose = hx_body_pose(found);
    return HEXA_OK;
}

hexa_status hexa_body_get_point_velocity(const hexa_world *world, hexa_body_id body,
                                         hexa_vec3 point, hexa_vec3 *velocity) {
    hx_body *found;
    HX_TRY(hx_body_find(world, body, "body", &found));
    HX_TRY(hx_check_vec3("point", point));
    HX_REQUIRE(velocity);
    *velocity = hx_body_velocity_at(found, point);
    return HEXA_OK;
}

hexa_status hexa_body_get_contact_force(const hexa_world *world, hexa_body_id body,
                                        hexa_vec3 *force) {
    hx_body *found;
    HX_TRY(hx_body_find(world, body, "body", &found));
    HX_REQUIRE(force);
    *force = found->state.contact_force;
    return HEXA_OK;
}

hexa_status hexa_body_set_pose(hexa_world *world, hexa_body_id body, hexa_pose pose) {
    hx_body *found;
    HX_TRY(hx_body_edit_free(world, body, &found));
    HX_TRY(hx_check_placement("pose", pose));
    hx_body_disturb(world, found);
    hx_body_place(found, hx_pose_normalize(pose));
    found->state.teleported = true;
    hx_body_move_shapes(world, found);
    hx_body_disturb(world, found);
    return HEXA_OK;
}

hexa_status hexa_body_set_velocity(hexa_world *world, hexa_body_id body, hexa_vec3 linear,
                                   hexa_vec3 angular) {
    hx_body *found;
    HX_TRY(hx_body_edit_free(world, body, &found));
    if (found->kind == HEXA_BODY_STATIC) {
        return hx_fail(HEXA_ERROR_STATE, "body", "is static, so has no velocity");
    }
    HX_TRY(hx_check_bounded("linear", linear, HEXA_MAX_SPEED));
    HX_TRY(hx_check_bounded("angular", angular, HEXA_MAX_SPEED));
    found->state.linear = linear;
    found->state.angular = angular;
    found->state.has_target = false;
    hx_body_wake(world, found);
    return HEXA_OK;
}

hexa_status hexa_body_get_settings(const hexa_world *world, hexa_body_id body,
                                   hexa_body_settings *settings) {
    hx_body *found;
    HX_TRY(hx_body_find(world, body, "body", &found));
    HX_REQUIRE(settings);
    *settings = found->state.settings;
    return HEXA_OK;
}

hexa_status hexa_body_set_settings(hexa_world *world, hexa_body_id body,
                                   hexa_body_settings settings) {
    hx_body *found;
    HX_TRY(hx_body_edit_free(world, body, &found));
    HX_TRY(hx_check_body_settings(&settings));
    found->state.settings = settings;
    hx_body_wake(world, found);
    return HEXA_OK;
}

hexa_status hexa_body_wake(hexa_world *world, hexa_body_id body) {
    hx_body *found;
    HX_TRY(hx_body_edit(world, body, &found));
    hx_body_wake(world, found);
    return HEXA_OK;
}

hexa_status hexa_body_get_user(const hexa_world *world, hexa_body_id body, void **user) {
    return hx_object_get_user(world, HX_BODY, body.id, user);
}

hexa_status hexa_body_set_user(hexa_world *world, hexa_body_id body, void *user) {
    return hx_object_set_user(world, HX_BODY, body.id, user);
}
