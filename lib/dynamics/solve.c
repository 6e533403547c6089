// One solve. Whatever is linear in the new velocities is folded into a mass matrix and factored;
// contacts are swept through that factor; and if a servo, stop or drive then turns out to be on
// another piece of its law, what it belongs to is factored again in a further pass.

#include "base/error.h"
#include "base/memory.h"
#include "dynamics/groups.h"
#include "dynamics/solver_work.h"

#define MOST_PASSES 48

hexa_status hx_solver_create(hx_solver **solver) {
    *solver = hx_allocate_lanes(1, sizeof **solver);
    return *solver ? HEXA_OK : hx_fail_memory();
}

void hx_solver_destroy(hx_solver *solver) {
    if (!solver) {
        return;
    }
    void *const arrays[] = {
        solver->trees.items,         solver->subtrees.items,     solver->equations.items,
        solver->joints.items,        solver->triangles.items,    solver->impulses.items,
        solver->trends.items,        solver->contacts.items,     solver->limb_columns.items,
        solver->paths.items,         solver->limb_scratch.items, solver->heap.others.items,
        solver->heap.places.items,   solver->heap.colours.items, solver->heap.sheets.items,
        solver->heap.rows.items,     solver->heap.bodies.items,  solver->heap.search.items,
        solver->heap.contacts.items, solver->heap.masses.items};
    for (int i = 0; i < HX_COUNT_OF(arrays); i++) {
        hx_free(arrays[i]);
    }
#ifndef HX_LANES
    hx_groups_destroy(solver->groups);
#endif
    hx_free(solver);
}

// How much of each of the solver's arrays some trees take.
typedef struct tree_room {
    int subtrees, joints, triangles, impulses, lines;
} tree_room;

static void add_room(tree_room *room, const hx_tree *tree) {
    room->subtrees += tree->longest_limb + 1;
    room->joints += tree->link_count;
    room->triangles += 2 * tree->block_total + 1;
    room->impulses += 1 + (tree->link_count + 4) / 6;
    room->lines += HX_IN_LANES(tree) ? (int)(tree->lanes->scratch_size / HX_CACHE_LINE) + 1 : 0;
}

static bool reserve(hx_solver *solver) {
    const hx_problem *problem = solver->problem;
    tree_room room = {.impulses = problem->body_count};
    solver->longest_limb = 0;
    for (int i = 0; i < problem->tree_count; i++) {
        const hx_tree *tree = problem->trees[i].placed->tree;
        add_room(&room, tree);
        solver->longest_limb = (int)hx_max(solver->longest_limb, tree->longest_limb);
    }
    int nodes = HX_HAS_JOINTS(solver) ? hx_plan_groups(solver) : 0;
#ifndef HX_LANES
    if (nodes < 0 || !hx_split_heap(solver)) {
        return false;
    }
    problem = solver->problem;
#endif
    solver->impulses.count = room.impulses + nodes;
    solver->contacts.count = problem->contact_count;
    solver->paths.count = solver->lone_terms = 0;
    return HX_RESERVE_LANES(solver->trees, problem->tree_count) &&
           HX_RESERVE_LANES(solver->subtrees, room.subtrees) &&
           HX_RESERVE_LANES(solver->equations, room.joints) &&
           HX_RESERVE_LANES(solver->joints, room.joints) &&
           HX_RESERVE_LANES(solver->triangles, room.triangles) &&
           HX_RESERVE_LANES(solver->limb_scratch, room.lines) &&
           HX_RESERVE_LANES(solver->impulses, solver->impulses.count) &&
           HX_RESERVE_LANES(solver->trends, 2 * solver->impulses.count) &&
           HX_RESERVE_LANES(solver->contacts, problem->contact_count) &&
           HX_RESERVE_LANES(solver->limb_columns,
                            2 * problem->contact_count * solver->longest_limb + 1);
}

static void begin_trees(hx_solver *solver) {
    const hx_problem *problem = solver->problem;
    tree_room taken = {.impulses = problem->body_count};
    for (int i = 0; i < problem->tree_count; i++) {
        hx_tree_work *work = &solver->trees.items[i];
        work->problem = problem;
        work->input = &problem->trees[i];
        work->placed = *work->input->placed;
        work->tree = work->placed.tree;
        work->subtrees = solver->subtrees.items + taken.subtrees;
        work->rows = solver->equations.items + taken.joints;
        work->joints = solver->joints.items + taken.joints;
        work->blocks = solver->triangles.items + taken.triangles;
        work->factors = work->blocks + work->tree->block_total;
        work->base_impulse = solver->impulses.items + taken.impulses;
        work->limb_impulses = (hx_real *)(work->base_impulse + 1);
        work->lanes = HX_IN_LANES(work->tree)
                          ? (hx_limb_scratch *)(solver->limb_scratch.items + taken.lines)
                          : NULL;
        work->stale = true;
        add_room(&taken, work->tree);
        hx_begin_tree(work);
    }
}

