// The options and keys of `walk` that choose its gait.
#include <stdlib.h>

#include "support/files.h"
#include "support/program.h"
#include "support/support.h"
#ifdef HEXA_HAS_VIEWER
#include "examples/screen.h"
#endif

static const char *gait_name(const program_run *run) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(run->json, "gait"));
}

Test(walk_gait, every_pattern_holds_its_speed) {
    const char *const names[] = {"tripod", "tetrapod", "ripple", "wave", "classic"};
    for (int i = 0; i < HX_COUNT_OF(names); i++) {
        program_run run = run_example("walk", "--json --vx 0.03 --seconds 12 --gait %s", names[i]);
        assert_contains(gait_name(&run), names[i]);
        assert_near(summary_number(&run, "steady_speed_m_s"), 0.03, 0.03 * 0.03);
        program_run_free(&run);
    }
}

Test(walk_gait, a_gait_file_reaches_the_walk_a_saved_file_and_the_emitted_c) {
    scratch_text("mine.gait", "hexa-gait 1\npattern ripple\nlift 0.031\n");
    program_run first = run_example(
        "walk", "--json --seconds 2 --gait-file mine.gait --save-gait all.gait --emit-c robot.c");
    program_run again = run_example("walk", "--json --seconds 2 --gait-file all.gait");
    assert_contains(gait_name(&again), "ripple");
    assert_near(summary_number(&again, "work_j"), summary_number(&first, "work_j"), 0);
    char *source = read_whole_file(scratch_path("robot.c"), NULL);
    assert_contains(source, "gait->step.lift = 0.031;");
    free(source);
    program_run_free(&first);
    program_run_free(&again);
}

Test(walk_gait, bad_choices_are_refused) {
    scratch_text("bad.gait", "hexa-gait 1\nlift -1\n");
    assert_refused(run_example("walk", "--gait gallop"), "gallop");
    assert_refused(run_example("walk", "--gait-file bad.gait"), "bad.gait:2");
    assert_refused(run_example("walk", "--gait-file absent.gait"), "absent.gait");
    assert_refused(run_example("walk", "--lose-leg 6@1"), "--lose-leg");
    assert_refused(run_example("walk", "--lose-leg 2"), "--lose-leg");
    assert_refused(run_example("walk", "--lose-leg 2@-1"), "--lose-leg");
}

#ifdef HEXA_HAS_VIEWER
Test(walk_gait, keys_change_the_pattern_the_height_and_the_tilt, .timeout = 300) {
    test_screen screen = screen_open("walk", "--vx 0 --trace keys.csv");
    screen_do(&screen, "key --delay 150 g r i");
    screen_wait_until(&screen, screen_wait_until(&screen, 0) + 1.5);
    program_run run = screen_close(&screen);
    assert_contains(gait_name(&run), "tetrapod");
    trace_table trace = trace_read("keys.csv");
    assert_near(trace_value(&trace, -1, "z"), 0.11, 0.002);
    assert_near(trace_value(&trace, -1, "pitch"), 0.05, 0.005);
    trace_free(&trace);
    program_run_free(&run);
}
#endif
