// Output that cannot be written fails an example, and no way of ending leaves a draft behind.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/files.h"
#include "support/program.h"
#include "support/support.h"

#define BRIEFLY "--headless --seconds 1 "
#define ROBOTS "'" HEXA_SOURCE_DIR "/examples/robots'"

// The status is 2 if that was before the run began, and else 1.
static void assert_failed(program_run run, const char *what, const char *cause) {
    if (run.status < 1 || run.status > 2 || !strstr(run.err, cause)) {
        fail_at(HERE, "%s gave status %d and said: %s", what, run.status, run.err);
    }
    program_run_free(&run);
}

// Runs a line of the shell in the scratch folder, with the examples on its path.
static program_run run_line(const char *line) {
    char command[2048];
    (void)snprintf(command, sizeof command,
                   "cd '%s' && PATH='%s/examples':$PATH && (%s) >.out 2>.err", scratch_path(""),
                   HEXA_BUILD_DIR, line);
    return program_collect(system(command));
}

Test(output, every_example_fails_if_its_standard_output_is_full) {
    static const char *const runs[] = {"crane --help",
                                       "drive --help",
                                       "crane " BRIEFLY,
                                       "devices " BRIEFLY "--json",
                                       "inspect --model " ROBOTS "/reference.robot",
                                       "office " BRIEFLY,
                                       "playground " BRIEFLY,
                                       "show " BRIEFLY,
                                       "taxi " BRIEFLY,
                                       "train " BRIEFLY "--rounds 1",
                                       "tune " BRIEFLY "--evaluations 1",
                                       "walk " BRIEFLY};
    for (int i = 0; i < HX_COUNT_OF(runs); i++) {
        char line[1024];
        (void)snprintf(line, sizeof line, "hexa-%s >/dev/full", runs[i]);
        assert_failed(run_line(line), line, "cannot write standard output: No space");
    }
}

Test(output, every_file_that_cannot_be_written_fails_the_run) {
    static const char *const runs[][2] = {
        {"gallery", "--trace"},
        {"gallery", "--record"},
#ifdef HEXA_HAS_VIEWER
        {"gallery", "--size 64x64 --png"},
#endif
        {"walk", BRIEFLY "--save-gait"},
        {"walk", BRIEFLY "--emit-c"},
        {"walk", BRIEFLY "--save-urdf"},
        {"walk", BRIEFLY "--save-mjcf"},
        {"inspect", "--model " ROBOTS "/reference.robot --save-mjcf"},
        {"tune", BRIEFLY "--evaluations 1 --out"},
        {"train", BRIEFLY "--rounds 1 --out"},
        {"train", BRIEFLY "--rounds 1 --emit-c"}};
    for (int i = 0; i < HX_COUNT_OF(runs); i++) {
        assert_failed(run_example(runs[i][0], "%s /dev/full", runs[i][1]), runs[i][1], "/dev/full");
    }
}

static void assert_only_the_old_trace_is_there(void) {
    char *text = read_whole_file(scratch_path("old.csv"), NULL);
    cr_assert_str_eq(text, "precious");
    free(text);
    assert_equal(count_scratch_files(), 1);
}

// In a build for coverage, the limit would cut its counts short too, so they are thrown away.
Test(output, a_trace_that_outgrows_a_limit_fails_the_run_and_keeps_the_old_one) {
    scratch_text("old.csv", "precious");
    assert_failed(run_line("ulimit -f 4; GCOV_PREFIX=/dev/null hexa-gallery --headless --seconds "
                           "100 --trace old.csv"),
                  "a long trace", "cannot write");
    assert_only_the_old_trace_is_there();
}

#ifdef __linux__
// It is killed once it has a file open in the folder, other than its output.
Test(output, a_run_that_is_killed_leaves_no_draft, .timeout = 60) {
    scratch_text("old.csv", "precious");
    program_run run =
        run_line("hexa-gallery --headless --seconds 1e7 --trace old.csv >/dev/null 2>&1 & "
                 "until ls -l /proc/$!/fd | grep -qF \"$(pwd -P)/\"; do :; done; "
                 "sleep 0.1; kill -KILL $!; wait $!");
    assert_equal(run.status, 128 + SIGKILL);
    program_run_free(&run);
    assert_only_the_old_trace_is_there();
}
#endif
