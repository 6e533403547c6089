// Growing arrays, for hosted code. They never shrink, so a steady workload allocates nothing.
#ifndef HEXA_BASE_ARRAY_H
#define HEXA_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

#include "base/memory.h"

// All zeros is an empty array; hx_free() its items when done.
#define HX_ARRAY(type)                                                                             \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        int count;                                                                                 \
        int capacity;                                                                              \
    }

// Makes room for `wanted` items in all. False if memory ran out, with the array as it was.
#define HX_RESERVE(array, wanted)                                                                  \
    ((wanted) <= (array).capacity || hx_array_grow(&(array).items, &(array).capacity, (wanted),    \
                                                   sizeof(__typeof__(*(array).items))))

// Adds an item in room that was reserved.
#define HX_PUT(array, ...) ((array).items[(array).count++] = (__VA_ARGS__))

// Adds an item. False if memory ran out.
#define HX_APPEND(array, item) (HX_RESERVE(array, (array).count + 1) && (HX_PUT(array, item), true))

bool hx_array_grow(void *items_address, int *capacity, int wanted, size_t item_size);

#endif
