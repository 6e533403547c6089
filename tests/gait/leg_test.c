#include "robots.h"

static const hexa_vec3 ORIGIN = {0, 0, 0};

static hexa_leg_def disguised_leg(uint64_t *seed, int joint_count) {
    double size = exp(hx_random_uniform(seed, -1.5, 2));
    hexa_leg_def leg = random_leg(seed, random_vec3(seed, 0.1 * size),
                                  hx_random_uniform(seed, -3, 3), joint_count, size);
    disguise_leg(&leg, seed);
    return leg;
}

static void random_angles(const hexa_leg_def *leg, uint64_t *seed, double spread, double *angles) {
    for (int j = 0; j < leg->joint_count; j++) {
        const hexa_leg_joint *joint = &leg->joints[j];
        angles[j] = hx_random_uniform(seed, hx_max(joint->lower, joint->stand - spread),
                                      hx_min(joint->upper, joint->stand + spread));
    }
}

static hexa_vec3 foot_at(const hexa_leg_def *leg, const double *angles) {
    return hexa_pose_apply(last_link_pose(leg, angles), leg->foot);
}

static void assert_within_limits(const hexa_leg_def *leg, const double *angles) {
    for (int j = 0; j < leg->joint_count; j++) {
        assert_true(angles[j] >= leg->joints[j].lower && angles[j] <= leg->joints[j].upper);
    }
}

Test(leg, the_reference_leg_stands_where_it_should) {
    hexa_leg_def leg = hexa_leg_def_default();
    double angles[3];
    standing_angles(&leg, angles);
    hexa_vec3 foot;
    assert_ok(hexa_leg_forward(&leg, angles, &foot));
    assert_vec3_near(foot, hexa_vec3_make(0.13, 0, -0.09), 1e-15);
}

Test(leg, forward_is_a_product_of_turns) {
    uint64_t seed = 1;
    for (int i = 0; i < 400; i++) {
        hexa_leg_def leg = disguised_leg(&seed, 3 + i % 4);
        double angles[HEXA_MAX_LEG_JOINTS];
        random_angles(&leg, &seed, 3, angles);
        hexa_vec3 foot;
        assert_ok(hexa_leg_forward(&leg, angles, &foot));
        assert_vec3_near(foot, foot_at(&leg, angles), 1e-12);
    }
}

Test(leg, inverse_reaches_what_forward_gives) {
    uint64_t seed = 2;
    for (int i = 0; i < sweep_size(1000, 20000); i++) {
        hexa_leg_def leg = disguised_leg(&seed, 3 + i % 4);
        if (i % 8 == 0) { // no closed form
            leg.joints[2].axis = hexa_vec3_add(leg.joints[2].axis, random_vec3(&seed, 0.1));
        }
        double angles[HEXA_MAX_LEG_JOINTS];
        random_angles(&leg, &seed, 0.4, angles);
        hexa_vec3 target = foot_at(&leg, angles);
        standing_angles(&leg, angles);
        bool reached = false;
        assert_ok(hexa_leg_inverse(&leg, target, angles, &reached));
        assert_true(reached);
        assert_vec3_near(foot_at(&leg, angles), target, 3e-7);
        assert_within_limits(&leg, angles);
    }
}

Test(leg, the_closed_form_covers_the_whole_range_and_under_the_hip) {
    uint64_t seed = 3;
    hexa_leg_def leg = hexa_leg_def_default();
    for (int i = 0; i < 2000; i++) {
        double wanted[HEXA_MAX_LEG_JOINTS] = {0};
        double angles[HEXA_MAX_LEG_JOINTS] = {0};
        random_angles(&leg, &seed, 3, wanted);
        standing_angles(&leg, angles);
        assert_ok(hexa_leg_inverse(&leg, foot_at(&leg, wanted), angles, NULL));
        for (int j = 0; j < 3; j++) {
            assert_near(angles[j], wanted[j], 1e-9);
        }
    }
}

