// Writes a gait as C. Every field is set by name, so that the source outlives a def that grows.
#include "base/check.h"
#include "io/file.h"
#include "io/gait/fields.h"
#include "io/text.h"

static const char FILL_LEGS[] =
    "    for (int i = 0, k = 0; i < gait->leg_count; i++) {\n"
    "        hexa_leg_def *leg = &gait->legs[i];\n"
    "        leg->joint_count = joint_counts[i];\n"
    "        leg->foot = hexa_vec3_make(feet[i][0], feet[i][1], feet[i][2]);\n"
    "        leg->foot_radius = feet[i][3];\n"
    "        for (int j = 0; j < leg->joint_count; j++, k++) {\n"
    "            hexa_leg_joint *joint = &leg->joints[j];\n"
    "            joint->anchor = hexa_vec3_make(joints[k][0], joints[k][1], joints[k][2]);\n"
    "            joint->axis = hexa_vec3_make(joints[k][3], joints[k][4], joints[k][5]);\n"
    "            joint->lower = joints[k][6];\n"
    "            joint->upper = joints[k][7];\n"
    "            joint->max_speed = joints[k][8];\n"
    "            joint->stand = joints[k][9];\n"
    "        }\n"
    "    }\n";

static const char FILL_SERVOS[] = "    for (int k = 0; k < map->count; k++) {\n"
                                  "        hexa_servo_output *servo = &map->servos[k];\n"
                                  "        servo->channel = (int)servos[k][0];\n"
                                  "        servo->sign = (int)servos[k][1];\n"
                                  "        servo->offset = servos[k][2];\n"
                                  "        servo->center = servos[k][3];\n"
                                  "        servo->scale = servos[k][4];\n"
                                  "        servo->min = (int)servos[k][5];\n"
                                  "        servo->max = (int)servos[k][6];\n"
                                  "    }\n";

// An integer literal has no negative zero.
static void emit_numbers(hx_buffer *out, const double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        hx_buffer_text(out, i > 0 ? ", " : "");
        if (isinf(numbers[i])) {
            hx_buffer_text(out, numbers[i] < 0 ? "-HEXA_UNLIMITED" : "HEXA_UNLIMITED");
        } else {
            hx_buffer_number(out, numbers[i]);
            hx_buffer_text(out, numbers[i] == 0 && signbit(numbers[i]) ? ".0" : "");
        }
    }
}

static void begin_table(hx_buffer *out, const char *name, const char *columns, int width) {
    hx_buffer_printf(out, "    // %s\n    static const double %s[][%d] = {\n", columns, name,
                     width);
}

static void emit_row(hx_buffer *out, const double *numbers, int count) {
    hx_buffer_text(out, "        {");
    emit_numbers(out, numbers, count);
    hx_buffer_text(out, "},\n");
}

static void emit_tables(hx_buffer *out, const hexa_gait_def *def, const hexa_servo_map *map) {
    double numbers[HX_JOINT_NUMBERS];
    hx_buffer_text(out, "    static const int joint_counts[] = {");
    for (int i = 0; i < def->leg_count; i++) {
        hx_buffer_printf(out, "%s%d", i > 0 ? ", " : "", def->legs[i].joint_count);
    }
    hx_buffer_text(out, "};\n");
    begin_table(out, "joints", HX_JOINT_COLUMNS, HX_JOINT_NUMBERS);
    for (int i = 0; i < def->leg_count; i++) {
        for (int j = 0; j < def->legs[i].joint_count; j++) {
            hx_joint_numbers(&def->legs[i].joints[j], numbers);
            emit_row(out, numbers, HX_JOINT_NUMBERS);
        }
    }
    hx_buffer_text(out, "    };\n");
    begin_table(out, "feet", HX_FOOT_COLUMNS, HX_FOOT_NUMBERS);
    for (int i = 0; i < def->leg_count; i++) {
        hx_foot_numbers(&def->legs[i], numbers);
        emit_row(out, numbers, HX_FOOT_NUMBERS);
    }
    hx_buffer_text(out, "    };\n");
    begin_table(out, "servos", HX_SERVO_COLUMNS, HX_SERVO_NUMBERS);
    for (int k = 0; k < map->count; k++) {
        hx_servo_numbers(&map->servos[k], numbers);
        emit_row(out, numbers, HX_SERVO_NUMBERS);
    }
    hx_buffer_text(out, "    };\n");
}

