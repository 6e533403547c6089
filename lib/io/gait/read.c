// Reads a gait file into a copy of the caller's def. Each line is checked as it comes, so that an
// error names it.
#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "gait/def.h"
#include "gait/leg.h"
#include "io/gait/fields.h"
#include "io/keyfile.h"
#include "io/number.h"
#include "io/text.h"

#define HORN 3 // the place of a servo's offset on its line

// Each `_line` is where that was given, or 0.
typedef struct gait_reader {
    hexa_gait_def def;
    hexa_servo_map map;
    int leg_count;
    int lift_off_count;
    long legs_line;
    long field_lines[HX_GAIT_FIELD_COUNT];
    long joint_lines[HEXA_MAX_LEGS][HEXA_MAX_LEG_JOINTS];
    long foot_lines[HEXA_MAX_LEGS];
    long servo_lines[HEXA_MAX_GAIT_JOINTS];
    hexa_leg_def legs[HEXA_MAX_LEGS];
} gait_reader;

static hexa_status claim(const hx_key_line *line, long *given_at) {
    if (*given_at) {
        return hx_key_fail(line, "repeats what an earlier line gave");
    }
    *given_at = line->number;
    return HEXA_OK;
}

static hexa_status take_index(const hx_key_line *line, int at, const char *field, int count,
                              int *index) {
    HX_TRY(hx_key_integer(line, at, index));
    return hx_check_index(field, *index, count);
}

static bool says(const hx_key_line *line, const char *word) {
    return line->count == 1 && hx_text_same(line->values[0], word);
}

static hexa_status take_flag(const hx_key_line *line, bool *flag) {
    *flag = says(line, "true") || says(line, "on") || says(line, "yes") || says(line, "1");
    bool off = says(line, "false") || says(line, "off") || says(line, "no") || says(line, "0");
    return *flag || off ? HEXA_OK : hx_key_fail(line, "must be true or false");
}

static hexa_status take_pattern(const hx_key_line *line, hexa_pattern *pattern) {
    for (*pattern = 0; *pattern <= HEXA_PATTERN_CUSTOM; (*pattern)++) {
        if (says(line, hexa_pattern_name(*pattern))) {
            return HEXA_OK;
        }
    }
    return hx_key_fail(line, "must be tripod, tetrapod, ripple, wave, classic or custom");
}

static hexa_status take_swing(const hx_key_line *line, hexa_swing *swing) {
    *swing = says(line, hx_swing_name(HEXA_SWING_SMOOTH)) ? HEXA_SWING_SMOOTH : HEXA_SWING_TRIANGLE;
    return says(line, hx_swing_name(*swing)) ? HEXA_OK
                                             : hx_key_fail(line, "must be smooth or triangle");
}

static hexa_status take_numbers(const hx_key_line *line, void *place, int count) {
    double numbers[HEXA_MAX_LEGS];
    HX_TRY(hx_key_numbers(line, numbers, count));
    memcpy(place, numbers, (size_t)count * sizeof *numbers);
    return HEXA_OK;
}

static hexa_status take_lift_off(gait_reader *file, const hx_key_line *line) {
    if (!hx_is_leg_count(line->count)) {
        return hx_key_fail(line, "must have a value for each leg");
    }
    file->lift_off_count = line->count;
    HX_TRY(take_numbers(line, file->def.table.lift_off, line->count));
    return hx_check_pattern_table(&file->def.table, line->count);
}

static hexa_status take_field(gait_reader *file, const hx_key_line *line,
                              const hx_gait_field *field) {
    void *place = (char *)&file->def + field->offset;
    switch (field->kind) {
    case HX_FIELD_FLAG:
        return take_flag(line, place);
    case HX_FIELD_PATTERN:
        return take_pattern(line, place);
    case HX_FIELD_SWING:
        return take_swing(line, place);
    case HX_FIELD_BY_LEG:
        return take_lift_off(file, line);
    default:
        return take_numbers(line, place, field->kind == HX_FIELD_VECTOR ? 3 : 1);
    }
}

static hexa_status take_setting(gait_reader *file, const hx_key_line *line) {
    for (int i = 0; i < HX_GAIT_FIELD_COUNT; i++) {
        if (hx_text_same(line->key, hx_gait_fields[i].key)) {
            HX_TRY(claim(line, &file->field_lines[i]));
            HX_TRY(take_field(file, line, &hx_gait_fields[i]));
            return hx_check_gait_def(&file->def);
        }
    }
    return hx_key_fail(line, "is not one of a gait file");
}

static hexa_status take_leg_count(gait_reader *file, const hx_key_line *line) {
    double number = 0;
    HX_TRY(claim(line, &file->legs_line));
    HX_TRY(hx_key_numbers(line, &number, 1));
    HX_TRY(hx_key_integer(line, 0, &file->leg_count));
    return hx_check_leg_count(file->leg_count);
}

