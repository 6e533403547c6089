#include "physics/busy_world.h"

#include <hexa/joint.h>
#include <hexa/query.h>
#include <hexa/robot.h>

#include "base/error.h"

static hexa_status add(hexa_world *world, hexa_body_kind kind, hexa_geometry geometry,
                       hexa_pose pose, hexa_body_id *body) {
    hexa_body_def def = scene_body_def(kind, pose);
    hexa_shape_def shape = scene_shape_def(geometry, hexa_pose_identity());
    shape.material.bounce = 0.2;
    HX_TRY(hexa_body_create(world, &def, body));
    return hexa_shape_create(world, *body, &shape, NULL);
}

static hexa_status add_pile(hexa_world *world, uint64_t seed) {
    static const double heights[] = {0.1, 0.05, 0.1, 0.05, 0.01, 0.05, 0.1, 0.05, 0.1};
    hexa_body_id body;
    HX_TRY(add(world, HEXA_BODY_STATIC, hexa_geometry_plane(), hexa_pose_identity(), &body));
    HX_TRY(add(world, HEXA_BODY_STATIC, hexa_geometry_heightfield(heights, 3, 3, 1, 1),
               hexa_pose_at(0, 5, 0), &body));
    HX_TRY(add(world, HEXA_BODY_STATIC, scene_solid(5), hexa_pose_at(0.2, 5, 0.1), &body));
    for (int i = 0; i < 2 * SCENE_SOLIDS; i++) {
        hexa_vec3 position = hexa_vec3_add(VEC(0, 5, 0.5 + 0.25 * i), random_vec3(&seed, 0.1));
        HX_TRY(add(world, HEXA_BODY_DYNAMIC, scene_solid(i % SCENE_SOLIDS),
                   hexa_pose_make(position, random_quat(&seed)), &body));
    }
    HX_TRY(add(world, HEXA_BODY_DYNAMIC, scene_solid(1), hexa_pose_at(-5, 0.5, 0.1), &body));
    HX_TRY(add(world, HEXA_BODY_KINEMATIC, hexa_geometry_box(1.4, 0.1, 0.1),
               hexa_pose_at(-5, 0, 0.1), &body));
    return hexa_body_set_velocity(world, body, VEC_ZERO, VEC(0, 0, 0.7));
}

static hexa_status add_chain(hexa_world *world) {
    hexa_body_id above = HEXA_BODY_WORLD;
    for (int i = 1; i <= 3; i++) {
        hexa_body_id link;
        HX_TRY(add(world, HEXA_BODY_DYNAMIC, scene_solid(0), hexa_pose_at(0.5 * i, -5, 2), &link));
        hexa_joint_def def = hexa_joint_def_make(i == 1 ? HEXA_JOINT_HINGE : HEXA_JOINT_BALL, above,
                                                 link, VEC(0.5 * i - 0.5, -5, 2), VEC(0, 1, 0));
        def.base.break_force = i == 3 ? 100 : HEXA_UNLIMITED;
        HX_TRY(hexa_joint_create(world, &def, NULL));
        above = link;
    }
    return HEXA_OK;
}

static hexa_status add_drag(hexa_world *world) {
    hexa_shape_def sensor = scene_shape_def(scene_solid(1), hexa_pose_at(6, 0, 0.1));
    hexa_grab_def def = hexa_grab_def_default();
    hexa_grab_id grab;
    sensor.sensor = true;
    def.point = VEC(5, 0, 0.05);
    def.max_force = 90;
    HX_TRY(hexa_shape_create(world, HEXA_BODY_WORLD, &sensor, NULL));
    HX_TRY(add(world, HEXA_BODY_DYNAMIC, scene_solid(1), hexa_pose_at(5, 0, 0.1), &def.body));
    HX_TRY(hexa_grab_create(world, &def, &grab));
    return hexa_grab_set_target(world, grab, VEC(7, 0, 0.05));
}

static hexa_status add_robot(hexa_world *world, const hexa_model *model, double x, double speed) {
    hexa_robot_def def = hexa_robot_def_default();
    hexa_robot_id robot;
    def.model = model;
    def.pose = hexa_pose_at(x, 0, 0);
    HX_TRY(hexa_robot_create(world, &def, &robot));
    return hexa_robot_set_velocity(world, robot, (hexa_gait_velocity){speed, 0, 0});
}

static hexa_status add_robots(hexa_world *world) {
    hexa_model_def def = hexa_model_def_default();
    hexa_model *model;
    HX_TRY(hexa_model_create(&def, &model));
    hexa_status status = add_robot(world, model, -0.3, 0.08);
    status = status == HEXA_OK ? add_robot(world, model, 0.3, -0.08) : status;
    hexa_model_destroy(model);
    return status;
}

hexa_status busy_world_create(uint64_t seed, hexa_world **world) {
    hexa_world_def def = hexa_world_def_default();
    *world = NULL;
    HX_TRY(hexa_world_create(&def, world));
    HX_TRY(add_pile(*world, seed));
    HX_TRY(add_chain(*world));
    HX_TRY(add_drag(*world));
    return add_robots(*world);
}

hexa_world *busy_world(uint64_t seed) {
    hexa_world *world;
    assert_ok(busy_world_create(seed, &world));
    return world;
}
