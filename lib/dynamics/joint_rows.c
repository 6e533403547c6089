// The joints' rows in a solve: their start, their active set and their end.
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

#define FAST_TURN 0.07 // rad a step, at which a joint can slip past a curved stop
#define PARALLEL 0.97  // the cosine between two tangents
#define MOST_TANGENTS 8
#define MISS 0.01  // rad, by which it must do so to be given another tangent
#define NET_FILL 4 // blocks for each node; a chain has one, and a loop two
#define SNATCH 1.2 // times the load that a joint was stiffened for, which takes another pass

static void add_swept_row(hx_solver *solver, int index, double force) {
    hx_row_progress *row = &solver->groups->rows.items[index];
    if (!HX_RESERVE_LANES(solver->contacts, solver->contacts.count + 1)) {
        solver->report.out_of_memory = true;
        return;
    }
    double step = solver->problem->pace.step;
    hx_contact_row swept = {.free_speed.x = -row->law.speed,
                            .impulse.x = step * hx_clamp(force, row->law.lower, row->law.upper),
                            .softness = 1 / (step * row->law.gain),
                            .lower = step * row->law.lower,
                            .upper = step * row->law.upper};
    row->swept = solver->contacts.count;
    HX_PUT(solver->contacts, swept);
}

static void find_ends(hx_solver *solver, const hx_joint_input *joint, hx_joint_progress *progress) {
    progress->rigid = joint->sides[0].kind != HX_SIDE_LINK && joint->sides[1].kind != HX_SIDE_LINK;
    for (int end = 0; end < 2; end++) {
        progress->ranks[end] = hx_side_rank(solver, joint->sides[end]);
        progress->arms[end] = vec_zero();
        if (progress->ranks[end] >= 0) {
            hx_group_node *node = &solver->groups->nodes.items[progress->ranks[end]];
            node->joint_count++;
            progress->group = node->group;
            if (node->body) {
                progress->arms[end] = vec_sub(joint->anchor, node->body->spin_factor.origin);
            }
        }
    }
}

static void begin_joint(hx_solver *solver, int index) {
    hx_groups *groups = solver->groups;
    const hx_joint_input *joint = hx_joint_at(solver, index);
    hx_joint_progress *progress = &groups->joints.items[index];
    find_ends(solver, joint, progress);
    progress->swept = groups->plan->over_budget && groups->plan->swept.items[index];
    progress->tangents = 0;
    progress->end_row = joint->first_row + joint->row_count + HX_SPARE_ROWS;
    progress->load = joint->load;
    progress->free = spatial_add(spatial_sub(free_motion(solver, joint->sides[1], joint->anchor),
                                             free_motion(solver, joint->sides[0], joint->anchor)),
                                 joint->carried);
    for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++) {
        hx_row *row = &solver->problem->joints->rows[i];
        groups->rows.items[i] = (hx_row_progress){row->law, 0, -1};
        groups->rows.items[i].law.speed -= hx_row_speed(row, &progress->free);
        row->side = (signed char)(row->role == HX_ROW_LOCK ? 0 : first_side(&row->law, row->side));
        if (progress->swept && row->law.lower < row->law.upper) {
            bool pins = row->role == HX_ROW_LOCK && !row->angular;
            add_swept_row(solver, i, pins ? vec_dot(row->axis, joint->last_force) : 0);
        }
    }
}

void hx_begin_groups(hx_solver *solver) {
    hx_place_nodes(solver);
    solver->report.swept_loops = solver->groups->plan->over_budget;
    for (int i = 0; i < solver->problem->joints->count; i++) {
        begin_joint(solver, i);
    }
}

static hx_spatial link_change(const hx_tree_work *work, int link, hexa_vec3 point) {
    hx_spatial change = work->base_change;
    for (int i = link; i > 0; i = work->tree->links[i].parent) {
        change = spatial_add(change,
                             spatial_scale(work->placed.links[i].axis, work->joints[i - 1].change));
    }
    return (hx_spatial){change.angular, spatial_at(change, vec_sub(point, work->placed.center))};
}

// What the last pass did to the motion of one of a joint's sides, at the anchor.
HX_INLINE hx_spatial end_change(const hx_solver *solver, const hx_joint_input *joint,
                                const hx_joint_progress *progress, int end) {
    hx_side side = joint->sides[end];
    if (side.kind == HX_SIDE_LOOSE) {
        hx_spatial change =
            six_to_spatial(&solver->groups->nodes.items[progress->ranks[end]].change);
        return (hx_spatial){change.angular, spatial_at(change, progress->arms[end])};
    }
    return side.kind == HX_SIDE_LINK
               ? link_change(&solver->trees.items[side.tree], side.index, joint->anchor)
               : (hx_spatial){vec_zero(), vec_zero()};
}

