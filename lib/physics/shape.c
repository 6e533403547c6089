#include "physics/shape.h"
#include "physics/def_checks.h"

#include "base/check.h"
#include "base/memory.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

#define MAX_FRICTION 1000.0

hexa_shape_def hexa_shape_def_default(void) {
    return (hexa_shape_def){
        .cookie = HX_COOKIE(hexa_shape_def),
        .geometry = hexa_geometry_sphere(0.5),
        .pose = hexa_pose_identity(),
        .density = 1000,
        .material = {.friction = 1, .stiffness = HEXA_UNLIMITED},
        .filter = {.category = 1, .mask = UINT32_MAX},
        .color = hexa_color_from_rgb(0xB0B6BD),
    };
}

hexa_status hx_check_material(const hexa_material *material) {
    HX_TRY(hx_check(material->friction >= 0 && material->friction <= MAX_FRICTION,
                    "material.friction", "must be from 0 to 1000", material->friction));
    HX_TRY(hx_check_fraction("material.bounce", material->bounce));
    HX_TRY(hx_check(material->stiffness >= 1e-6, "material.stiffness",
                    "must be from 1e-6 to HEXA_UNLIMITED", material->stiffness));
    return hx_check(material->damping >= 0 && material->damping <= HEXA_MAX_FORCE,
                    "material.damping", "must be from 0 to 1e15", material->damping);
}

static hexa_status check_length(const char *field, double length) {
    return hx_check(length >= 0 && length <= HEXA_MAX_SIZE, field, "must be from 0 to 1e5 m",
                    length);
}

static hexa_status check_traction(const hexa_traction *traction) {
    HX_TRY(check_length("traction.rolling_friction", traction->rolling_friction));
    HX_TRY(check_length("traction.spinning_friction", traction->spinning_friction));
    return hx_check_bounded("traction.surface_velocity", traction->surface_velocity,
                            HEXA_MAX_SPEED);
}

hexa_status hx_check_color(hexa_color color) {
    HX_TRY(hx_check_fraction("color.r", color.r));
    HX_TRY(hx_check_fraction("color.g", color.g));
    HX_TRY(hx_check_fraction("color.b", color.b));
    return hx_check_fraction("color.a", color.a);
}

hexa_status hx_check_shape_def(const hexa_shape_def *def, hexa_body_kind carrier) {
    HX_REQUIRE_DEF(def);
    if (!def->shared) {
        HX_TRY(hx_check_geometry(&def->geometry));
    }
    if (carrier == HEXA_BODY_DYNAMIC &&
        hx_is_ground((def->shared ? &def->shared->form : &def->geometry)->kind)) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "geometry",
                       "is a plane or a heightfield, which a dynamic body cannot carry");
    }
    HX_TRY(hx_check_placement("pose", def->pose));
    HX_TRY(hx_check_non_negative("density", def->density));
    HX_TRY(hx_check_material(&def->material));
    HX_TRY(check_traction(&def->traction));
    return hx_check_color(def->color);
}

static void set_traction(hx_shape *shape, hexa_traction traction) {
    shape->state.traction = traction;
    shape->state.has_belt = vec_largest(traction.surface_velocity) > 0;
}

static hexa_status take_geometry(const hexa_shape_def *def, hx_shape *shape) {
    shape->shared = def->shared != NULL;
    if (!def->shared) {
        return hx_geometry_copy(&def->geometry, &shape->geometry);
    }
    shape->geometry = hx_geometry_share(def->shared);
    return HEXA_OK;
}

hexa_status hx_shape_make(const hexa_shape_def *def, hx_shape **shape) {
    hx_shape *made = hx_allocate(1, sizeof *made);
    hexa_status status = made ? take_geometry(def, made) : hx_fail_memory();
    if (status != HEXA_OK) {
        hx_free(made);
        return status;
    }
    made->object.user = def->user;
    made->sensor = def->sensor;
    made->state =
        (hx_shape_state){.material = def->material, .filter = def->filter, .color = def->color};
    set_traction(made, def->traction);
    made->pose = hx_pose_normalize(def->pose);
    made->offset = hx_frame_from_pose(made->pose);
    made->aligned = hx_frame_is_aligned(&made->offset);
    made->density = def->density;
    *shape = made;
    return HEXA_OK;
}

void hx_shape_discard(hx_shape *shape) {
    hx_geometry_free(&shape->geometry);
    hx_free(shape);
}

