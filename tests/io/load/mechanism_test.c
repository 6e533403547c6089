// Any tree loads as its file gives it, and legs are found afterwards.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/load/loaded.h"

TestSuite(mechanism, .fini = loaded_clean_up);

#define BRICK(name)                                                                                \
    "<link name='" name "'><inertial><mass value='2'/>"                                            \
    "<inertia ixx='.02' iyy='.03' izz='.04' ixy='0' ixz='0' iyz='0'/></inertial>"                  \
    "<collision><geometry><capsule radius='.1' length='.2'/></geometry></collision></link>"
#define JOINT(name, type, parent, child, more)                                                     \
    "<joint name='" name "' type='" type "'><parent link='" parent "'/><child link='" child        \
    "'/>" more "</joint>"
#define LIMIT "<limit lower='-1' upper='1' effort='30' velocity='3'/>"
#define PAIR(type, more)                                                                           \
    "<robot name='r'>" BRICK("a") BRICK("b") JOINT("j", type, "a", "b", more) "</robot>"

Test(mechanism, a_sound_file_needs_no_repair) {
    const hexa_mechanism *pair = loaded_text(
        PAIR("prismatic", "<origin xyz='0 0 1' quat_xyzw='0 0 1 0'/><axis xyz='0 2 0'/>" LIMIT
                          "<dynamics damping='0.5' friction='0.25' armature='0.125'/>"),
        NULL);
    hexa_link_def link = loaded_link(pair, "j");
    assert_equal(link.joint, HEXA_LINK_SLIDER);
    assert_vec3_near(hexa_quat_rotate(link.pose.rotation, link.axis), hexa_vec3_make(0, -1, 0),
                     1e-12);
    assert_near(link.rotor_inertia, 0.125, 0);
    assert_near(link.servo.friction, 0.25, 0);
    assert_near(link.mass.inertia.yy, 0.03, 1e-15);
    assert_equal(link.shapes[0].geometry.kind, HEXA_GEOMETRY_CAPSULE);
    assert_true(!loaded_info(pair).fixed_base);
    assert_near(loaded_def(pair).pose.position.z, 0.2, 1e-3);
    assert_equal(loaded_info(pair).note_count, 2); // its two gains
}

Test(mechanism, what_is_not_read_is_noted) {
    assert_equal(loaded_notes(loaded_text(PAIR("planar", ""), NULL), "welded"), 1);
    assert_equal(loaded_notes(loaded_text(PAIR("revolute", "<origin ypr='1 0 0'/>" LIMIT), NULL),
                              "attribute left out"),
                 1);
    assert_equal(loaded_notes(loaded_text(PAIR("revolute", LIMIT LIMIT), NULL), "repeated element"),
                 1);
    assert_equal(loaded_notes(loaded_text(PAIR("revolute", LIMIT "<mimic joint='j'/>"), NULL),
                              "no moving leader"),
                 1);
}

Test(mechanism, a_chain_of_mimic_joints_follows_its_head) {
    const hexa_mechanism *chain =
        loaded_text("<robot name='r'>" BRICK("a") BRICK("b") BRICK("c") BRICK("d")
                        JOINT("last", "continuous", "a", "b",
                              "<mimic joint='middle' multiplier='3' offset='0.1'/>")
                            JOINT("middle", "continuous", "a", "c",
                                  "<mimic joint='head' multiplier='-2' offset='0.2'/>")
                                JOINT("head", "continuous", "a", "d", "") "</robot>",
                    NULL);
    hexa_link_coupling coupling = loaded_link(chain, "last").coupling;
    assert_equal(coupling.leader, 3);
    assert_near(coupling.ratio, -6, 1e-15);
    assert_near(coupling.offset, 0.7, 1e-15);
}

Test(mechanism, an_arm_stays_bolted_and_its_fingers_move_together) {
    const hexa_mechanism *arm = loaded_file(SAMPLE_ARM, NULL);
    hexa_multibody_id multibody;
    hexa_world *world = loaded_spawn(arm, &multibody);
    int left = 0;
    int right = 0;
    assert_ok(hexa_mechanism_find_joint(arm, "left_finger", &left));
    assert_ok(hexa_mechanism_find_joint(arm, "right_finger", &right));
    assert_ok(hexa_multibody_set_command(world, multibody, 1, HEXA_SERVO_POSITION, 1.5));
    assert_ok(hexa_multibody_set_command(world, multibody, left, HEXA_SERVO_POSITION, 0.02));
    assert_ok(hexa_world_step(world, 1));
    hexa_servo_state states[9];
    assert_ok(hexa_multibody_get_servo_states(world, multibody, states, 9));
    assert_near(states[1].angle, 1.5, 0.02);
    assert_near(states[left].angle, 0.02, 1e-4);
    assert_near(states[right].angle, states[left].angle, 1e-12);
    hexa_load_def def = hexa_load_def_default();
    def.base = HEXA_BASE_FLOATING;
    assert_true(loaded_info(arm).fixed_base &&
                !loaded_info(loaded_file(SAMPLE_ARM, &def)).fixed_base);
}

