// What main() tells the harness.
#ifndef HEXA_BENCH_HARNESS_H
#define HEXA_BENCH_HARNESS_H

#include "bench.h"

#define BENCH_MAX_ROUNDS 99

typedef struct bench_options {
    bool json;
    bool brief;
    bool counts; // instructions, under Callgrind
    int rounds;
    const char *engine; // the only one to run, or null
    const char *model;  // in place of a scene's own robot, or null
} bench_options;

void bench_run_scene(const char *name, const bench_scene *scene, const bench_options *chosen);

#endif
