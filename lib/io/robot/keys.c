// The lines of a robot file.
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include "base/check.h"
#include "base/scalar.h"
#include "io/number.h"
#include "io/robot/read.h"
#include "io/text.h"

#define MOST_BARE_ANGLE 6.3  // rad
#define MOST_BARE_LENGTH 100 // m

// What a value measures. A key's values are spelled as a string of these.
enum {
    LENGTH = 'l',
    MASS = 'm',
    ANGLE = 'a',
    PLAIN = 'n'
};

static const struct {
    char measure;
    const char *suffix;
    double per_unit; // of it in the SI unit
} UNITS[] = {{LENGTH, "m", 1},  {LENGTH, "cm", 100}, {LENGTH, "mm", 1000},         {MASS, "kg", 1},
             {MASS, "g", 1000}, {ANGLE, "rad", 1},   {ANGLE, "deg", 180 / HEXA_PI}};

// A number with no unit is in metres or radians, which is often not what was meant.
static hexa_status read_bare(hx_robot_file *file, const hx_key_line *line, int index, char measure,
                             double *value) {
    HX_TRY(hx_key_number(line, index, value));
    if (measure == LENGTH && fabs(*value) > file->bare_length) {
        file->bare_length = fabs(*value);
        file->bare_length_line = line->number;
    }
    if (measure == ANGLE && isfinite(*value) && fabs(*value) > MOST_BARE_ANGLE) {
        return hx_fail_value(
            HEXA_ERROR_FORMAT, "an angle with no unit",
            "is in radians, and this is more than a turn: write deg after it, or rad", *value);
    }
    if (measure == LENGTH && isfinite(*value) && fabs(*value) > MOST_BARE_LENGTH) {
        return hx_fail_value(HEXA_ERROR_FORMAT, "a length with no unit",
                             "is in metres, and this is too long for a robot: write mm after it",
                             *value);
    }
    return HEXA_OK;
}

static hexa_status read_value(hx_robot_file *file, const hx_key_line *line, int index, char measure,
                              double *value) {
    const char *suffix = index < line->count ? hx_number_scan(line->values[index], value) : NULL;
    for (int i = 0; suffix && i < HX_COUNT_OF(UNITS); i++) {
        if (UNITS[i].measure == measure && hx_text_same(suffix, UNITS[i].suffix) &&
            !isnan(*value)) {
            *value /= UNITS[i].per_unit;
            return HEXA_OK;
        }
    }
    return read_bare(file, line, index, measure, value);
}

static hexa_status read_values(hx_robot_file *file, const hx_key_line *line, const char *measures,
                               double *const *values) {
    int count = (int)strlen(measures);
    for (int i = 0; i < count; i++) {
        HX_TRY(read_value(file, line, i, measures[i], values[i]));
    }
    return line->count > count ? hx_key_fail(line, "has too many values") : HEXA_OK;
}

#define READ(line, measures, ...) read_values(file, line, measures, (double *const[]){__VA_ARGS__})

static hexa_status take_name(hx_robot_file *file, const hx_key_line *line) {
    size_t length = 0;
    for (int i = 0; i < line->count && length < sizeof file->name; i++) {
        length += (size_t)snprintf(file->name + length, sizeof file->name - length, "%s%s",
                                   i ? " " : "", line->values[i]);
    }
    return length > 0 && length < sizeof file->name ? HEXA_OK
                                                    : hx_key_fail(line, "needs 1 to 127 bytes");
}

static hexa_status take_torso(hx_robot_file *file, const hx_key_line *line) {
    hexa_vec3 *size = &file->def.torso_size;
    return READ(line, "lllm", &size->x, &size->y, &size->z, &file->def.torso_mass);
}

static hexa_status take_hip(hx_robot_file *file, const hx_key_line *line) {
    if (file->hip_count == HEXA_MAX_LEGS) {
        return hx_key_fail(line, "comes more than eight times");
    }
    file->hip_lines[file->hip_count] = line->number;
    hexa_hip *hip = &file->def.hips[file->hip_count++];
    file->def.leg_count = file->hip_count > 6 ? 8 : 6;
    return READ(line, "llla", &hip->position.x, &hip->position.y, &hip->position.z, &hip->heading);
}

static hexa_status take_segment(hx_robot_file *file, const hx_key_line *line) {
    if (file->segment_count == HEXA_MAX_LEG_JOINTS) {
        return hx_key_fail(line, "comes more than six times");
    }
    file->segment_line = line->number;
    hexa_segment *segment = &file->def.segments[file->segment_count++];
    file->def.segment_count += file->segment_count > file->def.segment_count;
    return READ(line, line->count > 2 ? "lmaa" : "lm", &segment->length, &segment->mass,
                &segment->servo.lower, &segment->servo.upper);
}

static hexa_status take_link_radius(hx_robot_file *file, const hx_key_line *line) {
    return READ(line, "l", &file->def.link_radius);
}

static hexa_status take_foot_radius(hx_robot_file *file, const hx_key_line *line) {
    return READ(line, "l", &file->def.foot_radius);
}

static hexa_status take_friction(hx_robot_file *file, const hx_key_line *line) {
    return READ(line, "n", &file->def.material.friction);
}

static hexa_status take_contact(hx_robot_file *file, const hx_key_line *line) {
    return READ(line, "nn", &file->def.material.stiffness, &file->def.material.damping);
}

