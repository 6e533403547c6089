// The joints' rows in a solve: putting them into their groups' matrices, updating their active set,
// and refining the answer.
#include "dynamics/group_work.h"

// A row's weight, step * gain, is at most this many times the mass that it moves. More would leave
// too few digits for the motions that it does not hold.
#define MOST_RIGIDITY 1e11
#define YIELDING_RIGIDITY 1e7 // for a drive that presses on a stop

// A row that has changed its piece this often in one solve is left to the sweeps, which cannot
// cycle; and from this pass on, so is any row that would change.
#define MOST_FLIPS 3
#define FLIPPING_PASSES 12

#define SPEED_SLACK 1e-9 // m/s or rad/s, by which a speed must leave a bound
#define SWEPT_SLACK 1e-4 // the same in a group that contacts push on, which leave a residue
#define SNATCH 1.5       // times the load that a joint was stiffened for, which takes another pass
#define MOST_CURVE 1.0   // rad a step; a faster turn is not corrected for

static const hx_joint_input *joint_at(const hx_solver *solver, int index) {
    return &solver->problem->joints->items[index];
}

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

static void begin_joint(hx_solver *solver, int index) {
    hx_groups *groups = solver->groups;
    const hx_joint_input *joint = joint_at(solver, index);
    hx_joint_progress *progress = &groups->joints.items[index];
    for (int end = 0; end < 2; end++) {
        int rank = hx_side_rank(solver, joint->sides[end]);
        if (rank >= 0) {
            groups->nodes.items[rank].joint_count++;
            progress->group = groups->nodes.items[rank].group;
        }
    }
    progress->swept = groups->plan->over_budget && groups->plan->swept.items[index];
    progress->load = joint->load;
    progress->free = spatial_add(spatial_sub(free_motion(solver, joint->sides[1], joint->anchor),
                                             free_motion(solver, joint->sides[0], joint->anchor)),
                                 joint->carried);
    for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++) {
        hx_row *row = &solver->problem->joints->rows[i];
        groups->rows.items[i] = (hx_row_progress){row->law, 0, -1};
        groups->rows.items[i].law.speed -= hx_row_speed(row, &progress->free);
        row->side = (signed char)first_side(&row->law, row->side);
        if (progress->swept && row->law.lower < row->law.upper) {
            add_swept_row(solver, i,
                          row->role == HX_ROW_LOCK ? hx_row_speed(row, &joint->last_load) : 0);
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

// ---- Assembly

// The terms of up to three wrenches that act on B at the anchor, and against A.
static void find_terms(const hx_solver *solver, const hx_joint_input *joint,
                       const hx_spatial wrenches[3], hx_node_terms *terms) {
    hx_axes forces = {wrenches[0].linear, wrenches[1].linear, wrenches[2].linear, joint->anchor};
    hx_axes torques = {wrenches[0].angular, wrenches[1].angular, wrenches[2].angular, vec_zero()};
    terms->count = 0;
    hx_add_side_terms(solver, joint->sides[1], (hx_probe){&forces, &torques}, terms);
    forces = axes_reversed(&forces);
    torques = axes_reversed(&torques);
    hx_add_side_terms(solver, joint->sides[0], (hx_probe){&forces, &torques}, terms);
}

static void apply_impulse(hx_solver *solver, const hx_joint_input *joint, hx_spatial impulse) {
    if (vec_largest(impulse.angular) + vec_largest(impulse.linear) != 0) {
        hx_node_terms terms;
        find_terms(solver, joint, (hx_spatial[3]){impulse}, &terms);
        hx_add_impulses(solver->groups, &terms, (hexa_vec3){1, 0, 0});
    }
}

// Adds up to three rows that are on their slopes.
static void add_sloped_rows(hx_solver *solver, const hx_joint_input *joint, const int *indices,
                            int count) {
    const hx_row *rows = solver->problem->joints->rows;
    hx_spatial wrenches[3] = {0};
    for (int k = 0; k < count; k++) {
        hx_add_row_load(&wrenches[k], &rows[indices[k]], 1);
    }
    hx_node_terms terms;
    find_terms(solver, joint, wrenches, &terms);
    hexa_vec3 mobility = hx_terms_mobility(&terms);
    const double mobilities[3] = {mobility.x, mobility.y, mobility.z};
    double step = solver->problem->pace.step;
    double weights[3] = {0};
    double impulses[3] = {0};
    for (int k = 0; k < count; k++) {
        hx_force_law *law = &solver->groups->rows.items[indices[k]].law;
        double most = rows[indices[k]].yields ? YIELDING_RIGIDITY : MOST_RIGIDITY;
        if (step * law->gain * mobilities[k] > most) {
            law->gain = most / (step * mobilities[k]);
        }
        weights[k] = step * law->gain;
        impulses[k] = weights[k] * law->speed;
    }
    hx_add_weights(solver->groups, &terms, (hexa_vec3){weights[0], weights[1], weights[2]});
    hx_add_impulses(solver->groups, &terms, (hexa_vec3){impulses[0], impulses[1], impulses[2]});
}

static void assemble_joint(hx_solver *solver, const hx_joint_input *joint) {
    hx_spatial bounded = {0}; // the impulse of the rows that are at a bound
    int sloped[3];
    int count = 0;
    for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++) {
        const hx_row *row = &solver->problem->joints->rows[i];
        if (solver->groups->rows.items[i].swept >= 0) {
            continue;
        }
        if (row->side != 0) {
            hx_add_row_load(&bounded, row,
                            solver->problem->pace.step * piece_force(&row->law, row->side, 0));
            continue;
        }
        sloped[count++] = i;
        if (count == 3) {
            add_sloped_rows(solver, joint, sloped, count);
            count = 0;
        }
    }
    if (count > 0) {
        add_sloped_rows(solver, joint, sloped, count);
    }
    apply_impulse(solver, joint, bounded);
}

static void build_swept_row(hx_solver *solver, const hx_joint_input *joint, int index) {
    hx_contact_row *swept = &solver->contacts.items[solver->groups->rows.items[index].swept];
    hx_spatial wrenches[3] = {0};
    hx_node_terms terms;
    hx_add_row_load(&wrenches[0], &solver->problem->joints->rows[index], 1);
    find_terms(solver, joint, wrenches, &terms);
    hx_trace_path(solver, &terms, swept);
    double response = swept->softness + hx_terms_mobility(&terms).x / MOST_RIGIDITY;
    for (int i = swept->path_first; i < swept->path_first + swept->path_count; i++) {
        response += six_dot(&solver->paths.items[i].rows[0], &solver->paths.items[i].rows[0]);
    }
    swept->cone.normal = response;
    swept->cone.inverse_normal = 1 / response;
    swept->tolerance = settled_speed(solver->problem) / response;
    push(solver, swept, swept->impulse);
}

static hx_group *group_of(const hx_solver *solver, int joint) {
    return &solver->groups->groups.items[solver->groups->joints.items[joint].group];
}

static void build_swept_rows(hx_solver *solver) {
    for (int j = 0; j < solver->problem->joints->count; j++) {
        const hx_joint_input *joint = joint_at(solver, j);
        int end = group_of(solver, j)->stale ? joint->first_row + joint->row_count : 0;
        for (int i = joint->first_row; i < end; i++) {
            if (solver->groups->rows.items[i].swept >= 0) {
                build_swept_row(solver, joint, i);
            }
        }
    }
}

void hx_factor_groups(hx_solver *solver) {
    hx_groups *groups = solver->groups;
    for (hx_group *group = groups->groups.items;
         group < groups->groups.items + groups->groups.count; group++) {
        if (group->stale) {
            hx_clear_group(groups, group);
        }
    }
    for (int j = 0; j < solver->problem->joints->count; j++) {
        hx_group *group = group_of(solver, j);
        if (group->stale) {
            assemble_joint(solver, joint_at(solver, j));
            group->stiffened |= hx_stiffen_joint(solver, j, groups->joints.items[j].load, true);
            solver->report.work++;
        }
    }
    for (int i = 0; i < groups->groups.count; i++) {
        if (groups->groups.items[i].stale) {
            hx_factor_group(groups, &groups->groups.items[i]);
            hx_forward_substitute(groups, &groups->groups.items[i]);
        }
    }
    if (solver->contacts.count > solver->problem->contact_count) {
        build_swept_rows(solver);
    }
}

// ---- The active set

// What the last pass did to a side's motion at a point.
static hx_spatial side_change(const hx_solver *solver, hx_side side, hexa_vec3 point) {
    hx_spatial change = {0};
    if (side.kind == HX_SIDE_LOOSE) {
        change = loose_change(solver, side.index);
        point = vec_sub(point, solver->problem->bodies[side.index].spin_factor.origin);
    } else if (side.kind == HX_SIDE_LINK) {
        const hx_tree_work *work = &solver->trees.items[side.tree];
        change = work->base_change;
        point = vec_sub(point, work->placed.center);
        for (int i = side.index; i > 0; i = work->tree->links[i].parent) {
            change = spatial_add(
                change, spatial_scale(work->placed.links[i].axis, work->joints[i - 1].change));
        }
    }
    return (hx_spatial){change.angular, spatial_at(change, point)};
}

// Finds the forces of a joint's rows, on their present pieces.
static void measure_joint(hx_solver *solver, int index) {
    const hx_joint_input *joint = joint_at(solver, index);
    hx_joint_progress *progress = &solver->groups->joints.items[index];
    progress->change = spatial_sub(side_change(solver, joint->sides[1], joint->anchor),
                                   side_change(solver, joint->sides[0], joint->anchor));
    for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++) {
        hx_row *row = &solver->problem->joints->rows[i];
        const hx_row_progress *own = &solver->groups->rows.items[i];
        row->force =
            own->swept >= 0
                ? solver->contacts.items[own->swept].impulse.x / solver->problem->pace.step
                : bounded_force(&own->law, row->side, hx_row_speed(row, &progress->change));
    }
}

