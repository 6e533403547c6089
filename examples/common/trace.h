// The CSV file of --trace.
#ifndef EXAMPLES_COMMON_TRACE_H
#define EXAMPLES_COMMON_TRACE_H

#include "common/example.h"
#include "common/output.h"

typedef struct trace_writer {
    output_file file;
    const example_scene *scene;
    int columns;
    int64_t stride; // steps from one row to the next
} trace_writer;

// Writes the header, or refuses.
void trace_begin(trace_writer *trace, const char *path, const example_scene *scene);
void trace_add_row(trace_writer *trace, double time);

#endif
