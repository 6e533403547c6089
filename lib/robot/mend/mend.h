// From a draft to a model that walks: the stages, in order, and what they share.
#ifndef HEXA_ROBOT_MEND_MEND_H
#define HEXA_ROBOT_MEND_MEND_H

#include "robot/draft.h"
#include "robot/model.h"

// A link of the file, with the joint that carries it. Parents come first, and all that hangs from
// a node directly follows it.
typedef struct hx_node {
    hx_draft_link *link;
    const hx_draft_joint *joint; // null for the root
    int parent;
    int end;        // one past its last descendant
    hexa_pose pose; // in the root's frame, with all angles 0
    bool moves;     // its joint is a hinge of the model
    int body;       // the model's link that it becomes part of
    hexa_pose in_body;
    int first_shape; // among that link's
    int shape_count;
} hx_node;

// A chain of hinges that may be a leg.
typedef struct hx_limb {
    int nodes[HEXA_MAX_LEG_JOINTS];
    hexa_leg_def def;      // in the root's frame
    const char *foot_note; // how the foot was found, or null if the caller placed it
    hexa_vec3 hip;
    double length; // L
} hx_limb;

typedef HX_ARRAY(hexa_vec3) hx_cloud;

typedef struct hx_mending {
    hx_draft *draft;
    const hexa_urdf_def *def;
    hexa_model *model;
    hx_arena scratch;
    hx_cloud cloud; // for any stage's passing use
    hx_node *nodes;
    int node_count;
    const hx_draft_joint *self_joint; // one that joins a link to itself, which left that link out
    hx_limb legs[HEXA_MAX_LEGS];
    int leg_count;
    int heads[HEXA_MAX_LINKS];              // the first node of each of the model's links
    hexa_shape_def *shapes[HEXA_MAX_LINKS]; // each link's, while they still change
} hx_mending;

hexa_status hx_mend_tree(hx_mending *mending);
hexa_status hx_mend_units(hx_mending *mending);
hexa_status hx_mend_assembly(hx_mending *mending);
hexa_status hx_mend_legs(hx_mending *mending);
hexa_status hx_mend_facing(hx_mending *mending);
hexa_status hx_mend_links(hx_mending *mending);
hexa_status hx_mend_shapes(hx_mending *mending);
hexa_status hx_mend_masses(hx_mending *mending);
hexa_status hx_mend_servos(hx_mending *mending);
hexa_status hx_mend_stance(hx_mending *mending);
hexa_status hx_mend_ranges(hx_mending *mending);
hexa_status hx_mend_feet(hx_mending *mending);

// Fills in a limb's foot, hip and length, as `placed` says unless that is null. False in `found`
// if nothing shows where the foot is.
hexa_status hx_find_foot(hx_mending *mending, hx_limb *limb, const hexa_foot_override *placed,
                         bool *found);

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
