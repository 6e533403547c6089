// Further tangents for a limit whose rim is curved: see hx_curved_stop.
#include "dynamics/group_work.h"

#define FAST_TURN 0.07  // rad a step, at which a joint can slip past its tangent
#define MISS 0.01       // rad, by which it must do so to be given another
#define MOST_TANGENTS 8 // in one solve
#define PARALLEL 0.97   // the cosine between two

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

bool hx_add_tangent(hx_solver *solver, int index) {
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
    const hexa_vec3 spins[] = {hx_solved_spin(solver, index, 0), hx_solved_spin(solver, index, 1)};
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
