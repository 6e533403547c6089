#include <hexa/route_file.h>

#include "support/files.h"
#include "support/program.h"
#include "support/support.h"

// Two straights of 60 m, joined by half circles of radius 20 m.
static const char *stadium(void) {
    return scratch_text(
        "stadium.csv", "x,y,move,loop\n1000,0,line,yes\n1060,0,bend\n1060,40,line\n1000,40,bend\n");
}

static double gap_from_stadium(const trace_table *trace, int row) {
    double x = trace_value(trace, row, "x");
    return fabs(hypot(x - hx_clamp(x, 1000, 1060), trace_value(trace, row, "y") - 20) - 20);
}

static double worst_gap_from_stadium(const char *name) {
    trace_table trace = trace_read(name);
    cr_assert_str_eq(trace.header, "t,x,y,yaw,speed");
    double worst = 0;
    for (int row = 0; row < trace.rows; row++) {
        worst = fmax(worst, gap_from_stadium(&trace, row));
    }
    assert_near(trace_value(&trace, -1, "yaw"), 2 * HEXA_PI, 0.03);
    trace_free(&trace);
    return worst;
}

Test(taxi, either_taxi_takes_two_fares_and_gives_way_to_the_traffic) {
    static const char *const forms[] = {"", "--physical"};
    for (int i = 0; i < HX_COUNT_OF(forms); i++) {
        program_run run = run_example("taxi", "--json %s", forms[i]);
        assert_equal(run.status, 0);
        assert_equal(summary_number(&run, "fares"), 2);
        assert_equal(summary_number(&run, "collisions"), 0);
        assert_above(summary_number(&run, "trip_s"), summary_number(&run, "planned_lap_s") + 2);
        program_run_free(&run);
    }
}

Test(taxi, a_reckless_driver_hits_the_traffic) {
    program_run run = run_example("taxi", "--json --reckless");
    assert_above(summary_number(&run, "collisions"), 0);
    program_run_free(&run);
}

Test(taxi, the_kinematic_lap_is_exact_and_takes_the_same_time_at_30_and_1000_hz) {
    static const double steps[] = {1.0 / 30, 0.001};
    double seconds[2];
    for (int i = 0; i < 2; i++) {
        program_run run = run_example("taxi", "--json --route %s --dt %.17g --trace lap.csv",
                                      stadium(), steps[i]);
        assert_near(summary_number(&run, "route_length_m"), 120 + 40 * HEXA_PI, 1e-9);
        assert_equal(summary_number(&run, "laps"), 1);
        assert_below(worst_gap_from_stadium("lap.csv"), 1e-9);
        seconds[i] = summary_number(&run, "seconds");
        assert_near(seconds[i], summary_number(&run, "planned_lap_s"), steps[i] + 1e-3);
        program_run_free(&run);
    }
    assert_near(seconds[0], seconds[1], 0.005 * seconds[1]);
}

Test(taxi, the_physical_lap_traces_the_error_that_it_reports) {
    program_run run =
        run_example("taxi", "--json --physical --route %s --trace lap.csv", stadium());
    double worst = worst_gap_from_stadium("lap.csv");
    assert_below(worst, 0.03);
    assert_near(summary_number(&run, "cross_track_max_m"), worst, 1e-6);
    program_run_free(&run);
}

Test(taxi, given_seconds_it_laps_on_at_the_speed_asked) {
    program_run run = run_example("taxi", "--json --route %s --speed 5 --seconds 150", stadium());
    assert_equal(summary_number(&run, "laps"), 3);
    program_run_free(&run);
}

Test(taxi, a_small_raised_track_gets_a_scale_model_over_its_hill_or_on_level_ground) {
    const char *ring =
        scratch_text("ring.csv", "x,y,z\n1,0,0\n0,1,0.2\n-1,0,0.4\n0,-1,0.2\n1,0,0\n");
    for (int level = 0; level < 2; level++) {
        program_run run =
            run_example("taxi", "--json --physical --route %s %s", ring, level ? "--level" : "");
        assert_equal(run.status, 0);
        assert_near(summary_number(&run, "scale"), 0.2, 0);
        assert_near(summary_number(&run, "climb_m"), level ? 0 : 0.4, 0.07);
        assert_below(summary_number(&run, "cross_track_max_m"), 0.03);
        program_run_free(&run);
    }
}

Test(taxi, a_full_size_one_drives_a_gpx_track_over_its_hills) {
    program_run run = run_example("taxi", "--json --physical --slip --route %s",
                                  shared_path("corpus/tracks/gpxpy/around-visnjan-with-car.gpx"));
    assert_equal(run.status, 0);
    assert_near(summary_number(&run, "scale"), 1, 0);
    assert_near(summary_number(&run, "climb_m"), 44, 4);
    assert_below(summary_number(&run, "cross_track_rms_m"), 0.15);
    program_run_free(&run);
}

static double gap_from_trace(const trace_table *trace, hexa_vec3 point, int *row) {
    double least = HUGE_VAL;
    for (int i = *row > 200 ? *row - 200 : 0, end = *row + 2000; i + 1 < trace->rows && i < end;
         i++) {
        hexa_vec3 from = {trace_value(trace, i, "x"), trace_value(trace, i, "y"), point.z};
        hexa_vec3 along = {trace_value(trace, i + 1, "x") - from.x,
                           trace_value(trace, i + 1, "y") - from.y, 0};
        double share = hexa_vec3_dot(hexa_vec3_sub(point, from), along) /
                       fmax(hexa_vec3_dot(along, along), 1e-30);
        double gap =
            hexa_vec3_distance(point, hexa_vec3_add_scaled(from, along, hx_clamp(share, 0, 1)));
        *row = gap < least ? i : *row;
        least = fmin(least, gap);
    }
    return least;
}

Test(taxi, a_full_size_one_drives_the_autoware_track_within_15_cm_of_its_points) {
    const char *path = shared_path("corpus/tracks/autoware_mini/waypoints_erm_utm_10cm.csv");
    hexa_route *raw = NULL;
    assert_ok(hexa_route_load(path, NULL, &raw, 1, NULL));
    program_run run = run_example("taxi", "--json --physical --route %s --trace lap.csv", path);
    assert_equal(run.status, 0);
    assert_near(summary_number(&run, "scale"), 1, 0);
    trace_table trace = trace_read("lap.csv");
    hexa_road_point point;
    for (int i = 0, row = 0; hexa_route_get_point(raw, i, &point, NULL) == HEXA_OK;
         i += sweep_size(7, 1)) {
        assert_below(gap_from_trace(&trace, point.position, &row), 0.15);
    }
    hexa_route_destroy(raw);
    trace_free(&trace);
    program_run_free(&run);
}

Test(taxi, bad_usage_and_bad_files_are_refused) {
    assert_refused(run_example("taxi", "--route absent.csv"), "absent.csv");
    assert_refused(run_example("taxi", "--route %s", scratch_text("bad.csv", "x,y\n0,0\n1,far\n")),
                   "bad.csv:3");
    assert_refused(run_example("taxi", "--speed 0"), "--speed");
    assert_refused(run_example("taxi", "--route %s --town %s", stadium(), stadium()), "--town");
}
