// Putting the joints' rows into their groups' matrices.
#include "dynamics/group_work.h"

// A row's weight, step * gain, is at most this many times the mass that it moves. More would leave
// too few digits for the motions that it does not hold.
#define MOST_RIGIDITY 1e11
#define YIELDING_RIGIDITY 1e7 // for a drive that presses on a stop

// What a joint's rows come to: weights on its relative velocity and spin, and an impulse.
typedef struct joint_sums {
    hexa_inertia linear, angular;
    hx_spatial impulse;
} joint_sums;

// The terms of three wrenches that act on B at the anchor, and against A.
static void find_terms(const hx_solver *solver, const hx_joint_input *joint, hx_axes forces,
                       hx_axes torques, hx_node_terms *terms) {
    forces.origin = joint->anchor;
    terms->count = 0;
    hx_add_side_terms(solver, joint->sides[1], (hx_probe){&forces, &torques}, terms);
    forces = axes_reversed(&forces);
    torques = axes_reversed(&torques);
    hx_add_side_terms(solver, joint->sides[0], (hx_probe){&forces, &torques}, terms);
}

// The terms of one, as their first row.
static void find_wrench_terms(const hx_solver *solver, int index, hx_spatial wrench,
                              hx_node_terms *terms) {
    find_terms(solver, hx_joint_at(solver, index), (hx_axes){.x = wrench.linear},
               (hx_axes){.x = wrench.angular}, terms);
}

static void add_link_impulse(hx_solver *solver, int joint, hx_spatial impulse) {
    hx_node_terms terms;
    find_wrench_terms(solver, joint, impulse, &terms);
    hx_add_impulses(solver->groups, &terms, (hexa_vec3){1, 0, 0});
}

void hx_add_joint_impulse(hx_solver *solver, int joint, hx_spatial impulse) {
    const hx_joint_progress *progress = &solver->groups->joints.items[joint];
    if (!progress->rigid) {
        add_link_impulse(solver, joint, impulse);
        return;
    }
    for (int end = 0; end < 2; end++) {
        if (progress->ranks[end] >= 0) {
            hexa_vec3 moment = vec_cross(progress->arms[end], impulse.linear);
            hx_six own = six_of(vec_add(impulse.angular, moment), impulse.linear);
            six_add_scaled(&solver->groups->impulses[progress->ranks[end]], &own, 2 * end - 1);
        }
    }
}

static void add_link_weights(hx_solver *solver, const hx_joint_input *joint,
                             const joint_sums *sums) {
    const hx_axes none = {.origin = vec_zero()};
    hx_node_terms terms;
    if (sums->linear.xx + sums->linear.yy + sums->linear.zz > 0) {
        find_terms(solver, joint, HX_SAME_FRAME, none, &terms);
        hx_add_weights(solver->groups, &terms, &sums->linear);
    }
    if (sums->angular.xx + sums->angular.yy + sums->angular.zz > 0) {
        find_terms(solver, joint, none, HX_SAME_FRAME, &terms);
        hx_add_weights(solver->groups, &terms, &sums->angular);
    }
}

// Only the first `count` of its six entries.
HX_INLINE void add_row(hx_six *row, double sign, hexa_vec3 angular, hexa_vec3 linear, int count) {
    hx_six part = six_of(angular, linear);
    HX_UNROLL
    for (int i = 0; i < count; i++) {
        row->at[i] += sign * part.at[i];
    }
}

// With R the cross product by an arm, the block of two loose bodies is
//   R_row linear R_column' + angular    R_row linear
//   linear R_column'                    linear
// It is taken away between two bodies, and added on the diagonal, where the lower triangle is
// enough.
HX_INLINE void add_rigid_block(hx_block *restrict block, bool diagonal, hexa_vec3 row_arm,
                               hexa_vec3 column_arm, const joint_sums *sums) {
    double sign = diagonal ? 1 : -1;
    const hexa_inertia *l = &sums->linear;
    const hexa_inertia *a = &sums->angular;
    const hexa_vec3 linear[] = {
        {l->xx, l->xy, l->xz}, {l->xy, l->yy, l->yz}, {l->xz, l->yz, l->zz}};
    const hexa_vec3 angular[] = {
        {a->xx, a->xy, a->xz}, {a->xy, a->yy, a->yz}, {a->xz, a->yz, a->zz}};
    hexa_vec3 x = vec_cross(row_arm, linear[0]);
    hexa_vec3 y = vec_cross(row_arm, linear[1]);
    hexa_vec3 z = vec_cross(row_arm, linear[2]);
    const hexa_vec3 levered[] = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
    HX_UNROLL
    for (int i = 0; i < 3; i++) {
        add_row(&block->rows[i], sign, vec_add(vec_cross(column_arm, levered[i]), angular[i]),
                levered[i], diagonal ? i + 1 : 6);
        add_row(&block->rows[3 + i], sign, vec_cross(column_arm, linear[i]), linear[i],
                diagonal ? 4 + i : 6);
    }
}

static void add_rigid_weights(hx_groups *groups, const hx_joint_progress *joint,
                              const joint_sums *sums) {
    for (int end = 0; end < 2; end++) {
        if (joint->ranks[end] >= 0) {
            add_rigid_block(&groups->nodes.items[joint->ranks[end]].diagonal, true,
                            joint->arms[end], joint->arms[end], sums);
        }
    }
    if (joint->ranks[0] >= 0 && joint->ranks[1] >= 0) {
        int first = joint->ranks[1] < joint->ranks[0];
        add_rigid_block(hx_block_between(groups, joint->ranks[first], joint->ranks[1 - first]),
                        false, joint->arms[first], joint->arms[1 - first], sums);
    }
}

