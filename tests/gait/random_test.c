// Seeded commands, poses and patterns, thrown at the gait in any order and at any rate.
#include "watch.h"

static void command_velocity(const watch *w, uint64_t *seed, double size) {
    hexa_vec3 v = random_vec3(seed, hx_random_below(seed, 2) ? 0.1 : 1);
    double root = sqrt(size);
    assert_ok(hexa_gait_set_velocity(w->gait,
                                     (hexa_gait_velocity){v.x * root, v.y * root, 4 * v.z / root}));
}

static void command_pose(const watch *w, uint64_t *seed, double size) {
    double extent = hx_random_below(seed, 2) ? 0.3 : 1;
    hexa_pose pose = {random_vec3(seed, 0.1 * extent * size),
                      hexa_quat_from_vector(random_vec3(seed, 0.7 * extent))};
    assert_ok(hexa_gait_set_pose(w->gait, pose));
}

static void command_classic(const watch *w, uint64_t *seed, double size) {
    hexa_classic classic = hexa_classic_default();
    classic.step_velocity = hx_random_uniform(seed, 0.3, 2) / sqrt(size);
    classic.step_amplitude = hx_random_uniform(seed, 0, 0.2) * size;
    classic.step_height *= size;
    classic.direction = hx_random_uniform(seed, -4, 4);
    classic.rotation = hx_random_uniform(seed, -1, 1);
    classic.strength = hx_random_uniform(seed, 0, 1);
    assert_ok(hexa_gait_set_classic(w->gait, &classic));
}

static void command_anything(const watch *w, uint64_t *seed, double size) {
    int choice = hx_random_below(seed, 16);
    if (choice < 5) {
        assert_ok(hexa_gait_stand(w->gait));
        command_velocity(w, seed, size);
    } else if (choice < 9) {
        command_pose(w, seed, size);
    } else if (choice < 13) {
        assert_ok(hexa_gait_set_pattern(w->gait, (hexa_pattern)hx_random_below(seed, 5)));
    } else if (choice == 13) {
        command_classic(w, seed, size);
    } else if (choice == 14) {
        assert_ok(hexa_gait_set_velocity(w->gait, (hexa_gait_velocity){0, 0, 0}));
    } else {
        assert_ok(hexa_gait_sit(w->gait));
    }
}

// Nothing may leave it stuck: it stops in whatever pose it has, and then walks again.
static void assert_it_recovers(watch *w, double size) {
    double root = sqrt(size);
    assert_ok(hexa_gait_stand(w->gait));
    assert_ok(hexa_gait_set_velocity(w->gait, (hexa_gait_velocity){0, 0, 0}));
    double deadline = w->time + 30 * root;
    do {
        watch_tick(w, NULL);
        assert_below(w->time, deadline);
    } while (w->state.activity != HEXA_GAIT_STANDING || !w->state.pose_arrived);

    assert_ok(hexa_gait_set_pose(w->gait, hexa_pose_identity()));
    watch_walk(w, 0.01 * root, 0, 0, 6 * hx_max(root, size));
    assert_near(w->state.velocity.vx, 0.01 * root, 1e-12);
    assert_true(w->state.pose_arrived);
}

static void shake(const hexa_gait_def *def, uint64_t *seed, double size, int commands) {
    double rate = 50 * pow(20, pow(hx_random_uniform(seed, 0, 1), 3));
    watch w = watch_start(def, rate);
    for (int i = 0; i < commands; i++) {
        command_anything(&w, seed, size);
        watch_run(&w, hx_random_uniform(seed, 0, 1.5) * sqrt(size));
    }
    assert_it_recovers(&w, size);
    watch_finish(&w);
}

Test(gait_random, the_reference_robot_keeps_its_promises) {
    hexa_gait_def def = hexa_gait_def_default();
    for (int i = 0; i < sweep_size(10, 400); i++) {
        uint64_t seed = (uint64_t)i;
        shake(&def, &seed, 1, 40);
    }
}

Test(gait_random, robots_of_any_build_and_size_keep_them) {
    for (int i = 0; i < sweep_size(8, 160); i++) {
        uint64_t seed = 1000 + (uint64_t)i;
        double size = exp(hx_random_uniform(&seed, log(0.25), log(10)));
        hexa_gait_def def = random_robot(&seed, 6 + 2 * (i % 2), 3 + i / 2 % 4, size);
        shake(&def, &seed, size, 20);
    }
}
