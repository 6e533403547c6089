// Robot files: dimensions as text.
#include <string.h>

#include "io/urdf/urdf_sample.h"

#define HEADER "hexa-robot 1\n"

TestSuite(robot_file, .fini = sample_clean_up);

static hexa_model *parse(const char *text) {
    hexa_model *model = NULL;
    assert_ok(hexa_model_parse(text, strlen(text), "my.robot", &model));
    return model;
}

Test(robot_file, the_sample_is_the_reference_robot) {
    hexa_model *loaded;
    assert_ok(hexa_model_load(HEXA_SOURCE_DIR "/examples/robots/reference.robot", &loaded));
    hexa_model *made = stroll_reference_model();
    assert_near(stroll_info(loaded).mass, stroll_info(made).mass, 1e-12);
    hexa_gait_velocity arc = {0.05, 0, 0.1};
    assert_near(stroll(stroll_def(loaded), arc, 2).distance,
                stroll(stroll_def(made), arc, 2).distance, 1e-7);
    hexa_model_destroy(loaded);
    hexa_model_destroy(made);
}

Test(robot_file, what_is_left_out_scales_with_the_robot) {
    hexa_model *model = parse(HEADER "torso 1.2 60cm 200mm 125kg\n"
                                     "hip 0.55 0.3 0 45deg\nhip 0.2 0.3 0 80deg\n"
                                     "hip -0.2 0.3 0 100deg\nhip -0.55 0.3 0 135deg\n"
                                     "segment 0.25 6\nsegment 0.375 10\nsegment 0.65 7500g\n");
    assert_equal(stroll_info(model).leg_count, 8);
    assert_near(stroll_info(model).mass, 125 + 8 * 23.5, 1e-9);
    assert_equal(sample_notes(model, "no max_torque"), 1);
    assert_walks_every_way(model, 12);
    hexa_model_destroy(model);
}

Test(robot_file, gives_servos_by_segment_and_wires_them) {
    hexa_model *model = parse(HEADER "max_torque 1 2 3\nservo_range 0 1023 300deg\n"
                                     "servo 2 1 40 -1 10deg\n");
    assert_near(sample_link(model, "tibia_4").servo.max_torque, 3, 0);
    hexa_servo_map map;
    assert_ok(hexa_model_get_servo_map(model, &map));
    assert_true(map.servos[7].channel == 40 && map.servos[7].sign == -1);
    assert_near(map.servos[7].offset, 10 * STROLL_DEGREE, 1e-12);
    assert_near(map.servos[0].scale, 1023 / (300 * STROLL_DEGREE), 1e-9);
    hexa_model_destroy(model);
}

Test(robot_file, a_fault_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {HEADER "\nwings 2", "wings"},           {HEADER "\ntorso 0.2 0.1 0.04 -1", "torso_mass"},
        {HEADER "\ntorso 0.2 0.1 nan 1", "nan"}, {HEADER "\ntorso 0.2 0.1 4kg 1", "4kg"},
        {HEADER "\nkp 1 2", "each segment"},     {HEADER "kp 1\nkp 2", "twice"},
        {HEADER "\nhip 0 0.1 0 0", "6 or 8"},    {HEADER "\nsegment 0.1 0.1", "2 to 6"},
        {HEADER "\nstance 1 1", "reach"},        {HEADER "\nservo 0 0 5 1", "channel"},
        {"\n\nhexa-robot 2", "version"},
    };
    for (int i = 0; i < HX_COUNT_OF(cases); i++) {
        hexa_model *model = NULL;
        assert_true(hexa_model_parse(cases[i][0], strlen(cases[i][0]), "my.robot", &model) !=
                    HEXA_OK);
        assert_contains(hexa_error_message(), "my.robot:3:");
        assert_contains(hexa_error_message(), cases[i][1]);
        assert_true(model == NULL);
    }
}
