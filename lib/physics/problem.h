// An island as a solver's problem, while it is built, solved and read back.
#ifndef HEXA_PHYSICS_PROBLEM_H
#define HEXA_PHYSICS_PROBLEM_H

#include "dynamics/joints.h"
#include "physics/body.h"

#define HX_MAX_ROWS 30 // of a joint; on each of six axes: two limits, a drive, damping and friction

// Scratch, which each island of a substep uses in turn.
typedef struct hx_island_problem {
    hx_pace pace;
    bool on_ode;
    HX_ARRAY(hx_tree_input) trees;
    HX_ARRAY(hx_loose_body) bodies;
    HX_ARRAY(hx_contact_input) contacts;
    int twist_count;
    HX_ARRAY(hx_joint_input) joints;
    HX_ARRAY(hx_row) rows;
    double supplied; // J, at most, that its motors, springs and moving surfaces have given it
} hx_island_problem;

// Once the island's bodies and trees have been listed.
static inline hx_side hx_side_of(const hx_body *body) {
    if (!hx_body_is_movable(body)) {
        return (hx_side){HX_SIDE_NONE, 0, 0};
    }
    return body->reduced ? (hx_side){HX_SIDE_LINK, body->link, body->root->solver_index}
                         : (hx_side){HX_SIDE_LOOSE, body->solver_index, 0};
}

// Starts a joint with no rows, and makes room for HX_MAX_ROWS. Null if memory ran out.
static inline hx_joint_input *hx_open_joint(hx_island_problem *problem, const hx_body *a,
                                            const hx_body *b) {
    if (!HX_RESERVE(problem->joints, problem->joints.count + 1) ||
        !HX_RESERVE(problem->rows, problem->rows.count + HX_MAX_ROWS)) {
        return NULL;
    }
    hx_joint_input *joint = &problem->joints.items[problem->joints.count++];
    joint->sides[0] = hx_side_of(a);
    joint->sides[1] = hx_side_of(b);
    joint->first_row = problem->rows.count;
    joint->row_count = 0;
    joint->curved = (hx_curved_stop){0};
    return joint;
}

#endif
