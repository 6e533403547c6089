#include "watch.h"

static void run_until_arrived(watch *w) {
    double deadline = w->time + 20;
    do {
        watch_tick(w, NULL);
        assert_below(w->time, deadline);
    } while (!w->state.pose_arrived);
}

Test(gait_pose, it_arrives_standing_or_walking) {
    const hexa_pose pose = {{0.02, -0.01, 0.015}, hexa_quat_from_rpy(0.1, -0.08, 0.2)};
    for (int walking = 0; walking < 2; walking++) {
        watch w = watch_reference(100);
        watch_walk(&w, 0.03 * walking, 0, 0, 1);
        assert_ok(hexa_gait_set_pose(w.gait, pose));
        run_until_arrived(&w);
        assert_near(w.state.pose_scale, 1, 0);
        assert_vec3_near(w.state.body.position, hexa_vec3_make(0.02, -0.01, 0.115), 1e-7);
        assert_below(angle_between(w.state.body.rotation, pose.rotation), 1e-6);
        assert_equal(w.state.activity, walking ? HEXA_GAIT_WALKING : HEXA_GAIT_STANDING);
        watch_finish(&w);
    }
}

// At a speed v and an acceleration a, a move of d takes d / v + v / a.
Test(gait_pose, it_takes_the_least_time_that_its_limits_allow_at_any_rate) {
    const double rates[] = {50, 1000, 20000};
    for (int i = 0; i < HX_COUNT_OF(rates); i++) {
        watch w = watch_reference(rates[i]);
        assert_ok(hexa_gait_set_pose_limits(w.gait, (hexa_pose_limits){0.04, 0.1, 0.6, 2}));
        assert_ok(hexa_gait_set_pose(w.gait, hexa_pose_at(0, 0, 0.03)));
        run_until_arrived(&w);
        assert_near(w.time, 0.03 / 0.04 + 0.04 / 0.1, 0.01 + 2 * w.dt);
        w.time = 0;
        assert_ok(
            hexa_gait_set_pose(w.gait, (hexa_pose){{0, 0, 0.03}, hexa_quat_from_rpy(0, 0, 0.3)}));
        run_until_arrived(&w);
        assert_near(w.time, 0.3 / 0.6 + 0.6 / 2, 0.01 + 2 * w.dt);
        watch_finish(&w);
    }
}

Test(gait_pose, a_new_pose_in_mid_move_keeps_to_the_limits) {
    uint64_t seed = 1;
    watch w = watch_reference(50);
    hexa_vec3 rate = {0, 0, 0};
    for (int tick = 0; tick < 2000; tick++) {
        if (tick % 37 == 0) {
            hexa_pose pose = {random_vec3(&seed, 0.025), hexa_quat_identity()};
            assert_ok(hexa_gait_set_pose(w.gait, pose));
        }
        hexa_vec3 before = w.state.pose.position;
        watch_tick(&w, NULL);
        hexa_vec3 now = hexa_vec3_scale(hexa_vec3_sub(w.state.pose.position, before), 1 / w.dt);
        assert_below(hexa_vec3_length(now), 1.001 * w.def.pose_limits.speed);
        assert_below(hexa_vec3_distance(now, rate) / w.dt, 1.001 * w.def.pose_limits.acceleration);
        rate = now;
    }
    watch_finish(&w);
}

Test(gait_pose, one_swept_past_the_reach_keeps_the_angles_continuous_and_is_reported) {
    uint64_t seed = 2;
    for (int i = 0; i < sweep_size(6, 60); i++) {
        watch w = watch_reference(50);
        hexa_vec3 shift = hexa_vec3_scale(hexa_vec3_normalize(random_vec3(&seed, 1)), 0.3);
        hexa_vec3 turn = random_vec3(&seed, i % 2);
        for (int tick = 0; tick < 600; tick++) {
            double share = sin(HEXA_PI * tick / 600);
            hexa_pose pose = {hexa_vec3_scale(shift, share),
                              hexa_quat_from_vector(hexa_vec3_scale(turn, share))};
            assert_ok(hexa_gait_set_pose(w.gait, pose));
            watch_tick(&w, NULL);
            assert_true(tick != 300 || (w.state.pose_scale > 0.05 && w.state.pose_scale < 0.6));
        }
        assert_below(w.greatest_turn, 0.08); // two thirds of what the joints' speed allows
        watch_finish(&w);
    }
}

Test(gait_pose, sitting_stops_it_first_and_standing_resumes_the_command) {
    watch w = watch_reference(100);
    watch_walk(&w, 0.05, 0, 0, 1.3);
    assert_ok(hexa_gait_sit(w.gait));
    while (w.state.activity == HEXA_GAIT_WALKING) {
        assert_near(w.state.body.position.z, 0.1, 1e-7);
        watch_tick(&w, NULL);
        assert_below(w.time, 4);
    }
    run_until_arrived(&w);
    assert_equal(w.state.activity, HEXA_GAIT_SITTING);
    assert_near(w.state.body.position.z, 0.1 - w.def.sit_depth * w.state.pose_scale, 1e-7);
    assert_below(w.state.body.position.z, 0.05);

    double x = w.state.odometry.x;
    assert_ok(hexa_gait_stand(w.gait));
    run_until_arrived(&w);
    assert_near(w.state.odometry.x, x, 0);
    watch_run(&w, 1);
    assert_near(w.state.velocity.vx, 0.05, 0);
    watch_finish(&w);
}

Test(gait_pose, it_can_start_seated) {
    hexa_gait_def def = hexa_gait_def_default();
    def.start_seated = true;
    def.sit_depth = 0.04;
    watch w = watch_start(&def, 100);
    assert_near(w.state.body.position.z, 0.06, 1e-7);
    assert_near(w.feet[0].centre.z, def.legs[0].foot_radius, 1e-7);
    assert_ok(hexa_gait_stand(w.gait));
    run_until_arrived(&w);
    assert_near(w.state.body.position.z, 0.1, 1e-7);
    watch_finish(&w);
}
