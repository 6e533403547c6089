// A ball, hinge, slider or fixed joint.
#ifndef HEXA_PHYSICS_JOINT_PLAIN_H
#define HEXA_PHYSICS_JOINT_PLAIN_H

#include "physics/joint/joint.h"

typedef struct hx_plain {
    hx_joint joint;
    hexa_joint_def def; // its base is in `joint`
    double impact[2];
} hx_plain;

extern const hx_constraint_class hx_plain_class;

static inline bool hx_joint_kind_has_axis(hexa_joint_kind kind) {
    return kind == HEXA_JOINT_HINGE || kind == HEXA_JOINT_SLIDER;
}

#endif
