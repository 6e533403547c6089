// What real files get wrong or leave out, and the caller's overrides.
#include <stdio.h>
#include <string.h>

#include "io/urdf/urdf_sample.h"

#define LIMITS "effort=\"1.5\" velocity=\"6\""
#define TIBIA_INERTIA "ixx=\"6e-05\" ixy=\"0\" ixz=\"0\" iyy=\"6e-05\" iyz=\"0\" izz=\"1e-06\""

TestSuite(urdf_mend, .fini = sample_clean_up);

static const hexa_model *walking(const char *text) {
    const hexa_model *model = sample_parse(text, NULL);
    assert_holds_command(model, (hexa_gait_velocity){0.03, 0, 0}, 6, 0.05);
    return model;
}

// Three hinges in a row, with a rod after each.
static void append_limb(hx_buffer *out, const char *name, const char *parent, const char *xyz) {
    char previous[32];
    (void)snprintf(previous, sizeof previous, "%s", parent);
    for (int j = 0; j < 3; j++) {
        hx_buffer_printf(out,
                         "<joint name='%s%d' type='revolute'><parent link='%s'/>"
                         "<child link='%s%d'/><origin xyz='%s'/><axis xyz='%s'/>"
                         "<limit lower='-2' upper='2' effort='1' velocity='5'/></joint>\n"
                         "<link name='%s%d'><collision><origin xyz='0.04 0 0'/><geometry>"
                         "<box size='0.08 0.01 0.01'/></geometry></collision></link>\n",
                         name, j, previous, name, j, j ? "0.08 0 0" : xyz, j ? "0 1 0" : "0 0 1",
                         name, j);
        (void)snprintf(previous, sizeof previous, "%s%d", name, j);
    }
}

Test(urdf_mend, a_sound_file_keeps_its_figures) {
    const hexa_model *model = sample_parse(sample_text(), NULL);
    hexa_model_info info = stroll_info(model);
    assert_near(info.mass, 0.9 + 6 * 0.15, 1e-12);
    assert_near(info.leg_length, 0.2 * 0.97, 1e-3); // to the centre of a foot of 0.03 L
    hexa_link_def tibia = sample_link(model, "rm_knee");
    assert_near(tibia.mass.inertia.xx, 6e-5, 1e-15);
    assert_true(tibia.servo.lower == -1.3 && tibia.servo.max_torque == 1.5);
    assert_equal(sample_notes(model, "recomputed") + sample_notes(model, "no "), 0);
    const char *name = "";
    assert_ok(hexa_model_get_joint_name(model, 15, &name));
    assert_contains(name, "rf_hip");
    assert_walks_every_way(model, 6);
}

Test(urdf_mend, implausible_inertias_come_from_the_shapes) {
    const char *const faults[] = {"ixx='0' iyy='0' izz='0'", "ixx='6e-5' iyy='1e-6' izz='1e-6'",
                                  "ixx='1' iyy='1' izz='1'", "ixx='1e-12' iyy='1e-12' izz='1e-12'"};
    double cylinder = 0.05 * (3 * 0.006 * 0.006 + 0.12 * 0.12) / 12;
    for (int i = 0; i < HX_COUNT_OF(faults); i++) {
        const hexa_model *model = sample_parse(sample_with(TIBIA_INERTIA, faults[i]), NULL);
        assert_equal(sample_notes(model, "recomputed"), 6);
        assert_near(sample_link(model, "lf_knee").mass.inertia.xx / cylinder, 1, 0.001);
    }
}

Test(urdf_mend, a_note_gives_its_subject_and_line) {
    const char *text =
        sample_with("<mass value=\"0.9\"/>", "<origin xyz='0 0 2'/><mass value='1'/>");
    const hexa_model *model = walking(text);
    hexa_note note = {0};
    for (int i = 0; note.topic != HEXA_NOTE_INERTIA; i++) {
        assert_ok(hexa_model_get_note(model, i, &note));
    }
    assert_contains(note.text, "centre of mass moved");
    assert_contains(note.subject, "body");
    assert_equal(note.line, sample_line_of(text, "<link name=\"body\""));
}

Test(urdf_mend, limits_of_zero_mean_not_given) {
    const hexa_model *model =
        walking(sample_with(LIMITS, "effort='0' velocity='0'", "lower=\"-1.5\" upper=\"1.5\"", ""));
    assert_equal(sample_notes(model, "no effort"), 18);
    assert_equal(sample_notes(model, "no velocity"), 18);
    assert_equal(sample_notes(model, "no range"), 6);
}

Test(urdf_mend, continuous_joints_have_no_stops) {
    const hexa_model *model = walking(sample_with("revolute", "continuous"));
    assert_true(sample_link(model, "lf_hip").servo.upper == HEXA_UNLIMITED);
}

