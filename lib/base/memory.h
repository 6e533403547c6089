// The heap: the host's allocator if it set one, or else the C library's. All of lib/ goes through
// here. Each function that allocates returns null if memory ran out.
#ifndef HEXA_BASE_MEMORY_H
#define HEXA_BASE_MEMORY_H

#include <hexa/allocator.h>

// `count` zeroed items.
void *hx_allocate(size_t count, size_t size);

// Zeroed. `size` is a multiple of `alignment`, and not 0.
void *hx_allocate_aligned(size_t size, size_t alignment);

// Resizes a block that was not aligned specially, or makes one from null. It keeps the first `used`
// bytes, and zeroes nothing. On failure the block stays as it was.
void *hx_reallocate(void *block, size_t used, size_t size);

// Null is ignored.
void hx_free(void *block);

size_t hx_block_count(void);

// Only while the count of blocks is 0.
void hx_use_allocator(hexa_allocate_fn *allocate, hexa_release_fn *release, void *context);

#endif
