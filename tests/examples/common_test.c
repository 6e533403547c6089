// The command line, outputs and exit statuses that every example shares.
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/files.h"
#include "support/program.h"
#include "support/support.h"

static void assert_file_holds(const char *name, const char *part) {
    char *text = read_whole_file(scratch_path(name), NULL);
    assert_contains(text, part);
    free(text);
}

Test(examples, help_lists_own_and_common_options) {
    program_run run = run_example("gallery", "--help");
    assert_equal(run.status, 0);
    assert_contains(run.out, "--origin X");
    assert_contains(run.out, "--record FILE.glb");
    program_run_free(&run);
}

Test(examples, bad_usage_is_one_line_that_names_the_cause) {
    static const char *const cases[][2] = {
        {"--frobnicate", "--frobnicate"},
        {"stray", "stray"},
        {"--seconds", "--seconds needs a value"},
        {"--trace --json", "--trace needs a value"},
        {"--seconds nan", "finite"},
        {"--seconds 2s", "'2s'"},
        {"--seconds 0", "--seconds must be from"},
        {"--seconds=-1", "--seconds must be from"},
        {"--count 1.5", "whole number"},
        {"--count 1e10", "whole number"},
        {"--json=yes", "takes no value"},
        {"--size 10x10", "--size"},
        {"--size 640", "--size"},
        {"--show masses,nonsense", "'nonsense'"},
        {"'--two\nlines'", "--two lines"},
    };
    for (int i = 0; i < HX_COUNT_OF(cases); i++) {
        assert_refused(run_example("gallery", "%s", cases[i][0]), cases[i][1]);
    }
}

// A run this long would outlast the test, had it begun.
Test(examples, an_unwritable_output_is_refused_before_the_run, .timeout = 30) {
    static const char *const options[] = {"--trace", "--png", "--record"};
    static const char *const paths[] = {"missing/out", "folder", "folder/file/out", "new/"};
    scratch_text("folder/file", "");
    for (int i = 0; i < HX_COUNT_OF(options); i++) {
        for (int k = 0; k < HX_COUNT_OF(paths); k++) {
            assert_refused(run_example("gallery", "--seconds 1e7 %s %s", options[i], paths[k]),
                           paths[k]);
        }
    }
}

Test(examples, a_refused_run_loses_no_file_and_leaves_none) {
    scratch_text("old.csv", "precious");
    assert_refused(run_example("gallery", "--trace old.csv --png new.png --record missing/out"),
                   "--record");
    assert_refused(run_example("gallery", "--input old.csv --trace ./old.csv"), "same file");
    assert_refused(run_example("gallery", "--trace both --record both"), "same file");
    assert_file_holds("old.csv", "precious");
    assert_equal(count_scratch_files(), 1);
}

Test(examples, an_output_is_written_through_a_link_and_keeps_its_permissions) {
    assert_equal(chmod(scratch_text("real.csv", "old"), 0600), 0);
    assert_equal(symlink("real.csv", scratch_path("link.csv")), 0);
    program_run run = run_example("gallery", "--trace link.csv");
    assert_file_holds("real.csv", "t,x\n");
    struct stat info;
    assert_equal(stat(scratch_path("real.csv"), &info), 0);
    assert_equal(info.st_mode & 0777U, 0600);
    program_run_free(&run);
}

Test(examples, a_trace_runs_from_zero_to_the_exact_end) {
    program_run run = run_example("gallery", "--json --seconds 0.5123 --origin 2 --trace t.csv");
    assert_equal(run.status, 0);
    assert_near(summary_number(&run, "seconds"), 0.5123, 0);
    trace_table trace = trace_read("t.csv");
    assert_near(trace_value(&trace, 0, "t"), 0, 0);
    assert_near(trace_value(&trace, -1, "x"), 2.5123, 1e-9);
    for (int row = 1; row < trace.rows; row++) {
        double gap = trace_value(&trace, row, "t") - trace_value(&trace, row - 1, "t");
        assert_true(gap > 0 && gap <= 0.02);
    }
    trace_free(&trace);
    program_run_free(&run);
}

Test(examples, a_failed_run_gives_status_1_and_still_reports) {
    program_run run = run_example("gallery", "--json --fail-at 0.5 --trace t.csv");
    assert_equal(run.status, 1);
    assert_contains(run.err, "gallery: the ball went too far");
    assert_near(summary_number(&run, "seconds"), 1, 0);
    assert_file_holds("t.csv", "\n1,1\n");
    program_run_free(&run);
}

Test(examples, with_no_display_a_plain_run_leaves_files_and_overwrites_none) {
    scratch_text("hexa-gallery-1.png", "precious");
    program_run run = run_example("gallery", "--size 64x64");
    assert_equal(run.status, 0);
    assert_contains(run.out, "/hexa-gallery-2.glb");
    assert_file_holds("hexa-gallery-2.glb", "glTF");
    assert_file_holds("hexa-gallery-1.png", "precious");
#ifdef HEXA_HAS_VIEWER
    assert_contains(run.out, "/hexa-gallery-2.png");
    assert_file_holds("hexa-gallery-2.png", "PNG");
#else
    assert_contains(run.err, "no picture");
    assert_refused(run_example("gallery", "--png out.png"), "SDL2");
#endif
    program_run_free(&run);
}

Test(examples, a_run_that_was_asked_for_something_leaves_nothing_else) {
    static const char *const options[] = {"--headless", "--json", "--trace /dev/null"};
    for (int i = 0; i < HX_COUNT_OF(options); i++) {
        program_run run = run_example("gallery", "%s", options[i]);
        assert_equal(run.status, 0);
        assert_equal(strlen(run.err), 0);
        assert_equal(count_scratch_files(), 0);
        program_run_free(&run);
    }
}
