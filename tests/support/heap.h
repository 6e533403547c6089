// Watching the heap, and making it fail.
#ifndef HEXA_TESTS_HEAP_H
#define HEXA_TESTS_HEAP_H

#include <stddef.h>

// Allocations by this thread since its first call here, ODE's among them.
long heap_allocations(void);

// Bytes in use by the whole process.
size_t heap_bytes(void);

// Our own code's next `allowed` allocations on this thread succeed, and all later ones fail, until
// this is called with -1. ODE's always succeed.
void heap_fail_after(long allowed);

#endif
