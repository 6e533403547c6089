// Building the constant model.
#include "dynamics/tree_work.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "dynamics/memory.h"

#define ROUNDING 1e-14 // of a tensor's trace, that a quarter turn leaves in its products

static hx_constant_vec3 constant_vec(hexa_vec3 v) {
    return (hx_constant_vec3){constant_of(v.x), constant_of(v.y), constant_of(v.z)};
}

static hx_link_motion motion_about(hexa_vec3 axis) {
    if ((axis.x != 0) + (axis.y != 0) + (axis.z != 0) > 1) {
        return HX_ABOUT_OTHER;
    }
    return axis.x != 0 ? HX_ABOUT_X : axis.y != 0 ? HX_ABOUT_Y : HX_ABOUT_Z;
}

static void set_joint(hx_link *link, const hexa_link_def *def) {
    hexa_quat rotation = hexa_quat_normalize(def->pose.rotation);
    hexa_vec3 axis = hexa_vec3_normalize(def->axis);
    link->parent = def->parent;
    link->motion = def->joint == HEXA_LINK_SLIDER ? HX_SLIDING : motion_about(axis);
    link->tilted = rotation.x != 0 || rotation.y != 0 || rotation.z != 0;
    link->follows = def->coupling.leader > 0;
    link->x = constant_vec(hexa_quat_rotate(rotation, (hexa_vec3){1, 0, 0}));
    link->y = constant_vec(hexa_quat_rotate(rotation, (hexa_vec3){0, 1, 0}));
    link->hinge = constant_vec(def->pose.position);
    link->axis = constant_vec(axis);
    link->rotor_inertia = constant_of(hx_rotor_inertia(def));
}

static void add_coupling(hx_tree *tree, int follower, const hexa_link_coupling *def) {
    tree->couplings[tree->coupling_count++] =
        (hx_coupling){follower, def->leader, constant_of(def->ratio), constant_of(def->offset)};
}

static void set_mass(hx_link *link, const hexa_mass *mass) {
    const hexa_inertia *i = &mass->inertia;
    link->mass = constant_of(mass->mass);
    link->center = constant_vec(mass->center);
    link->moments = constant_vec((hexa_vec3){i->xx, i->yy, i->zz});
    link->products = constant_vec((hexa_vec3){i->xy, i->xz, i->yz});
    link->principal = fabs(i->xy) + fabs(i->xz) + fabs(i->yz) <= ROUNDING * (i->xx + i->yy + i->zz);
}

// Gives each link the first link of its limb.
static void find_limb_heads(const hx_tree *tree, int *heads) {
    for (int i = 1; i < tree->link_count; i++) {
        heads[i] = tree->links[i].parent == 0 ? i : heads[tree->links[i].parent];
    }
    for (int k = 0; k < tree->coupling_count; k++) {
        int a = heads[tree->couplings[k].follower];
        int b = heads[tree->couplings[k].leader];
        for (int i = 1; i < tree->link_count; i++) {
            heads[i] = heads[i] == a || heads[i] == b ? (a < b ? a : b) : heads[i];
        }
    }
}

static void find_limbs(hx_tree *tree) {
    int heads[HEXA_MAX_LINKS] = {0};
    find_limb_heads(tree, heads);
    for (int i = 1; i < tree->link_count; i++) {
        hx_link *link = &tree->links[i];
        link->limb = heads[i] == i ? tree->limb_count++ : tree->links[heads[i]].limb;
        link->slot = tree->limbs[link->limb].count++;
        link->parent_place = link->parent == 0 ? 0 : tree->links[link->parent].slot + 1;
        tree->limbs[link->limb].forks |= link->parent_place != link->slot;
    }
    tree->links[0].limb = tree->limb_count;
    int slot_total = 0;
    for (int i = 0; i < tree->limb_count; i++) {
        hx_limb *limb = &tree->limbs[i];
        limb->first = slot_total;
        limb->block = tree->block_total;
        slot_total += limb->count;
        tree->block_total += triangle_row(limb->count);
        tree->longest_limb = limb->count > tree->longest_limb ? limb->count : tree->longest_limb;
    }
    for (int i = 1; i < tree->link_count; i++) {
        tree->links[i].slot += tree->limbs[tree->links[i].limb].first;
        tree->slot_links[tree->links[i].slot] = i;
    }
}

static hx_link *limb_link(hx_tree *tree, int limb, int place) {
    return &tree->links[tree->slot_links[tree->limbs[limb].first + place]];
}

static bool are_alike(hx_tree *tree, int a, int b) {
    bool alike = tree->limbs[a].count == tree->limbs[b].count;
    for (int i = 0; alike && i < tree->limbs[a].count; i++) {
        const hx_link *of_a = limb_link(tree, a, i);
        const hx_link *of_b = limb_link(tree, b, i);
        alike = of_a->parent_place == of_b->parent_place && !of_a->follows && !of_b->follows &&
                (of_a->motion == HX_SLIDING) == (of_b->motion == HX_SLIDING);
    }
    return alike;
}

