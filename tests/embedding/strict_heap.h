// An allocator for the library that checks how it is used, and fails when told to.
#ifndef HEXA_TESTS_STRICT_HEAP_H
#define HEXA_TESTS_STRICT_HEAP_H

#include <hexa/allocator.h>

// Sets it as the library's. Its blocks come full of rubbish, and no more aligned than was asked.
void strict_heap_use(void);

// Blocks that are out, and all that were ever asked for.
long strict_heap_blocks(void);
long strict_heap_requests(void);

// Makes something and destroys it again. Returns its first failure.
typedef hexa_status heap_work(const void *context);

// Runs `work` with its first allocation failing, then its second, and so on: once with that one
// alone, and once with all later ones too. Each run must give HEXA_ERROR_MEMORY and leak nothing.
// Of work that allocates very often, 20 evenly spread allocations fail, or 600 in the slow tests.
void fail_each_allocation(const char *name, heap_work *work, const void *context);

// The same for work that takes long, with no more than `most` of its allocations failing.
void fail_some_allocations(const char *name, heap_work *work, const void *context, int most);

// Within such work, allocations between these two neither count nor fail.
void strict_heap_pause(void);
void strict_heap_resume(void);

#endif
