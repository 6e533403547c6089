// Robots of many builds, under any commands, save and go on bit for bit.
#include "base/random.h"
#include "gait/watch/watch.h"
#include "save/saved.h"
#include "support/files.h"

// Now and then at the edge of what a call takes.
static double any_size(uint64_t *seed, double usual) {
    static const double extremes[] = {0, 1e-6, 1e6};
    int choice = hx_random_below(seed, 12);
    return choice < 3 ? extremes[choice] : hx_random_uniform(seed, 0, 2 * usual);
}

// A call that is refused changes nothing, in either world.
static void command_gait(hexa_gait *gait, uint64_t seed) {
    hexa_classic classic = hexa_classic_default();
    hexa_reflexes reflexes = hexa_gait_def_default().reflexes;
    double a = any_size(&seed, 1);
    double b = any_size(&seed, 0.03);
    int leg = hx_random_below(&seed, 6);
    switch (hx_random_below(&seed, 12)) {
    case 0:
        classic.step_velocity = a;
        classic.step_height = b;
        (void)hexa_gait_set_classic(gait, &classic);
        break;
    case 1:
        (void)hexa_gait_set_step_style(gait,
                                       (hexa_step_style){leg % 2, a, b, any_size(&seed, 0.1), 0.1});
        break;
    case 2:
        (void)hexa_gait_set_pose(gait, (hexa_pose){random_vec3(&seed, b), random_quat(&seed)});
        break;
    case 3:
        (void)hexa_gait_set_pose_limits(gait, (hexa_pose_limits){a, a, a, a});
        break;
    case 4:
        reflexes.enabled = true;
        reflexes.response_time = b;
        (void)hexa_gait_set_reflexes(gait, reflexes);
        break;
    case 5:
        (void)hexa_gait_set_pattern(gait, (hexa_pattern)leg);
        break;
    case 6:
        (void)hexa_gait_lose_leg(gait, leg);
        break;
    case 7:
        (void)(leg % 2 ? hexa_gait_lower_leg(gait) : hexa_gait_lift_leg(gait, leg, VEC(b, 0, b)));
        break;
    case 8:
        (void)(leg == 0 ? hexa_gait_sit : hexa_gait_stand)(gait);
        break;
    default:
        (void)hexa_gait_set_velocity(gait, (hexa_gait_velocity){b, -b / 2, a});
    }
}

static uint64_t command_and_run(hexa_world *world, hexa_robot_id robot, uint64_t seed) {
    hexa_gait *gait;
    assert_ok(hexa_robot_get_gait(world, robot, &gait));
    command_gait(gait, seed);
    scene_run(world, 0.15);
    return world_digest(world);
}

static void check_robot(const hexa_model *model, int rounds) {
    for (int round = 0; round < rounds; round++) {
        hexa_world *world = scene_floored();
        hexa_robot_def def = hexa_robot_def_default();
        hexa_robot_id robot;
        def.model = model;
        def.watch.stop_at_edges = def.watch.bypass_faults = def.watch.hold_heading = round % 2;
        def.solver = round % 4 == 3 ? HEXA_SOLVER_ODE : HEXA_SOLVER_AUTO;
        assert_ok(hexa_robot_create(world, &def, &robot));
        for (uint64_t seed = 100 * (uint64_t)round, end = seed + 12; seed < end; seed++) {
            hexa_world *copy = copy_world(world);
            assert_true(command_and_run(copy, robot, seed) == command_and_run(world, robot, seed));
            hexa_world_destroy(copy);
        }
        hexa_world_destroy(world);
    }
}

static void check_file(const char *path, int rounds) {
    hexa_model *model;
    hexa_status status = hexa_model_import(path, NULL, &model);
    if (status == HEXA_ERROR_UNSUPPORTED) {
        cr_skip_test("this build reads no XML");
    }
    assert_ok(status);
    check_robot(model, rounds);
    hexa_model_destroy(model);
}

Test(saved_robots, a_hexapod_goes_on_after_any_command) {
    hexa_model_def def = hexa_model_def_default();
    hexa_model *model;
    assert_ok(hexa_model_create(&def, &model));
    check_robot(model, sweep_size(3, 24));
    hexa_model_destroy(model);
}

Test(saved_robots, the_quickest_classic_step_is_saved) {
    hexa_world *world = every_kind_create(WITH_GAIT);
    hexa_classic classic = hexa_classic_default();
    hexa_robot_id robot;
    hexa_gait *gait;
    int count;
    classic.step_velocity = 1e6;
    assert_ok(hexa_world_get_robots(world, &robot, 1, &count));
    assert_ok(hexa_robot_get_gait(world, robot, &gait));
    assert_ok(hexa_gait_set_classic(gait, &classic));
    hexa_world_destroy(copy_world(world));
    hexa_world_destroy(world);
}

Test(saved_robots, a_quadruped_from_a_file_does_too) {
    check_file(HEXA_SOURCE_DIR "/examples/robots/quadruped.xml", sweep_size(2, 8));
}

Test(saved_robots, so_does_a_real_robot_with_its_meshes) {
    check_file(shared_path("corpus/robots/phantomx/phantomx_description/urdf/phantomx.urdf"), 1);
}

// A new member of one of these needs a field in lib/legged/gait_save.c, unless it is derived from
// the def. Then put the new size here.
Test(saved_robots, no_state_has_been_added_and_left_unsaved) {
    assert_equal(sizeof(hexa_gait), 728);
    assert_equal(sizeof(hx_foot), 144);
    assert_equal(sizeof(hx_leg_joint), 96);
    assert_equal(sizeof(hexa_watch), 1352);
}
