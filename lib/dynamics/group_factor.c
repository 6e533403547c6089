// Sparse block Cholesky of a group's matrix, and solves with it.
#include <string.h>

#include "dynamics/block_row.h"
#include "dynamics/group_work.h"

// A node's later neighbours, and its blocks with them.
typedef struct node_column {
    const int *later;
    hx_block *below;
    int count;
} node_column;

HX_INLINE node_column column_of(const hx_groups *groups, int rank) {
    const hx_ordering *ordering = &groups->plan->ordering;
    int start = ordering->starts.items[rank];
    return (node_column){ordering->later.items + start, groups->below.items + start,
                         ordering->starts.items[rank + 1] - start};
}

hx_block *hx_block_between(const hx_groups *groups, int rank, int later) {
    node_column column = column_of(groups, rank);
    int at = 0;
    while (column.later[at] != later) {
        at++;
    }
    return &column.below[at];
}

void hx_clear_group(hx_groups *groups, const hx_group *group) {
    const int *starts = groups->plan->ordering.starts.items;
    size_t blocks = (size_t)(starts[group->end] - starts[group->first]);
    memset(groups->below.items + starts[group->first], 0, blocks * sizeof(hx_block));
    for (int rank = group->first; rank < group->end; rank++) {
        hx_group_node *node = &groups->nodes.items[rank];
        hx_six initial = {{0}};
        for (int i = 0; i < node->length; i++) {
            initial.at[i] = node->source[i];
        }
        const hexa_inertia *t = &node->inertia;
        hx_six *rows =
            node->diagonal.rows; // one by one, or gcc clears the block with a slow string
        rows[0] = (hx_six){{t->xx}};
        rows[1] = (hx_six){{t->xy, t->yy}};
        rows[2] = (hx_six){{t->xz, t->yz, t->zz}};
        rows[3] = (hx_six){{0, 0, 0, node->mass}};
        rows[4] = (hx_six){{0, 0, 0, 0, node->mass}};
        rows[5] = (hx_six){{0, 0, 0, 0, 0, node->mass}};
        groups->impulses[rank] = groups->initial.items[rank] = initial;
    }
}

// Takes left' right. A block on the diagonal needs only its lower triangle.
HX_INLINE void subtract_product(hx_block *restrict sum, const hx_block *restrict left,
                                const hx_block *restrict right, bool diagonal) {
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        hx_block_row row = row_load(&sum->rows[i]);
        HX_UNROLL
        for (int k = 0; k < 6; k++) {
            row = row_sub_scaled(row, row_load(&right->rows[k]), left->rows[k].at[i],
                                 diagonal && i < 4);
        }
        row_store(&sum->rows[i], row);
    }
}

// Adds left' right. A block on the diagonal needs only its lower triangle.
HX_INLINE void add_column_product(hx_block *restrict sum, const hx_columns *left,
                                  const hx_columns *right, bool diagonal) {
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        add_dots(sum->rows[i].at, right->at, diagonal ? (i | 1) + 1 : 6, left->at[i]);
    }
}

void hx_add_weights(hx_groups *groups, const hx_node_terms *terms, const hexa_inertia *weights) {
    for (int i = 0; i < terms->count; i++) {
        int rank = terms->ranks[i];
        hx_columns weighted;
        for (int k = 0; k < 6; k++) {
            weighted.at[k] = trio_of(tensor_apply(weights, trio_to_vec(terms->columns[i].at[k])));
        }
        for (int k = 0; k < terms->count; k++) {
            if (terms->ranks[k] == rank) {
                add_column_product(&groups->nodes.items[rank].diagonal, &weighted,
                                   &terms->columns[k], true);
            } else if (terms->ranks[k] > rank) {
                add_column_product(hx_block_between(groups, rank, terms->ranks[k]), &weighted,
                                   &terms->columns[k], false);
            }
        }
    }
}

void hx_add_impulses(hx_groups *groups, const hx_node_terms *terms, hexa_vec3 impulses) {
    for (int i = 0; i < terms->count; i++) {
        add_dots(groups->impulses[terms->ranks[i]].at, terms->columns[i].at, 6, trio_of(impulses));
    }
}