// Tells whether any row left its piece.
static bool revise_rows(hx_solver *solver, int index) {
    const hx_joint_input *joint = joint_at(solver, index);
    const hx_spatial *change = &solver->groups->joints.items[index].change;
    double slack = group_of(solver, index)->swept ? SWEPT_SLACK : SPEED_SLACK;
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
        row->side = (signed char)left.side;
        if (own->flips++ >= MOST_FLIPS || solver->report.passes >= FLIPPING_PASSES) {
            add_swept_row(solver, i, row->force);
        }
    }
    return revised;
}

static hx_spatial total_wrench(const hx_solver *solver, const hx_joint_input *joint) {
    hx_spatial wrench = {0};
    for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++) {
        const hx_row *row = &solver->problem->joints->rows[i];
        hx_add_row_load(&wrench, row, row->force);
    }
    return wrench;
}

// Tells whether a joint's force has outgrown its stiffness.
static bool is_snatched(hx_solver *solver, int index) {
    double *load = &solver->groups->joints.items[index].load;
    double force = hexa_vec3_length(total_wrench(solver, joint_at(solver, index)).linear);
    if (force > SNATCH * *load && hx_stiffen_joint(solver, index, force, false)) {
        *load = force;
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
        solver->groups->groups.items[i].stale = solver->groups->groups.items[i].revised = false;
    }
    for (int j = 0; j < solver->problem->joints->count; j++) {
        measure_joint(solver, j);
        group_of(solver, j)->revised |= revise_rows(solver, j);
    }
    for (int j = 0; j < solver->problem->joints->count; j++) {
        hx_group *group = group_of(solver, j);
        group->stale |= group->revised || is_snatched(solver, j);
    }
    return share_staleness(solver);
}

