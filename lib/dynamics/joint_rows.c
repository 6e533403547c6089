// The joints' rows in a solve: their start, their forces and their end.
#include "dynamics/group_work.h"

void hx_add_swept_row(hx_solver *solver, int index, double force) {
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
    hx_row *rows = solver->problem->joints->rows + joint->first_row;
    hx_row_progress *own = groups->rows.items + joint->first_row;
    int count = joint->row_count;
    for (int i = 0; i < count; i++) {
        const hx_force_law *law = &rows[i].law;
        own[i] = (hx_row_progress){{law->speed - hx_row_speed(&rows[i], &progress->free), law->gain,
                                    law->lower, law->upper},
                                   0,
                                   -1};
        rows[i].side =
            (signed char)(rows[i].role == HX_ROW_LOCK ? 0 : first_side(law, rows[i].side));
    }
    for (int i = 0; progress->swept && i < count; i++) {
        if (rows[i].law.lower < rows[i].law.upper) {
            bool pins = rows[i].role == HX_ROW_LOCK && !rows[i].angular;
            hx_add_swept_row(solver, joint->first_row + i,
                             pins ? vec_dot(rows[i].axis, joint->last_force) : 0);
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
        change = spatial_add(
            change, spatial_scale(link_axis(&work->placed, i), work->joints[i - 1].change));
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

hexa_vec3 hx_solved_spin(const hx_solver *solver, int joint, int end) {
    const hx_joint_input *input = hx_joint_at(solver, joint);
    return vec_add(free_motion(solver, input->sides[end], input->anchor).angular,
                   end_change(solver, input, &solver->groups->joints.items[joint], end).angular);
}

void hx_measure_joint(hx_solver *solver, int joint) {
    const hx_joint_input *input = hx_joint_at(solver, joint);
    hx_joint_progress *progress = &solver->groups->joints.items[joint];
    hx_spatial change =
        spatial_sub(end_change(solver, input, progress, 1), end_change(solver, input, progress, 0));
    hx_spatial wrench = {0};
    hx_row *rows = solver->problem->joints->rows + input->first_row;
    const hx_row_progress *own = solver->groups->rows.items + input->first_row;
    progress->change = change;
    for (int i = 0, count = input->row_count; i < count; i++) {
        const hx_force_law *law = &own[i].law;
        double force;
        if (own[i].swept >= 0) {
            force = solver->contacts.items[own[i].swept].impulse.x * solver->problem->pace.rate;
        } else if (rows[i].side == 0) {
            force = law->gain * (law->speed - hx_row_speed(&rows[i], &progress->change));
            force = hx_clamp(force, law->lower, law->upper);
        } else {
            force = rows[i].side > 0 ? law->upper : law->lower;
        }
        rows[i].force = force;
        if (force != 0) {
            hx_add_row_load(&wrench, &rows[i], force);
        }
    }
    progress->wrench = wrench;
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
