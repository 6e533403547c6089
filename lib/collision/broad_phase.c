#include "collision/broad_phase.h"

#include "base/fetch.h"

#include <stdlib.h>

// Sibling heights differ by about this much at most. Within it, the tree is arranged for small
// boxes.
#define MAX_IMBALANCE 3
#define STACK_SIZE 256 // far above the depth of any such tree that fits
#define FORK_BATCH 8
#define LEAF_BATCH 32
#define LEAD 8         // moves, for which a leaf's box has room ahead
#define LONGEST_LEAD 8 // times its radius; a leaf that is faster gets none

// The widest gap that is noted between two shapes, and so the most that a move need count for, m.
#define MOST_GAP 1.0

#define MARGIN 0.1 // of a leaf's least half extent, or of a quarter of its greatest

static hx_bvh_node *node_at(const hx_broad_phase *tree, int index) {
    return &tree->nodes.items[index];
}

static double surface_of(const hx_bounds *bounds) {
    hexa_vec3 size = hexa_vec3_sub(bounds->upper, bounds->lower);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static hx_bounds with_margin(const hx_bounds *bounds) {
    hexa_vec3 half = hx_bounds_half(bounds);
    double least = hx_min(half.x, hx_min(half.y, half.z));
    double greatest = hx_max(half.x, hx_max(half.y, half.z));
    return hx_bounds_grow(bounds, MARGIN * hx_max(least, greatest / 4));
}

bool hx_broad_phase_reserve(hx_broad_phase *tree) {
    return HX_RESERVE(tree->nodes, tree->nodes.count + 3) &&
           HX_RESERVE(tree->neighbours, tree->nodes.count + 3) &&
           HX_RESERVE(tree->logs, tree->nodes.count + 3);
}

static int take_node(hx_broad_phase *tree) {
    int index = tree->first_free;
    if (index != HX_NO_NODE) {
        tree->first_free = node_at(tree, index)->parent;
        return index;
    }
    tree->nodes.count += tree->nodes.count == 0 ? 2 : 1;
    return tree->nodes.count - 1;
}

static void release_node(hx_broad_phase *tree, int index) {
    node_at(tree, index)->parent = tree->first_free;
    node_at(tree, index)->height = -1;
    tree->first_free = index;
}

static void replace_child(hx_broad_phase *tree, int parent, int old_child, int new_child) {
    node_at(tree, new_child)->parent = parent;
    if (parent == HX_NO_NODE) {
        tree->root = new_child;
        return;
    }
    hx_bvh_node *node = node_at(tree, parent);
    node->child[node->child[0] == old_child ? 0 : 1] = new_child;
}

static void refit(hx_broad_phase *tree, int index) {
    hx_bvh_node *node = node_at(tree, index);
    const hx_bvh_node *first = node_at(tree, node->child[0]);
    const hx_bvh_node *second = node_at(tree, node->child[1]);
    node->bounds = hx_bounds_join(&first->bounds, &second->bounds);
    node->height = 1 + (first->height > second->height ? first->height : second->height);
}

static int taller_side(const hx_broad_phase *tree, const hx_bvh_node *node) {
    return node_at(tree, node->child[1])->height > node_at(tree, node->child[0])->height;
}

// Swaps the child on one side of a node with a child of its other child.
static void swap_down(hx_broad_phase *tree, int index, int side, int nephew_side) {
    int child = node_at(tree, index)->child[side];
    int sibling = node_at(tree, index)->child[1 - side];
    int nephew = node_at(tree, sibling)->child[nephew_side];
    replace_child(tree, index, child, nephew);
    replace_child(tree, sibling, nephew, child);
    refit(tree, sibling);
}

// The surface that swap_down() would save, or 0 if it would upset the balance.
static double saving_of(const hx_broad_phase *tree, const hx_bvh_node *node, int side,
                        int nephew_side) {
    const hx_bvh_node *child = node_at(tree, node->child[side]);
    const hx_bvh_node *sibling = node_at(tree, node->child[1 - side]);
    if (sibling->height == 0) {
        return 0;
    }
    const hx_bvh_node *nephew = node_at(tree, sibling->child[nephew_side]);
    const hx_bvh_node *stays = node_at(tree, sibling->child[1 - nephew_side]);
    int height = 1 + (child->height > stays->height ? child->height : stays->height);
    if (abs(child->height - stays->height) > MAX_IMBALANCE ||
        abs(height - nephew->height) > MAX_IMBALANCE) {
        return 0;
    }
    hx_bounds joined = hx_bounds_join(&child->bounds, &stays->bounds);
    return surface_of(&sibling->bounds) - surface_of(&joined);
}

// Makes the swap that evens out a lopsided node, or else the one that saves most surface.
static void balance(hx_broad_phase *tree, int index) {
    const hx_bvh_node *node = node_at(tree, index);
    int low_side = 1 - taller_side(tree, node);
    const hx_bvh_node *tall = node_at(tree, node->child[1 - low_side]);
    if (tall->height > node_at(tree, node->child[low_side])->height + MAX_IMBALANCE) {
        swap_down(tree, index, low_side, taller_side(tree, tall));
        return;
    }
    int best = 0;
    double most = 0;
    for (int swap = 0; swap < 4; swap++) {
        double saving = saving_of(tree, node, swap / 2, swap % 2);
        best = saving > most ? swap : best;
        most = hx_max(saving, most);
    }
    if (most > 0) {
        swap_down(tree, index, best / 2, best % 2);
    }
}

static void refit_upward(hx_broad_phase *tree, int from) {
    for (int index = from; index != HX_NO_NODE; index = node_at(tree, index)->parent) {
        balance(tree, index);
        refit(tree, index);
    }
}

// The surface that a box adds to the tree by going under a node, at the least.
static double cost_under(const hx_bvh_node *node, const hx_bounds *bounds) {
    hx_bounds joined = hx_bounds_join(&node->bounds, bounds);
    return surface_of(&joined) - (node->height > 0 ? surface_of(&node->bounds) : 0);
}

static int choose_sibling(const hx_broad_phase *tree, const hx_bounds *bounds) {
    int index = tree->root;
    while (node_at(tree, index)->height > 0) {
        const int *child = node_at(tree, index)->child;
        index = child[cost_under(node_at(tree, child[1]), bounds) <
                      cost_under(node_at(tree, child[0]), bounds)];
    }
    return index;
}

static void attach(hx_broad_phase *tree, int leaf) {
    if (tree->root == HX_NO_NODE) {
        replace_child(tree, HX_NO_NODE, HX_NO_NODE, leaf);
        return;
    }
    int sibling = choose_sibling(tree, &node_at(tree, leaf)->bounds);
    int fork = take_node(tree);
    *node_at(tree, fork) = (hx_bvh_node){.child = {sibling, leaf}};
    replace_child(tree, node_at(tree, sibling)->parent, sibling, fork);
    node_at(tree, sibling)->parent = fork;
    node_at(tree, leaf)->parent = fork;
    refit(tree, fork);
    refit_upward(tree, node_at(tree, fork)->parent);
}

static void detach(hx_broad_phase *tree, int leaf) {
    int fork = node_at(tree, leaf)->parent;
    if (fork == HX_NO_NODE) {
        tree->root = HX_NO_NODE;
        return;
    }
    const hx_bvh_node *node = node_at(tree, fork);
    int above = node->parent;
    replace_child(tree, above, fork, node->child[node->child[0] == leaf]);
    release_node(tree, fork);
    refit_upward(tree, above);
}

// 1 or 0, with no branch: in a crowd, each of the six comparisons goes either way.
static int overlaps(const hx_bounds *a, const hx_bounds *b) {
    return hx_bounds_clearance(a, b) <= 0;
}

// The forks that a query has yet to open, and the leaves that it has yet to visit.
typedef struct tree_search {
    int forks[FORK_BATCH * STACK_SIZE];
    int leaves[LEAF_BATCH + 2 * FORK_BATCH];
    int fork_count;
    int leaf_count;
} tree_search;

// Writes a node to both lists, and counts it in at most one.
static inline void sort_node(tree_search *search, const hx_broad_phase *tree, int index,
                             const hx_bounds *bounds) {
    const hx_bvh_node *node = node_at(tree, index);
    int wanted = overlaps(&node->bounds, bounds);
    int wanted_fork = wanted * (node->height > 0);
    search->forks[search->fork_count] = search->leaves[search->leaf_count] = index;
    search->fork_count += wanted_fork;
    search->leaf_count += wanted - wanted_fork;
}

// Several at once, so that the processor need not wait for one's outcome to begin the next.
static inline void open_forks(tree_search *search, const hx_broad_phase *tree,
                              const hx_bounds *bounds) {
    int children[2 * FORK_BATCH];
    int count = 0;
    while (search->fork_count > 0 && count < 2 * FORK_BATCH) {
        const hx_bvh_node *fork = node_at(tree, search->forks[--search->fork_count]);
        children[count++] = fork->child[0];
        children[count++] = fork->child[1];
    }
    for (int i = 0; i < count; i++) {
        sort_node(search, tree, children[i], bounds);
    }
}

static inline void begin_search(tree_search *search, const hx_broad_phase *tree,
                                const hx_bounds *bounds) {
    search->fork_count = search->leaf_count = 0;
    if (tree->root != HX_NO_NODE) {
        sort_node(search, tree, tree->root, bounds);
    }
}

// The next leaf that overlaps a box, or HX_NO_NODE.
static inline int next_leaf(tree_search *search, const hx_broad_phase *tree,
                            const hx_bounds *bounds) {
    if (search->leaf_count == 0) {
        while (search->fork_count > 0 && search->leaf_count < LEAF_BATCH) {
            open_forks(search, tree, bounds);
        }
    }
    return search->leaf_count > 0 ? search->leaves[--search->leaf_count] : HX_NO_NODE;
}

// 1 or 0: whether a neighbour is still a leaf, and overlaps a box.
static int is_near(const hx_broad_phase *tree, int index, const hx_bounds *bounds) {
    const hx_bvh_node *node = node_at(tree, index);
    return overlaps(&node->bounds, bounds) * (node->height == 0);
}

static void drop_far_neighbours(hx_broad_phase *tree, int leaf) {
    hx_neighbours *list = &tree->neighbours.items[leaf];
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        list->items[count] = list->items[i];
        count += is_near(tree, list->items[i].node, &node_at(tree, leaf)->bounds);
    }
    list->count = count;
}

