// Asking the processor for memory before it is needed.
#ifndef HEXA_BASE_FETCH_H
#define HEXA_BASE_FETCH_H

#include <stddef.h>
#include <stdint.h>

#define HX_CACHE_LINE 64  // bytes
#define HX_FETCH_LINES 10 // that can be on their way at once

static inline void hx_fetch(const void *memory, size_t size) {
    for (size_t at = 0; at < size; at += HX_CACHE_LINE) {
        __builtin_prefetch((const char *)memory + at);
    }
}

typedef struct hx_fetch_range {
    const void *memory;
    size_t size;
} hx_fetch_range;

// The processor stalls if it is asked for too many lines at once. So the memory of the
// next robot is listed here, and asked for a little at a time, between this one's links.
typedef struct hx_fetch_queue {
    const hx_fetch_range *next, *end;
    size_t done; // of the next
} hx_fetch_queue;

static inline void hx_fetch_some(hx_fetch_queue *queue) {
    if (queue->next < queue->end) {
        uintptr_t first = (uintptr_t)queue->next->memory + queue->done; // it may run past the end
        _Pragma("GCC unroll 10") for (uintptr_t i = 0; i < HX_FETCH_LINES; i++) {
            __builtin_prefetch((const void *)(first + i * HX_CACHE_LINE), 0, 2); // NOLINT
        }
        queue->done += (size_t)HX_FETCH_LINES * HX_CACHE_LINE;
        if (queue->done >= queue->next->size) {
            queue->next++;
            queue->done = 0;
        }
    }
}

#endif
