// ODE takes no custom constraints, so each row rides through one solve on one of its stock joints.
#ifndef HEXA_PHYSICS_JOINT_CARRIER_H
#define HEXA_PHYSICS_JOINT_CARRIER_H

#include "physics/constraint.h"
#include "physics/joint/rows.h"
#include "physics/joint/span.h"

// One for each linear row, and one for each three angular rows that are drives or are not.
#define HX_MAX_CARRIERS (HX_MAX_ROWS / 2 + HX_MAX_ROWS / 6 + 1)

typedef struct hx_carriers {
    // As the solve began.
    hexa_quat rotation; // of A's frame
    hexa_vec3 anchor;   // B's
    hexa_vec3 center;   // B's centre of mass

    int count;
    bool drives[HX_MAX_CARRIERS];
    dJointFeedback feedback[HX_MAX_CARRIERS];
} hx_carriers;

// Hands the rows to ODE for the coming solve, and returns how many ODE will see.
int hx_carriers_load(hx_carriers *carriers, const hx_constraint *constraint,
                     const hx_joint_span *span, const hx_rows *rows);

// Has the load of an ODE joint that is attached as (B, A) counted as constraint in this solve.
void hx_carriers_watch(hx_carriers *carriers, dJointID joint);

// After the solve: what the drive rows, or all the others, put on B.
hexa_joint_wrench hx_carriers_read(const hx_carriers *carriers, bool drives);

#endif
