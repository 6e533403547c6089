#include "physics/island.h"

#include "base/disjoint_sets.h"
#include "physics/constraint.h"
#include "physics/world.h"

// The earliest root leads, so that islands come out in the order of their slots.
static void join(hx_islands *islands, const hx_body *a, const hx_body *b) {
    if (hx_body_is_dynamic(a) && hx_body_is_dynamic(b)) {
        hx_join_sets(islands->leaders.items, a->root->awake_index, b->root->awake_index);
    }
}

// A joint is listed by both of its roots, and belongs to that of its first dynamic body.
static const hx_body *owner_of(const hx_constraint *constraint) {
    return constraint->body[hx_body_is_dynamic(constraint->body[0]) ? 0 : 1]->root;
}

static void join_all(hexa_world *world) {
    hx_islands *islands = &world->islands;
    for (int i = 0; i < world->awake.count; i++) {
        islands->leaders.items[i] = i;
    }
    for (int i = 0; world->awake.count > 1 && i < world->contacts.now.pairs.count; i++) {
        const hx_pair *pair = &world->contacts.now.pairs.items[i];
        if (!hx_pair_is_sensor(pair)) {
            join(islands, hx_body_at(world, pair->body[0]), hx_body_at(world, pair->body[1]));
        }
    }
    for (int i = 0; i < world->awake.count; i++) {
        const hx_body *root = world->awake.items[i];
        for (int k = 0; k < root->constraints.count; k++) {
            hx_constraint *constraint = root->constraints.items[k];
            if (owner_of(constraint) == root && hx_constraint_is_active(constraint)) {
                HX_PUT(islands->active, constraint);
                join(islands, constraint->body[0], constraint->body[1]);
            }
        }
    }
}

static void number_islands(hexa_world *world) {
    hx_islands *islands = &world->islands;
    for (int i = 0; i < world->awake.count; i++) {
        hx_body *root = world->awake.items[i];
        int leader = hx_set_leader(islands->leaders.items, i);
        root->island = leader == i ? islands->all.count : world->awake.items[leader]->island;
        if (leader == i && hx_body_is_dynamic(root)) {
            HX_PUT(islands->all, (hx_island){0});
        }
    }
}

static void gather_root(hx_island *island, hx_body *root) {
    if (island->roots) {
        island->roots[island->root_count] = root;
    }
    island->root_count++;
    island->tree_count += root->reduced;
    island->maximal_count += root->multibody && !root->reduced;
}

// Counts each island's members, and lists them too once it has its lists.
static void gather(hexa_world *world) {
    hx_island *all = world->islands.all.items;
    for (int i = 0; i < world->awake.count; i++) {
        if (hx_body_is_dynamic(world->awake.items[i])) {
            gather_root(&all[world->awake.items[i]->island], world->awake.items[i]);
        }
    }
    for (int i = 0; i < world->islands.active.count; i++) {
        hx_island *island = &all[owner_of(world->islands.active.items[i])->island];
        if (island->constraints) {
            island->constraints[island->constraint_count] = world->islands.active.items[i];
        }
        island->constraint_count++;
    }
    for (int i = 0; i < world->contacts.now.pairs.count; i++) {
        hx_pair *pair = &world->contacts.now.pairs.items[i];
        if (hx_pair_is_sensor(pair)) {
            continue;
        }
        hx_island *island = &all[hx_body_at(world, pair->body[0])->root->island];
        if (island->pairs) {
            island->pairs[island->pair_count] = pair;
        }
        island->pair_count++;
        island->contact_count += pair->contact_count;
    }
}

static void share_out_lists(hx_islands *islands) {
    hx_island next = {.roots = islands->roots.items,
                      .pairs = islands->pairs.items,
                      .constraints = islands->constraints.items};
    for (int i = 0; i < islands->all.count; i++) {
        hx_island counted = islands->all.items[i];
        islands->all.items[i] = next;
        next.roots += counted.root_count;
        next.pairs += counted.pair_count;
        next.constraints += counted.constraint_count;
    }
}

static bool reserve(hexa_world *world) {
    hx_islands *islands = &world->islands;
    int roots = world->awake.count;
    return HX_RESERVE(islands->all, roots) && HX_RESERVE(islands->leaders, roots) &&
           HX_RESERVE(islands->roots, roots) &&
           HX_RESERVE(islands->pairs, world->contacts.now.pairs.count + 1) &&
           HX_RESERVE(islands->constraints, world->pools[HX_JOINT].count + 1) &&
           HX_RESERVE(islands->active, world->pools[HX_JOINT].count + 1);
}

void hx_form_islands(hexa_world *world) {
    hx_islands *islands = &world->islands;
    islands->all.count = islands->active.count = 0;
    if (world->failure != HEXA_OK || !hx_world_has_room(world, reserve(world))) {
        return;
    }
    join_all(world);
    number_islands(world);
    if (islands->all.count > 1) { // or else the one takes the whole of each list
        gather(world);
    }
    share_out_lists(islands);
    gather(world);
}
