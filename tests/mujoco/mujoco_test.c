// MuJoCo reads what libhexa reads and writes, and finds the same robot.
#include <string.h>

#include "mujoco/peer.h"
#include "support/files.h"
#include "support/support.h"

#define SAMPLES HEXA_SOURCE_DIR "/examples/robots/"
#define CORPUS "corpus/robots/"

static void assert_export_agrees(const hexa_mechanism *mechanism) {
    const char *path = scratch_path("saved.xml");
    assert_ok(hexa_mjcf_save(mechanism, path));
    assert_peer_agrees(path, mechanism);
}

static void assert_file_agrees(const char *path, hexa_base_rule base) {
    hexa_load_def def = hexa_load_def_default();
    def.base = base;
    def.visuals = false;
    hexa_mechanism *mechanism = NULL;
    assert_ok(hexa_mechanism_load(path, &def, &mechanism));
    if (strstr(path, ".xml")) {
        assert_peer_agrees(path, mechanism);
    }
    assert_export_agrees(mechanism);
    hexa_mechanism_destroy(mechanism);
}

// The gait runs with no feedback, and MuJoCo's actuators take its angles.
static double share_of_command_walked(const hexa_model *model, const char *path) {
    hexa_model_info info;
    hexa_gait_def def;
    hexa_gait *gait = NULL;
    assert_ok(hexa_model_get_info(model, &info));
    assert_ok(hexa_model_get_gait_def(model, &def));
    assert_ok(hexa_gait_create(&def, &gait));
    hexa_gait_velocity command = {0.15 * info.leg_length, 0, 0};
    assert_ok(hexa_gait_set_velocity(gait, command));
    mjModel *peer = peer_load(path);
    mjData *data = mj_makeData(peer);
    mj_resetDataKeyframe(peer, data, 0);
    int ticks = (int)(10 / peer->opt.timestep);
    double halfway = 0;
    for (int tick = 0; tick < ticks; tick++) {
        double angles[HEXA_MAX_LINKS];
        assert_ok(hexa_gait_step(gait, peer->opt.timestep, NULL));
        assert_ok(hexa_gait_get_angles(gait, angles, info.leg_joint_count));
        mju_copy(data->ctrl, angles, info.leg_joint_count);
        mj_step(peer, data);
        halfway = tick == ticks / 2 ? data->qpos[0] : halfway;
    }
    double speed = (data->qpos[0] - halfway) / (data->time / 2);
    hexa_gait_destroy(gait);
    mj_deleteData(data);
    mj_deleteModel(peer);
    return speed / command.vx;
}

static void assert_walks_there(const char *path) {
    hexa_model *model = NULL;
    const hexa_mechanism *mechanism = NULL;
    assert_ok(hexa_model_import(path, NULL, &model));
    assert_ok(hexa_model_get_mechanism(model, &mechanism));
    assert_export_agrees(mechanism);
    assert_near(share_of_command_walked(model, scratch_path("saved.xml")), 1, 0.05);
    hexa_model_destroy(model);
}

Test(mujoco, the_sample_robots) {
    assert_file_agrees(SAMPLES "quadruped.xml", HEXA_BASE_AUTO);
    assert_file_agrees(SAMPLES "arm.urdf.xacro", HEXA_BASE_AUTO);
    assert_walks_there(SAMPLES "reference.robot");
    assert_walks_there(SAMPLES "simple.urdf");
}

Test(mujoco, every_way_to_give_a_pose_a_joint_and_a_mass) {
    const char *text =
        "<mujoco><compiler eulerseq='zYx' settotalmass='9'/>"
        "<asset><mesh name='m' scale='1 2 -1' vertex='0 0 0 .2 0 0 0 .1 0 0 0 .3 .1 .1 "
        ".2'/></asset>"
        "<default><geom density='700'/><default class='a'><joint armature='.3' axis='1 2 "
        "3'/></default></default>"
        "<worldbody><body name='a' euler='10 20 30'><freejoint/>"
        "<geom type='ellipsoid' size='.1 .2 .3' pos='.1 0 0' axisangle='1 1 0 40'/>"
        "<frame pos='0 .3 0' zaxis='1 0 1'><body name='b' xyaxes='0 1 0 -1 0 1' childclass='a'>"
        "<joint name='j1' pos='.1 .2 0' ref='15'/><joint name='j2' type='slide' axis='0 1 0' "
        "ref='.1'/>"
        "<joint name='j3' pos='0 0 .1' class='main'/>"
        "<geom type='capsule' fromto='0 0 0 .1 .2 .3' size='.04'/><geom type='mesh' mesh='m' "
        "pos='0 .1 0'/>"
        "<body name='c' pos='.2 0 0' quat='1 2 3 4'><geom type='box' fromto='0 0 0 0 .3 0' "
        "size='.02 .05'/>"
        "<body name='d'><joint name='j4'/><geom type='cylinder' size='.1 .2'/>"
        "<inertial pos='0 0 .1' mass='2' fullinertia='.02 .03 .04 .001 .002 .003'/>"
        "</body></body></body></frame></body></worldbody></mujoco>";
    assert_file_agrees(scratch_text("forms.xml", text), HEXA_BASE_AUTO);
}

Test(mujoco, public_mechanisms) {
    assert_file_agrees(shared_path(CORPUS "ant/gymnasium/envs/mujoco/assets/ant.xml"),
                       HEXA_BASE_AUTO);
    assert_file_agrees(shared_path(CORPUS "go2/robots/go2_description/urdf/go2.urdf"),
                       HEXA_BASE_AUTO);
    assert_file_agrees(shared_path(CORPUS "bolt/robots/bolt_description/robots/bolt.urdf"),
                       HEXA_BASE_AUTO);
    assert_file_agrees(shared_path(CORPUS "bittle/models/bittle_esp32.urdf"), HEXA_BASE_AUTO);
    assert_file_agrees(shared_path(CORPUS "panda/robots/panda_description/urdf/panda.urdf"),
                       HEXA_BASE_FIXED);
}

Test(mujoco, public_hexapods_walk_there) {
    static const char *const files[] = {
        CORPUS "phantomx/phantomx_description/urdf/phantomx.urdf",
        CORPUS "pexod/urdf/pexod.urdf",
        CORPUS "kraby/gym_kraby/data/hexapod.urdf",
        CORPUS "elspider/el_mini/urdf/el_mini_collsp.urdf",
        CORPUS "runeharlyk/resources/model.urdf",
        CORPUS "spiderbot6/SpiderBot_6Legs/urdf/SpiderBot_6Legs.urdf",
        CORPUS "athlete/T12/urdf/T12.URDF",
        CORPUS "frank/src/hexapod_description/urdf/Hexapod.urdf",
        CORPUS "enjoykin/src/hexapod_description/urdf/hexapod.urdf.xacro"};
    for (int i = 0; i < HX_COUNT_OF(files); i++) {
        assert_walks_there(shared_path(files[i]));
    }
}
