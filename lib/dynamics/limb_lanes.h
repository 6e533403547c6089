// A tree's like limbs in vector lanes. The stages of a limb are compiled again with a vector of
// doubles for hx_real, and run on a tree of one limb whose every lane is another limb of the real
// one. They do the same arithmetic in the same order, so the bits are those of the scalar build.
//
// The two builds give the same names to different types, so they meet in plain doubles: a struct
// that holds nothing but reals is a record of that many doubles on one side, and of vectors on the
// other.
#ifndef HEXA_DYNAMICS_LIMB_LANES_H
#define HEXA_DYNAMICS_LIMB_LANES_H

#include <hexa/multibody.h>

#include "dynamics/pace.h"

typedef struct hx_limb_stages hx_limb_stages;

// The start of a tree's model in lanes.
typedef struct hx_limb_lanes {
    const hx_limb_stages *stages;
    size_t scratch_size; // for one solve, in bytes
    size_t placed_size;  // for one placement

    // Where a link's hx_link_work lies in that, in doubles; its numbers are `width` apart.
    int width;
    int link_offsets[HEXA_MAX_LINKS];

    // The same for a limb's factor in the scratch, and for its first whitened coupling.
    int factor_offsets[HEXA_MAX_LINKS], coupling_offsets[HEXA_MAX_LINKS];
} hx_limb_lanes;

typedef struct hx_limb_scratch hx_limb_scratch;

// A tree's arrays in the scalar build: see hx_tree_work.
typedef struct hx_limb_records {
    const hx_limb_lanes *lanes;
    const hx_pace *pace;
    void *placed;                    // its placement in lanes
    const void *loads, *mass_scales; // either may be null
    const void *drives;
    size_t drive_size;
    void *states;   // of the joints
    void *base;     // its subtree
    void *momentum; // hx_tree_work::joint_momentum, which beginning and advancing write
    void *rows, *joints, *blocks, *factors, *impulses;
} hx_limb_records;

// Each does for all the limbs what the scalar function of a like name does.
struct hx_limb_stages {
    // Gives null if too few limbs are alike to gain by it, or if one does not fit.
    hexa_status (*create)(const hexa_multibody_def *def, hx_limb_lanes **lanes);
    void (*destroy)(hx_limb_lanes *lanes);

    // `base` points to the base's hx_axes, its hx_link_work, and its centre and that one's
    // velocity. The links stay in lanes. `outputs` is null, or points to each link's hx_link_state.
    void (*place)(const hx_limb_lanes *lanes, void *placed, const void *states,
                  const void *const base[3], void *const *outputs);

    // Writes a placement's links out to the scalar build's arrays.
    void (*unpack)(const hx_limb_lanes *lanes, const void *placed, void *frames, void *links);

    // Predicts the speeds, builds the equations and prepares the joints. False, with nothing done,
    // if like joints are in different servo modes.
    bool (*begin)(hx_limb_scratch *scratch, const hx_limb_records *records, double *fastest);

    // `base` is an hx_base_system, and then the base's change of velocity.
    void (*factor)(hx_limb_scratch *scratch, const hx_limb_records *records, void *base);
    void (*back_substitute)(hx_limb_scratch *scratch, const hx_limb_records *records,
                            const void *base);
    bool (*revise)(hx_limb_scratch *scratch, const hx_limb_records *records, int pass);
    void (*advance)(hx_limb_scratch *scratch, const hx_limb_records *records);

    // Writes out all that it holds, so that the scalar build can go on with the solve.
    void (*leave)(hx_limb_scratch *scratch, const hx_limb_records *records);
};

#endif