Test(leg, a_target_too_far_by_its_height_gives_the_nearest_point_and_a_flag) {
    hexa_leg_def leg = hexa_leg_def_from_lengths(ORIGIN, 0, 0, 0.065, 0.133);
    leg.joints[2].lower = 0;
    double angles[3];
    standing_angles(&leg, angles);
    bool reached = true;
    assert_ok(hexa_leg_inverse(&leg, hexa_vec3_make(0.15, 0, -0.15), angles, &reached));
    assert_true(!reached);
    double nearest = 0.198 / sqrt(2);
    assert_vec3_near(foot_at(&leg, angles), hexa_vec3_make(nearest, 0, -nearest), 1e-7);
}

Test(leg, no_nearby_angles_come_closer_to_a_target_out_of_reach) {
    uint64_t seed = 4;
    for (int i = 0; i < 200; i++) {
        hexa_leg_def leg = random_leg(&seed, ORIGIN, 0, 3 + i % 4, 1);
        hexa_vec3 target = hexa_vec3_add(hexa_vec3_make(0.4, 0, -0.2), random_vec3(&seed, 0.1));
        double angles[HEXA_MAX_LEG_JOINTS];
        standing_angles(&leg, angles);
        assert_ok(hexa_leg_inverse(&leg, target, angles, NULL));
        assert_within_limits(&leg, angles);
        double distance = hexa_vec3_distance(foot_at(&leg, angles), target);
        for (int j = 0; j < leg.joint_count; j++) {
            leg.joints[j].stand = angles[j];
        }
        for (int k = 0; k < 20; k++) {
            random_angles(&leg, &seed, 0.2, angles);
            assert_above(hexa_vec3_distance(foot_at(&leg, angles), target), distance - 2e-4);
        }
    }
}

Test(leg, angles_are_continuous_as_a_target_leaves_the_reach) {
    uint64_t seed = 5;
    for (int i = 0; i < 40; i++) {
        hexa_leg_def leg = random_leg(&seed, ORIGIN, 0, 3 + i % 2, 1);
        double angles[HEXA_MAX_LEG_JOINTS] = {0};
        standing_angles(&leg, angles);
        hexa_vec3 target = foot_at(&leg, angles);
        hexa_vec3 way = hexa_vec3_add(hexa_vec3_make(1, 0, -1), random_vec3(&seed, 0.9));
        for (int k = 0; k < 1000; k++) {
            double before[] = {angles[0], angles[1], angles[2], angles[3]};
            target = hexa_vec3_add_scaled(target, hexa_vec3_normalize(way), 2e-4);
            assert_ok(hexa_leg_inverse(&leg, target, angles, NULL));
            for (int j = 0; j < leg.joint_count; j++) {
                assert_near(angles[j], before[j], 0.1);
            }
        }
    }
}

Test(leg, a_target_on_the_hip_gives_finite_angles) {
    hexa_leg_def leg = hexa_leg_def_from_lengths(ORIGIN, 0, 0, 0.1, 0.1);
    double angles[] = {0.3, 0, 1};
    assert_ok(hexa_leg_inverse(&leg, ORIGIN, angles, NULL));
    assert_near(angles[0], 0.3, 0);
    assert_within_limits(&leg, angles);
}

Test(leg, bad_input_is_named_and_changes_nothing) {
    hexa_leg_def leg = hexa_leg_def_default();
    double angles[] = {0.1, 0.2, 0.3};
    assert_fails(hexa_leg_inverse(&leg, hexa_vec3_make(NAN, 0, 0), angles, NULL),
                 HEXA_ERROR_ARGUMENT, "target");
    leg.joints[1].axis = ORIGIN;
    assert_fails(hexa_leg_inverse(&leg, ORIGIN, angles, NULL), HEXA_ERROR_ARGUMENT, "axis");
    assert_equal(hexa_error_last()->index, 1);
    leg = hexa_leg_def_default();
    leg.joint_count = 7;
    assert_fails(hexa_leg_inverse(&leg, ORIGIN, angles, NULL), HEXA_ERROR_ARGUMENT, "joint_count");
    leg = (hexa_leg_def){.joint_count = 3};
    assert_fails(hexa_leg_inverse(&leg, ORIGIN, angles, NULL), HEXA_ERROR_ARGUMENT, "default");
    assert_near(angles[1], 0.2, 0);
}
