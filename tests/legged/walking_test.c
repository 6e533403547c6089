// The reference robot under physics. Criterion's --verbose shows the measured figures.
#include "legged/stroll.h"

static hexa_model *model;
static hexa_world *world;

static void set_up(void) {
    model = stroll_reference_model();
}

static void tear_down(void) {
    hexa_world_destroy(world);
    hexa_model_destroy(model);
}

TestSuite(walking, .init = set_up, .fini = tear_down);

Test(walking, holds_each_command_within_three_percent) {
    const hexa_gait_velocity commands[] = {{0.05, 0, 0},  {0.1, 0, 0},  {-0.05, 0, 0},
                                           {0, 0.05, 0},  {0, -0.1, 0}, {0, 0, 0.3},
                                           {0, 0, -0.15}, {0.01, 0, 0}, {0.04, 0.03, 0.1}};
    for (int i = 0; i < HX_COUNT_OF(commands); i++) {
        assert_holds_command(model, commands[i], sweep_size(6, 20), 0.03);
    }
}

Test(walking, the_two_solvers_agree) {
    const hexa_gait_velocity commands[] = {{0.05, 0, 0}, {0, 0.05, 0}, {0.05, 0, 0.2}};
    for (int i = 0; i < HX_COUNT_OF(commands) && i < sweep_size(1, 3); i++) {
        hexa_robot_def def = stroll_def(model);
        stroll_result fast = stroll(def, commands[i], sweep_size(3, 20));
        def.solver = HEXA_SOLVER_ODE;
        stroll_result plain = stroll(def, commands[i], sweep_size(3, 20));
        cr_log_info("distance differs by %.3f%%, mean height by %.4f mm",
                    100 * (fast.distance / plain.distance - 1),
                    1000 * (fast.mean_height - plain.mean_height));
        assert_true(fast.reduced && !plain.reduced);
        assert_above(plain.distance, 0.1);
        assert_near(fast.distance / plain.distance, 1, 0.02);
        assert_near(fast.mean_height, plain.mean_height, 0.001);
    }
}

Test(walking, goes_nowhere_without_friction) {
    hexa_model_def def = hexa_model_def_default();
    def.material.friction = 0;
    hexa_model *skater;
    assert_ok(hexa_model_create(&def, &skater));
    assert_below(stroll(stroll_def(skater), (hexa_gait_velocity){0.05, 0, 0}, 6).distance, 0.01);
    hexa_model_destroy(skater);
}

// Sleep is off, for a sleeping robot could not creep. It first takes up its weight and levels out.
static double creep_on_slope(double heading, hexa_solver solver) {
    hexa_pose slope = {{0, 0, 0}, hexa_quat_from_rpy(0, -20 * STROLL_DEGREE, 0)};
    hexa_world_destroy(world);
    world = scene_wakeful(VEC(0, 0, -SCENE_GRAVITY));
    scene_shape(world, HEXA_BODY_WORLD, scene_shape_def(hexa_geometry_plane(), slope));
    hexa_robot_def def = stroll_def(model);
    def.pose.rotation = hexa_quat_mul(slope.rotation, hexa_quat_from_rpy(0, 0, heading));
    def.solver = solver;
    hexa_robot_id robot;
    assert_ok(hexa_robot_create(world, &def, &robot));
    stroll_on(world, robot, (hexa_gait_velocity){0, 0, 0}, 3);
    stroll_result standing = stroll_on(world, robot, (hexa_gait_velocity){0, 0, 0}, 10);
    cr_log_info("creep %.6f mm", 1000 * standing.distance);
    assert_true(!standing.fell);
    return standing.distance;
}

Test(walking, stands_on_a_slope_without_creeping) {
    for (int i = 0; i < 4; i++) {
        assert_below(creep_on_slope(i * HEXA_PI / 3, HEXA_SOLVER_AUTO), 1e-4);
    }
    for (int i = 0; i < sweep_size(0, 4); i++) {
        assert_below(creep_on_slope(i * HEXA_PI / 3, HEXA_SOLVER_ODE), 1e-4);
    }
}

static hexa_body_id add_crate(hexa_vec3 size, double kilograms, double x) {
    hexa_body_def def = hexa_body_def_default();
    def.pose = hexa_pose_at(x, 0, size.z / 2);
    hexa_body_id crate;
    assert_ok(hexa_body_create(world, &def, &crate));
    hexa_shape_def box = hexa_shape_def_default();
    box.geometry = hexa_geometry_box(size.x, size.y, size.z);
    box.density = kilograms / (size.x * size.y * size.z);
    box.material.friction = 0.25;
    assert_ok(hexa_shape_create(world, crate, &box, NULL));
    return crate;
}

static stroll_result push_crate(bool foot_switches, double least_travel) {
    world = scene_floored();
    hexa_robot_def def = stroll_def(model);
    def.foot_switches = foot_switches;
    hexa_robot_id robot;
    assert_ok(hexa_robot_create(world, &def, &robot));
    hexa_body_id crate = add_crate((hexa_vec3){0.2, 0.5, 0.15}, 0.5, 0.35);
    stroll_result result = stroll_on(world, robot, (hexa_gait_velocity){0.05, 0, 0}, 8);
    hexa_pose pose;
    assert_ok(hexa_body_get_pose(world, crate, &pose));
    cr_log_info("the crate moves %.3f m and the robot %.3f m, tilting %.2f degrees",
                pose.position.x - 0.35, result.distance, result.max_tilt / STROLL_DEGREE);
    assert_above(pose.position.x - 0.35, least_travel);
    assert_true(!result.fell);
    return result;
}

Test(walking, pushes_a_crate) {
    assert_below(push_crate(false, 0.25).max_tilt, 1.5 * STROLL_DEGREE);
}

// To a foot switch the crate's side is a step to be climbed.
Test(walking, pushes_a_crate_with_its_reflexes_on) {
    assert_below(push_crate(true, 0.15).max_tilt, 5 * STROLL_DEGREE);
}

Test(walking, walks_into_a_second_robot_and_both_stay_up) {
    world = scene_floored();
    hexa_robot_id robots[] = {
        stroll_spawn(world, model, hexa_pose_identity()),
        stroll_spawn(world, model, (hexa_pose){{0.48, 0.02, 0}, hexa_quat_from_rpy(0, 0, 3)})};
    bool met = false;
    double lowest = HUGE_VAL;
    for (int i = 0; i < sweep_size(70, 200); i++) {
        assert_true(stroll_on(world, robots[0], (hexa_gait_velocity){0.05, 0, 0}, 0.1).reduced);
        met = met || scene_stats(world).reduced_islands == 1;
        for (int k = 0; k < 2; k++) {
            hexa_robot_state state = stroll_state(world, robots[k]);
            lowest = fmin(lowest, state.pose.position.z);
            assert_true(!state.fell);
        }
    }
    cr_log_info("the lower torso stays %.1f mm up", 1000 * lowest);
    assert_true(met);
    assert_above(lowest, 0.8 * stroll_info(model).base_height);
}

Test(walking, holds_its_speed_at_a_servo_boards_tick_rate) {
    hexa_robot_def def = stroll_def(model);
    def.tick_rate = 50;
    def.foot_switches = def.imu = false;
    assert_near(stroll(def, (hexa_gait_velocity){0.05, 0, 0}, 8).steady.vx, 0.05, 0.0015);
}