hexa_status hx_shape_reserve(hexa_world *world, hx_body *body, int count) {
    HX_TRY(hx_pool_reserve(world, HX_SHAPE, count));
    bool room = HX_RESERVE(body->shapes, body->shapes.count + count) &&
                HX_RESERVE(world->planes, world->planes.count + 1) &&
                hx_broad_phase_reserve(&world->broad_phase);
    hx_multibody *multibody = body->multibody;
    room = room && (!multibody || HX_RESERVE(multibody->shapes, multibody->shapes.count + count));
    return room ? HEXA_OK : hx_fail_memory();
}

void hx_shape_attach(hexa_world *world, hx_body *body, hx_shape *shape) {
    hx_pool_add(world, HX_SHAPE, &shape->object, sizeof *shape);
    hx_world_restructure(world, (uint64_t)body->object.id.slot << 8U | hx_shape_kind(shape));
    shape->body = body;
    shape->body_index = body->shapes.count;
    HX_PUT(body->shapes, shape);
    world->obstacle_count += hx_shape_is_obstacle(shape);
    hx_shape_update_bounds(shape);
    if (hx_shape_kind(shape) == HEXA_GEOMETRY_PLANE) {
        HX_PUT(world->planes, shape);
    } else if (body->multibody) {
        hx_multibody_list_shape(body->multibody, shape);
    } else {
        shape->leaf =
            hx_broad_phase_add(&world->broad_phase, (hx_proxy){.owner = shape}, &shape->bounds);
    }
}

static void leave_planes(hexa_world *world, const hx_shape *shape) {
    for (int i = 0; i < world->planes.count; i++) {
        if (world->planes.items[i] == shape) {
            world->planes.items[i] = world->planes.items[--world->planes.count];
        }
    }
}

void hx_shape_remove(hexa_world *world, hx_shape *shape) {
    hx_body *body = shape->body;
    hx_object_drop_parts(&shape->object);
    if (shape->leaf != HX_NO_NODE) {
        hx_broad_phase_remove(&world->broad_phase, shape->leaf);
    }
    if (body->multibody) {
        hx_multibody_unlist_shape(body->multibody, shape);
    }
    leave_planes(world, shape);
    world->obstacle_count -= hx_shape_is_obstacle(shape);
    world->contacts.dormant_stale = true;
    hx_shape *last = body->shapes.items[--body->shapes.count];
    body->shapes.items[shape->body_index] = last;
    last->body_index = shape->body_index;
    hx_geometry_free(&shape->geometry);
    hx_pool_remove(world, HX_SHAPE, &shape->object);
}

void hx_count_obstacles(hexa_world *world, const hx_body *body, int sign) {
    for (int i = 0; i < body->shapes.count; i++) {
        world->obstacle_count += sign * hx_shape_is_obstacle(body->shapes.items[i]);
    }
}

// An open mesh has no mass, which matters only if a dynamic body is to take its mass from it.
static hexa_status weigh_shape(hx_shape *shape, const hx_body *body) {
    hexa_geometry form = shape->geometry.form;
    if (shape->sensor || shape->density == 0 || hx_is_ground(form.kind) || hx_body_is_world(body)) {
        return HEXA_OK;
    }
    form.kind = form.kind == HEXA_GEOMETRY_HULL ? HEXA_GEOMETRY_MESH : form.kind;
    hexa_mass mass;
    hexa_status status = hexa_mass_from_geometry(&form, shape->density, &mass);
    if (status == HEXA_OK) {
        shape->mass = hexa_mass_transform(mass, shape->pose);
    }
    return hx_body_is_dynamic(body) && body->mass_from_shapes ? status : HEXA_OK;
}

static hexa_status add_to_body(hexa_world *world, hx_body *body, hx_shape *shape) {
    hexa_mass mass;
    HX_TRY(weigh_shape(shape, body));
    hx_shape_totals totals = hx_totals_with(body, shape);
    HX_TRY(hx_body_weigh(body, &totals, &mass));
    HX_TRY(hx_shape_reserve(world, body, 1));
    hx_shape_attach(world, body, shape);
    body->totals = totals;
    hx_body_refit(world, body, &mass);
    // A body that starts asleep stays so as it is given its shapes.
    if (!hx_body_is_dynamic(body)) {
        hx_wake_around(world, shape);
    }
    return HEXA_OK;
}

