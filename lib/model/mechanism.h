// A tree of named links on hinges, with notes on what was repaired or guessed. Start from {0}.
#ifndef HEXA_MODEL_MECHANISM_H
#define HEXA_MODEL_MECHANISM_H

#include <hexa/model.h>

#include "base/arena.h"
#include "base/array.h"

#define HX_GRAVITY 9.81 // that gains are chosen for, m/s^2

#define HX_BASE_RGB 0xE8A33DU
#define HX_LINK_RGB 0x5B6675U

// A joint whose command follows another's: ratio * leader + offset.
typedef struct hx_mimic {
    int joint;
    int leader;
    double ratio;
    double offset;
} hx_mimic;

typedef struct hx_label {
    const char *name;
    long line;
} hx_label;

static const hx_label HX_WHOLE_ROBOT = {"", 0};

// Joint i carries link i + 1.
typedef struct hx_mechanism {
    hx_arena arena; // names and shapes
    hexa_link_def links[HEXA_MAX_LINKS];
    hx_label link_labels[HEXA_MAX_LINKS];
    hx_label joint_labels[HEXA_MAX_LINKS];
    int link_count;
    hx_mimic mimics[HEXA_MAX_LINKS];
    int mimic_count;
    HX_ARRAY(hexa_note) notes;
    bool notes_lost; // memory ran out
} hx_mechanism;

void hx_mechanism_free(hx_mechanism *mechanism);

double hx_mechanism_mass(const hx_mechanism *mechanism);

// Each link's frame in the base's, at the links' own angles.
void hx_mechanism_place(const hx_mechanism *mechanism, hexa_pose poses[HEXA_MAX_LINKS]);

hexa_status hx_mechanism_find_joint(const hx_mechanism *mechanism, const char *name, int *joint);

hexa_status hx_check_mechanism_servo(const hexa_servo *servo);

// `text` and `unit` are static strings.
void hx_note(hx_mechanism *mechanism, hexa_note_topic topic, hx_label subject, const char *text);
void hx_note_value(hx_mechanism *mechanism, hexa_note_topic topic, hx_label subject,
                   const char *text, double value, const char *unit);

#endif
