// A body's mass: checked, and summed from its shapes.
#include "base/check.h"
#include "dynamics/loose_body.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

// No principal moment may be less than about this share of their sum.
#define THINNEST 1e-12

#define FEW_SHAPES 32

static hexa_status check_inertia(const hexa_inertia *i, double mass) {
    double trace = i->xx + i->yy + i->zz;
    HX_TRY(hx_check_vec3("mass.inertia", (hexa_vec3){i->xy, i->xz, i->yz}));
    HX_TRY(hx_check_positive("mass.inertia.xx", i->xx));
    HX_TRY(hx_check_positive("mass.inertia.yy", i->yy));
    HX_TRY(hx_check_positive("mass.inertia.zz", i->zz));
    HX_TRY(hx_check(trace >= 0.1 * mass * HEXA_MIN_SIZE * HEXA_MIN_SIZE &&
                        trace <= 10 * mass * HEXA_MAX_SIZE * HEXA_MAX_SIZE,
                    "mass.inertia", "is not that of this mass at any size from 1e-5 to 1e5 m",
                    trace));
    double minor = i->xx * i->yy - i->xy * i->xy;
    double minors = minor + i->xx * i->zz - i->xz * i->xz + i->yy * i->zz - i->yz * i->yz;
    double determinant = hx_inertia_determinant(i);
    return hx_check(minor > 0 && determinant > THINNEST * trace * minors &&
                        minors > THINNEST * trace * trace,
                    "mass.inertia", "must be positive definite", determinant);
}

hexa_status hx_check_mass(const hexa_mass *mass) {
    HX_TRY(hx_check(mass->mass >= HEXA_MIN_MASS && mass->mass <= HEXA_MAX_MASS, "mass",
                    "must be from 1e-9 to 1e12 kg", mass->mass));
    HX_TRY(hx_check_bounded("mass.center", mass->center, HEXA_MAX_POSITION));
    return check_inertia(&mass->inertia, mass->mass);
}

static hx_shape_totals add_shape(hx_shape_totals totals, const hx_shape *shape) {
    hx_bounds bounds = hx_geometry_bounds(&shape->geometry, &shape->offset);
    totals.mass = hexa_mass_add(totals.mass, shape->mass);
    totals.extent = hx_bounds_join(&totals.extent, &bounds);
    totals.thickness =
        hx_min(totals.thickness, shape->sensor ? HUGE_VAL : shape->geometry.thickness);
    totals.heaviest = hx_max(totals.heaviest, totals.mass.mass);
    return totals;
}

hx_shape_totals hx_totals_with(const hx_body *body, const hx_shape *shape) {
    return add_shape(body->totals, shape);
}

// Taking a mass away loses precision, so the rest are summed afresh once half of it has gone.
hx_shape_totals hx_totals_without(const hx_body *body, const hx_shape *shape) {
    hx_shape_totals totals = body->totals;
    if (body->shapes.count > FEW_SHAPES && ++totals.removals < body->shapes.count &&
        totals.mass.mass - shape->mass.mass >= totals.heaviest / 2) {
        hexa_mass hole = {-shape->mass.mass, shape->mass.center,
                          tensor_scale(shape->mass.inertia, -1)};
        totals.mass = hexa_mass_add(totals.mass, hole);
        return totals;
    }
    totals = HX_NO_SHAPES;
    for (int i = 0; i < body->shapes.count; i++) {
        if (body->shapes.items[i] != shape) {
            totals = add_shape(totals, body->shapes.items[i]);
        }
    }
    return totals;
}

static hexa_status weigh_shapes(const hx_body *body, const hx_shape_totals *totals,
                                hexa_mass *mass) {
    *mass = totals->mass.mass == 0 ? body->given_mass : totals->mass;
    return hx_check_mass(mass);
}

hexa_status hx_body_weigh(const hx_body *body, const hx_shape_totals *totals, hexa_mass *mass) {
    *mass = body->given_mass;
    return body->mass_from_shapes && hx_body_is_dynamic(body) ? weigh_shapes(body, totals, mass)
                                                              : HEXA_OK;
}

void hx_body_take_mass(hx_body *body, const hexa_mass *mass) {
    body->mass = *mass;
    body->spin_factor = hx_spin_factor(&mass->inertia);
    body->linear_factor = 1 / sqrt(mass->mass);
}

