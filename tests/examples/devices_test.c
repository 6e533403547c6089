// The devices example, judged from its trace, and the pen of `walk`.
#include "support/program.h"
#include "support/support.h"

static void check_wheel(const trace_table *trace) {
    assert_near(trace_value_at(trace, 2.9, "wheel_speed"), 4, 0.04);
    double gain = trace_value_at(trace, 4, "wheel_speed") - 4; // a constant torque, and no brake
    assert_above(gain, 0.5);
    assert_near(trace_value_at(trace, 4.5, "wheel_speed") - 4, 1.5 * gain, 0.01 * gain);
    assert_near(trace_value_at(trace, 6.98, "wheel_speed"), 0.5, 0.005);
    assert_above(trace_value_at(trace, 8.9, "wheel_speed"), 1);
}

// It lags a sine by the sine's speed over its gain of 40, and by part of a step.
static void check_slider(const trace_table *trace) {
    for (int row = 0; row < trace->rows; row++) {
        double sine = 0.3 * sin(2 * HEXA_PI * trace_value(trace, row, "t") / 3.3);
        assert_near(trace_value(trace, row, "slider"), sine, 0.02);
    }
}

Test(devices, each_exhibit_does_its_work) {
    program_run run = run_example("devices", "--json --trace devices.csv");
    assert_equal(run.status, 0);
    trace_table trace = trace_read("devices.csv");
    check_wheel(&trace);
    check_slider(&trace);
    assert_below(trace_value_at(&trace, 0, "quadrotor_z"), 0.05);
    assert_near(trace_value_at(&trace, 6, "quadrotor_z"), 0.7, 0.007);
    assert_near(trace_value_at(&trace, 14, "quadrotor_z"), 0.7, 0.007);
    assert_near(summary_number(&run, "quadrotor_yaw_rate"), 0.8, 0.008);
    assert_above(trace_value_at(&trace, 6, "rover_x"), trace_value_at(&trace, 0, "rover_x") + 1.5);
    assert_near(trace_value_at(&trace, 12, "rover_x"), trace_value_at(&trace, 0, "rover_x"), 0.1);
    assert_near(trace_value_at(&trace, 12, "rover_y"), trace_value_at(&trace, 0, "rover_y"), 0.1);
    assert_above(summary_number(&run, "strokes"), 50);
    trace_free(&trace);
    program_run_free(&run);
}

Test(devices, the_rover_roams_its_yard_by_its_lidar_and_touches_no_wall) {
    program_run run =
        run_example("devices", "--json --seconds %d --trace devices.csv", sweep_size(45, 300));
    assert_equal(summary_number(&run, "rover_bumps"), 0);
    assert_near(summary_number(&run, "rover_nearest_wall_m"), 0.27, 0.1);
    trace_table trace = trace_read("devices.csv");
    double way = 0;
    for (int row = 1200; row + 1 < trace.rows; row++) {
        way += hypot(trace_value(&trace, row + 1, "rover_x") - trace_value(&trace, row, "rover_x"),
                     trace_value(&trace, row + 1, "rover_y") - trace_value(&trace, row, "rover_y"));
    }
    assert_above(way, 0.2 * (trace_value(&trace, -1, "t") - 12));
    trace_free(&trace);
    program_run_free(&run);
}

Test(devices, the_hexapods_trail_is_as_long_as_its_walk) {
    program_run run = run_example("walk", "--json --vx 0.08 --wz 0.2");
    assert_equal(run.status, 0);
    assert_near(summary_number(&run, "trail_m") / summary_number(&run, "distance_m"), 1, 0.03);
    program_run_free(&run);
}
