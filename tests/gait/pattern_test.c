#include "watch.h"

Test(gait_pattern, the_six_leg_tables_are_the_documented_ones) {
    static const int legs[] = {5, 4, 3, 0, 1, 2}; // RF, RM, RR, LF, LM, LR
    static const struct {
        hexa_pattern pattern;
        double duty, over;
        int lift_off[6];
    } tables[] = {{HEXA_PATTERN_TRIPOD, 1.0 / 2, 2, {0, 1, 0, 1, 0, 1}},
                  {HEXA_PATTERN_TETRAPOD, 2.0 / 3, 3, {0, 1, 2, 1, 2, 0}},
                  {HEXA_PATTERN_RIPPLE, 2.0 / 3, 6, {0, 2, 4, 3, 5, 1}},
                  {HEXA_PATTERN_WAVE, 5.0 / 6, 6, {0, 5, 4, 3, 2, 1}}};
    for (int k = 0; k < HX_COUNT_OF(tables); k++) {
        hexa_pattern_table table;
        assert_ok(hexa_pattern_get_table(tables[k].pattern, 6, &table));
        assert_near(table.duty, tables[k].duty, 1e-15);
        for (int i = 0; i < 6; i++) {
            assert_near(table.lift_off[legs[i]], tables[k].lift_off[i] / tables[k].over, 1e-15);
        }
    }
}

Test(gait_pattern, names_go_both_ways) {
    for (hexa_pattern pattern = 0; pattern <= HEXA_PATTERN_CUSTOM; pattern++) {
        hexa_pattern read;
        assert_ok(hexa_pattern_from_name(hexa_pattern_name(pattern), &read));
        assert_equal(read, pattern);
    }
    hexa_pattern read;
    assert_fails(hexa_pattern_from_name("gallop", &read), HEXA_ERROR_ARGUMENT, "gallop");
}

static void assert_keeps_time(watch *w, const hexa_pattern_table *table) {
    for (long tick = lround(w->state.cycle_time / w->dt); tick > 0; tick--) {
        watch_tick(w, NULL);
        for (int i = 0; i < w->def.leg_count; i++) {
            double since = fmod(w->state.phase - table->lift_off[i] + 1, 1);
            double clear = 2 * w->dt / w->state.cycle_time;
            if (hx_min(since, 1 - since) > clear && fabs(since - 1 + table->duty) > clear) {
                assert_equal(w->feet[i].planted, since > 1 - table->duty);
            }
        }
    }
}

static void change_while_walking(const hexa_gait_def *def, hexa_pattern from, hexa_pattern to) {
    watch w = watch_start(def, 50);
    assert_ok(hexa_gait_set_pattern(w.gait, from));
    watch_walk(&w, 0.015, 0, 0, 4.3);
    assert_ok(hexa_gait_set_pattern(w.gait, to));
    double cycles = 0;
    do {
        double before = w.state.phase;
        watch_tick(&w, NULL);
        cycles += fmod(w.state.phase - before + 1, 1);
        assert_near(w.state.velocity.vx, 0.015, 1e-9);
        assert_below(cycles, 2);
    } while (w.state.changing_pattern);
    hexa_pattern_table table;
    assert_ok(hexa_pattern_get_table(to, def->leg_count, &table));
    watch_run(&w, w.state.cycle_time);
    assert_keeps_time(&w, &table);
    watch_finish(&w);
}

Test(gait_pattern, any_changes_to_any_within_two_cycles_and_without_slowing) {
    uint64_t seed = 1;
    const hexa_gait_def defs[] = {hexa_gait_def_default(), random_robot(&seed, 8, 3, 1)};
    for (int i = 0; i < 2 * 5 * 5; i++) {
        change_while_walking(&defs[i / 25], (hexa_pattern)(i % 5), (hexa_pattern)(i / 5 % 5));
    }
}

Test(gait_pattern, the_callers_own_table_is_walked) {
    const hexa_pattern_table table = {0.7, {0.1, 0.6, 0.15, 0.65, 0.05, 0.55}};
    watch w = watch_reference(100);
    watch_walk(&w, 0.03, 0, 0, 1.2);
    assert_ok(hexa_gait_set_table(w.gait, &table));
    watch_run(&w, 6);
    assert_equal(w.state.pattern, HEXA_PATTERN_CUSTOM);
    assert_keeps_time(&w, &table);
    watch_finish(&w);
}

Test(gait_pattern, a_table_that_would_tip_it_over_is_refused) {
    const hexa_pattern_table one_side_at_once = {0.5, {0, 0, 0, 0.5, 0.5, 0.5}};
    watch w = watch_reference(100);
    assert_fails(hexa_gait_set_table(w.gait, &one_side_at_once), HEXA_ERROR_ARGUMENT,
                 "centre of mass");
    watch_tick(&w, NULL);
    assert_equal(w.state.pattern, HEXA_PATTERN_TRIPOD);
    watch_finish(&w);
}
