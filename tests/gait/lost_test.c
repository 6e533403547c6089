#include "watch.h"

static void assert_walks_on_without(watch *w, int leg) {
    assert_ok(hexa_gait_lose_leg(w->gait, leg));
    watch_run(w, 8);
    w->least_margin = HUGE_VAL; // the leg may have been bearing weight when it went
    double x = w->state.odometry.x;
    watch_run(w, 10);
    assert_equal(w->state.pattern, HEXA_PATTERN_WAVE);
    assert_near(w->state.odometry.x - x, 0.1, 1e-6);
    assert_true(watch_foot(w, leg).lost && !watch_foot(w, leg).planted);
    assert_above(w->feet[leg].centre.z, 0.04);
    assert_above(w->least_margin, 0.01);
}

Test(gait_lost, it_walks_on_without_any_one_leg_lost_at_any_moment) {
    for (int i = 0; i < sweep_size(12, 120); i++) {
        watch w = watch_reference(50);
        watch_walk(&w, 0.01, 0, 0, 0.23 * i);
        assert_walks_on_without(&w, i % 6);
        watch_finish(&w);
    }
}

Test(gait_lost, eight_legs_can_spare_two) {
    uint64_t seed = 1;
    hexa_gait_def def = random_robot(&seed, 8, 4, 1);
    watch w = watch_start(&def, 50);
    watch_walk(&w, 0.01, 0, 0, 1);
    assert_walks_on_without(&w, 1);
    assert_walks_on_without(&w, 4);
    watch_finish(&w);
}

Test(gait_lost, a_hexapod_refuses_a_second_loss_and_any_other_pattern) {
    watch w = watch_reference(50);
    assert_fails(hexa_gait_lose_leg(w.gait, 6), HEXA_ERROR_ARGUMENT, "leg");
    assert_ok(hexa_gait_lose_leg(w.gait, 2));
    assert_ok(hexa_gait_lose_leg(w.gait, 2));
    assert_fails(hexa_gait_lose_leg(w.gait, 5), HEXA_ERROR_STATE, "five legs");
    assert_fails(hexa_gait_set_pattern(w.gait, HEXA_PATTERN_TRIPOD), HEXA_ERROR_STATE, "wave");
    watch_run(&w, 8);
    assert_true(!watch_foot(&w, 5).lost);
    assert_equal(w.state.activity, HEXA_GAIT_STANDING);
    watch_finish(&w);
}