// ---- Refinement

static hexa_vec3 capped_spin(hexa_vec3 spin, double step) {
    double square = vec_dot(spin, spin) * step * step;
    return square > MOST_CURVE * MOST_CURVE ? vec_scale(spin, MOST_CURVE / sqrt(square)) : spin;
}

// The acceleration of B's anchor as A sees it, were the bodies to keep these velocities.
static hexa_vec3 anchor_curvature(const hx_solver *solver, const hx_joint_input *joint,
                                  const hexa_vec3 spins[2], hexa_vec3 slide) {
    double step = solver->problem->pace.step;
    hexa_vec3 sum =
        joint->pinned ? vec_zero() : vec_scale(vec_cross(capped_spin(spins[0], step), slide), -2);
    for (int end = 0; end < 2; end++) {
        if (joint->sides[end].kind == HX_SIDE_LOOSE) {
            const hx_loose_body *body = &solver->problem->bodies[joint->sides[end].index];
            hexa_vec3 arm = vec_sub(joint->anchor, body->spin_factor.origin);
            sum = vec_add_scaled(sum, centripetal(capped_spin(spins[end], step), arm), 2 * end - 1);
        }
    }
    return sum;
}

// How much faster the new velocities take the anchors apart than the old ones would have.
static hexa_vec3 unforeseen_drift(const hx_solver *solver, int index) {
    const hx_joint_input *joint = joint_at(solver, index);
    const hx_joint_progress *progress = &solver->groups->joints.items[index];
    hexa_vec3 spins[2] = {joint->spin[0], joint->spin[1]};
    for (int end = 0; end < 2; end++) {
        hx_side side = joint->sides[end];
        if (side.kind == HX_SIDE_LOOSE) {
            spins[end] = vec_add(solver->problem->bodies[side.index].angular,
                                 loose_change(solver, side.index).angular);
        }
    }
    hexa_vec3 slide = vec_add(progress->free.linear, progress->change.linear);
    return vec_scale(vec_sub(anchor_curvature(solver, joint, spins, slide),
                             anchor_curvature(solver, joint, joint->spin, joint->slide)),
                     solver->problem->pace.step / 2);
}

