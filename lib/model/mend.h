// From a draft to a mechanism: the stages, in order, and what they share. Between the stages the
// caller may add what it knows of its kind of robot.
#ifndef HEXA_MODEL_MEND_H
#define HEXA_MODEL_MEND_H

#include "collision/bounds.h"
#include "model/draft.h"
#include "model/extent.h"
#include "model/mechanism.h"

// A link of the file, with the joint that carries it. Parents come first, and all that hangs from
// a node directly follows it.
typedef struct hx_draft_node {
    hx_draft_link *link;
    const hx_draft_joint *joint; // null for the root
    int parent;
    int end;        // one past its last descendant
    hexa_pose pose; // in the root's frame, with all angles 0
    bool moves;     // its joint is one of the mechanism's
    int body;       // the mechanism's link that it becomes part of
    hexa_pose in_body;
    int first_shape; // among that link's
    int shape_count;
} hx_draft_node;

typedef HX_ARRAY(hexa_vec3) hx_cloud;

typedef struct hx_mending {
    hx_draft *draft; // a copy, in `scratch`
    const hexa_load_def *def;
    // If true, only what cannot be simulated is repaired. If false, so is whatever would spoil a
    // walk: sliders are welded, meshes become boxes and capsules, and unlikely inertias are
    // recomputed.
    bool faithful;
    hexa_mechanism *mechanism;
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

// Runs `stages` on a copy of the draft, with `mending`'s def and mechanism, and cleans up after
// them.
hexa_status hx_mend(hx_mending *mending, const hx_draft *draft,
                    hexa_status (*stages)(hx_mending *mending, void *context), void *context);

// All the stages, for a mechanism of any kind. On success it owns the draft.
hexa_status hx_mechanism_from_draft(hx_draft *draft, const hexa_load_def *def,
                                    hexa_mechanism **mechanism);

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

// `joint_bounds` has a box for each link, about its joints, which may be empty. A faithful mending
// takes null.
hexa_status hx_mend_masses(hx_mending *mending, const hx_bounds *joint_bounds);

// `stiffness` is the kp of a joint with no friction and no damping, N m/rad.
hexa_status hx_mend_servos(hx_mending *mending, double stiffness);

// These two wait until the links have their resting angles.
void hx_mend_mimic(hx_mending *mending, int joint);
void hx_mend_range(hx_mending *mending, int joint);

// Makes each mimic joint a coupling, in place of hx_mend_mimic().
void hx_mend_couplings(hx_mending *mending);

// Couples one mimic joint, if its leader is among `count` joints from `first`.
bool hx_mend_coupling_within(hx_mending *mending, int joint, int first, int count);

// Does nothing unless visuals were asked for.
hexa_status hx_mend_appearance(hx_mending *mending);

// The node that a floating or planar joint frees from an empty root, or else 0.
int hx_freed_node(const hx_mending *mending);

// Appends a default shape to a link.
hexa_shape_def *hx_mend_add_shape(hx_mending *mending, int body, uint32_t rgb);

// Appends points of a shape's outline, for a link that is at `pose`.
hexa_status hx_cloud_add(hx_cloud *cloud, const hx_draft_shape *shape, hexa_pose pose);

// A small box or capsule around some points, no thinner than `least`. It starts from the axes
// `hint`.
hexa_shape_def hx_fit_shape(const hx_cloud *cloud, hexa_quat hint, double least);

// The convex hull of a few dozen of the outermost points, with its vertices in `arena`. False in
// `found` if they hold no volume.
hexa_status hx_fit_hull(const hx_cloud *cloud, hx_arena *arena, hexa_geometry *hull, bool *found);

bool hx_range_is_overridden(const hexa_urdf_def *def, const char *joint);

// The node of the link that an override names.
hexa_status hx_find_node(const hx_mending *mending, const char *field, const char *name, int *node);

static inline const hx_draft_joint *hx_stated_joint(const hx_mending *mending, int joint) {
    return mending->nodes[mending->heads[joint + 1]].joint;
}

#endif
