// Union-find over an array in which each index starts as its own leader.
#ifndef HEXA_BASE_DISJOINT_SETS_H
#define HEXA_BASE_DISJOINT_SETS_H

#include <stdbool.h>

static inline int hx_set_leader(int *leaders, int index) {
    while (leaders[index] != index) {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    return index;
}

// The lowest index leads. False if the two were in one set already.
static inline bool hx_join_sets(int *leaders, int a, int b) {
    int first = hx_set_leader(leaders, a);
    int second = hx_set_leader(leaders, b);
    leaders[first > second ? first : second] = first > second ? second : first;
    return first != second;
}

#endif
