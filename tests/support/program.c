#include "support/program.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "support/files.h"
#include "support/support.h"

program_run run_example(const char *name, const char *format, ...) {
    char options[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(options, sizeof options, format, arguments);
    va_end(arguments);

    char command[4096];
    (void)snprintf(
        command, sizeof command,
        "cd '%s' && env -u DISPLAY -u WAYLAND_DISPLAY '%s/examples/hexa-%s' %s >.out 2>.err",
        scratch_path(""), HEXA_BUILD_DIR, name, options);
    return program_collect(system(command));
}

program_run program_collect(int status) {
    program_run run = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                       .out = read_whole_file(scratch_path(".out"), NULL),
                       .err = read_whole_file(scratch_path(".err"), NULL)};
    run.json = cJSON_ParseWithOpts(run.out, NULL, true);
    return run;
}

void program_run_free(program_run *run) {
    free(run->out);
    free(run->err);
    cJSON_Delete(run->json);
}

double summary_number(const program_run *run, const char *field) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(run->json, field);
    if (!cJSON_IsNumber(item) && !cJSON_IsBool(item)) {
        fail_at(HERE, "no number \"%s\" in: %s%s", field, run->out, run->err);
    }
    return cJSON_IsBool(item) ? cJSON_IsTrue(item) : item->valuedouble;
}

static int count_of(const char *text, char wanted) {
    int count = 0;
    for (; *text; text++) {
        count += *text == wanted;
    }
    return count;
}

void assert_refused(program_run run, const char *cause) {
    assert_contains(run.err, cause);
    assert_equal(run.status, 2);
    assert_equal(count_of(run.err, '\n'), 1);
    program_run_free(&run);
}

trace_table trace_read(const char *name) {
    trace_table trace = {.header = read_whole_file(scratch_path(name), NULL)};
    char *cursor = strchr(trace.header, '\n');
    assert_true(cursor != NULL);
    *cursor = '\0';
    trace.columns = count_of(trace.header, ',') + 1;
    trace.rows = count_of(cursor + 1, '\n');
    trace.values = calloc((size_t)trace.rows * (size_t)trace.columns + 1, sizeof(double));
    assert_true(trace.values != NULL);
    for (int i = 0; i < trace.rows * trace.columns; i++) {
        trace.values[i] = strtod(cursor + 1, &cursor);
        assert_equal(*cursor, (i + 1) % trace.columns == 0 ? '\n' : ',');
    }
    return trace;
}

void trace_free(trace_table *trace) {
    free(trace->header);
    free(trace->values);
}

double trace_value(const trace_table *trace, int row, const char *column) {
    int at = row < 0 ? trace->rows + row : row;
    assert_true(at >= 0 && at < trace->rows);
    const char *name = trace->header;
    for (int i = 0; i < trace->columns; i++) {
        size_t length = strcspn(name, ",");
        if (length == strlen(column) && strncmp(name, column, length) == 0) {
            return trace->values[at * trace->columns + i];
        }
        name += length + 1;
    }
    fail_at(HERE, "no column \"%s\" in: %s", column, trace->header);
}

double trace_value_at(const trace_table *trace, double time, const char *column) {
    int row = 0;
    while (row + 1 < trace->rows && trace_value(trace, row, "t") < time - 1e-9) {
        row++;
    }
    return trace_value(trace, row, column);
}
