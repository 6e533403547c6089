// A robot file, as far as it has been read.
#ifndef HEXA_IO_ROBOT_READ_H
#define HEXA_IO_ROBOT_READ_H

#include "io/keyfile.h"
#include "legged/model.h"

// Keys that a file may leave out, for their values to follow from the robot's size.
typedef enum hx_robot_optional_key {
    HX_KEY_LINK_RADIUS = 1 << 0,
    HX_KEY_FOOT_RADIUS = 1 << 1,
    HX_KEY_CONTACT = 1 << 2,
    HX_KEY_KP = 1 << 3,
    HX_KEY_KD = 1 << 4,
    HX_KEY_MAX_TORQUE = 1 << 5,
    HX_KEY_MAX_SPEED = 1 << 6,
    HX_KEY_WIRING = 1 << 7
} hx_robot_optional_key;

typedef struct hx_wiring {
    long line; // 0 for a joint that the file does not wire
    int channel;
    int sign;
    double offset; // NaN for the standing angle
} hx_wiring;

typedef struct hx_robot_file {
    const char *path;
    char name[128];
    hexa_model_def def;
    int hip_count;
    int segment_count;
    long hip_lines[HEXA_MAX_LEGS];
    long stance_line;
    long segment_line;  // the last
    uint32_t keys_seen; // a bit for each
    unsigned given;     // hx_robot_optional_key bits
    int values_per_key; // of a servo's keys that list each segment, or 0
    long values_line;
    double bare_length; // the greatest that has no unit
    long bare_length_line;
    hexa_servo_output output; // the kind of servo
    hx_wiring wiring[HEXA_MAX_LEGS][HEXA_MAX_LEG_JOINTS];
} hx_robot_file;

// Takes one line into an hx_robot_file.
hexa_status hx_robot_file_take(void *context, const hx_key_line *line);

// As hexa_model_parse(). A `mass` over 0 is the whole robot's, and the file's are scaled to it.
hexa_status hx_robot_file_parse(const void *bytes, size_t size, const char *name, double mass,
                                hexa_model **model);

#endif
