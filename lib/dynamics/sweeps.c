// Block Gauss-Seidel over the contacts, sped up by conjugate directions (Silcowitz, Niebe and
// Erleben, 2010): a sweep that changes less than the one before is carried further along the last
// stride. Redundant contacts, which trade their loads slowly, gain most.
#include "dynamics/sweeps.h"

#include "dynamics/groups.h"

#define SLIDE_STEPS 9   // of Newton's method, at most, for a sliding contact in one sweep
#define PLAIN_SWEEPS 2  // after which they are accelerated
#define MOST_GROWTH 1.1 // of a sweep's squared changes, beyond which the directions start afresh

// Stacks need many sweeps to come to rest, and few once they have. An island with fewer contacts
// than this may take as long as one of this size, within a multiple of the world's iterations.
#define SMALL_ISLAND 2048
#define MOST_EXTRA 16
#define PLAIN_LAYERS 10.0 // of a heap, beyond which the budget grows with its height
#define LATE_EXTRA 2      // the most from this pass on, in an island with joints
#define LATE_PASS 4
#define LATE_TREE_PASS 12 // the same in one without, whose active set is by then cycling
#define PATH_SIZE 4       // contacts, that each term of a path counts as
#define PATH_SAVING 0.65  // of the sweeps, in an island of paths alone, whose joints are exact
#define LATER_PASS 0.4    // of the first pass's sweeps
#define TREE_ITERATIONS 8 // the least, for an island with a tree
#define PLAIN_RATIO 10    // of masses, beyond which the budget grows as the ratio's square root
#define MOST_RATIO 1e5

#define CYCLING_SWEEPS 30 // after which articulated contacts are damped and unwedged
#define CYCLING_PASSES 3  // after which they are unwedged from the start
#define MOST_WEDGE 0.9 // of a normal impulse, that an unwedged contact's friction may stand in for

static int sweep_budget(const hx_solver *solver) {
    const hx_problem *problem = solver->problem;
    double path_size = PATH_SIZE * (solver->paths.count - solver->lone_terms);
    double size = HX_ISLAND_SIZE(solver) + path_size;
    int iterations = problem->tree_count > 0 && problem->iterations < TREE_ITERATIONS
                         ? TREE_ITERATIONS
                         : problem->iterations;
    double tall = HX_HAS_HEAP(solver) ? solver->heap.layers / PLAIN_LAYERS : 0;
    double extra =
        hx_max(hx_max(SMALL_ISLAND / size, tall), 1) * (1 - PATH_SAVING * path_size / size);
    extra = hx_min(solver->report.passes > 0 ? LATER_PASS * extra : extra, MOST_EXTRA);
    if (solver->report.passes >= (HX_HAS_JOINTS(solver) ? LATE_PASS : LATE_TREE_PASS)) {
        extra = hx_min(extra, LATE_EXTRA);
    }
    double ratio = hx_clamp(real_first(solver->mass_ratio), PLAIN_RATIO, MOST_RATIO);
    return (int)(iterations * extra * sqrt(ratio / PLAIN_RATIO) + 0.99);
}

static void start_strides(hx_solver *solver) {
    for (ptrdiff_t i = 0; i < solver->impulses.count; i++) {
        solver->trends.items[2 * i] = solver->impulses.items[i];
        solver->trends.items[2 * i + 1] = six_of(vec_zero(), vec_zero());
    }
    for (int i = 0; i < solver->contacts.count; i++) {
        start_row_stride(&solver->contacts.items[i]);
    }
}

// The whitened impulses are linear in the contacts', so the same leap keeps the two in step.
static void accelerate_sweeps(hx_solver *solver, hx_real share) {
    for (ptrdiff_t i = 0; i < solver->impulses.count; i++) {
        hx_six *start = &solver->trends.items[2 * i];
        hx_six *stride = start + 1;
        hx_six now = solver->impulses.items[i];
        six_add_scaled(&now, stride, share);
        *stride = now;
        six_add_scaled(stride, start, real_of(-1));
        *start = solver->impulses.items[i] = now;
    }
}

HX_INLINE void sweep_contacts(const hx_solver *solver, sweep_state *sweep) {
    for (int i = 0; i < HX_FIRST_TWIST(solver->problem); i++) {
        hx_contact_row *row = &solver->contacts.items[i];
        if ((!HX_HAS_JOINTS(solver) || !row->rests) && !is_absent(solver, i, sweep->open)) {
            sweep_contact(solver, row, SLIDE_STEPS, sweep);
        }
    }
}

