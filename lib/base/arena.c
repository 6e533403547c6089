#include "base/arena.h"

#include <string.h>

#include "base/memory.h"

// Each allocation is a block of its own, so that a sanitizer sees its bounds.
struct hx_arena_block {
    struct hx_arena_block *previous;
    max_align_t payload[];
};

void *hx_arena_allocate(hx_arena *arena, size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    struct hx_arena_block *block = hx_allocate(1, sizeof *block + count * size);
    if (!block) {
        return NULL;
    }
    block->previous = arena->last;
    arena->last = block;
    return block->payload;
}

hexa_status hx_arena_copy_text(hx_arena *arena, const char *text, const char **copy) {
    size_t size = strlen(text) + 1;
    char *bytes;
    HX_ALLOCATE(arena, bytes, size);
    *copy = memcpy(bytes, text, size);
    return HEXA_OK;
}

void hx_arena_free(hx_arena *arena) {
    while (arena->last) {
        struct hx_arena_block *block = arena->last;
        arena->last = block->previous;
        hx_free(block);
    }
}
