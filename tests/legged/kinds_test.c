// Robots of four legs, of two-joint legs and of coupled joints, and a leg steered by hand.
#include <string.h>

#include "legged/stroll.h"
#include "support/files.h"

#define FOUR_LEGS "hexa-robot 1\nhip 90mm 55mm 0 40deg\nhip -90mm 55mm 0 140deg\n"
#define TWO_JOINTS "hexa-robot 1\nsegment 45mm 50g\nsegment 110mm 50g\n"

static hexa_model *parse(const char *text) {
    hexa_model *model;
    assert_ok(hexa_model_parse(text, strlen(text), NULL, &model));
    return model;
}

static hexa_model *import(const char *path) {
    hexa_model *model = NULL;
    hexa_status status = hexa_model_import(path, NULL, &model);
    if (status == HEXA_ERROR_UNSUPPORTED) {
        cr_skip_test("%s", hexa_error_message());
    }
    assert_ok(status);
    return model;
}

// Forward at 0.15 leg lengths a second, for long enough that a sway counts for little, and turning
// at 0.15 rad/s. Frees the model.
static void assert_walks(hexa_model *model, double within, double degrees) {
    double speed = 0.15 * stroll_info(model).leg_length;
    stroll_result ahead = stroll(stroll_def(model), (hexa_gait_velocity){speed, 0, 0}, 60);
    stroll_result turning = stroll(stroll_def(model), (hexa_gait_velocity){0, 0, 0.15}, 16);
    assert_near(ahead.steady.vx / speed, 1, within);
    assert_near(turning.steady.wz / 0.15, 1, within);
    assert_below(fmax(ahead.max_tilt, turning.max_tilt), degrees * STROLL_DEGREE);
    assert_true(!ahead.fell && !turning.fell);
    hexa_model_destroy(model);
}

Test(kinds, four_sprawled_legs_crawl) {
    assert_walks(parse(FOUR_LEGS), 0.1, 5);
}

Test(kinds, four_upright_legs_crawl) {
    assert_walks(import(HEXA_SOURCE_DIR "/examples/robots/quadruped.xml"), 0.1, 5);
}

Test(kinds, legs_of_two_joints_walk) {
    assert_walks(parse(TWO_JOINTS), 0.2, 5);
}

Test(kinds, published_robots_of_each_kind_walk) {
    assert_walks(import(shared_path("corpus/robots/go2/robots/go2_description/urdf/go2.urdf")), 0.1,
                 5);
    assert_walks(import(shared_path("cases/files/four_legs.robot")), 0.1, 5);
    assert_walks(import(shared_path("cases/files/two_joints.robot")), 0.2, 5);
    assert_walks(import(shared_path("cases/files/mimic_knees.urdf")), 0.2, 5);
}

Test(kinds, a_crawl_keeps_its_weight_inside_three_feet) {
    hexa_model *model = parse(FOUR_LEGS);
    hexa_gait_def def;
    hexa_gait *gait;
    assert_ok(hexa_model_get_gait_def(model, &def));
    assert_ok(hexa_gait_create(&def, &gait));
    uint64_t seed = 4;
    int lifted = 0;
    for (int tick = 0; tick < sweep_size(3000, 60000); tick++) {
        if (tick % 300 == 0) {
            hexa_vec3 v = random_vec3(&seed, 0.05);
            assert_ok(hexa_gait_set_velocity(gait, (hexa_gait_velocity){v.x, v.y, 5 * v.z}));
        }
        hexa_gait_state state;
        hexa_gait_foot foot;
        assert_ok(hexa_gait_step(gait, 0.02, NULL));
        assert_ok(hexa_gait_get_state(gait, &state));
        assert_ok(hexa_gait_get_foot(gait, tick % 4, &foot));
        assert_above(state.stability_margin, 0);
        lifted += !foot.planted;
    }
    assert_above(lifted, 200);
    hexa_gait_destroy(gait);
    hexa_model_destroy(model);
}

