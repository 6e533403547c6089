// What the warm-started stepper holds that a plain one drops.
#include "support/scene.h"

Test(iterative, a_cube_bears_a_hundred_times_its_weight) {
    hexa_world *world = scene_floored();
    scene_item light = scene_cube(world, 0.2, VEC(0, 0, 0.1));
    hexa_shape_def dense = scene_shape_def(hexa_geometry_box(0.2, 0.2, 0.2), hexa_pose_identity());
    dense.density *= 100;
    hexa_body_id heavy =
        scene_body(world, scene_body_def(HEXA_BODY_DYNAMIC, hexa_pose_at(0.01, 0, 0.31)));
    scene_shape(world, heavy, dense);
    scene_run(world, 2);
    assert_vec3_near(scene_state(world, heavy).center, VEC(0.01, 0, 0.3), 2e-3);
    assert_true(scene_state(world, light.body).asleep);
    hexa_world_destroy(world);
}

Test(iterative, a_pyramid_of_55_presses_the_floor_with_its_weight_and_sleeps) {
    hexa_world *world = scene_floored();
    scene_item top = {0};
    for (int level = 0; level < 10; level++) {
        for (int i = 0; i < 10 - level; i++) {
            top = scene_cube(world, 0.2, VEC(0.22 * (i - (9 - level) / 2.0), 0, 0.1 + 0.2 * level));
        }
    }
    scene_run(world, 0.4);
    static hexa_contact contacts[1000];
    int count = 0;
    double support = 0;
    assert_ok(hexa_world_get_contacts(world, contacts, HX_COUNT_OF(contacts), &count));
    for (int i = 0; i < count; i++) {
        support +=
            hexa_id_equal(contacts[i].body_b.id, HEXA_BODY_WORLD.id) ? contacts[i].force.z : 0;
    }
    assert_near(support / (55 * scene_mass(world, top.body).mass * SCENE_GRAVITY), 1, 0.01);
    scene_run(world, 1.6);
    assert_vec3_near(scene_state(world, top.body).center, VEC(0, 0, 1.9), 3e-3);
    assert_equal(scene_stats(world).awake_bodies, 0);
    hexa_world_destroy(world);
}
