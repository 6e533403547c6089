// A policy that was trained here walks in MuJoCo, on the stock actuators of the exported model.
#include "mujoco/peer.h"
#include "support/files.h"
#include "support/support.h"

#define SECONDS 10

// MuJoCo gives a free joint's spin in the body's own frame.
static double speed_in_mujoco(const hexa_model *model, const hexa_policy *policy, double command) {
    const hexa_mechanism *mechanism;
    assert_ok(hexa_model_get_mechanism(model, &mechanism));
    assert_ok(hexa_mjcf_save(mechanism, scratch_path("robot.xml")));
    mjModel *peer = peer_load(scratch_path("robot.xml"));
    mjData *data = mj_makeData(peer);
    mj_resetDataKeyframe(peer, data, 0);
    hexa_policy_state state = {0};
    for (int tick = 0; tick < SECONDS / policy->period; tick++) {
        const double *q = data->qpos + 3;
        hexa_policy_senses senses = {
            .down = hexa_quat_unrotate((hexa_quat){q[0], q[1], q[2], q[3]}, (hexa_vec3){0, 0, -1}),
            .spin = {data->qvel[3], data->qvel[4], data->qvel[5]}};
        assert_ok(hexa_policy_step(policy, &state, (hexa_gait_velocity){command, 0, 0}, &senses,
                                   data->ctrl, policy->joint_count));
        while (data->time + peer->opt.timestep / 2 < (tick + 1) * policy->period) {
            mj_step(peer, data);
        }
    }
    double speed = data->qpos[0] / data->time;
    mj_deleteData(data);
    mj_deleteModel(peer);
    return speed;
}

static double speed_here(const hexa_model *model, const hexa_policy *policy, double command) {
    hexa_world_def world_def = hexa_world_def_default();
    hexa_shape_def plane = hexa_shape_def_default();
    hexa_robot_def def = hexa_robot_def_default();
    hexa_world *world;
    hexa_robot_id robot;
    hexa_robot_state state;
    plane.geometry = hexa_geometry_plane();
    def.model = model;
    def.policy = policy;
    assert_ok(hexa_world_create(&world_def, &world));
    assert_ok(hexa_shape_create(world, HEXA_BODY_WORLD, &plane, NULL));
    assert_ok(hexa_robot_create(world, &def, &robot));
    assert_ok(hexa_robot_set_velocity(world, robot, (hexa_gait_velocity){command, 0, 0}));
    assert_ok(hexa_world_step(world, SECONDS));
    assert_ok(hexa_robot_get_state(world, robot, &state));
    hexa_world_destroy(world);
    return state.pose.position.x / SECONDS;
}

static void assert_transfers(const char *path, double command) {
    hexa_model *model;
    hexa_task_def task;
    hexa_policy *policy;
    hexa_train_def def = hexa_train_def_default();
    assert_ok(hexa_model_import(path, NULL, &model));
    assert_ok(hexa_task_def_from_model(model, NULL, &task));
    task.thread_count = 2;
    def.task = &task;
    def.rounds = 30;
    assert_ok(hexa_train(&def, &policy, NULL));
    double speed = speed_here(model, policy, command);
    assert_near(speed, command, 0.2 * command);
    assert_near(speed_in_mujoco(model, policy, command), speed, 0.2 * speed);
    hexa_policy_destroy(policy);
    hexa_model_destroy(model);
}

Test(transfer, the_reference_robot) {
    assert_transfers(HEXA_SOURCE_DIR "/examples/robots/reference.robot", 0.2);
}

Test(transfer, phantomx) {
    assert_transfers(shared_path("corpus/robots/phantomx/phantomx_description/urdf/phantomx.urdf"),
                     0.2);
}

Test(transfer, go2) {
    assert_transfers(shared_path("corpus/robots/go2/robots/go2_description/urdf/go2.urdf"), 0.5);
}
