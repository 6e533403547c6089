// The expected values are those that Python and ROS's xacro give.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/load/loaded.h"

TestSuite(xacro, .fini = loaded_clean_up);

static char expanded[8192];

static const char *file_of(const char *name, const char *body) {
    hx_buffer text = {0};
    hx_buffer_printf(&text, "<robot xmlns:xacro='http://www.ros.org/wiki/xacro'>%s</robot>", body);
    const char *path = scratch_text(name, text.data);
    hx_buffer_free(&text);
    return path;
}

static hexa_status expand(const char *body, const hexa_load_def *def) {
    return hexa_xacro_format(file_of("src/own/urdf/main.xacro", body), def, expanded,
                             sizeof expanded, NULL);
}

static void assert_gives(const char *body, const char *part) {
    assert_ok(expand(body, NULL));
    assert_contains(expanded, part);
}

static hexa_status evaluate(const char *expression) {
    char body[512];
    (void)snprintf(body, sizeof body, "<v>${%s}</v>", expression);
    return expand(body, NULL);
}

static void assert_values(const char *const (*cases)[2], int count) {
    for (int i = 0; i < count; i++) {
        char wanted[256];
        (void)snprintf(wanted, sizeof wanted, "<v>%s</v>", cases[i][1]);
        assert_ok(evaluate(cases[i][0]));
        assert_contains(expanded, wanted);
    }
}

Test(xacro, numbers_behave_as_in_python) {
    static const char *const cases[][2] = {{"1 + 2 * 3", "7"},
                                           {"1 / 2", "0.5"},
                                           {"4 / 2", "2.0"},
                                           {"-7 // 2", "-4"},
                                           {"-7 % 3", "2"},
                                           {"-2 ** 2", "-4"},
                                           {"2 ** -1", "0.5"},
                                           {"2 ** 3 ** 2", "512"},
                                           {"0.1 + 0.2", "0.30000000000000004"},
                                           {"1e-5", "1e-05"},
                                           {"1e16", "1e+16"},
                                           {"degrees(pi)", "180.0"},
                                           {"math.floor(-1.5)", "-2"},
                                           {"atan2(0, 1)", "0.0"},
                                           {"round(2.5)", "2"},
                                           {"round(1.256, 2)", "1.26"},
                                           {"int('3') + int(-1.9)", "2"},
                                           {"float('2')", "2.0"},
                                           {"abs(-3)", "3"},
                                           {"max(1, 2.5) + min([4, 3])", "5.5"},
                                           {"True + 1", "2"},
                                           {"1 &lt; 2 &lt; 2", "False"},
                                           {"0 or 5", "5"},
                                           {"0 and 1 / 0", "0"},
                                           {"1 if not [] else 1 / 0", "1"},
                                           {"None is None", "True"},
                                           {"isinstance(1.0, float)", "True"},
                                           {"bool('')", "False"}};
    assert_values(cases, HX_COUNT_OF(cases));
}

Test(xacro, strings_and_collections_behave_as_in_python) {
    static const char *const cases[][2] = {{"'ab' * 2 + u'c'", "ababc"},
                                           {"'hexapod'[1:-3]", "exa"},
                                           {"[1, 2, 3][::-1]", "[3, 2, 1]"},
                                           {"'left' in 'front_left'", "True"},
                                           {"2 not in (1, 3)", "True"},
                                           {"'-'.join('a b  c'.split())", "a-b-c"},
                                           {"' Ab '.strip().upper().replace('B', 'x')", "Ax"},
                                           {"'leg_1'.startswith('leg')", "True"},
                                           {"'%s_%02d %.2f' % ('a', 3, 0.5)", "a_03 0.50"},
                                           {"[x * x for x in range(4) if x]", "[1, 4, 9]"},
                                           {"dict(a=1, b=2)['b']", "2"},
                                           {"dict(a=1).get('z', 7)", "7"},
                                           {"list(dict(a=1).items())", "[('a', 1)]"},
                                           {"sum(map(float, '1 2'.split(' ')))", "3.0"},
                                           {"python.sorted([2, 3, 1], reverse=True)", "[3, 2, 1]"},
                                           {"list(zip([1], 'a'))", "[(1, 'a')]"},
                                           {"list(enumerate('a'))", "[(0, 'a')]"},
                                           {"len('héé')", "3"},
                                           {"all([1, 0]) or any([0, 1])", "True"},
                                           {"[1, 2].pop()", "2"},
                                           {"[4, 5].index(5)", "1"},
                                           {"xacro.tokenize('a,b; c')", "['a', 'b', 'c']"},
                                           {"str(1.0) + repr('a')", "1.0'a'"}};
    assert_values(cases, HX_COUNT_OF(cases));
}

