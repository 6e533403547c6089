// The gait of V-REP's hexapod, through its six parameters.
#include <stdlib.h>
#include <string.h>

#include "support/files.h"
#include "watch.h"

#define SAMPLES 48 // a cycle

static hexa_classic at_full_strength(double step_velocity) {
    hexa_classic classic = hexa_classic_default();
    classic.step_velocity = step_velocity;
    classic.step_amplitude = 0.11;
    classic.step_height = 0.02;
    classic.strength = 1;
    return classic;
}

static watch settle(const hexa_classic *classic, int ticks_a_cycle) {
    watch w = watch_reference(ticks_a_cycle * classic->step_velocity);
    assert_ok(hexa_gait_set_classic(w.gait, classic));
    watch_run(&w, 2 + 3 / classic->step_velocity);
    return w;
}

// A foot's offset along the travel, as x, and its lift, as z, in amplitudes and heights.
static hexa_vec3 triangle(double cycle, int leg) {
    static const int sixths_ahead[] = {0, 3, 1, 5, 2, 4};
    double own = fmod(cycle + sixths_ahead[leg] / 6.0, 1);
    if (own > 1.0 / 3 && own < 2.0 / 3) {
        return hexa_vec3_make(3 * (own - 0.5), 0, 1 - 6 * fabs(own - 0.5));
    }
    return hexa_vec3_make(-1.5 * (own < 0.5 ? own : own - 1), 0, 0);
}

Test(gait_classic, feet_follow_the_triangle_in_any_direction_and_at_any_rate) {
    const int ticks[] = {SAMPLES, 77, 1111};
    for (int k = 0; k < HX_COUNT_OF(ticks); k++) {
        hexa_classic classic = at_full_strength(0.9);
        classic.direction = 2.3 * k;
        classic.strength = 1 - 0.2 * k;
        watch w = settle(&classic, ticks[k]);
        double speed = 1.5 * 0.11 * 0.9 * classic.strength;
        assert_near(w.state.velocity.vy, speed * sin(classic.direction), 1e-12);
        for (int tick = 0; tick < ticks[k]; tick++) {
            watch_tick(&w, NULL);
            for (int leg = 0; leg < 6; leg++) {
                hexa_vec3 unit = hexa_vec3_scale(triangle(w.state.phase, leg), classic.strength);
                hexa_vec3 offset = {0.11 * unit.x * cos(classic.direction),
                                    0.11 * unit.x * sin(classic.direction), 0.02 * unit.z};
                assert_vec3_near(watch_foot(&w, leg).offset, offset, 1e-6);
            }
        }
        watch_finish(&w);
    }
}

Test(gait_classic, it_matches_the_reference_table) {
    char *text = read_whole_file(shared_path("reference/classic_gait.csv"), NULL);
    hexa_classic classic = at_full_strength(0.9);
    watch w = settle(&classic, SAMPLES);
    double worst = 0;
    int rows = 0;
    for (char *at = strstr(text, "lift\n") + 5; *at && *at != '\n'; rows++) {
        double row[4]; // cycle, leg, along, lift
        for (int i = 0; i < 4; i++) {
            row[i] = strtod(at, &at);
            at += *at != '\0';
        }
        for (int n = 0; fabs(remainder(w.state.phase - row[0], 1)) > 1e-9; n++) {
            assert_below(n, SAMPLES);
            watch_tick(&w, NULL);
        }
        hexa_vec3 offset = watch_foot(&w, (int)row[1]).offset;
        worst = hx_max(worst, hexa_vec3_distance(offset, hexa_vec3_make(row[2], 0, row[3])));
    }
    cr_log_info("the widest gap in %d rows is %.2g m", rows, worst);
    assert_equal(rows, 6 * SAMPLES);
    assert_below(worst, 1e-6);
    watch_finish(&w);
    free(text);
}

Test(gait_classic, rotation_turns_it_clockwise_along_arcs) {
    double radius = (4 * hypot(0.11 + 0.13 / sqrt(2), 0.06 + 0.13 / sqrt(2)) + 2 * 0.19) / 6;
    for (int quarters = -4; quarters <= 4; quarters += 3) {
        hexa_classic classic = at_full_strength(0.7);
        classic.rotation = quarters / 4.0;
        watch w = settle(&classic, 70);
        double speed = 1.5 * 0.11 * 0.7;
        assert_near(w.state.velocity.wz, -classic.rotation * speed / radius, 1e-6);
        assert_near(w.state.velocity.vx, (1 - fabs(classic.rotation)) * speed, 1e-12);
        watch_finish(&w);
    }
}

Test(gait_classic, strength_ramps_at_a_half_a_second_and_settles_at_any_tick) {
    hexa_classic classic = at_full_strength(0.5);
    watch w = watch_reference(1 / 0.03);
    assert_ok(hexa_gait_set_classic(w.gait, &classic));
    for (int tick = 0; tick < 200; tick++) {
        watch_tick(&w, NULL);
        assert_near(w.state.velocity.vx, 1.5 * 0.11 * 0.5 * hx_min(0.5 * w.time, 1), 1e-12);
    }
    classic.strength = 0;
    assert_ok(hexa_gait_set_classic(w.gait, &classic));
    watch_run(&w, 5);
    assert_equal(w.state.activity, HEXA_GAIT_STANDING);
    watch_finish(&w);
}
