// One robot, however its file is spelt, gives one model; and a saved model loads as it was.
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/urdf/urdf_sample.h"
#include "legged/generated.h"

TestSuite(urdf_form, .fini = sample_clean_up);

static void assert_is_the_sample(const hexa_model *model) {
    assert_true(strcmp(sample_saved(model), sample_saved(sample_parse(sample_text(), NULL))) == 0);
}

Test(urdf_form, marks_line_ends_order_and_spacing_change_nothing) {
    const char *const texts[] = {
        sample_with("<?xml", "\xEF\xBB\xBF<?xml"),
        sample_with("\n", "\r\n"),
        sample_with("\n", "\r"),
        sample_with("\n", ""),
        sample_with("<?xml", "\n<!-- made -- by hand -->\n<?xml"),
        sample_with("effort=\"1.5\" velocity=\"6\"", "", "<limit",
                    "<limit velocity='6' effort='1.5'"),
        sample_with("xyz=\"", "\n\txyz = \"  ", " 0 ", " \t\n0   ", "/>", " />"),
        sample_with("\"0.04 0 0\"", "'+4E-2 -0.0 .0'"),
    };
    for (int i = 0; i < HX_COUNT_OF(texts); i++) {
        assert_is_the_sample(sample_parse(texts[i], NULL));
    }
}

Test(urdf_form, utf16_of_either_order_changes_nothing) {
    const char *text = sample_with("\"1.0\"?>", "\"1.0\" encoding=\"UTF-16\"?>", "\n", "\r\n");
    for (int form = 0; form < 4; form++) {
        bool big = form & 1;
        hx_buffer wide = {0};
        hx_buffer_append(&wide, big ? "\xFE\xFF" : "\xFF\xFE", form & 2);
        for (const char *at = text; *at; at++) {
            hx_buffer_append(&wide, big ? (char[]){0, *at} : (char[]){*at, 0}, 2);
        }
        assert_is_the_sample(sample_load(scratch_bytes("wide.urdf", wide.data, wide.size), NULL));
        hx_buffer_free(&wide);
    }
}

Test(urdf_form, names_are_kept_and_mean_nothing) {
    const char *text = sample_with("lf_", "左前 ", "tibia", "Fuß&#38;", "hip", "бедро");
    const char *saved = sample_saved(sample_load(scratch_text("mes robots/é 1.URDF", text), NULL));
    const char *const back[] = {"左前 ", "lf_", "Fuß&#38;", "tibia", "бедро", "hip", NULL};
    assert_true(strcmp(sample_edit(saved, back), sample_saved(sample_parse(sample_text(), NULL))) ==
                0);
    const char *latin1 = sample_with("lf_hip", "h\xFC"
                                               "fte");
    assert_near(sample_link(sample_parse(latin1, NULL), "hüfte").servo.upper, 1, 0);
}

// A machine may have none installed, so one is compiled, from numbers' rules alone.
static void enter_decimal_comma_locale(void) {
    const char *source = scratch_text("comma.def", "LC_NUMERIC\ndecimal_point \"<U002C>\"\n"
                                                   "thousands_sep \"\"\ngrouping -1\n"
                                                   "END LC_NUMERIC\n");
    char command[3000];
    (void)snprintf(command, sizeof command, "localedef -c -i '%s' '%s' >/dev/null 2>&1", source,
                   scratch_path("locales/comma"));
    assert_true(system(command) != -1);
    assert_equal(setenv("LOCPATH", scratch_path("locales"), 1), 0);
    if (!setlocale(LC_NUMERIC, "comma")) {
        cr_skip_test("localedef made no locale");
    }
    assert_contains(localeconv()->decimal_point, ",");
}

Test(urdf_form, a_decimal_comma_locale_changes_nothing) {
    scratch_text("a.stl",
                 "solid\nvertex 0.01 0 0.06\nvertex 0 0.01 0.06\nvertex 0 0 -0.06\nendsolid");
    const char *path =
        scratch_text("a.urdf", sample_with(SAMPLE_TIBIA, "<mesh filename='a.stl'/>"));
    const char *usual = sample_saved(sample_load(path, NULL));
    enter_decimal_comma_locale();
    assert_true(strcmp(sample_saved(sample_load(path, NULL)), usual) == 0);
}

static void assert_same_links(const hexa_model *model, const hexa_model *again) {
    hexa_multibody_def first;
    hexa_multibody_def second;
    assert_ok(hexa_model_get_multibody_def(model, &first));
    assert_ok(hexa_model_get_multibody_def(again, &second));
    assert_equal(second.link_count, first.link_count);
    for (int i = 1; i < first.link_count; i++) {
        const hexa_link_def *a = &first.links[i];
        const hexa_link_def *b = &second.links[i];
        assert_equal(b->shape_count, a->shape_count);
        assert_vec3_near(b->pose.position, a->pose.position, 1e-9);
        assert_below(angle_between(b->pose.rotation, a->pose.rotation), 1e-7);
        assert_near(b->mass.inertia.yy / a->mass.inertia.yy, 1, 1e-9);
        assert_true(b->angle == a->angle && b->servo.kp == a->servo.kp);
        for (int k = 0; k < a->shape_count; k++) {
            assert_equal(b->shapes[k].geometry.kind, a->shapes[k].geometry.kind);
            assert_near(b->shapes[k].geometry.length, a->shapes[k].geometry.length, 1e-12);
        }
    }
}

static double distance_walked(const hexa_model *model) {
    hexa_gait_velocity ahead = {0.15 * stroll_info(model).leg_length, 0, 0};
    return stroll(stroll_def(model), ahead, 2).distance;
}

// Contacts magnify a difference in the last digit, so the walks agree less than the links do.
static void assert_round_trip(const hexa_model *model) {
    const char *path = scratch_path("saved.urdf");
    assert_ok(hexa_urdf_save(model, path));
    const hexa_model *again = sample_load(path, NULL);
    assert_same_links(model, again);
    assert_equal(stroll_info(again).note_count, 0);
    assert_near(distance_walked(again) / distance_walked(model), 1, 0.01);
}

Test(urdf_form, a_saved_model_loads_as_it_was_and_needs_no_repair) {
    assert_round_trip(
        sample_parse(sample_with("ixx=\"6e-05\"", "ixx='9'", "revolute", "continuous"), NULL));
    hexa_model *reference = stroll_reference_model();
    assert_round_trip(reference);
    hexa_model_destroy(reference);
    for (int seed = 0; seed < sweep_size(3, 40); seed++) {
        generated_robot robot = generate_robot((uint64_t)seed);
        assert_round_trip(sample_parse(robot.urdf.data, NULL));
        hx_buffer_free(&robot.urdf);
    }
}

Test(urdf_form, check_urdf_accepts_a_saved_model) {
    const char *text =
        sample_with("lf_", "a &amp; &quot;b&quot; ", "velocity=\"6\"", "velocity='inf'");
    assert_check_urdf_accepts(sample_parse(text, NULL));
    assert_check_urdf_accepts(sample_parse(sample_with("revolute", "continuous"), NULL));
}

Test(urdf_form, a_short_buffer_or_a_bad_path_is_an_error) {
    const hexa_model *model = sample_parse(sample_text(), NULL);
    char text[16] = "untouched";
    assert_equal(hexa_urdf_format(model, text, sizeof text, NULL), HEXA_ERROR_MEMORY);
    assert_contains(text, "untouched");
    assert_fails(hexa_urdf_save(model, SAMPLE_URDF "/a.urdf"), HEXA_ERROR_IO, "a.urdf");
}
