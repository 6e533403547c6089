// Models from dimensions.
#include <stddef.h>
#include <string.h>

#include "legged/stroll.h"

Test(model, the_defaults_are_the_reference_robot) {
    hexa_model *model = stroll_reference_model();
    hexa_model_info info = stroll_info(model);
    assert_equal(info.joint_count, 18);
    assert_near(info.mass, 1 + 6 * (0.05 + 0.08 + 0.06), 1e-12);
    assert_near(info.leg_length, 0.075 + 0.13, 1e-12);
    assert_near(info.base_height, 0.1, 1e-6);
    assert_near(info.body_length, 0.22, 1e-12);
    hexa_gait_def gait;
    assert_ok(hexa_model_get_gait_def(model, &gait));
    double angles[3];
    for (int j = 0; j < 3; j++) {
        angles[j] = gait.legs[1].joints[j].stand;
    }
    hexa_vec3 foot;
    assert_ok(hexa_leg_forward(&gait.legs[1], angles, &foot));
    assert_vec3_near(foot, ((hexa_vec3){0, 0.06 + 0.13, 0.01 - 0.1}), 1e-6);
    hexa_model_destroy(model);
}

Test(model, joints_go_by_name_and_number) {
    hexa_model *model = stroll_reference_model();
    int joint = -1;
    const char *name = "";
    assert_ok(hexa_model_find_joint(model, "femur_2", &joint));
    assert_equal(joint, 7);
    assert_ok(hexa_model_get_link_name(model, joint + 1, &name));
    assert_contains(name, "femur_2_link");
    assert_fails(hexa_model_find_joint(model, "wing", &joint), HEXA_ERROR_ARGUMENT, "wing");
    assert_fails(hexa_model_get_joint_name(model, 18, &name), HEXA_ERROR_ARGUMENT, "18");
    hexa_model_destroy(model);
}

static void assert_def_refused(const hexa_model_def *def, const char *cause) {
    hexa_model *model = NULL;
    assert_fails(hexa_model_create(def, &model), HEXA_ERROR_ARGUMENT, cause);
    assert_true(model == NULL);
}

#define FIELD(member, cause)                                                                       \
    { offsetof(hexa_model_def, member), cause }

Test(model, a_nan_or_negative_value_is_refused_by_name) {
    static const struct {
        size_t offset;
        const char *cause;
    } fields[] = {
        FIELD(torso_size.y, "torso_size.y"),
        FIELD(torso_mass, "torso_mass"),
        FIELD(segments[0].length, "length"),
        FIELD(segments[2].mass, "mass"),
        FIELD(segments[1].servo.kp, "kp"),
        FIELD(segments[1].servo.kd, "kd"),
        FIELD(segments[1].servo.max_torque, "max_torque"),
        FIELD(segments[1].servo.max_speed, "max_speed"),
        FIELD(segments[1].servo.damping, "damping"),
        FIELD(segments[1].servo.friction, "friction"),
        FIELD(link_radius, "link_radius"),
        FIELD(foot_radius, "foot_radius"),
        FIELD(material.friction, "friction"),
        FIELD(material.stiffness, "stiffness"),
        FIELD(material.damping, "damping"),
        FIELD(stance_reach, "stance_reach"),
        FIELD(stance_height, "stance_height"),
    };
    const double bad[] = {NAN, -0.5};
    for (int i = 0; i < 2 * HX_COUNT_OF(fields); i++) {
        hexa_model_def def = hexa_model_def_default();
        memcpy((char *)&def + fields[i / 2].offset, &bad[i % 2], sizeof(double));
        assert_def_refused(&def, fields[i / 2].cause);
    }
}

Test(model, a_layout_that_cannot_walk_is_refused) {
    assert_def_refused(&(hexa_model_def){0}, "default");
    hexa_model_def def = hexa_model_def_default();
    def.leg_count = 5;
    assert_def_refused(&def, "leg_count");
    def = hexa_model_def_default();
    def.hips[4].heading = NAN;
    assert_def_refused(&def, "heading");
    assert_equal(hexa_error_last()->index, 4);
    def.hips[4] = def.hips[1];
    assert_def_refused(&def, "anticlockwise");
    def = hexa_model_def_default();
    def.stance_given = true;
    def.stance_reach = 0.5;
    assert_def_refused(&def, "stance");
}

Test(model, eight_legs_of_four_segments_find_a_stance_and_walk) {
    hexa_model_def def = hexa_model_def_default();
    def.leg_count = 8;
    def.segment_count = 4;
    for (int i = 0; i < 8; i++) {
        double heading = (i + 0.5) * HEXA_PI / 4;
        def.hips[i] = (hexa_hip){{0.12 * cos(heading), 0.07 * sin(heading), 0}, heading};
    }
    hexa_model *model;
    assert_ok(hexa_model_create(&def, &model));
    assert_equal(stroll_info(model).joint_count, 32);
    assert_walks_every_way(model, 6);
    hexa_model_destroy(model);
}

Test(model, it_unpacks_with_its_names_notes_and_visuals) {
    hexa_model *models[2];
    static char bytes[1 << 20];
    static char texts[2][1 << 16];
    size_t size;
    assert_ok(
        hexa_model_import(HEXA_SOURCE_DIR "/examples/robots/quadruped.xml", NULL, &models[0]));
    assert_ok(hexa_model_pack(models[0], bytes, sizeof bytes, &size));
    assert_fails(hexa_model_unpack(bytes, size - 1, &models[1]), HEXA_ERROR_SNAPSHOT, "damaged");
    assert_ok(hexa_model_unpack(bytes, size, &models[1]));
    int counts[2];
    for (int i = 0; i < 2; i++) {
        hexa_multibody_def def;
        hexa_note note;
        const hexa_visual *visuals;
        assert_ok(hexa_urdf_format(models[i], texts[i], sizeof texts[i], NULL));
        assert_ok(hexa_model_get_note(models[i], 0, &note));
        assert_above((double)strlen(note.text), 10);
        assert_ok(hexa_model_get_multibody_def(models[i], &def));
        assert_ok(hexa_appearance_get_visuals(def.appearance, &visuals, &counts[i]));
        hexa_model_destroy(models[i]);
    }
    assert_equal(counts[1], counts[0]);
    assert_equal(strcmp(texts[1], texts[0]), 0);
}
