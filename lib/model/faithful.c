// From a draft to a mechanism of any kind, as near to its file as can be simulated.
#include <string.h>

#include "base/memory.h"
#include "base/scalar.h"
#include "model/mend.h"
#include "physics/def_checks.h"

#define LEAST_LENGTH 0.01 // m
#define SAG 0.01          // of a guessed servo that bears the whole weight at a typical length, rad

// ROS and MJCF both call the ground's frame "world".
static bool is_fixed(const hx_mending *mending) {
    if (mending->def->base != HEXA_BASE_AUTO) {
        return mending->def->base == HEXA_BASE_FIXED;
    }
    return strcmp(mending->nodes[0].link->label.name, "world") == 0 && !hx_freed_node(mending);
}

static hexa_status number_links(hx_mending *mending) {
    hx_mend_start_link(mending, 0);
    for (int i = 1; i < mending->node_count; i++) {
        if (!mending->nodes[i].moves) {
            hx_mend_weld(mending, i);
        } else if (mending->mechanism->link_count < HEXA_MAX_LINKS) {
            hx_mend_start_link(mending, i);
        } else {
            hx_label joint = mending->nodes[i].joint->label;
            hexa_status status =
                hx_fail(HEXA_ERROR_LIMIT, "joint", "is past the 127 that may move");
            return hx_at_label(hx_with_name(status, joint.name), joint);
        }
    }
    hexa_pose base = mending->nodes[hx_freed_node(mending)].pose;
    mending->mechanism->pose = base;
    return hx_mend_links(mending, hexa_pose_invert(base));
}

// Half of the longest side of a box about its frames, centres of mass and shapes.
static hexa_status measure(hx_mending *mending) {
    hx_bounds bounds = hx_bounds_empty();
    for (int i = hx_freed_node(mending); i < mending->node_count; i++) {
        const hx_draft_node *node = &mending->nodes[i];
        hx_bounds_add(&bounds, node->pose.position);
        hx_bounds_add(&bounds, hexa_pose_apply(node->pose, node->link->mass.center));
        for (int k = 0; k < node->link->shape_count; k++) {
            mending->cloud.count = 0;
            HX_TRY(hx_cloud_add(&mending->cloud, &node->link->shapes[k], node->pose));
            hx_bounds own = hx_bounds_of_points(mending->cloud.items, mending->cloud.count);
            bounds = hx_bounds_join(&bounds, &own);
        }
    }
    mending->length = hx_max(hx_bounds_longest(&bounds) / 2, LEAST_LENGTH);
    return HEXA_OK;
}

static hexa_status add_keyframe(hx_mending *mending, const hx_draft_keyframe *stated,
                                hexa_keyframe *keyframe) {
    hexa_mechanism *mechanism = mending->mechanism;
    double *angles;
    HX_ALLOCATE(&mechanism->arena, angles, mechanism->link_count);
    for (int joint = 0; joint < mechanism->link_count - 1; joint++) {
        angles[joint] = stated->angles[hx_stated_joint(mending, joint) - mending->draft->joints];
    }
    *keyframe = (hexa_keyframe){.pose = stated->has_pose ? stated->pose : mechanism->pose,
                                .angles = angles};
    return hx_arena_copy_text(&mechanism->arena, stated->name, &keyframe->name);
}

static hexa_status add_keyframes(hx_mending *mending) {
    hexa_mechanism *mechanism = mending->mechanism;
    mechanism->keyframe_count = mending->draft->keyframe_count;
    HX_ALLOCATE(&mechanism->arena, mechanism->keyframes, mechanism->keyframe_count);
    for (int i = 0; i < mechanism->keyframe_count; i++) {
        HX_TRY(add_keyframe(mending, &mending->draft->keyframes[i], &mechanism->keyframes[i]));
    }
    mechanism->pose =
        mechanism->keyframe_count > 0 ? mechanism->keyframes[0].pose : mechanism->pose;
    return HEXA_OK;
}

// A floating mechanism rests on the plane z = 0. A fixed one is only lifted, if a link would hit
// it.
static void put_on_ground(hexa_mechanism *mechanism) {
    double lowest = hx_mechanism_bounds(mechanism, mechanism->pose, mechanism->fixed_base).lower.z;
    if (!mechanism->fixed_base || lowest < 0) {
        mechanism->pose.position.z -= lowest;
    }
}

static hexa_status mend_joints(hx_mending *mending) {
    hexa_mechanism *mechanism = mending->mechanism;
    double weight = hx_mechanism_mass(mechanism) * HX_GRAVITY;
    HX_TRY(hx_mend_servos(mending, weight * mending->length / SAG));
    for (int joint = 0; joint < mechanism->link_count - 1; joint++) {
        hx_mend_range(mending, joint);
    }
    hx_mend_couplings(mending);
    return HEXA_OK;
}

static hexa_status run_stages(hx_mending *mending, void *context) {
    (void)context;
    hexa_mechanism *mechanism = mending->mechanism;
    HX_TRY(hx_arena_copy_text(&mechanism->arena, mending->draft->label.name, &mechanism->name));
    HX_TRY(hx_mend_tree(mending));
    mechanism->fixed_base = is_fixed(mending);
    mechanism->faces_x = mending->draft->faces_x;
    HX_TRY(hx_mend_units(mending));
    HX_TRY(number_links(mending));
    HX_TRY(measure(mending));
    HX_TRY(hx_mend_shapes(mending, 0));
    HX_TRY(hx_mend_masses(mending, NULL));
    HX_TRY(mend_joints(mending));
    HX_TRY(add_keyframes(mending));
    put_on_ground(mechanism);
    HX_TRY(hx_mend_appearance(mending));
    hexa_multibody_def def;
    HX_TRY(hexa_mechanism_get_multibody_def(mechanism, &def));
    HX_TRY(hx_check_multibody_def(&def));
    return mechanism->notes_lost ? hx_fail_memory() : HEXA_OK;
}

hexa_status hx_mechanism_from_draft(hx_draft *draft, const hexa_load_def *def,
                                    hexa_mechanism **mechanism) {
    hx_mending mending = {.def = def, .faithful = true};
    mending.mechanism = hx_allocate(1, sizeof *mending.mechanism);
    hexa_status status =
        mending.mechanism ? hx_mend(&mending, draft, run_stages, NULL) : hx_fail_memory();
    if (status != HEXA_OK) {
        hexa_mechanism_destroy(mending.mechanism);
        return status;
    }
    mending.mechanism->draft = draft;
    *mechanism = mending.mechanism;
    return HEXA_OK;
}
