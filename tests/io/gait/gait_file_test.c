#include <hexa/gait_file.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gait/robots.h"
#include "support/files.h"

#define ROOM 32768

static hexa_status parse(const char *text, hexa_gait_def *def, hexa_servo_map *map) {
    return hexa_gait_file_parse(text, strlen(text), "a.gait", def, map);
}

// No setting is left at its default.
static hexa_gait_def odd_gait(uint64_t *seed, int legs, int joints) {
    hexa_gait_def def = random_robot(seed, legs, joints, 1.7);
    def.legs[1].joints[0].lower = -HEXA_UNLIMITED;
    def.legs[1].joints[0].max_speed = HEXA_UNLIMITED;
    def.pattern = HEXA_PATTERN_CUSTOM;
    assert_ok(hexa_pattern_get_table(HEXA_PATTERN_WAVE, legs, &def.table));
    def.step = (hexa_step_style){HEXA_SWING_TRIANGLE, 0.7, 0.03, HEXA_UNLIMITED, 0.2};
    def.acceleration = 1.0 / 3;
    def.pose_limits.acceleration = 0.07;
    def.start_seated = true;
    def.reflexes = (hexa_reflexes){false, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.008, 0.009};
    return def;
}

static hexa_servo_map odd_map(const hexa_gait_def *def) {
    hexa_servo_map map;
    assert_ok(hexa_servo_map_from_gait(def, &map));
    map.servos[2] = hexa_servo_output_ticks(200, 4096, 2 * HEXA_PI);
    map.servos[2].sign = -1;
    return map;
}

#define assert_same(a, b, member) assert_equal(memcmp(&(a)->member, &(b)->member, size), 0)

static void assert_same_gait(const hexa_gait_def *a, const hexa_gait_def *b) {
    assert_equal(a->leg_count, b->leg_count);
    for (int i = 0; i < a->leg_count; i++) {
        assert_equal(a->legs[i].joint_count, b->legs[i].joint_count);
        size_t size = (size_t)a->legs[i].joint_count * sizeof(hexa_leg_joint);
        assert_same(a, b, legs[i].joints);
        assert_vec3_near(a->legs[i].foot, b->legs[i].foot, 0);
        assert_near(a->legs[i].foot_radius, b->legs[i].foot_radius, 0);
        assert_near(a->table.lift_off[i], b->table.lift_off[i], 0);
    }
    assert_vec3_near(a->center_of_mass, b->center_of_mass, 0);
    assert_true(a->pattern == b->pattern && a->step.swing == b->step.swing);
    assert_true(a->start_seated == b->start_seated && a->reflexes.enabled == b->reflexes.enabled);
    assert_true(a->table.duty == b->table.duty && a->acceleration == b->acceleration);
    assert_near(a->sit_depth, b->sit_depth, 0);
    size_t size = 4 * sizeof(double);
    assert_same(a, b, step.swing_time);
    assert_same(a, b, pose_limits);
    size = 7 * sizeof(double);
    assert_same(a, b, reflexes.probe_depth);
}

Test(gait_file, any_gait_reads_back_bit_for_bit) {
    uint64_t seed = 5;
    for (int i = 0; i < 8; i++) {
        hexa_gait_def def = odd_gait(&seed, 6 + 2 * (i % 2), 3 + i / 2);
        hexa_servo_map map = odd_map(&def);
        assert_ok(hexa_gait_file_save(&def, &map, scratch_path("a.gait")));
        hexa_gait_def read = hexa_gait_def_default();
        hexa_servo_map read_map = hexa_servo_map_default();
        assert_ok(hexa_gait_file_load(scratch_path("a.gait"), &read, &read_map));
        assert_same_gait(&read, &def);
        assert_equal(read_map.count, map.count);
        size_t size = (size_t)map.count * sizeof(hexa_servo_output);
        assert_same(&read_map, &map, servos);
    }
}

