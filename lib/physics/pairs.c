// Finds the pairs of shapes that may touch. Each awake root looks for its neighbours, and leaves
// out those that have already looked; the list of awake roots grows as sleepers are touched.
#include "physics/constraint.h"
#include "physics/continuous/continuous.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

typedef struct pair_search {
    hexa_world *world;
    hx_body *root;
    hx_shape *shape; // the one that is looking, or null for a whole multibody
} pair_search;

// For shapes whose bounds overlap. Returns a distance that the two are apart at least, or 0.
static double meet_near(hexa_world *world, hx_shape *shape, hx_shape *other) {
    bool reaches = !hx_is_ground(hx_shape_kind(other)) ||
                   hx_shape_kind(shape) == HEXA_GEOMETRY_PLANE ||
                   hx_bounds_reach(&shape->bounds, hx_shape_placed(other));
    return reaches ? hx_contacts_try(world, shape, other) : 0;
}

// Most planes face along an axis, and then one of a box's numbers tells its height.
static void meet_plane(hexa_world *world, const hx_multibody *multibody, hx_shape *plane) {
    hx_level level = hx_level_of(hx_shape_placed(plane).frame);
    hexa_vec3 up = plane->frame.z;
    bool upright = up.x == 0 && ((up.y == 0 && up.z == 1) || (up.y == 1 && up.z == 0));
    size_t lowest = up.z == 1 ? offsetof(hx_bounds, lower.z) : offsetof(hx_bounds, lower.y);
    const hx_link_shape *end = multibody->shapes.items + multibody->shapes.count;
    for (const hx_link_shape *listed = multibody->shapes.items; listed < end; listed++) {
        const hx_bounds *bounds = &listed->shape->bounds;
        if (upright ? *(const double *)((const char *)bounds + lowest) <= level.offset
                    : hx_bounds_height(bounds, level) <= 0) {
            hx_contacts_try(world, listed->shape, plane);
        }
    }
}

static void meet_links(const pair_search *search, const hx_multibody *multibody, hx_shape *other) {
    if (multibody->shapes.count == 0 || !hx_bounds_overlap(&multibody->bounds, &other->bounds)) {
        return;
    }
    if (hx_shape_kind(other) == HEXA_GEOMETRY_PLANE) {
        meet_plane(search->world, multibody, other);
        return;
    }
    for (int i = 0; i < multibody->shapes.count; i++) {
        hx_shape *shape = multibody->shapes.items[i].shape;
        if (hx_bounds_overlap(&shape->bounds, &other->bounds)) {
            meet_near(search->world, shape, other);
        }
    }
}

static bool has_looked(const pair_search *search, const hx_body *body) {
    return body->root->collided_in == search->world->contacts.pass;
}

static double meet_shape(const pair_search *search, hx_shape *other) {
    if (has_looked(search, other->body)) {
        return 0;
    }
    if (search->shape) {
        double clearance = hx_bounds_clearance(&search->shape->bounds, &other->bounds);
        return clearance > 0 ? clearance : meet_near(search->world, search->shape, other);
    }
    meet_links(search, search->root->multibody, other);
    return 0;
}

static double meet_proxy(void *context, hx_proxy proxy) {
    const pair_search *search = context;
    if (!proxy.compound) {
        return meet_shape(search, proxy.owner);
    }
    const hx_multibody *multibody = proxy.owner;
    for (int i = 0; i < multibody->shapes.count && !has_looked(search, multibody->links[0]); i++) {
        meet_shape(search, multibody->shapes.items[i].shape);
    }
    return 0;
}

static void look_around(pair_search *search, int leaf, const hx_bounds *bounds) {
    hexa_world *world = search->world;
    for (int i = 0; i < world->planes.count; i++) {
        meet_shape(search, world->planes.items[i]);
    }
    hx_broad_phase_find_pairs(&world->broad_phase, leaf, bounds, world->contacts.pass, meet_proxy,
                              search);
}

static void meet_bodies(const pair_search *search, const hx_body *a, const hx_body *b) {
    for (int i = 0; i < a->shapes.count; i++) {
        for (int k = 0; k < b->shapes.count; k++) {
            if (hx_bounds_overlap(&a->shapes.items[i]->bounds, &b->shapes.items[k]->bounds)) {
                hx_contacts_try(search->world, a->shapes.items[i], b->shapes.items[k]);
            }
        }
    }
}

static void meet_itself(const pair_search *search, const hx_multibody *multibody) {
    for (int i = 0; i < multibody->self_pairs.count; i++) {
        hx_link_pair pair = multibody->self_pairs.items[i];
        meet_bodies(search, multibody->links[pair.first], multibody->links[pair.second]);
    }
}

static void wake_partners(hexa_world *world, const hx_body *root) {
    for (int i = 0; i < root->constraints.count; i++) {
        const hx_constraint *constraint = root->constraints.items[i];
        int own = constraint->body[0]->root == root ? 0 : 1;
        hx_body *partner = constraint->body[1 - own];
        bool may_wake = partner->root->state.asleep || root->kind == HEXA_BODY_KINEMATIC;
        if (may_wake && hx_constraint_is_active(constraint)) {
            hx_body_wake_touched(world, partner, constraint->body[own]);
        }
    }
}

static void find_for_root(hexa_world *world, hx_body *root) {
    pair_search search = {world, root, NULL};
    root->collided_in = world->contacts.pass;
    wake_partners(world, root);
    if (root->multibody) {
        look_around(&search, root->multibody->leaf, &root->multibody->bounds);
        meet_itself(&search, root->multibody);
        return;
    }
    for (int i = 0; i < root->shapes.count; i++) {
        search.shape = root->shapes.items[i];
        look_around(&search, search.shape->leaf, &search.shape->bounds);
    }
}

void hx_find_contacts(hexa_world *world) {
    hx_contacts_begin(world);
    hx_stretch_fast_bounds(world);
    for (int i = 0; i < world->awake.count; i++) {
        hx_fetch_roots(world, &world->awake.items[i], world->awake.count - i);
        find_for_root(world, world->awake.items[i]);
    }
    hx_settle_wakes(world);
    hx_contacts_end(world);
}
