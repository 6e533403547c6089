// The stages that a legged robot adds to those of any mechanism, in order.
#ifndef HEXA_LEGGED_MEND_STAGES_H
#define HEXA_LEGGED_MEND_STAGES_H

#include "legged/model.h"
#include "model/mend.h"

// A chain of hinges that may be a leg.
typedef struct hx_leg_candidate {
    int nodes[HEXA_MAX_LEG_JOINTS];
    hexa_leg_def def;      // in the root's frame
    const char *foot_note; // how the foot was found, or null if the caller placed it
    hexa_vec3 hip;
    int fewest_joints; // that it may be cut down to
    double length;     // L
} hx_leg_candidate;

typedef struct hx_legged_mending {
    hx_mending *mending;
    hexa_model *model;
    hx_leg_candidate legs[HEXA_MAX_LEGS];
    int leg_count;
} hx_legged_mending;

hexa_status hx_mend_legs(hx_legged_mending *robot);
void hx_mend_facing(hx_legged_mending *robot);
hexa_status hx_mend_legged_links(hx_legged_mending *robot);
hexa_status hx_mend_legged_shapes(hx_legged_mending *robot);
void hx_mend_feet(hx_legged_mending *robot);

// Fills in a limb's foot, hip and length, as `placed` says unless that is null. False in `found`
// if nothing shows where the foot is.
hexa_status hx_find_foot(hx_mending *mending, hx_leg_candidate *limb,
                         const hexa_foot_override *placed, bool *found);

#endif
