#include "examples/screen.h"
#include "support/support.h"

TestSuite(window, .timeout = 300);

Test(window, space_pauses_and_a_full_stop_takes_one_step) {
    test_screen screen = screen_open("gallery", "");
    screen_do(&screen, "key space");
    double paused_at = screen_wait_for_pause(&screen);
    screen_do(&screen, "key period period period");
    screen_wait_until(&screen, paused_at + 0.014);
    program_run run = screen_close(&screen);
    assert_equal(run.status, 0);
    assert_near(summary_number(&run, "seconds"), paused_at + 3 * 0.005, 1e-9);
    program_run_free(&run);
}
