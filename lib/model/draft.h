// A robot as a file states it, faults and all. A reader fills it in; mending makes a mechanism of
// it.
#ifndef HEXA_MODEL_DRAFT_H
#define HEXA_MODEL_DRAFT_H

#include <hexa/mechanism.h>

#include "base/arena.h"
#include "base/memory.h"

#define HX_MAX_ROBOT_MASS 1e6 // kg

// A part of a file: its name, and where it stands.
typedef struct hx_label {
    const char *name;
    long line;
    const char *file;  // or null
    const char *macro; // that made it, or null
} hx_label;

static const hx_label HX_WHOLE_ROBOT = {.name = ""};

typedef struct hx_mesh_part {
    hexa_geometry geometry;
    hexa_color color; // transparent if the mesh gives none
} hx_mesh_part;

// A mesh's triangles, in parts of one colour each.
typedef struct hx_mesh_surface {
    const hx_mesh_part *parts;
    int count;
} hx_mesh_surface;

typedef struct hx_draft_shape {
    hexa_geometry geometry;  // a mesh has its outline's vertices alone, which others may share
    hx_mesh_surface surface; // of a mesh, if it was kept
    hexa_vec3 scale;         // of a mesh's vertices
    hexa_pose pose;          // in its link
    hexa_color color;        // transparent if not given
    bool has_friction;
    double friction;
} hx_draft_shape;

typedef struct hx_draft_link {
    hx_label label;
    hexa_mass mass; // zero if not given
    hx_draft_shape *shapes;
    int shape_count;
    hx_draft_shape *visuals; // that could be read; unless asked for, only where it has no shapes
    int visual_count;
    bool lacks_visual; // one could not be read
    bool stood_in;     // its visuals have become its shapes
    bool made_up;      // by the reader, to carry a joint
    hexa_color color;  // transparent if not given
} hx_draft_link;

typedef enum hx_draft_joint_kind {
    HX_DRAFT_FIXED,
    HX_DRAFT_REVOLUTE,
    HX_DRAFT_CONTINUOUS,
    HX_DRAFT_PRISMATIC,
    HX_DRAFT_FLOATING,
    HX_DRAFT_PLANAR,
    HX_DRAFT_BALL
} hx_draft_joint_kind;

typedef struct hx_draft_joint {
    hx_label label;
    hx_draft_joint_kind kind;
    hx_label parent;
    hx_label child;
    hexa_pose pose;
    hexa_vec3 axis;   // not zero, for a hinge
    hexa_servo servo; // zero where not given
    unsigned gains;   // HEXA_OVERRIDE_KP and HEXA_OVERRIDE_KD, if they are stated
    double rotor_inertia;
    const char *mimics; // the joint that it follows, or null
    double mimic_ratio;
    double mimic_offset;
    double stand; // the angle at the start
} hx_draft_joint;

// What a reader left out.
typedef struct hx_draft_note {
    hexa_note_topic topic;
    hx_label subject;
    const char *text; // static
    struct hx_draft_note *next;
} hx_draft_note;

typedef struct hx_draft_keyframe {
    const char *name;
    bool has_pose;
    hexa_pose pose; // of a floating base
    double *angles; // for each of the draft's joints
} hx_draft_keyframe;

// Start from {0}.
typedef struct hx_draft {
    hx_arena arena; // owns all of it
    hx_label label; // of the robot as a whole
    hx_draft_link *links;
    int link_count;
    hx_draft_joint *joints;
    int joint_count;
    hx_draft_keyframe *keyframes;
    int keyframe_count;
    hx_draft_note *first_note;
    hx_draft_note *last_note;
    bool faces_x;   // it was saved from a model
    bool was_saved; // by hexa_urdf_save(), which states the rest
    double friction;
    double contact_stiffness;
    double contact_damping;
    double stance_reach;
    double stance_height;
    hexa_foot_override feet[HEXA_MAX_LEGS];
    int foot_count;
} hx_draft;

// `text` is static, and the subject's strings must last as long as the draft.
hexa_status hx_draft_add_note(hx_draft *draft, hexa_note_topic topic, hx_label subject,
                              const char *text);

// A draft that mending may change. It borrows names and meshes, and the rest is in `arena`.
hexa_status hx_draft_copy(const hx_draft *draft, hx_arena *arena, hx_draft **copy);

// A copy of a mesh in `arena`. A mirrored one is wound the other way, so that it still faces
// outward.
hexa_status hx_scale_mesh(hx_arena *arena, const hexa_geometry *mesh, hexa_vec3 scale,
                          hexa_geometry *scaled);

// Frees one that hx_allocate() made. Takes null.
void hx_draft_destroy(hx_draft *draft);

// Adds a label's file, line and macro to the cause of a failed `status`.
hexa_status hx_at_label(hexa_status status, hx_label label);

// HEXA_ERROR_FORMAT about a part of the file. `field` and `reason` are static.
static inline hexa_status hx_fail_at(const char *field, hx_label subject, const char *reason) {
    hx_at_label(hx_with_name(hx_fail(HEXA_ERROR_FORMAT, field, reason), subject.name), subject);
    return HEXA_ERROR_FORMAT;
}

static inline hx_label hx_renamed(hx_label label, const char *name) {
    label.name = name;
    return label;
}

static inline hx_label hx_robot_label(const hx_draft *draft) {
    return hx_renamed(draft->label, "");
}

static inline bool hx_draft_is_hinge(const hx_draft_joint *joint) {
    return joint->kind == HX_DRAFT_REVOLUTE || joint->kind == HX_DRAFT_CONTINUOUS;
}

static inline bool hx_draft_has_axis(const hx_draft_joint *joint) {
    return hx_draft_is_hinge(joint) || joint->kind == HX_DRAFT_PRISMATIC;
}

// ---- load_def.c

hexa_status hx_check_load_def(const hexa_load_def *def);

#endif