// In order, since leaves are mostly numbered as their shapes are, and the world then has little to
// sort.
static void insert(hx_neighbours *list, int node) {
    if (list->count == HX_CROWDED || list->count == HX_MAX_NEIGHBOURS) {
        list->count = HX_CROWDED;
        return;
    }
    int at = list->count++;
    for (; at > 0 && list->items[at - 1].node > node; at--) {
        list->items[at] = list->items[at - 1];
    }
    list->items[at] = (hx_neighbour_note){node, 0};
}

static void introduce(hx_broad_phase *tree, int leaf, int newcomer) {
    hx_neighbours *list = &tree->neighbours.items[leaf];
    for (int i = 0; i < list->count; i++) {
        if (list->items[i].node == newcomer) {
            list->items[i].apart_until = 0;
            return;
        }
    }
    if (list->count == HX_MAX_NEIGHBOURS) {
        drop_far_neighbours(tree, leaf);
    }
    insert(list, newcomer);
}

static void meet_neighbours(hx_broad_phase *tree, int leaf) {
    const hx_bounds *bounds = &node_at(tree, leaf)->bounds;
    tree_search search;
    tree->neighbours.items[leaf].count = 0;
    tree->logs.items[leaf] = (hx_leaf_log){0, -1};
    begin_search(&search, tree, bounds);
    for (int other; (other = next_leaf(&search, tree, bounds)) != HX_NO_NODE;) {
        if (other != leaf) {
            insert(&tree->neighbours.items[leaf], other);
            introduce(tree, other, leaf);
        }
    }
}

