#include "io/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/number.h"

// Makes room for `extra` bytes and the zero after them.
static bool reserve(hx_buffer *buffer, size_t extra) {
    if (buffer->failed || extra > SIZE_MAX / 4 - buffer->size) {
        buffer->failed = true;
        return false;
    }
    size_t needed = buffer->size + extra + 1;
    if (buffer->data && needed <= buffer->capacity) {
        return true;
    }
    size_t capacity = needed + buffer->capacity / 2 + 64;
    char *data = hx_reallocate(buffer->data, buffer->capacity, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void hx_buffer_append(hx_buffer *buffer, const void *bytes, size_t size) {
    if (!reserve(buffer, size)) {
        return;
    }
    if (size > 0) {
        memcpy(buffer->data + buffer->size, bytes, size);
    }
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
}

void hx_buffer_text(hx_buffer *buffer, const char *text) {
    hx_buffer_append(buffer, text, strlen(text));
}

void hx_buffer_number(hx_buffer *buffer, double value) {
    hx_buffer_text(buffer, hx_number_format(value).text);
}

void hx_buffer_printf(hx_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !reserve(buffer, (size_t)length)) {
        buffer->failed = true;
        return;
    }
    va_start(arguments, format);
    (void)vsnprintf(buffer->data + buffer->size, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->size += (size_t)length;
}

hexa_status hx_buffer_status(const hx_buffer *buffer) {
    return buffer->failed ? hx_fail_memory() : HEXA_OK;
}

hexa_status hx_buffer_copy_out(const hx_buffer *buffer, char *text, size_t capacity,
                               size_t *length) {
    HX_TRY(hx_buffer_status(buffer));
    if (length) {
        *length = buffer->size;
    }
    if (!text) {
        return HEXA_OK;
    }
    if (capacity <= buffer->size) {
        return hx_fail_value(HEXA_ERROR_MEMORY, "capacity", "is too small for the text",
                             (double)capacity);
    }
    memcpy(text, buffer->data ? buffer->data : "", buffer->size + 1);
    return HEXA_OK;
}

void hx_buffer_free(hx_buffer *buffer) {
    hx_free(buffer->data);
    *buffer = (hx_buffer){0};
}
