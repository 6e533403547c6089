// Choosing the contacts of a heap, and sorting them into sheets: see heap.h.
#include <string.h>

#include "dynamics/group_work.h"

#define LEAST_CONTACTS 256 // with fewer, most lanes would be empty
#define COLOURS 63         // a body's contacts beyond this many stay scalar

// What floats have the range and the digits for.
#define LIGHTEST 1e-5 // kg
#define HEAVIEST 1e7
#define MOST_MASS_RATIO 1e3

static bool may_join(const hx_solver *solver, int body) {
    double factor = solver->problem->bodies[body].linear_factor;
    bool jointed =
        HX_HAS_JOINTS(solver) && hx_side_rank(solver, (hx_side){HX_SIDE_LOOSE, body, 0}) >= 0;
    return !jointed && LIGHTEST * factor * factor <= 1 && HEAVIEST * factor * factor >= 1;
}

// Each body starts with no colour, or with all if it cannot be in the heap.
static void start_colours(const hx_solver *solver, uint64_t *colours) {
    colours[0] = 0;
    for (int i = 0; i < solver->problem->body_count; i++) {
        colours[i + 1] = may_join(solver, i) ? 0 : HX_BARRED;
    }
}

static int heap_body_of(hx_side side) {
    return side.kind == HX_SIDE_LOOSE ? side.index + 1 : 0;
}

// The first that neither side has, or -1.
static int take_colour(const hx_contact_input *contact, uint64_t *colours) {
    if (contact->a.kind == HX_SIDE_LINK || contact->b.kind == HX_SIDE_LINK ||
        contact->partner > 0 || contact->give > 0) {
        return -1;
    }
    uint64_t *a = &colours[heap_body_of(contact->a)];
    uint64_t *b = &colours[heap_body_of(contact->b)];
    uint64_t unused = ~(*a | *b) & HX_BARRED >> 1U;
    if (unused == 0) {
        return -1;
    }
    *a |= unused & -unused;
    *b |= unused & -unused;
    colours[0] = 0;
    return __builtin_ctzll(unused);
}

// Of the two sides' linear factors, which go as the root of their masses.
static double factor_ratio(const hx_problem *problem, const hx_contact_input *contact) {
    if (contact->a.kind != HX_SIDE_LOOSE || contact->b.kind != HX_SIDE_LOOSE) {
        return 1;
    }
    double a = problem->bodies[contact->a.index].linear_factor;
    double b = problem->bodies[contact->b.index].linear_factor;
    return hx_max(a, b) / hx_min(a, b);
}

// Fills `places` with colours, and counts each colour. Returns how many contacts have one.
static int colour_contacts(hx_solver *solver, int counts[COLOURS]) {
    const hx_problem *problem = solver->problem;
    hx_heap *heap = &solver->heap;
    start_colours(solver, heap->colours.items);
    double ratio = 1;
    int total = 0;
    for (int i = 0; i < problem->contact_count; i++) {
        const hx_contact_input *contact = &problem->contacts[i];
        int colour = i < HX_FIRST_TWIST(problem) ? take_colour(contact, heap->colours.items) : -1;
        heap->places.items[i] =
            (hx_heap_place){{heap_body_of(contact->a), heap_body_of(contact->b)}, colour};
        ratio = hx_max(ratio, factor_ratio(problem, contact));
        if (colour >= 0) {
            counts[colour]++;
            total++;
        }
    }
    heap->mass_ratio = ratio * ratio;
    return total;
}

static void fill_sheets(hx_heap *heap, const int counts[COLOURS]) {
    int next[COLOURS]; // each colour's next place among all the sheets
    for (int colour = 0, first = 0; colour < COLOURS; colour++) {
        next[colour] = HX_SHEET * first;
        first += (counts[colour] + HX_SHEET - 1) / HX_SHEET;
    }
    memset(heap->sheets.items, 0, (size_t)heap->sheets.count * sizeof(hx_sheet));
    for (int i = 0; i < heap->whole->contact_count; i++) {
        hx_heap_place *place = &heap->places.items[i];
        if (place->at >= 0) {
            place->at = next[place->at]++;
            hx_sheet *sheet = &heap->sheets.items[place->at / HX_SHEET];
            sheet->bodies[0][sheet->count] = place->bodies[0];
            sheet->bodies[1][sheet->count++] = place->bodies[1];
        }
    }
}

static void list_others(hx_heap *heap) {
    heap->others.count = 0;
    for (int i = 0; i < heap->whole->contact_count; i++) {
        if (heap->places.items[i].at < 0) {
            heap->places.items[i].at = ~heap->others.count;
            HX_PUT(heap->others, heap->whole->contacts[i]);
        }
    }
    heap->rest = *heap->whole;
    heap->rest.contacts = heap->others.items;
    heap->rest.contact_count = heap->others.count;
    for (int i = HX_FIRST_TWIST(&heap->rest); i < heap->others.count; i++) {
        hx_contact_input *twist = &heap->others.items[i];
        twist->partner = ~heap->places.items[twist->partner].at;
        heap->others.items[twist->partner].partner = i;
    }
}

static bool reserve_sheets(hx_heap *heap, const int counts[COLOURS], int total) {
    heap->sheets.count = 0;
    int sheets = 0;
    for (int colour = 0; colour < COLOURS; colour++) {
        sheets += (counts[colour] + HX_SHEET - 1) / HX_SHEET;
    }
    heap->stages = heap->stages ? heap->stages : hx_best_heap_stages(hx_best_vector_bits() / 32);
    int lines = (int)(heap->stages->sheet_size / HX_CACHE_LINE) + 1;
    bool room = HX_RESERVE(heap->sheets, sheets) && HX_RESERVE_LANES(heap->rows, sheets * lines) &&
                HX_RESERVE_LANES(heap->bodies, heap->whole->body_count + 1) &&
                HX_RESERVE_LANES(heap->contacts, HX_SHEET * sheets) &&
                HX_RESERVE_LANES(heap->masses, heap->whole->body_count + 1) &&
                HX_RESERVE(heap->others, heap->whole->contact_count - total + 1);
    heap->sheets.count = room ? sheets : 0;
    return room;
}

bool hx_split_heap(hx_solver *solver) {
    const hx_problem *problem = solver->problem;
    hx_heap *heap = &solver->heap;
    heap->contact_count = 0;
    if (problem->contact_count < LEAST_CONTACTS) {
        return true;
    }
    if (!HX_RESERVE(heap->places, problem->contact_count) ||
        !HX_RESERVE(heap->colours, problem->body_count + 1)) {
        return false;
    }
    int counts[COLOURS] = {0};
    int total = colour_contacts(solver, counts);
    if (total < LEAST_CONTACTS || heap->mass_ratio > MOST_MASS_RATIO) {
        return true;
    }
    heap->whole = problem;
    if (!reserve_sheets(heap, counts, total) || !hx_measure_heap(heap)) {
        return false;
    }
    fill_sheets(heap, counts);
    list_others(heap);
    heap->contact_count = total;
    solver->problem = &heap->rest;
    return true;
}
