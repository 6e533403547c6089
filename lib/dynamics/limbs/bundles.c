// Sorting a tree's limbs into bundles.
#include "dynamics/limbs/bundles.h"

#include "base/error.h"
#include "base/memory.h"
#include "dynamics/memory.h"

#define BUNDLE_COST 2 // a bundle takes as long as this many limbs do one at a time

// A limb with several joints on the base would add to it in another order than it does alone.
static bool fits(const hx_tree *whole, const hx_limb *limb) {
    for (int i = 1; i < limb->count; i++) {
        if (whole->links[whole->slot_links[limb->first + i]].parent == 0) {
            return false;
        }
    }
    return limb->count <= HX_BUNDLE_JOINTS;
}

// Gives the limb to this lane and all later ones.
static void take_limb(const hx_tree *whole, int limb, int lane, hx_bundle *bundle) {
    const hx_limb *own = &whole->limbs[limb];
    bundle->limb_count = lane + 1;
    bundle->joint_count = own->count;
    for (; lane < HX_LANES; lane++) {
        bundle->limbs[lane] = limb;
        bundle->blocks[lane] = own->block;
        for (int i = 0; i < own->count; i++) {
            bundle->slots[i][lane] = own->first + i;
            bundle->joints[i][lane] = whole->slot_links[own->first + i] - 1;
        }
    }
}

// Returns whether the bundles are worth having.
static bool sort_limbs(const hx_tree *whole, hx_bundles *bundles) {
    int cost = 0;
    for (int kind = 0; kind < whole->limb_count; kind++) {
        if (!fits(whole, &whole->limbs[kind])) {
            return false;
        }
        for (int limb = kind, taken = 0; limb < whole->limb_count; limb++) {
            if (whole->limbs[limb].kind == kind) {
                int lane = taken++ % HX_LANES;
                bundles->count += lane == 0;
                cost += lane == 0 ? BUNDLE_COST * whole->limbs[limb].count : 0;
                take_limb(whole, limb, lane, &bundles->items[bundles->count - 1]);
            }
        }
    }
    return cost < whole->link_count - 1;
}

static void copy_constants(hx_link *to, const hx_link *from, int lane) {
    const int count = (int)((sizeof *to - offsetof(hx_link, x)) / sizeof(hx_constant));
    hx_constant *constants = (hx_constant *)((char *)to + offsetof(hx_link, x));
    const hx_constant *given = (const hx_constant *)((const char *)from + offsetof(hx_link, x));
    for (int i = 0; i < count; i++) {
        constants[i][lane] = given[i][lane];
    }
}

// Only a limb that is like no other has any.
static void copy_couplings(const hx_tree *whole, int limb, hx_tree *tree) {
    int before = whole->limbs[limb].first - 1;
    for (int i = 0; i < whole->coupling_count; i++) {
        hx_coupling coupling = whole->couplings[i];
        if (whole->links[coupling.follower].limb == limb) {
            coupling.follower = whole->links[coupling.follower].slot - before;
            coupling.leader = whole->links[coupling.leader].slot - before;
            tree->couplings[tree->coupling_count++] = coupling;
        }
    }
}

static bool make_tree(const hx_tree *whole, hx_bundle *bundle) {
    int count = bundle->joint_count;
    hx_tree *tree = hx_allocate_lanes(1, sizeof *tree + (size_t)(count + 1) * sizeof(hx_link));
    if (!tree) {
        return false;
    }
    tree->link_count = count + 1;
    tree->limb_count = 1;
    tree->limbs[0] = (hx_limb){.count = count, .forks = whole->limbs[bundle->limbs[0]].forks};
    tree->rigid_inertia[0] = whole->rigid_inertia[0];
    tree->rigid_inertia[1] = whole->rigid_inertia[1];
    for (int i = 0; i < count; i++) {
        hx_link *link = &tree->links[i + 1];
        *link = whole->links[bundle->joints[i][0] + 1];
        link->parent = link->parent_place;
        link->limb = 0;
        link->slot = i;
        tree->slot_links[i] = i + 1;
        for (int lane = 1; lane < HX_LANES; lane++) {
            copy_constants(link, &whole->links[bundle->joints[i][lane] + 1], lane);
        }
    }
    copy_couplings(whole, bundle->limbs[0], tree);
    bundle->tree = tree;
    return true;
}

static hexa_status bundle_limbs(const hx_tree *whole, hx_bundles **bundles) {
    hx_bundles *made = hx_allocate(1, sizeof *made + (size_t)whole->limb_count * sizeof(hx_bundle));
    if (!made) {
        return hx_fail_memory();
    }
    made->limb_count = whole->limb_count;
    bool worthwhile = sort_limbs(whole, made);
    bool room = true;
    for (int i = 0; worthwhile && room && i < made->count; i++) {
        room = make_tree(whole, &made->items[i]);
    }
    if (worthwhile && room) {
        *bundles = made;
    } else {
        hx_bundles_destroy(made);
    }
    return room ? HEXA_OK : hx_fail_memory();
}

hexa_status hx_bundles_create(const hexa_multibody_def *def, hx_bundles **bundles) {
    hx_tree *whole;
    *bundles = NULL;
    HX_TRY(hx_tree_create(def, &whole));
    hexa_status status = bundle_limbs(whole, bundles);
    hx_tree_destroy(whole);
    return status;
}

void hx_bundles_destroy(hx_bundles *bundles) {
    for (int i = 0; i < bundles->count; i++) {
        hx_tree_destroy(bundles->items[i].tree);
    }
    hx_free(bundles);
}
