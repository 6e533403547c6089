#include "legged/generated.h"
#include "legged/stroll.h"

static void assert_seed_walks(int seed) {
    generated_robot robot = generate_robot((uint64_t)seed);
    hexa_model *model;
    assert_ok(hexa_urdf_parse(robot.urdf.data, robot.urdf.size, "generated.urdf", NULL, &model));
    hexa_model_info info = stroll_info(model);
    assert_equal(info.leg_count, robot.leg_count);
    assert_equal(info.leg_joint_count, robot.leg_count * robot.leg_joints);
    assert_near(info.mass / robot.mass, 1, 1e-9);
    assert_near(info.leg_length / robot.leg_length, 1, 0.05);
    assert_walks_every_way(model, sweep_size(10, 20));
    hexa_model_destroy(model);
    hx_buffer_free(&robot.urdf);
}

Test(generated, random_robots_walk_every_way) {
    for (int seed = 0; seed < sweep_size(4, 100); seed++) {
        assert_seed_walks(seed);
    }
}
