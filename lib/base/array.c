#include "base/array.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"

bool hx_array_grow(void *items_address, int *capacity, int wanted, size_t item_size) {
    if (wanted > INT_MAX / 2) {
        return false;
    }
    int roomy = wanted + wanted / 2 + 1;
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = hx_reallocate(items, (size_t)*capacity * item_size, (size_t)roomy * item_size);
    if (!items) {
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = roomy;
    return true;
}
