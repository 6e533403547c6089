// The inside of a mechanism: named links, and notes on what was repaired or guessed.
#ifndef HEXA_MODEL_MECHANISM_H
#define HEXA_MODEL_MECHANISM_H

#include "base/array.h"
#include "collision/bounds.h"
#include "model/draft.h"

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

// A link of the file, as part of one of the mechanism's.
typedef struct hx_named_frame {
    const char *name;
    int link;
    hexa_pose pose;
} hx_named_frame;

// Start from {0}. Joint i carries link i + 1.
struct hexa_mechanism {
    hx_arena arena; // names, shapes, frames and keyframes
    const char *name;
    hexa_link_def links[HEXA_MAX_LINKS];
    hx_label link_labels[HEXA_MAX_LINKS];
    hx_label joint_labels[HEXA_MAX_LINKS];
    int link_count;
    hexa_pose pose; // of the base, at the start
    bool fixed_base;
    bool faces_x; // it has legs, and its base's frame was chosen to suit them
    hx_mimic mimics[HEXA_MAX_LINKS];
    int mimic_count;
    hx_named_frame *frames;
    int frame_count;
    hexa_keyframe *keyframes;
    int keyframe_count;
    hexa_appearance *appearance; // or null
    hx_draft *draft;             // kept for finding legs, or null
    HX_ARRAY(hexa_note) notes;
    bool notes_lost; // memory ran out
};

void hx_mechanism_free(hexa_mechanism *mechanism);

double hx_mechanism_mass(const hexa_mechanism *mechanism);

// A link's frame at an angle, in its frame at angle 0.
static inline hexa_pose hx_joint_motion(hexa_link_joint joint, hexa_vec3 axis, double angle) {
    return joint == HEXA_LINK_SLIDER
               ? hexa_pose_make(hexa_vec3_scale(axis, angle), hexa_quat_identity())
               : hexa_pose_make((hexa_vec3){0, 0, 0}, hexa_quat_from_axis_angle(axis, angle));
}

// Each link's frame in the base's, at the links' own angles.
void hx_mechanism_place(const hexa_mechanism *mechanism, hexa_pose poses[HEXA_MAX_LINKS]);

// A box about the shapes and joints of the links from `first` on, were the base at `base`.
hx_bounds hx_mechanism_bounds(const hexa_mechanism *mechanism, hexa_pose base, int first);

// A label whose strings are the mechanism's own.
hexa_status hx_mechanism_copy_label(hexa_mechanism *mechanism, hx_label label, hx_label *copy);

hexa_status hx_mechanism_find_joint(const hexa_mechanism *mechanism, const char *name, int *joint);

hexa_status hx_check_mechanism_servo(const hexa_servo *servo);

// `text` and `unit` are static strings.
void hx_note(hexa_mechanism *mechanism, hexa_note_topic topic, hx_label subject, const char *text);
void hx_note_value(hexa_mechanism *mechanism, hexa_note_topic topic, hx_label subject,
                   const char *text, double value, const char *unit);

// Of the joint that carries a link, whether gears or a servo keep it. Its leader is 0 if it has
// none.
hexa_link_coupling hx_coupling_of(const hexa_mechanism *mechanism, int link);

#endif
