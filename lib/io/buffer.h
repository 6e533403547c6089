// A growing run of bytes. Start from {0}. Appends cannot fail one by one: ask once, at the end.
#ifndef HEXA_IO_BUFFER_H
#define HEXA_IO_BUFFER_H

#include <hexa/base.h>

typedef struct hx_buffer {
    char *data; // null until the first append; then a zero follows the last byte
    size_t size;
    size_t capacity;
    bool failed; // memory ran out, and later appends were dropped
} hx_buffer;

void hx_buffer_append(hx_buffer *buffer, const void *bytes, size_t size);
void hx_buffer_text(hx_buffer *buffer, const char *text);

// The shortest digits that read back as `value`, under any locale.
void hx_buffer_number(hx_buffer *buffer, double value);

#ifdef __MINGW32__
#define HX_PRINTF gnu_printf // plain printf there means Microsoft's, which has no %zu
#else
#define HX_PRINTF printf
#endif

// For strings and integers. %f and %g follow the host's locale: use hx_buffer_number().
void hx_buffer_printf(hx_buffer *buffer, const char *format, ...)
    __attribute__((format(HX_PRINTF, 2, 3)));

// HEXA_ERROR_MEMORY if any append was dropped.
hexa_status hx_buffer_status(const hx_buffer *buffer);

// Gives the text to a caller as snprintf would, but whole or not at all. `length`, unless null,
// gets its length; a null `text` asks for that alone.
hexa_status hx_buffer_copy_out(const hx_buffer *buffer, char *text, size_t capacity,
                               size_t *length);

void hx_buffer_free(hx_buffer *buffer);

#endif
