// Trees that touch nothing, against closed forms and conservation laws.
#include <string.h>

#include "dynamics/rig.h"

static hexa_vec3 spin_momentum(const tree_totals *totals) {
    return hexa_vec3_sub(totals->angular_momentum,
                         hexa_vec3_cross(totals->center, totals->momentum));
}

Test(tree, frames_match_composed_poses) {
    uint64_t seed = 1;
    tree_rig *rig = rig_create_random(&seed, HEXA_MAX_LINKS, 0);
    hexa_pose poses[HEXA_MAX_LINKS] = {rig->state->pose};
    for (int i = 1; i < rig->link_count; i++) {
        const hexa_link_def *link = &rig->links[i];
        hexa_quat turn = hexa_quat_from_axis_angle(link->axis, rig->state->joints[i - 1].angle);
        poses[i] = hexa_pose_mul(hexa_pose_mul(poses[link->parent], link->pose),
                                 (hexa_pose){.rotation = turn});
        hexa_vec3 point = random_vec3(&seed, 1);
        assert_vec3_near(hx_frame_apply(&hx_tree_frames(rig->placed)[i], point),
                         hexa_pose_apply(poses[i], point), 1e-12);
    }
    rig_destroy(rig);
}

Test(tree, a_tree_falls_as_one_under_any_gravity) {
    uint64_t seed = 2;
    const int link_counts[] = {1, 2, 19, HEXA_MAX_LINKS};
    for (int i = 0; i < HX_COUNT_OF(link_counts); i++) {
        tree_rig *rig = rig_create_random(&seed, link_counts[i], 0);
        hexa_vec3 gravity = rig->input.gravity = random_vec3(&seed, 10);
        hexa_vec3 start = rig_totals(rig).center;
        rig_step(rig, 200);
        // After n steps of semi-implicit Euler the fall is g h^2 n (n + 1) / 2.
        tree_totals totals = rig_totals(rig);
        assert_vec3_near(totals.center, hexa_vec3_add_scaled(start, gravity, 0.5025), 1e-9);
        assert_near(totals.kinetic_energy, totals.mass * hexa_vec3_dot(gravity, gravity) / 2, 1e-8);
        rig_destroy(rig);
    }
}

Test(tree, a_pendulum_keeps_its_period_and_its_swing) {
    const double length = 0.3;
    const double swing = 0.5;
    hexa_link_def links[] = {
        {.mass = round_mass(1e7, 1e7)},
        {.pose = hexa_pose_identity(), .axis = {0, 1, 0}, .mass = round_mass(1, 0.01)}};
    links[1].mass.center.z = -length;
    tree_rig *rig = rig_create(links, 2);
    rig->input.gravity.z = -RIG_GRAVITY;
    rig->loads[0].force.z = (1e7 + 1) * RIG_GRAVITY;
    rig->state->joints[0].angle = swing;

    double stretch = 1 + pow(swing, 2) / 16 + 11 * pow(swing, 4) / 3072;
    double period = 2 * HEXA_PI * sqrt((0.01 + length * length) / (RIG_GRAVITY * length)) * stretch;
    rig->input.pace.step = period / 400;
    rig_step(rig, 4000);
    assert_near(rig->state->joints[0].angle, swing, 1e-4);
    rig_step(rig, 100);
    assert_near(rig->state->joints[0].angle, 0, 0.006); // the speed leads by half a step
    rig_destroy(rig);
}

// The worst drift in 5 s, as a share of what is allowed: 1 cm/s, or 3% of its spin or its energy.
static double tumble(uint64_t *seed, int link_count, int substeps) {
    tree_rig *rig = rig_create_random(seed, link_count, 2);
    rig->input.pace.step /= substeps;
    tree_totals before = rig_totals(rig);
    rig_step(rig, 1000 * substeps);
    tree_totals after = rig_totals(rig);
    rig_destroy(rig);
    double speed = hexa_vec3_distance(after.momentum, before.momentum) / before.mass;
    double spin = hexa_vec3_distance(spin_momentum(&after), spin_momentum(&before)) /
                  hexa_vec3_length(spin_momentum(&before));
    double energy = fabs(after.kinetic_energy / before.kinetic_energy - 1);
    assert_true(isfinite(speed + spin + energy));
    return hx_max(speed / 0.01, hx_max(spin, energy) / 0.03);
}

