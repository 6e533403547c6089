// The office example, judged from its trace and its hashes.
#include <string.h>

#include "support/program.h"
#include "support/support.h"

#define ROW_SECONDS 0.02
#define RELEASE_ROW 92 // just after the scripted hand lets go

static double level_speed(const trace_table *trace, int row) {
    return hypot(trace_value(trace, row, "vx"), trace_value(trace, row, "vy"));
}

static double fastest_rise(const trace_table *trace) {
    double fastest = 0;
    for (int row = 0; row < trace->rows; row++) {
        fastest = trace_value(trace, row, "z") < 0.4 ? fmax(fastest, trace_value(trace, row, "vz"))
                                                     : fastest;
    }
    return fastest;
}

Test(office, a_swept_laptop_slides_knocks_falls_bounces_and_sleeps) {
    program_run run = run_example("office", "--json --trace office.csv");
    assert_equal(run.status, 0);
    assert_above(summary_number(&run, "knocks"), 0.5);
    assert_equal(summary_number(&run, "asleep"), 4);
    trace_table trace = trace_read("office.csv");
    double slowing = level_speed(&trace, RELEASE_ROW + 3) - level_speed(&trace, RELEASE_ROW + 6);
    assert_near(slowing / (3 * ROW_SECONDS), 0.4 * 9.81, 0.1);
    assert_above(fastest_rise(&trace), 0.2);
    assert_below(trace_value(&trace, -1, "z"), 0.25);
    trace_free(&trace);
    program_run_free(&run);
}

static bool agree(const program_run *a, const program_run *b, const char *field) {
    const char *first = cJSON_GetStringValue(cJSON_GetObjectItem(a->json, field));
    const char *second = cJSON_GetStringValue(cJSON_GetObjectItem(b->json, field));
    assert_true(first && second);
    return strcmp(first, second) == 0;
}

Test(office, neither_threads_nor_other_rooms_change_a_room) {
    program_run alone = run_example("office", "--json");
    program_run serial = run_example("office", "--json --rooms 5");
    program_run parallel = run_example("office", "--json --rooms 5 --threads 3");
    assert_true(agree(&serial, &parallel, "state_hash"));
    assert_true(agree(&alone, &parallel, "first_room_hash"));
    assert_true(!agree(&alone, &serial, "state_hash"));
    assert_equal(summary_number(&parallel, "asleep"), 20);
    program_run_free(&alone);
    program_run_free(&serial);
    program_run_free(&parallel);
}

Test(office, refuses_impossible_counts) {
    assert_refused(run_example("office", "--rooms 0"), "--rooms");
    assert_refused(run_example("office", "--threads 1.5"), "--threads");
}