static void sweep_heap(hx_solver *solver, bool starts_strides, sweep_state *sweep) {
    hx_heap_sweep own = {starts_strides, sweep->accelerated, real_first(sweep->share), 0, 0};
    hx_sweep_heap(solver, &own);
    sweep->square = real_of(own.square);
    sweep->worst = real_of(own.worst);
}

static void sweep_twists(const hx_solver *solver, sweep_state *sweep) {
    for (int i = HX_FIRST_TWIST(solver->problem); i < solver->problem->contact_count; i++) {
        const hx_contact_input *twist = &solver->problem->contacts[i];
        hx_contact_row *row = &solver->contacts.items[i];
        if (row->rests) {
            continue;
        }
        if (sweep->accelerated) {
            accelerate_row(row, sweep->share);
        }
        hx_real load = real_max(solver->contacts.items[twist->partner].impulse.x, real_of(0));
        relax_to(solver, row,
                 twist_solve(&row->cone, row->impulse, trio_to_vec(speed_of(solver, row)),
                             twist->spinning * load, twist->friction * load),
                 sweep);
    }
}

static void sweep_joint_rows(const hx_solver *solver, sweep_state *sweep) {
    for (int i = solver->problem->contact_count; i < solver->contacts.count; i++) {
        hx_contact_row *row = &solver->contacts.items[i];
        if (sweep->accelerated) {
            accelerate_row(row, sweep->share);
        }
        hx_real wanted =
            row->impulse.x - trio_to_vec(speed_of(solver, row)).x * row->cone.inverse_normal;
        hx_vec3 impulse = {real_clamp(wanted, row->lower, row->upper), real_of(0), real_of(0)};
        relax_to(solver, row, impulse, sweep);
    }
}

// Friction at the tip of a slanted leg can press the tip down harder than the normal force lifts
// it. Coulomb's law then has two answers or none (Painleve's paradox), and the iteration cycles.
// For the rest of the step such a contact has the most friction that leaves it one answer.
static void unwedge_contacts(const hx_solver *solver, hx_mask open) {
    for (int i = 0; i < solver->problem->contact_count; i++) {
        hx_friction_cone *cone = &solver->contacts.items[i].cone;
        if (solver->contacts.items[i].articulated) {
            hx_real lean = real_sqrt(cone->lean_y * cone->lean_y + cone->lean_z * cone->lean_z);
            hx_real most = real_of(MOST_WEDGE) / real_max(lean, real_of(1e-12));
            cone->friction = real_select(open, real_min(cone->friction, most), cone->friction);
        }
    }
}

// Fletcher and Reeves' ratio.
HX_INLINE hx_real next_share(hx_real square, hx_real last_square, hx_mask open) {
    hx_mask goes_on = mask_and(open, square < real_of(MOST_GROWTH) * last_square);
    hx_real ratio = square / real_max(last_square, real_of(1e-30));
    return real_or_zero(goes_on, real_min(ratio, real_of(1)));
}

hx_mask hx_sweep(hx_solver *solver, hx_mask open) {
    if (solver->contacts.count == 0 && !HX_HAS_HEAP(solver)) {
        return mask_of(false);
    }
    int budget = sweep_budget(solver);
    int cycling = solver->report.passes < CYCLING_PASSES ? CYCLING_SWEEPS : 0;
    hx_real share = real_of(0);
    hx_real last_square = real_of(0);
    for (int count = 0; count < budget && mask_any(open); count++) {
        sweep_state sweep = {
            open, count >= PLAIN_SWEEPS, count >= CYCLING_SWEEPS, share, real_of(0), real_of(0)};
        if (count == cycling) {
            unwedge_contacts(solver, open);
        }
        if (count == PLAIN_SWEEPS) {
            start_strides(solver);
        }
        if (count > PLAIN_SWEEPS) {
            accelerate_sweeps(solver, share);
        }
        if (HX_HAS_HEAP(solver) && !solver->heap.rests) {
            sweep_heap(solver, count == PLAIN_SWEEPS, &sweep);
        }
        sweep_contacts(solver, &sweep);
        sweep_twists(solver, &sweep);
        if (HX_HAS_JOINTS(solver)) { // last, so that what is left unsettled is no joint's error
            sweep_joint_rows(solver, &sweep);
        }
        open = sweep.worst > 0;
        share = next_share(sweep.square, last_square, open);
        last_square = sweep.square;
        solver->report.work += solver->contacts.count + solver->heap.contact_count;
    }
    return open;
}
