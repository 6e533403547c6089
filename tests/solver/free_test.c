// Motion that nothing outside acts on.
#include "solver/assembly.h"

static assembly spin_brick(hexa_vec3 spin) {
    assembly a = {.world = scene_wakeful(VEC_ZERO)};
    hexa_body_id brick = assembly_add_box(&a, 2, VEC(0.4, 0.2, 0.1), hexa_pose_identity());
    assert_ok(hexa_body_set_velocity(a.world, brick, VEC_ZERO, spin));
    return a;
}

Test(solver_free, a_body_on_a_slack_rope_tumbles_as_a_free_one_does) {
    uint64_t seed = 3;
    double worst_angle = 0;
    double worst_energy = 0;
    for (int trial = 0; trial < sweep_size(4, 40); trial++) {
        hexa_vec3 spin = random_vec3(&seed, 10);
        assembly loose = spin_brick(spin);
        assembly tied = spin_brick(spin);
        assembly_tie(&tied, HEXA_BODY_WORLD, tied.bodies[0], JIG_Z, VEC(0.2, 0.1, 0.05), 1);
        double first = assembly_energy(&tied, 0);
        scene_run(loose.world, 10);
        scene_run(tied.world, 10);
        hexa_pose expected = scene_state(loose.world, loose.bodies[0]).pose;
        hexa_pose pose = scene_state(tied.world, tied.bodies[0]).pose;
        assert_vec3_near(pose.position, expected.position, 1e-9);
        worst_angle = fmax(worst_angle, angle_between(pose.rotation, expected.rotation));
        worst_energy = fmax(worst_energy, fabs(assembly_energy(&tied, 0) / first - 1));
        hexa_world_destroy(loose.world);
        hexa_world_destroy(tied.world);
    }
    cr_log_info("%.3g rad from the free one; energy changed by %.3g%%", worst_angle,
                100 * worst_energy);
    assert_below(worst_angle, 0.001);
    assert_below(worst_energy, 0.005);
}

// How far the centre of mass gets in 20 s.
static double wave_in_space(double frequency, double payload) {
    assembly a = {.world = scene_wakeful(VEC_ZERO)};
    hexa_multibody_id robot = assembly_add_robot(&a, hexa_pose_identity(), 0);
    hexa_body_id torso = robot_torso(a.world, robot);
    if (payload > 0) {
        hexa_pose back = hexa_pose_at(0.05, 0, 0.16);
        hexa_body_id box = assembly_add_box(&a, payload, VEC(0.05, 0.05, 0.05), back);
        assembly_join(&a, HEXA_JOINT_FIXED, torso, box, back.position, JIG_X);
    }
    hexa_vec3 start = assembly_center(&a);
    double drift = 0;
    double shaken = 0;
    for (int step = 0; step < 20 / JIG_STEP; step++) {
        robot_wave(a.world, robot, step * JIG_STEP, frequency);
        scene_run(a.world, JIG_STEP);
        drift = fmax(drift, hexa_vec3_distance(assembly_center(&a), start));
        shaken = fmax(shaken, hexa_vec3_length(scene_state(a.world, torso).angular_velocity));
    }
    hexa_world_destroy(a.world);
    cr_log_info("at %g Hz with %g kg: drifts %.3g mm", frequency, payload, 1000 * drift);
    assert_above(shaken, 0.1);
    return drift;
}

Test(solver_free, a_robot_cannot_move_its_centre_of_mass_by_waving) {
    assert_below(wave_in_space(1, 0), 0.005);
    assert_below(wave_in_space(1.7, 0), 0.005);
    assert_below(wave_in_space(1, 0.3), 0.005);
}
