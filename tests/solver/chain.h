// A load on a chain of links that hangs from the origin. Nothing in it collides.
#ifndef HEXA_TESTS_SOLVER_CHAIN_H
#define HEXA_TESTS_SOLVER_CHAIN_H

#include "solver/assembly.h"

#define CHAIN_PITCH 0.1     // m
#define CHAIN_LINK_MASS 0.5 // kg

typedef enum chain_kind {
    CHAIN_BALLS,
    CHAIN_HINGES, // it swings along x
    CHAIN_D6,     // every turn is free
    CHAIN_BEADS,  // short links with ropes between them
    CHAIN_KINDS
} chain_kind;

typedef struct chain_def {
    chain_kind kind;
    int links;
    double load;   // kg
    double tilt;   // from straight down toward +x, rad
    double zigzag; // the links lean by this much more and less, by turns, rad
} chain_def;

// Adds a chain to an empty assembly, whose gravity is square to x. The load is the last body.
void chain_hang(assembly *a, chain_def def);

// The energy that it has when it hangs at rest.
double chain_resting_energy(chain_def def);

#endif
