// Sharing one tree between like multibodies.

#include "base/error.h"
#include "base/memory.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

#define RECENT_SLOTS 64 // that are searched, so that a spawn costs the same in any world

static hx_shared_tree *find_shared(const hexa_world *world, const hx_tree *tree) {
    int count = hx_slot_count(world, HX_MULTIBODY);
    for (int slot = count - 1; slot >= 0 && slot >= count - RECENT_SLOTS; slot--) {
        const hx_multibody *other = (const hx_multibody *)hx_object_at(world, HX_MULTIBODY, slot);
        if (other && hx_tree_equal(other->shared->tree, tree)) {
            return other->shared;
        }
    }
    return NULL;
}

static hexa_status make_shared(hx_tree *tree, const hexa_multibody_def *def,
                               hx_shared_tree **shared) {
    hx_shared_tree *made = hx_tree_use_lanes(tree, def, hx_best_limb_build(tree)) == HEXA_OK
                               ? hx_allocate(1, sizeof *made)
                               : NULL;
    if (!made) {
        hx_tree_destroy(tree);
        return hx_fail_memory();
    }
    made->member_count = 1;
    made->tree = tree;
    *shared = made;
    return HEXA_OK;
}

hexa_status hx_shared_tree_join(const hexa_world *world, const hexa_multibody_def *def,
                                hx_shared_tree **shared) {
    hx_tree *tree;
    HX_TRY(hx_tree_create(def, &tree));
    *shared = find_shared(world, tree);
    if (!*shared) {
        return make_shared(tree, def, shared);
    }
    hx_tree_destroy(tree);
    (*shared)->member_count++;
    return HEXA_OK;
}

void hx_shared_tree_leave(hx_shared_tree *shared) {
    if (shared && --shared->member_count == 0) {
        hx_tree_destroy(shared->tree);
        hx_free(shared);
    }
}