// Solves L X = block in place.
HX_INLINE void forward_block(const hx_block *restrict factor, hx_block *restrict block) {
    hx_block_row rows[6];
    HX_UNROLL
    for (int i = 0; i < 6; i++) {
        rows[i] = row_load(&block->rows[i]);
        HX_UNROLL
        for (int k = 0; k < i; k++) {
            rows[i] = row_sub_scaled(rows[i], rows[k], factor->rows[i].at[k], false);
        }
        rows[i] = row_scale(rows[i], factor->rows[i].at[i]);
        row_store(&block->rows[i], rows[i]);
    }
}

// Takes a node's Schur complement from its later neighbours, each of which has the rest among its
// own.
static void update_later_nodes(hx_groups *groups, node_column column) {
    for (int s = 0; s < column.count; s++) {
        const hx_block *own = &column.below[s];
        subtract_product(&groups->nodes.items[column.later[s]].diagonal, own, own, true);
        node_column theirs = column_of(groups, column.later[s]);
        for (int t = s + 1, at = 0; t < column.count; t++) {
            while (theirs.later[at] != column.later[t]) {
                at++;
            }
            subtract_product(&theirs.below[at], own, &column.below[t], false);
        }
    }
}

// Rows only add to the masses, so no true pivot is less than this.
static double least_pivot(const hx_group_node *node) {
    return node->body ? hx_min(node->mass, 1 / node->turning_mobility) : 1;
}

void hx_factor_group(hx_groups *groups, const hx_group *group) {
    for (int rank = group->first; rank < group->end; rank++) {
        hx_block *diagonal = &groups->nodes.items[rank].diagonal;
        node_column column = column_of(groups, rank);
        block_factor(diagonal->rows, least_pivot(&groups->nodes.items[rank]));
        for (int s = 0; s < column.count; s++) {
            forward_block(diagonal, &column.below[s]);
        }
        update_later_nodes(groups, column);
    }
}

HX_INLINE void subtract_below(hx_six *restrict later, const hx_block *restrict below,
                              const hx_six *restrict solved) {
    hx_block_row sum = row_load(later);
    HX_UNROLL
    for (int k = 0; k < 6; k++) {
        sum = row_sub_scaled(sum, row_load(&below->rows[k]), solved->at[k], false);
    }
    row_store(later, sum);
}

void hx_forward_substitute(hx_groups *groups, const hx_group *group) {
    for (int rank = group->first; rank < group->end; rank++) {
        node_column column = column_of(groups, rank);
        hx_six solved = groups->impulses[rank];
        block_forward(groups->nodes.items[rank].diagonal.rows, &solved);
        HX_UNROLL
        for (int k = 0; k < 6; k++) {
            groups->impulses[rank].at[k] = solved.at[k];
        }
        for (int s = 0; s < column.count; s++) {
            subtract_below(&groups->impulses[column.later[s]], &column.below[s], &solved);
        }
    }
}

HX_INLINE void back_substitute(hx_groups *groups, const hx_group *group, bool adds) {
    for (int rank = group->end - 1; rank >= group->first; rank--) {
        hx_group_node *node = &groups->nodes.items[rank];
        node_column column = column_of(groups, rank);
        hx_six solution = groups->impulses[rank];
        for (int s = 0; s < column.count; s++) {
            const hx_six *later = &groups->nodes.items[column.later[s]].step;
            HX_UNROLL
            for (int k = 0; k < 6; k++) {
                solution.at[k] -= six_dot(&column.below[s].rows[k], later);
            }
        }
        block_backward(node->diagonal.rows, &solution);
        HX_UNROLL
        for (int k = 0; k < 6; k++) {
            node->step.at[k] = solution.at[k];
            node->change.at[k] = solution.at[k] + (adds ? node->change.at[k] : 0);
        }
        for (int i = 0; i < node->length; i++) {
            node->source[i] = node->change.at[i];
        }
    }
}

