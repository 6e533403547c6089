#include "support/files.h"
#include "support/program.h"
#include "support/support.h"

#define RADIUS 0.5 // m

// A circle to the left of the start, and then one to the right.
static const char *figure_of_eight_file(void) {
    return scratch_text("eight.csv",
                        "x,y,move,clockwise,loop\n"
                        "0,0,bend,no,yes\n.5,.5,bend\n0,1,bend\n-.5,.5,bend\n"
                        "0,0,bend,yes\n.5,-.5,bend,yes\n0,-1,bend,yes\n-.5,-.5,bend,yes\n");
}

Test(walk_route, the_reference_robot_walks_a_figure_of_eight) {
    program_run run =
        run_example("walk", "--json --route %s --vx 0.05 --trace t.csv", figure_of_eight_file());
    assert_equal(run.status, 0);
    double length = 4 * HEXA_PI * RADIUS;
    assert_equal(summary_number(&run, "laps"), 1);
    assert_near(summary_number(&run, "distance_m"), length, 0.02);
    assert_near(summary_number(&run, "seconds"), length / 0.05, 0.03 * length / 0.05);

    trace_table trace = trace_read("t.csv");
    double worst = 0;
    for (int row = 0; row < trace.rows; row++) {
        double y = trace_value(&trace, row, "y");
        worst = fmax(worst, fabs(hypot(trace_value(&trace, row, "x"), fabs(y) - RADIUS) - RADIUS));
    }
    assert_below(worst, 0.005);
    assert_near(summary_number(&run, "cross_track_max_m"), worst, 1e-4);
    assert_near(trace_value(&trace, trace.rows / 4, "y"), 2 * RADIUS, 0.02);
    assert_near(trace_value(&trace, 3 * trace.rows / 4, "y"), -2 * RADIUS, 0.02);
    trace_free(&trace);
    program_run_free(&run);
}

Test(walk_route, a_far_route_is_brought_to_the_robot_which_takes_its_corner_and_stays_at_the_end) {
    const char *path = scratch_text("corner.csv", "x,y,move\n70,5,line\n70,5.3,line\n69.7,5.3\n");
    program_run run = run_example("walk", "--json --route %s --seconds 20 --trace t.csv", path);
    assert_equal(run.status, 0);
    assert_contains(run.err, "starts at 70, 5");
    assert_below(summary_number(&run, "cross_track_max_m"), 0.02);
    trace_table trace = trace_read("t.csv");
    assert_near(trace_value(&trace, -1, "x"), -0.3, 0.005);
    assert_near(trace_value(&trace, -1, "y"), 0.3, 0.005);
    assert_near(trace_value(&trace, -1, "yaw"), HEXA_PI, 0.05);
    trace_free(&trace);
    program_run_free(&run);
}

Test(walk_route, bad_usage_and_bad_files_are_refused) {
    const char *path = figure_of_eight_file();
    assert_refused(run_example("walk", "--route %s --wz 1", path), "--wz");
    assert_refused(run_example("walk", "--route %s --vx -0.1", path), "--vx");
    assert_refused(run_example("walk", "--route %s", scratch_text("bad.csv", "x,y\n0,0\n1,far\n")),
                   "bad.csv:3");
}
