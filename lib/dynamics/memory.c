#include "dynamics/memory.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"

void *hx_allocate_lanes(int count, size_t size) {
    size_t bytes = ((size_t)count * size / HX_CACHE_LINE + 1) * HX_CACHE_LINE;
    return hx_allocate_aligned(bytes, HX_CACHE_LINE);
}

bool hx_grow_lanes(void *items_address, int *capacity, int wanted, size_t item_size) {
    int roomy = wanted > INT_MAX / 2 ? 0 : wanted + wanted / 2 + 1;
    void *grown = roomy > 0 ? hx_allocate_lanes(roomy, item_size) : NULL;
    if (!grown) {
        return false;
    }
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    if (items) {
        memcpy(grown, items, (size_t)*capacity * item_size);
    }
    hx_free(items);
    memcpy(items_address, &grown, sizeof grown);
    *capacity = roomy;
    return true;
}