hexa_status hexa_shape_create(hexa_world *world, hexa_body_id body, const hexa_shape_def *def,
                              hexa_shape_id *shape) {
    hx_body *carrier;
    hx_shape *made;
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_body_find(world, body, "body", &carrier));
    HX_TRY(hx_check_shape_def(def, carrier->kind));
    HX_TRY(hx_shape_make(def, &made));
    hexa_status status = add_to_body(world, carrier, made);
    if (status != HEXA_OK) {
        hx_shape_discard(made);
    } else if (shape) {
        *shape = hx_shape_id(made);
    }
    return status;
}

hexa_status hx_shape_find(const hexa_world *world, hexa_shape_id id, const char *field,
                          hx_shape **shape) {
    hx_object *object;
    HX_TRY(hx_object_find(world, HX_SHAPE, id.id, field, &object));
    *shape = (hx_shape *)object;
    return HEXA_OK;
}

static hexa_status edit_shape(hexa_world *world, hexa_shape_id id, hx_shape **shape) {
    HX_TRY(hx_world_check(world));
    return hx_shape_find(world, id, "shape", shape);
}

hexa_status hexa_shape_destroy(hexa_world *world, hexa_shape_id shape) {
    hx_shape *found;
    hexa_mass mass;
    HX_TRY(edit_shape(world, shape, &found));
    hx_body *body = found->body;
    hx_shape_totals totals = hx_totals_without(body, found);
    HX_TRY(hx_body_weigh(body, &totals, &mass));
    hx_wake_around(world, found);
    hx_shape_remove(world, found);
    body->totals = totals;
    hx_body_refit(world, body, &mass);
    return HEXA_OK;
}

bool hexa_shape_exists(const hexa_world *world, hexa_shape_id shape) {
    return hx_object_peek(world, HX_SHAPE, shape.id) != NULL;
}

hexa_status hexa_shape_get_def(const hexa_world *world, hexa_shape_id shape, hexa_shape_def *def) {
    hx_shape *found;
    HX_TRY(hx_shape_find(world, shape, "shape", &found));
    HX_REQUIRE(def);
    *def = (hexa_shape_def){.cookie = HX_COOKIE(hexa_shape_def),
                            .geometry = found->geometry.form,
                            .pose = found->pose,
                            .density = found->density,
                            .material = found->state.material,
                            .filter = found->state.filter,
                            .sensor = found->sensor,
                            .color = found->state.color,
                            .user = found->object.user,
                            .traction = found->state.traction,
                            .shared = found->shared ? &found->geometry : NULL};
    return HEXA_OK;
}

hexa_status hexa_shape_get_body(const hexa_world *world, hexa_shape_id shape, hexa_body_id *body) {
    hx_shape *found;
    HX_TRY(hx_shape_find(world, shape, "shape", &found));
    HX_REQUIRE(body);
    *body = hx_body_id(found->body);
    return HEXA_OK;
}

hexa_status hexa_shape_set_material(hexa_world *world, hexa_shape_id shape,
                                    hexa_material material) {
    hx_shape *found;
    HX_TRY(edit_shape(world, shape, &found));
    HX_TRY(hx_check_material(&material));
    found->state.material = material;
    hx_wake_around(world, found);
    return HEXA_OK;
}

hexa_status hexa_shape_set_traction(hexa_world *world, hexa_shape_id shape,
                                    hexa_traction traction) {
    hx_shape *found;
    HX_TRY(edit_shape(world, shape, &found));
    HX_TRY(check_traction(&traction));
    set_traction(found, traction);
    hx_wake_around(world, found);
    return HEXA_OK;
}

hexa_status hexa_shape_set_filter(hexa_world *world, hexa_shape_id shape, hexa_filter filter) {
    hx_shape *found;
    HX_TRY(edit_shape(world, shape, &found));
    found->state.filter = filter;
    hx_wake_around(world, found);
    return HEXA_OK;
}

hexa_status hexa_shape_set_color(hexa_world *world, hexa_shape_id shape, hexa_color color) {
    hx_shape *found;
    HX_TRY(edit_shape(world, shape, &found));
    HX_TRY(hx_check_color(color));
    found->state.color = color;
    return HEXA_OK;
}

hexa_status hexa_shape_get_user(const hexa_world *world, hexa_shape_id shape, void **user) {
    return hx_object_get_user(world, HX_SHAPE, shape.id, user);
}

hexa_status hexa_shape_set_user(hexa_world *world, hexa_shape_id shape, void *user) {
    return hx_object_set_user(world, HX_SHAPE, shape.id, user);
}
