// A body's locked axes, as a joint to the world that either back end takes.
#include "physics/locks.h"

static const hexa_vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

bool hx_list_locks(const hx_body *ground, const hx_body *body, double compliance,
                   hx_island_problem *problem) {
    hx_joint_input *joint = hx_open_joint(problem, ground, body);
    if (!joint) {
        return false;
    }
    *joint = (hx_joint_input){.sides = {joint->sides[0], joint->sides[1]},
                              .anchor = body->state.center,
                              .first_row = joint->first_row,
                              .tether = body->state.center};
    for (unsigned bit = 0; bit < 6; bit++) {
        if (body->state.locks >> bit & 1U) {
            problem->rows.items[problem->rows.count++] =
                (hx_row){.axis = AXES[bit % 3],
                         .law = {0, 1 / compliance, -HEXA_UNLIMITED, HEXA_UNLIMITED},
                         .role = HX_ROW_LOCK,
                         .angular = bit >= 3};
            joint->row_count++;
        }
    }
    return true;
}
