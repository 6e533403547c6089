// A robot as a file states it, faults and all. A reader fills it in; mending makes a mechanism of
// it.
#ifndef HEXA_MODEL_DRAFT_H
#define HEXA_MODEL_DRAFT_H

#include <hexa/urdf.h>

typedef struct hx_draft_shape {
    hexa_geometry geometry; // a mesh has vertices alone, which other shapes may share
    hexa_vec3 scale;        // of a mesh's vertices
    hexa_pose pose;         // in its link
} hx_draft_shape;

typedef struct hx_draft_link {
    const char *name;
    long line;
    hexa_mass mass; // zero if not given
    hx_draft_shape *shapes;
    int shape_count;
    hx_draft_shape *visuals; // those that could be read, of a link with no other shapes
    int visual_count;
    hexa_color color; // transparent if not given
} hx_draft_link;

typedef enum hx_draft_joint_kind {
    HX_DRAFT_FIXED,
    HX_DRAFT_REVOLUTE,
    HX_DRAFT_CONTINUOUS,
    HX_DRAFT_PRISMATIC,
    HX_DRAFT_FREE // floating, planar or spherical
} hx_draft_joint_kind;

typedef struct hx_draft_joint {
    const char *name;
    long line;
    hx_draft_joint_kind kind;
    const char *parent;
    const char *child;
    long parent_line;
    long child_line;
    hexa_pose pose;
    hexa_vec3 axis;     // not zero, for a hinge
    hexa_servo servo;   // zero where not given
    const char *mimics; // the joint that it follows, or null
    double mimic_ratio;
    double mimic_offset;
    bool has_gains; // a saved file states kp, kd and the next
    double stand;   // the angle when standing
} hx_draft_joint;

typedef struct hx_draft {
    const char *file;
    long line; // of the robot as a whole
    const char *name;
    hx_draft_link *links;
    int link_count;
    hx_draft_joint *joints;
    int joint_count;
    bool was_saved; // by hexa_urdf_save(), which states the rest
    double contact_stiffness;
    double contact_damping;
    double stance_reach;
    double stance_height;
} hx_draft;

static inline bool hx_draft_is_hinge(const hx_draft_joint *joint) {
    return joint->kind == HX_DRAFT_REVOLUTE || joint->kind == HX_DRAFT_CONTINUOUS;
}

#endif