// A body with no shapes reaches about as far as its radius of gyration.
void hx_body_measure_reach(hx_body *body) {
    const hexa_inertia *inertia = &body->mass.inertia;
    const hx_bounds *extent = &body->totals.extent;
    if (body->shapes.count == 0) {
        body->reach = sqrt((inertia->xx + inertia->yy + inertia->zz) / body->mass.mass);
        return;
    }
    hexa_vec3 offset = hx_vec3_abs(hexa_vec3_sub(hx_bounds_center(extent), hx_body_pivot(body)));
    body->reach = hexa_vec3_length(hexa_vec3_add(offset, hx_bounds_half(extent)));
}

void hx_body_refit(hexa_world *world, hx_body *body, const hexa_mass *mass) {
    if (body->multibody) {
        hx_multibody_move_shapes(world, body->multibody);
    } else {
        hx_body_take_mass(body, mass);
        body->state.center = hx_frame_apply(&body->state.frame, hx_body_pivot(body));
    }
    hx_body_measure_reach(body);
}

hexa_status hexa_body_get_mass(const hexa_world *world, hexa_body_id body, hexa_mass *mass) {
    hx_body *found;
    HX_TRY(hx_body_find(world, body, "body", &found));
    HX_REQUIRE(mass);
    bool by_shapes =
        found->mass_from_shapes && !hx_body_is_dynamic(found) && found->totals.mass.mass > 0;
    *mass = by_shapes ? found->totals.mass : found->mass;
    return HEXA_OK;
}

hexa_status hexa_body_set_mass(hexa_world *world, hexa_body_id body, const hexa_mass *mass) {
    hx_body *found;
    hexa_mass chosen;
    HX_TRY(hx_body_edit_free(world, body, &found));
    if (mass) {
        HX_TRY(hx_check_mass(mass));
        chosen = found->given_mass = *mass;
    } else {
        HX_TRY(weigh_shapes(found, &found->totals, &chosen));
    }
    found->mass_from_shapes = !mass;
    hx_world_restructure(world, found->object.id.slot);
    hx_body_refit(world, found, &chosen);
    hx_body_wake(world, found);
    return HEXA_OK;
}

static hexa_status weigh_as_dynamic(const hx_body *body, hexa_mass *mass) {
    for (int i = 0; i < body->shapes.count; i++) {
        if (hx_is_ground(hx_shape_kind(body->shapes.items[i]))) {
            return hx_fail(HEXA_ERROR_STATE, "body",
                           "carries a plane or a heightfield, so cannot be dynamic");
        }
    }
    return body->mass_from_shapes ? weigh_shapes(body, &body->totals, mass) : HEXA_OK;
}

// Every point of the body keeps its velocity, though `center` moves between origin and mass.
static void change_kind(hexa_world *world, hx_body *body, hexa_body_kind kind,
                        const hexa_mass *mass) {
    hx_body_state *state = &body->state;
    if (!state->asleep) {
        hx_awake_remove(world, body);
    }
    hx_count_obstacles(world, body, -1);
    body->kind = kind;
    hx_count_obstacles(world, body, 1);
    hx_body_take_mass(body, mass);
    hexa_vec3 center = hx_frame_apply(&state->frame, hx_body_pivot(body));
    hexa_vec3 still = {0, 0, 0};
    state->linear = kind == HEXA_BODY_STATIC ? still : hx_body_velocity_at(body, center);
    state->angular = kind == HEXA_BODY_STATIC ? still : state->angular;
    state->center = center;
    state->load = state->impulse = (hx_wrench){still, still};
    state->contact_force = still;
    state->loaded = state->has_target = state->known_asleep = false;
    hx_body_measure_reach(body);
    hx_body_wake(world, body);
}

hexa_status hexa_body_set_kind(hexa_world *world, hexa_body_id body, hexa_body_kind kind) {
    hx_body *found;
    HX_TRY(hx_body_edit_free(world, body, &found));
    HX_TRY(hx_check_index("kind", kind, HEXA_BODY_STATIC + 1));
    hexa_mass mass = found->given_mass;
    if (kind == found->kind) {
        return HEXA_OK;
    }
    if (kind == HEXA_BODY_DYNAMIC) {
        HX_TRY(weigh_as_dynamic(found, &mass));
    }
    hx_body_disturb(world, found);
    hx_world_restructure(world, (uint64_t)found->object.id.slot << 8U | kind);
    change_kind(world, found, kind, &mass);
    return HEXA_OK;
}
