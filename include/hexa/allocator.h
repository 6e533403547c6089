/** @file
 * Where the library's memory comes from. */
#ifndef HEXA_ALLOCATOR_H
#define HEXA_ALLOCATOR_H

#include <hexa/base.h>

/** Gives `size` bytes, at least 1, or null if it has none. They need not be zeroed. `alignment` is
 * a power of two from that of max_align_t to 64. */
typedef void *hexa_allocate_fn(void *context, size_t size, size_t alignment);

/** Takes back a block, which is never null. */
typedef void hexa_release_fn(void *context, void *block);

/** Takes all later memory of the library from `allocate`. Two null functions restore the C
 * library's heap. Any thread that works for the library may call them, and they must not call it.
 *
 * Call this while no other thread is in the library. HEXA_ERROR_STATE if any object is alive. */
HEXA_API hexa_status hexa_allocator_set(hexa_allocate_fn *allocate, hexa_release_fn *release,
                                        void *context);

/** How many blocks the library holds. It is 0 once every object is destroyed. */
HEXA_API size_t hexa_allocator_block_count(void);

#endif
