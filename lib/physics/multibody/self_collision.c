// Which of a multibody's own links may collide.
#include "physics/collider.h"
#include "physics/multibody/multibody.h"
#include "physics/ode/guard.h"
#include "physics/world.h"

static bool shapes_overlap(hx_shape *a, hx_shape *b) {
    if (a->sensor || b->sensor || !hx_bounds_overlap(&a->bounds, &b->bounds)) {
        return false;
    }
    hx_manifold manifold;
    hx_collide(hx_shape_collider(a), hx_shape_collider(b), 1, &manifold);
    return manifold.count > 0;
}

static bool links_overlap(const hx_body *a, const hx_body *b) {
    for (int i = 0; i < a->shapes.count; i++) {
        for (int k = 0; k < b->shapes.count; k++) {
            if (shapes_overlap(a->shapes.items[i], b->shapes.items[k])) {
                return true;
            }
        }
    }
    return false;
}

static void list_pairs(void *context) {
    hx_multibody *multibody = context;
    for (int second = 1; second < multibody->link_count; second++) {
        for (int first = 0; first < second; first++) {
            if (first != multibody->joints[second - 1].parent &&
                !links_overlap(multibody->links[first], multibody->links[second])) {
                HX_PUT(multibody->self_pairs, ((hx_link_pair){first, second}));
            }
        }
    }
}

void hx_multibody_pair_links(hexa_world *world, hx_multibody *multibody) {
    if (!hx_ode_guard(list_pairs, multibody, &world->tally.solver_warnings)) {
        hx_world_diverge(world, HX_DIVERGED_IN_ODE);
    }
}
