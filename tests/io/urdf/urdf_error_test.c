// A bad file is refused with its name, its line and the cause.
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "io/urdf/urdf_sample.h"

TestSuite(urdf_error, .fini = sample_clean_up);

static void assert_refused_at(const char *text, hexa_status status, const char *cause, long line) {
    hexa_model *model = NULL;
    assert_fails(hexa_urdf_parse(text, strlen(text), "bad.urdf", NULL, &model), status, cause);
    assert_contains(hexa_error_last()->file, "bad.urdf");
    assert_equal(hexa_error_last()->line, line);
    assert_true(model == NULL);
}

// The fault is on the first line that was changed.
static void assert_edit_refused(const char *from, const char *to, const char *cause) {
    assert_refused_at(sample_with(from, to), HEXA_ERROR_FORMAT, cause,
                      sample_line_of(sample_text(), from));
}

Test(urdf_error, a_missing_or_empty_file) {
    hexa_model *model = NULL;
    assert_fails(hexa_urdf_load(scratch_path("none.urdf"), NULL, &model), HEXA_ERROR_IO,
                 "none.urdf: no such file");
    assert_fails(hexa_urdf_load(scratch_path(""), NULL, &model), HEXA_ERROR_IO, "folder");
    assert_fails(hexa_urdf_load(scratch_text("empty.urdf", ""), NULL, &model), HEXA_ERROR_FORMAT,
                 "empty.urdf");
    assert_refused_at("<svg/>", HEXA_ERROR_FORMAT, "<robot>", 1);
    assert_refused_at("\n<robot/>", HEXA_ERROR_FORMAT, "no links", 2);
}

Test(urdf_error, a_file_cut_off_anywhere) {
    const char *text = sample_text();
    for (size_t size = strstr(text, "<link") - text; size < strlen(text) - 1;
         size += sweep_size(97, 1)) {
        hexa_model *model = NULL;
        assert_fails(hexa_urdf_parse(text, size, "cut.urdf", NULL, &model), HEXA_ERROR_FORMAT,
                     "truncated");
        long lines = 1;
        for (size_t i = 0; i < size; i++) {
            lines += text[i] == '\n';
        }
        assert_equal(hexa_error_last()->line, lines);
    }
}

Test(urdf_error, a_bad_value) {
    assert_edit_refused("value=\"0.06\"", "value='nan'", "\"nan\" must be a finite number");
    assert_edit_refused("value=\"0.06\"", "value='-1'", "must not be negative");
    assert_edit_refused("value=\"0.06\"", "value='0,06'", "comma");
    assert_edit_refused("\"0.08 0 0\"", "'0.08 NaN 0'", "three finite numbers");
    assert_edit_refused("\"0.08 0 0\"", "'0.08 0'", "three finite numbers");
    assert_edit_refused("\"0.08 0 0\"", "'inf 0 0'", "finite");
    assert_edit_refused("effort=\"1.5\"", "effort='nan'", "effort");
    assert_edit_refused("radius=\"0.006\"", "radius='-0.006'", "radius");
    assert_edit_refused("\"0 1 0\"", "'0 0 0'", "axis of no length");
    assert_edit_refused("revolute", "hinge", "hinge");
    assert_edit_refused("<cylinder", "<cone", "cone");
    assert_edit_refused("</inertial>", "</inertia>", "mismatched tag");
}

Test(urdf_error, links_that_make_no_tree) {
    assert_edit_refused("<parent link=\"lm_coxa\"", "<parent link='lost'", "\"lost\" is missing");
    assert_edit_refused("<link name=\"lm_coxa\"", "<link name='lf_coxa'", "twice");
    assert_edit_refused("</robot>", "<link name='stray'/></robot>", "second root");
    assert_edit_refused("</robot>",
                        "<joint name='j' type='fixed'><parent link='lf_tibia'/>"
                        "<child link='body'/></joint></robot>",
                        "cycle");
    assert_edit_refused("</robot>",
                        "<joint name='j' type='fixed'><parent link='lf_tibia'/>"
                        "<child link='lm_tibia'/></joint></robot>",
                        "cycle");
}

Test(urdf_error, xacro_that_nothing_defines_is_named) {
    assert_edit_refused("value=\"0.06\"", "value='${mass}'", "property \"mass\" is not defined");
    assert_edit_refused("</robot>", "<xacro:leg side='left'/></robot>",
                        "macro \"leg\" is not defined");
}

