// `walk` on real servos, with limp legs, at a cliff, and given ordinary slips.
#include "support/files.h"
#include "support/program.h"
#include "support/support.h"

static const cJSON *fault_at(const program_run *run, int index) {
    return cJSON_GetArrayItem(cJSON_GetObjectItem(run->json, "faults"), index);
}

static double field_of(const cJSON *fault, const char *name) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(fault, name));
}

Test(walk_faults, a_limp_leg_is_named_and_the_robot_walks_on) {
    for (int i = 0; i < sweep_size(2, 18); i++) {
        double when = 5 + 0.37 * i / 6;
        program_run run =
            run_example("walk", "--json --vx 0.03 --seconds 30 --limp-leg %d@%g", i % 6, when);
        assert_equal(run.status, 0);
        assert_contains(run.err, "limp_leg");
        assert_equal(field_of(fault_at(&run, 0), "leg"), i % 6);
        assert_near(field_of(fault_at(&run, 0), "t"), when + 1.5, 1.5);
        assert_above(summary_number(&run, "distance_m"), 0.8 * 0.9);
        assert_near(summary_number(&run, "turned_rad"), 0, 3 * HEXA_PI / 180);
        program_run_free(&run);
    }
}

Test(walk_faults, two_limp_legs_are_a_fault_and_the_odometry_stops) {
    int runs = sweep_size(2, 15);
    for (int first = 0; first < 6; first++) {
        for (int second = first + 1; second < 6 && runs-- > 0; second++) {
            program_run run =
                run_example("walk", "--json --vx 0.04 --seconds 20 --limp-leg %d@5 --limp-leg %d@5",
                            first, second);
            assert_near(field_of(fault_at(&run, 0), "t"), 6.5, 1.5);
            assert_true(summary_number(&run, "halted"));
            assert_below(summary_number(&run, "odometry_x_m"), 0.3);
            program_run_free(&run);
        }
    }
}

Test(walk_faults, it_stops_at_a_cliff_from_any_direction) {
    for (int i = 0; i < sweep_size(2, 23); i++) {
        double way = 2 * HEXA_PI * i / 23;
        program_run run = run_example("walk", "--json --terrain cliff --vx %g --vy %g --seconds 55",
                                      0.04 * cos(way), 0.04 * sin(way));
        assert_equal(run.status, 0);
        assert_contains(run.err, "no_ground");
        assert_true(summary_number(&run, "halted"));
        assert_below(summary_number(&run, "max_tilt_deg"), 10);
        program_run_free(&run);
    }
    program_run run = run_example("walk", "--json --terrain cliff --no-reactions --seconds 40");
    assert_true(summary_number(&run, "fell"));
    program_run_free(&run);
}

Test(walk_faults, real_servos_give_a_battery_life) {
    program_run run = run_example("walk", "--json --servo mg996r --battery 3 --seconds 10");
    assert_equal(run.status, 0);
    double amperes = summary_number(&run, "mean_current_a");
    assert_near(amperes, 4.6, 0.7);
    assert_near(summary_number(&run, "battery_life_min"), 180 / amperes, 1e-6);
    assert_true(fault_at(&run, 0) == NULL);
    program_run_free(&run);
}

Test(walk_faults, no_tick_passes_the_servos_travel) {
    scratch_text("short.robot", "hexa-robot 1\nservo_range 1300 1700 40deg\n");
    program_run run = run_example("walk", "--json --robot short.robot --vx 1 --wz 1");
    assert_equal(run.status, 0);
    assert_equal(summary_number(&run, "clamped_ticks"), 0);
    assert_above(summary_number(&run, "distance_m"), 0.2);
    program_run_free(&run);
}

Test(walk_faults, ordinary_slips_are_explained) {
    scratch_text("degrees.robot", "hexa-robot 1\nsegment 5cm 50g -60 60\nsegment 8cm 50g\n");
    assert_refused(run_example("walk", "--robot degrees.robot"), "deg");
    scratch_text("large.robot", "hexa-robot 1\ntorso 240 120 40 1kg\n");
    assert_refused(run_example("walk", "--robot large.robot"), "mm");
    scratch_text("stride.gait", "hexa-gait 1\nlift 30\n");
    assert_refused(run_example("walk", "--gait-file stride.gait"), "millimetres");
    assert_refused(run_example("walk", "--vx 0.1 --vx 0.2"), "--vx");
    assert_refused(run_example("walk", "--servo mg"), "mg996r");
    assert_refused(run_example("walk", "--voltage 5"), "--servo");
    assert_refused(run_example("walk", "--limp-leg 6@1"), "--limp-leg");
}

Test(walk_faults, kits_walk_on_their_servos_within_their_travel) {
    const char *const kits[] = {"freenove", "make_your_pet", "short_travel"};
    for (int i = 0; i < HX_COUNT_OF(kits); i++) {
        program_run run = run_example("walk", "--json --servo mg996r --robot '%s/%s.robot'",
                                      shared_path("cases/files"), kits[i]);
        assert_equal(run.status, 0);
        assert_equal(summary_number(&run, "clamped_ticks"), 0);
        assert_above(summary_number(&run, "distance_m"), 0.8 * summary_number(&run, "commanded_m"));
        program_run_free(&run);
    }
}

Test(walk_faults, a_leg_that_folds_under_the_robot_is_found_with_no_servo_angles) {
    for (int leg = 0; leg < sweep_size(2, 6); leg++) {
        program_run run =
            run_example("walk", "--json --servo mg996r --vx 0.04 --seconds 30 --limp-leg %d@%g",
                        leg, leg % 2 ? 5.8 : 5.27);
        assert_true(fault_at(&run, 0) != NULL);
        assert_below(field_of(fault_at(&run, 0), "t"), 8.27);
        assert_true(!summary_number(&run, "fell"));
        program_run_free(&run);
    }
}

Test(walk_faults, hobby_servos_raise_no_alarm_on_stairs) {
    for (int seed = 1; seed <= sweep_size(1, 10); seed++) {
        program_run run = run_example(
            "walk", "--json --servo mg996r --seed %d --vx 0.04 --seconds 60 --terrain stairs:0.06",
            seed);
        assert_true(fault_at(&run, 0) == NULL);
        assert_above(summary_number(&run, "distance_m"), 0.7 * 2.4);
        program_run_free(&run);
    }
}
