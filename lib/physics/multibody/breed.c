// Sharing a tree and its scratch.
#include <stdlib.h>

#include "base/error.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

#define RECENT_SLOTS 64 // that are searched, so that a spawn costs the same in any world

static hx_breed *find_breed(const hexa_world *world, const hx_tree *tree) {
    int count = hx_slot_count(world, HX_MULTIBODY);
    for (int slot = count - 1; slot >= 0 && slot >= count - RECENT_SLOTS; slot--) {
        const hx_multibody *other = (const hx_multibody *)hx_object_at(world, HX_MULTIBODY, slot);
        if (other && hx_tree_equal(other->breed->tree, tree)) {
            return other->breed;
        }
    }
    return NULL;
}

static hexa_status make_breed(hx_tree *tree, hx_breed **breed) {
    hx_breed *made = calloc(1, sizeof *made);
    if (!made || hx_tree_work_create(tree, &made->work) != HEXA_OK) {
        free(made);
        hx_tree_destroy(tree);
        return hx_fail_memory();
    }
    made->member_count = 1;
    made->tree = tree;
    *breed = made;
    return HEXA_OK;
}

hexa_status hx_breed_join(const hexa_world *world, const hexa_multibody_def *def,
                          hx_breed **breed) {
    hx_tree *tree;
    HX_TRY(hx_tree_create(def->links, def->link_count, &tree));
    *breed = find_breed(world, tree);
    if (!*breed) {
        return make_breed(tree, breed);
    }
    hx_tree_destroy(tree);
    (*breed)->member_count++;
    return HEXA_OK;
}

void hx_breed_leave(hx_breed *breed) {
    if (breed && --breed->member_count == 0) {
        hx_tree_work_destroy(breed->work);
        hx_tree_destroy(breed->tree);
        free(breed->contacts.items);
        free(breed->loose.items);
        free(breed);
    }
}