static hx_mobility joint_mobility(const hx_solver *solver, int index) {
    const hx_joint_input *joint = hx_joint_at(solver, index);
    const int *ranks = solver->groups->joints.items[index].ranks;
    hx_mobility a = hx_side_mobility(solver, joint->sides[0], ranks[0], joint->anchor);
    hx_mobility b = hx_side_mobility(solver, joint->sides[1], ranks[1], joint->anchor);
    return (hx_mobility){a.linear + b.linear, a.angular + b.angular};
}

HX_INLINE void add_sloped_row(const hx_row *row, hx_force_law *law, double mobility, double step,
                              hexa_inertia *weights, hexa_vec3 *impulse) {
    double most = row->yields ? YIELDING_RIGIDITY : MOST_RIGIDITY;
    if (step * law->gain * mobility > most) {
        law->gain = most / (step * mobility);
    }
    *weights = tensor_add(*weights, tensor_scale(tensor_outer(row->axis), step * law->gain));
    *impulse = vec_add_scaled(*impulse, row->axis, step * law->gain * law->speed);
}

static joint_sums sum_rows(hx_solver *solver, int index) {
    const hx_joint_input *joint = hx_joint_at(solver, index);
    hx_mobility mobility = joint_mobility(solver, index);
    double step = solver->problem->pace.step;
    joint_sums sums = {0};
    for (int i = joint->first_row; i < joint->first_row + joint->row_count; i++) {
        const hx_row *row = &solver->problem->joints->rows[i];
        hx_row_progress *own = &solver->groups->rows.items[i];
        if (own->swept >= 0) {
            continue;
        }
        if (row->side != 0) {
            double force = row->side > 0 ? row->law.upper : row->law.lower;
            if (force != 0) {
                hx_add_row_load(&sums.impulse, row, step * force);
            }
        } else if (row->angular) {
            add_sloped_row(row, &own->law, mobility.angular, step, &sums.angular,
                           &sums.impulse.angular);
        } else {
            add_sloped_row(row, &own->law, mobility.linear, step, &sums.linear,
                           &sums.impulse.linear);
        }
    }
    return sums;
}

static void assemble_joint(hx_solver *solver, int index) {
    const hx_joint_progress *progress = &solver->groups->joints.items[index];
    joint_sums sums = sum_rows(solver, index);
    hx_add_joint_impulse(solver, index, sums.impulse);
    if (!progress->swept && progress->rigid) {
        add_rigid_weights(solver->groups, progress, &sums);
    } else if (!progress->swept) {
        add_link_weights(solver, hx_joint_at(solver, index), &sums);
    }
    hx_group_of(solver, index)->stiffened |= hx_stiffen_joint(solver, index, progress->load, true);
}

static void build_swept_row(hx_solver *solver, int joint, int index) {
    const hx_row *row = &solver->problem->joints->rows[index];
    hx_contact_row *swept = &solver->contacts.items[solver->groups->rows.items[index].swept];
    hx_spatial wrench = {0};
    hx_node_terms terms;
    hx_add_row_load(&wrench, row, 1);
    find_wrench_terms(solver, joint, wrench, &terms);
    hx_trace_path(solver, &terms, swept);
    hx_group_of(solver, joint)->has_swept_rows = true;
    hx_mobility mobility = joint_mobility(solver, joint);
    hx_response sum = {trio_zero(), trio_zero()};
    for (int i = swept->path_first; i < swept->path_first + swept->path_count; i++) {
        add_response(&sum, solver->paths.items[i].columns.at, 6);
    }
    double response = response_tensor(&sum).xx + swept->softness +
                      (row->angular ? mobility.angular : mobility.linear) / MOST_RIGIDITY;
    double last_yield = cone_yield(&swept->cone, swept->impulse);
    swept->cone.normal = response;
    swept->cone.inverse_normal = 1 / response;
    swept->tolerance = swept->widest = settled_speed(solver->problem) / response;
    if (last_yield > 0) {
        temper_impulse(swept, last_yield);
    }
    push(solver, swept, trio_of(swept->impulse));
}

static void build_swept_rows(hx_solver *solver) {
    for (int j = 0; j < solver->problem->joints->count; j++) {
        const hx_joint_input *joint = hx_joint_at(solver, j);
        int end = hx_group_of(solver, j)->stale ? joint->first_row + joint->row_count : 0;
        for (int i = joint->first_row; i < end; i++) {
            if (solver->groups->rows.items[i].swept >= 0) {
                build_swept_row(solver, j, i);
            }
        }
    }
}

void hx_factor_groups(hx_solver *solver) {
    hx_groups *groups = solver->groups;
    for (int i = 0; i < groups->groups.count; i++) {
        hx_group *group = &groups->groups.items[i];
        group->moved = group->stale || group->has_swept_rows;
        if (group->stale) {
            hx_clear_group(groups, group);
        }
    }
    for (int j = 0; j < solver->problem->joints->count; j++) {
        if (hx_group_of(solver, j)->stale) {
            assemble_joint(solver, j);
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
