// Telling a robot file's format, and reading it with the reader that suits.
#ifndef HEXA_IO_LOAD_LOAD_H
#define HEXA_IO_LOAD_LOAD_H

#include "io/reading.h"

// A file's bytes, and where they came from.
typedef struct hx_source {
    const void *bytes;
    size_t size;
    const char *name; // which stands for it in errors, or null
    bool on_disk;     // that is its path
} hx_source;

// ---- formats.c

// Whether it is a robot file of dimensions. Refuses any format that is known and not read.
hexa_status hx_tell_format(const hx_source *source, bool *dimensions);

// Refuses a root element that starts neither URDF nor MJCF.
hexa_status hx_fail_root(const hx_xml *root);

// ---- read.c, or read_absent.c in a build without Expat

// Fills an empty draft from URDF, xacro or MJCF.
hexa_status hx_read_draft(const hx_source *source, const hexa_load_def *def, hx_draft *draft);

// Appends the source, with any xacro expanded, to `text`. The draft only lends its memory.
hexa_status hx_read_expanded(const hx_source *source, const hexa_load_def *def, hx_draft *draft,
                             hx_buffer *text);

#endif
