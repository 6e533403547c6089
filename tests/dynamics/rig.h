// A tree with all that it needs to step, for tests of the solver alone.
#ifndef HEXA_TESTS_DYNAMICS_RIG_H
#define HEXA_TESTS_DYNAMICS_RIG_H

#include "dynamics/solver.h"
#include "support/support.h"

#define RIG_GRAVITY 9.81
#define RIG_MAX_CONTACTS 16

typedef struct tree_rig {
    hexa_link_def links[HEXA_MAX_LINKS];
    int link_count;
    hx_drive drives[HEXA_MAX_LINKS]; // each swings freely at first
    hx_wrench loads[HEXA_MAX_LINKS];
    hx_contact_input contacts[RIG_MAX_CONTACTS];
    hx_loose_body bodies[2];
    hx_tree_input tree_input;
    hx_problem input; // 5 ms, and no gravity, at first
    hx_tree *tree;
    hx_placement *placed;
    hx_solver *solver;
    hx_tree_state *state;
} tree_rig;

// What the links' own motions add up to. The angular momentum is about the world's origin.
typedef struct tree_totals {
    double mass, kinetic_energy;
    hexa_vec3 center, momentum, angular_momentum;
} tree_totals;

// A mass at the origin, with the same moment about every axis.
hexa_mass round_mass(double mass, double moment);

// The def of a link of rig_create_random().
hexa_link_def random_link(uint64_t *seed, int index);

tree_rig *rig_create(const hexa_link_def *links, int link_count);

// Links of about 0.1 m and 0.3 kg with skew hinges and full tensors, each on a random earlier link,
// in a random pose and in motion at up to `speed` rad/s.
tree_rig *rig_create_random(uint64_t *seed, int link_count, double speed);

// One link on a base so heavy that it stays put. It turns about y, with `inertia` about the hinge.
tree_rig *rig_create_rotor(double inertia);

void rig_destroy(tree_rig *rig);

// One step, as the state was last placed. Returns whether it converged.
bool rig_solve(tree_rig *rig);

// Steps, and fails the test unless each step converges.
void rig_step(tree_rig *rig, int steps);

tree_totals rig_totals(const tree_rig *rig);

// The velocity of a link's material at a point of the world.
hexa_vec3 rig_point_velocity(const tree_rig *rig, int link, hexa_vec3 point);

#endif