Test(urdf_mend, long_axes_and_swapped_limits_are_put_right) {
    const hexa_model *model = walking(sample_with(
        "xyz=\"0 0 1\"", "xyz='0 0 -3'", "lower=\"-1\" upper=\"1\"", "lower='1' upper='-1'"));
    assert_equal(sample_notes(model, "unit length") + sample_notes(model, "swapped"), 12);
}

Test(urdf_mend, massless_links_get_a_mass) {
    const hexa_model *model = walking(sample_with("<mass value=\"0.04\"/>", "<mass value='0'/>"));
    assert_equal(sample_notes(model, "no mass"), 6);
}

Test(urdf_mend, a_file_with_visuals_alone_walks) {
    const char *text = sample_without(sample_with("collision", "visual"), "inertial");
    const hexa_model *model = walking(text);
    assert_equal(sample_notes(model, "<visual> stands in"), 19);
    assert_equal(sample_notes(model, "no mass"), 19);
}

Test(urdf_mend, a_file_with_no_shapes_finds_its_feet_by_the_masses) {
    const hexa_model *model = walking(sample_without(sample_text(), "collision"));
    assert_near(stroll_info(model).leg_length, 0.2, 1e-9);
}

Test(urdf_mend, a_world_link_does_not_pin_the_robot) {
    const char *const types[] = {"fixed", "floating"};
    for (int i = 0; i < 2; i++) {
        const char *text = sample_plus("<link name='world'/><joint name='w' type='TYPE'>"
                                       "<parent link='world'/><child link='body'/>"
                                       "<origin xyz='1 2 3'/></joint>");
        const hexa_model *model = walking(sample_edit(text, (const char *[]){"TYPE", types[i], 0}));
        assert_vec3_near(stroll_info(model).file_frame.position, ((hexa_vec3){-1, -2, -3}), 1e-6);
    }
}

Test(urdf_mend, joints_in_other_elements_and_to_themselves_are_left_out) {
    const hexa_model *model = walking(sample_plus(
        "<transmission><joint name='lf_hip'/></transmission>"
        "<ros2_control><joint name='lf_hip'/></ros2_control><link name='imu'/>"
        "<joint name='i' type='fixed'><parent link='imu'/><child link='imu'/></joint>"));
    assert_equal(stroll_info(model).joint_count, 18);
    assert_equal(sample_notes(model, "itself"), 1);
}

Test(urdf_mend, a_hinge_with_only_play_is_welded_unless_given_a_range) {
    const char *text = sample_plus("<link name='toe'><collision><geometry><sphere radius='0.007'/>"
                                   "</geometry></collision></link><joint name='t' type='revolute'>"
                                   "<parent link='lf_tibia'/><child link='toe'/>"
                                   "<origin xyz='0 0 -0.12'/><limit lower='-0.01' upper='0.01'/>"
                                   "</joint>");
    assert_equal(sample_notes(walking(text), "welded"), 1);
    hexa_servo_override range = {"t", HEXA_OVERRIDE_RANGE, {.lower = -1, .upper = 1}};
    hexa_urdf_def def = hexa_urdf_def_default();
    def.servos = &range;
    def.servo_count = 1;
    assert_equal(stroll_info(sample_parse(text, &def)).joint_count, 19);
}

Test(urdf_mend, a_tip_frame_far_from_the_tip_does_not_move_the_foot) {
    const hexa_model *model = walking(
        sample_plus("<link name='tip'/><joint name='t' type='fixed'><parent link='lf_tibia'/>"
                    "<child link='tip'/><origin xyz='0.3 0 0'/></joint>"));
    hexa_model_leg leg;
    assert_ok(hexa_model_get_leg(model, 0, &leg));
    assert_vec3_near(leg.foot, ((hexa_vec3){0, 0, leg.foot_radius - 0.12}), 1e-4);
}

Test(urdf_mend, arms_are_no_legs_and_are_held_still) {
    hx_buffer arms = {0};
    append_limb(&arms, "left", "body", "0.05 0.02 0.05");
    append_limb(&arms, "right", "body", "0.05 -0.02 0.05");
    const hexa_model *model = sample_parse(sample_plus(arms.data), NULL);
    hx_buffer_free(&arms);
    assert_equal(stroll_info(model).leg_count, 6);
    assert_equal(sample_notes(model, "held still"), 6);
    hexa_world *world = scene_floored();
    hexa_robot_id robot = stroll_spawn(world, model, hexa_pose_identity());
    assert_near(stroll_on(world, robot, (hexa_gait_velocity){0.03, 0, 0}, 4).steady.vx, 0.03, 1e-3);
    hexa_multibody_id multibody;
    hexa_servo_state states[24];
    assert_ok(hexa_robot_get_multibody(world, robot, &multibody));
    assert_ok(hexa_multibody_get_servo_states(world, multibody, states, 24));
    for (int j = 18; j < 24; j++) {
        assert_near(states[j].angle, 0, 0.005);
    }
    hexa_world_destroy(world);
}