int hx_broad_phase_add(hx_broad_phase *tree, hx_proxy proxy, const hx_bounds *bounds) {
    int leaf = take_node(tree);
    *node_at(tree, leaf) = (hx_bvh_node){.bounds = *bounds, .proxy = proxy};
    attach(tree, leaf);
    meet_neighbours(tree, leaf);
    return leaf;
}

void hx_broad_phase_remove(hx_broad_phase *tree, int leaf) {
    detach(tree, leaf);
    release_node(tree, leaf);
}

void hx_broad_phase_move(hx_broad_phase *tree, int leaf, const hx_bounds *bounds,
                         hexa_vec3 travel) {
    hx_broad_phase_glide(tree, leaf, bounds, &travel, MOST_GAP);
}

void hx_broad_phase_glide(hx_broad_phase *tree, int leaf, const hx_bounds *bounds,
                          const hexa_vec3 *travel, double distance) {
    tree->logs.items[leaf].odometer += hx_min(distance, MOST_GAP);
    if (!hx_bounds_contain(&node_at(tree, leaf)->bounds, bounds)) {
        detach(tree, leaf);
        hx_bounds now = with_margin(bounds);
        hexa_vec3 lead = hexa_vec3_scale(*travel, LEAD);
        hx_bounds soon = {hexa_vec3_add(now.lower, lead), hexa_vec3_add(now.upper, lead)};
        double size = hexa_vec3_length(hx_bounds_half(&now));
        node_at(tree, leaf)->bounds =
            hexa_vec3_length(lead) < LONGEST_LEAD * size ? hx_bounds_join(&now, &soon) : now;
        attach(tree, leaf);
        meet_neighbours(tree, leaf);
    }
}

