// An expansion's memory, its budgets, and the way out of it.
#include <string.h>

#include "io/xacro/value.h"

#define BLOCK_OVERHEAD 32 // bytes
#define BYTES_A_STEP 16

static _Noreturn void escape(hx_xacro *xacro) {
    const hexa_error *error = hexa_error_last();
    if (error->line == 0 && xacro->at) {
        hx_error_set_place(xacro->at->file, xacro->at->line);
    }
    hx_error_set_macro(xacro->call ? xacro->call->name : NULL);
    longjmp(xacro->escape, 1);
}

_Noreturn void hx_xacro_fail(hx_xacro *xacro, const char *field, const char *name,
                             const char *reason) {
    hx_with_name(hx_fail(HEXA_ERROR_FORMAT, field, reason), name);
    escape(xacro);
}

_Noreturn void hx_xacro_fail_limit(hx_xacro *xacro, const char *reason) {
    hx_fail(HEXA_ERROR_LIMIT, "xacro", reason);
    escape(xacro);
}

void hx_xacro_require(hx_xacro *xacro, hexa_status status) {
    if (status != HEXA_OK) {
        escape(xacro);
    }
}

void hx_xacro_count_steps(hx_xacro *xacro, size_t steps) {
    if (steps > (size_t)(HEXA_MAX_XACRO_STEPS - xacro->steps)) {
        hx_xacro_fail_limit(xacro, "takes too long: it passes the limit on steps");
    }
    xacro->steps += (long)steps;
}

void hx_xacro_descend(hx_xacro *xacro) {
    hx_xacro_count_steps(xacro, 1);
    if (++xacro->depth > HEXA_MAX_XACRO_DEPTH) {
        hx_xacro_fail_limit(xacro, "is nested past the depth limit: does a macro or an include "
                                   "repeat itself without end?");
    }
}

void hx_xacro_ascend(hx_xacro *xacro) {
    xacro->depth--;
}

void hx_xacro_count_bytes(hx_xacro *xacro, size_t bytes) {
    if (bytes > HEXA_MAX_XACRO_MEMORY - xacro->bytes) {
        hx_xacro_fail_limit(xacro, "expands past the limit on memory");
    }
    xacro->bytes += bytes;
}

static void *allocate_from(hx_xacro *xacro, hx_arena *arena, size_t count, size_t size) {
    hx_xacro_count_bytes(xacro,
                         count < HEXA_MAX_XACRO_MEMORY ? count * size + BLOCK_OVERHEAD : SIZE_MAX);
    void *memory = hx_arena_allocate(arena, count, size);
    if (!memory) {
        hx_fail_memory();
        escape(xacro);
    }
    return memory;
}

void *hx_xacro_allocate(hx_xacro *xacro, size_t count, size_t size) {
    return allocate_from(xacro, &xacro->scratch, count, size);
}

void *hx_xacro_allocate_kept(hx_xacro *xacro, size_t count, size_t size) {
    return allocate_from(xacro, &xacro->reading->draft->arena, count, size);
}

const char *hx_xacro_keep(hx_xacro *xacro, const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(hx_xacro_allocate_kept(xacro, size, 1), text, size);
}

char *hx_xacro_copy(hx_xacro *xacro, const char *text, size_t length) {
    return memcpy(hx_xacro_allocate(xacro, length + 1, 1), text, length);
}

size_t hx_xacro_length(hx_xacro *xacro, const char *text) {
    size_t length = strlen(text);
    hx_xacro_count_steps(xacro, 1 + length / BYTES_A_STEP);
    return length;
}

bool hx_xacro_same(hx_xacro *xacro, const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && a[length] == b[length]) {
        length++;
    }
    hx_xacro_count_steps(xacro, 1 + length / BYTES_A_STEP);
    return a[length] == b[length];
}

void hx_builder_append(hx_xacro *xacro, hx_string_builder *builder, const char *text,
                       size_t length) {
    hx_xacro_count_steps(xacro, 1);
    if (!builder->data || builder->size + length >= builder->capacity) {
        builder->capacity = 2 * builder->size + length + 32;
        builder->data = memcpy(hx_xacro_allocate(xacro, builder->capacity, 1),
                               hx_builder_text(builder), builder->size);
    }
    memcpy(builder->data + builder->size, text, length);
    builder->size += length;
}

void hx_builder_add(hx_xacro *xacro, hx_string_builder *builder, const char *text) {
    hx_builder_append(xacro, builder, text, strlen(text));
}

const char *hx_xacro_join(hx_xacro *xacro, const char *first, const char *second) {
    hx_string_builder both = {0};
    hx_builder_add(xacro, &both, first);
    hx_builder_add(xacro, &both, second);
    return both.data;
}
