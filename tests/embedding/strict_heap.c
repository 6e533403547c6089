#include "embedding/strict_heap.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "support/support.h"

#define WIDEST_ALIGNMENT 64
#define MARK 0x600DB10CU
#define RUBBISH 0xA5

// Just before each block.
typedef struct block_header {
    void *start;
    size_t size;
    uint32_t mark;
} block_header;

static struct heap_state {
    atomic_long blocks, requests;
    long first_failure, last_failure; // of the requests
    bool paused;
} heap = {.first_failure = LONG_MAX};

static void *allocate(void *context, size_t size, size_t alignment) {
    assert_true(context == &heap && size > 0);
    assert_true(alignment >= _Alignof(max_align_t) && WIDEST_ALIGNMENT % alignment == 0);
    long request = heap.paused ? -1 : heap.requests++;
    if (request >= heap.first_failure && request <= heap.last_failure) {
        return NULL;
    }
    void *start;
    assert_equal(posix_memalign(&start, WIDEST_ALIGNMENT, WIDEST_ALIGNMENT + alignment + size), 0);
    char *block = (char *)start + WIDEST_ALIGNMENT + alignment;
    ((block_header *)block)[-1] = (block_header){start, size, MARK};
    heap.blocks++;
    return memset(block, RUBBISH, size);
}

static void release(void *context, void *block) {
    assert_true(context == &heap && block != NULL);
    block_header *header = (block_header *)block - 1;
    void *start = header->start;
    assert_true(header->mark == MARK);
    // Through a volatile pointer, or the compiler drops what is written just before a free.
    static void *(*volatile fill)(void *, int, size_t) = memset;
    fill(header, RUBBISH, sizeof *header + header->size);
    free(start);
    heap.blocks--;
}

void strict_heap_use(void) {
    assert_ok(hexa_allocator_set(allocate, release, &heap));
}

long strict_heap_blocks(void) {
    return heap.blocks;
}

long strict_heap_requests(void) {
    return heap.requests;
}

void strict_heap_pause(void) {
    heap.paused = true;
}

void strict_heap_resume(void) {
    heap.paused = false;
}

static void check_run(const char *name, heap_work *work, const void *context, long first,
                      long last) {
    long blocks = heap.blocks;
    heap.requests = 0;
    heap.first_failure = first;
    heap.last_failure = last;
    hexa_status status = work(context);
    heap.first_failure = LONG_MAX;
    heap.paused = false;
    bool reported = status == HEXA_ERROR_MEMORY && hexa_error_last()->status == status;
    if (!(first == LONG_MAX ? status == HEXA_OK : reported) || heap.blocks != blocks) {
        fail_at(HERE, "%s, failing from allocation %ld%s: status %d, %ld blocks leaked: %s", name,
                first, first == last ? " alone" : " on", status, heap.blocks - blocks,
                hexa_error_message());
    }
}

void fail_some_allocations(const char *name, heap_work *work, const void *context, int most) {
    check_run(name, work, context, LONG_MAX, LONG_MAX);
    long count = heap.requests;
    if (count == 0) {
        fail_at(HERE, "%s allocates nothing", name);
    }
    long stride = (count + most - 1) / most;
    for (long failing = 0; failing < count; failing += stride) {
        check_run(name, work, context, failing, failing);
        check_run(name, work, context, failing, LONG_MAX);
    }
}

void fail_each_allocation(const char *name, heap_work *work, const void *context) {
    fail_some_allocations(name, work, context, sweep_size(20, 600));
}
