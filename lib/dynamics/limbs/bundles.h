// A tree's model in lanes: see limb_lanes.h.
#ifndef HEXA_DYNAMICS_LIMBS_BUNDLES_H
#define HEXA_DYNAMICS_LIMBS_BUNDLES_H

#include "dynamics/tree_work.h"

#define HX_BUNDLE_JOINTS 8 // the most of a limb

// Like limbs, one in each lane. Lanes to spare repeat the last limb, and so need no mask.
typedef struct hx_bundle {
    hx_tree *tree; // of one limb
    int limb_count, joint_count;
    int placed; // where its links start in a placement, in reals

    // Where each lane's limb is in the real tree.
    int limbs[HX_LANES], blocks[HX_LANES];
    int joints[HX_BUNDLE_JOINTS][HX_LANES];
    int slots[HX_BUNDLE_JOINTS][HX_LANES];
} hx_bundle;

HX_INLINE int limb_length(const hx_bundle *bundle) {
    return HX_SHAPE(HX_USUAL_LIMB, bundle->joint_count);
}

typedef struct hx_bundles {
    hx_limb_lanes lanes;
    int limb_count; // of the real tree
    int count;
    hx_bundle items[];
} hx_bundles;

#define hx_bundles_create HX_VARIANT(hx_bundles_create)
#define hx_bundles_destroy HX_VARIANT(hx_bundles_destroy)

// Gives null if the limbs are better taken one at a time. The caller fills in `lanes`.
hexa_status hx_bundles_create(const hexa_multibody_def *def, hx_bundles **bundles);
void hx_bundles_destroy(hx_bundles *bundles);

#endif