void hx_measure_joint(hx_solver *solver, int joint) {
    const hx_joint_input *input = hx_joint_at(solver, joint);
    hx_joint_progress *progress = &solver->groups->joints.items[joint];
    hx_spatial change =
        spatial_sub(end_change(solver, input, progress, 1), end_change(solver, input, progress, 0));
    hx_spatial wrench = {0};
    hx_row *rows = solver->problem->joints->rows + input->first_row;
    const hx_row_progress *own = solver->groups->rows.items + input->first_row;
    for (int i = 0; i < input->row_count; i++) {
        double speed = hx_row_speed(&rows[i], &change);
        double force = own[i].law.gain * (own[i].law.speed - speed);
        if (own[i].swept >= 0) {
            force = solver->contacts.items[own[i].swept].impulse.x * solver->problem->pace.rate;
        } else if (rows[i].role != HX_ROW_LOCK) {
            force = bounded_force(&own[i].law, rows[i].side, speed);
        }
        rows[i].force = force;
        if (force != 0) {
            hx_add_row_load(&wrench, &rows[i], force);
        }
    }
    progress->change = change;
    progress->wrench = wrench;
}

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
    for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++) {
        hx_row *row = &solver->problem->joints->rows[i];
        hx_row_progress *own = &solver->groups->rows.items[i];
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
            add_swept_row(solver, i, row->law.upper < HEXA_UNLIMITED ? row->force : 0);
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

// Two stops that are almost parallel would meet far off, and fling the joint there. So a tangent
// takes the place of any such row, and else a spare one.
static int find_tangent_place(const hx_solver *solver, hx_joint_input *joint, hexa_vec3 axis) {
    for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++) {
        const hx_row *row = &solver->problem->joints->rows[i];
        if (row->role == HX_ROW_HARD_STOP && row->angular && vec_dot(row->axis, axis) > PARALLEL &&
            solver->groups->rows.items[i].swept < 0) {
            return i;
        }
    }
    return joint->first_row + joint->row_count++;
}

// Tells whether the joint was about to slip past its curved stop's row.
static bool add_tangent(hx_solver *solver, int index) {
    hx_joint_input *joint = &solver->problem->joints->items[index];
    hx_joint_progress *progress = &solver->groups->joints.items[index];
    const hx_pace *pace = &solver->problem->pace;
    hexa_vec3 turn =
        vec_scale(vec_add(progress->free.angular, progress->change.angular), pace->step);
    if (!joint->curved.aim || vec_dot(turn, turn) < FAST_TURN * FAST_TURN ||
        progress->tangents == MOST_TANGENTS ||
        joint->first_row + joint->row_count == progress->end_row || progress->swept) {
        return false;
    }
    hexa_vec3 spins[2];
    for (int end = 0; end < 2; end++) {
        spins[end] = vec_add(free_motion(solver, joint->sides[end], joint->anchor).angular,
                             end_change(solver, joint, progress, end).angular);
    }
    hx_row row = joint->curved.aim(joint->curved.owner, spins, pace);
    hx_force_law law = row.law;
    law.speed -= hx_row_speed(&row, &progress->free);
    if (pace->step * (law.speed - hx_row_speed(&row, &progress->change)) < MISS) {
        return false;
    }
    int at = find_tangent_place(solver, joint, row.axis);
    row.side = 0;
    solver->problem->joints->rows[at] = row;
    solver->groups->rows.items[at] = (hx_row_progress){law, 0, -1};
    progress->tangents++;
    return true;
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
            group->revised |= revise_rows(solver, j) || add_tangent(solver, j);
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

// The next solve starts from the piece on which the sweeps left a row.
static void finish_swept_rows(hx_solver *solver, const hx_joint_input *joint) {
    const hx_joint_set *set = solver->problem->joints;
    for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++) {
        const hx_row_progress *own = &solver->groups->rows.items[i];
        if (own->swept >= 0) {
            const hx_contact_row *swept = &solver->contacts.items[own->swept];
            int side = (swept->impulse.x >= swept->upper) - (swept->impulse.x <= swept->lower);
            set->rows[i].side = (signed char)side;
            set->rows[i].force = hx_clamp(set->rows[i].force, own->law.lower, own->law.upper);
        }
    }
}

void hx_finish_groups(hx_solver *solver, bool settled) {
    if (settled) {
        hx_refine_groups(solver);
    }
    bool any_swept = solver->contacts.count > solver->problem->contact_count;
    for (int j = 0; any_swept && j < solver->problem->joints->count; j++) {
        finish_swept_rows(solver, hx_joint_at(solver, j));
    }
    for (int rank = 0; rank < solver->groups->nodes.count; rank++) {
        const hx_group_node *node = &solver->groups->nodes.items[rank];
        hx_spatial change = six_to_spatial(&node->change);
        if (node->body) {
            node->body->angular = vec_add(node->body->angular, change.angular);
            node->body->linear = vec_add(node->body->linear, change.linear);
        }
    }
}
