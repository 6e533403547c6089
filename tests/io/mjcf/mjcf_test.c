#include <string.h>

#include "io/load/loaded.h"

TestSuite(mjcf, .fini = loaded_clean_up);

// A free ball that carries a body with these contents.
#define MODEL(sections, contents)                                                                  \
    "<mujoco>" sections "<worldbody><body name='a'><freejoint/><geom size='.1'/>"                  \
    "<body name='b' pos='0 0 1'>" contents "</body></body></worldbody></mujoco>"
#define BALL "<joint name='j'/><geom size='.1'/>"

Test(mjcf, a_geom_between_two_points_weighs_what_its_closed_form_says) {
    hexa_link_def rod =
        loaded_link(loaded_text(MODEL("", "<joint name='j'/><geom type='cylinder' fromto='0 0 0 2 "
                                          "0 0' size='.1' density='500'/>"),
                                NULL),
                    "j");
    double mass = 500 * HEXA_PI * 0.01 * 2;
    assert_near(rod.mass.mass, mass, 1e-9);
    assert_vec3_near(rod.mass.center, hexa_vec3_make(1, 0, 0), 1e-12);
    assert_near(rod.mass.inertia.xx, mass * 0.01 / 2, 1e-9);
    assert_near(rod.mass.inertia.zz, mass * (3 * 0.01 + 4) / 12, 1e-9);
}

Test(mjcf, a_mesh_weighs_its_volume_and_an_ellipsoid_its_own) {
    hx_buffer stl = sample_binary_stl((hexa_vec3){1, 2, 3});
    scratch_bytes("assets/brick.stl", stl.data, stl.size);
    const hexa_mechanism *brick = loaded_text(
        MODEL(
            "<compiler meshdir='assets'/><asset><mesh file='brick.stl' scale='.1 .1 .1'/></asset>",
            "<joint name='j'/><geom type='mesh' mesh='brick'/>"),
        NULL);
    assert_near(loaded_link(brick, "j").mass.mass, 6, 1e-6);
    assert_near(loaded_link(brick, "j").mass.inertia.zz, 6 * (0.01 + 0.04) / 12, 1e-6);
    const hexa_mechanism *egg =
        loaded_text(MODEL("", "<joint name='j'/><geom type='ellipsoid' size='.1 .2 .3'/>"), NULL);
    assert_near(loaded_link(egg, "j").mass.mass, 8 * HEXA_PI, 1e-9);
}

Test(mjcf, classes_nest_and_come_from_an_included_file) {
    scratch_text(
        "parts/classes.xml",
        "<mujocoinclude><default><joint damping='2' range='-90 45'/>"
        "<default class='stiff'><joint armature='3'/></default></default></mujocoinclude>");
    hexa_link_def link =
        loaded_link(loaded_text(MODEL("<include file='parts/classes.xml'/>",
                                      "<joint name='j' class='stiff'/><geom size='.1'/>"),
                                NULL),
                    "j");
    assert_near(link.servo.damping, 2, 0);
    assert_near(link.rotor_inertia, 3, 0);
    assert_near(link.servo.lower, -HEXA_PI / 2, 1e-15);
    link = loaded_link(loaded_text(MODEL("<compiler angle='radian'/>",
                                         "<joint name='j' range='-1 2'/><geom size='.1'/>"),
                                   NULL),
                       "j");
    assert_near(link.servo.upper, 2, 0);
}

Test(mjcf, several_joints_on_a_body_act_in_order_about_their_anchors) {
    const hexa_mechanism *wrist =
        loaded_text(MODEL("", "<joint name='s' type='slide' axis='1 0 0'/><joint name='h' pos='0 2 "
                              "0' ref='90'/><geom size='.1'/>"),
                    NULL);
    hexa_multibody_def def = loaded_def(wrist);
    hexa_dynamics *dynamics = NULL;
    int link = 0;
    hexa_pose frame;
    hexa_pose pose;
    assert_ok(hexa_dynamics_create(&def, &dynamics));
    assert_ok(hexa_dynamics_set_position(dynamics, hexa_pose_identity(),
                                         (const double[]){3, HEXA_PI}, 2));
    assert_ok(hexa_mechanism_find_link(wrist, "b", &link, &frame));
    assert_ok(hexa_dynamics_get_link_pose(dynamics, link, &pose));
    assert_vec3_near(hexa_pose_mul(pose, frame).position, hexa_vec3_make(5, 2, 1), 1e-12);
    assert_near(loaded_info(wrist).mass, 8 * HEXA_PI / 3, 1e-9);
    hexa_dynamics_destroy(dynamics);
}

Test(mjcf, actuators_become_servos_through_their_gears) {
    hexa_servo motor =
        loaded_link(
            loaded_text(
                MODEL("<actuator><motor joint='j' gear='150' ctrlrange='-.4 .4'/></actuator>",
                      BALL),
                NULL),
            "j")
            .servo;
    assert_near(motor.max_torque, 60, 1e-12);
    hexa_servo servo =
        loaded_link(loaded_text(MODEL("<actuator><position joint='j' gear='2' kp='10' kv='1' "
                                      "forcerange='-3 3'/></actuator>",
                                      BALL),
                                NULL),
                    "j")
            .servo;
    assert_near(servo.kp, 40, 1e-12);
    assert_near(servo.kd, 4, 1e-12);
    assert_near(servo.max_torque, 6, 1e-12);
}