Test(urdf_error, a_robot_that_cannot_walk) {
    long line = sample_line_of(sample_text(), "<robot");
    assert_refused_at(sample_with("\"lf_knee\" type=\"revolute\"", "'k' type='fixed'"),
                      HEXA_ERROR_FORMAT, "six or eight legs", line);
    assert_refused_at(sample_with("\"0.08 0 0\"", "'80 0 0'"), HEXA_ERROR_FORMAT, "millimetres",
                      line);
    assert_refused_at(sample_with("value=\"0.9\"", "value='9e8'"), HEXA_ERROR_FORMAT, "million kg",
                      line);
    assert_refused_at(
        sample_with("<mass value=\"0.9\"/>", "<origin xyz='0.1 0.06 0'/><mass value='9'/>"),
        HEXA_ERROR_FORMAT, "centre of mass", line);
    assert_refused_at(sample_without(sample_without(sample_text(), "collision"), "inertial"),
                      HEXA_ERROR_FORMAT, "no <inertial>", line);
}

static void assert_def_refused(const hexa_urdf_def *def, const char *cause) {
    hexa_model *model = NULL;
    assert_fails(hexa_urdf_load(SAMPLE_URDF, def, &model), HEXA_ERROR_ARGUMENT, cause);
    assert_true(model == NULL);
}

Test(urdf_error, a_bad_def) {
    assert_def_refused(&(hexa_urdf_def){0}, "default");
    hexa_urdf_def def = hexa_urdf_def_default();
    def.friction = NAN;
    assert_def_refused(&def, "friction");
    def = hexa_urdf_def_default();
    def.stance_height = -1;
    assert_def_refused(&def, "stance_height");
    def = hexa_urdf_def_default();
    hexa_servo_override servo = {NULL, HEXA_OVERRIDE_KP, {.kp = NAN}};
    def.servos = &servo;
    def.servo_count = 1;
    assert_def_refused(&def, "kp");
    servo = (hexa_servo_override){"elbow", HEXA_OVERRIDE_KP, {.kp = 1}};
    assert_def_refused(&def, "elbow");
    def = hexa_urdf_def_default();
    def.masses = &(hexa_mass_override){"body", {.mass = -1}};
    def.mass_count = 1;
    assert_def_refused(&def, "mass");
}

static long peak_kilobytes(void) {
    struct rusage usage;
    assert_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss;
}

static void assert_past_limit(hx_buffer text, const char *cause) {
    long before = peak_kilobytes();
    assert_refused_at(text.data, HEXA_ERROR_LIMIT, cause, 1);
    assert_below((double)(peak_kilobytes() - before), 64 * 1024);
    hx_buffer_free(&text);
}

static hx_buffer repeated(const char *start, const char *part, int count, const char *end) {
    hx_buffer text = {0};
    hx_buffer_text(&text, start);
    for (int i = 0; i < count; i++) {
        hx_buffer_text(&text, part);
    }
    hx_buffer_text(&text, end);
    return text;
}

Test(urdf_error, depth_and_counts_have_limits) {
    assert_past_limit(repeated("<robot>", "<a>", 100000, ""), "depth");
    assert_past_limit(repeated("<robot>", "<a/>", HEXA_MAX_URDF_ELEMENTS, "</robot>"), "number");
    assert_past_limit(repeated("<robot>", "<link/>", HEXA_MAX_URDF_PARTS + 1, "</robot>"), "links");
}

Test(urdf_error, entities_expand_only_so_far) {
    hx_buffer text = {0};
    hx_buffer_text(&text, "<!DOCTYPE robot [<!ENTITY e0 'xxxxxxxxxx'>");
    for (int i = 0; i < 40; i++) {
        hx_buffer_printf(&text, "<!ENTITY e%d '&e%d;&e%d;'>", i + 1, i, i);
    }
    hx_buffer_text(&text, "]><robot name='&e40;'/>");
    assert_past_limit(text, "entities");
    assert_past_limit(repeated("<!DOCTYPE robot [", "<!ENTITY e 'x'>", 257, "]><robot/>"),
                      "number");
    const char *modest = sample_with("<robot", "<!DOCTYPE robot [<!ENTITY m '2'>]><robot",
                                     "value=\"0.9\"", "value='&m;'");
    assert_near(stroll_info(sample_parse(modest, NULL)).mass, 2.9, 1e-12);
}

Test(urdf_error, an_external_entity_is_not_read) {
    hx_buffer start = {0};
    hx_buffer_printf(&start, "<!DOCTYPE robot [<!ENTITY more SYSTEM '%s'>]><robot",
                     scratch_text("more.xml", "<link name='body'/>"));
    const char *text = sample_with("<robot", start.data, "</robot>", "&more;</robot>");
    assert_refused_at(text, HEXA_ERROR_FORMAT, "external", sample_line_of(text, "&more;"));
    hx_buffer_free(&start);
}

Test(urdf_error, a_huge_file_is_refused_unread) {
    const char *path = scratch_text("huge.urdf", "<robot>");
    assert_equal(truncate(path, 1L << 30), 0);
    long before = peak_kilobytes();
    hexa_model *model = NULL;
    assert_fails(hexa_urdf_load(path, NULL, &model), HEXA_ERROR_LIMIT, "huge.urdf");
    assert_below((double)(peak_kilobytes() - before), 4096);
}