static void emit_constant(hx_buffer *out, const char *prefix, const char *word) {
    hx_buffer_text(out, prefix);
    for (; *word; word++) {
        hx_buffer_printf(out, "%c", *word - 'a' + 'A');
    }
}

static void emit_value(hx_buffer *out, const hexa_gait_def *def, const hx_gait_field *field) {
    double numbers[HEXA_MAX_LEGS];
    int count = hx_gait_field_numbers(def, field, numbers);
    if (count > 0) {
        hx_buffer_text(out, count > 1 ? "hexa_vec3_make(" : "");
        emit_numbers(out, numbers, count);
        hx_buffer_text(out, count > 1 ? ")" : "");
    } else if (field->kind == HX_FIELD_FLAG) {
        hx_buffer_text(out, hx_gait_field_word(def, field));
    } else {
        emit_constant(out, field->kind == HX_FIELD_PATTERN ? "HEXA_PATTERN_" : "HEXA_SWING_",
                      hx_gait_field_word(def, field));
    }
}

static void emit_setting(hx_buffer *out, const hexa_gait_def *def, const hx_gait_field *field) {
    if (field->kind != HX_FIELD_BY_LEG) {
        hx_buffer_printf(out, "    gait->%s = ", field->member);
        emit_value(out, def, field);
        hx_buffer_text(out, ";\n");
        return;
    }
    double numbers[HEXA_MAX_LEGS];
    int count = hx_gait_field_numbers(def, field, numbers);
    for (int i = 0; i < count; i++) {
        hx_buffer_printf(out, "    gait->%s[%d] = ", field->member, i);
        emit_numbers(out, &numbers[i], 1);
        hx_buffer_text(out, ";\n");
    }
}

static void emit_couplings(hx_buffer *out, const hexa_gait_def *def) {
    for (int k = 0; k < def->leg_count * HEXA_MAX_LEG_JOINTS; k++) {
        int i = k / HEXA_MAX_LEG_JOINTS;
        int j = k % HEXA_MAX_LEG_JOINTS;
        const hexa_leg_joint *joint = &def->legs[i].joints[j];
        const char *const members[] = {"leader", "ratio", "offset"};
        for (int m = 0; j < def->legs[i].joint_count && joint->leader && m < 3; m++) {
            hx_buffer_printf(out, "    gait->legs[%d].joints[%d].%s = ", i, j, members[m]);
            emit_numbers(out, &(const double[]){joint->leader, joint->ratio, joint->offset}[m], 1);
            hx_buffer_text(out, ";\n");
        }
    }
}

static void emit_joint_constant(hx_buffer *out, const hexa_leg_joint *joint) {
    double numbers[HX_JOINT_NUMBERS];
    hx_joint_numbers(joint, numbers);
    hx_buffer_text(out, "        {{");
    emit_numbers(out, numbers, 3);
    hx_buffer_text(out, "}, {");
    emit_numbers(out, numbers + 3, 3);
    hx_buffer_text(out, "}, ");
    emit_numbers(out, numbers + 6, HX_JOINT_NUMBERS - 6);
    hx_buffer_printf(out, ", .leader = %d, ", joint->leader);
    emit_numbers(out, (const double[]){joint->ratio, joint->offset}, 2);
    hx_buffer_text(out, "},\n");
}

static void emit_leg_constant(hx_buffer *out, const hexa_leg_def *leg, int index) {
    double numbers[HX_FOOT_NUMBERS];
    hx_foot_numbers(leg, numbers);
    hx_buffer_printf(
        out, "    .legs[%d] = {.cookie = HEXA_COOKIE(hexa_leg_def), .joint_count = %d, .foot = {",
        index, leg->joint_count);
    emit_numbers(out, numbers, 3);
    hx_buffer_text(out, "}, .foot_radius = ");
    emit_numbers(out, numbers + 3, 1);
    hx_buffer_text(out, ", .joints = {\n");
    for (int j = 0; j < leg->joint_count; j++) {
        emit_joint_constant(out, &leg->joints[j]);
    }
    hx_buffer_text(out, "    }},\n");
}

