// Building the constant model.
#include "dynamics/tree_work.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "dynamics/memory.h"

static hx_constant_vec3 constant_of(hexa_vec3 v) {
    return (hx_constant_vec3){(hx_constant)v.x, (hx_constant)v.y, (hx_constant)v.z};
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
    link->x = constant_of(hexa_quat_rotate(rotation, (hexa_vec3){1, 0, 0}));
    link->y = constant_of(hexa_quat_rotate(rotation, (hexa_vec3){0, 1, 0}));
    link->hinge = constant_of(def->pose.position);
    link->axis = constant_of(axis);
    link->rotor_inertia = (hx_constant)hx_rotor_inertia(def);
}

static void add_coupling(hx_tree *tree, int follower, const hexa_link_coupling *def) {
    tree->couplings[tree->coupling_count++] =
        (hx_coupling){follower, def->leader, (hx_constant)def->ratio, (hx_constant)def->offset};
}

static void set_mass(hx_link *link, const hexa_mass *mass) {
    const hexa_inertia *i = &mass->inertia;
    link->mass = (hx_constant)mass->mass;
    link->center = constant_of(mass->center);
    link->moments = constant_of((hexa_vec3){i->xx, i->yy, i->zz});
    link->products = constant_of((hexa_vec3){i->xy, i->xz, i->yz});
    link->principal = i->xy == 0 && i->xz == 0 && i->yz == 0;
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

// About the most that a joint can have to move: the whole tree, stretched straight from its base.
static void find_rigid_inertias(hx_tree *tree, const hexa_link_def *links) {
    double reach[HEXA_MAX_LINKS];
    double moment = 0;
    double weight = 0;
    for (int i = 0; i < tree->link_count; i++) {
        const hexa_mass *mass = &links[i].mass;
        double rotor = (double)tree->links[i].rotor_inertia;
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
    *tree = made;
    return HEXA_OK;
}

// Each began as zeros, padding included.
bool hx_tree_equal(const hx_tree *a, const hx_tree *b) {
    return a->link_count == b->link_count &&
           memcmp(a, b, sizeof *a + (size_t)a->link_count * sizeof(hx_link)) == 0;
}

void hx_tree_destroy(hx_tree *tree) {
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
    if (!made->frames || !made->links) {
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
        hx_free(placement);
    }
}
