// Finding what is fast, and stretching its bounds.
#include "physics/continuous/moving_pair.h"
#include "physics/multibody/multibody.h"

static void stretch_shape(hexa_world *world, hx_shape *shape, hx_motion motion) {
    if (hx_shape_kind(shape) == HEXA_GEOMETRY_PLANE || shape->sensor) {
        return;
    }
    motion = hx_moving_shape(shape, motion).motion;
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
        if (hx_may_travel(link, link->state.linear, link->state.angular,
                          HX_LOOK * hx_least_allowance(link) * world->pace.rate)) {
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
static bool may_pass_through(const hexa_world *world, const hx_multibody *multibody) {
    return hx_multibody_has_obstacles(world, multibody) || world->bullet_count > 0 ||
           world->def.continuous == HEXA_CONTINUOUS_ALL;
}

void hx_stretch_fast_bounds(hexa_world *world) {
    for (int i = 0; world->def.continuous != HEXA_CONTINUOUS_OFF && i < world->awake.count; i++) {
        hx_body *root = world->awake.items[i];
        if (root->multibody) {
            if (may_pass_through(world, root->multibody)) {
                stretch_links(world, root->multibody);
            }
            continue;
        }
        hx_motion motion = hx_expected_motion(world, root);
        double least = hx_body_is_dynamic(root) ? HX_LOOK * hx_least_allowance(root) : 0;
        if (hx_may_travel(root, motion.shift, motion.turn, least)) {
            stretch_body(world, root, motion);
        }
    }
}
