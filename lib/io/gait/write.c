// Writes a gait file. The count of legs comes first and their feet last, so that a file that was
// cut short is refused.
#include "base/check.h"
#include "io/file.h"
#include "io/gait/fields.h"
#include "io/keyfile.h"

static void write_settings(hx_buffer *out, const hexa_gait_def *def) {
    for (int i = 0; i < HX_GAIT_FIELD_COUNT; i++) {
        const hx_gait_field *field = &hx_gait_fields[i];
        double numbers[HEXA_MAX_LEGS];
        int count = hx_gait_field_numbers(def, field, numbers);
        if (count > 0) {
            hx_key_write(out, field->key, numbers, count);
        } else {
            hx_buffer_printf(out, "%s %s\n", field->key, hx_gait_field_word(def, field));
        }
    }
}

static void write_servos(hx_buffer *out, const hexa_servo_map *map) {
    hx_buffer_text(out, "\n# servo: number, " HX_SERVO_COLUMNS "\n");
    for (int i = 0; i < map->count; i++) {
        double numbers[1 + HX_SERVO_NUMBERS] = {i};
        hx_servo_numbers(&map->servos[i], numbers + 1);
        hx_key_write(out, "servo", numbers, 1 + HX_SERVO_NUMBERS);
    }
}

static void write_legs(hx_buffer *out, const hexa_gait_def *def) {
    hx_buffer_text(out, "\n# joint: leg, joint, " HX_JOINT_COLUMNS "\n"
                        "# foot: leg, " HX_FOOT_COLUMNS "\n");
    for (int i = 0; i < def->leg_count; i++) {
        double numbers[2 + HX_JOINT_NUMBERS] = {i};
        for (int j = 0; j < def->legs[i].joint_count; j++) {
            numbers[1] = j;
            hx_joint_numbers(&def->legs[i].joints[j], numbers + 2);
            hx_key_write(out, "joint", numbers, 2 + HX_JOINT_NUMBERS);
            const hexa_leg_joint *joint = &def->legs[i].joints[j];
            if (joint->leader) {
                hx_key_write(out, "coupling",
                             (const double[]){i, j, joint->leader - 1, joint->ratio, joint->offset},
                             5);
            }
        }
        hx_foot_numbers(&def->legs[i], numbers + 1);
        hx_key_write(out, "foot", numbers, 1 + HX_FOOT_NUMBERS);
    }
}

static hexa_status write_gait(hx_buffer *out, const hexa_gait_def *def, const hexa_servo_map *map) {
    HX_TRY(hx_check_gait_and_map(def, map));
    hx_buffer_printf(out, "%s %d\n# Metres, seconds and radians.\nlegs %d\n", HX_GAIT_FILE_NAME,
                     HX_GAIT_FILE_VERSION, def->leg_count);
    write_settings(out, def);
    if (map) {
        write_servos(out, map);
    }
    write_legs(out, def);
    return HEXA_OK;
}

hexa_status hexa_gait_file_save(const hexa_gait_def *def, const hexa_servo_map *map,
                                const char *path) {
    HX_REQUIRE(path);
    hx_buffer out = {0};
    hexa_status status = write_gait(&out, def, map);
    status = status == HEXA_OK ? hx_file_write(path, &out) : status;
    hx_buffer_free(&out);
    return status;
}

hexa_status hexa_gait_file_format(const hexa_gait_def *def, const hexa_servo_map *map, char *text,
                                  size_t capacity, size_t *length) {
    hx_buffer out = {0};
    hexa_status status = write_gait(&out, def, map);
    status = status == HEXA_OK ? hx_buffer_copy_out(&out, text, capacity, length) : status;
    hx_buffer_free(&out);
    return status;
}