// Gives up each short cut that does not suit the other limb as well.
static void share_short_cuts(hx_tree *tree, int limb, int other) {
    for (int i = 0; i < tree->limbs[limb].count; i++) {
        hx_link *link = limb_link(tree, limb, i);
        const hx_link *like = limb_link(tree, other, i);
        link->tilted |= like->tilted;
        link->principal &= like->principal;
        link->motion = link->motion == like->motion ? link->motion : HX_ABOUT_OTHER;
    }
}

// Like limbs must take the same short cuts, whether or not they are to run in lanes.
static void find_like_limbs(hx_tree *tree) {
    for (int i = 0; i < tree->limb_count; i++) {
        int *kind = &tree->limbs[i].kind;
        while (*kind < i && !are_alike(tree, *kind, i)) {
            ++*kind;
        }
        share_short_cuts(tree, *kind, i);
    }
    for (int i = 0; i < tree->limb_count; i++) {
        share_short_cuts(tree, i, tree->limbs[i].kind);
    }
}

// About the most that a joint can have to move: the whole tree, stretched straight from its base.
static void find_rigid_inertias(hx_tree *tree, const hexa_link_def *links) {
    double reach[HEXA_MAX_LINKS];
    double moment = 0;
    double weight = 0;
    for (int i = 0; i < tree->link_count; i++) {
        const hexa_mass *mass = &links[i].mass;
        double rotor = real_first(real_spread(tree->links[i].rotor_inertia));
        reach[i] = i == 0 ? 0 : reach[links[i].parent] + hexa_vec3_length(links[i].pose.position);
        double arm = reach[i] + hexa_vec3_length(mass->center);
        moment += mass->mass * arm * arm + mass->inertia.xx + mass->inertia.yy + mass->inertia.zz;
        moment += tree->links[i].motion == HX_SLIDING ? 0 : rotor;
        weight += mass->mass + (tree->links[i].motion == HX_SLIDING ? rotor : 0);
    }
    tree->rigid_inertia[0] = HX_RIGIDITY * moment;
    tree->rigid_inertia[1] = HX_RIGIDITY * weight;
}

hexa_status hx_tree_create(const hexa_multibody_def *def, hx_tree **tree) {
    const hexa_link_def *links = def->links;
    hx_tree *made = hx_allocate_lanes(1, sizeof *made + (size_t)def->link_count * sizeof(hx_link));
    if (!made) {
        return hx_fail_memory();
    }
    made->link_count = def->link_count;
    made->fixed_base = def->fixed_base;
    set_mass(&made->links[0], &links[0].mass);
    for (int i = 1; i < def->link_count; i++) {
        set_joint(&made->links[i], &links[i]);
        set_mass(&made->links[i], &links[i].mass);
        if (made->links[i].follows) {
            add_coupling(made, i, &links[i].coupling);
        }
    }
    find_rigid_inertias(made, links);
    find_limbs(made);
    if (sizeof(hx_constant) != sizeof(float)) { // a batch's lanes are copies, not limbs
        find_like_limbs(made);
    }
    *tree = made;
    return HEXA_OK;
}

// Each began as zeros, padding included.
bool hx_tree_equal(const hx_tree *a, const hx_tree *b) {
    size_t size =
        sizeof *a + (size_t)a->link_count * sizeof(hx_link) - offsetof(hx_tree, link_count);
    return a->link_count == b->link_count && memcmp(&a->link_count, &b->link_count, size) == 0;
}

void hx_tree_destroy(hx_tree *tree) {
    if (tree && tree->lanes) {
        lane_stages(tree)->destroy(tree->lanes);
    }
    hx_free(tree);
}

size_t hx_tree_state_size(const hx_tree *tree) {
    return sizeof(hx_tree_state) + (size_t)(tree->link_count - 1) * sizeof(hx_tree_joint);
}

hexa_status hx_placement_create(const hx_tree *tree, hx_placement **placement) {
    hx_placement *made = hx_allocate_lanes(1, sizeof *made);
    if (!made) {
        return hx_fail_memory();
    }
    made->tree = tree;
    made->own_center = vec_spread(tree->links[0].center);
    made->frames = hx_allocate_lanes(tree->link_count, sizeof *made->frames);
    made->links = hx_allocate_lanes(tree->link_count, sizeof *made->links);
    made->lanes = tree->lanes ? hx_allocate_lanes(1, tree->lanes->placed_size) : NULL;
    if (!made->frames || !made->links || (tree->lanes && !made->lanes)) {
        hx_placement_destroy(made);
        return hx_fail_memory();
    }
    *placement = made;
    return HEXA_OK;
}

void hx_placement_destroy(hx_placement *placement) {
    if (placement) {
        hx_free(placement->frames);
        hx_free(placement->links);
        hx_free(placement->lanes);
        hx_free(placement);
    }
}
