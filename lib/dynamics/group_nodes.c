// The nodes of a solve, and how a side's rows lie on them.
#include "dynamics/group_work.h"
#include "dynamics/loose_body.h"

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
               : part_rank(solver->groups, hx_block_part(solver->groups, side), 0);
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

static void add_limb_terms(const hx_solver *solver, hx_side side, const hx_trio *columns,
                           hx_node_terms *terms) {
    int length = hx_limb_length(solver, side);
    for (int at = 0; at < length; at += 6) {
        hx_columns *own = &terms->columns[terms->count];
        terms->ranks[terms->count++] =
            part_rank(solver->groups, hx_limb_part(solver, side), at / 6);
        for (int i = 0; i < 6; i++) {
            own->at[i] = at + i < length ? columns[at + i] : trio_zero();
        }
    }
}

static void add_link_terms(const hx_solver *solver, hx_side side, hx_probe probe,
                           hx_columns *of_base, hx_node_terms *terms) {
    hx_trio columns[HEXA_MAX_LINKS];
    whiten_link(&solver->trees.items[side.tree], side.index, probe, hx_limb_length(solver, side),
                of_base, columns);
    add_limb_terms(solver, side, columns, terms);
}

void hx_add_side_terms(const hx_solver *solver, hx_side side, hx_probe probe,
                       hx_node_terms *terms) {
    if (side.kind == HX_SIDE_NONE) {
        return;
    }
    hx_columns *own = &terms->columns[terms->count];
    terms->ranks[terms->count++] = hx_side_rank(solver, side);
    if (side.kind == HX_SIDE_LOOSE) {
        probe_rigid(probe, solver->problem->bodies[side.index].spin_factor.origin, own);
    } else {
        add_link_terms(solver, side, probe, own, terms);
    }
}

static double link_response(const hx_solver *solver, hx_side side, hx_axes forces,
                            hx_axes torques) {
    hx_columns of_base;
    hx_trio columns[HEXA_MAX_LINKS];
    int length = hx_limb_length(solver, side);
    whiten_link(&solver->trees.items[side.tree], side.index, (hx_probe){&forces, &torques}, length,
                &of_base, columns);
    hx_response sum = {trio_zero(), trio_zero()};
    add_response(&sum, of_base.at, 6);
    add_response(&sum, columns, length);
    hexa_inertia response = response_tensor(&sum);
    return response.xx + response.yy + response.zz;
}

hx_mobility hx_link_mobility(const hx_solver *solver, hx_side side, hexa_vec3 point) {
    hx_axes none = {.origin = point};
    hx_axes all = HX_SAME_FRAME;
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
    columns_copy(&terms->columns[terms->count++], &row->blocks[block].columns);
    if (block < --row->block_count) {
        row->blocks[block] = row->blocks[row->block_count];
    }
    if (hx_limb_length(solver, side) > 0 &&
        part_rank(solver->groups, hx_limb_part(solver, side), 0) >= 0) {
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
