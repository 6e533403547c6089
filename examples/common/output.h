// Files that an example writes. One that exists is replaced only by a complete new one.
#ifndef EXAMPLES_COMMON_OUTPUT_H
#define EXAMPLES_COMMON_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

#define OUTPUT_MAX_PATH 4096

typedef struct output_file {
    FILE *stream;
    char path[OUTPUT_MAX_PATH];
    char draft[OUTPUT_MAX_PATH + 32]; // empty for a device or a pipe, which is written directly
    bool unnamed; // the draft gets that name only once it is whole, so no death leaves it behind
} output_file;

// Why `path` cannot be written, or null if it can. Leaves nothing behind.
const char *output_obstacle(const char *path);

// Whether two paths lead to one ordinary file, which need not exist yet.
bool output_same_file(const char *a, const char *b);

// These two warn and return false if they fail.
bool output_open(output_file *file, const char *path);
bool output_commit(output_file *file);

void output_abandon(output_file *file);

#endif