// One tree in a hundred may drift a little more at 5 ms, if halving the step shows that to be why.
Test(tree, a_tumbling_tree_keeps_its_momentum_and_energy) {
    uint64_t seed = 3;
    int count = sweep_size(20, 300);
    int outliers = 0;
    for (int i = 0; i < count; i++) {
        uint64_t again = seed;
        double drift = tumble(&seed, 1 + i % 20, 1);
        if (drift > 1) {
            assert_below(drift, 1.5);
            assert_below(tumble(&again, 1 + i % 20, 2), 1);
            outliers++;
        }
    }
    assert_true(100 * outliers <= count);
}

Test(tree, a_fast_top_gains_no_energy) {
    hexa_link_def top = {.mass = {1, {0.1, 0, 0}, {1, 2, 2.8, 0, 0, 0}}};
    tree_rig *rig = rig_create(&top, 1);
    rig->input.pace.step = 0.01;
    rig->state->angular = hexa_vec3_make(5, 25, 5);
    rig_step(rig, 0);
    tree_totals before = rig_totals(rig);
    rig_step(rig, 1000);
    assert_near(rig_totals(rig).kinetic_energy / before.kinetic_energy, 1, 0.05);
    assert_vec3_near(rig_totals(rig).center, before.center, 1e-12);
    rig_destroy(rig);
}

Test(tree, servos_cannot_move_the_center_of_mass) {
    uint64_t seed = 4;
    tree_rig *rig = rig_create_random(&seed, 12, 0);
    hexa_vec3 start = rig_totals(rig).center;
    for (int j = 0; j < 11; j++) {
        rig->drives[j].mode = HEXA_SERVO_VELOCITY;
        rig->drives[j].command = hx_random_uniform(&seed, -1, 1);
    }
    rig_step(rig, 200);
    assert_near(rig->state->joints[5].speed, rig->drives[5].command, 1e-5);
    assert_vec3_near(rig_totals(rig).center, start, 1e-3);
    rig_destroy(rig);
}

Test(tree, a_load_on_any_link_gives_its_impulse) {
    uint64_t seed = 5;
    for (int link = 0; link < 9; link++) {
        tree_rig *rig = rig_create_random(&seed, 9, 0);
        hx_wrench *load = &rig->loads[link];
        load->force = random_vec3(&seed, 1e6);
        load->torque = random_vec3(&seed, 1e5);
        hexa_vec3 center =
            hx_frame_apply(&hx_tree_frames(rig->placed)[link], rig->links[link].mass.center);
        hexa_vec3 moment = hexa_vec3_add(load->torque, hexa_vec3_cross(center, load->force));
        rig->input.pace.step = 1e-9;
        rig_step(rig, 1);
        assert_vec3_near(rig_totals(rig).momentum, hexa_vec3_scale(load->force, 1e-9), 1e-12);
        assert_vec3_near(rig_totals(rig).angular_momentum, hexa_vec3_scale(moment, 1e-9), 1e-12);
        rig_destroy(rig);
    }
}

Test(tree, a_mass_scale_divides_an_acceleration) {
    tree_rig *rig = rig_create_rotor(0.01);
    const double scales[] = {1, 4};
    rig->tree_input.mass_scales = scales;
    rig->drives[0].command = 0.02;
    rig_step(rig, 200);
    assert_near(rig->state->joints[0].speed, 0.5, 1e-4);
    rig_destroy(rig);
}

Test(tree, the_state_alone_continues_a_run_bit_for_bit) {
    uint64_t seeds[] = {6, 6};
    tree_rig *first = rig_create_random(&seeds[0], 10, 15);
    tree_rig *second = rig_create_random(&seeds[1], 10, 15);
    size_t size = hx_tree_state_size(first->tree);
    rig_step(first, 50);
    memcpy(second->state, first->state, size);
    rig_step(first, 50);
    rig_step(second, 50);
    assert_equal(memcmp((const void *)first->state, (const void *)second->state, size), 0);
    rig_destroy(first);
    rig_destroy(second);
}
