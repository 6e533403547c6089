// Which bodies, bases and limbs are nodes, and in what order.
#include <string.h>

#include "base/disjoint_sets.h"
#include "base/memory.h"
#include "dynamics/group_work.h"

#define LINEAR_BUDGET 16 // products of blocks for each node, that loops may always cost

void hx_groups_destroy(hx_groups *groups) {
    if (!groups) {
        return;
    }
    for (int i = 0; i < groups->plans.count; i++) {
        hx_free(groups->plans.items[i].key.items);
        hx_free(groups->plans.items[i].swept.items);
        hx_ordering_free(&groups->plans.items[i].ordering);
    }
    void *const arrays[] = {
        groups->plans.items,      groups->key.items,    groups->tree_parts.items,
        groups->part_nodes.items, groups->nodes.items,  groups->below.items,
        groups->initial.items,    groups->groups.items, groups->joints.items,
        groups->rows.items,       groups->path.items};
    for (int i = 0; i < HX_COUNT_OF(arrays); i++) {
        hx_free(arrays[i]);
    }
    hx_graph_free(&groups->graph);
    hx_free(groups);
}

static bool list_parts(hx_solver *solver) {
    const hx_problem *problem = solver->problem;
    hx_groups *groups = solver->groups;
    if (!HX_RESERVE(groups->tree_parts, problem->tree_count)) {
        return false;
    }
    int count = problem->body_count;
    for (int i = 0; i < problem->tree_count; i++) {
        groups->tree_parts.items[i] = count;
        count += 1 + problem->trees[i].placed->tree->limb_count;
    }
    if (!HX_RESERVE(groups->part_nodes, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        groups->part_nodes.items[i] = -1;
    }
    return true;
}

// Nodes are numbered as the joints first name them.
static void list_part_nodes(hx_groups *groups, int part, int count) {
    int *first = &groups->part_nodes.items[part];
    if (*first < 0) {
        *first = groups->nodes.count;
        groups->nodes.count += count;
    }
    for (int i = 0; i < count; i++) {
        HX_PUT(groups->key, *first + i);
    }
}

static void list_side_nodes(hx_solver *solver, hx_side side) {
    hx_groups *groups = solver->groups;
    int limb_nodes = (hx_limb_length(solver, side) + 5) / 6;
    HX_PUT(groups->key, side.kind == HX_SIDE_NONE ? 0 : 1 + limb_nodes);
    if (side.kind != HX_SIDE_NONE) {
        list_part_nodes(groups, hx_block_part(groups, side), 1);
    }
    if (limb_nodes > 0) {
        list_part_nodes(groups, hx_limb_part(solver, side), limb_nodes);
    }
}

static bool write_key(hx_solver *solver) {
    const hx_joint_set *set = solver->problem->joints;
    hx_groups *groups = solver->groups;
    groups->key.count = groups->nodes.count = 0;
    bool room = HX_APPEND(groups->key, set->exact_rows);
    for (int i = 0; room && i < set->count; i++) {
        room = HX_RESERVE(groups->key, groups->key.count + 2 * (1 + HX_MOST_SIDE_NODES));
        for (int side = 0; room && side < 2; side++) {
            list_side_nodes(solver, set->items[i].sides[side]);
        }
    }
    return room;
}

// Each side's nodes are always joined; those of the two sides, unless the joint is swept.
static void build_graph(hx_groups *groups, const hx_group_plan *plan, int joint_count) {
    hx_graph_reset(&groups->graph, groups->nodes.count);
    const int *a = groups->key.items + 1;
    for (int joint = 0; joint < joint_count; joint++) {
        const int *b = a + 1 + a[0];
        int both[2 * HX_MOST_SIDE_NODES];
        memcpy(both, a + 1, (size_t)a[0] * sizeof(int));
        memcpy(both + a[0], b + 1, (size_t)b[0] * sizeof(int));
        if (plan->over_budget && plan->swept.items[joint]) {
            hx_graph_connect(&groups->graph, both, a[0]);
            hx_graph_connect(&groups->graph, both + a[0], b[0]);
        } else {
            hx_graph_connect(&groups->graph, both, a[0] + b[0]);
        }
        a = b + 1 + b[0];
    }
}

// Keeps a spanning forest of the joints. The others are left to the sweeps.
static bool cut_loops(hx_groups *groups, hx_group_plan *plan, int joint_count) {
    if (!HX_RESERVE(plan->swept, joint_count)) {
        return false;
    }
    int *leaders = groups->path.items;
    for (int i = 0; i < groups->nodes.count; i++) {
        leaders[i] = i;
    }
    const int *a = groups->key.items + 1;
    for (int joint = 0; joint < joint_count; joint++) {
        const int *b = a + 1 + a[0];
        plan->swept.items[joint] = a[0] > 0 && b[0] > 0 && !hx_join_sets(leaders, a[1], b[1]);
        a = b + 1 + b[0];
    }
    return true;
}

static bool make_plan(hx_groups *groups, hx_group_plan *plan, const hx_joint_set *set) {
    double dense_nodes = set->exact_rows / 6.0;
    double budget =
        dense_nodes * dense_nodes * dense_nodes / 6 + LINEAR_BUDGET * groups->nodes.count;
    plan->key.count = 0;
    plan->over_budget = false;
    build_graph(groups, plan, set->count);
    if (!hx_graph_order(&groups->graph, budget, &plan->ordering)) {
        plan->over_budget = true;
        if (groups->graph.out_of_memory || !cut_loops(groups, plan, set->count)) {
            return false;
        }
        build_graph(groups, plan, set->count);
        if (!hx_graph_order(&groups->graph, HUGE_VAL, &plan->ordering)) {
            return false;
        }
    }
    if (!HX_RESERVE(plan->key, groups->key.count)) {
        return false;
    }
    plan->key.count = groups->key.count;
    memcpy(plan->key.items, groups->key.items, (size_t)plan->key.count * sizeof(int));
    return true;
}

static bool find_plan(hx_groups *groups, const hx_joint_set *set) {
    while (groups->plans.count <= set->plan) {
        if (!HX_APPEND(groups->plans, (hx_group_plan){0})) {
            return false;
        }
    }
    hx_group_plan *plan = &groups->plans.items[set->plan];
    groups->plan = plan;
    bool same =
        plan->key.count == groups->key.count &&
        memcmp(plan->key.items, groups->key.items, (size_t)plan->key.count * sizeof(int)) == 0;
    return same || make_plan(groups, plan, set);
}

int hx_plan_groups(hx_solver *solver) {
    const hx_joint_set *set = solver->problem->joints;
    solver->groups = solver->groups ? solver->groups : hx_allocate(1, sizeof *solver->groups);
    hx_groups *groups = solver->groups;
    if (!groups || !list_parts(solver) || !write_key(solver)) {
        return -1;
    }
    int count = groups->nodes.count;
    bool room = HX_RESERVE(groups->nodes, count) && HX_RESERVE(groups->initial, count) &&
                HX_RESERVE(groups->groups, count) && HX_RESERVE(groups->path, count) &&
                HX_RESERVE(groups->joints, set->count) &&
                HX_RESERVE(groups->rows, set->row_count) && find_plan(groups, set) &&
                HX_RESERVE(groups->below, groups->plan->ordering.later.count + 1);
    return room ? count : -1;
}
