#include "common/trace.h"

#include <stdlib.h>

#define ROW_PERIOD 0.01 // s, unless steps are longer

void trace_begin(trace_writer *trace, const char *path, const example_scene *scene) {
    *trace = (trace_writer){.scene = scene, .columns = 1};
    for (const char *at = scene->trace_columns; *at; at++) {
        trace->columns += *at == ',';
    }
    if (trace->columns > EXAMPLE_MAX_TRACE_COLUMNS) {
        example_refuse("--trace: more than %d columns", EXAMPLE_MAX_TRACE_COLUMNS);
    }
    trace->stride = (int64_t)fmax(1, floor(ROW_PERIOD / scene->step_seconds + 1e-9));
    if (!output_open(&trace->file, path)) {
        exit(EXAMPLE_REFUSED);
    }
    (void)fprintf(trace->file.stream, "t,%s\n", scene->trace_columns);
}

void trace_add_row(trace_writer *trace, double time) {
    double row[EXAMPLE_MAX_TRACE_COLUMNS] = {0};
    trace->scene->trace(trace->scene->context, row);
    (void)fprintf(trace->file.stream, "%.12g", time);
    for (int i = 0; i < trace->columns; i++) {
        (void)fprintf(trace->file.stream, ",%.15g", row[i]);
    }
    (void)fputc('\n', trace->file.stream);
}
