// Further solves with the same factor. They win back the digits that stiff rows cost, and bend the
// anchors' paths by the spins that were found, as SHAKE does, so that a fast chain neither opens
// nor gains energy.
#include "dynamics/group_work.h"

#define MOST_ROUNDS 2
#define LEAST_DRIFT 1e-5       // m/s, that is worth a round
#define LEAST_SWEPT_DRIFT 3e-3 // the same in a group that contacts push on
#define LARGE_DRIFT 2e-3       // whose correction leaves errors that are worth a second round
#define MOST_CURVE 1.0         // rad a step; a faster turn is not corrected for

HX_INLINE hexa_vec3 capped_spin(hexa_vec3 spin, double step) {
    double square = vec_dot(spin, spin) * step * step;
    return square > MOST_CURVE * MOST_CURVE ? vec_scale(spin, MOST_CURVE / sqrt(square)) : spin;
}

// How fast the curve of their paths takes the anchors apart, at these velocities.
static hexa_vec3 drift_at(const hx_joint_input *joint, const hx_joint_progress *progress,
                          const hexa_vec3 spins[2], hexa_vec3 slide, double step) {
    hexa_vec3 a = capped_spin(spins[0], step);
    hexa_vec3 sum = vec_sub(centripetal(capped_spin(spins[1], step), progress->arms[1]),
                            centripetal(a, progress->arms[0]));
    return vec_scale(joint->pinned ? sum : vec_add_scaled(sum, vec_cross(a, slide), -2), step / 2);
}

// How fast two spins that do not commute turn B from A, beside their difference.
static hexa_vec3 turn_drift_at(const hexa_vec3 spins[2], double step) {
    return vec_scale(vec_cross(capped_spin(spins[1], step), capped_spin(spins[0], step)), step / 2);
}

// Whether the rows are all that acts on it, so that what its solution lacks can be told.
static bool has_residual(const hx_group *group) {
    return !group->swept && !group->stiffened;
}

// Finds the drift that a joint has yet to make up for, and gives its size.
static double find_missed_drift(hx_solver *solver, int index, int round) {
    const hx_joint_input *joint = hx_joint_at(solver, index);
    hx_joint_progress *progress = &solver->groups->joints.items[index];
    double step = solver->problem->pace.step;
    progress->missed_drift = progress->missed_turn = vec_zero();
    if (!joint->follows_curve || progress->swept) {
        return 0;
    }
    if (round == 0) {
        progress->drift = drift_at(joint, progress, joint->spin, joint->slide, step);
    }
    hexa_vec3 spins[2] = {joint->spin[0], joint->spin[1]};
    for (int end = 0; end < 2; end++) {
        if (progress->ranks[end] >= 0) {
            const hx_group_node *node = &solver->groups->nodes.items[progress->ranks[end]];
            spins[end] = vec_add(node->body->angular, six_to_spatial(&node->change).angular);
        }
    }
    if (hx_group_of(solver, index)->swept) { // only a blow makes the joint's own forecast miss
        progress->missed_turn =
            vec_sub(turn_drift_at(spins, step), turn_drift_at(joint->spin, step));
    }
    hexa_vec3 slide = vec_add(progress->free.linear, progress->change.linear);
    progress->missed_drift =
        vec_sub(drift_at(joint, progress, spins, slide, step), progress->drift);
    return vec_largest(progress->missed_drift);
}

// A node's impulse before any row, less what its change of velocity takes.
static hx_six unbalanced_impulse(const hx_groups *groups, int rank) {
    const hx_group_node *node = &groups->nodes.items[rank];
    hx_spatial change = six_to_spatial(&node->change);
    hx_six taken =
        six_of(tensor_apply(&node->inertia, change.angular), vec_scale(change.linear, node->mass));
    hx_six impulse = groups->initial.items[rank];
    six_add_scaled(&impulse, &taken, -1);
    return impulse;
}

static void add_joint_residual(hx_solver *solver, int index) {
    const hx_joint_input *joint = hx_joint_at(solver, index);
    hx_joint_progress *progress = &solver->groups->joints.items[index];
    hx_spatial wrench =
        has_residual(hx_group_of(solver, index)) ? progress->wrench : (hx_spatial){0};
    for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++) {
        const hx_row *row = &solver->problem->joints->rows[i];
        if (row->role == HX_ROW_LOCK) {
            hx_force_law *law = &solver->groups->rows.items[i].law;
            double speed =
                -vec_dot(row->axis, row->angular ? progress->missed_turn : progress->missed_drift);
            law->speed += speed;
            hx_add_row_load(&wrench, row, law->gain * speed);
        }
    }
    progress->drift = vec_add(progress->drift, progress->missed_drift);
    hx_add_joint_impulse(solver, index, spatial_scale(wrench, solver->problem->pace.step));
}

