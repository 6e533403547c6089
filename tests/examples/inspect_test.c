// `inspect`, and --model in the other examples.
#include <stdlib.h>
#include <string.h>

#include "examples/screen.h"
#include "support/files.h"
#include "support/support.h"

#define ROBOTS HEXA_SOURCE_DIR "/examples/robots/"
#define ARM "--model '" ROBOTS "arm.urdf.xacro' "
#define HEXAPOD "--model '" ROBOTS "simple.urdf' "

TestSuite(inspect, .timeout = 300);

Test(inspect, it_lists_an_arm_and_holds_its_pose) {
    program_run run = run_example("inspect", ARM "--headless --seconds 0.5 --trace arm.csv");
    assert_equal(run.status, 0);
    assert_contains(run.out, "follows left_finger");
    trace_table trace = trace_read("arm.csv");
    assert_near(trace_value(&trace, -1, "z"), 0, 0);
    assert_near(trace_value(&trace, -1, "q8"), 0, 1e-3);
    trace_free(&trace);
    program_run_free(&run);
}

Test(inspect, options_reach_the_loader) {
    program_run run = run_example("inspect", ARM "--json --seconds 0.1 --arg hand:=false --mass 5");
    assert_equal(summary_number(&run, "joints"), 7);
    assert_near(summary_number(&run, "mass_kg"), 5, 1e-9);
    program_run_free(&run);
    run = run_example("inspect",
                      "--model '" ROBOTS "quadruped.xml' --json --seconds 0.1 --fixed-base");
    assert_equal(summary_number(&run, "fixed_base"), 1);
    program_run_free(&run);
    assert_refused(run_example("inspect", ARM "--arg hand"), "NAME:=VALUE");
    assert_refused(run_example("inspect", "--mass 3"), "need --model");
    assert_refused(run_example("walk", ARM), "legs");
}

Test(inspect, an_expanded_file_loads_as_the_same_robot) {
    program_run run = run_example("inspect", ARM "--expand arm.urdf");
    assert_equal(run.status, 0);
    program_run_free(&run);
    char *text = read_whole_file(scratch_path("arm.urdf"), NULL);
    assert_true(!strstr(text, "xacro") && !strstr(text, "${"));
    free(text);
    run = run_example("inspect", "--model arm.urdf --json --seconds 0.1");
    assert_equal(summary_number(&run, "joints"), 9);
    program_run_free(&run);
}

Test(inspect, keys_choose_a_joint_and_move_it) {
    test_screen screen = screen_open("inspect", ARM "--trace arm.csv");
    screen_do(&screen, "key Right");
    screen_wait_until(&screen, screen_wait_until(&screen, 0) + 0.1);
    screen_do(&screen, "keydown Up");
    screen_wait_until(&screen, screen_wait_until(&screen, 0) + 0.5);
    screen_do(&screen, "keyup Up");
    program_run run = screen_close(&screen);
    trace_table trace = trace_read("arm.csv");
    assert_near(trace_value(&trace, -1, "q0"), 0, 0.01);
    assert_above(trace_value(&trace, -1, "q1"), 0.1);
    trace_free(&trace);
    program_run_free(&run);
}

Test(inspect, every_robot_example_takes_a_model_that_walk_saved_as_mjcf) {
    program_run run =
        run_example("walk", HEXAPOD "--json --seconds 0.1 --mass 2.5 --save-mjcf saved.xml");
    assert_near(summary_number(&run, "mass_kg"), 2.5, 1e-9);
    program_run_free(&run);
    static const char *const names[] = {"walk", "show", "tune"};
    for (int i = 0; i < HX_COUNT_OF(names); i++) {
        run = run_example(names[i], "--model saved.xml --json --seconds 0.1 %s",
                          i == 2 ? "--evaluations 2" : "");
        assert_equal(run.status, 0);
        program_run_free(&run);
    }
}

Test(inspect, a_robot_that_cannot_move_fails_its_walk) {
    static const char *const causes[] = {"--max-speed 0.0001", "--max-speed 0.0001 --vx 0.1",
                                         "--max-torque 0.0001"};
    for (int i = 0; i < HX_COUNT_OF(causes); i++) {
        program_run run = run_example("walk", HEXAPOD "--json --seconds 3 %s", causes[i]);
        assert_true(run.status != 0);
        program_run_free(&run);
    }
}