Test(xacro, no_code_is_run) {
    static const char *const refused[] = {
        "__import__('os')", "open('f')",   "''.__class__", "eval('1')",
        "(lambda: 1)()",    "1 +",         "1 / 0",        "[1][1]",
        "'a' + 1",          "dict()['a']", "sqrt(-1)",     "xacro.fatal('no')"};
    for (int i = 0; i < HX_COUNT_OF(refused); i++) {
        assert_fails(evaluate(refused[i]), HEXA_ERROR_FORMAT, "main.xacro:1");
    }
}

Test(xacro, properties_are_lazy_and_scoped) {
    assert_gives("<xacro:property name='a' value='${b + 1}'/><xacro:property name='b' "
                 "value='2'/><v>${a} $${a}</v>",
                 "<v>3 ${a}</v>");
    assert_gives(
        "<xacro:property name='a' value='1'/><xacro:property name='a' default='2'/><v>${a}</v>",
        "<v>1</v>");
    assert_gives("<xacro:macro name='m'><xacro:property name='a' value='5' "
                 "scope='parent'/></xacro:macro><xacro:m/><v>${a}</v>",
                 "<v>5</v>");
    assert_fails(expand("<xacro:macro name='m'><xacro:property name='a' "
                        "value='5'/></xacro:macro><xacro:m/>${a}",
                        NULL),
                 HEXA_ERROR_FORMAT, "\"a\" is not defined");
    assert_fails(expand("<xacro:property name='a' value='${a}'/>${a}", NULL), HEXA_ERROR_FORMAT,
                 "defined by itself");
}

Test(xacro, macros_take_defaults_and_blocks) {
    assert_gives("<xacro:property name='c' value='9'/>"
                 "<xacro:macro name='m' params=\"a b:='x y' c:=^ d:=^|4\"><v>${a} ${b} ${c} "
                 "${d}</v></xacro:macro><xacro:m a='1'/>",
                 "<v>1 x y 9 4</v>");
    assert_gives("<xacro:macro name='m' params='*one **many'><xacro:insert_block "
                 "name='many'/><xacro:insert_block name='one'/></xacro:macro>"
                 "<xacro:call macro='m'><p/><wrapper><q/></wrapper></xacro:call>",
                 "<q/>\n  <p/>");
    assert_gives("<xacro:element xacro:name='e${1}'><xacro:attribute name='k' "
                 "value='&lt;'/></xacro:element>",
                 "<e1 k=\"&#60;\"/>");
    assert_gives("<macro name='old' params='a'><v>${a}</v></macro><old a='2'/>", "<v>2</v>");
}

Test(xacro, arguments_choose_what_is_made) {
    hexa_load_def def = hexa_load_def_default();
    def.arguments = &(hexa_xacro_argument){"hand", "false"};
    def.argument_count = 1;
    assert_equal(loaded_info(loaded_file(SAMPLE_ARM, NULL)).joint_count, 9);
    assert_equal(loaded_info(loaded_file(SAMPLE_ARM, &def)).joint_count, 7);
    assert_fails(expand("<xacro:arg name='n'/>$(arg n)", NULL), HEXA_ERROR_FORMAT,
                 "has no default");
    assert_fails(expand("<xacro:if value='maybe'/>", NULL), HEXA_ERROR_FORMAT,
                 "neither true nor false");
    assert_gives("<xacro:unless value='0'><v>$(optenv HEXA_UNSET a b)</v></xacro:unless>",
                 "<v>a b</v>");
}