Test(gait_file, a_short_file_changes_only_what_it_names) {
    uint64_t seed = 6;
    hexa_gait_def def = odd_gait(&seed, 8, 4);
    hexa_gait_def expected = def;
    hexa_servo_map map = odd_map(&def);
    assert_ok(
        parse("\xEF\xBB\xBF# mine\r\nHexa-Gait 1\r\n\r\nPattern\tRIPPLE\r\nlift .05 # high\r\n"
              "reflexes on",
              &def, &map));
    expected.pattern = HEXA_PATTERN_RIPPLE;
    expected.step.lift = 0.05;
    expected.reflexes.enabled = true;
    assert_same_gait(&def, &expected);
    assert_equal(map.servos[2].channel, 200);
}

Test(gait_file, a_fault_is_named_with_its_line_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"lift -1", "a.gait:3: lift must be"},
        {"lift 0,03", "decimal point"},
        {"lift nan", "is not a number"},
        {"lift 1 2", "too many"},
        {"lfit 1", "a.gait:3: key \"lfit\""},
        {"dwell 0.1", "repeats"},
        {"pattern gallop", "must be tripod"},
        {"swing round", "smooth or triangle"},
        {"reflexes maybe", "true or false"},
        {"lift_off 0 0.5", "for each leg"},
        {"lift_off 0 .5 0 .5 0 .5 0 .5", "for each leg"},
        {"pattern custom\nlift_off 0 0 0 .5 .5 .5", "centre of mass"},
        {"legs 7", "6 or 8"},
        {"legs 6", "leg[0] has no foot"},
        {"legs 6\nfoot 0 1 0 0 0", "lacks a joint"},
        {"legs 6\nfoot 6 1 0 0 0", "a.gait:4: leg"},
        {"foot 0 1 0 0 0", "must come after"},
        {"legs 6\njoint 0 0 0 0 0 0 0 0 -1 1 6 0", "a.gait:4: axis"},
        {"servo 1 0 1 0 1500 600 500 2500", "servo[0] has no line"},
        {"servo 0 0 1 0 1500 600 500 2500", "as many as the joints"},
        {"servo 0 4 1 0 1 1 0 9\nservo 1 4 1 0 1 1 0 9", "a.gait:4: channel[1] is used twice"},
    };
    const hexa_gait_def before = hexa_gait_def_default();
    for (int i = 0; i < HX_COUNT_OF(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "hexa-gait 1\ndwell 0.2\n%s\n", cases[i][0]);
        hexa_gait_def def = before;
        assert_fails(parse(text, &def, NULL), HEXA_ERROR_FORMAT, cases[i][1]);
        assert_same_gait(&def, &before);
    }
    hexa_gait_def def = before;
    assert_fails(parse("hexa-gait 2\n", &def, NULL), HEXA_ERROR_FORMAT, "version");
    assert_fails(parse("", &def, NULL), HEXA_ERROR_FORMAT, "hexa-gait");
    assert_fails(hexa_gait_file_load(scratch_path("none"), &def, NULL), HEXA_ERROR_IO, "none");
}

Test(gait_file, a_file_cut_short_at_any_line_is_refused) {
    static char text[ROOM];
    hexa_gait_def def = hexa_gait_def_default();
    hexa_servo_map map = odd_map(&def);
    assert_ok(hexa_gait_file_format(&def, &map, text, sizeof text, NULL));
    for (char *end = strchr(strstr(text, "legs 6"), '\n'); end[1]; end = strchr(end + 1, '\n')) {
        assert_equal(hexa_gait_file_parse(text, (size_t)(end - text), NULL, &def, &map),
                     HEXA_ERROR_FORMAT);
    }
}

Test(gait_file, a_garbled_file_is_refused_or_makes_a_gait) {
    static char text[ROOM];
    uint64_t seed = 7;
    for (int i = 0; i < sweep_size(100, 5000); i++) {
        hexa_gait_def def = hexa_gait_def_default();
        hexa_servo_map map = odd_map(&def);
        size_t length = 0;
        assert_ok(hexa_gait_file_format(&def, &map, text, sizeof text, &length));
        for (int k = 0; k <= i % 3; k++) {
            text[hx_random_below(&seed, (int)length)] = "0189-.e \n#"[hx_random_below(&seed, 10)];
        }
        if (parse(text, &def, &map) == HEXA_OK) {
            hexa_gait *gait = NULL;
            assert_ok(hexa_gait_create(&def, &gait));
            hexa_gait_destroy(gait);
        } else {
            assert_contains(hexa_error_message(), "a.gait");
        }
    }
}

