// A heap's sheets in lanes: see heap.h. Each row is a contact between two loose bodies, whose
// impulses are gathered before it is worked on and scattered after.
#include <string.h>

#include "dynamics/sweeps.h"

#define SHEET_ROWS (HX_SHEET / HX_LANES)

// ---- Four floats of each lane's body, as four reals

#ifdef HX_INTRINSIC

// Within each group of four lanes.
HX_INLINE void transpose(hx_real v[4]) {
    hx_real low_first = HX_INTRINSIC(unpacklo)(v[0], v[1]);
    hx_real high_first = HX_INTRINSIC(unpackhi)(v[0], v[1]);
    hx_real low_last = HX_INTRINSIC(unpacklo)(v[2], v[3]);
    hx_real high_last = HX_INTRINSIC(unpackhi)(v[2], v[3]);
    v[0] = HX_INTRINSIC(shuffle)(low_first, low_last, 0x44);
    v[1] = HX_INTRINSIC(shuffle)(low_first, low_last, 0xEE);
    v[2] = HX_INTRINSIC(shuffle)(high_first, high_last, 0x44);
    v[3] = HX_INTRINSIC(shuffle)(high_first, high_last, 0xEE);
}

// Of every fourth lane's body.
HX_INLINE hx_real load_fours(const hx_heap_body *bodies, const int *lanes, int at) {
#define FOUR(lane) _mm_load_ps(&bodies[lanes[lane]].impulses[at])
#if HX_LANES == 16
    hx_real low = _mm512_insertf32x4(_mm512_castps128_ps512(FOUR(0)), FOUR(4), 1);
    return _mm512_insertf32x4(_mm512_insertf32x4(low, FOUR(8), 2), FOUR(12), 3);
#elif HX_LANES == 8
    return _mm256_set_m128(FOUR(4), FOUR(0));
#else
    return FOUR(0);
#endif
#undef FOUR
}

HX_INLINE void store_fours(hx_heap_body *bodies, const int *lanes, int at, hx_real fours) {
#define FOUR(lane, value) _mm_store_ps(&bodies[lanes[lane]].impulses[at], (value))
#if HX_LANES == 16
    FOUR(0, _mm512_castps512_ps128(fours));
    FOUR(4, _mm512_extractf32x4_ps(fours, 1));
    FOUR(8, _mm512_extractf32x4_ps(fours, 2));
    FOUR(12, _mm512_extractf32x4_ps(fours, 3));
#elif HX_LANES == 8
    FOUR(0, _mm256_castps256_ps128(fours));
    FOUR(4, _mm256_extractf128_ps(fours, 1));
#else
    FOUR(0, fours);
#endif
#undef FOUR
}

HX_INLINE void gather(const hx_heap_body *bodies, const int *lanes, hx_six *impulses) {
    HX_UNROLL
    for (int at = 0; at < 6; at += 4) {
        hx_real four[4];
        HX_UNROLL
        for (int i = 0; i < 4; i++) {
            four[i] = load_fours(bodies, lanes + i, at);
        }
        transpose(four);
        for (int i = 0; i < 4 && at + i < 6; i++) {
            impulses->at[at + i] = four[i];
        }
    }
}

HX_INLINE void scatter(hx_heap_body *bodies, const int *lanes, const hx_six *impulses) {
    HX_UNROLL
    for (int at = 0; at < 6; at += 4) {
        hx_real four[4];
        for (int i = 0; i < 4; i++) {
            four[i] = impulses->at[at + i < 6 ? at + i : at + i - 2];
        }
        transpose(four);
        HX_UNROLL
        for (int i = 0; i < 4; i++) {
            store_fours(bodies, lanes + i, at, four[i]);
        }
    }
}

#else

HX_INLINE void gather(const hx_heap_body *bodies, const int *lanes, hx_six *impulses) {
    for (int i = 0; i < 6; i++) {
        for (int lane = 0; lane < HX_LANES; lane++) {
            impulses->at[i][lane] = bodies[lanes[lane]].impulses[i];
        }
    }
}

HX_INLINE void scatter(hx_heap_body *bodies, const int *lanes, const hx_six *impulses) {
    for (int i = 0; i < 6; i++) {
        for (int lane = 0; lane < HX_LANES; lane++) {
            bodies[lanes[lane]].impulses[i] = impulses->at[i][lane];
        }
    }
}

#endif

// ---- The stages