void hx_back_substitute_groups(hx_solver *solver) {
    for (int i = 0; i < solver->groups->groups.count; i++) {
        const hx_group *group = &solver->groups->groups.items[i];
        if (group->moved) {
            back_substitute(solver->groups, group, false);
        }
    }
}

void hx_correct_group(hx_groups *groups, const hx_group *group) {
    hx_forward_substitute(groups, group);
    back_substitute(groups, group, true);
}

// Lists the terms' nodes and their ancestors in `path`, by rising rank.
static void find_path(hx_groups *groups, const hx_node_terms *terms) {
    int *path = groups->path.items;
    int count = 0;
    for (int i = 0; i < terms->count; i++) {
        for (int rank = terms->ranks[i]; groups->nodes.items[rank].term < 0;) {
            int at = count++;
            for (; at > 0 && path[at - 1] > rank; at--) {
                path[at] = path[at - 1];
            }
            path[at] = rank;
            groups->nodes.items[rank].term = 0;
            node_column column = column_of(groups, rank);
            rank = column.count > 0 ? column.later[0] : rank;
        }
    }
    groups->path.count = count;
}

static void whiten_along_path(const hx_groups *groups, hx_block_term *path) {
    for (int i = 0; i < groups->path.count; i++) {
        const hx_group_node *node = &groups->nodes.items[groups->path.items[i]];
        node_column column = column_of(groups, groups->path.items[i]);
        hx_columns own;
        columns_copy(&own, &path[i].columns);
        columns_forward(node->diagonal.rows, &own);
        columns_copy(&path[i].columns, &own);
        for (int s = 0; s < column.count; s++) {
            hx_columns *later = &path[groups->nodes.items[column.later[s]].term].columns;
            HX_UNROLL
            for (int j = 0; j < 6; j++) {
                hx_trio sum = later->at[j];
                HX_UNROLL
                for (int k = 0; k < 6; k++) {
                    sum = trio_sub_scaled(sum, own.at[k], column.below[s].rows[k].at[j]);
                }
                later->at[j] = sum;
            }
        }
    }
}

// Whether each side is jointed to nothing that moves, as a body with locked axes is.
static bool are_lone(const hx_groups *groups, const hx_node_terms *terms) {
    for (int i = 0; i < terms->count; i++) {
        const hx_group *group = &groups->groups.items[groups->nodes.items[terms->ranks[i]].group];
        if (group->end - group->first > 1) {
            return false;
        }
    }
    return true;
}

// A row's path is the same in every pass, so it keeps the room that it first took.
static hx_block_term *find_path_room(hx_solver *solver, hx_contact_row *row, int count, bool lone) {
    if (row->path_count == 0) {
        if (!HX_RESERVE_LANES(solver->paths, solver->paths.count + count)) {
            solver->report.out_of_memory = true;
            return NULL;
        }
        row->path_first = solver->paths.count;
        row->path_count = count;
        solver->paths.count += count;
        solver->lone_terms += lone ? count : 0;
    }
    return solver->paths.items + row->path_first;
}

void hx_trace_path(hx_solver *solver, const hx_node_terms *terms, hx_contact_row *row) {
    hx_groups *groups = solver->groups;
    find_path(groups, terms);
    hx_block_term *path = find_path_room(solver, row, groups->path.count, are_lone(groups, terms));
    for (int i = 0; path && i < groups->path.count; i++) {
        int rank = groups->path.items[i];
        groups->nodes.items[rank].term = i;
        path[i].impulses = &groups->impulses[rank];
        HX_UNROLL
        for (int k = 0; k < 6; k++) {
            path[i].columns.at[k] = trio_zero();
        }
    }
    for (int i = 0; path && i < terms->count; i++) {
        hx_group_node *node = &groups->nodes.items[terms->ranks[i]];
        groups->groups.items[node->group].swept = true;
        columns_add(&path[node->term].columns, &terms->columns[i]);
    }
    if (path) {
        whiten_along_path(groups, path);
    }
    for (int i = 0; i < groups->path.count; i++) {
        groups->nodes.items[groups->path.items[i]].term = -1;
    }
}