static void begin(hx_solver *solver) {
    for (int i = 0; i < solver->impulses.count; i++) {
        solver->impulses.items[i] = six_of(vec_zero(), vec_zero());
    }
    begin_trees(solver);
    if (HX_HAS_JOINTS(solver)) {
        hx_begin_groups(solver);
    }
    hx_prepare_contacts(solver);
    if (HX_HAS_HEAP(solver)) {
        hx_begin_heap(solver);
    }
    solver->report.work = solver->problem->body_count;
}

static void factor_stale(hx_solver *solver, hx_mask open) {
    if (solver->report.passes > 0) {
        hx_withdraw_contacts(solver);
    }
    for (int i = 0; i < solver->problem->tree_count; i++) {
        if (solver->trees.items[i].stale) {
            hx_factor_tree(&solver->trees.items[i]);
            solver->report.work += solver->trees.items[i].tree->link_count;
        }
    }
    if (HX_HAS_JOINTS(solver)) {
        hx_factor_groups(solver);
    }
    hx_build_contact_rows(solver, open);
}

static void back_substitute(hx_solver *solver, hx_mask open) {
    if (HX_HAS_JOINTS(solver)) {
        hx_back_substitute_groups(solver);
    }
    for (int i = 0; i < solver->problem->tree_count; i++) {
        hx_back_substitute_tree(&solver->trees.items[i], open);
    }
}

// Finds the servos, stops and drives that have left their pieces, and marks what they belong to as
// stale. Returns the lanes that need another pass.
static hx_mask update_active_set(hx_solver *solver, hx_mask open) {
    hx_mask again = mask_of(false);
    for (int i = 0; i < solver->problem->tree_count; i++) {
        hx_mask moved = hx_revise_tree(&solver->trees.items[i], solver->report.passes, open);
        solver->trees.items[i].stale = mask_any(moved);
        again = mask_or(again, moved);
    }
    return mask_or(again, mask_of(HX_HAS_JOINTS(solver) && hx_revise_groups(solver)));
}

// Returns the lanes whose active set never settled.
static hx_mask run_passes(hx_solver *solver) {
    hx_solve_report *report = &solver->report;
    hx_mask open = mask_not(solver->problem->idle);
    for (; report->passes < MOST_PASSES && mask_any(open) && !report->out_of_memory;
         report->passes++) {
        factor_stale(solver, open);
        hx_mask unsettled = hx_sweep(solver, open);
        back_substitute(solver, open);
        report->converged = mask_and(mask_or(report->converged, open), mask_not(unsettled));
        open = update_active_set(solver, open);
    }
    report->converged = mask_and(report->converged, mask_not(open));
    return open;
}

static void finish(hx_solver *solver, hx_mask unsettled) {
    const hx_problem *problem = solver->problem;
    if (HX_HAS_JOINTS(solver)) {
        hx_finish_groups(solver, !mask_any(unsettled));
    }
    hx_finish_contacts(solver);
    if (HX_HAS_HEAP(solver)) {
        hx_finish_heap(solver);
    }
    for (int i = 0; i < problem->body_count; i++) {
        hx_loose_body *body = &problem->bodies[i];
        hx_spatial impulse = six_to_spatial(&solver->impulses.items[i]);
        body->angular = vec_add(body->angular, axes_rotate(&body->spin_factor, impulse.angular));
        body->linear = vec_add_scaled(body->linear, impulse.linear, body->linear_factor);
    }
    for (int i = 0; i < problem->tree_count; i++) {
        if (mask_any(unsettled) && solver->trees.items[i].stale) {
            hx_restrain_joints(&solver->trees.items[i], unsettled);
        }
        hx_advance_tree(&solver->trees.items[i]);
    }
}

hx_solve_report hx_solve(hx_solver *solver, const hx_problem *problem) {
    solver->problem = problem;
    solver->report = (hx_solve_report){.converged = mask_of(true)};
    if (!reserve(solver)) {
        solver->report.out_of_memory = true;
        return solver->report;
    }
    begin(solver);
    hx_mask unsettled = run_passes(solver);
    if (!solver->report.out_of_memory) {
        finish(solver, unsettled);
    }
    return solver->report;
}

const hx_solver_build HX_VARIANT(hx_this_solver) = {hx_solver_create, hx_solver_destroy, hx_solve};