Test(xacro, includes_come_from_packages_namespaces_and_patterns) {
    scratch_text("src/elsewhere/package.xml", "<package><name>parts</name></package>");
    file_of("src/elsewhere/a.xacro", "<xacro:property name='p' value='3'/><xacro:macro name='m' "
                                     "params='x'><v>${p} ${x}</v></xacro:macro>");
    assert_gives("<xacro:include filename='$(find parts)/a.xacro' ns='n'/>"
                 "<xacro:macro name='outer' params='y'><xacro:n.m x='${y + n.p + "
                 "p}'/></xacro:macro><xacro:outer y='1'/>",
                 "<v>3 7</v>");
    assert_gives("<xacro:include filename='../../elsewhere/*.xacro'/><xacro:m x='0'/>",
                 "<v>3 0</v>");
    assert_gives("<v>$(find gone)/a.stl</v>", "<v>package://gone/a.stl</v>");
    assert_fails(expand("<xacro:include filename='$(find gone)/a.xacro'/>", NULL), HEXA_ERROR_IO,
                 "package that was not found");
}

Test(xacro, an_error_gives_the_file_the_line_and_the_macro) {
    file_of("src/own/urdf/leg.xacro", "\n<xacro:macro name='leg'>\n<v>${length}</v></xacro:macro>");
    assert_fails(expand("<xacro:include filename='leg.xacro'/><xacro:leg/>", NULL),
                 HEXA_ERROR_FORMAT, "length");
    assert_contains(hexa_error_last()->file, "leg.xacro");
    assert_equal(hexa_error_last()->line, 3);
    assert_contains(hexa_error_last()->macro, "leg");
}

Test(xacro, depth_time_and_size_are_bounded) {
    assert_fails(expand("<xacro:macro name='m'><xacro:m/></xacro:macro><xacro:m/>", NULL),
                 HEXA_ERROR_LIMIT, "limit");
    assert_fails(expand("<xacro:include filename='main.xacro'/>", NULL), HEXA_ERROR_LIMIT, "limit");
    assert_fails(evaluate("'a' * 10**9"), HEXA_ERROR_LIMIT, "limit");
    assert_fails(evaluate("range(10**9)"), HEXA_ERROR_LIMIT, "limit");
    assert_fails(expand("<xacro:macro name='m' params='n'><xacro:if value='${n > 0}'>"
                        "<xacro:m n='${n - 1}'/><xacro:m n='${n - "
                        "1}'/></xacro:if></xacro:macro><xacro:m n='60'/>",
                        NULL),
                 HEXA_ERROR_LIMIT, "limit");
}

#ifdef HEXA_HAS_YAML
Test(xacro, yaml_gives_typed_values_anchors_and_units) {
    scratch_text("src/own/urdf/arm.yaml",
                 "base: &base {effort: 150.0, on_rails: yes}\nwrist:\n  <<: *base\n  stop: "
                 "!degrees 180\n  names: [a, '1', 2]\n");
    assert_gives(
        "<xacro:property name='y' value=\"${xacro.load_yaml('arm.yaml')}\"/>"
        "<v>${y['wrist']['effort']} ${y.wrist.on_rails} ${y.wrist.stop == pi} ${y.wrist.names}</v>",
        "<v>150.0 True True ['a', '1', 2]</v>");
    scratch_text("src/own/urdf/bad.yaml", "a: [1\n");
    assert_fails(evaluate("load_yaml('bad.yaml')"), HEXA_ERROR_FORMAT, "bad.yaml");
    scratch_text("src/own/urdf/code.yaml", "a: !!python/name:os.system x\n");
    assert_fails(evaluate("load_yaml('code.yaml')"), HEXA_ERROR_FORMAT, "code.yaml");
}
#endif
