// Contacts, on their way into a solve and out of it.
#include "dynamics/groups.h"
#include "dynamics/terms.h"

#define HEAP_PATHS 256 // terms

// How far a contact's own load may widen its tolerance. Contacts that cannot both hold grow without
// end, and must not pass for settled.
#define MOST_SLACK 30

// Two loose bodies get this share of the tolerance and no widening, or a tall stack would sway.
#define STACK_TOLERANCE 0.1

// Two sides with few joints between them cannot move a contact every way. This much of its response
// on each diagonal keeps its block regular. It slows each update a little and leaves the answer
// alone.
#define REGULARITY 1e-5
#define PATH_REGULARITY 1e-3 // joints can hold a contact fast, and its impulse must not soar

HX_INLINE hx_real side_mass(const hx_solver *solver, hx_side side) {
    if (side.kind == HX_SIDE_LINK) {
        return solver->trees.items[side.tree].subtrees[0].composite.mass;
    }
    return hx_loose_mass(&solver->problem->bodies[side.index]);
}

HX_INLINE bool is_two_sided(const hx_contact_input *contact) {
    return contact->a.kind != HX_SIDE_NONE && contact->b.kind != HX_SIDE_NONE;
}

// Also notes how unequal the two are.
HX_INLINE hx_real lighter_mass(hx_solver *solver, const hx_contact_input *contact) {
    if (!is_two_sided(contact)) {
        return side_mass(solver, contact->a.kind == HX_SIDE_NONE ? contact->b : contact->a);
    }
    hx_real a = side_mass(solver, contact->a);
    hx_real b = side_mass(solver, contact->b);
    solver->mass_ratio = real_max(solver->mass_ratio, real_max(a, b) / real_min(a, b));
    return real_min(a, b);
}

// In a heap's lanes, a side that does not move is a loose body of infinite mass.
HX_INLINE hx_mask both_have_mass(const hx_problem *problem, const hx_contact_input *contact) {
    return real_min(problem->bodies[contact->a.index].linear_factor,
                    problem->bodies[contact->b.index].linear_factor) > 0;
}

HX_INLINE void prepare_contact(hx_solver *solver, const hx_contact_input *contact, bool twist,
                               hx_contact_row *row) {
    hx_axes axes = axes_about(contact->normal, contact->point);
    hx_spatial motion_a = free_motion(solver, contact->a, contact->point);
    hx_spatial motion_b = free_motion(solver, contact->b, contact->point);
    hx_vec3 of_a = twist ? motion_a.angular : motion_a.linear;
    hx_vec3 of_b = twist ? motion_b.angular : motion_b.linear;
    row->path_first = row->path_count = 0;
    row->groups[0] = HX_HAS_JOINTS(solver) ? hx_side_group(solver, contact->a) : -1;
    row->groups[1] = HX_HAS_JOINTS(solver) ? hx_side_group(solver, contact->b) : -1;
    row->articulated = contact->a.kind == HX_SIDE_LINK || contact->b.kind == HX_SIDE_LINK ||
                       row->groups[0] >= 0 || row->groups[1] >= 0;
    row->free_speed = axes_unrotate(&axes, vec_sub(of_a, vec_add(of_b, contact->surface_velocity)));
    row->free_speed.x -= contact->target_speed;
    row->impulse = axes_unrotate(&axes, contact->impulse);
    row->softness = contact->compliance * real_of(solver->problem->pace.rate);
#ifndef HX_LANES
    row->slip_softness = contact->give * solver->problem->pace.rate;
#endif
    row->cone.friction = real_min(contact->friction, real_of(HX_MOST_FRICTION));
    row->cone.drag = real_of(0);
    row->axes = axes;
}

static void prepare_twist(hx_solver *solver, const hx_contact_input *twist, hx_contact_row *row) {
    const hx_contact_row *contact = &solver->contacts.items[twist->partner];
    prepare_contact(solver, twist, true, row);
    row->mass = contact->mass;
    row->tolerance = row->widest = contact->tolerance * real_max(twist->friction, twist->spinning);
}

