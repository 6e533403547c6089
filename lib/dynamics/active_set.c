// Which piece of its law each joint's row is on, and which groups so need another pass.
#include "dynamics/group_work.h"

// A row that has changed its piece this often in one solve is left to the sweeps, which cannot
// cycle; and from this pass on, so is any row that would change.
#define MOST_FLIPS 5
#define FLIPPING_PASSES 12
#define TUG_PASS 2 // in which ropes are tightened ahead of a tug

#define SPEED_SLACK 1e-9 // m/s or rad/s, by which a speed must leave a bound
#define SWEPT_SLACK 1e-4 // the same at first in a group that contacts push on
#define SLACK_GROWTH 300 // times the square of the passes so far
#define MOST_SLACK 0.05

#define NET_FILL 4 // blocks for each node; a chain has one, and a loop two
#define SNATCH 1.2 // times the load that a joint was stiffened for, which takes another pass

// The sweeps leave a residue, which would flip some row of a heap in every pass. So each pass is
// more lenient.
static double swept_slack(const hx_solver *solver) {
    int passes = solver->report.passes;
    return hx_min(SWEPT_SLACK * (1 + SLACK_GROWTH * passes * passes), MOST_SLACK);
}

static bool is_slack_rope(const hx_row *row) {
    return row->role == HX_ROW_HARD_STOP && !row->angular && row->side < 0;
}

// Tells whether any row left its piece.
static bool revise_rows(hx_solver *solver, int index) {
    const hx_joint_input *joint = hx_joint_at(solver, index);
    const hx_spatial *change = &solver->groups->joints.items[index].change;
    hx_group *group = hx_group_of(solver, index);
    double slack = group->swept ? swept_slack(solver) : SPEED_SLACK;
    bool revised = false;
    hx_row *rows = solver->problem->joints->rows;
    hx_row_progress *progress = solver->groups->rows.items;
    for (int i = joint->first_row, end = i + joint->row_count; i < end; i++) {
        hx_row *row = &rows[i];
        hx_row_progress *own = &progress[i];
        if (row->role == HX_ROW_LOCK || own->swept >= 0) {
            continue;
        }
        hx_departure left = leave_piece(&own->law, row->side, hx_row_speed(row, change), slack);
        if (left.distance <= 0) {
            continue;
        }
        revised = true;
        group->tug = is_slack_rope(row) ? hx_max(group->tug, left.distance) : group->tug;
        row->side = (signed char)left.side;
        // Rigid again, it would let contacts that pinch the group grow without bound.
        bool grips = left.side == 0 && row->law.upper < HEXA_UNLIMITED && group->swept;
        if (grips || own->flips++ >= MOST_FLIPS || solver->report.passes >= FLIPPING_PASSES) {
            hx_add_swept_row(solver, i, row->law.upper < HEXA_UNLIMITED ? row->force : 0);
        }
    }
    return revised;
}

// A tug passes along a string of ropes by one in each pass. Those that it is bound to reach are
// tightened ahead of it.
static void tighten_ropes(hx_solver *solver, int index) {
    const hx_joint_input *joint = hx_joint_at(solver, index);
    const hx_group *group = hx_group_of(solver, index);
    for (int i = joint->first_row; group->tug > 0 && i < joint->first_row + joint->row_count; i++) {
        hx_row *row = &solver->problem->joints->rows[i];
        if (is_slack_rope(row) && solver->groups->rows.items[i].flips == 0 &&
            -row->law.speed * (group->end - group->first) < group->tug) {
            row->side = 0;
        }
    }
}

// A net's redundant joints trade their loads in every pass, and its passes are dear.
static bool is_net(const hx_groups *groups) {
    return groups->plan->over_budget ||
           groups->plan->ordering.later.count > NET_FILL * groups->nodes.count;
}

// Tells whether a joint's force has outgrown its stiffness.
static bool is_snatched(hx_solver *solver, int index) {
    hx_joint_progress *progress = &solver->groups->joints.items[index];
    double square = vec_dot(progress->wrench.linear, progress->wrench.linear);
    double most =
        SNATCH * progress->load * (is_net(solver->groups) ? 1 + solver->report.passes : 1);
    if (square > most * most && hx_stiffen_joint(solver, index, sqrt(square), false)) {
        progress->load = sqrt(square);
        return true;
    }
    return false;
}

static bool share_staleness(hx_solver *solver) {
    hx_group *groups = solver->groups->groups.items;
    hx_tree_work *trees = solver->trees.items;
    for (int i = 0; i < solver->problem->tree_count; i++) {
        if (trees[i].stale && trees[i].group >= 0) {
            groups[trees[i].group].stale = true;
        }
    }
    for (int i = 0; i < solver->problem->tree_count; i++) {
        trees[i].stale |= hx_group_is_stale(solver, trees[i].group);
    }
    bool any = false;
    for (int i = 0; i < solver->groups->groups.count; i++) {
        any |= groups[i].stale;
    }
    return any;
}

// Rows on the wrong pieces can fight with any force, so a snatch is looked for only where none was.
bool hx_revise_groups(hx_solver *solver) {
    for (int i = 0; i < solver->groups->groups.count; i++) {
        hx_group *group = &solver->groups->groups.items[i];
        group->stale = group->revised = false;
        group->tug = 0;
    }
    for (int j = 0; j < solver->problem->joints->count; j++) {
        hx_group *group = hx_group_of(solver, j);
        if (group->moved) {
            hx_measure_joint(solver, j);
            group->revised |= revise_rows(solver, j) || hx_add_tangent(solver, j);
        }
    }
    for (int j = 0; j < solver->problem->joints->count; j++) {
        hx_group *group = hx_group_of(solver, j);
        if (solver->report.passes == TUG_PASS) {
            tighten_ropes(solver, j);
        }
        group->stale |= group->revised || (group->moved && is_snatched(solver, j));
    }
    return share_staleness(solver);
}
