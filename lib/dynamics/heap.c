// A heap's contacts and impulses, on their way into lanes of floats and out of them: see heap.h.
#include "dynamics/solver_work.h"

static hx_heap_rows rows_of(const hx_heap *heap) {
    return (hx_heap_rows){heap->sheets.items,   heap->sheets.count, heap->rows.items,
                          heap->contacts.items, heap->masses.items, heap->bodies.items};
}

static void lend_impulses(const hx_solver *solver) {
    hx_heap_body *restrict bodies = solver->heap.bodies.items;
    const hx_six *restrict impulses = solver->impulses.items;
    bodies[0] = (hx_heap_body){{0}};
    for (int i = 0; i < solver->problem->body_count; i++) {
        for (int k = 0; k < 6; k++) {
            bodies[1 + i].impulses[k] = (float)impulses[i].at[k];
        }
    }
}

// A body in the heap keeps a float's digits of its impulses; any other keeps them all.
static void take_back_impulses(const hx_solver *solver) {
    const hx_heap *heap = &solver->heap;
    const hx_heap_body *restrict bodies = heap->bodies.items;
    hx_six *restrict impulses = solver->impulses.items;
    for (int i = 0; i < solver->problem->body_count; i++) {
        if (heap->colours.items[1 + i] != HX_BARRED) {
            for (int k = 0; k < 6; k++) {
                impulses[i].at[k] = (double)bodies[1 + i].impulses[k];
            }
        }
    }
}

HX_INLINE void set_vector(float *to, hexa_vec3 v) {
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}

static void write_masses(const hx_heap *heap) {
    const hx_loose_body *bodies = heap->whole->bodies;
    heap->masses.items[0] = (hx_heap_mass){0};
    set_vector(heap->masses.items[0].linear, vec_scale(bodies[0].linear, -1));
    for (int i = 0; i < heap->whole->body_count; i++) {
        hx_heap_mass *mass = &heap->masses.items[i + 1];
        mass->linear_factor = (float)bodies[i].linear_factor;
        set_vector(&mass->spin_factor[0], bodies[i].spin_factor.x);
        set_vector(&mass->spin_factor[3], bodies[i].spin_factor.y);
        set_vector(&mass->spin_factor[6], bodies[i].spin_factor.z);
        set_vector(mass->linear, vec_sub(bodies[i].linear, bodies[0].linear));
        set_vector(mass->angular, bodies[i].angular);
    }
}

static void write_contact(const hx_heap *heap, int index) {
    const hx_contact_input *given = &heap->whole->contacts[index];
    const hx_heap_place *place = &heap->places.items[index];
    hx_heap_contact *contact = &heap->contacts.items[place->at];
    set_vector(contact->impulse, given->impulse);
    set_vector(contact->normal, given->normal);
    set_vector(contact->surface_velocity, given->surface_velocity);
    contact->friction = (float)hx_min(given->friction, HX_MOST_FRICTION);
    contact->target_speed = (float)given->target_speed;
    contact->compliance = (float)given->compliance;
    for (int side = 0; side < 2; side++) {
        int body = place->bodies[side];
        const hexa_vec3 *center =
            body > 0 ? &heap->whole->bodies[body - 1].spin_factor.origin : &given->point;
        set_vector(contact->centers[side], vec_sub(*center, given->point));
    }
}

// A lane to spare holds a contact between two things that do not move, which never presses.
static void write_spares(const hx_heap *heap) {
    static const hx_heap_contact idle = {.normal[2] = 1, .target_speed = -1, .compliance = 1};
    for (int i = 0; i < heap->sheets.count; i++) {
        for (int lane = heap->sheets.items[i].count; lane < HX_SHEET; lane++) {
            heap->contacts.items[HX_SHEET * i + lane] = idle;
        }
    }
}

void hx_begin_heap(hx_solver *solver) {
    hx_heap *heap = &solver->heap;
    write_masses(heap);
    write_spares(heap);
    for (int i = 0; i < heap->whole->contact_count; i++) {
        if (heap->places.items[i].at >= 0) {
            write_contact(heap, i);
        }
    }
    hx_heap_rows rows = rows_of(heap);
    lend_impulses(solver);
    heap->stages->build(&rows, &heap->whole->pace, heap->whole->gravity);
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
    heap->stages->finish(&rows);
    for (int i = 0; i < heap->whole->contact_count; i++) {
        int at = heap->places.items[i].at;
        if (at >= 0) {
            const float *found = heap->contacts.items[at].impulse;
            contacts[i].impulse = (hexa_vec3){(double)found[0], (double)found[1], (double)found[2]};
        } else {
            contacts[i].impulse = heap->others.items[~at].impulse;
        }
    }
}