void hx_prepare_contacts(hx_solver *solver) {
    const hx_problem *problem = solver->problem;
    hx_real settled = settled_speed(problem);
    solver->mass_ratio = real_of(1);
    for (int i = 0; i < HX_FIRST_TWIST(problem); i++) {
        hx_contact_row *row = &solver->contacts.items[i];
        prepare_contact(solver, &problem->contacts[i], false, row);
        row->mass = lighter_mass(solver, &problem->contacts[i]);
        row->tolerance = settled * row->mass;
        row->widest = row->tolerance * real_of(MOST_SLACK);
        if (!row->articulated && is_two_sided(&problem->contacts[i])) {
            hx_real stacked = row->tolerance * real_of(STACK_TOLERANCE);
            hx_mask both_move = both_have_mass(problem, &problem->contacts[i]);
            row->tolerance = real_select(both_move, stacked, row->tolerance);
            row->widest = real_select(both_move, stacked, row->widest);
        }
    }
    for (int i = HX_FIRST_TWIST(problem); i < problem->contact_count; i++) {
        prepare_twist(solver, &problem->contacts[i], &solver->contacts.items[i]);
    }
}

// Two links of a tree share its base, and perhaps a limb. The first side takes over what they
// share.
static void merge_shared_terms(hx_contact_row *row) {
    if (row->block_count == 2 && row->blocks[0].impulses == row->blocks[1].impulses) {
        columns_add(&row->blocks[0].columns, &row->blocks[1].columns);
        row->block_count = 1;
    }
    if (row->limb_count == 2 && row->limbs[0].impulses == row->limbs[1].impulses) {
        for (int i = 0; i < row->limbs[0].length; i++) {
            row->limbs[0].columns[i] = trio_add(row->limbs[0].columns[i], row->limbs[1].columns[i]);
        }
        row->limb_count = 1;
    }
}

HX_INLINE void add_link_terms(const hx_solver *solver, hx_side side, hx_probe probe, int index) {
    hx_contact_row *row = &solver->contacts.items[index];
    const hx_tree_work *work = &solver->trees.items[side.tree];
    const hx_limb *limb = limb_of(work->tree, side.index);
    hx_block_term *block = &row->blocks[row->block_count++];
    ptrdiff_t place = 2 * index + row->limb_count;
    hx_trio *columns = solver->limb_columns.items + place * solver->longest_limb;
    if (limb->count == HX_USUAL_LIMB) {
        whiten_link(work, side.index, probe, HX_USUAL_LIMB, &block->columns, columns);
    } else {
        whiten_link(work, side.index, probe, limb->count, &block->columns, columns);
    }
    block->impulses = work->base_impulse;
    if (limb->count > 0) {
        row->limbs[row->limb_count++] =
            (hx_limb_term){columns, work->limb_impulses + limb->first, limb->count};
    }
}

HX_INLINE void add_probe_terms(const hx_solver *solver, hx_side side, int group, hx_probe probe,
                               int index) {
    hx_contact_row *row = &solver->contacts.items[index];
    if (side.kind == HX_SIDE_LINK) {
        add_link_terms(solver, side, probe, index);
        return;
    }
    hx_block_term *block = &row->blocks[row->block_count++];
    const hx_loose_body *body = &solver->problem->bodies[side.index];
    if (group >= 0) {
        probe_rigid(probe, body->spin_factor.origin, &block->columns);
    } else {
        whiten_loose(body, probe, &block->columns);
    }
    block->impulses = &solver->impulses.items[side.index];
}

static void add_terms(const hx_solver *solver, hx_side side, int group, const hx_axes *axes,
                      int index) {
    if (index < HX_FIRST_TWIST(solver->problem)) {
        add_probe_terms(solver, side, group, (hx_probe){axes, NULL}, index);
    } else {
        add_probe_terms(solver, side, group, (hx_probe){&(hx_axes){.origin = axes->origin}, axes},
                        index);
    }
}

