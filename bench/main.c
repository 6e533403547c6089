// Runs benchmark scenes beside every peer that is installed.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

// meson.build defines BENCH_SCENES as SCENE(flat) SCENE(heightfield) and so on.
#define SCENE(name) extern const bench_scene name##_scene;
BENCH_SCENES
#undef SCENE

typedef struct named_scene {
    const char *name;
    const bench_scene *scene;
} named_scene;

#define SCENE(name) {#name, &name##_scene},
static const named_scene scenes[] = {BENCH_SCENES{NULL, NULL}};
#undef SCENE

static void print_help(void) {
    puts("Usage: bench/run [SCENE...] [options]. With no scene, runs them all.\n"
         "  --json         One JSON object for each row\n"
         "  --rounds N     Report the median of N rounds (default 5)\n"
         "  --engine NAME  Run only hexa, ode, mujoco, bullet or jolt\n"
         "  --model FILE   The robot of the arm and trot scenes\n"
         "  --brief        One short round, to see that it works\n"
         "  --count        Brief runs for Callgrind to count: see .ci/checks/instructions.sh\n"
         "Scenes:");
    for (const named_scene *entry = scenes; entry->name; entry++) {
        printf("  %-14s %s\n", entry->name, entry->scene->summary);
    }
}

static _Noreturn void refuse(const char *reason, const char *word) {
    fprintf(stderr, "hexa-bench: %s '%s'; try --help\n", reason, word);
    exit(2);
}

static int exit_status(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("hexa-bench: cannot write standard output\n", stderr);
        return 1;
    }
    return 0;
}

static int find_scene(const char *name) {
    for (int i = 0; scenes[i].name; i++) {
        if (strcmp(scenes[i].name, name) == 0) {
            return i;
        }
    }
    refuse(name[0] == '-' ? "there is no option" : "there is no scene", name);
}

static int parse_rounds(const char *text) {
    char *end;
    long rounds = strtol(text, &end, 10);
    if (*end || rounds < 1 || rounds > BENCH_MAX_ROUNDS) {
        refuse("--rounds takes 1 to 99, not", text);
    }
    return (int)rounds;
}

static const char *parse_engine(const char *text) {
    static const char *const engines[] = {"hexa", "ode", "mujoco", "bullet", "jolt"};
    for (int i = 0; i < BENCH_COUNT_OF(engines); i++) {
        if (strcmp(engines[i], text) == 0) {
            return text;
        }
    }
    refuse("there is no engine", text);
}

// Marks the scenes that are named, and returns whether any is.
static bool parse(char **words, bench_options *options, bool *named) {
    bool any = false;
    for (; *words; words++) {
        if (strcmp(*words, "--help") == 0) {
            print_help();
            exit(exit_status());
        } else if (strcmp(*words, "--json") == 0) {
            options->json = true;
        } else if (strcmp(*words, "--brief") == 0) {
            options->brief = true;
            options->rounds = 1;
        } else if (strcmp(*words, "--count") == 0) {
            options->brief = options->counts = true;
        } else if (strcmp(*words, "--rounds") == 0) {
            options->rounds = parse_rounds(words[1] ? *++words : "");
        } else if (strcmp(*words, "--engine") == 0) {
            options->engine = parse_engine(words[1] ? *++words : "");
        } else if (strcmp(*words, "--model") == 0) {
            options->model = words[1] ? *++words : "";
        } else {
            named[find_scene(*words)] = any = true;
        }
    }
    return any;
}

int main(int argc, char **argv) {
    bench_options options = {.rounds = 5};
    bool named[BENCH_COUNT_OF(scenes)] = {false};
    bool any = argc > 1 && parse(argv + 1, &options, named);
    for (int i = 0; scenes[i].name; i++) {
        if (named[i] || !any) {
            bench_run_scene(scenes[i].name, scenes[i].scene, &options);
        }
    }
    return exit_status();
}
