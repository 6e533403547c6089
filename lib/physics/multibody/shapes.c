// The list of a multibody's shapes, and their bounds.
#include "physics/multibody/multibody.h"
#include "physics/world.h"

void hx_multibody_list_shape(hx_multibody *multibody, hx_shape *shape) {
    const hexa_geometry *form = &shape->geometry.form;
    bool capsule = form->kind == HEXA_GEOMETRY_CAPSULE;
    hx_link_shape listed = {.bounds = shape->bounds,
                            .shape = shape,
                            .frame = &shape->body->state.frame,
                            .center = shape->offset.origin,
                            .reach = hexa_vec3_scale(shape->offset.z, form->length / 2),
                            .radius =
                                capsule || form->kind == HEXA_GEOMETRY_SPHERE ? form->radius : 0,
                            .is_capsule = capsule};
    HX_PUT(multibody->shapes, listed);
    multibody->bounds = hx_bounds_join(&multibody->bounds, &shape->bounds);
}

void hx_multibody_unlist_shape(hx_multibody *multibody, const hx_shape *shape) {
    int kept = 0;
    for (int i = 0; i < multibody->shapes.count; i++) {
        if (multibody->shapes.items[i].shape != shape) {
            multibody->shapes.items[kept++] = multibody->shapes.items[i];
        }
    }
    multibody->shapes.count = kept;
}

// A hull's tightest box takes longer to find than its link takes to step, so it gets a looser one.
static hx_bounds bound_solid(hx_shape *shape) {
    if (hx_shape_kind(shape) == HEXA_GEOMETRY_HULL) {
        shape->bounds = hx_bounds_apply(hx_shape_placed(shape).frame, &shape->geometry.bounds);
    } else {
        hx_shape_update_bounds(shape);
    }
    return shape->bounds;
}

static hx_bounds bound_round(const hx_link_shape *listed) {
    hexa_vec3 half = {listed->radius, listed->radius, listed->radius};
    if (listed->is_capsule) {
        half = hexa_vec3_add(half, hx_vec3_abs(hx_frame_rotate(listed->frame, listed->reach)));
    }
    return hx_bounds_around(hx_frame_apply(listed->frame, listed->center), half);
}

// A loop of its own, with no call in it, keeps the sum in registers.
static void sum_bounds(hexa_world *world, hx_multibody *multibody) {
    hexa_vec3 base = multibody->links[0]->state.frame.origin;
    hx_bounds all = {base, base};
    for (int i = 0; i < multibody->shapes.count; i++) {
        all = hx_bounds_join(&all, &multibody->shapes.items[i].bounds);
    }
    multibody->bounds = all;
    hx_multibody_fit_leaf(world, multibody);
}

// The bounds are copied in a second loop: read at once, they would wait for their own stores.
void hx_multibody_move_shapes(hexa_world *world, hx_multibody *multibody) {
    int count = multibody->shapes.count;
    for (int i = 0; i < count; i++) {
        hx_link_shape *listed = &multibody->shapes.items[i];
        listed->shape->placed = false;
        listed->bounds = listed->radius == 0 ? bound_solid(listed->shape) : bound_round(listed);
    }
    for (int i = 0; i < count; i++) {
        multibody->shapes.items[i].shape->bounds = multibody->shapes.items[i].bounds;
    }
    sum_bounds(world, multibody);
}

void hx_multibody_gather_bounds(hexa_world *world, hx_multibody *multibody) {
    for (int i = 0; i < multibody->shapes.count; i++) {
        multibody->shapes.items[i].bounds = multibody->shapes.items[i].shape->bounds;
    }
    sum_bounds(world, multibody);
}

bool hx_multibody_has_obstacles(const hexa_world *world, const hx_multibody *multibody) {
    const hx_body *base = multibody->links[0];
    int count = world->obstacle_count;
    for (int i = 0; base->anchored && multibody->self_pairs.count == 0 && i < base->shapes.count;
         i++) {
        count -= hx_shape_is_obstacle(base->shapes.items[i]);
    }
    return count > 0;
}

void hx_multibody_fit_leaf(hexa_world *world, const hx_multibody *multibody) {
    hx_broad_phase_move(&world->broad_phase, multibody->leaf, &multibody->bounds,
                        hexa_vec3_scale(multibody->state->linear, world->pace.step));
}
