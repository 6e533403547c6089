// The inside of a model, for the code that makes one, saves one or binds one to a world.
#ifndef HEXA_ROBOT_MODEL_H
#define HEXA_ROBOT_MODEL_H

#include <hexa/model.h>

#include "base/array.h"
#include "robot/arena.h"

#define HX_GRAVITY 9.81           // that gains and stances are chosen for, m/s^2
#define HX_REFERENCE_LENGTH 0.205 // L of the reference robot, m

// A walk that any robot should manage.
#define HX_EASY_SPEED 0.15 // leg lengths a second
#define HX_EASY_TURN 0.15  // rad/s

#define HX_TORSO_RGB 0xE8A33DU
#define HX_LEG_RGB 0x5B6675U
#define HX_FOOT_RGB 0x20242AU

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

struct hexa_model {
    hx_arena arena; // names and shapes
    hexa_model_info info;
    hexa_link_def links[HEXA_MAX_LINKS];
    hx_label link_labels[HEXA_MAX_LINKS];
    hx_label joint_labels[HEXA_MAX_LINKS];
    hexa_model_leg legs[HEXA_MAX_LEGS];
    hx_mimic mimics[HEXA_MAX_LINKS];
    int mimic_count;
    hexa_gait_def gait;
    hexa_servo_map servo_map;
    HX_ARRAY(hexa_note) notes;
    bool notes_lost; // memory ran out
};

static const hx_label HX_WHOLE_ROBOT = {"", 0};

// Makes a model with `build`, and frees it again if that fails.
hexa_status hx_model_make(hexa_status (*build)(hexa_model *model, const void *context),
                          const void *context, hexa_model **model);

// `text` and `unit` are static strings.
void hx_note(hexa_model *model, hexa_note_topic topic, hx_label subject, const char *text);
void hx_note_value(hexa_model *model, hexa_note_topic topic, hx_label subject, const char *text,
                   double value, const char *unit);

// Each link's frame in the base's, at the links' own angles.
void hx_model_place(const hexa_model *model, hexa_pose poses[HEXA_MAX_LINKS]);

// A leg as the gait sees it, standing at the links' own angles.
hexa_leg_def hx_model_describe_leg(const hexa_model *model, int leg);

// Sets the counts, the mass and the leg length in `info`, from the links and legs.
void hx_model_measure(hexa_model *model);

// Adapts the gait's steps to slow servos, and notes a robot that cannot walk at an easy pace.
hexa_status hx_model_fit_pace(hexa_model *model);

// The last step, once it stands: fills in the gait, the servo map and the rest of `info`.
hexa_status hx_model_finish(hexa_model *model);

// Where a leg comes in their order: the angle about `center` from just right of forward, 0 to 2 pi.
double hx_hip_bearing(const hexa_hip *hip, hexa_vec3 center);

hexa_status hx_check_model_servo(const hexa_servo *servo);
hexa_status hx_check_model_def(const hexa_model_def *def); // each value alone
hexa_status hx_model_build(hexa_model *model, const hexa_model_def *def);

#endif