static hexa_status take_leg_index(const gait_reader *file, const hx_key_line *line, int *leg) {
    if (!file->legs_line) {
        return hx_key_fail(line, "must come after a line such as \"legs 6\"");
    }
    return take_index(line, 0, "leg", file->leg_count, leg);
}

static hexa_status take_joint(gait_reader *file, const hx_key_line *line) {
    double n[2 + HX_JOINT_NUMBERS];
    int leg = 0;
    int index = 0;
    HX_TRY(hx_key_numbers(line, n, HX_COUNT_OF(n)));
    HX_TRY(take_leg_index(file, line, &leg));
    HX_TRY(take_index(line, 1, "joint", HEXA_MAX_LEG_JOINTS, &index));
    HX_TRY(claim(line, &file->joint_lines[leg][index]));
    hexa_leg_joint *joint = &file->legs[leg].joints[index];
    *joint =
        (hexa_leg_joint){{n[2], n[3], n[4]}, {n[5], n[6], n[7]}, n[8], n[9], n[10], .stand = n[11]};
    if (index >= file->legs[leg].joint_count) {
        file->legs[leg].joint_count = index + 1;
    }
    return hx_check_leg_joint(joint);
}

static hexa_status take_coupling(gait_reader *file, const hx_key_line *line) {
    double n[5];
    int leg = 0;
    int index = 0;
    int leader = 0;
    HX_TRY(hx_key_numbers(line, n, HX_COUNT_OF(n)));
    HX_TRY(take_leg_index(file, line, &leg));
    HX_TRY(take_index(line, 1, "joint", HEXA_MAX_LEG_JOINTS, &index));
    HX_TRY(take_index(line, 2, "leader", HEXA_MAX_LEG_JOINTS, &leader));
    hexa_leg_joint *joint = &file->legs[leg].joints[index];
    if (!file->joint_lines[leg][index] || joint->leader) {
        return hx_key_fail(line, "must come once, after its joint's line");
    }
    joint->leader = leader + 1;
    joint->ratio = n[3];
    joint->offset = n[4];
    return HEXA_OK;
}

static hexa_status take_foot(gait_reader *file, const hx_key_line *line) {
    double n[1 + HX_FOOT_NUMBERS];
    int leg = 0;
    HX_TRY(hx_key_numbers(line, n, HX_COUNT_OF(n)));
    HX_TRY(take_leg_index(file, line, &leg));
    file->legs[leg].foot = (hexa_vec3){n[1], n[2], n[3]};
    file->legs[leg].foot_radius = n[4];
    return claim(line, &file->foot_lines[leg]);
}

// Kits give their horns' angles in degrees.
static hexa_status read_servo_numbers(const hx_key_line *line, double n[1 + HX_SERVO_NUMBERS]) {
    double degrees = 0;
    const char *unit = line->count > HORN ? hx_number_scan(line->values[HORN], &degrees) : NULL;
    bool in_degrees = unit && hx_text_same(unit, "deg");
    hx_key_line plain = *line;
    plain.values[HORN] = in_degrees ? "0" : line->values[HORN];
    HX_TRY(hx_key_numbers(&plain, n, 1 + HX_SERVO_NUMBERS));
    n[HORN] = in_degrees ? degrees * HEXA_PI / 180 : n[HORN];
    return HEXA_OK;
}

static hexa_status take_servo(gait_reader *file, const hx_key_line *line) {
    double n[1 + HX_SERVO_NUMBERS];
    int index = 0;
    HX_TRY(read_servo_numbers(line, n));
    HX_TRY(take_index(line, 0, "servo", HEXA_MAX_GAIT_JOINTS, &index));
    HX_TRY(claim(line, &file->servo_lines[index]));
    if (index >= file->map.count) {
        file->map.count = index + 1;
    }
    hexa_servo_output *servo = &file->map.servos[index];
    *servo = (hexa_servo_output){.offset = n[3], .center = n[4], .scale = n[5]};
    HX_TRY(hx_key_integer(line, 1, &servo->channel));
    HX_TRY(hx_key_integer(line, 2, &servo->sign));
    HX_TRY(hx_key_integer(line, 6, &servo->min));
    return hx_key_integer(line, 7, &servo->max);
}

// A value that a def may not hold is, in a file, a fault of its content.
static hexa_status blame_file(hexa_status status) {
    if (status != HEXA_ERROR_ARGUMENT) {
        return status;
    }
    hexa_error cause = *hexa_error_last();
    cause.status = HEXA_ERROR_FORMAT;
    return hx_error_restore(&cause);
}

static hexa_status take_line(void *file, const hx_key_line *line) {
    static const struct {
        const char *key;
        hexa_status (*take)(gait_reader *, const hx_key_line *);
    } parts[] = {{"legs", take_leg_count},
                 {"joint", take_joint},
                 {"coupling", take_coupling},
                 {"foot", take_foot},
                 {"servo", take_servo}};
    for (int i = 0; i < HX_COUNT_OF(parts); i++) {
        if (hx_text_same(line->key, parts[i].key)) {
            return blame_file(parts[i].take(file, line));
        }
    }
    return blame_file(take_setting(file, line));
}