void hx_broad_phase_query(const hx_broad_phase *tree, const hx_bounds *bounds,
                          hx_proxy_visitor *visit, void *context) {
    tree_search search;
    begin_search(&search, tree, bounds);
    for (int leaf; (leaf = next_leaf(&search, tree, bounds)) != HX_NO_NODE;) {
        visit(context, node_at(tree, leaf)->proxy);
    }
}

// Whether a leaf's neighbours are all that a box can meet.
static bool has_list_for(const hx_broad_phase *tree, int leaf, const hx_bounds *bounds) {
    return leaf != HX_NO_NODE && tree->neighbours.items[leaf].count != HX_CROWDED &&
           hx_bounds_contain(&node_at(tree, leaf)->bounds, bounds);
}

void hx_broad_phase_query_near(const hx_broad_phase *tree, int leaf, const hx_bounds *bounds,
                               hx_proxy_visitor *visit, void *context) {
    if (!has_list_for(tree, leaf, bounds)) {
        hx_broad_phase_query(tree, bounds, visit, context);
        return;
    }
    const hx_neighbours *list = &tree->neighbours.items[leaf];
    int near[HX_MAX_NEIGHBOURS + 1];
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        near[count] = list->items[i].node;
        count += is_near(tree, near[count], bounds);
    }
    for (int i = 0; i < count; i++) {
        visit(context, node_at(tree, near[i])->proxy);
    }
}

typedef struct pair_query {
    hx_pair_visitor *visit;
    void *context;
} pair_query;

static void visit_pair(void *context, hx_proxy proxy) {
    const pair_query *query = context;
    query->visit(query->context, proxy);
}

// Lists the places of those neighbours that are due a look, and counts them.
static int list_due(const hx_broad_phase *tree, int leaf, int64_t pass, int *due) {
    const hx_neighbours *list = &tree->neighbours.items[leaf];
    double odometer = tree->logs.items[leaf].odometer;
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        const hx_leaf_log *other = &tree->logs.items[list->items[i].node];
        due[count] = i;
        count += (other->looked != pass) &
                 (odometer + other->odometer >= (double)list->items[i].apart_until);
    }
    return count;
}

void hx_broad_phase_find_pairs(hx_broad_phase *tree, int leaf, const hx_bounds *bounds,
                               int64_t pass, hx_pair_visitor *visit, void *context) {
    if (!has_list_for(tree, leaf, bounds)) {
        hx_broad_phase_query(tree, bounds, visit_pair, &(pair_query){visit, context});
        return;
    }
    hx_leaf_log *own = &tree->logs.items[leaf];
    own->looked = pass;
    if (leaf + 2 <
        tree->nodes.count) { // each leaf came with a fork, so the next to search is likely this one
        hx_fetch(&tree->neighbours.items[leaf + 2], sizeof(hx_neighbours) / 2);
    }
    int due[HX_MAX_NEIGHBOURS + 1];
    for (int i = 0, count = list_due(tree, leaf, pass, due); i < count; i++) {
        hx_neighbour_note *note = &tree->neighbours.items[leaf].items[due[i]];
        const hx_bvh_node *node = node_at(tree, note->node);
        double gap = hx_bounds_clearance(&node->bounds, bounds);
        if (gap <= 0 && node->height == 0) {
            gap = visit(context, node->proxy);
        }
        double until =
            own->odometer + tree->logs.items[note->node].odometer + hx_min(gap, MOST_GAP);
        note->apart_until = (float)(until * (1 - 1e-6) - 1e-7); // short of any rounding
    }
}

void hx_broad_phase_cast(const hx_broad_phase *tree, const hx_ray *ray, hexa_vec3 half,
                         hx_proxy_visitor *visit, void *context) {
    // Rounding must not lose a hit that lies on the box, whatever margin the leaf has now.
    half = hexa_vec3_add(half, (hexa_vec3){1e-6, 1e-6, 1e-6});
    int stack[STACK_SIZE];
    stack[0] = tree->root;
    for (int depth = tree->root != HX_NO_NODE; depth > 0;) {
        const hx_bvh_node *node = node_at(tree, stack[--depth]);
        hx_bounds roomy = hx_bounds_widen(&node->bounds, half);
        if (hx_bounds_ray_entry(&roomy, ray->origin, ray->direction, ray->length) == HUGE_VAL) {
            continue;
        }
        if (node->height == 0) {
            visit(context, node->proxy);
        } else {
            stack[depth++] = node->child[0];
            stack[depth++] = node->child[1];
        }
    }
}