// Whether a pin's whole drift, before the solve and after it, is too small to be worth a round.
static bool is_calm(const hx_solver *solver, const hx_joint_input *joint,
                    const hx_joint_progress *progress) {
    double bound = 0;
    for (int end = 0; end < 2; end++) {
        if (progress->ranks[end] >= 0) {
            const hx_group_node *node = &solver->groups->nodes.items[progress->ranks[end]];
            hexa_vec3 spin = vec_add(node->body->angular, six_to_spatial(&node->change).angular);
            bound += (vec_dot(spin, spin) + vec_dot(joint->spin[end], joint->spin[end])) *
                     (fabs(progress->arms[end].x) + fabs(progress->arms[end].y) +
                      fabs(progress->arms[end].z));
        }
    }
    return bound * solver->problem->pace.step / 2 <= LEAST_SWEPT_DRIFT;
}

// Marks the groups to look at first: all but those that contacts push on and that turn slowly.
static void mark_restless_groups(hx_solver *solver) {
    hx_groups *groups = solver->groups;
    for (int i = 0; i < groups->groups.count; i++) {
        groups->groups.items[i].refined = !groups->groups.items[i].swept;
    }
    for (int j = 0; j < solver->problem->joints->count; j++) {
        const hx_joint_input *joint = hx_joint_at(solver, j);
        hx_group *group = hx_group_of(solver, j);
        if (!group->refined && joint->follows_curve) {
            group->refined = !joint->pinned || !is_calm(solver, joint, &groups->joints.items[j]);
        }
    }
}

// A group whose drift was large in one round is looked at again in the next. Under contacts that
// would undo their work, and under a load that needs stiffening the rounds need not converge.
static bool choose_groups(hx_solver *solver, int round) {
    hx_groups *groups = solver->groups;
    for (int i = 0; i < groups->groups.count; i++) {
        hx_group *group = &groups->groups.items[i];
        group->refined =
            round == 0 ? group->refined : group->drift > LARGE_DRIFT && has_residual(group);
        group->drift = 0;
    }
    for (int j = 0; j < solver->problem->joints->count; j++) {
        hx_group *group = hx_group_of(solver, j);
        if (group->refined) {
            group->drift = hx_max(group->drift, find_missed_drift(solver, j, round));
        }
    }
    bool any = false;
    for (int i = 0; i < groups->groups.count; i++) {
        hx_group *group = &groups->groups.items[i];
        group->refined = group->drift > (group->swept ? LEAST_SWEPT_DRIFT : LEAST_DRIFT) ||
                         (group->refined && has_residual(group));
        any |= group->refined;
    }
    return any;
}

static void run_round(hx_solver *solver) {
    hx_groups *groups = solver->groups;
    for (int rank = 0; rank < groups->nodes.count; rank++) {
        const hx_group *group = &groups->groups.items[groups->nodes.items[rank].group];
        groups->impulses[rank] = group->refined && has_residual(group)
                                     ? unbalanced_impulse(groups, rank)
                                     : (hx_six){{0}};
    }
    for (int j = 0; j < solver->problem->joints->count; j++) {
        if (hx_group_of(solver, j)->refined) {
            add_joint_residual(solver, j);
        }
    }
    for (int i = 0; i < groups->groups.count; i++) {
        if (groups->groups.items[i].refined) {
            hx_correct_group(groups, &groups->groups.items[i]);
        }
    }
    for (int i = 0; i < solver->problem->tree_count; i++) {
        hx_tree_work *tree = &solver->trees.items[i];
        if (tree->group >= 0 && groups->groups.items[tree->group].refined) {
            hx_back_substitute_tree(tree, true);
        }
    }
    for (int j = 0; j < solver->problem->joints->count; j++) {
        if (hx_group_of(solver, j)->refined) {
            hx_measure_joint(solver, j);
        }
    }
}

void hx_refine_groups(hx_solver *solver) {
    mark_restless_groups(solver);
    for (int round = 0; round < MOST_ROUNDS && choose_groups(solver, round); round++) {
        run_round(solver);
    }
}
