// The benchmark harness. To add a scene, define `const bench_scene NAME_scene` and list its name
// and files in meson.build.
#ifndef HEXA_BENCH_BENCH_H
#define HEXA_BENCH_BENCH_H

#include <hexa/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BENCH_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct bench_scene {
    const char *summary;
    void (*run)(void); // calls bench_compare() once or more
} bench_scene;

// One line of output.
typedef struct bench_row bench_row;

// How one engine runs a scene. Only `run` is timed.
typedef struct bench_driver {
    void *(*create)(const void *setup);
    void (*run)(void *state, int steps);
    void (*report)(void *state, bench_row *row); // calls bench_add(); may be null
    void (*destroy)(void *state);
} bench_driver;

typedef struct bench_case {
    const char *engine;         // "hexa", "ode", "mujoco", "bullet" or "jolt"
    const char *variant;        // tells one engine's rows apart, as "2 threads"; may be null
    const bench_driver *driver; // null if the engine is not installed
    const void *setup;          // for `create`
    int steps;                  // for `run`
    double units;    // how many steps one of those counts as, as in a batch; 0 stands for 1
    bool wall_clock; // time by the wall, as threads need, and not by this thread's CPU time
    bool once;       // run in the first round alone, as a very slow case must
    bool weighed;    // also report the memory that it holds after its run
    int baseline;    // the index of the case that its ratio is to
} bench_case;

// Runs the cases in turn, round after round, and prints each one's median time for a step, its
// ratio to its baseline's, and what it reported in its last round.
void bench_compare(const bench_case *cases, int count);

// Adds a figure to a row. The name carries the unit, as in "distance_m".
void bench_add(bench_row *row, const char *name, double value);

// The median time of one of a row's runs, s.
double bench_seconds(const bench_row *row);

// `whole`, or under --brief `brief`: a size that only shows that the scene works.
int bench_size(int brief, int whole);

// The file that --model names, or else `own`.
const char *bench_model(const char *own);

// These end the program on failure.
void bench_check(hexa_status status);
void *bench_allocate(int count, size_t size); // zeroed, for free()
__attribute__((noreturn)) void bench_fail(const char *cause);

#ifdef __cplusplus
}
#endif

#endif