HX_INLINE void set_response(const hx_solver *solver, hx_contact_row *row) {
    hx_response sum = {trio_zero(), trio_zero()};
    for (int i = 0; i < row->limb_count; i++) {
        add_response(&sum, row->limbs[i].columns, row->limbs[i].length);
    }
    for (int i = 0; i < row->block_count; i++) {
        add_response(&sum, row->blocks[i].columns.at, 6);
    }
    for (int i = row->path_first; i < row->path_first + row->path_count; i++) {
        add_response(&sum, solver->paths.items[i].columns.at, 6);
    }
    hx_tensor response = response_tensor(&sum);
    hx_real extra = (response.xx + response.yy + response.zz + 1 / row->mass) *
                    real_of(row->path_count > 0 ? PATH_REGULARITY : REGULARITY);
    response.xx += extra + row->softness;
#ifndef HX_LANES
    extra += row->slip_softness;
#endif
    response.yy += extra;
    response.zz += extra;
    cone_set_response(&row->cone, &response);
}

static void build_row(hx_solver *solver, int index) {
    const hx_contact_input *contact = &solver->problem->contacts[index];
    hx_contact_row *row = &solver->contacts.items[index];
    row->block_count = row->limb_count = 0;
    if (contact->a.kind != HX_SIDE_NONE) {
        add_terms(solver, contact->a, row->groups[0], &row->axes, index);
    }
    if (contact->b.kind != HX_SIDE_NONE) {
        hx_axes reversed = axes_reversed(&row->axes);
        add_terms(solver, contact->b, row->groups[1], &reversed, index);
    }
    if (HX_HAS_JOINTS(solver) && (row->groups[0] >= 0 || row->groups[1] >= 0)) {
        hx_route_through_groups(solver, contact, row);
    }
    merge_shared_terms(row);
    bool again = solver->report.passes > 0;
    hx_real last_yield = again ? cone_yield(&row->cone, row->impulse) : real_of(0);
    set_response(solver, row);
    if (again) {
        temper_impulse(row, last_yield);
    }
    push(solver, row, trio_of(row->impulse));
}

HX_INLINE bool is_stale(const hx_solver *solver, hx_side side, int group) {
    if (side.kind == HX_SIDE_LINK) {
        return solver->trees.items[side.tree].stale;
    }
    return HX_HAS_JOINTS(solver) && hx_group_is_stale(solver, group);
}

HX_INLINE bool has_stale_side(const hx_solver *solver, int index) {
    const hx_contact_input *contact = &solver->problem->contacts[index];
    const hx_contact_row *row = &solver->contacts.items[index];
    return row->articulated && (is_stale(solver, contact->a, row->groups[0]) ||
                                is_stale(solver, contact->b, row->groups[1]));
}

void hx_withdraw_contacts(hx_solver *solver) {
    for (int i = 0; i < solver->problem->contact_count; i++) {
        const hx_contact_input *contact = &solver->problem->contacts[i];
        const hx_contact_row *row = &solver->contacts.items[i];
        if (is_two_sided(contact) && has_stale_side(solver, i)) {
            push(solver, row, trio_of(vec_scale(row->impulse, real_of(-1))));
        }
    }
}

// In a large heap, a later pass takes only the contacts of what was factored again.
void hx_build_contact_rows(hx_solver *solver, hx_mask open) {
    bool local = solver->paths.count > HEAP_PATHS;
    solver->heap.rests = local && solver->report.passes > 0;
    for (int i = 0; i < solver->problem->contact_count; i++) {
        hx_contact_row *row = &solver->contacts.items[i];
        bool stale = solver->report.passes == 0 ||
                     (has_stale_side(solver, i) && !is_absent(solver, i, open));
        if (stale) {
            build_row(solver, i);
        }
        row->rests = local && !stale;
        if (HX_HAS_JOINTS(solver) && !row->rests) {
            hx_move_group(solver, row->groups[0]);
            hx_move_group(solver, row->groups[1]);
        }
    }
}

void hx_finish_contacts(const hx_solver *solver) {
    for (int i = 0; i < solver->problem->contact_count; i++) {
        const hx_contact_row *row = &solver->contacts.items[i];
        solver->problem->contacts[i].impulse = axes_rotate(&row->axes, row->impulse);
    }
}
