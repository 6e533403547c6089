// What a world keeps for speed, its lists of links' shapes and the scratch that like robots share,
// never shows in a result.
#include <hexa/hexa.h>

#include "support/support.h"

#define JOINTS 18

static hexa_world *make_floor(void) {
    hexa_world_def def = hexa_world_def_default();
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_plane();
    hexa_world *world;
    assert_ok(hexa_world_create(&def, &world));
    assert_ok(hexa_shape_create(world, HEXA_BODY_WORLD, &ground, NULL));
    return world;
}

// Robot `number` is one of two kinds, and drops in its own way at its own place.
static hexa_multibody_id drop_robot(hexa_world *world, int number) {
    hexa_model_def dimensions = hexa_model_def_default();
    dimensions.stance_given = true;
    dimensions.torso_mass += number % 2;
    hexa_model *model;
    hexa_multibody_def def;
    hexa_multibody_id robot;
    uint64_t seed = (uint64_t)number;
    assert_ok(hexa_model_create(&dimensions, &model));
    assert_ok(hexa_model_get_multibody_def(model, &def));
    def.pose = (hexa_pose){{0, 5.0 * number, 0.3}, random_quat(&seed)};
    def.can_sleep = false;
    assert_ok(hexa_multibody_create(world, &def, &robot));
    hexa_model_destroy(model);
    return robot;
}

static hexa_body_id base_of(const hexa_world *world, hexa_multibody_id robot) {
    hexa_body_id base;
    assert_ok(hexa_multibody_get_link(world, robot, 0, &base));
    return base;
}

static hexa_vec3 position_of(const hexa_world *world, hexa_multibody_id robot) {
    hexa_pose pose;
    assert_ok(hexa_body_get_pose(world, base_of(world, robot), &pose));
    return pose.position;
}

Test(crowd, each_robot_moves_bit_for_bit_as_it_would_alone) {
    hexa_world *together = make_floor();
    hexa_multibody_id robots[5];
    for (int i = 0; i < HX_COUNT_OF(robots); i++) {
        robots[i] = drop_robot(together, i);
    }
    assert_ok(hexa_world_step(together, 0.5));
    assert_ok(hexa_multibody_destroy(together, robots[0])); // the first of its kind
    assert_ok(hexa_world_step(together, 0.5));
    for (int i = 1; i < HX_COUNT_OF(robots); i++) {
        hexa_world *alone = make_floor();
        hexa_multibody_id robot = drop_robot(alone, i);
        assert_ok(hexa_world_step(alone, 1));
        assert_vec3_near(position_of(together, robots[i]), position_of(alone, robot), 0);
        hexa_world_destroy(alone);
    }
    hexa_world_destroy(together);
}

Test(crowd, a_link_collides_with_the_shapes_that_it_has_now) {
    hexa_world *world = make_floor();
    hexa_multibody_id robot = drop_robot(world, 0);
    assert_ok(hexa_multibody_reset(world, robot, hexa_pose_at(0, 0, 0.1), NULL, JOINTS));
    const hexa_geometry stands[] = {hexa_geometry_box(0.2, 0.2, 0.4), hexa_geometry_sphere(0.2)};
    for (int i = 0; i < HX_COUNT_OF(stands); i++) {
        hexa_shape_def def = hexa_shape_def_default();
        def.geometry = stands[i];
        hexa_shape_id stand;
        assert_ok(hexa_shape_create(world, base_of(world, robot), &def, &stand));
        assert_ok(hexa_world_step(world, 1));
        assert_near(position_of(world, robot).z, 0.2, 0.005);
        assert_ok(hexa_shape_destroy(world, stand));
        assert_ok(hexa_world_step(world, 1));
        assert_near(position_of(world, robot).z, 0.1, 0.003);
    }
    hexa_world_destroy(world);
}