Test(urdf_mend, a_mimic_joint_follows_its_leader) {
    const hexa_model *model = sample_parse(
        sample_plus("<link name='a'/><link name='b'/>"
                    "<joint name='a' type='continuous'><parent link='body'/><child link='a'/>"
                    "</joint><joint name='b' type='continuous'><parent link='body'/>"
                    "<child link='b'/><mimic joint='a' multiplier='-2' offset='0.1'/></joint>"),
        NULL);
    hexa_world *world = scene_floored();
    hexa_multibody_id multibody;
    hexa_servo_state follower;
    hexa_robot_id robot = stroll_spawn(world, model, hexa_pose_identity());
    assert_ok(hexa_robot_get_multibody(world, robot, &multibody));
    assert_ok(hexa_multibody_set_command(world, multibody, 18, HEXA_SERVO_POSITION, 0.4));
    assert_ok(hexa_world_step(world, 1));
    assert_ok(hexa_multibody_get_servo_state(world, multibody, 19, &follower));
    assert_near(follower.angle, -0.7, 1e-3);
    hexa_world_destroy(world);
}

Test(urdf_mend, slow_joints_get_a_gait_that_they_can_follow_or_a_note) {
    const hexa_model *slow = sample_parse(sample_with("velocity=\"6\"", "velocity='0.75'"), NULL);
    assert_equal(sample_notes(slow, "slow joints"), 1);
    assert_walks_every_way(slow, 12);
    const hexa_model *slower = sample_parse(sample_with("velocity=\"6\"", "velocity='0.2'"), NULL);
    assert_equal(sample_notes(slower, "allow only"), 1);
}

Test(urdf_mend, each_guess_gives_way_to_the_caller) {
    const char *const names[] = {"rf_tibia", "lf_tibia", "lm_tibia",
                                 "rm_tibia", "lr_tibia", "rr_tibia"};
    hexa_foot_override feet[6];
    for (int i = 0; i < 6; i++) {
        feet[i] = (hexa_foot_override){names[i], true, {0, 0, -0.13}, 0.01};
    }
    const hexa_servo_override servos[] = {
        {NULL, HEXA_OVERRIDE_KP | HEXA_OVERRIDE_KD, {.kp = 30, .kd = 0.4}},
        {"lf_hip", HEXA_OVERRIDE_MAX_TORQUE, {.max_torque = 2.5}}};
    const hexa_mass_override mass = {"lf_coxa", {0.2, {0, 0, 0}, {1, 1, 1, 0, 0, 0}}};
    hexa_urdf_def def = hexa_urdf_def_default();
    def.forward = HEXA_FORWARD_MINUS_Y;
    def.feet = feet;
    def.foot_count = 6;
    def.servos = servos;
    def.servo_count = 2;
    def.masses = &mass;
    def.mass_count = 1;
    def.stance_given = true;
    def.stance_reach = 0.12;
    def.stance_height = 0.125;
    const hexa_model *model = sample_parse(sample_text(), &def);
    hexa_model_info info = stroll_info(model);
    assert_vec3_near(hexa_quat_rotate(info.file_frame.rotation, (hexa_vec3){0, -1, 0}),
                     ((hexa_vec3){1, 0, 0}), 1e-12);
    assert_near(info.leg_length, 0.21, 1e-12);
    assert_near(info.base_height, 0.125, 1e-5);
    hexa_link_def coxa = sample_link(model, "lf_hip");
    assert_true(coxa.servo.kp == 30 && coxa.servo.max_torque == 2.5 && coxa.mass.inertia.xx == 1);
    assert_true(sample_link(model, "rr_hip").servo.max_torque == 1.5);
    assert_equal(
        sample_notes(model, "kp") + sample_notes(model, "hips") + sample_notes(model, "sphere"), 0);
}

Test(urdf_mend, the_inertia_rule_keeps_or_replaces) {
    hexa_urdf_def def = hexa_urdf_def_default();
    def.inertia = HEXA_INERTIA_KEEP;
    const char *text = sample_with(TIBIA_INERTIA, "ixx='1' iyy='1' izz='1'");
    assert_near(sample_link(sample_parse(text, &def), "lf_knee").mass.inertia.xx, 1, 1e-12);
    def.inertia = HEXA_INERTIA_SHAPES;
    assert_equal(sample_notes(sample_parse(text, &def), "as asked"), 19);
}
