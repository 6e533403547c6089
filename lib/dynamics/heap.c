// A heap's contacts and impulses, on their way into lanes of floats and out of them: see heap.h.
#include "dynamics/solver_work.h"

_Static_assert(sizeof(hx_loose_body) == HX_BODY_REALS * sizeof(double),
               "a sheet holds whole bodies");

static hx_heap_rows rows_of(const hx_heap *heap) {
    return (hx_heap_rows){heap->sheets.items, heap->sheets.count, heap->rows.items,
                          heap->bodies.items};
}

// The lanes work on one copy, and a second remembers what they were lent.
static void lend_impulses(const hx_solver *solver) {
    int count = solver->problem->body_count;
    hx_heap_body *bodies = solver->heap.bodies.items;
    bodies[0] = (hx_heap_body){{0}};
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < 6; k++) {
            bodies[1 + i].impulses[k] = bodies[1 + count + i].impulses[k] =
                (float)solver->impulses.items[i].at[k];
        }
    }
}

// Only the change comes back, so a body that the heap does not touch keeps all its digits.
static void take_back_impulses(const hx_solver *solver) {
    int count = solver->problem->body_count;
    const hx_heap_body *bodies = solver->heap.bodies.items;
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < 6; k++) {
            solver->impulses.items[i].at[k] +=
                (double)bodies[1 + i].impulses[k] - (double)bodies[1 + count + i].impulses[k];
        }
    }
}

HX_INLINE void set_vector(hx_sheet_reals *reals, int lane, hexa_vec3 v) {
    reals[0][lane] = (float)v.x;
    reals[1][lane] = (float)v.y;
    reals[2][lane] = (float)v.z;
}

// In the order of hx_loose_body.
HX_INLINE void set_body(hx_sheet_reals *reals, int lane, const hx_loose_body *body, hexa_vec3 point,
                        hexa_vec3 linear) {
    reals[0][lane] = (float)body->linear_factor;
    set_vector(reals + 1, lane, body->spin_factor.x);
    set_vector(reals + 4, lane, body->spin_factor.y);
    set_vector(reals + 7, lane, body->spin_factor.z);
    set_vector(reals + 10, lane, vec_sub(body->spin_factor.origin, point));
    set_vector(reals + 13, lane, linear);
    set_vector(reals + 16, lane, body->angular);
}

// Differences are taken in doubles, so that a heap far away or on a fast train loses nothing.
static void set_contact(const hx_problem *problem, const hx_contact_input *contact, int lane,
                        hx_sheet_input *input) {
    static const hx_loose_body still = {0};
    const hx_loose_body *a =
        contact->a.kind == HX_SIDE_LOOSE ? &problem->bodies[contact->a.index] : &still;
    const hx_loose_body *b =
        contact->b.kind == HX_SIDE_LOOSE ? &problem->bodies[contact->b.index] : &still;
    set_body(input->bodies[0], lane, a, contact->point,
             vec_sub(a->linear, vec_add(b->linear, contact->surface_velocity)));
    set_body(input->bodies[1], lane, b, contact->point, vec_zero());
    set_vector(input->normal, lane, contact->normal);
    set_vector(input->impulse, lane, contact->impulse);
    input->friction[lane] = (float)hx_min(contact->friction, HX_MOST_FRICTION);
    input->target_speed[lane] = (float)contact->target_speed;
    input->compliance[lane] = (float)contact->compliance;
}

// A lane to spare holds a contact between two things that do not move, which never presses.
static void set_spare(const hx_problem *problem, int lane, hx_sheet_input *input) {
    static const hx_contact_input idle = {.normal.z = 1, .target_speed = -1, .compliance = 1};
    set_contact(problem, &idle, lane, input);
}

void hx_begin_heap(hx_solver *solver) {
    hx_heap *heap = &solver->heap;
    hx_heap_rows rows = rows_of(heap);
    lend_impulses(solver);
    for (int i = 0; i < rows.sheet_count; i++) {
        const hx_sheet *sheet = &rows.sheets[i];
        hx_sheet_input input;
        for (int lane = 0; lane < sheet->count; lane++) {
            set_contact(heap->whole, &heap->whole->contacts[sheet->contacts[lane]], lane, &input);
        }
        for (int lane = sheet->count; lane < HX_SHEET; lane++) {
            set_spare(heap->whole, lane, &input);
        }
        heap->stages->build(&rows, i, &input, &heap->whole->pace, heap->whole->gravity);
    }
    take_back_impulses(solver);
    solver->mass_ratio = hx_max(solver->mass_ratio, heap->mass_ratio);
}

void hx_sweep_heap(hx_solver *solver, hx_heap_sweep *sweep) {
    hx_heap_rows rows = rows_of(&solver->heap);
    lend_impulses(solver);
    solver->heap.stages->sweep(&rows, sweep);
    take_back_impulses(solver);
}

void hx_finish_heap(hx_solver *solver) {
    const hx_heap *heap = &solver->heap;
    hx_contact_input *contacts = heap->whole->contacts;
    hx_heap_rows rows = rows_of(heap);
    for (int i = 0; i < rows.sheet_count; i++) {
        hx_sheet_reals found[3];
        heap->stages->read(&rows, i, found);
        for (int lane = 0; lane < rows.sheets[i].count; lane++) {
            contacts[rows.sheets[i].contacts[lane]].impulse = hexa_vec3_make(
                (double)found[0][lane], (double)found[1][lane], (double)found[2][lane]);
        }
    }
    for (int i = 0; heap->others.count > 0 && i < heap->whole->contact_count; i++) {
        if (heap->places.items[i] < 0) {
            contacts[i].impulse = heap->others.items[~heap->places.items[i]].impulse;
        }
    }
}
