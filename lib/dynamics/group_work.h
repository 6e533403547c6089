// The scratch of the groups, and what their stages share.
#ifndef HEXA_DYNAMICS_GROUP_WORK_H
#define HEXA_DYNAMICS_GROUP_WORK_H

#include "dynamics/groups.h"
#include "dynamics/joints.h"
#include "dynamics/ordering.h"
#include "dynamics/terms.h"

#define HX_MOST_SIDE_NODES (1 + (HEXA_MAX_LINKS + 4) / 6) // a base and one limb

// An ordering, and the joints that it was made for. It depends on nothing else, so whether it was
// cached never shows in a result.
typedef struct hx_group_plan {
    HX_ARRAY(int) key; // see hx_groups::key
    hx_ordering ordering;
    bool over_budget;
    HX_ARRAY(bool) swept; // by joint, if it is over budget: it closes a loop
} hx_group_plan;

typedef struct hx_block {
    hx_six rows[6];
} hx_block;

// By rank.
typedef struct hx_group_node {
    hx_block diagonal;
    hx_six solution;
    double *source; // its whitened impulses in its body or tree, which the solution replaces
    int length;     // of `source`
    int group;
    int joint_count;
    int tree; // or -1
    int term; // while a path is traced, its place on it; else -1
} hx_group_node;

typedef struct hx_group {
    int first, end; // ranks
    bool stale;
    bool revised;   // a row changed its piece in this pass
    bool stiffened; // its matrix has geometric stiffness
    bool swept;     // the sweeps push on it
} hx_group;

typedef struct hx_joint_progress {
    int group;
    bool swept;
    double load;       // N, for which it is stiffened
    hx_spatial free;   // B's motion less A's at the anchor, with no impulse
    hx_spatial change; // of that, in the last pass
} hx_joint_progress;

typedef struct hx_row_progress {
    hx_force_law law; // of the change in speed
    int flips;
    int swept; // its place among hx_solver::contacts, or -1
} hx_row_progress;

struct hx_groups {
    HX_ARRAY(hx_group_plan) plans;
    const hx_group_plan *plan;
    hx_graph graph;
    HX_ARRAY(int) key; // the budget, then for each side of each joint a count and that many nodes
    HX_ARRAY(int) tree_parts; // where each tree's base and then its limbs come among the parts
    HX_ARRAY(int) part_nodes; // the first node of each loose body, base and limb, or -1

    HX_ARRAY(hx_group_node) nodes;
    HX_ARRAY(hx_block) below; // as hx_ordering::later; row k goes with the earlier node's kth
    HX_ARRAY(hx_six) initial; // by rank: each source before any row or contact
    hx_six *impulses;         // by rank, among hx_solver::impulses
    HX_ARRAY(hx_group) groups;
    HX_ARRAY(hx_joint_progress) joints;
    HX_ARRAY(hx_row_progress) rows;
    HX_ARRAY(int) path;
};

// Three rows of a Jacobian, whitened by its sides alone. A node may come twice.
typedef struct hx_node_terms {
    int count;
    int ranks[2 * HX_MOST_SIDE_NODES];
    hx_six rows[2 * HX_MOST_SIDE_NODES][3];
} hx_node_terms;

// ---- group_nodes.c

// Once the trees have their arrays.
void hx_place_nodes(hx_solver *solver);

// The rank of a loose body, or of a link's base, or -1.
int hx_side_rank(const hx_solver *solver, hx_side side);

// Adds the terms of a probe on a side of a joint.
void hx_add_side_terms(const hx_solver *solver, hx_side side, hx_probe probe, hx_node_terms *terms);

// The sum of the squares of each row: the speed that a unit impulse on it would give, were there no
// joints.
static inline hexa_vec3 hx_terms_mobility(const hx_node_terms *terms) {
    hexa_vec3 sum = {0, 0, 0};
    for (int i = 0; i < terms->count; i++) {
        const hx_six *rows = terms->rows[i];
        sum = vec_add(sum, (hexa_vec3){six_dot(&rows[0], &rows[0]), six_dot(&rows[1], &rows[1]),
                                       six_dot(&rows[2], &rows[2])});
    }
    return sum;
}

// ---- group_factor.c

// Starts a group's matrix and impulses afresh, from its bodies and trees.
void hx_clear_group(hx_groups *groups, const hx_group *group);

// Adds each row's weight * J'J to the matrix, and its impulse * J' to the impulses.
void hx_add_weights(hx_groups *groups, const hx_node_terms *terms, hexa_vec3 weights);
void hx_add_impulses(hx_groups *groups, const hx_node_terms *terms, hexa_vec3 impulses);

void hx_factor_group(hx_groups *groups, const hx_group *group);

// Whitens the nodes' impulses by a group's factor.
void hx_forward_substitute(hx_groups *groups, const hx_group *group);

// Solves for the nodes' impulses, adds that to their sources, and leaves it as their solution.
void hx_correct_solution(hx_groups *groups);

// Gives a row the path of these terms.
void hx_trace_path(hx_solver *solver, const hx_node_terms *terms, hx_contact_row *row);

// ---- stiffness.c

// Whether a joint needs geometric stiffness under a load. If `apply`, it adds that to the matrix.
bool hx_stiffen_joint(hx_solver *solver, int joint, double load, bool apply);

#endif
