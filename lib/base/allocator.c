// The host's side of memory.h. It stands apart so that memory.c needs nothing else of the library.
#include "base/error.h"
#include "base/memory.h"

hexa_status hexa_allocator_set(hexa_allocate_fn *allocate, hexa_release_fn *release,
                               void *context) {
    if (!allocate != !release) {
        return hx_fail(HEXA_ERROR_ARGUMENT, allocate ? "release" : "allocate",
                       "must be given if the other function is");
    }
    if (hx_block_count() > 0) {
        return hx_fail(HEXA_ERROR_STATE, "allocator", "cannot change while any object is alive");
    }
    hx_use_allocator(allocate, release, context);
    return HEXA_OK;
}

size_t hexa_allocator_block_count(void) {
    return hx_block_count();
}
