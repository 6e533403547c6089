// Which bodies, bases and limbs are nodes, and in what order.
#include <stdlib.h>
#include <string.h>

#include "base/disjoint_sets.h"
#include "dynamics/group_work.h"
#include "dynamics/loose_body.h"

#define LINEAR_BUDGET 16 // products of blocks for each node, that loops may always cost

void hx_groups_destroy(hx_groups *groups) {
    if (!groups) {
        return;
    }
    for (int i = 0; i < groups->plans.count; i++) {
        free(groups->plans.items[i].key.items);
        free(groups->plans.items[i].swept.items);
        hx_ordering_free(&groups->plans.items[i].ordering);
    }
    void *const arrays[] = {
        groups->plans.items,      groups->key.items,    groups->tree_parts.items,
        groups->part_nodes.items, groups->nodes.items,  groups->below.items,
        groups->initial.items,    groups->groups.items, groups->joints.items,
        groups->rows.items,       groups->path.items};
    for (int i = 0; i < HX_COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    hx_graph_free(&groups->graph);
    free(groups);
}

static const hx_tree *tree_of(const hx_solver *solver, hx_side side) {
    return solver->problem->trees[side.tree].placed->tree;
}

// A part is a loose body, a tree's base, or one of its limbs.
static int block_part(const hx_groups *groups, hx_side side) {
    return side.kind == HX_SIDE_LOOSE ? side.index : groups->tree_parts.items[side.tree];
}

static int limb_part(const hx_solver *solver, hx_side side) {
    return block_part(solver->groups, side) + 1 + tree_of(solver, side)->links[side.index].limb;
}

static int limb_length(const hx_solver *solver, hx_side side) {
    return side.kind == HX_SIDE_LINK ? limb_of(tree_of(solver, side), side.index)->count : 0;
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
    int limb_nodes = (limb_length(solver, side) + 5) / 6;
    HX_PUT(groups->key, side.kind == HX_SIDE_NONE ? 0 : 1 + limb_nodes);
    if (side.kind != HX_SIDE_NONE) {
        list_part_nodes(groups, block_part(groups, side), 1);
    }
    if (limb_nodes > 0) {
        list_part_nodes(groups, limb_part(solver, side), limb_nodes);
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
    solver->groups = solver->groups ? solver->groups : calloc(1, sizeof *solver->groups);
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

// `offset` counts nodes within the part. Gives -1 if no joint holds the part.
static int part_rank(const hx_groups *groups, int part, int offset) {
    int first = groups->part_nodes.items[part];
    return first < 0 ? -1 : groups->plan->ordering.ranks.items[first + offset];
}

static void place_body(hx_group_node *node, hx_loose_body *body) {
    const hx_axes *f = &body->spin_factor;
    node->body = body;
    node->mass = hx_loose_mass(body);
    node->inertia = hx_loose_inertia(body);
    node->turning_mobility = vec_dot(f->x, f->x) + vec_dot(f->y, f->y) + vec_dot(f->z, f->z);
    node->length = 0;
}

static void place_part(hx_groups *groups, int part, double *source, int length) {
    for (int at = 0; at < length && groups->part_nodes.items[part] >= 0; at += 6) {
        hx_group_node *node = &groups->nodes.items[part_rank(groups, part, at / 6)];
        node->body = NULL;
        node->mass = 1;
        node->inertia = (hexa_inertia){1, 1, 1, 0, 0, 0};
        node->source = source + at;
        node->length = length - at < 6 ? length - at : 6;
    }
}

// A node with no later neighbour is the last of its group.
static void find_groups(hx_groups *groups) {
    const int *starts = groups->plan->ordering.starts.items;
    groups->groups.count = 0;
    for (int rank = 0, first = 0; rank < groups->nodes.count; rank++) {
        hx_group_node *node = &groups->nodes.items[rank];
        node->group = groups->groups.count;
        node->joint_count = 0;
        node->term = -1;
        if (starts[rank] == starts[rank + 1]) {
            HX_PUT(groups->groups, ((hx_group){.first = first, .end = rank + 1, .stale = true}));
            first = rank + 1;
        }
    }
}

void hx_place_nodes(hx_solver *solver) {
    hx_groups *groups = solver->groups;
    groups->impulses = solver->impulses.items + solver->impulses.count - groups->nodes.count;
    find_groups(groups);
    for (int i = 0; i < solver->problem->body_count; i++) {
        int rank = part_rank(groups, i, 0);
        if (rank >= 0) {
            place_body(&groups->nodes.items[rank], &solver->problem->bodies[i]);
        }
    }
    for (int i = 0; i < solver->problem->tree_count; i++) {
        hx_tree_work *work = &solver->trees.items[i];
        int base = groups->tree_parts.items[i];
        place_part(groups, base, work->base_impulse->at, 6);
        for (int k = 0; k < work->tree->limb_count; k++) {
            const hx_limb *limb = &work->tree->limbs[k];
            place_part(groups, base + 1 + k, work->limb_impulses + limb->first, limb->count);
        }
        work->group = hx_side_group(solver, (hx_side){HX_SIDE_LINK, 0, i});
    }
}

int hx_side_rank(const hx_solver *solver, hx_side side) {
    return side.kind == HX_SIDE_NONE
               ? -1
               : part_rank(solver->groups, block_part(solver->groups, side), 0);
}

int hx_side_group(const hx_solver *solver, hx_side side) {
    int rank = hx_side_rank(solver, side);
    return rank < 0 ? -1 : solver->groups->nodes.items[rank].group;
}

bool hx_group_is_stale(const hx_solver *solver, int group) {
    return group >= 0 && solver->groups->groups.items[group].stale;
}

void hx_move_group(hx_solver *solver, int group) {
    if (group >= 0) {
        solver->groups->groups.items[group].moved = true;
    }
}

static void add_limb_terms(const hx_solver *solver, hx_side side, const hexa_vec3 *columns,
                           hx_node_terms *terms) {
    int length = limb_length(solver, side);
    for (int at = 0; at < length; at += 6) {
        hx_six *rows = terms->rows[terms->count];
        terms->ranks[terms->count++] = part_rank(solver->groups, limb_part(solver, side), at / 6);
        for (int i = 0; i < 6; i++) {
            hexa_vec3 column = at + i < length ? columns[at + i] : vec_zero();
            rows[0].at[i] = column.x;
            rows[1].at[i] = column.y;
            rows[2].at[i] = column.z;
        }
    }
}

static void add_link_terms(const hx_solver *solver, hx_side side, hx_probe probe, hx_six rows[3],
                           hx_node_terms *terms) {
    hexa_vec3 columns[HEXA_MAX_LINKS];
    whiten_link(&solver->trees.items[side.tree], side.index, probe, limb_length(solver, side), rows,
                columns);
    add_limb_terms(solver, side, columns, terms);
}

void hx_add_side_terms(const hx_solver *solver, hx_side side, hx_probe probe,
                       hx_node_terms *terms) {
    if (side.kind == HX_SIDE_NONE) {
        return;
    }
    hx_six *rows = terms->rows[terms->count];
    terms->ranks[terms->count++] = hx_side_rank(solver, side);
    if (side.kind == HX_SIDE_LOOSE) {
        probe_rigid(probe, solver->problem->bodies[side.index].spin_factor.origin, rows);
    } else {
        add_link_terms(solver, side, probe, rows, terms);
    }
}

static double link_response(const hx_solver *solver, hx_side side, hx_axes forces,
                            hx_axes torques) {
    hx_six rows[3];
    hexa_vec3 columns[HEXA_MAX_LINKS];
    int length = limb_length(solver, side);
    whiten_link(&solver->trees.items[side.tree], side.index, (hx_probe){&forces, &torques}, length,
                rows, columns);
    double sum =
        six_dot(&rows[0], &rows[0]) + six_dot(&rows[1], &rows[1]) + six_dot(&rows[2], &rows[2]);
    for (int i = 0; i < length; i++) {
        sum += vec_dot(columns[i], columns[i]);
    }
    return sum;
}

hx_mobility hx_link_mobility(const hx_solver *solver, hx_side side, hexa_vec3 point) {
    hx_axes none = {.origin = point};
    hx_axes all = HX_WORLD_AXES;
    all.origin = point;
    return (hx_mobility){link_response(solver, side, all, none),
                         link_response(solver, side, none, all)};
}

// Moves a side's terms, at these places in the row, into `terms` if they lie on nodes.
static void take_side_terms(const hx_solver *solver, hx_side side, int block, int limb,
                            hx_contact_row *row, hx_node_terms *terms) {
    int rank = hx_side_rank(solver, side);
    if (rank < 0) {
        return;
    }
    terms->ranks[terms->count] = rank;
    memcpy(terms->rows[terms->count++], row->blocks[block].rows, sizeof terms->rows[0]);
    if (block < --row->block_count) {
        row->blocks[block] = row->blocks[row->block_count];
    }
    if (limb_length(solver, side) > 0 &&
        part_rank(solver->groups, limb_part(solver, side), 0) >= 0) {
        add_limb_terms(solver, side, row->limbs[limb].columns, terms);
        row->limbs[limb] = row->limbs[--row->limb_count];
    }
}

void hx_route_through_groups(hx_solver *solver, const hx_contact_input *contact,
                             hx_contact_row *row) {
    hx_node_terms terms;
    terms.count = 0;
    take_side_terms(solver, contact->b, row->block_count - 1, row->limb_count - 1, row, &terms);
    take_side_terms(solver, contact->a, 0, 0, row, &terms);
    if (terms.count > 0) {
        hx_trace_path(solver, &terms, row);
    }
}