Test(mjcf, a_quadruped_starts_at_its_first_keyframe_and_stands) {
    const hexa_mechanism *dog = loaded_file(SAMPLE_QUADRUPED, NULL);
    hexa_keyframe crouch;
    assert_ok(hexa_mechanism_get_keyframe(dog, 1, &crouch));
    assert_contains(crouch.name, "crouch");
    assert_near(crouch.angles[2], -2.4, 0);
    assert_near(loaded_link(dog, "rh_knee").angle, -1.6, 0);
    assert_near(loaded_info(dog).mass, 12, 1e-9);
    hexa_multibody_id multibody;
    hexa_world *world = loaded_spawn(dog, &multibody);
    hexa_body_id torso;
    hexa_pose pose;
    assert_ok(hexa_world_step(world, 1));
    assert_ok(hexa_multibody_get_link(world, multibody, 0, &torso));
    assert_ok(hexa_body_get_pose(world, torso, &pose));
    assert_near(pose.position.z, 0.4 * cos(0.8) + 0.02, 0.005);
}

Test(mjcf, what_is_skipped_is_noted) {
    const hexa_mechanism *model = loaded_text(
        MODEL("<tendon/><sensor/><equality><connect body1='a' body2='b' anchor='0 0 0'/></equality>"
              "<actuator><muscle tendon='t'/></actuator>",
              "<joint name='j' stiffness='4'/><geom size='.1'/><composite/>"),
        NULL);
    assert_equal(loaded_notes(model, "section left out"), 2);
    assert_equal(loaded_notes(model, "equality left out"), 1);
    assert_equal(loaded_notes(model, "no motor or servo"), 1);
    assert_equal(loaded_notes(model, "spring left out"), 1);
    assert_equal(loaded_notes(model, "the bodies that it makes"), 1);
}

Test(mjcf, faults_are_named) {
    assert_text_refused(MODEL("", "<geom class='gone'/>"), HEXA_ERROR_FORMAT,
                        "\"gone\" is not defined");
    assert_text_refused(MODEL("", "<geom type='box' size='1'/>"), HEXA_ERROR_FORMAT, "size of");
    assert_text_refused(MODEL("", "<geom size='1' quat='1 0 0 0' euler='0 0 0'/>"),
                        HEXA_ERROR_FORMAT, "two ways");
    assert_text_refused(MODEL("", "<geom type='mesh' mesh='m'/>"), HEXA_ERROR_FORMAT,
                        "not among the assets");
    assert_text_refused(MODEL("<include file='bad'/>", BALL), HEXA_ERROR_FORMAT, "included twice");
    assert_text_refused(MODEL("<custom><numeric name='hexa.version' data='2'/></custom>", BALL),
                        HEXA_ERROR_FORMAT, "version");
    assert_text_refused("<mujoco/>", HEXA_ERROR_FORMAT, "no <body>");
}

Test(mjcf, a_saved_arm_loads_with_its_masses_servos_and_coupling) {
    const hexa_mechanism *arm = loaded_file(SAMPLE_ARM, NULL);
    assert_ok(hexa_mjcf_save(arm, scratch_path("arm.xml")));
    const hexa_mechanism *again = loaded_file(scratch_path("arm.xml"), NULL);
    assert_true(loaded_info(again).fixed_base);
    assert_equal(loaded_info(again).joint_count, 9);
    for (int i = 1; i <= 9; i++) {
        hexa_link_def a = loaded_def(arm).links[i];
        hexa_link_def b = loaded_def(again).links[i];
        assert_near(b.mass.inertia.xx, a.mass.inertia.xx, 1e-12);
        assert_near(b.servo.max_speed, a.servo.max_speed, 1e-12);
        assert_near(b.rotor_inertia, a.rotor_inertia, 1e-12);
        assert_equal(b.coupling.leader, a.coupling.leader);
        assert_true(a.coupling.leader || fabs(b.servo.kp - a.servo.kp) < 1e-9);
    }
}

Test(mjcf, a_saved_hexapod_keeps_its_names_as_text_and_walks) {
    const hexa_mechanism *mechanism = NULL;
    assert_ok(hexa_model_get_mechanism(
        sample_parse(sample_with("\"lf_knee\"", "'&lt;\"&amp;x'"), NULL), &mechanism));
    assert_ok(hexa_mjcf_save(mechanism, scratch_path("saved.xml")));
    hexa_model *model = NULL;
    int joint = 0;
    assert_ok(hexa_model_import(scratch_path("saved.xml"), NULL, &model));
    assert_ok(hexa_model_get_mechanism(model, &mechanism));
    assert_ok(hexa_mechanism_find_joint(mechanism, "<\"&x", &joint));
    assert_holds_command(model, (hexa_gait_velocity){0.03, 0, 0}, 4, 0.05);
    hexa_model_destroy(model);
}
