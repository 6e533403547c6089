// A world's two back ends: the library's own solver, and ODE's stepper.
#ifndef HEXA_PHYSICS_SOLVE_H
#define HEXA_PHYSICS_SOLVE_H

#include "physics/ode/stepper.h"
#include "physics/problem.h"

typedef struct hx_back_ends {
    const hx_solver_build *build;
    hx_solver *solver;
    hx_ode_stepper *ode; // null until an island needs it
    hx_island_problem problem;
    int jointed_islands; // so far in this substep; each keeps its own cached ordering
} hx_back_ends;

void hx_back_ends_free(hx_back_ends *ends);

// Solves and moves every island, and brings its shapes along.
void hx_solve_islands(hexa_world *world);

#endif
