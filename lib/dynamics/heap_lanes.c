// A heap's sheets in lanes: see heap.h. Each row is a contact between two loose bodies, whose
// impulses are gathered before it is worked on and scattered after.
#include "dynamics/float_records.h"
#include "dynamics/heap_row.h"
#include "dynamics/sweeps.h"

#define SLIDE_STEPS 2 // in each sweep; more would keep every lane waiting for the slowest
#define SHEET_ROWS (HX_SHEET / HX_LANES)

static const int IN_ORDER[HX_SHEET] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// A row holds the lanes of a sheet from `first` on.
HX_INLINE hx_heap_row *row_at(const hx_heap_rows *heap, int sheet, int first) {
    return (hx_heap_row *)heap->rows + (ptrdiff_t)sheet * SHEET_ROWS + first / HX_LANES;
}

HX_INLINE hx_float_records contacts_at(const hx_heap_rows *heap, int sheet, int first) {
    return HX_FLOAT_RECORDS(heap->contacts + (ptrdiff_t)sheet * HX_SHEET + first, IN_ORDER);
}

HX_INLINE void gather_sides(const hx_heap_rows *heap, int sheet, int first, hx_six impulses[2]) {
    HX_UNROLL
    for (int side = 0; side < 2; side++) {
        hx_float_records bodies =
            HX_FLOAT_RECORDS(heap->bodies, heap->sheets[sheet].bodies[side] + first);
        hx_real all[8];
        gather_four(bodies, 0, all);
        gather_four(bodies, 4, all + 4);
        impulses[side] = (hx_six){{all[0], all[1], all[2], all[3], all[4], all[5]}};
    }
}

HX_INLINE void scatter_sides(const hx_heap_rows *heap, int sheet, int first,
                             const hx_six impulses[2]) {
    HX_UNROLL
    for (int side = 0; side < 2; side++) {
        hx_float_records bodies =
            HX_FLOAT_RECORDS(heap->bodies, heap->sheets[sheet].bodies[side] + first);
        const hx_real *own = impulses[side].at;
        scatter_four(bodies, 0, (hx_real[]){own[0], own[1], own[2], own[3]});
        scatter_four(bodies, 4, (hx_real[]){own[4], own[5], own[4], own[5]});
    }
}

// A vector and the number after it.
HX_INLINE hx_real gather_vector(hx_float_records records, size_t offset, hx_vec3 *vector) {
    hx_real four[4];
    gather_four(records, (int)(offset / sizeof(float)), four);
    *vector = (hx_vec3){four[0], four[1], four[2]};
    return four[3];
}

HX_INLINE void gather_mass(hx_float_records masses, hx_loose_body *body) {
    hx_real all[sizeof(hx_heap_mass) / sizeof(float)];
    HX_UNROLL
    for (int at = 0; at < HX_COUNT_OF(all); at += 4) {
        gather_four(masses, at, all + at);
    }
    body->linear_factor = all[0];
    body->spin_factor.x = (hx_vec3){all[1], all[2], all[3]};
    body->spin_factor.y = (hx_vec3){all[4], all[5], all[6]};
    body->spin_factor.z = (hx_vec3){all[7], all[8], all[9]};
    body->linear = (hx_vec3){all[10], all[11], all[12]};
    body->angular = (hx_vec3){all[13], all[14], all[15]};
}

// Fills a problem of two bodies and one contact.
static void gather_problem(const hx_heap_rows *heap, int sheet, int first,
                           const hx_problem *problem) {
    hx_float_records from = contacts_at(heap, sheet, first);
    hx_contact_input *contact = problem->contacts;
    contact->friction = gather_vector(from, offsetof(hx_heap_contact, impulse), &contact->impulse);
    contact->target_speed =
        gather_vector(from, offsetof(hx_heap_contact, normal), &contact->normal);
    contact->compliance = gather_vector(from, offsetof(hx_heap_contact, surface_velocity),
                                        &contact->surface_velocity);
    for (int side = 0; side < 2; side++) {
        hx_loose_body *body = &problem->bodies[side];
        gather_mass(HX_FLOAT_RECORDS(heap->masses, heap->sheets[sheet].bodies[side] + first), body);
        gather_vector(from, offsetof(hx_heap_contact, centers) + sizeof(float[4]) * (size_t)side,
                      &body->spin_factor.origin);
    }
}

