// Keeping shapes' bounds where their bodies are, and finding shapes by them.
#include "physics/multibody/multibody.h"
#include "physics/shape.h"
#include "physics/world.h"

// Spheres and capsules need only part of their frame.
void hx_shape_update_bounds(hx_shape *shape) {
    const hexa_geometry *form = &shape->geometry.form;
    const hx_frame *body = &shape->body->state.frame;
    hexa_vec3 half = {form->radius, form->radius, form->radius};
    shape->placed = false;
    if (form->kind == HEXA_GEOMETRY_SPHERE) {
        shape->bounds = hx_bounds_around(hx_frame_apply(body, shape->offset.origin), half);
    } else if (form->kind == HEXA_GEOMETRY_CAPSULE) {
        half = hexa_vec3_add_scaled(half, hx_vec3_abs(hx_frame_rotate(body, shape->offset.z)),
                                    form->length / 2);
        shape->bounds = hx_bounds_around(hx_frame_apply(body, shape->offset.origin), half);
    } else if (form->kind == HEXA_GEOMETRY_BOX) {
        shape->bounds = hx_bounds_apply(hx_shape_placed(shape).frame, &shape->geometry.bounds);
    } else if (form->kind == HEXA_GEOMETRY_PLANE) {
        shape->bounds = HX_EVERYWHERE;
    } else {
        shape->bounds = hx_geometry_bounds(&shape->geometry, hx_shape_placed(shape).frame);
    }
}

// `distance` is the farthest that any point of it has gone.
static void move_own_shapes(hexa_world *world, hx_body *body, double distance) {
    for (int i = 0; i < body->shapes.count; i++) {
        hx_shape *shape = body->shapes.items[i];
        hx_shape_update_bounds(shape);
        if (shape->leaf != HX_NO_NODE) {
            hexa_vec3 travel = hexa_vec3_scale(body->state.linear, world->pace.step);
            hx_broad_phase_glide(&world->broad_phase, shape->leaf, &shape->bounds, &travel,
                                 distance);
        }
    }
}

void hx_body_move_shapes(hexa_world *world, hx_body *root) {
    if (root->multibody) {
        hx_multibody_move_shapes(world, root->multibody);
    } else {
        move_own_shapes(world, root, HUGE_VAL);
    }
}

void hx_body_glide_shapes(hexa_world *world, hx_body *body, const hx_motion *motion) {
    move_own_shapes(world, body,
                    hexa_vec3_length(motion->shift) + body->reach * hexa_vec3_length(motion->turn));
}

void hx_shapes_of(const hx_body *root, hx_shape_visitor *visit, void *context) {
    hx_body_list members = hx_body_members(root);
    for (int member = 0; member < members.count; member++) {
        const hx_body *body = members.items[member];
        for (int i = 0; i < body->shapes.count; i++) {
            visit(context, body->shapes.items[i]);
        }
    }
}

typedef struct bounds_query {
    const hx_bounds *bounds;
    hx_shape_visitor *visit;
    void *context;
} bounds_query;

static void visit_if_within(void *context, hx_shape *shape) {
    const bounds_query *query = context;
    if (hx_bounds_overlap(&shape->bounds, query->bounds)) {
        query->visit(query->context, shape);
    }
}

static void visit_proxy(void *context, hx_proxy proxy) {
    if (proxy.compound) {
        const hx_multibody *multibody = proxy.owner;
        hx_shapes_of(multibody->links[0], visit_if_within, context);
    } else {
        visit_if_within(context, proxy.owner);
    }
}

void hx_shapes_in_bounds(const hexa_world *world, const hx_bounds *bounds, hx_shape_visitor *visit,
                         void *context) {
    bounds_query query = {bounds, visit, context};
    hx_broad_phase_query(&world->broad_phase, bounds, visit_proxy, &query);
    for (int i = 0; i < world->planes.count; i++) {
        visit(context, world->planes.items[i]);
    }
}

static void visit_obstacle(void *context, hx_proxy proxy) {
    if (proxy.compound) {
        const hx_body *base = ((const hx_multibody *)proxy.owner)->links[0];
        for (int i = 0; base->anchored && i < base->shapes.count; i++) {
            visit_if_within(context, base->shapes.items[i]);
        }
    } else if (!hx_body_is_dynamic(((const hx_shape *)proxy.owner)->body)) {
        visit_if_within(context, proxy.owner);
    }
}

void hx_obstacles_near(const hexa_world *world, const hx_shape *shape, const hx_bounds *bounds,
                       hx_shape_visitor *visit, void *context) {
    if (world->obstacle_count > 0) {
        bounds_query query = {bounds, visit, context};
        hx_broad_phase_query_near(&world->broad_phase, shape->leaf, bounds, visit_obstacle, &query);
    }
    for (int i = 0; i < world->planes.count; i++) {
        hx_shape *plane = world->planes.items[i];
        if (hx_bounds_height(bounds, hx_level_of(hx_shape_placed(plane).frame)) <= 0) {
            visit(context, plane);
        }
    }
}

void hx_shapes_along(const hexa_world *world, const hx_ray *ray, hexa_vec3 half,
                     hx_shape_visitor *visit, void *context) {
    for (int i = 0; i < world->planes.count; i++) {
        visit(context, world->planes.items[i]);
    }
    bounds_query query = {&HX_EVERYWHERE, visit, context};
    hx_broad_phase_cast(&world->broad_phase, ray, half, visit_proxy, &query);
}