Test(kinds, a_coupled_joint_follows_its_leader_in_every_tick) {
    hexa_gait_def def = hexa_gait_def_default();
    for (int i = 0; i < def.leg_count; i++) {
        hexa_leg_joint *joints = def.legs[i].joints;
        joints[2].leader = 2;
        joints[2].ratio = -0.5;
        joints[2].offset = joints[2].stand + 0.5 * joints[1].stand;
    }
    hexa_gait *gait;
    assert_ok(hexa_gait_create(&def, &gait));
    assert_ok(hexa_gait_set_velocity(gait, (hexa_gait_velocity){0.03, 0, 0}));
    for (int tick = 0; tick < 500; tick++) {
        double angles[18];
        assert_ok(hexa_gait_step(gait, 0.02, NULL));
        assert_ok(hexa_gait_get_angles(gait, angles, 18));
        for (int j = 0; j < 18; j += 3) {
            assert_near(angles[j + 2], -0.5 * angles[j + 1] + def.legs[0].joints[2].offset, 1e-4);
        }
    }
    hexa_gait_state state;
    assert_ok(hexa_gait_get_state(gait, &state));
    assert_near(state.odometry.x, 0.3, 0.02);
    hexa_gait_destroy(gait);
}

static hexa_vec3 foot_in_world(hexa_world *world, hexa_robot_id robot, const hexa_model *model,
                               int index) {
    hexa_model_leg leg;
    hexa_multibody_id multibody;
    hexa_body_id link;
    assert_ok(hexa_model_get_leg(model, index, &leg));
    assert_ok(hexa_robot_get_multibody(world, robot, &multibody));
    assert_ok(hexa_multibody_get_link(world, multibody, leg.foot_link, &link));
    return hexa_pose_apply(scene_state(world, link).pose, leg.foot);
}

static void wave(const hexa_model *model, int leg) {
    const hexa_gait_velocity ahead = {0.02, 0, 0};
    const hexa_vec3 offsets[] = {{0, 0, 0.03}, {0.02, -0.01, 0.05}};
    hexa_world *world = scene_floored();
    hexa_robot_id robot = stroll_spawn(world, model, hexa_pose_identity());
    hexa_gait *gait;
    assert_ok(hexa_robot_get_gait(world, robot, &gait));
    stroll_on(world, robot, ahead, 2);
    assert_ok(hexa_gait_lift_leg(gait, leg, offsets[0]));
    stroll_on(world, robot, ahead, 8);
    hexa_vec3 first = foot_in_world(world, robot, model, leg);
    assert_near(first.z, 0.04, 0.005);
    assert_fails(hexa_gait_lift_leg(gait, leg ^ 1, offsets[0]), HEXA_ERROR_STATE, "already");
    assert_ok(hexa_gait_lift_leg(gait, leg, offsets[1]));
    assert_below(stroll_on(world, robot, ahead, 2).max_tilt, 0.3 * STROLL_DEGREE);
    assert_vec3_near(hexa_vec3_sub(foot_in_world(world, robot, model, leg), first),
                     hexa_vec3_sub(offsets[1], offsets[0]), 0.003);
    assert_ok(hexa_gait_lower_leg(gait));
    stroll_result after = stroll_on(world, robot, ahead, 40);
    assert_near(after.steady.vx, 0.02, 0.002);
    assert_below(after.max_tilt, 3 * STROLL_DEGREE);
    hexa_world_destroy(world);
}

Test(kinds, any_leg_is_lifted_steered_and_put_down) {
    hexa_model *models[] = {stroll_reference_model(), parse(FOUR_LEGS)};
    for (int i = 0; i < HX_COUNT_OF(models); i++) {
        for (int leg = 0; leg < sweep_size(1, stroll_info(models[i]).leg_count); leg++) {
            wave(models[i], leg);
        }
        hexa_model_destroy(models[i]);
    }
}

Test(kinds, it_holds_its_line_across_a_slope) {
    hexa_model *model = stroll_reference_model();
    double slope = 25 * STROLL_DEGREE;
    hexa_world *world = scene_wakeful(hexa_vec3_scale(VEC(0, -sin(slope), -cos(slope)), 9.81));
    scene_floor(world);
    hexa_robot_def def = stroll_def(model);
    def.watch.hold_heading = true;
    hexa_robot_id robot;
    assert_ok(hexa_robot_create(world, &def, &robot));
    scene_run(world, 3); // the body leans uphill
    hexa_vec3 start = stroll_state(world, robot).pose.position;
    stroll_on(world, robot, (hexa_gait_velocity){0.04, 0, 0}, 30);
    hexa_vec3 end = hexa_vec3_sub(stroll_state(world, robot).pose.position, start);
    cr_log_info("drift %.2f%%", 100 * end.y / end.x);
    assert_above(end.x, 1);
    assert_near(end.y / end.x, 0, 0.03);
    hexa_world_destroy(world);
    hexa_model_destroy(model);
}
