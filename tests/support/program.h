// Running an example as its user would, and reading what it wrote.
#ifndef HEXA_TESTS_PROGRAM_H
#define HEXA_TESTS_PROGRAM_H

#include <cJSON.h>

typedef struct program_run {
    int status;
    char *out;
    char *err;
    cJSON *json; // standard output, if it is one JSON value alone
} program_run;

// Runs hexa-NAME with no display, in the test's scratch folder. The shell splits the arguments.
program_run run_example(const char *name, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void program_run_free(program_run *run);

// A run that wrote to .out and .err in the scratch folder, and ended with this wait status.
program_run program_collect(int status);

// A field of the JSON summary; true and false read as 1 and 0.
double summary_number(const program_run *run, const char *field);

// Exit status 2, and one line on standard error that holds `cause`. Frees the run.
void assert_refused(program_run run, const char *cause);

typedef struct trace_table {
    char *header;
    int rows;
    int columns;
    double *values;
} trace_table;

// Reads a --trace file from the scratch folder.
trace_table trace_read(const char *name);
void trace_free(trace_table *trace);

// A negative row counts from the end.
double trace_value(const trace_table *trace, int row, const char *column);

// In the first row that is not before this time, or else the last.
double trace_value_at(const trace_table *trace, double time, const char *column);

#endif
