// The playground's script, judged from its trace.
#include "support/program.h"
#include "support/support.h"

// The first row at which the character has come so far.
static int row_at(const trace_table *trace, double x) {
    int row = 0;
    while (row < trace->rows - 1 && trace_value(trace, row, "x") < x) {
        row++;
    }
    return row;
}

Test(playground, the_script_climbs_crosses_rides_and_shoots) {
    program_run run = run_example("playground", "--json --trace playground.csv");
    assert_equal(run.status, 0);
    assert_equal(summary_number(&run, "ragdolls_down"), 3);
    assert_equal(summary_number(&run, "balls_past_wall"), 0);
    trace_table trace = trace_read("playground.csv");
    assert_near(trace_value(&trace, row_at(&trace, 5), "z"), 1.5, 1e-3);
    assert_near(trace_value(&trace, row_at(&trace, 8.5), "z"), 1.2, 0.05);
    for (int row = 1; row < row_at(&trace, 16); row++) {
        assert_equal(trace_value(&trace, row, "on_ground"), 1);
    }
    double riding = trace_value(&trace, row_at(&trace, 16), "t") -
                    trace_value(&trace, row_at(&trace, 13.6), "t");
    assert_near(riding, 2.4 / 1.2, 0.03);
    trace_free(&trace);
    program_run_free(&run);
}
