// `walk` on its terrains and with a leg lost, at 0.04 m/s for a minute, with the default settings.
#include <stdio.h>
#include <string.h>

#include "support/program.h"
#include "support/support.h"

#define ANY_TILT 45

typedef struct crossing {
    double share; // of the commanded distance, or 0 if it fell
    double tilt;  // RMS, degrees
} crossing;

// A sound robot on ground that it can cross must raise no alarm.
static crossing cross(const char *options) {
    bool is_sound = !strstr(options, "--no-reflexes") && !strstr(options, ":2 --lose-leg");
    program_run run = run_example("walk", "--json --vx 0.04 --seconds 60 %s", options);
    crossing result = {summary_number(&run, "distance_m") / 2.4 * (run.status == 0),
                       summary_number(&run, "rms_tilt_deg")};
    assert_equal(cJSON_GetArraySize(cJSON_GetObjectItem(run.json, "faults")) * is_sound, 0);
    cr_log_info("%s: %.0f%%, %.1f degrees", options, 100 * result.share, result.tilt);
    program_run_free(&run);
    return result;
}

static void assert_crosses(const char *options, double share, double tilt) {
    crossing result = cross(options);
    assert_above(result.share, share);
    assert_below(result.tilt, tilt);
}

Test(terrain, slopes) {
    assert_crosses("--terrain slope:20", 0.85, 13);
    assert_crosses("--terrain slope:-20", 0.85, 13);
    assert_crosses("--terrain slope:30", 0.7, ANY_TILT);
    assert_crosses("--terrain slope:40", 0.65, ANY_TILT);
}

Test(terrain, stairs) {
    assert_crosses("--terrain stairs:0.04", 0.85, 9);
    assert_crosses("--terrain stairs:0.06", 0.7, ANY_TILT);
    assert_crosses("--terrain stairs:0.08", 0.7, ANY_TILT);
    assert_below(cross("--terrain stairs:0.04 --no-reflexes").share, 0.3);
}

Test(terrain, rough_ground) {
    int seeds = sweep_size(2, 20);
    int misses = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        char options[64];
        (void)snprintf(options, sizeof options, "--terrain rough:0.06:%d", seed);
        crossing result = cross(options);
        misses += result.share < 0.8 || result.tilt > 1.5;
    }
    assert_true(20 * misses <= seeds);
}

// A front leg is the hardest to lose, and most of all while it bears weight.
Test(terrain, any_one_leg_lost_at_any_moment) {
    for (int i = 0; i < sweep_size(2, 30); i++) {
        char options[64];
        (void)snprintf(options, sizeof options, "--lose-leg %d@%g", (5 + i) % 6, 2.4 + 0.7 * i / 5);
        assert_crosses(options, 0.85, 2);
    }
}

// Its feet are late there, so the body outruns those beside the gap and must move back off them.
Test(terrain, a_front_leg_lost_on_rough_ground) {
    assert_crosses("--terrain rough:0.06:2 --lose-leg 0@8", 0.7, 5);
}

// How far the torso has risen, for each metre, over the second half of a run.
static double gradient(const char *terrain) {
    program_run run =
        run_example("walk", "--vx 0.04 --seconds 30 --terrain %s --trace t.csv", terrain);
    trace_table trace = trace_read("t.csv");
    int half = trace.rows / 2;
    double rise = trace_value(&trace, -1, "z") - trace_value(&trace, half, "z");
    double run_length = trace_value(&trace, -1, "x") - trace_value(&trace, half, "x");
    assert_near(trace_value(&trace, 0, "z"), 0.1, 1e-3);
    trace_free(&trace);
    program_run_free(&run);
    return rise / run_length;
}

Test(terrain, is_as_steep_as_it_is_asked_to_be) {
    assert_near(gradient("slope:15"), tan(15 * HEXA_PI / 180), 0.02);
    assert_near(gradient("slope:-15"), -tan(15 * HEXA_PI / 180), 0.02);
    assert_near(gradient("stairs:0.03"), 0.03 / 0.15, 0.005);
    assert_near(gradient("stairs:-0.03"), -0.03 / 0.15, 0.025);
}

Test(terrain, a_bad_description_is_refused) {
    const char *const bad[] = {"hills",    "slope",        "slope:steep",   "slope:90",
                               "flat:1",   "stairs:nan",   "stairs:0.04:1", "rough:-0.1:1",
                               "rough::1", "rough:0.06:x", "rough:0.06:1.5"};
    for (int i = 0; i < HX_COUNT_OF(bad); i++) {
        assert_refused(run_example("walk", "--terrain %s", bad[i]), "--terrain");
    }
}
