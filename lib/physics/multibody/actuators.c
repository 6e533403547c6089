// A multibody's real servos.
#include <string.h>

#include "base/memory.h"
#include "physics/multibody/multibody.h"

bool hx_has_actuators(const hexa_multibody_def *def) {
    for (int i = 1; i < def->link_count; i++) {
        if (def->links[i].actuator) {
            return true;
        }
    }
    return false;
}

bool hx_multibody_allocate_actuators(hx_multibody *multibody) {
    multibody->actuations = hx_allocate((size_t)multibody->link_count, sizeof(hx_actuation));
    multibody->actuated = hx_allocate((size_t)multibody->link_count, sizeof(hx_drive));
    return multibody->actuations && multibody->actuated;
}

void hx_multibody_fit_actuator(hx_multibody *multibody, int joint, const hexa_actuator *unit) {
    double reals[HX_ACTUATION_REALS];
    hx_actuation_start(unit, 0, reals);
    memcpy(&multibody->actuations[joint], reals, sizeof reals);
    multibody->drives[joint].servo = hx_actuated_servo(multibody->drives[joint].servo, unit);
}

void hx_multibody_flush_commands(hx_multibody *multibody, int joint) {
    for (int i = 0; multibody->actuations && i < HX_COMMANDS_KEPT; i++) {
        multibody->actuations[joint].taken[i] = multibody->drives[joint].command;
        multibody->actuations[joint].until = 0;
    }
}

void hx_multibody_actuate(hx_multibody *multibody, double step) {
    for (int j = 0; multibody->actuations && j < hx_joint_count(multibody); j++) {
        multibody->actuated[j] = actuate(&multibody->actuations[j], &multibody->drives[j],
                                         multibody->state->joints[j].angle, step);
    }
}

double hx_multibody_torque(const hx_multibody *multibody, int joint) {
    const hx_tree_joint *now = &multibody->state->joints[joint];
    return multibody->actuations
               ? shaft_torque(&multibody->actuations[joint], &multibody->drives[joint], now)
               : now->torque;
}

double hx_multibody_current(const hx_multibody *multibody, int joint) {
    return multibody->actuations
               ? drawn_current(&multibody->actuations[joint], &multibody->drives[joint],
                               &multibody->state->joints[joint])
               : 0;
}
