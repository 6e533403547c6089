// Memory that is freed all at once. Start from {0}.
#ifndef HEXA_BASE_ARENA_H
#define HEXA_BASE_ARENA_H

#include "base/error.h"

typedef struct hx_arena {
    struct hx_arena_block *last;
} hx_arena;

// Points `pointer` at `count` zeroed items, or returns from the caller for want of memory.
#define HX_ALLOCATE(arena, pointer, count)                                                         \
    do {                                                                                           \
        (pointer) = hx_arena_allocate((arena), (size_t)(count), sizeof *(pointer));                \
        if (!(pointer)) {                                                                          \
            return hx_fail_memory();                                                               \
        }                                                                                          \
    } while (0)

void *hx_arena_allocate(hx_arena *arena, size_t count, size_t size);
hexa_status hx_arena_copy_text(hx_arena *arena, const char *text, const char **copy);
void hx_arena_free(hx_arena *arena);

#endif
