// The crane example, judged from its trace.
#include "examples/screen.h"
#include "support/program.h"
#include "support/support.h"

static double greatest(const trace_table *trace, const char *column) {
    double most = -HUGE_VAL;
    for (int row = 0; row < trace->rows; row++) {
        most = fmax(most, trace_value(trace, row, column));
    }
    return most;
}

// While the load is in the air, the rope is taut and on average bears it and the hook of 25 kg.
static void check_rope(const trace_table *trace, double load) {
    double pull = 0;
    int aloft = 0;
    for (int row = 0; row < trace->rows; row++) {
        double stretch =
            trace_value(trace, row, "rope_span") / trace_value(trace, row, "rope_length") - 1;
        assert_below(stretch, 2e-4);
        if (trace_value(trace, row, "load_z") > 1) {
            assert_above(stretch, -2e-4);
            pull += trace_value(trace, row, "rope_pull");
            aloft++;
        }
    }
    assert_near(pull / aloft / ((load + 25) * 9.81), 1, 0.03);
}

static void deliver(double load) {
    program_run run = run_example("crane", "--load %g --json --trace crane.csv", load);
    assert_equal(run.status, 0);
    assert_equal(summary_number(&run, "delivered"), 1);
    assert_below(summary_number(&run, "rope_stretch_percent"), 0.02);
    trace_table trace = trace_read("crane.csv");
    check_rope(&trace, load);
    assert_above(greatest(&trace, "truck_z"), 0.04); // over the bump
    assert_above(greatest(&trace, "load_z"), 3);
    assert_near(trace_value(&trace, 0, "load_y"), 3.8, 1e-3);
    assert_near(trace_value(&trace, -1, "load_x"), 13.2, 0.1);
    assert_near(trace_value(&trace, -1, "load_y"), -4.6, 0.1);
    assert_near(trace_value(&trace, -1, "load_z"), 0.45, 1e-3);
    trace_free(&trace);
    program_run_free(&run);
}

Test(crane, delivers_its_load_on_a_rope_that_does_not_stretch) {
    const double loads[] = {1000, 1, 30, 500, 2000};
    for (int i = 0; i < sweep_size(1, HX_COUNT_OF(loads)); i++) {
        deliver(loads[i]);
    }
}

Test(crane, too_heavy_a_load_tips_the_truck_over) {
    program_run run = run_example("crane", "--load 20000 --json");
    assert_equal(run.status, 1);
    assert_equal(summary_number(&run, "delivered"), 0);
    assert_contains(run.err, "tipped");
    program_run_free(&run);
}

Test(crane, a_short_run_delivers_nothing_and_is_no_failure) {
    program_run run = run_example("crane", "--seconds 0.5 --json");
    assert_equal(run.status, 0);
    assert_equal(summary_number(&run, "delivered"), 0);
    program_run_free(&run);
}

Test(crane, refuses_an_impossible_load) {
    assert_refused(run_example("crane", "--load -5"), "--load");
    assert_refused(run_example("crane", "--load nan"), "--load");
}

#ifdef HEXA_HAS_VIEWER
// The operator would drive on to the load.
Test(crane, keys_take_over_to_reverse_and_pay_out, .timeout = 300) {
    test_screen screen = screen_open("crane", "--trace crane.csv");
    screen_do(&screen, "key space");
    double start = screen_wait_for_pause(&screen);
    screen_do(&screen, "keydown s keydown e key space");
    screen_wait_until(&screen, 2 * start + 0.5);
    screen_do(&screen, "keyup s keyup e");
    program_run run = screen_close(&screen);
    assert_equal(run.status, 0);
    trace_table trace = trace_read("crane.csv");
    assert_below(trace_value(&trace, -1, "truck_x"), greatest(&trace, "truck_x") - 0.01);
    assert_above(trace_value(&trace, -1, "rope_length"),
                 trace_value(&trace, 0, "rope_length") + 0.1);
    trace_free(&trace);
    program_run_free(&run);
}
#endif
