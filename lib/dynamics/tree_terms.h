// The terms of a tree's equations of motion, outside any solve. Only the scalar build has them.
//
// Columns are the velocity of the base's centre of mass, its spin, and then the joints' speeds. The
// base has its six even if it is fixed.
#ifndef HEXA_DYNAMICS_TREE_TERMS_H
#define HEXA_DYNAMICS_TREE_TERMS_H

#include "base/arena.h"
#include "dynamics/tree.h"

#define HX_BASE_COLUMNS 6

typedef struct hx_tree_terms hx_tree_terms;

// The tree must have no couplings, and must outlive them.
hexa_status hx_tree_terms_create(const hx_tree *tree, hx_arena *arena, hx_tree_terms **terms);

// For a state that has been placed.
void hx_tree_terms_update(hx_tree_terms *terms, const hx_placement *placed,
                          const hx_tree_state *state, hexa_vec3 gravity);

// An entry of the mass matrix, and the force that a row takes at no acceleration.
double hx_tree_terms_mass(const hx_tree_terms *terms, int row, int column);
double hx_tree_terms_bias(const hx_tree_terms *terms, int row);

// How a point of the world moves, and how a link there spins, for a unit of speed in one column.
// A joint's column holds only for the links that it carries.
void hx_tree_column_motion(const hx_placement *placed, int column, hexa_vec3 point,
                           hexa_vec3 *linear, hexa_vec3 *angular);

#endif
