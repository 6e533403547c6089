// The list of a multibody's shapes, and their bounds.
#include "physics/multibody/multibody.h"
#include "physics/world.h"

void hx_multibody_list_shape(hx_multibody *multibody, hx_shape *shape) {
    const hexa_geometry *form = &shape->geometry.form;
    bool capsule = form->kind == HEXA_GEOMETRY_CAPSULE;
    hx_link_shape listed = {
        .bounds = shape->bounds,
        .shape = shape,
        .frame = &shape->body->state.frame,
        .center = shape->offset.origin,
        .reach = hexa_vec3_scale(shape->offset.z, capsule ? form->length / 2 : 0),
        .radius = capsule || form->kind == HEXA_GEOMETRY_SPHERE ? form->radius : 0};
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

static hx_bounds move_shape(const hx_link_shape *listed) {
    if (listed->radius == 0) {
        hx_shape_update_bounds(listed->shape);
        return listed->shape->bounds;
    }
    hexa_vec3 ball = {listed->radius, listed->radius, listed->radius};
    hexa_vec3 sweep = hx_vec3_abs(hx_frame_rotate(listed->frame, listed->reach));
    hx_bounds bounds =
        hx_bounds_around(hx_frame_apply(listed->frame, listed->center), hexa_vec3_add(ball, sweep));
    listed->shape->bounds = bounds;
    listed->shape->placed = false;
    return bounds;
}

void hx_multibody_move_shapes(hexa_world *world, hx_multibody *multibody) {
    hexa_vec3 base = multibody->links[0]->state.frame.origin;
    hx_bounds all = {base, base};
    for (int i = 0; i < multibody->shapes.count; i++) {
        hx_bounds bounds = move_shape(&multibody->shapes.items[i]);
        multibody->shapes.items[i].bounds = bounds;
        all = hx_bounds_join(&all, &bounds);
    }
    multibody->bounds = all;
    hx_multibody_fit_leaf(world, multibody);
}

void hx_multibody_gather_bounds(hexa_world *world, hx_multibody *multibody) {
    for (int i = 0; i < multibody->shapes.count; i++) {
        hx_link_shape *listed = &multibody->shapes.items[i];
        listed->bounds = listed->shape->bounds;
        multibody->bounds = hx_bounds_join(&multibody->bounds, &listed->bounds);
    }
    hx_multibody_fit_leaf(world, multibody);
}

void hx_multibody_fit_leaf(hexa_world *world, const hx_multibody *multibody) {
    hx_broad_phase_move(&world->broad_phase, multibody->leaf, &multibody->bounds,
                        hexa_vec3_scale(multibody->state->linear, world->pace.step));
}