Test(gait_file, what_cannot_be_read_back_is_not_written) {
    hexa_gait_def def = hexa_gait_def_default();
    hexa_servo_map map = hexa_servo_map_default();
    char text[8];
    assert_fails(hexa_gait_file_format(&def, &map, text, sizeof text, NULL), HEXA_ERROR_MEMORY, "");
    assert_fails(hexa_gait_file_format_c(&def, &map, "2legs", NULL, 0, NULL), HEXA_ERROR_ARGUMENT,
                 "C identifier");
    map.count = 17;
    const char *path = scratch_text("old.gait", "old");
    assert_fails(hexa_gait_file_save(&def, &map, path), HEXA_ERROR_ARGUMENT, "as many");
    def.step.lift = NAN;
    assert_fails(hexa_gait_file_save_c(&def, NULL, "f", path), HEXA_ERROR_ARGUMENT, "lift");
    char *kept = read_whole_file(path, NULL);
    assert_equal(strcmp(kept, "old"), 0);
    free(kept);
}

// The program writes out the bytes that it fills, and those of its constants.
Test(gait_file, the_emitted_c_compiles_to_the_same_gait) {
    uint64_t seed = 8;
    hexa_gait_def def = odd_gait(&seed, 8, 5);
    def.legs[0].joints[0].axis.x = -0.0;
    hexa_servo_map map = odd_map(&def);
    assert_ok(hexa_gait_file_save_c(&def, &map, "my_robot", scratch_path("robot.c")));
    scratch_text("main.c", "#include <stdio.h>\n#include \"robot.c\"\n"
                           "struct { hexa_gait_def def; hexa_servo_map map; } both[2];\n"
                           "int main(void) { my_robot(&both[0].def, &both[0].map);\n"
                           "both[1].def = my_robot_gait; both[1].map = my_robot_map;\n"
                           "return !fwrite(both, sizeof both, 1, stdout); }\n");
    char command[4096];
    (void)snprintf(command, sizeof command,
                   "cd '%s' && s='%s' && flags='-Wall -Wextra -Wconversion -pedantic -Werror' && "
                   "c++ $flags -I\"$s/include\" -fsyntax-only -x c++ robot.c && "
                   "cc -std=c11 $flags -I\"$s/include\" -I\"$s/lib\" -ffunction-sections "
                   "-Wl,--gc-sections main.c \"$s/lib/gait/defaults.c\" "
                   "\"$s/lib/servo/servo_map.c\" \"$s/lib/gait/trig.c\" -lm && ./a.out > bytes",
                   scratch_path("."), HEXA_SOURCE_DIR);
    assert_equal(system(command), 0);
    struct filled {
        hexa_gait_def def;
        hexa_servo_map map;
    } *filled = (void *)read_whole_file(scratch_path("bytes"), NULL);
    size_t size = (size_t)map.count * sizeof(hexa_servo_output);
    for (int i = 0; i < 2; i++) {
        assert_same_gait(&filled[i].def, &def);
        assert_equal(filled[i].map.count, map.count);
        assert_same(&filled[i].map, &map, servos);
    }
    free(filled);
}

Test(gait_file, a_horns_angle_may_be_in_degrees) {
    char text[2048] = "hexa-gait 1\n";
    for (int j = 0; j < 18; j++) {
        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "servo %d %d 1 %s 1500 636 500 2500\n", j, j, j % 2 ? "-35deg" : "0.5");
    }
    hexa_gait_def def = hexa_gait_def_default();
    hexa_servo_map map;
    assert_ok(hexa_gait_file_parse(text, strlen(text), NULL, &def, &map));
    assert_near(map.servos[0].offset, 0.5, 0);
    assert_near(map.servos[1].offset, -35 * HEXA_PI / 180, 1e-15);
}