static hexa_status require_line(long given_at, const char *field, int index, const char *reason) {
    return given_at ? HEXA_OK : hx_at_index(hx_fail(HEXA_ERROR_FORMAT, field, reason), index);
}

static hexa_status finish_legs(gait_reader *file, const char *name) {
    for (int i = 0; i < file->leg_count; i++) {
        hexa_status status = require_line(file->foot_lines[i], "leg", i, "has no foot line");
        for (int j = 0; status == HEXA_OK && j < file->legs[i].joint_count; j++) {
            status = require_line(file->joint_lines[i][j], "leg", i, "lacks a joint line");
        }
        HX_TRY(hx_in_file(status, name, file->legs_line));
        HX_TRY(hx_in_file(hx_check_leg(&file->legs[i]), name, file->foot_lines[i]));
        file->def.legs[i] = file->legs[i];
        file->def.leg_count = file->leg_count;
    }
    return HEXA_OK;
}

static hexa_status finish_servos(const gait_reader *file, const char *name) {
    for (int i = 0; i < file->map.count; i++) {
        HX_TRY(hx_in_file(require_line(file->servo_lines[i], "servo", i, "has no line"), name, 0));
    }
    hexa_status status = hexa_servo_map_check(&file->map);
    return status == HEXA_OK
               ? status
               : hx_in_file(status, name, file->servo_lines[hexa_error_last()->index]);
}

static hexa_status check_whole(const gait_reader *file) {
    int count = file->lift_off_count;
    HX_TRY(hx_check(count == 0 || count == file->def.leg_count, "lift_off",
                    "must have a value for each leg", count));
    return hx_check_gait_and_map(&file->def, file->map.count > 0 ? &file->map : NULL);
}

// A length that would suit the legs as millimetres, and cannot as metres, was meant as millimetres.
static hexa_status check_lengths(const gait_reader *file, const char *name) {
    const hexa_leg_def *leg = &file->def.legs[0];
    double size = hexa_vec3_distance(leg->joints[0].anchor, leg->joints[1].anchor) +
                  hexa_vec3_distance(leg->joints[1].anchor, leg->foot);
    for (int i = 0; i < HX_GAIT_FIELD_COUNT; i++) {
        double numbers[HEXA_MAX_LEGS] = {0};
        hx_gait_field_numbers(&file->def, &hx_gait_fields[i], numbers);
        if (file->field_lines[i] && hx_gait_fields[i].kind == HX_FIELD_LENGTH &&
            numbers[0] > 10 * size && numbers[0] < 2000 * size) {
            return hx_in_file(hx_fail_value(HEXA_ERROR_FORMAT, hx_gait_fields[i].key,
                                            "is in metres, and this is far longer than a leg: if "
                                            "it is in millimetres, divide it by 1000",
                                            numbers[0]),
                              name, file->field_lines[i]);
        }
    }
    return HEXA_OK;
}

static hexa_status begin(gait_reader *file, const hexa_gait_def *def) {
    HX_TRY(hx_check_gait_def(def));
    *file = (gait_reader){.def = *def, .map = hexa_servo_map_default()};
    file->map.count = 0;
    for (int i = 0; i < HEXA_MAX_LEGS; i++) {
        file->legs[i] = hexa_leg_def_default();
        file->legs[i].joint_count = HEXA_MIN_LEG_JOINTS;
    }
    return HEXA_OK;
}

static hexa_status finish(gait_reader *file, const char *name, hexa_gait_def *def,
                          hexa_servo_map *map) {
    HX_TRY(blame_file(finish_legs(file, name)));
    HX_TRY(check_lengths(file, name));
    HX_TRY(blame_file(finish_servos(file, name)));
    HX_TRY(blame_file(hx_in_file(check_whole(file), name, 0)));
    *def = file->def;
    if (map && file->map.count > 0) {
        *map = file->map;
    }
    return HEXA_OK;
}

static const hx_keyfile_format FORMAT = {HX_GAIT_FILE_NAME, HX_GAIT_FILE_VERSION, take_line, 0};

hexa_status hexa_gait_file_load(const char *path, hexa_gait_def *def, hexa_servo_map *map) {
    HX_REQUIRE(path);
    gait_reader file;
    HX_TRY(begin(&file, def));
    HX_TRY(hx_keyfile_read(&FORMAT, path, &file));
    return finish(&file, path, def, map);
}

hexa_status hexa_gait_file_parse(const void *bytes, size_t size, const char *name,
                                 hexa_gait_def *def, hexa_servo_map *map) {
    HX_REQUIRE(bytes);
    gait_reader file;
    HX_TRY(begin(&file, def));
    HX_TRY(hx_keyfile_parse(&FORMAT, bytes, size, name, &file));
    return finish(&file, name, def, map);
}
