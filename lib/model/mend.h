// From a draft to a mechanism: the stages, in order, and what they share. Between the stages the
// caller may add what it knows of its kind of robot.
#ifndef HEXA_MODEL_MEND_H
#define HEXA_MODEL_MEND_H

#include "collision/bounds.h"
#include "model/draft.h"
#include "model/mechanism.h"

// A link of the file, with the joint that carries it. Parents come first, and all that hangs from
// a node directly follows it.
typedef struct hx_draft_node {
    hx_draft_link *link;
    const hx_draft_joint *joint; // null for the root
    int parent;
    int end;        // one past its last descendant
    hexa_pose pose; // in the root's frame, with all angles 0
    bool moves;     // its joint is a hinge of the mechanism
    int body;       // the mechanism's link that it becomes part of
    hexa_pose in_body;
    int first_shape; // among that link's
    int shape_count;
} hx_draft_node;

typedef HX_ARRAY(hexa_vec3) hx_cloud;

typedef struct hx_mending {
    hx_draft *draft;
    const hexa_urdf_def *def;
    hx_mechanism *mechanism;
    hx_arena scratch;
    hx_cloud cloud; // for any stage's passing use
    hx_draft_node *nodes;
    int node_count;
    const hx_draft_joint *self_joint; // one that joins a link to itself, which left that link out
    int heads[HEXA_MAX_LINKS];        // the first node of each of the mechanism's links
    hexa_shape_def *shapes[HEXA_MAX_LINKS]; // each link's, while they still change

    // The mechanism's typical length, m, which guesses scale by. The caller sets it before the
    // shapes.
    double length;
} hx_mending;

void hx_mending_free(hx_mending *mending);

hexa_status hx_mend_tree(hx_mending *mending);
hexa_status hx_mend_units(hx_mending *mending);
hexa_status hx_mend_assembly(hx_mending *mending);

// Each node either starts the next link or is welded to its parent's, which must be known by then.
// The root starts the base.
void hx_mend_start_link(hx_mending *mending, int node);
void hx_mend_weld(hx_mending *mending, int index);

// `file_frame` is the root's, seen from the base.
hexa_status hx_mend_links(hx_mending *mending, hexa_pose file_frame);

// Leaves room for `spare` more shapes on each link.
hexa_status hx_mend_shapes(hx_mending *mending, int spare);

// `joint_bounds` has a box for each link, about its joints. It may be empty.
hexa_status hx_mend_masses(hx_mending *mending, const hx_bounds *joint_bounds);

// `stiffness` is the kp of a joint with no friction and no damping, N m/rad.
hexa_status hx_mend_servos(hx_mending *mending, double stiffness);

// These two wait until the links have their resting angles.
void hx_mend_mimic(hx_mending *mending, int joint);
void hx_mend_range(hx_mending *mending, int joint);

// Appends a default shape to a link.
hexa_shape_def *hx_mend_add_shape(hx_mending *mending, int body, uint32_t rgb);

// A primitive with no dimension under `least`.
hexa_geometry hx_geometry_at_least(hexa_geometry form, double least);

// Appends points of a shape's outline, for a link that is at `pose`.
hexa_status hx_cloud_add(hx_cloud *cloud, const hx_draft_shape *shape, hexa_pose pose);

// A small box or capsule around some points, no thinner than `least`. It starts from the axes
// `hint`.
hexa_shape_def hx_fit_shape(const hx_cloud *cloud, hexa_quat hint, double least);

bool hx_range_is_overridden(const hexa_urdf_def *def, const char *joint);

// The node of the link that an override names.
hexa_status hx_find_node(const hx_mending *mending, const char *field, const char *name, int *node);

// HEXA_ERROR_FORMAT about a part of the file. `field` and `reason` are static.
hexa_status hx_mend_fail(const hx_mending *mending, const char *field, hx_label subject,
                         const char *reason);

static inline const hx_draft_joint *hx_stated_joint(const hx_mending *mending, int joint) {
    return mending->nodes[mending->heads[joint + 1]].joint;
}

static inline hx_label hx_link_label(const hx_draft_link *link) {
    return (hx_label){link->name, link->line};
}

static inline hx_label hx_joint_label(const hx_draft_joint *joint) {
    return (hx_label){joint->name, joint->line};
}

static inline hx_label hx_robot_label(const hx_mending *mending) {
    return (hx_label){"", mending->draft->line};
}

#endif
