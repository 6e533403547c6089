// A ball, hinge, slider or fixed joint. ODE's own joint holds what is locked, and rows do the rest,
// since ODE's stops cannot count turns or share an axis with its motor.
#ifndef HEXA_PHYSICS_JOINT_PLAIN_H
#define HEXA_PHYSICS_JOINT_PLAIN_H

#include "physics/joint/joint.h"

typedef struct hx_plain {
    hx_joint joint;
    hexa_joint_def def; // its base is in `joint`
    double impact[2];
    dJointID native;
} hx_plain;

extern const hx_constraint_class hx_plain_class;

// Makes and attaches `native`; hx_plain_seat() must follow.
void hx_plain_attach(hx_plain *plain);

// Gives `native` the joint's frames. It moves the ODE bodies, so is not for use within a solve.
void hx_plain_seat(const hx_plain *plain);

static inline bool hx_joint_kind_has_axis(hexa_joint_kind kind) {
    return kind == HEXA_JOINT_HINGE || kind == HEXA_JOINT_SLIDER;
}

#endif
