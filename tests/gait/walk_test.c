#include <stdlib.h>
#include <string.h>

#include "gait/state.h"
#include "watch.h"

static void assert_standing_at_home(const watch *w) {
    assert_equal(w->state.activity, HEXA_GAIT_STANDING);
    for (int i = 0; i < w->def.leg_count; i++) {
        assert_true(watch_foot(w, i).planted);
        assert_below(hexa_vec3_length(watch_foot(w, i).offset), 1e-7);
    }
}

Test(gait, it_starts_standing_and_holds_still) {
    watch w = watch_reference(100);
    watch_run(&w, 1);
    assert_standing_at_home(&w);
    assert_near(w.greatest_turn, 0, 0);
    assert_near(w.angles[2], w.def.legs[0].joints[2].stand, 0);
    assert_near(w.state.body.position.z, 0.1, 1e-7);
    assert_near(w.state.stability_margin, 0.38 * 0.5 * cos(atan2(0.04 - 0.0019, 0.2019)), 1e-3);
    watch_finish(&w);
}

Test(gait, every_pattern_walks_at_the_command_with_its_own_timing) {
    for (hexa_pattern pattern = 0; pattern < HEXA_PATTERN_CUSTOM; pattern++) {
        watch w = watch_reference(120);
        hexa_pattern_table table;
        assert_ok(hexa_pattern_get_table(pattern, 6, &table));
        assert_ok(hexa_gait_set_pattern(w.gait, pattern));
        watch_walk(&w, 0.02, 0.01, 0.03, 4);
        for (int tick = 0; tick < 400; tick++) {
            watch_tick(&w, NULL);
            assert_near(w.state.velocity.vx, 0.02, 0);
            for (int i = 0; i < 6; i++) {
                double since = fmod(w.state.phase - table.lift_off[i] + 1 + 1e-8, 1);
                assert_equal(w.feet[i].planted, since >= 1 - table.duty);
            }
        }
        watch_finish(&w);
    }
}

Test(gait, odometry_follows_the_commanded_circle) {
    watch w = watch_reference(50);
    watch_walk(&w, 0.05, 0, 0.25, 30);
    hexa_odometry at = w.state.odometry;
    assert_near(at.yaw, 0.25 * (30 - 0.2), 0.01);
    assert_near(at.x, 0.2 * sin(at.yaw), 1e-7);
    assert_near(at.y, 0.2 * (1 - cos(at.yaw)), 1e-7);
    watch_finish(&w);
}

Test(gait, it_starts_and_stops_within_its_acceleration) {
    watch w = watch_reference(200);
    for (int tick = 0; tick < 1600; tick++) {
        double before = w.state.velocity.vx;
        watch_walk(&w, tick < 777 ? 0.12 : 0, 0, 0, w.dt);
        assert_near(w.state.velocity.vx, before, w.def.acceleration * w.dt + 1e-12);
    }
    assert_standing_at_home(&w);
    assert_above(w.state.odometry.x, 0.46);
    watch_finish(&w);
}

Test(gait, a_smooth_swing_leaves_and_meets_the_ground_at_rest) {
    watch w = watch_reference(1000);
    watch_walk(&w, 0.1, 0, 0, 2);
    double highest = 0;
    for (int tick = 0; tick < 1000; tick++) {
        watched_foot before = w.feet[0];
        watch_tick(&w, NULL);
        highest = hx_max(highest, w.feet[0].centre.z - 0.01);
        if (before.planted != w.feet[0].planted) {
            assert_below(hexa_vec3_distance(before.centre, w.feet[0].centre) / w.dt, 0.01);
        }
    }
    assert_near(highest, w.def.step.lift, 1e-6);
    watch_finish(&w);
}

Test(gait, a_hundred_times_top_speed_is_scaled_as_a_whole_and_it_stops) {
    watch w = watch_reference(50);
    hexa_gait_velocity top;
    assert_ok(hexa_gait_get_top_velocity(w.gait, (hexa_gait_velocity){2, 1, 3}, &top));
    watch_walk(&w, 100 * top.vx, 100 * top.vy, 100 * top.wz, 5);
    assert_near(w.state.command_scale, 0.01, 1e-9);
    assert_near(w.state.velocity.vx, top.vx, 1e-9);
    assert_near(w.state.velocity.wz, 3 * w.state.velocity.vy, 1e-9);
    assert_above(top.vx, 0.05);
    watch_walk(&w, 0, 0, 0, 2.5);
    assert_standing_at_home(&w);
    watch_finish(&w);
}

