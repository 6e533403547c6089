// Memory that is aligned for any hx_real.
#ifndef HEXA_DYNAMICS_MEMORY_H
#define HEXA_DYNAMICS_MEMORY_H

#include "base/array.h"
#include "base/fetch.h"
#include "dynamics/real.h"

#define hx_allocate_lanes HX_VARIANT(hx_allocate_lanes)
#define hx_grow_lanes HX_VARIANT(hx_grow_lanes)

typedef struct hx_cache_line {
    char bytes[HX_CACHE_LINE];
} hx_cache_line;

// Zeroed, for hx_free().
void *hx_allocate_lanes(int count, size_t size);

// HX_RESERVE() for an array that holds reals. What it adds is zeroed.
#define HX_RESERVE_LANES(array, wanted)                                                            \
    ((wanted) <= (array).capacity || hx_grow_lanes(&(array).items, &(array).capacity, (wanted),    \
                                                   sizeof(__typeof__(*(array).items))))

bool hx_grow_lanes(void *items_address, int *capacity, int wanted, size_t item_size);

#endif
