#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define PLAIN_ALIGNMENT _Alignof(max_align_t)

// Windows has no aligned_alloc(), and its own aligned blocks need their own free. So all are such.
#ifdef _WIN32
#define malloc(size) _aligned_malloc(size, PLAIN_ALIGNMENT)
#define calloc(count, size) zeroed(malloc((count) * (size)), (count) * (size))
#define aligned_alloc(alignment, size) _aligned_malloc(size, alignment)
#define realloc(block, size) _aligned_realloc(block, size, PLAIN_ALIGNMENT)
#define free(block) _aligned_free(block)
#endif

// A microcontroller has one thread, and may lack atomic instructions.
#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
static _Atomic size_t block_count;
#else
static size_t block_count;
#endif

static struct {
    hexa_allocate_fn *allocate; // null for the C library's heap
    hexa_release_fn *release;
    void *context;
} host;

static void *counted(void *block) {
    if (block) {
        block_count++;
    }
    return block;
}

static void *zeroed(void *block, size_t size) {
    return block ? memset(block, 0, size) : NULL;
}

void *hx_allocate(size_t count, size_t size) {
    if (size > 0 && count > PTRDIFF_MAX / size) {
        return NULL;
    }
    size_t bytes = count * size > 0 ? count * size : 1;
    return counted(host.allocate
                       ? zeroed(host.allocate(host.context, bytes, PLAIN_ALIGNMENT), bytes)
                       : calloc(1, bytes));
}

void *hx_allocate_aligned(size_t size, size_t alignment) {
    void *block = host.allocate ? host.allocate(host.context, size, alignment)
                                : aligned_alloc(alignment, size);
    return counted(zeroed(block, size));
}

void *hx_reallocate(void *block, size_t used, size_t size) {
    size = size > 0 ? size : 1;
    if (!host.allocate) {
        return block ? realloc(block, size) : counted(malloc(size));
    }
    void *moved = counted(host.allocate(host.context, size, PLAIN_ALIGNMENT));
    if (moved && block) {
        memcpy(moved, block, used < size ? used : size);
        hx_free(block);
    }
    return moved;
}

void hx_free(void *block) {
    if (!block) {
        return;
    }
    block_count--;
    if (host.release) {
        host.release(host.context, block);
    } else {
        free(block);
    }
}

size_t hx_block_count(void) {
    return block_count;
}

void hx_use_allocator(hexa_allocate_fn *allocate, hexa_release_fn *release, void *context) {
    host.allocate = allocate;
    host.release = release;
    host.context = context;
}