Test(gait, top_speed_is_held_steadily_in_every_direction_and_pattern) {
    uint64_t seed = 1;
    for (int i = 0; i < sweep_size(20, 200); i++) {
        watch w = watch_reference(50);
        assert_ok(hexa_gait_set_pattern(w.gait, (hexa_pattern)(i % 5)));
        hexa_vec3 way = random_vec3(&seed, 10);
        watch_walk(&w, way.x, way.y, 4 * way.z, 7);
        for (int tick = 0; tick < 150; tick++) {
            watch_tick(&w, NULL);
            assert_near(w.state.velocity.vx, way.x * w.state.command_scale, 1e-9);
        }
        watch_finish(&w);
    }
}

Test(gait, slow_joints_lengthen_the_swing_and_lower_the_top_speed) {
    hexa_gait_def def = hexa_gait_def_default();
    for (int k = 0; k < 18; k++) {
        def.legs[k / 3].joints[k % 3].max_speed = 0.5;
    }
    watch w = watch_start(&def, 50);
    watch_walk(&w, 1, 0, 0, 20);
    assert_above(w.state.cycle_time, 3);
    assert_below(w.state.velocity.vx, 0.5 * 0.13);
    assert_near(w.state.odometry.x, 20 * w.state.command_scale, 0.01);
    watch_finish(&w);
}

Test(gait, a_tiny_command_moves_in_proportion) {
    for (int digits = 3; digits <= 12; digits += 3) {
        double speed = pow(10, -digits);
        watch w = watch_reference(50);
        watch_walk(&w, speed, 0, 0, 10);
        assert_near(w.state.odometry.x / speed, 10, 1e-6);
        assert_above(w.feet[0].steps, 9);
        watch_finish(&w);
    }
}

Test(gait, a_mirrored_command_gives_the_mirrored_path) {
    watch left = watch_reference(100);
    watch right = watch_reference(100);
    for (int i = 1; i < 6; i++) { // the later ones are scaled
        watch_walk(&left, 0.02 * i, 0.015 * i, 0.1 * i, 3);
        watch_walk(&right, 0.02 * i, -0.015 * i, -0.1 * i, 3);
        assert_near(left.state.odometry.x, right.state.odometry.x, 1e-9);
        assert_near(left.state.odometry.y, -right.state.odometry.y, 1e-9);
        assert_near(left.state.odometry.yaw, -right.state.odometry.yaw, 1e-9);
    }
    assert_below(left.state.command_scale, 0.9);
    watch_finish(&left);
    watch_finish(&right);
}

Test(gait, a_copy_of_its_bytes_goes_on_the_same) {
    watch w = watch_reference(100);
    watch_walk(&w, 0.05, 0.02, 0.1, 1.3);
    size_t size = gait_size(&w.def);
    watch copy = w;
    copy.gait = malloc(size);
    memcpy(copy.gait, w.gait, size);
    watch_run(&w, 2);
    watch_finish(&w);
    watch_run(&copy, 2);
    for (int k = 0; k < 18; k++) {
        assert_near(copy.angles[k], w.angles[k], 0);
    }
    watch_finish(&copy);
}

Test(gait, the_static_bound_covers_every_robot_and_a_hexapod_takes_4_kb) {
    uint64_t seed = 2;
    for (int i = 0; i < 8; i++) {
        int legs = 6 + 2 * (i % 2);
        int joints = 3 + i / 2;
        hexa_gait_def def = random_robot(&seed, legs, joints, 1);
        assert_above((double)gait_size(&def), 1);
        assert_below((double)gait_size(&def), HEXA_GAIT_SIZE(legs, joints));
    }
    assert_true(HEXA_GAIT_SIZE(6, 3) <= 4096);
}

Test(gait, a_long_step_is_split_into_ticks) {
    watch coarse = watch_reference(2);
    watch fine = watch_reference(40);
    watch_walk(&coarse, 0.05, 0, 0.1, 3);
    watch_walk(&fine, 0.05, 0, 0.1, 3);
    assert_near(coarse.angles[4], fine.angles[4], 1e-12);
    hexa_gait_destroy(coarse.gait);
    watch_finish(&fine);
}

// Such legs take the closed form, which must not cost a planted foot its grip.
Test(gait, axes_that_a_file_has_rounded_keep_every_promise) {
    const double roundings[] = {HEXA_PI - 3.14159, HEXA_PI / 2 - 1.5707, HEXA_PI - 3.14};
    for (int r = 0; r < HX_COUNT_OF(roundings); r++) {
        hexa_gait_def def = hexa_gait_def_default();
        for (int i = 0; i < def.leg_count; i++) {
            def.legs[i].joints[2].axis.z = roundings[r];
        }
        watch w = watch_start(&def, 50);
        assert_true(hx_gait_leg(w.gait, 0)->planar);
        watch_walk(&w, 0.08, 0.03, 0.2, 10);
        watch_finish(&w);
    }
}