HX_INLINE hx_contact_row *row_at(const hx_heap_rows *heap, int sheet, int first) {
    return (hx_contact_row *)heap->rows + (ptrdiff_t)sheet * SHEET_ROWS + first / HX_LANES;
}

HX_INLINE void gather_sides(const hx_heap_rows *heap, int sheet, int first, hx_six impulses[2]) {
    gather(heap->bodies, heap->sheets[sheet].bodies[0] + first, &impulses[0]);
    gather(heap->bodies, heap->sheets[sheet].bodies[1] + first, &impulses[1]);
}

HX_INLINE void scatter_sides(const hx_heap_rows *heap, int sheet, int first,
                             const hx_six impulses[2]) {
    scatter(heap->bodies, heap->sheets[sheet].bodies[0] + first, &impulses[0]);
    scatter(heap->bodies, heap->sheets[sheet].bodies[1] + first, &impulses[1]);
}

// `count` reals, from the sheet's lanes that start at `first`.
HX_INLINE void load_reals(void *reals, const hx_sheet_reals *from, int count, int first) {
    for (int i = 0; i < count; i++) {
        memcpy((hx_real *)reals + i, &from[i][first], sizeof(hx_real));
    }
}

static void build(const hx_heap_rows *heap, int sheet, const hx_sheet_input *input,
                  const hx_pace *pace, hexa_vec3 gravity) {
    hx_loose_body bodies[2];
    hx_six impulses[2];
    hx_contact_input contact = {.a = {HX_SIDE_LOOSE, 0, 0}, .b = {HX_SIDE_LOOSE, 1, 0}};
    const hx_problem problem = {.pace = *pace,
                                .gravity = vec_of(gravity),
                                .bodies = bodies,
                                .body_count = 2,
                                .contacts = &contact,
                                .contact_count = 1};
    hx_solver solver = {.problem = &problem, .impulses.items = impulses};
    for (int first = 0; first < heap->sheets[sheet].count; first += HX_LANES) {
        load_reals(&bodies[0], input->bodies[0], HX_BODY_REALS, first);
        load_reals(&bodies[1], input->bodies[1], HX_BODY_REALS, first);
        load_reals(&contact.normal, input->normal, 3, first);
        load_reals(&contact.impulse, input->impulse, 3, first);
        load_reals(&contact.friction, &input->friction, 1, first);
        load_reals(&contact.target_speed, &input->target_speed, 1, first);
        load_reals(&contact.compliance, &input->compliance, 1, first);
        solver.contacts.items = row_at(heap, sheet, first);
        gather_sides(heap, sheet, first, impulses);
        hx_prepare_contacts(&solver);
        hx_build_contact_rows(&solver);
        scatter_sides(heap, sheet, first, impulses);
    }
}

HX_INLINE void sweep_row(const hx_heap_rows *heap, int sheet, int first, sweep_state *state) {
    hx_contact_row *row = row_at(heap, sheet, first);
    hx_six impulses[2];
    gather_sides(heap, sheet, first, impulses);
    row->blocks[0].impulses = &impulses[0];
    row->blocks[1].impulses = &impulses[1];
    sweep_contact(NULL, row, state);
    row->blocks[0].impulses = row->blocks[1].impulses = NULL;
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
            if (given->starts_strides) {
                start_row_stride(row_at(heap, sheet, first));
            }
            sweep_row(heap, sheet, first, &states[first / HX_LANES]);
        }
    }
    for (int i = 0; i < HX_SHEET; i++) {
        given->square += (double)states[i / HX_LANES].square[i % HX_LANES];
        given->worst = hx_max(given->worst, (double)states[i / HX_LANES].worst[i % HX_LANES]);
    }
}

static void read_impulses(const hx_heap_rows *heap, int sheet, hx_sheet_reals impulses[3]) {
    for (int first = 0; first < heap->sheets[sheet].count; first += HX_LANES) {
        const hx_contact_row *row = row_at(heap, sheet, first);
        hx_vec3 impulse = axes_rotate(&row->axes, row->impulse);
        memcpy(&impulses[0][first], &impulse.x, sizeof(hx_real));
        memcpy(&impulses[1][first], &impulse.y, sizeof(hx_real));
        memcpy(&impulses[2][first], &impulse.z, sizeof(hx_real));
    }
}

extern const hx_heap_stages HX_VARIANT(hx_heap_stages);
const hx_heap_stages HX_VARIANT(hx_heap_stages) = {SHEET_ROWS * sizeof(hx_contact_row), build,
                                                   sweep, read_impulses};
