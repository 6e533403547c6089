// Counting instructions with Valgrind's Callgrind, which must be run with --instr-atstart=no.
#ifndef HEXA_BENCH_COUNTING_H
#define HEXA_BENCH_COUNTING_H

#include "bench.h"

#if __has_include(<valgrind/callgrind.h>)

#include <valgrind/callgrind.h>

static inline void counting_start(void) {
    CALLGRIND_START_INSTRUMENTATION;
    CALLGRIND_ZERO_STATS;
}

// The file that Callgrind writes carries the label.
static inline void counting_stop(const char *label) {
    CALLGRIND_DUMP_STATS_AT(label);
    CALLGRIND_STOP_INSTRUMENTATION;
}

#else

static inline void counting_start(void) {
    bench_fail("--count needs a build that was made with Valgrind's headers installed");
}

static inline void counting_stop(const char *label) {
    (void)label;
}

#endif

#endif
