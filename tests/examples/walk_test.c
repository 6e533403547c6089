// The walk example, as its user runs it.
#include <stdlib.h>
#include <string.h>

#include "io/urdf/urdf_sample.h"
#include "support/program.h"

#define ON_SAMPLE "--urdf '" SAMPLE_URDF "' "

TestSuite(walk_example, .fini = sample_clean_up);

// Judged from the trace alone: 20 s at 0.05 m/s along x.
static void assert_walks_ahead(const char *robot_option, const char *path) {
    program_run run = run_example("walk", "%s '%s' --vx 0.05 --seconds 20 --json --trace t.csv",
                                  robot_option, path);
    assert_equal(run.status, 0);
    assert_contains(run.out, "\"solver\":\"reduced\"");
    trace_table trace = trace_read("t.csv");
    assert_contains(trace.header, "t,x,y,z,roll,pitch,yaw,q0,");
    assert_above(trace.rows, 1000);
    double end = trace_value(&trace, -1, "x");
    assert_near((end - trace_value(&trace, trace.rows / 2, "x")) / 10, 0.05, 0.0025);
    assert_near(summary_number(&run, "distance_m"), end, 1e-3);
    assert_near(summary_number(&run, "commanded_m"), 1, 1e-6);
    assert_near(trace_value(&trace, -1, "y"), 0, 0.03);
    for (int row = 0; row < trace.rows; row++) {
        assert_near(trace_value(&trace, row, "roll"), 0, 2 * STROLL_DEGREE);
        assert_near(trace_value(&trace, row, "pitch"), 0, 2 * STROLL_DEGREE);
    }
    trace_free(&trace);
    program_run_free(&run);
}

Test(walk_example, walks_a_robot_file_and_a_urdf_along_x_whichever_way_it_faces) {
    assert_walks_ahead("--robot", HEXA_SOURCE_DIR "/examples/robots/reference.robot");
    assert_walks_ahead("--forward -y --urdf", SAMPLE_URDF);
}

Test(walk_example, walks_the_phantomx) {
    assert_walks_ahead(
        "--urdf", shared_path("corpus/robots/phantomx/phantomx_description/urdf/phantomx.urdf"));
}

Test(walk_example, picks_a_pace_and_takes_either_solver) {
    program_run run = run_example("walk", "--solver ode --seconds 1 --json");
    assert_contains(run.out, "\"solver\":\"ode\"");
    assert_equal(summary_number(&run, "legs"), 6);
    assert_near(summary_number(&run, "leg_length_m"), 0.205, 1e-9);
    assert_above(summary_number(&run, "distance_m"), 0.03);
    assert_equal(cJSON_GetArraySize(cJSON_GetObjectItem(run.json, "peak_torque")), 18);
    program_run_free(&run);
}

Test(walk_example, prints_its_guesses_grouped_and_saves_them) {
    program_run run =
        run_example("walk", ON_SAMPLE "--seconds 0.1 --max-torque 3 --save-urdf s.urdf");
    assert_contains(run.err, "gains: kp");
    assert_contains(run.err, "(x18)");
    assert_below(sample_line_of(run.err, "stance:"), 8);
    assert_near(sample_link(sample_load(scratch_path("s.urdf"), NULL), "lf_hip").servo.max_torque,
                3, 0);
    program_run_free(&run);
    run = run_example("walk", ON_SAMPLE "--seconds 0.1 --report");
    assert_contains(run.err, "(rr_knee), line ");
    program_run_free(&run);
}

Test(walk_example, says_what_weak_servos_would_need) {
    program_run run = run_example("walk", ON_SAMPLE "--max-torque 0.03 --seconds 6 --json");
    assert_equal(run.status, 1);
    assert_equal(summary_number(&run, "fell"), 1);
    assert_contains(run.err, "too weak");
    assert_contains(run.err, "0.03 N m is stated");
    const cJSON *weakest = cJSON_GetObjectItem(run.json, "weakest_servo");
    double needed = cJSON_GetNumberValue(cJSON_GetObjectItem(weakest, "needed"));
    program_run_free(&run);
    run = run_example("walk", ON_SAMPLE "--max-torque %g --seconds 6 --json", 1.1 * needed);
    assert_true(run.status == 0 && !strstr(run.err, "too weak"));
    program_run_free(&run);
}

Test(walk_example, refuses_bad_input_in_one_line_and_writes_nothing) {
    const char *trace = scratch_text("t.csv", "kept");
    scratch_text("cut.urdf", "<robot>\n<link");
    assert_refused(run_example("walk", "--urdf none.urdf --trace t.csv"), "none.urdf");
    assert_refused(run_example("walk", "--urdf cut.urdf --trace t.csv"), "cut.urdf:2:");
    assert_refused(run_example("walk", "--robot cut.urdf --trace t.csv"), "cut.urdf:1:");
    assert_refused(run_example("walk", "--vx nan --trace t.csv"), "--vx");
    assert_refused(run_example("walk", "--solver fast"), "fast");
    assert_refused(run_example("walk", ON_SAMPLE "--forward z"), "--forward");
    assert_refused(run_example("walk", ON_SAMPLE "--feet a,b,c,d,e,f"), "\"a\"");
    assert_refused(run_example("walk", ON_SAMPLE "--stance 1,1"), "stance");
    assert_refused(run_example("walk", ON_SAMPLE "--robot cut.urdf"), "not both");
    char *kept = read_whole_file(trace, NULL);
    assert_contains(kept, "kept");
    free(kept);
}
