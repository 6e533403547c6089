// Files of `key value...` lines. The first names the format and its version, as in `hexa-gait 1`.
// Blank lines and all from a # onward are skipped. Compare keys with hx_text_same().
#ifndef HEXA_IO_KEYFILE_H
#define HEXA_IO_KEYFILE_H

#include "io/buffer.h"

#define HX_MAX_KEYFILE_BYTES (1U << 20U)
#define HX_MAX_KEY_VALUES 32

typedef struct hx_key_line {
    const char *key;
    const char *values[HX_MAX_KEY_VALUES];
    int count;
    long number; // of the line, from 1
} hx_key_line;

typedef struct hx_keyfile_format {
    const char *name; // the first line's key
    int version;      // the newest that can be read; so can all from 1
    // Takes each later line. The file and line are added to the cause of a failure.
    hexa_status (*take)(void *context, const hx_key_line *line);
    size_t most_bytes; // 0 for HX_MAX_KEYFILE_BYTES
} hx_keyfile_format;

// `name` stands for the file in an error.
hexa_status hx_keyfile_parse(const hx_keyfile_format *format, const void *bytes, size_t size,
                             const char *name, void *context);
hexa_status hx_keyfile_read(const hx_keyfile_format *format, const char *path, void *context);

// HEXA_ERROR_FORMAT, naming the line's key. `reason` is a static string.
hexa_status hx_key_fail(const hx_key_line *line, const char *reason);

// One value. "inf" is HEXA_UNLIMITED; NaN is refused.
hexa_status hx_key_number(const hx_key_line *line, int index, double *value);
hexa_status hx_key_integer(const hx_key_line *line, int index, int *value);

// All of a line's values, of which there must be `count`.
hexa_status hx_key_numbers(const hx_key_line *line, double *values, int count);

// Appends a line that hx_key_numbers() reads back exactly.
void hx_key_write(hx_buffer *text, const char *key, const double *values, int count);

#endif