static void build(const hx_heap_rows *heap, const hx_pace *pace, hexa_vec3 gravity) {
    hx_loose_body bodies[2];
    hx_six impulses[2];
    hx_contact_input contact = {.a = {HX_SIDE_LOOSE, 0, 0}, .b = {HX_SIDE_LOOSE, 1, 0}};
    const hx_problem problem = {.pace = *pace,
                                .gravity = vec_of(gravity),
                                .bodies = bodies,
                                .body_count = 2,
                                .contacts = &contact,
                                .contact_count = 1};
    hx_contact_row row = {0};
    hx_solver solver = {.problem = &problem, .impulses.items = impulses, .contacts.items = &row};
    for (int sheet = 0; sheet < heap->sheet_count; sheet++) {
        for (int first = 0; first < heap->sheets[sheet].count; first += HX_LANES) {
            gather_problem(heap, sheet, first, &problem);
            gather_sides(heap, sheet, first, impulses);
            hx_prepare_contacts(&solver);
            hx_build_contact_rows(&solver, mask_of(true));
            pack_row(&row, bodies, row_at(heap, sheet, first));
            scatter_sides(heap, sheet, first, impulses);
        }
    }
}

HX_INLINE void sweep_row(const hx_heap_rows *heap, int sheet, int first, bool starts_stride,
                         sweep_state *state) {
    hx_heap_row *kept = row_at(heap, sheet, first);
    hx_six impulses[2];
    hx_contact_row row;
    gather_sides(heap, sheet, first, impulses);
    unpack_row(kept, impulses, &row);
    if (starts_stride) {
        start_row_stride(&row);
    }
    sweep_contact(NULL, &row, SLIDE_STEPS, state);
    keep_progress(&row, kept);
    scatter_sides(heap, sheet, first, impulses);
}

// Each place in a sheet has a sum of its own, so the width of the lanes does not show in the total.
static void sweep(const hx_heap_rows *heap, hx_heap_sweep *given) {
    sweep_state states[SHEET_ROWS];
    for (int i = 0; i < SHEET_ROWS; i++) {
        states[i] = (sweep_state){mask_of(true),         given->accelerated, false,
                                  real_of(given->share), real_of(0),         real_of(0)};
    }
    for (int sheet = 0; sheet < heap->sheet_count; sheet++) {
        for (int first = 0; first < heap->sheets[sheet].count; first += HX_LANES) {
            sweep_row(heap, sheet, first, given->starts_strides, &states[first / HX_LANES]);
        }
    }
    for (int i = 0; i < HX_SHEET; i++) {
        given->square += (double)states[i / HX_LANES].square[i % HX_LANES];
        given->worst = hx_max(given->worst, (double)states[i / HX_LANES].worst[i % HX_LANES]);
    }
}

static void finish(const hx_heap_rows *heap) {
    for (int sheet = 0; sheet < heap->sheet_count; sheet++) {
        for (int first = 0; first < heap->sheets[sheet].count; first += HX_LANES) {
            const hx_heap_row *row = row_at(heap, sheet, first);
            hx_axes axes = axes_about(row->normal, vec_zero());
            hx_vec3 impulse = axes_rotate(&axes, row->impulse);
            scatter_four(contacts_at(heap, sheet, first), 0,
                         (hx_real[]){impulse.x, impulse.y, impulse.z, row->friction});
        }
    }
}

extern const hx_heap_stages HX_VARIANT(hx_heap_stages);
const hx_heap_stages HX_VARIANT(hx_heap_stages) = {SHEET_ROWS * sizeof(hx_heap_row), build, sweep,
                                                   finish};
