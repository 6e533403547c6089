// The stages of a solve that deal with joints between bodies. Only the scalar build has them.
//
// A group is what joints connect. Its unknowns come in nodes of six: a loose body's change of
// velocity, or the whitened impulses of a tree's base or of part of a limb that a joint holds. A
// row on the slope of its law adds step * gain * J'J to the group's mass matrix, which so stays
// positive definite: redundant rows need no care. The matrix is factored by sparse block Cholesky.
// A contact's whitened rows are then zero but on the path from its own nodes to the last, so it
// feels the whole mechanism exactly and costs little.
#ifndef HEXA_DYNAMICS_GROUPS_H
#define HEXA_DYNAMICS_GROUPS_H

#include "dynamics/solver_work.h"

#ifndef HX_LANES
#define hx_plan_groups HX_VARIANT(hx_plan_groups)
#define hx_groups_destroy HX_VARIANT(hx_groups_destroy)
#define hx_side_group HX_VARIANT(hx_side_group)
#define hx_group_is_stale HX_VARIANT(hx_group_is_stale)
#define hx_move_group HX_VARIANT(hx_move_group)
#define hx_route_through_groups HX_VARIANT(hx_route_through_groups)
#define hx_back_substitute_groups HX_VARIANT(hx_back_substitute_groups)
#define hx_factor_groups HX_VARIANT(hx_factor_groups)
#define hx_begin_groups HX_VARIANT(hx_begin_groups)
#define hx_finish_groups HX_VARIANT(hx_finish_groups)
#define hx_revise_groups HX_VARIANT(hx_revise_groups)
#endif

// ---- group_plan.c

// Numbers and orders the nodes. Returns how many there are, or -1 if memory ran out.
int hx_plan_groups(hx_solver *solver);
void hx_groups_destroy(hx_groups *groups); // takes null

// ---- group_nodes.c

// A side's group, or -1, which is never stale.
int hx_side_group(const hx_solver *solver, hx_side side);
bool hx_group_is_stale(const hx_solver *solver, int group);

// Notes that the sweeps push on a group in this pass. Takes -1.
void hx_move_group(hx_solver *solver, int group);

// Replaces those of a contact's terms that lie on nodes by the terms of their path.
void hx_route_through_groups(hx_solver *solver, const hx_contact_input *contact,
                             hx_contact_row *row);

// ---- group_factor.c

// Gives each node the change that it has come to, and the trees their whitened impulses.
void hx_back_substitute_groups(hx_solver *solver);

// ---- group_assembly.c

void hx_factor_groups(hx_solver *solver); // those that are stale

// ---- joint_rows.c

void hx_begin_groups(hx_solver *solver);

// Refines a solution that has `settled`, and gives the groups' loose bodies their velocities.
void hx_finish_groups(hx_solver *solver, bool settled);

// ---- active_set.c

// Updates the rows' active set, and makes each group and its trees stale together. Tells whether
// any is.
bool hx_revise_groups(hx_solver *solver);

#endif
