// Stepping copies in lanes.
#include <string.h>

#include "base/error.h"
#include "batch/lanes/contacts.h"
#include "batch/lanes/subnormals.h"

#define GROUP_RANGES 6

// NaN fails the comparison too.
static hx_mask is_sane(const hx_tree_state *state, int joint_count) {
    hx_real total = vec_dot(state->linear, state->linear) + vec_dot(state->angular, state->angular);
    for (int j = 0; j < joint_count; j++) {
        total += state->joints[j].speed * state->joints[j].speed;
    }
    return total < real_of(HEXA_MAX_SPEED * HEXA_MAX_SPEED);
}

static void hold_stopped(const hx_copy_worker *worker, hx_copy_group *group) {
    hx_real *now = (hx_real *)group->state;
    const hx_real *before = (const hx_real *)worker->saved;
    hx_mask running = group->running;
    for (int i = hx_lane_state_reals(group->plan) - 1; i >= 0; i--) {
        now[i] = real_select(running, now[i], before[i]);
    }
}

HX_INLINE void add_lanes(double *sums, hx_real values) {
    for (int lane = 0; lane < HX_LANES; lane++) {
        sums[lane] += (double)values[lane];
    }
}

static hx_real total_current(const hx_copy_group *group) {
    hx_real sum = real_of(0);
    for (int j = 0; j < group->plan->robot.link_count - 1; j++) {
        sum += drawn_current(&group->actuations[j], &group->drives[j], &group->state->joints[j]);
    }
    return sum;
}

static void add_to_sums(hx_copy_group *group, double step) {
    hx_tree_state *state = group->state;
    hx_real power = real_of(0);
    hx_real positive_power = real_of(0);
    for (int j = 0; j < group->plan->robot.link_count - 1; j++) {
        hx_real own = lane_torque(group, j) * state->joints[j].speed;
        power += own;
        positive_power += real_max(own, real_of(0));
    }
    hx_real elapsed = real_or_zero(group->running, real_of(step));
    add_lanes(group->sums.work, elapsed * power);
    add_lanes(group->sums.positive_work, elapsed * positive_power);
    if (group->actuations) {
        add_lanes(group->sums.charge, elapsed * total_current(group));
    }
    add_lanes(group->sums.x, state->pose.position.x);
    add_lanes(group->sums.y, state->pose.position.y);
    state->pose.position.x = state->pose.position.y = real_of(0);
    for (int lane = 0; lane < HX_LANES; lane++) {
        group->sums.time[lane] += step * (group->running[lane] & 1);
    }
}

// False if memory ran out.
static bool substep(hx_copy_worker *worker, hx_copy_group *group, hx_problem *problem) {
    hx_tree_place(worker->placed, group->state);
    if (!hx_find_contacts(worker, group, &problem->pace)) {
        return false;
    }
    problem->contacts = worker->contacts.items;
    problem->contact_count = worker->contacts.count;
    problem->idle = ~group->running;
    for (int j = 0; group->actuations && j < group->plan->robot.link_count - 1; j++) {
        worker->actuated[j] = actuate(&group->actuations[j], &group->drives[j],
                                      group->state->joints[j].angle, problem->pace.step);
    }
    memcpy(worker->saved, group->state, hx_tree_state_size(worker->tree));
    hx_solve_report report = hx_solve(worker->solver, problem);
    if (report.out_of_memory) {
        return false;
    }
    group->running &= is_sane(group->state, group->plan->robot.link_count - 1);
    if (mask_any(~group->running)) {
        hold_stopped(worker, group);
    }
    group->unconverged += group->running & ~report.converged & 1;
    hx_keep_forces(worker, group, &problem->pace);
    add_to_sums(group, problem->pace.step);
    return true;
}

// What a group's step reads, in about that order.
static hx_fetch_queue queue_group(const hx_copy_group *group, hx_fetch_range ranges[GROUP_RANGES]) {
    if (!group) {
        return (hx_fetch_queue){0};
    }
    size_t links = (size_t)group->plan->robot.link_count;
    ranges[0] = (hx_fetch_range){group->drives, (links - 1) * sizeof(hx_drive)};
    ranges[1] =
        (hx_fetch_range){group->state, (size_t)hx_lane_state_reals(group->plan) * sizeof(hx_real)};
    ranges[2] = (hx_fetch_range){group, sizeof *group};
    ranges[3] = (hx_fetch_range){group->mass_scales, links * sizeof(hx_real)};
    ranges[4] = (hx_fetch_range){group->ground_forces, links * sizeof(hx_vec3)};
    ranges[5] = (hx_fetch_range){group->actuations, links * sizeof(hx_actuation)};
    return (hx_fetch_queue){ranges, ranges + GROUP_RANGES - !group->actuations, 0};
}

hexa_status hx_step_lanes(hx_copy_worker *worker, hx_copy_group *group, const hx_copy_push *pushes,
                          double step, int substep_count, const hx_copy_group *next) {
    const hexa_world_def *world = &group->plan->world;
    hx_tree_input tree = {.placed = worker->placed,
                          .state = group->state,
                          .drives = group->actuations ? worker->actuated : group->drives,
                          .loads = pushes ? worker->loads : NULL,
                          .mass_scales = group->mass_scales};
    hx_fetch_range ranges[GROUP_RANGES];
    hx_fetch_queue ahead = queue_group(next, ranges);
    hx_problem problem = {.gravity = vec_of(hx_to_ground(group->plan, world->gravity)),
                          .trees = &tree,
                          .tree_count = 1,
                          .iterations = world->iterations,
                          .ahead = next ? &ahead : NULL};
    for (int lane = 0; pushes && lane < HX_LANES; lane++) {
        vec_set_lane(&worker->loads[0].force, lane, hx_to_ground(group->plan, pushes[lane].force));
        vec_set_lane(&worker->loads[0].torque, lane,
                     hx_to_ground(group->plan, pushes[lane].torque));
    }
    hx_placement_set_center(worker->placed, group->center);
    hx_float_mode mode = hx_flush_subnormals();
    bool room = true;
    for (int i = 0; i < substep_count && room; i++) {
        problem.pace = hx_pace_next(group->recent_step, step, world->max_substep);
        group->recent_step = problem.pace.recent;
        room = !mask_any(group->running) || substep(worker, group, &problem);
    }
    hx_set_float_mode(mode);
    return room ? HEXA_OK : hx_fail_memory();
}
