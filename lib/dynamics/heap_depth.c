// How tall a heap is. A sweep by colours carries a load only a body or two further, so a tall stack
// needs more of them than a wide one.
#include "dynamics/solver_work.h"

// Each contact has two entries, one in the list of each of its bodies.
typedef struct touch_lists {
    int *firsts; // by body: its first entry, or -1
    int *nexts;  // by entry
    int *others; // by entry: the body on the other side
} touch_lists;

static void list_touches(const hx_heap *heap, const touch_lists *lists) {
    for (int i = 0; i <= heap->whole->body_count; i++) {
        lists->firsts[i] = -1;
    }
    for (int i = 0, entry = 0; i < heap->whole->contact_count; i++) {
        const int *sides = heap->places.items[i].bodies;
        if (entry > 0 && lists->others[entry - 2] == sides[1] &&
            lists->others[entry - 1] == sides[0]) {
            continue; // another point of the same pair
        }
        for (int side = 0; side < 2; side++, entry++) {
            lists->others[entry] = sides[1 - side];
            lists->nexts[entry] = lists->firsts[sides[side]];
            lists->firsts[sides[side]] = entry;
        }
    }
}

// Breadth first from body 0. A body's list is emptied once it has been queued.
static int count_layers(const touch_lists *lists, int *queue) {
    int layers = 0;
    int end = 0;
    queue[end++] = lists->firsts[0];
    lists->firsts[0] = -1;
    for (int at = 0; at < end; layers++) {
        for (int layer_end = end; at < layer_end; at++) {
            for (int entry = queue[at]; entry >= 0; entry = lists->nexts[entry]) {
                int *first = &lists->firsts[lists->others[entry]];
                queue[end] = *first;
                end += *first >= 0;
                *first = -1;
            }
        }
    }
    return layers - 1;
}

bool hx_measure_heap(hx_heap *heap) {
    ptrdiff_t bodies = heap->whole->body_count + 1;
    ptrdiff_t entries = 2 * (ptrdiff_t)heap->whole->contact_count;
    if (!HX_RESERVE(heap->search, (int)(2 * bodies + 2 * entries + 1))) {
        return false;
    }
    int *room = heap->search.items;
    touch_lists lists = {room, room + bodies, room + bodies + entries};
    list_touches(heap, &lists);
    heap->layers = count_layers(&lists, lists.others + entries);
    return true;
}