// Whether the rows are all that acts on it, so that what the solution lacks can be told.
static bool has_residual(const hx_group *group) {
    return !group->swept && !group->stiffened;
}

static void refine_joint(hx_solver *solver, int index) {
    const hx_joint_input *joint = joint_at(solver, index);
    hx_spatial wrench =
        has_residual(group_of(solver, index)) ? total_wrench(solver, joint) : (hx_spatial){0};
    if (joint->follows_curve && !solver->groups->joints.items[index].swept) {
        hexa_vec3 drift = unforeseen_drift(solver, index);
        for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++) {
            const hx_row *row = &solver->problem->joints->rows[i];
            hx_force_law *law = &solver->groups->rows.items[i].law;
            if (row->role == HX_ROW_LOCK && !row->angular) {
                double speed = -vec_dot(row->axis, drift);
                law->speed += speed;
                hx_add_row_load(&wrench, row, law->gain * speed);
            }
        }
    }
    apply_impulse(solver, joint, spatial_scale(wrench, solver->problem->pace.step));
}

// One more solve with the same factor. It wins back the digits that stiff rows cost, and bends the
// anchors' paths by the spins that were found.
static void refine(hx_solver *solver) {
    hx_groups *groups = solver->groups;
    for (int rank = 0; rank < groups->nodes.count; rank++) {
        const hx_group_node *node = &groups->nodes.items[rank];
        groups->impulses[rank] = (hx_six){{0}};
        if (has_residual(&groups->groups.items[node->group])) {
            groups->impulses[rank] = groups->initial.items[rank];
            six_add_scaled(&groups->impulses[rank], &node->solution, -1);
        }
    }
    for (int j = 0; j < solver->problem->joints->count; j++) {
        refine_joint(solver, j);
    }
    hx_correct_solution(groups);
    for (int i = 0; i < solver->problem->tree_count; i++) {
        if (solver->trees.items[i].group >= 0) {
            hx_back_substitute_tree(&solver->trees.items[i], true);
        }
    }
    for (int j = 0; j < solver->problem->joints->count; j++) {
        measure_joint(solver, j);
    }
}

void hx_finish_groups(hx_solver *solver, bool settled) {
    if (settled) {
        refine(solver);
    }
    const hx_joint_set *set = solver->problem->joints;
    for (int i = 0; solver->contacts.count > solver->problem->contact_count && i < set->row_count;
         i++) {
        const hx_row_progress *own = &solver->groups->rows.items[i];
        if (own->swept >= 0) {
            const hx_contact_row *swept = &solver->contacts.items[own->swept];
            int side = (swept->impulse.x >= swept->upper) - (swept->impulse.x <= swept->lower);
            set->rows[i].side = (signed char)side;
            set->rows[i].force = hx_clamp(set->rows[i].force, own->law.lower, own->law.upper);
        }
    }
}
