// Timing the cases of a scene, and printing their rows.
#include "harness.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "counting.h"

#define COUNTED_STEPS 200 // the most, since Callgrind is slow

struct bench_row {
    cJSON *figures;
    double samples[BENCH_MAX_ROUNDS]; // microseconds a step
    double median;                    // so far; 0 if it has not run
    double steps;                     // in one run
};

static bench_options options;
static const char *scene_name;

void bench_fail(const char *cause) {
    fprintf(stderr, "hexa-bench: %s: %s\n", scene_name, cause);
    exit(1);
}

void bench_check(hexa_status status) {
    if (status != HEXA_OK) {
        bench_fail(hexa_error_message());
    }
}

static void *allocated(void *memory) {
    if (!memory) {
        bench_fail("out of memory");
    }
    return memory;
}

void *bench_allocate(int count, size_t size) {
    return allocated(calloc((size_t)(count > 0 ? count : 1), size));
}

const char *bench_model(const char *own) {
    return options.model ? options.model : own;
}

int bench_size(int brief, int whole) {
    return options.brief ? brief : whole;
}

void bench_add(bench_row *row, const char *name, double value) {
    allocated(cJSON_AddNumberToObject(row->figures, name, value));
}

double bench_seconds(const bench_row *row) {
    return 1e-6 * row->median * row->steps;
}

static double microseconds_now(bool wall_clock) {
    struct timespec now;
    clock_gettime(wall_clock ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

// The bytes that the program has allocated, or 0 where the C library does not say.
static double memory_now(void) {
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
#else
    return 0;
#endif
}

static int compare_samples(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median_of(double *samples, int count) {
    qsort(samples, (size_t)count, sizeof *samples, compare_samples);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

static int rounds_of(const bench_case *trial) {
    return trial->once ? 1 : options.rounds;
}

static void run_round(const bench_case *trial, int round, bench_row *row) {
    const bench_driver *driver = trial->driver;
    double memory = memory_now();
    void *state = driver->create(trial->setup);
    double start = microseconds_now(trial->wall_clock);
    driver->run(state, trial->steps);
    double elapsed = microseconds_now(trial->wall_clock) - start;
    row->steps = trial->steps * (trial->units > 0 ? trial->units : 1);
    row->samples[round] = elapsed / row->steps;
    row->median = median_of(row->samples, round + 1);
    memory = memory_now() - memory;
    if (round == rounds_of(trial) - 1 && driver->report) {
        driver->report(state, row);
    }
    if (round == rounds_of(trial) - 1 && trial->weighed && memory > 0) {
        bench_add(row, "memory_mb", memory / 1e6);
    }
    driver->destroy(state);
}

static void print_json(const bench_case *trial, const bench_row *row, double ratio) {
    cJSON *line = allocated(cJSON_CreateObject());
    cJSON_AddStringToObject(line, "scene", scene_name);
    cJSON_AddStringToObject(line, "engine", trial->engine);
    if (trial->variant) {
        cJSON_AddStringToObject(line, "variant", trial->variant);
    }
    if (trial->driver) {
        cJSON_AddNumberToObject(line, "us_per_step", row->median);
    } else {
        cJSON_AddTrueToObject(line, "missing");
    }
    if (ratio > 0) {
        cJSON_AddNumberToObject(line, "ratio", ratio);
    }
    for (const cJSON *figure = row->figures->child; figure; figure = figure->next) {
        cJSON_AddNumberToObject(line, figure->string, figure->valuedouble);
    }
    char *text = allocated(cJSON_PrintUnformatted(line));
    puts(text);
    cJSON_free(text);
    cJSON_Delete(line);
}

static void print_text(const bench_case *trial, const bench_row *row, double ratio) {
    printf("  %-7s %-22s", trial->engine, trial->variant ? trial->variant : "");
    if (!trial->driver) {
        printf(" %12s\n", "missing");
        return;
    }
    printf(" %12.3f %9.2f ", row->median, ratio > 0 ? ratio : 1);
    for (const cJSON *figure = row->figures->child; figure; figure = figure->next) {
        printf(" %s %.5g", figure->string, figure->valuedouble);
    }
    putchar('\n');
}

static bool is_chosen(const bench_case *trial) {
    return !options.engine || strcmp(options.engine, trial->engine) == 0;
}

static void measure(const bench_case *cases, int count, bench_row *rows) {
    for (int round = 0; round < options.rounds; round++) {
        for (int i = 0; i < count; i++) {
            if (cases[i].driver && is_chosen(&cases[i]) && round < rounds_of(&cases[i])) {
                run_round(&cases[i], round, &rows[i]);
            }
        }
    }
}

// Has Callgrind write one file for each of libhexa's cases that runs on this thread alone.
static void count_instructions(const bench_case *cases, int count) {
    for (const bench_case *trial = cases; trial < cases + count; trial++) {
        if (strcmp(trial->engine, "hexa") != 0 || trial->wall_clock) {
            continue;
        }
        int steps = trial->steps < COUNTED_STEPS ? trial->steps : COUNTED_STEPS;
        char label[200];
        snprintf(label, sizeof label, "%d|%s%s%s", steps, scene_name, trial->variant ? ", " : "",
                 trial->variant ? trial->variant : "");
        void *state = trial->driver->create(trial->setup);
        counting_start();
        trial->driver->run(state, steps);
        counting_stop(label);
        trial->driver->destroy(state);
    }
}

void bench_compare(const bench_case *cases, int count) {
    if (options.counts) {
        count_instructions(cases, count);
        return;
    }
    bench_row *rows = bench_allocate(count, sizeof *rows);
    for (int i = 0; i < count; i++) {
        rows[i].figures = allocated(cJSON_CreateObject());
    }
    measure(cases, count, rows);
    for (int i = 0; i < count; i++) {
        double baseline = rows[cases[i].baseline].median;
        double ratio = baseline > 0 ? rows[i].median / baseline : 0;
        if (is_chosen(&cases[i])) {
            (options.json ? print_json : print_text)(&cases[i], &rows[i], ratio);
        }
        cJSON_Delete(rows[i].figures);
    }
    fflush(stdout);
    free(rows);
}

void bench_run_scene(const char *name, const bench_scene *scene, const bench_options *chosen) {
    options = *chosen;
    scene_name = name;
    if (!options.json && !options.counts) {
        printf("\n%s: %s\n", name, scene->summary);
        printf("  %-30s %12s %9s\n", "engine", "us a step", "ratio");
        fflush(stdout);
    }
    scene->run();
}
