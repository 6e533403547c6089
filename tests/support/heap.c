// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the toolchain's names
#include "support/heap.h"

#include <malloc.h>
#include <stdbool.h>

static _Thread_local long allocations;
static _Thread_local long allowance = -1;

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

#ifdef SANITIZED

size_t __sanitizer_get_current_allocated_bytes(void);

void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
    (void)block;
    (void)size;
    allocations++;
}

size_t heap_bytes(void) {
    return __sanitizer_get_current_allocated_bytes();
}

#else

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

void *malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    allocations++;
    return __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    allocations++;
    return __libc_realloc(ptr, size);
}

size_t heap_bytes(void) {
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

#endif

long heap_allocations(void) {
    return allocations;
}

void heap_fail_after(long allowed) {
    allowance = allowed;
}

static bool is_allowed(void) {
    if (allowance == 0) {
        return false;
    }
    allowance -= allowance > 0;
    return true;
}

// The linker's --wrap sends this program's own calls here.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) {
    return is_allowed() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return is_allowed() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    return is_allowed() ? __real_realloc(block, size) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