Test(mechanism, a_link_that_is_fixed_to_another_is_found_with_its_frame) {
    const hexa_mechanism *arm = loaded_file(SAMPLE_ARM, NULL);
    int link = 0;
    hexa_pose frame;
    const char *name = NULL;
    assert_ok(hexa_mechanism_find_link(arm, "tool", &link, &frame));
    assert_ok(hexa_mechanism_get_link_name(arm, link, &name));
    assert_contains(name, "link7");
    assert_vec3_near(frame.position, hexa_vec3_make(0, 0, 0.15), 1e-15);
    assert_true(hexa_mechanism_find_link(arm, "tail", &link, NULL) != HEXA_OK);
    assert_contains(hexa_error_message(), "tail");
    assert_true(hexa_mechanism_get_joint_name(arm, 9, &name) != HEXA_OK);
}

Test(mechanism, legs_found_afterwards_are_those_of_a_direct_load) {
    hexa_model *model = NULL;
    assert_ok(hexa_model_from_mechanism(loaded_file(SAMPLE_URDF, NULL), NULL, &model));
    assert_true(strcmp(sample_saved(model), sample_saved(sample_load(SAMPLE_URDF, NULL))) == 0);
    hexa_model_destroy(model);
    assert_fails(hexa_model_from_mechanism(loaded_file(SAMPLE_ARM, NULL), NULL, &model),
                 HEXA_ERROR_FORMAT, "legs");
}

Test(mechanism, a_total_mass_scales_every_link_in_every_format) {
    hexa_load_def def = hexa_load_def_default();
    def.mass_given = true;
    def.mass = 3;
    const char *const paths[] = {SAMPLE_URDF, SAMPLE_ARM, SAMPLE_QUADRUPED,
                                 HEXA_SOURCE_DIR "/examples/robots/reference.robot"};
    for (int i = 0; i < HX_COUNT_OF(paths); i++) {
        const hexa_mechanism *before = loaded_file(paths[i], NULL);
        const hexa_mechanism *after = loaded_file(paths[i], &def);
        assert_near(loaded_info(after).mass, 3, 1e-9);
        assert_near(loaded_def(after).links[2].mass.inertia.xx /
                        loaded_def(before).links[2].mass.inertia.xx,
                    3 / loaded_info(before).mass, 1e-6);
    }
}

Test(mechanism, placeholder_masses_and_speeds_are_mended_until_it_walks) {
    const char *text = sample_with("<mass value=\"", "<mass value=\"1e-5\" was=\"", "velocity=\"",
                                   "velocity=\"3e-05\" was=\"");
    const hexa_model *model = sample_parse(text, NULL);
    assert_equal(sample_notes(model, "masses taken for placeholders"), 1);
    assert_equal(sample_notes(model, "velocity taken for a placeholder"), 18);
    assert_above(stroll_info(model).mass, 0.1);
    assert_holds_command(model, (hexa_gait_velocity){0.03, 0, 0}, 4, 0.05);
}

Test(mechanism, other_formats_are_refused_by_name) {
    assert_text_refused("<?xml version='1.0'?><sdf version='1.6'><model/></sdf>", HEXA_ERROR_FORMAT,
                        "SDF");
    assert_text_refused("#usda 1.0\n", HEXA_ERROR_FORMAT, "USD");
    assert_text_refused("#VRML_SIM R2023b utf8\n", HEXA_ERROR_FORMAT, "Webots");
    assert_text_refused("version https://git-lfs\n", HEXA_ERROR_FORMAT, "Git LFS");
}

Test(mechanism, one_joint_too_many_is_named) {
    hx_buffer text = {0};
    hx_buffer_text(&text, "<robot name='r'>" BRICK("0"));
    for (int i = 1; i <= HEXA_MAX_LINKS; i++) {
        hx_buffer_printf(&text, BRICK("%d") JOINT("j%d", "continuous", "0", "%d", ""), i, i, i);
    }
    hx_buffer_text(&text, "</robot>");
    assert_text_refused(text.data, HEXA_ERROR_LIMIT, "j128");
    hx_buffer_free(&text);
}

Test(mechanism, a_name_that_xml_cannot_hold_is_explained_and_nothing_is_saved) {
    char *sample = read_whole_file(HEXA_SOURCE_DIR "/examples/robots/reference.robot", NULL);
    const char *path = scratch_text(
        "a.robot", sample_edit(sample, (const char *const[]){"name ref", "name r\1", NULL}));
    free(sample);
    hexa_model *model = NULL;
    const hexa_mechanism *mechanism = NULL;
    assert_ok(hexa_model_import(path, NULL, &model));
    assert_ok(hexa_model_get_mechanism(model, &mechanism));
    assert_true(hexa_urdf_save(model, scratch_path("out")) != HEXA_OK);
    assert_contains(hexa_error_message(), "control character");
    assert_true(hexa_mjcf_save(mechanism, scratch_path("out")) != HEXA_OK);
    assert_true(fopen(scratch_path("out"), "r") == NULL);
    hexa_model_destroy(model);
}
