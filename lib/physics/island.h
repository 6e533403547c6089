// Islands: the awake dynamic bodies that touch or are jointed, and so are solved together.
#ifndef HEXA_PHYSICS_ISLAND_H
#define HEXA_PHYSICS_ISLAND_H

#include "physics/contact.h"

typedef enum hx_solver_kind {
    HX_SOLVER_REDUCED,
    HX_SOLVER_EXACT,
    HX_SOLVER_ITERATIVE,
    HX_SOLVER_CONTACTS, // iterative too, for an island with no joint
    HX_SOLVER_COUNT
} hx_solver_kind;

// Its lists are in a fixed order: by slot, and joints by their first dynamic body.
typedef struct hx_island {
    hx_body **roots;
    hx_pair **pairs;
    hx_constraint **constraints;
    int root_count;
    int pair_count;
    int contact_count; // of all its pairs
    int constraint_count;
    int multibody_count;
    hx_solver_kind solver;
} hx_island;

typedef struct hx_solver_body hx_solver_body;
typedef struct hx_contact_block hx_contact_block;

// Rebuilt each substep.
typedef struct hx_islands {
    HX_ARRAY(hx_island) all;
    HX_ARRAY(int) leaders; // a union-find forest over the awake roots
    HX_ARRAY(hx_body *) roots;
    HX_ARRAY(hx_pair *) pairs;
    HX_ARRAY(hx_constraint *) constraints;
    HX_ARRAY(hx_solver_body) bodies; // these two are of the island that hx_solve_contacts() has
    HX_ARRAY(hx_contact_block) blocks;
} hx_islands;

// What the solve on ODE keeps, so that a steady step allocates nothing.
typedef struct hx_ode_solver {
    dWorldID world;
    dThreadingImplementationID threading; // its own: worlds that share one cannot step at once
    dThreadingFunctionsInfo jobs;
    HX_ARRAY(dJointGroupID) groups;
    int transient_count;
    HX_ARRAY(dJointFeedback) feedback; // one for each contact
} hx_ode_solver;

// ---- island.c

void hx_form_islands(hexa_world *world, double h);

// ---- solve_contacts.c

// Solves and moves an island of lone bodies with no joints.
void hx_solve_contacts(hexa_world *world, const hx_island *island, double h);

// ---- solve_ode.c

bool hx_ode_solver_create(hx_ode_solver *solver);
void hx_ode_solver_destroy(hx_ode_solver *solver);

// After ODE has given up in the middle of a step.
void hx_ode_solver_recover(hexa_world *world);

// Solves and moves every island that neither of the other solvers takes.
void hx_solve_on_ode(hexa_world *world, double h);

// ---- sleep.c

void hx_sleep_resting_islands(hexa_world *world, double h);

#endif