static void emit_setting_constant(hx_buffer *out, const hexa_gait_def *def,
                                  const hx_gait_field *field) {
    double numbers[HEXA_MAX_LEGS];
    int count = hx_gait_field_numbers(def, field, numbers);
    hx_buffer_printf(out, "    .%s = %s", field->member, count > 1 ? "{" : "");
    if (count > 1) {
        emit_numbers(out, numbers, count);
    } else {
        emit_value(out, def, field);
    }
    hx_buffer_text(out, count > 1 ? "},\n" : ",\n");
}

// A def is larger than a small processor's stack.
static void emit_constants(hx_buffer *out, const hexa_gait_def *def, const hexa_servo_map *map,
                           const char *function) {
    hx_buffer_printf(out,
                     "\n// The same as constants, which stay in flash.\n#ifndef __cplusplus\n"
                     "const hexa_gait_def %s_gait = {\n"
                     "    .cookie = HEXA_COOKIE(hexa_gait_def),\n    .leg_count = %d,\n",
                     function, def->leg_count);
    for (int i = 0; i < def->leg_count; i++) {
        emit_leg_constant(out, &def->legs[i], i);
    }
    for (int i = 0; i < HX_GAIT_FIELD_COUNT; i++) {
        emit_setting_constant(out, def, &hx_gait_fields[i]);
    }
    hx_buffer_printf(out,
                     "};\n\nconst hexa_servo_map %s_map = {\n"
                     "    .cookie = HEXA_COOKIE(hexa_servo_map), .count = %d, .servos = {\n",
                     function, map->count);
    for (int k = 0; k < map->count; k++) {
        double numbers[HX_SERVO_NUMBERS];
        hx_servo_numbers(&map->servos[k], numbers);
        hx_buffer_text(out, "        {.channel = ");
        emit_numbers(out, numbers, HX_SERVO_NUMBERS);
        hx_buffer_text(out, "},\n");
    }
    hx_buffer_text(out, "}};\n#endif\n");
}

static hexa_status emit(hx_buffer *out, const hexa_gait_def *def, const hexa_servo_map *map,
                        const char *function) {
    HX_TRY(hx_check_gait_and_map(def, map));
    HX_TRY(hx_check_identifier("function", function));
    hexa_servo_map plain;
    if (!map) {
        HX_TRY(hexa_servo_map_from_gait(def, &plain));
        map = &plain;
    }
    hx_buffer_printf(out,
                     "// A robot's gait and servo map, written by libhexa. Metres, seconds and "
                     "radians.\n#include <hexa/servo_map.h>\n\n"
                     "void %s(hexa_gait_def *gait, hexa_servo_map *map);\n\n"
                     "void %s(hexa_gait_def *gait, hexa_servo_map *map) {\n",
                     function, function);
    emit_tables(out, def, map);
    hx_buffer_printf(out, "\n    *gait = hexa_gait_def_default();\n    gait->leg_count = %d;\n%s",
                     def->leg_count, FILL_LEGS);
    emit_couplings(out, def);
    for (int i = 0; i < HX_GAIT_FIELD_COUNT; i++) {
        emit_setting(out, def, &hx_gait_fields[i]);
    }
    hx_buffer_printf(out, "\n    *map = hexa_servo_map_default();\n    map->count = %d;\n%s}\n",
                     map->count, FILL_SERVOS);
    emit_constants(out, def, map, function);
    return HEXA_OK;
}

hexa_status hexa_gait_file_save_c(const hexa_gait_def *def, const hexa_servo_map *map,
                                  const char *function, const char *path) {
    HX_REQUIRE(path);
    hx_buffer out = {0};
    hexa_status status = emit(&out, def, map, function);
    status = status == HEXA_OK ? hx_file_write(path, &out) : status;
    hx_buffer_free(&out);
    return status;
}

hexa_status hexa_gait_file_format_c(const hexa_gait_def *def, const hexa_servo_map *map,
                                    const char *function, char *text, size_t capacity,
                                    size_t *length) {
    hx_buffer out = {0};
    hexa_status status = emit(&out, def, map, function);
    status = status == HEXA_OK ? hx_buffer_copy_out(&out, text, capacity, length) : status;
    hx_buffer_free(&out);
    return status;
}
