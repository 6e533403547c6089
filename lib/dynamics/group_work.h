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

// By rank. A part of a tree is whitened already, so its mass and inertia are 1.
typedef struct hx_group_node {
    hx_block diagonal;
    hx_six step;         // the last solve's answer
    hx_six change;       // the sum of those since the last factoring
    hx_loose_body *body; // or null
    double mass;
    hexa_inertia inertia;
    double turning_mobility; // no less than the inverse of its least moment of inertia
    double *source;          // a part's whitened impulses in its tree, which `change` replaces
    int length;              // of `source`
    int group;
    int joint_count;
    int term; // while a path is traced, its place on it; else -1
} hx_group_node;

typedef struct hx_group {
    int first, end; // ranks
    double tug;     // m/s, by which a rope was most overstretched in this pass
    bool stale;
    bool revised;   // a row changed its piece in this pass
    bool stiffened; // its matrix has geometric stiffness
    bool swept;     // the sweeps push on it
    bool has_swept_rows;
    bool moved;   // this pass may have changed its motion
    bool refined; // in this round of refinement
    double drift; // m/s, the most that a joint of it has yet to make up for
} hx_group;

typedef struct hx_joint_progress {
    int group;
    int ranks[2]; // of its sides, or -1
    bool rigid;   // neither side is a link
    bool swept;
    int tangents;      // that its curved stop has been given
    int end_row;       // of its spare ones
    hexa_vec3 arms[2]; // from a loose side's centre to the anchor
    double load;       // N, for which it is stiffened
    hx_spatial free;   // B's motion less A's at the anchor, with no impulse
    hx_spatial change; // of that, in the last pass
    hx_spatial wrench; // that its rows then put on B
    hexa_vec3 drift;   // m/s, that its locks make up for
    hexa_vec3 missed_drift;
    hexa_vec3 missed_turn; // rad/s, likewise for its angular locks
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

// Three rows of a Jacobian, in the nodes' unknowns. A node may come twice.
typedef struct hx_node_terms {
    int count;
    int ranks[2 * HX_MOST_SIDE_NODES];
    hx_columns columns[2 * HX_MOST_SIDE_NODES];
} hx_node_terms;

HX_INLINE const hx_joint_input *hx_joint_at(const hx_solver *solver, int joint) {
    return &solver->problem->joints->items[joint];
}

HX_INLINE hx_group *hx_group_of(const hx_solver *solver, int joint) {
    return &solver->groups->groups.items[solver->groups->joints.items[joint].group];
}

HX_INLINE const hx_tree *hx_side_tree(const hx_solver *solver, hx_side side) {
    return solver->problem->trees[side.tree].placed->tree;
}

// A part is a loose body, a tree's base, or one of its limbs.
HX_INLINE int hx_block_part(const hx_groups *groups, hx_side side) {
    return side.kind == HX_SIDE_LOOSE ? side.index : groups->tree_parts.items[side.tree];
}

HX_INLINE int hx_limb_part(const hx_solver *solver, hx_side side) {
    return hx_block_part(solver->groups, side) + 1 +
           hx_side_tree(solver, side)->links[side.index].limb;
}

HX_INLINE int hx_limb_length(const hx_solver *solver, hx_side side) {
    return side.kind == HX_SIDE_LINK ? limb_of(hx_side_tree(solver, side), side.index)->count : 0;
}

#define hx_place_nodes HX_VARIANT(hx_place_nodes)
#define hx_side_rank HX_VARIANT(hx_side_rank)
#define hx_add_side_terms HX_VARIANT(hx_add_side_terms)
#define hx_link_mobility HX_VARIANT(hx_link_mobility)
#define hx_block_between HX_VARIANT(hx_block_between)
#define hx_clear_group HX_VARIANT(hx_clear_group)
#define hx_add_weights HX_VARIANT(hx_add_weights)
#define hx_add_impulses HX_VARIANT(hx_add_impulses)
#define hx_factor_group HX_VARIANT(hx_factor_group)
#define hx_forward_substitute HX_VARIANT(hx_forward_substitute)
#define hx_correct_group HX_VARIANT(hx_correct_group)
#define hx_trace_path HX_VARIANT(hx_trace_path)
#define hx_add_joint_impulse HX_VARIANT(hx_add_joint_impulse)
#define hx_add_swept_row HX_VARIANT(hx_add_swept_row)
#define hx_solved_spin HX_VARIANT(hx_solved_spin)
#define hx_measure_joint HX_VARIANT(hx_measure_joint)
#define hx_add_tangent HX_VARIANT(hx_add_tangent)
#define hx_refine_groups HX_VARIANT(hx_refine_groups)
#define hx_stiffen_joint HX_VARIANT(hx_stiffen_joint)

// ---- group_nodes.c

// Once the trees have their arrays.
void hx_place_nodes(hx_solver *solver);

// The rank of a loose body, or of a link's base, or -1.
int hx_side_rank(const hx_solver *solver, hx_side side);

// Adds the terms of a probe on a side of a joint.
void hx_add_side_terms(const hx_solver *solver, hx_side side, hx_probe probe, hx_node_terms *terms);

// No less than the speed that a unit force at a point would give it, and the spin that a unit
// torque would, were there no joints.
typedef struct hx_mobility {
    double linear, angular;
} hx_mobility;

hx_mobility hx_link_mobility(const hx_solver *solver, hx_side side, hexa_vec3 point);

HX_INLINE hx_mobility hx_side_mobility(const hx_solver *solver, hx_side side, int rank,
                                       hexa_vec3 point) {
    if (side.kind != HX_SIDE_LOOSE) {
        return side.kind == HX_SIDE_LINK ? hx_link_mobility(solver, side, point)
                                         : (hx_mobility){0, 0};
    }
    const hx_group_node *node = &solver->groups->nodes.items[rank];
    hexa_vec3 arm = vec_sub(point, node->body->spin_factor.origin);
    double own = node->body->linear_factor * node->body->linear_factor;
    return (hx_mobility){own + vec_dot(arm, arm) * node->turning_mobility, node->turning_mobility};
}

// ---- group_factor.c

// The block of a node and a later neighbour.
hx_block *hx_block_between(const hx_groups *groups, int rank, int later);

// Starts a group's matrix and impulses afresh, from its bodies and trees.
void hx_clear_group(hx_groups *groups, const hx_group *group);

// Adds J' weights J to the matrix, and J' impulses to the impulses.
void hx_add_weights(hx_groups *groups, const hx_node_terms *terms, const hexa_inertia *weights);
void hx_add_impulses(hx_groups *groups, const hx_node_terms *terms, hexa_vec3 impulses);

void hx_factor_group(hx_groups *groups, const hx_group *group);

// Whitens the nodes' impulses by a group's factor.
void hx_forward_substitute(hx_groups *groups, const hx_group *group);

// Solves for the nodes' impulses, and adds the answer to their changes.
void hx_correct_group(hx_groups *groups, const hx_group *group);

// Gives a row the path of these terms.
void hx_trace_path(hx_solver *solver, const hx_node_terms *terms, hx_contact_row *row);

// ---- group_assembly.c

// Adds an impulse on B at the anchor, and against A, to the nodes' impulses.
void hx_add_joint_impulse(hx_solver *solver, int joint, hx_spatial impulse);

// ---- joint_rows.c

// Leaves a row to the sweeps, which start from `force`.
void hx_add_swept_row(hx_solver *solver, int index, double force);

// The spin that the last pass gave to one of a joint's sides.
hexa_vec3 hx_solved_spin(const hx_solver *solver, int joint, int end);

// Finds a joint's change of motion, its rows' forces and their sum.
void hx_measure_joint(hx_solver *solver, int joint);

// ---- curved_stops.c

// Gives a joint another tangent if it was about to slip past those that it has, and tells whether
// so.
bool hx_add_tangent(hx_solver *solver, int index);

// ---- refinement.c

void hx_refine_groups(hx_solver *solver);

// ---- stiffness.c

// Whether a joint needs geometric stiffness under a load. If `apply`, it adds that to the matrix.
bool hx_stiffen_joint(hx_solver *solver, int joint, double load, bool apply);

#endif
