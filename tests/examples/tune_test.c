// The tune example, and its file in the walk example.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/files.h"
#include "support/program.h"
#include "support/support.h"

// The winner is far faster than the default, and walks as fast when its file is read back.
static void tune_and_walk(const char *robot) {
    program_run run = run_example("tune", "%s --evaluations %d --out best.gait --json", robot,
                                  sweep_size(384, 10000));
    assert_equal(run.status, 0);
    assert_equal(summary_number(&run, "evaluations"), sweep_size(384, 10000));
    double best = summary_number(&run, "best_speed");
    assert_above(best, 1.5 * summary_number(&run, "default_speed"));
    program_run walk = run_example(
        "walk", "%s --gait-file best.gait --vx %.17g --seconds 10 --trace walk.csv --json", robot,
        summary_number(&run, "best_command"));
    assert_equal(walk.status, 0);
    trace_table trace = trace_read("walk.csv");
    double speed = (trace_value(&trace, -1, "x") - trace_value(&trace, trace.rows / 2, "x")) / 5;
    assert_near(speed, best, 0.03 * best);
    trace_free(&trace);
    program_run_free(&walk);
    program_run_free(&run);
}

Test(tune, finds_a_faster_gait_for_the_reference_robot) {
    tune_and_walk("");
}

Test(tune, finds_a_faster_gait_for_phantomx) {
    char robot[4200];
    (void)snprintf(robot, sizeof robot, "--urdf '%s'",
                   shared_path("corpus/robots/phantomx/phantomx_description/urdf/phantomx.urdf"));
    tune_and_walk(robot);
}

static char *winner(int threads, int seed) {
    program_run run = run_example(
        "tune", "--evaluations 40 --walk-seconds 2 --threads %d --seed %d --out best.gait", threads,
        seed);
    assert_equal(run.status, 0);
    program_run_free(&run);
    return read_whole_file(scratch_path("best.gait"), NULL);
}

Test(tune, its_winner_depends_on_the_seed_and_not_on_the_threads) {
    char *first = winner(1, 1);
    char *threaded = winner(3, 1);
    char *reseeded = winner(1, 2);
    assert_true(strcmp(first, threaded) == 0);
    assert_true(strcmp(first, reseeded) != 0);
    free(first);
    free(threaded);
    free(reseeded);
}

Test(tune, refuses_bad_options_before_it_searches) {
    assert_refused(run_example("tune", "--evaluations 0"), "--evaluations");
    assert_refused(run_example("tune", "--objective grace"), "steadiness");
    assert_refused(run_example("tune", "--threads 0"), "--threads");
    assert_refused(run_example("tune", "--out nowhere/best.gait"), "nowhere");
    assert_refused(run_example("tune", "--urdf missing.urdf"), "missing.urdf");
    assert_refused(run_example("tune", "--trace walk.csv"), "--trace");
}

static void tune_on_hobby_servos(const char *robot) {
    program_run run =
        run_example("tune", "%s --servo mg996r --evaluations %d --out best.gait --json", robot,
                    sweep_size(160, 2000));
    double claim = summary_number(&run, "best_speed");
    assert_above(claim, 1.5 * summary_number(&run, "default_speed"));
    for (int seed = 1; seed <= sweep_size(2, 10); seed++) {
        program_run walk = run_example(
            "walk", "%s --servo mg996r --seed %d --gait-file best.gait --vx %g --seconds 20 --json",
            robot, seed, summary_number(&run, "best_command"));
        assert_above(summary_number(&walk, "distance_m") / 20, 0.9 * claim);
        assert_near(summary_number(&walk, "turned_rad"), 0, 10 * HEXA_PI / 180);
        program_run_free(&walk);
    }
    program_run_free(&run);
}

Test(tune, its_claim_holds_on_other_sets_of_hobby_servos) {
    tune_on_hobby_servos("");
}

Test(tune, its_claim_holds_for_two_kits) {
    const char *const kits[] = {"freenove", "make_your_pet"};
    for (int i = 0; i < HX_COUNT_OF(kits) && i < sweep_size(1, 2); i++) {
        char robot[4200];
        (void)snprintf(robot, sizeof robot, "--robot '%s/%s.robot'", shared_path("cases/files"),
                       kits[i]);
        tune_on_hobby_servos(robot);
    }
}

Test(tune, an_interrupt_keeps_the_best_so_far) {
    char command[8192];
    (void)snprintf(command, sizeof command,
                   "cd '%s' && timeout --preserve-status -s INT 1 " HEXA_BUILD_DIR
                   "/examples/hexa-tune --headless --json --evaluations 10000000 --out best.gait "
                   ">.out 2>.err",
                   scratch_path(""));
    program_run run = program_collect(system(command)); // NOLINT(cert-env33-c)
    assert_contains(run.err, "kept the best");
    assert_below(summary_number(&run, "evaluations"), 1e6);
    char *saved = read_whole_file(scratch_path("best.gait"), NULL);
    assert_contains(saved, "hexa-gait");
    free(saved);
    program_run_free(&run);
}
