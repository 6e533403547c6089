// The settings of a gait, as its file and its C name them.
#ifndef HEXA_IO_GAIT_FIELDS_H
#define HEXA_IO_GAIT_FIELDS_H

#include <hexa/gait_file.h>

#define HX_GAIT_FILE_NAME "hexa-gait"
#define HX_GAIT_FILE_VERSION 1

#define HX_GAIT_FIELD_COUNT 26

// The numbers of a joint, a foot and a servo, in the order in which they are written.
#define HX_JOINT_NUMBERS 10
#define HX_FOOT_NUMBERS 4
#define HX_SERVO_NUMBERS 7
#define HX_JOINT_COLUMNS "anchor x y z, axis x y z, lower, upper, max_speed, stand"
#define HX_FOOT_COLUMNS "x y z, radius"
#define HX_SERVO_COLUMNS "channel, sign, offset, center, scale, min, max"

typedef enum hx_gait_field_kind {
    HX_FIELD_NUMBER,
    HX_FIELD_LENGTH,
    HX_FIELD_VECTOR,
    HX_FIELD_BY_LEG, // a number for each leg
    HX_FIELD_FLAG,
    HX_FIELD_PATTERN,
    HX_FIELD_SWING
} hx_gait_field_kind;

typedef struct hx_gait_field {
    const char *key;
    const char *member; // of hexa_gait_def
    size_t offset;
    hx_gait_field_kind kind;
} hx_gait_field;

extern const hx_gait_field hx_gait_fields[HX_GAIT_FIELD_COUNT];

// Copies out a field's numbers and counts them. A field that is a word has none.
int hx_gait_field_numbers(const hexa_gait_def *def, const hx_gait_field *field,
                          double numbers[HEXA_MAX_LEGS]);

// The value of a field that is a word.
const char *hx_gait_field_word(const hexa_gait_def *def, const hx_gait_field *field);

const char *hx_swing_name(hexa_swing swing);

void hx_joint_numbers(const hexa_leg_joint *joint, double numbers[HX_JOINT_NUMBERS]);
void hx_foot_numbers(const hexa_leg_def *leg, double numbers[HX_FOOT_NUMBERS]);
void hx_servo_numbers(const hexa_servo_output *servo, double numbers[HX_SERVO_NUMBERS]);

// Refuses a def that makes no gait, and a map, unless it is null, that does not suit it.
hexa_status hx_check_gait_and_map(const hexa_gait_def *def, const hexa_servo_map *map);

#endif