static hexa_status take_stance(hx_robot_file *file, const hx_key_line *line) {
    file->def.stance_given = true;
    file->stance_line = line->number;
    return READ(line, "ll", &file->def.stance_reach, &file->def.stance_height);
}

// One value for every joint, or one for each segment.
static hexa_status take_servo_field(hx_robot_file *file, const hx_key_line *line, size_t offset) {
    if (line->count > 1) {
        if (line->count > HEXA_MAX_LEG_JOINTS ||
            (file->values_per_key && file->values_per_key != line->count)) {
            return hx_key_fail(line, "needs one value, or one for each segment");
        }
        file->values_per_key = line->count;
        file->values_line = line->number;
    }
    for (int j = 0; j < HEXA_MAX_LEG_JOINTS; j++) {
        hexa_servo *servo = &file->def.segments[j].servo;
        double value = 0;
        HX_TRY(hx_key_number(line, j < line->count ? j : 0, &value));
        memcpy((char *)servo + offset, &value, sizeof value);
        HX_TRY(hx_check_mechanism_servo(servo));
    }
    return HEXA_OK;
}

// From the least value to the greatest, over an angle.
static hexa_status take_servo_range(hx_robot_file *file, const hx_key_line *line) {
    hexa_servo_output *output = &file->output;
    double unused = 0;
    double travel = 0;
    HX_TRY(READ(line, "nna", &unused, &unused, &travel));
    HX_TRY(hx_key_integer(line, 0, &output->min));
    HX_TRY(hx_key_integer(line, 1, &output->max));
    HX_TRY(hx_check_positive("travel", travel));
    output->center = 0.5 * (output->min + output->max);
    output->scale = (output->max - output->min) / travel;
    hexa_servo_map map = hexa_servo_map_default();
    map.count = 1;
    map.servos[0] = *output;
    return hexa_servo_map_check(&map);
}

static hexa_status take_servo(hx_robot_file *file, const hx_key_line *line) {
    int leg = 0;
    int segment = 0;
    double unused = 0;
    hx_wiring wiring = {.line = line->number, .offset = (double)NAN};
    HX_TRY(READ(line, line->count > 4 ? "nnnna" : "nnnn", &unused, &unused, &unused, &unused,
                &wiring.offset));
    HX_TRY(hx_key_integer(line, 0, &leg));
    HX_TRY(hx_key_integer(line, 1, &segment));
    HX_TRY(hx_key_integer(line, 2, &wiring.channel));
    HX_TRY(hx_key_integer(line, 3, &wiring.sign));
    HX_TRY(hx_check_index("leg", leg, HEXA_MAX_LEGS));
    HX_TRY(hx_check_index("segment", segment, HEXA_MAX_LEG_JOINTS));
    if (file->wiring[leg][segment].line) {
        return hx_key_fail(line, "wires the same joint twice");
    }
    file->wiring[leg][segment] = wiring;
    return HEXA_OK;
}

static const struct {
    const char *name;
    hexa_status (*take)(hx_robot_file *file, const hx_key_line *line); // null for a servo's field
    size_t field;
    unsigned gives;
    bool repeats;
} KEYS[] = {
    {"name", .take = take_name},
    {"torso", .take = take_torso},
    {"hip", .take = take_hip, .repeats = true},
    {"segment", .take = take_segment, .repeats = true},
    {"link_radius", .take = take_link_radius, .gives = HX_KEY_LINK_RADIUS},
    {"foot_radius", .take = take_foot_radius, .gives = HX_KEY_FOOT_RADIUS},
    {"friction", .take = take_friction},
    {"contact", .take = take_contact, .gives = HX_KEY_CONTACT},
    {"stance", .take = take_stance},
    {"kp", .field = offsetof(hexa_servo, kp), .gives = HX_KEY_KP},
    {"kd", .field = offsetof(hexa_servo, kd), .gives = HX_KEY_KD},
    {"max_torque", .field = offsetof(hexa_servo, max_torque), .gives = HX_KEY_MAX_TORQUE},
    {"max_speed", .field = offsetof(hexa_servo, max_speed), .gives = HX_KEY_MAX_SPEED},
    {"joint_damping", .field = offsetof(hexa_servo, damping)},
    {"joint_friction", .field = offsetof(hexa_servo, friction)},
    {"servo_range", .take = take_servo_range, .gives = HX_KEY_WIRING},
    {"servo", .take = take_servo, .gives = HX_KEY_WIRING, .repeats = true},
};

hexa_status hx_robot_file_take(void *context, const hx_key_line *line) {
    hx_robot_file *file = context;
    for (int i = 0; i < HX_COUNT_OF(KEYS); i++) {
        if (!hx_text_same(line->key, KEYS[i].name)) {
            continue;
        }
        uint32_t bit = 1U << (unsigned)i;
        if (file->keys_seen & bit && !KEYS[i].repeats) {
            return hx_key_fail(line, "comes twice");
        }
        file->keys_seen |= bit;
        file->given |= KEYS[i].gives;
        HX_TRY(KEYS[i].take ? KEYS[i].take(file, line)
                            : take_servo_field(file, line, KEYS[i].field));
        return hx_check_model_def(&file->def);
    }
    return hx_key_fail(line, "is not one of a robot file's");
}
