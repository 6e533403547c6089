// What tells the robot that a policy is for from any other.
#ifndef HEXA_LEGGED_MEASURES_H
#define HEXA_LEGGED_MEASURES_H

#include "legged/model.h"
#include "policy/policy.h"

// Its mass, and then with the legs at the joints' `stand`, in the base's frame: each joint's
// position and axis, and each foot's position. Returns their number.
int hx_measure_robot(const hexa_model *model, const hexa_policy_joint *joints,
                     float measures[HX_MOST_MEASURES]);

#endif
